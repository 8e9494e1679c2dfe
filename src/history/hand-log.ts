import { Injectable } from '@nestjs/common';
import { say } from '../language/index.js';
import { inSlices, Problem, ReportLane, SharedWork } from '../platform/index.js';
import { ActionLog, type LogEntry } from '../tables/index.js';
import { loggedHands, type HandOutline, type LoggedHand } from './logged-hand.js';

const ENTRIES_PER_READ = 500;
/** Most of these are passed over in the database. */
const ENTRIES_PER_SKIM = 2_000;

/** Reads a table's finished hands out of the action log. */
@Injectable()
export class HandLog {
  /** A whole table asks for the same hand at once. These reads are short, and need not wait behind reports. */
  private readonly lookUps = new SharedWork<LoggedHand[]>({ atOnce: 1 });

  constructor(
    private readonly actions: ActionLog,
    private readonly lane: ReportLane,
  ) {}

  numbered(tableId: string, first: number, last: number): Promise<readonly LoggedHand[]> {
    return this.lookUps.run(undefined, `${tableId} ${first} ${last}`, async () =>
      loggedHands(await this.actions.ofHands(tableId, first, last)),
    );
  }

  async require(tableId: string, handNumber: number): Promise<LoggedHand> {
    const [hand] = await this.numbered(tableId, handNumber, handNumber);
    if (!hand) throw new Problem(404, 'no_such_hand', say('refusal.hand.notKept', { hand: handNumber }));
    return hand;
  }

  /** All of them in order, a few at a time and between other work. No connection is held between reads. */
  all(id: string, lastSeq: number, wanted?: AbortSignal): AsyncGenerator<LoggedHand> {
    const db = this.lane.reader(wanted);
    return handsUpTo(lastSeq, ENTRIES_PER_READ, (after, last) => this.actions.between(id, after, last, db));
  }

  /** The same, for a reader who needs nothing of what came between a hand's start and its end. */
  outlines(id: string, lastSeq: number, wanted: AbortSignal): AsyncGenerator<HandOutline> {
    const db = this.lane.reader(wanted);
    return handsUpTo(lastSeq, ENTRIES_PER_SKIM, (after, last) =>
      this.actions.startsAndEndsBetween(id, after, last, db),
    );
  }
}

async function* handsUpTo(
  lastSeq: number,
  step: number,
  read: (afterSeq: number, lastSeq: number) => Promise<LogEntry[]>,
): AsyncGenerator<LoggedHand> {
  let unfinished: LogEntry[] = [];
  for (let seq = 0; seq < lastSeq; seq += step) {
    const entries = [...unfinished, ...(await read(seq, Math.min(lastSeq, seq + step)))];
    // The last hand of a read may go on in the next, if only with a card that was revealed.
    const lastHandNumber = entries.at(-1)?.handNumber;
    unfinished = entries.filter(({ handNumber }) => handNumber === lastHandNumber);
    yield* inSlices(loggedHands(entries.filter(({ handNumber }) => handNumber !== lastHandNumber)));
  }
  yield* loggedHands(unfinished);
}
