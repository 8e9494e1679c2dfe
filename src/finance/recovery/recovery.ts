import { Injectable } from '@nestjs/common';
import { Members } from '../../identity/index.js';
import { Clock, Database, statement } from '../../platform/index.js';
import { CreateTableRequest, RECOVERY_CONVERSATION_ID } from '../../protocol/index.js';
import {
  directionOf,
  parseKey,
  RestoredEntries,
  RestoredSeats,
  WalletListing,
  type Match,
  type Unrecorded,
} from '../../seats/index.js';
import { Tables, TableStore, TableWriter } from '../../tables/index.js';
import { Director } from '../../tournaments/index.js';

const HOLDING_TABLE = { conversationId: RECOVERY_CONVERSATION_ID, smallBlind: 1, bigBlind: 2 };

/** The wallet is read from this long before the rewind, since its clock is not ours. */
const WALLET_MARGIN_MS = 86_400_000;

export interface Reconciled {
  handsVoided: number;
  tablesClosed: number;
  transfersTakenOver: number;
}

export interface Paid {
  seatsPaid: number;
  /** Their transfer got no answer. The pods will go on trying. */
  seatsWaiting: number;
}

const OPEN_TABLES = statement<[org: string], { id: string; hostId: string }>(
  'recovery.open_tables',
  `SELECT id, created_by AS "hostId" FROM holdem_tables
   WHERE org = $1 AND closed_at IS NULL AND parent_id IS NULL ORDER BY id`,
);

const UNFINISHED = statement<[org: string], { id: string }>(
  'recovery.unfinished',
  `SELECT id FROM holdem_recoveries WHERE org = $1 AND NOT finished`,
);

const LATEST = statement<[org: string, notBefore: Date], { id: string }>(
  'recovery.latest',
  `SELECT id FROM holdem_recoveries WHERE org = $1 AND at >= $2 ORDER BY at DESC LIMIT 1`,
);

const BEGIN = statement<[id: string, org: string, at: Date, lostSince: Date]>(
  'recovery.begin',
  `INSERT INTO holdem_recoveries (id, org, at, lost_since, hands_voided, transfers_taken_over)
   VALUES ($1, $2, $3, $4, 0, 0)`,
);

const NOTE_TABLES = statement<[id: string, org: string]>(
  'recovery.note_tables',
  `INSERT INTO holdem_recovered_tables (table_id, recovery_id)
   SELECT id, $1 FROM holdem_tables WHERE org = $2 AND (closed_at IS NULL OR id = $1) ON CONFLICT DO NOTHING`,
);

const COUNT = statement<[id: string, hands: number, transfers: number]>(
  'recovery.count',
  `UPDATE holdem_recoveries SET hands_voided = hands_voided + $2, transfers_taken_over = transfers_taken_over + $3
   WHERE id = $1`,
);

const FINISH = statement<[id: string]>(
  'recovery.finish',
  `UPDATE holdem_recoveries SET finished = true WHERE id = $1`,
);

/**
 * Brings a database that has gone back in time into line with a wallet that has moved on. The wallet's
 * record stands: what it has paid is never paid again. A run that is cut short can simply be repeated.
 */
@Injectable()
export class Recovery {
  constructor(
    private readonly listing: WalletListing,
    private readonly seats: RestoredSeats,
    private readonly entries: RestoredEntries,
    private readonly tables: Tables,
    private readonly writer: TableWriter,
    private readonly store: TableStore,
    private readonly director: Director,
    private readonly members: Members,
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Closes every table, and fixes what each seat is owed. `since` is the last moment that the database knows. */
  async reconcile(since: Date, { wholeWallet }: { wholeWallet: boolean }): Promise<Reconciled> {
    const from = wholeWallet ? undefined : new Date(since.getTime() - WALLET_MARGIN_MS);
    // All of the wallet is read first, so that nothing has changed if it cannot be.
    const unrecorded = new Map<string, Map<string, Unrecorded>>();
    for (const org of await this.listing.organizations())
      unrecorded.set(org, await this.unrecordedOf(org, from));

    const counts = { handsVoided: 0, tablesClosed: 0, transfersTakenOver: 0 };
    for (const [org, seats] of unrecorded) await this.recover(org, since, seats, counts);
    await this.seats.applyLostStacks();
    return counts;
  }

  /** Does at once what the pods' settlement sweep would. */
  async pay(): Promise<Paid> {
    const counts = { seatsPaid: 0, seatsWaiting: 0 };
    for (const org of await this.listing.organizations()) {
      counts.seatsPaid += await this.seats.payOut(org);
      await this.seats.finishBuyIns(org);
      for (const status of ['reserved', 'cashing_out'] as const)
        counts.seatsWaiting += (await this.seats.withStatus(org, status)).length;
    }
    return counts;
  }

  /** Takes over what the wallet has done since a recovery read it, for seats that the database has lost. */
  async takeOverLate(from: Date): Promise<void> {
    for (const org of await this.listing.organizations()) {
      const unrecorded = await this.unrecordedOf(org, from, isLate);
      if (unrecorded.size === 0) continue;
      const [latest] = await this.db.run(LATEST, org, from);
      const id = latest?.id ?? (await this.begin(org, from, undefined, unrecorded));
      if (id === undefined) continue;
      await this.takeOver(org, id, unrecorded);
      await this.db.run(FINISH, id);
    }
  }

  private async takeOver(org: string, id: string, unrecorded: Map<string, Unrecorded>): Promise<number> {
    let total = 0;
    for (const [seatId, seat] of unrecorded) {
      const transfers = await this.seats.takeOver(org, id, seatId, seat);
      await this.db.run(COUNT, id, 0, transfers);
      total += transfers;
    }
    return total;
  }

  private async unrecordedOf(
    org: string,
    from: Date | undefined,
    isWanted = canTakeOver,
  ): Promise<Map<string, Unrecorded>> {
    const seats = new Map<string, Unrecorded>();
    for await (const match of this.listing.matches({ org, from })) {
      const key = parseKey(match.theirs.idempotencyKey);
      if (!key || match.theirs.direction !== directionOf(key.kind) || !isWanted(match)) continue;
      const seat = seats.get(key.seatId) ?? {
        subject: match.theirs.subject,
        known: match.ours !== undefined,
      };
      if (seat.subject === match.theirs.subject) seat[key.kind] ??= match.theirs;
      seats.set(key.seatId, seat);
    }
    return seats;
  }

  private async recover(
    org: string,
    since: Date,
    unrecorded: Map<string, Unrecorded>,
    counts: Reconciled,
  ): Promise<void> {
    const open = await this.db.run(OPEN_TABLES, org);
    const [unfinished] = await this.db.run(UNFINISHED, org);
    const recoveryId = unfinished?.id ?? (await this.begin(org, since, open[0]?.hostId, unrecorded));
    if (recoveryId === undefined) return;
    await this.db.run(NOTE_TABLES, recoveryId, org);
    const count = async (hands: number): Promise<void> => {
      counts.handsVoided += hands;
      await this.db.run(COUNT, recoveryId, hands, 0);
    };
    for (const { id } of open) {
      const hands = (await this.store.under(this.db, id)).filter(({ hand }) => hand?.turn).length;
      // Closing comes first, or the end of the hand would deal another.
      const { table } = await this.writer.write(id, () => ({ type: 'close' }));
      if (table.field) {
        // One step voids the hands at all of a tournament's tables, and pays its entries.
        await this.director.attend(id);
        await count(hands);
      }
      if ((await this.writer.write(id, () => ({ type: 'void' }))).ok) await count(1);
      await this.writer.write(id, (current) => this.writer.dueBetweenHands(current, this.clock.nowMs()));
      counts.tablesClosed += 1;
    }
    // A debit that the wallet has made already is taken over next.
    for (const seat of await this.seats.withStatus(org, 'reserved')) {
      if (unrecorded.get(seat.id)?.buy_in) await this.seats.decline(seat);
    }
    counts.transfersTakenOver += await this.takeOver(org, recoveryId, unrecorded);
    await this.entries.shareWhatIsLeft(recoveryId);
    await this.db.run(FINISH, recoveryId);
  }

  /** A recovery has the id of a closed table, which holds the seats whose own table is unknown. */
  private async begin(
    org: string,
    since: Date,
    hostId: string | undefined,
    unrecorded: Map<string, Unrecorded>,
  ): Promise<string | undefined> {
    const [first] = unrecorded.values();
    const host = first
      ? await this.members.ensure({ org, subject: first.subject })
      : await this.members.byId(hostId ?? '');
    if (!host) return undefined;
    const { tableId: id } = await this.tables.open(host, CreateTableRequest.parse(HOLDING_TABLE));
    await this.writer.write(id, () => ({ type: 'close' }));
    await this.db.run(BEGIN, id, org, new Date(this.clock.nowMs()), since);
    return id;
  }
}

/** Any other transfer is left for the audit to report. */
function canTakeOver({ theirs, ours }: Match): boolean {
  const isDebit = theirs.direction === 'debit';
  if (!Number.isSafeInteger(theirs.amount) || theirs.amount < (isDebit ? 1 : 0)) return false;
  if (!ours) return true;
  if (ours.rowId !== null || ours.outside !== null || ours.subject !== theirs.subject) return false;
  return !isDebit || ours.due === theirs.amount;
}

/** A seat that is waiting for this very transfer will hear of it by itself. */
function isLate(match: Match): boolean {
  const { theirs, ours } = match;
  return canTakeOver(match) && !(ours?.inFlight && ours.due === theirs.amount);
}
