import { Injectable } from '@nestjs/common';
import { Dealer } from '../dealer/index.js';
import { memberIdsOf, playerOf, privateView, publicView, shuffleOf } from '../engine/index.js';
import { Clock, Database, Gate, statement } from '../platform/index.js';
import type { TableEvent, TableFrame, TalkFrame, TalkLine } from '../protocol/index.js';
import { PlayerNames } from './player-names.js';
import { Sightings } from './sightings.js';
import { MAX_AT_ONCE } from './talk/gatherings.js';
import { TalkStore } from './talk/talk-store.js';
import type { Step } from './writing/commit.js';

/** One commit's lines always fit. A frame that stands for many commits has the latest. */
const MAX_FRAME_LINES = MAX_AT_ONCE;

const IS_RECOVERED = statement<[tableId: string], { recovered: true }>(
  'tables.is_recovered',
  `SELECT true AS recovered FROM holdem_recovered_tables WHERE table_id = $1`,
);

/** The JSON of one member's frame. */
export type FrameFor = (memberId: string) => string;

/** The same in two pieces, which are not JSON until they are joined. */
export interface FramePieces {
  shared: string;
  ownOf: (memberId: string) => string;
}

/** What the watchers' pages are to forget. */
export interface Retractions {
  erasedIds?: string[];
  removedTalk?: string[];
}

/** The only way that a table's state leaves the service. */
@Injectable()
export class TableFrames {
  constructor(
    private readonly names: PlayerNames,
    private readonly talk: TalkStore,
    private readonly dealer: Dealer,
    private readonly sightings: Sightings,
    private readonly gate: Gate,
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async of(tableId: string, step: Step): Promise<FrameFor> {
    const { shared, ownOf } = await this.piecesOf(tableId, step);
    return (memberId) => shared + ownOf(memberId);
  }

  /** The public part is serialised once, and the private part for each player. All railbirds get the same. */
  async piecesOf(
    tableId: string,
    step: Step,
    { erasedIds = [], removedTalk }: Retractions = {},
  ): Promise<FramePieces> {
    const { table, events } = step;
    this.sightings.note(tableId, table);
    const mentioned = events.flatMap(mentionedIn);
    const nameOf = await this.names.of([...memberIdsOf(table), ...mentioned, ...erasedIds]);
    const named = (ids: string[]): Record<string, string> | undefined =>
      ids.length > 0 ? Object.fromEntries(ids.map((id) => [id, nameOf(id)])) : undefined;
    const talk = await this.linesOf(tableId, step);
    const [closure] =
      table.closing || table.status === 'closed' ? await this.db.run(IS_RECOVERED, tableId) : [];
    const deck = this.dealer.deckOf(shuffleOf(table));
    const shared: Omit<TableFrame, 'you'> = {
      type: 'table',
      tableId,
      seq: table.seq,
      now: this.clock.nowMs(),
      events,
      talk,
      removedTalk,
      names: named(mentioned),
      erased: named(erasedIds),
      onHold: this.gate.isShut || undefined,
      recovered: closure?.recovered,
      view: publicView(table, nameOf),
    };
    const own = (memberId: string): string => `,"you":${JSON.stringify(privateView(table, deck, memberId))}}`;
    let railbirds: string | undefined;
    return {
      shared: JSON.stringify(shared).slice(0, -1),
      ownOf: (memberId) => (playerOf(table, memberId) ? own(memberId) : (railbirds ??= own(memberId))),
    };
  }

  /** The JSON of the frame without a view, which is the same for everyone. */
  async ofTalk(tableId: string, step: Step, { removedTalk }: Retractions = {}): Promise<string> {
    this.sightings.note(tableId, step.table);
    const talk = await this.linesOf(tableId, step);
    const frame: TalkFrame = {
      type: 'talk',
      tableId,
      seq: step.table.seq,
      now: this.clock.nowMs(),
      talk,
      removedTalk,
    };
    return JSON.stringify(frame);
  }

  private async linesOf(tableId: string, { table, events }: Step): Promise<TalkLine[] | undefined> {
    const said = events.filter((event) => event.type === 'said');
    return (
      said[0] && this.talk.between(tableId, said[0].seq, table.seq, Math.min(said.length, MAX_FRAME_LINES))
    );
  }
}

/** Those whom an event names, and the view may not. */
function mentionedIn(event: TableEvent): string[] {
  if (!('by' in event) && event.type !== 'waitingListLeft') return [];
  const ids = 'memberId' in event ? [event.memberId] : [];
  return 'by' in event && event.by !== null ? [event.by, ...ids] : ids;
}
