import {
  isBettingOver,
  liveCount,
  nextStreet,
  playerAt,
  toCall,
  type Betting,
  type Player,
} from './betting.js';
import type { BettingMove, BettingRefusal, Limit } from './legality.js';
import { playMove } from './moves.js';
import { openBetting, type HandSetup } from './posting.js';
import { closeBetting } from './pots.js';

/** The betting of one hand with no table around it, for judging a hand that was played elsewhere. */
export class Bets {
  private betting: Betting;

  constructor(
    setup: HandSetup,
    private readonly limit: Limit,
  ) {
    this.betting = openBetting(setup).betting;
  }

  get toAct(): number | null {
    return this.betting.toAct;
  }

  get isOver(): boolean {
    return isBettingOver(this.betting);
  }

  get isUnopposed(): boolean {
    return liveCount(this.betting) === 1;
  }

  player(index: number): Player {
    return playerAt(this.betting, index);
  }

  facesBet(index: number): boolean {
    return toCall(this.betting, index) > 0;
  }

  play(index: number, move: BettingMove): BettingRefusal | undefined {
    const result = playMove(this.betting, index, move, this.limit);
    if (!result.ok) return result.refusal;
    this.betting = result.betting;
    return undefined;
  }

  nextStreet(): void {
    this.betting = nextStreet(this.betting);
  }

  close(): ReturnType<typeof closeBetting> {
    return closeBetting(this.betting);
  }
}
