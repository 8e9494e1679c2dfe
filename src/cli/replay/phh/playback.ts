import {
  Bets,
  chips,
  PotSolver,
  type BettingMove,
  type Chips,
  type HandSetup,
  type Pot,
  type Share,
} from '../../../engine/index.js';
import { playerName, type Action } from './actions.js';
import { bettingFault } from './betting-fault.js';
import { DealtCards } from './dealt-cards.js';
import { illegal, unsupported } from './outcome.js';
import type { HandRecord } from './record.js';
import type { Unit } from './unit.js';

type ActionOf<Type extends Action['type']> = Action & { type: Type };

/** Plays a history's actions. The engine judges the chips; this keeps the dealer's order of events. */
export class Playback {
  private readonly bets: Bets;
  private readonly cards: DealtCards;
  private dealing = true;
  /** Everyone with an `sm`, whether or not it told us their cards. */
  private readonly calledOn = new Set<number>();
  /** In the order that they mucked. */
  private readonly mucked = new Set<number>();
  private idleCheckPassed = false;
  private readonly checkedBeforeFlop = new Set<number>();

  constructor(
    setup: HandSetup,
    private readonly record: HandRecord,
    private readonly unit: Unit,
  ) {
    const { variant } = record;
    this.bets = new Bets(setup, variant.limit);
    this.cards = new DealtCards(variant, setup.stacks.length);
  }

  apply(action: Action): void {
    if (this.dealing && action.type !== 'dealHole') {
      this.cards.finishDeal(action.index);
      this.dealing = false;
    }
    switch (action.type) {
      case 'dealHole':
        this.cards.dealHole(action.index, action.player, action.cards);
        break;
      case 'dealBoard':
        this.dealBoard(action);
        break;
      case 'show':
      case 'muck':
        this.showOrMuck(action);
        break;
      case 'fold':
        this.move(action, { type: 'fold' });
        break;
      case 'raise':
        this.move(action, { type: 'raise', to: this.unit.toChips(action.to) });
        break;
      case 'checkOrCall':
        this.checkOrCall(action);
        break;
    }
  }

  /** Pays the pots, once the actions have run out. */
  finalStacks(): Chips[] {
    const { toAct } = this.bets;
    if (toAct !== null) unsupported(`the history stops early, with ${playerName(toAct)} to act`);
    if (!this.bets.isOver) unsupported('the history stops early, before the next street');
    const { betting, pots } = this.bets.close();
    const stacks = betting.players.map(({ stack }) => stack);
    for (const { player, amount } of pots.flatMap((pot) => this.award(pot))) {
      stacks[player] = chips((stacks[player] ?? 0) + amount);
    }
    return stacks;
  }

  private dealBoard({ index, cards }: ActionOf<'dealBoard'>): void {
    this.requireStreetFinished(index);
    if (this.bets.isUnopposed) illegal(index, 'the hand is over');
    if (this.bets.isOver) this.cards.runOut(this.record.runouts);
    const isFirstBoard = !this.cards.hasRiver;
    this.cards.dealBoard(index, cards);
    if (isFirstBoard) this.bets.nextStreet();
    this.idleCheckPassed = false;
  }

  private showOrMuck(action: ActionOf<'show' | 'muck'>): void {
    this.requireStreetFinished(action.index);
    if (!this.bets.isOver) illegal(action.index, 'the betting is not over');
    this.calledOn.add(action.player);
    if (action.type === 'muck') this.mucked.add(action.player);
    else if (action.cards) this.cards.show(action.index, action.player, action.cards);
  }

  private checkOrCall(action: ActionOf<'fold' | 'checkOrCall'>): void {
    if (this.isImpliedCheck(action.player)) this.checkedBeforeFlop.add(action.player);
    else if (this.isIdleCheck(action.player)) this.idleCheckPassed = true;
    else this.move(action, { type: this.bets.facesBet(action.player) ? 'call' : 'check' });
  }

  private get awaitsBombPotsFlop(): boolean {
    return this.record.bombPot && !this.cards.hasFlop;
  }

  /** PHH knows no bomb pot, so a history may have everyone check before its flop. */
  private isImpliedCheck(index: number): boolean {
    return this.awaitsBombPotsFlop && !this.checkedBeforeFlop.has(index);
  }

  /** Some writers give the last player with chips a turn with nothing to decide, which we never do. */
  private isIdleCheck(index: number): boolean {
    if (this.idleCheckPassed || this.calledOn.size > 0 || !this.bets.isOver) return false;
    const { folded, stack, actedAt } = this.bets.player(index);
    return !folded && stack > 0 && actedAt === null && !this.bets.isUnopposed;
  }

  private move({ index, player }: { index: number; player: number }, move: BettingMove): void {
    const refusal = this.bets.play(player, move);
    if (refusal) illegal(index, bettingFault(refusal, this.unit) ?? this.outOfTurn(player));
  }

  private outOfTurn(index: number): string {
    const { toAct } = this.bets;
    if (this.awaitsBombPotsFlop) return 'a bomb pot has no betting before the flop';
    if (toAct === null) {
      if (this.bets.isUnopposed) return 'the hand is over';
      return this.bets.isOver ? 'the betting is over' : 'the next street must be dealt first';
    }
    const player = this.bets.player(index);
    const state = player.folded ? 'has folded' : player.stack === 0 ? 'is all-in' : 'is out of turn';
    return `${playerName(index)} ${state}: ${playerName(toAct)} is to act`;
  }

  private requireStreetFinished(index: number): void {
    const { toAct } = this.bets;
    if (toAct !== null) illegal(index, `${playerName(toAct)} is still to act`);
  }

  private award(pot: Pot): Share[] {
    const standing = pot.players.filter((player) => !this.mucked.has(player));
    if (standing.length === 1) return PotSolver.split(pot.amount, standing);
    if (standing.length === 0) {
      // The last of them had already won it when they threw their cards away.
      const inOrder = [...this.mucked].filter((player) => pot.players.includes(player));
      return PotSolver.split(pot.amount, inOrder.slice(-1));
    }
    if (!this.cards.isComplete) unsupported('the history stops early, before the river');
    const unknown = standing.filter((player) => this.cards.strengthOf(player) === null);
    const silent = unknown.find((player) => !this.calledOn.has(player));
    if (silent !== undefined) {
      unsupported(`the history stops early, before ${playerName(silent)} shows or mucks`);
    }
    if (unknown.length === standing.length) unsupported('no hand at the showdown is known');
    const boards = this.cards.boardCount;
    return Array.from({ length: boards }, (_, board) =>
      PotSolver.award(PotSolver.partOn(board, boards, pot), (player) =>
        this.mucked.has(player) ? null : this.cards.strengthOf(player, board),
      ),
    ).flat();
  }
}
