import { Injectable } from '@nestjs/common';
import { playerOf } from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, Problem } from '../../platform/index.js';
import { TableFrame, type ActMessage, type You } from '../../protocol/index.js';
import { ActionLog, TableAccess, TableFrames, TableStore, type StoredTable } from '../../tables/index.js';
import { ChatPlay, turnIsOver } from './chat-play.js';
import { promptOf } from './needs.js';
import type { TypedMove } from './play-words.js';
import type { StoredView } from './store/stored-view.js';
import { ViewStore } from './store/view-store.js';

/** For this long after one turn has given way to another, someone may still be typing for the first. */
export const TYPING_MS = 1500;
/** A platform may show a prompt, and bring its answer, before it has told us that it has the prompt. */
const WAIT_FOR_RECEIPT_MS = 1000;

/** Plays a typed move for the prompt that its sender was last shown, and for no other. */
@Injectable()
export class TypedMoves {
  constructor(
    private readonly play: ChatPlay,
    private readonly store: ViewStore,
    private readonly access: TableAccess,
    private readonly tables: TableStore,
    private readonly frames: TableFrames,
    private readonly log: ActionLog,
    private readonly clock: Clock,
  ) {}

  /** The one that last showed a turn comes first. */
  async viewsOf(memberId: string, gameIds: string[]): Promise<StoredView[]> {
    const views = await this.store.of(memberId, gameIds);
    const sending = views.find(({ sendingSeq }) => sendingSeq !== null);
    if (!sending) return views;
    await this.store.watch(
      sending,
      WAIT_FOR_RECEIPT_MS,
      ({ sendingSeq }) => sendingSeq !== sending.sendingSeq,
    );
    return this.store.of(memberId, gameIds);
  }

  /** A refusal is thrown as a `Problem`. */
  async answer(member: Member, move: TypedMove, [view, ...others]: StoredView[]): Promise<void> {
    if (!view?.promptTableId || view.promptSeq === null)
      throw new Problem(409, 'not_your_turn', say('play.refused.noTurnShown'));
    const stored = await this.access.require(member, view.promptTableId);
    const { id, table } = stored;
    const frameFor = await this.frames.of(id, { table, events: [] });
    const { you, view: shown } = TableFrame.parse(JSON.parse(frameFor(member.id)));
    if (move.type === 'show' && table.hand && you.legal.some(({ type }) => type === 'reveal'))
      return this.play.act(member, id, { type: 'reveal', seq: table.hand.promptSeq });
    if (promptOf(table, member.id) !== view.promptSeq) throw turnIsOver();
    // Whoever answers each prompt as it comes has no turn that ran out, and none left waiting.
    if (
      ['call', 'raise', 'pot', 'allIn'].includes(move.type) &&
      ((await this.hasJustLapsed(stored, member.id)) || (await this.hasJustCutIn(view, others)))
    )
      throw new Problem(409, 'stale', say('play.refused.newTurn'));
    const { stack = 0, bet = 0 } = shown.seats.find(({ memberId }) => memberId === member.id) ?? {};
    return this.play.act(member, id, messageOf(move, view.promptSeq, you, stack + bet));
  }

  private async hasJustLapsed({ id, table }: StoredTable, memberId: string): Promise<boolean> {
    const player = playerOf(table, memberId);
    if (!table.hand || !player?.timeoutsInARow) return false;
    return (await this.log.ofHands(id, table.hand.number, table.hand.number)).some(
      ({ command, events }) =>
        this.clock.nowMs() - command.atMs < TYPING_MS &&
        events.some((event) => event.type === 'acted' && event.timedOut && event.chair === player.chair),
    );
  }

  /** Whether the prompt has only just come, while its owner was thinking over a turn at another table. */
  private async hasJustCutIn(view: StoredView, others: StoredView[]): Promise<boolean> {
    const isNew = ({ promptedAt }: StoredView): boolean =>
      this.clock.nowMs() - (promptedAt?.getTime() ?? 0) < TYPING_MS;
    if (!isNew(view)) return false;
    for (const other of others) {
      if (other.promptTableId === null || isNew(other)) continue;
      const stored = await this.tables.load(other.promptTableId);
      if (stored && promptOf(stored.table, other.memberId) === other.promptSeq) return true;
    }
    return false;
  }
}

/** Throws a `Problem` if the words do not fit the turn. Whether the move is legal is left to the table. */
function messageOf(
  { type, chips = NaN }: TypedMove,
  seq: number,
  { legal, raiseSizes }: You,
  allInTo: number,
): ActMessage {
  const call = legal.find((move) => move.type === 'call');
  if (type === 'call' && call && !Number.isNaN(chips) && chips !== call.amount)
    throw new Problem(409, 'wrong_amount', say('play.refused.wrongCall', { chips: call.amount }));
  if (type === 'raise') return { type, seq, to: chips };
  if (type === 'pot') {
    const to = raiseSizes?.find(({ size }) => size === 'pot')?.to;
    if (to === undefined) throw new Problem(409, 'cannot_raise', say('play.refused.cannotRaise'));
    return { type: 'raise', seq, to };
  }
  if (type !== 'allIn') return { type, seq };
  // Where nobody is left to raise against, or the stack does not reach, a call puts in all that can go in.
  const raise = legal.find((move) => move.type === 'raise');
  if (raise && raise.max < allInTo)
    throw new Problem(409, 'above_the_pot', say('play.refused.abovePot', { max: raise.max }));
  return raise ? { type: 'raise', seq, to: raise.max } : { type: 'call', seq };
}
