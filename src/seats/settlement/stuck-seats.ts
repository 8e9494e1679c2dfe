import { Injectable } from '@nestjs/common';
import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, Database, Problem, statement, type Queryable } from '../../platform/index.js';
import {
  sayWalletTrouble,
  type LedgerKind,
  type ListedTransfer,
  type SettleOutsideRequest,
  type WaitingSeat,
  type WaitingSeats,
} from '../../protocol/index.js';
import { isSameTransfer, Wallet, WalletFault } from '../../wallet/index.js';
import { Ledger } from '../ledger/ledger.js';
import { Settlement, transferOf } from './settlement.js';
import { IS_WAITING, UnsettledSeats, type UnsettledSeat } from './unsettled-seats.js';

const MAX_LISTED = 200;

/** How long the wallet may go on working at a try that it did not answer. Until then, "not listed" proves nothing. */
const MAY_ARRIVE_FOR_MS = 3_600_000;

// A top-up starts to wait for the wallet only when the seat that it replaces has been paid.
const WAITING_SINCE = `
  greatest(holdem_seats.created_at, left_at,
           (SELECT settled_at FROM holdem_seats replaced WHERE replaced.id = holdem_seats.replaces_id))`;

// A pod of release 0.1.0 writes `last_error` alone, so a code counts only beside the error that it was stored with.
const LIST = statement<[org: string, now: Date, limit: number], WaitingSeat & { count: number }>(
  'seats.waiting_seats',
  `SELECT id AS "seatId", table_id AS "tableId", member_id AS "memberId", status, attempts,
          (SELECT conversation_id FROM holdem_tables WHERE id = table_id) AS "conversationId",
          (SELECT name FROM members WHERE id = member_id), coalesce(cash_out, buy_in) AS amount,
          greatest(0, extract(epoch FROM $2 - ${WAITING_SINCE}))::bigint AS "ageSeconds",
          next_attempt_at IS NULL AS held, last_error AS "lastError", count(*) OVER (),
          CASE WHEN last_trouble ->> 'error' = last_error THEN last_trouble -> 'trouble' END AS "lastTrouble"
   FROM holdem_seats WHERE org = $1 AND ${IS_WAITING} ORDER BY ${WAITING_SINCE}, id LIMIT $3`,
);

const OLDEST = statement<[], { since: Date | null }>(
  'seats.oldest_waiting_seat',
  `SELECT min(${WAITING_SINCE}) AS since FROM holdem_seats WHERE ${IS_WAITING}`,
);

const MAKE_DUE = statement<[org: string, id: string, now: Date], { id: string }>(
  'seats.make_seat_due',
  `UPDATE holdem_seats SET next_attempt_at = greatest(claimed_until, $3)
   WHERE org = $1 AND id = $2 AND ${IS_WAITING} RETURNING id`,
);

const STANDING = statement<
  [org: string, id: string, callerId: string],
  { own: boolean; held: boolean; claimedUntil: Date | null; unansweredAt: Date | null }
>(
  'seats.standing_of_seat',
  `SELECT member_id = ANY (ids_of_person($3)) AS own, next_attempt_at IS NULL AS held,
          CASE WHEN attempts > 0 THEN claimed_until END AS "claimedUntil", unanswered_at AS "unansweredAt"
   FROM holdem_seats WHERE org = $1 AND id = $2 AND ${IS_WAITING}`,
);

const STOP_RETRIES = statement<[id: string]>(
  'seats.stop_retries',
  `UPDATE holdem_seats SET next_attempt_at = NULL WHERE id = $1`,
);

const STILL_CLAIMED = statement<[id: string, attempt: number], { id: string }>(
  'seats.still_claimed',
  `SELECT id FROM holdem_seats WHERE id = $1 AND attempts = $2`,
);

const RECORD_OUTSIDE = statement<[seatId: string, kind: LedgerKind, reference: string]>(
  'seats.record_outside_settlement',
  `INSERT INTO holdem_outside_settlements (seat_id, kind, reference) VALUES ($1, $2, $3)`,
);

/** The seats that wait for the wallet, and what a person can do about one that waits too long. */
@Injectable()
export class StuckSeats {
  constructor(
    private readonly seats: UnsettledSeats,
    private readonly settlement: Settlement,
    private readonly wallet: Wallet,
    private readonly ledger: Ledger,
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async list(org: string): Promise<WaitingSeats> {
    const rows = await this.db.run(LIST, org, new Date(this.clock.nowMs()), MAX_LISTED);
    return { seats: rows.map((row) => ({ ...row, count: undefined })), count: rows[0]?.count ?? 0 };
  }

  async oldestAgeMs(): Promise<number> {
    const [oldest] = await this.db.run(OLDEST);
    return oldest?.since ? Math.max(0, this.clock.nowMs() - oldest.since.getTime()) : 0;
  }

  /** Makes an attempt now, even at a seat that was held. True if that ended its wait. */
  async retry({ org }: Member, seatId: string): Promise<boolean> {
    return this.settlement.attemptClaimed(await this.claim(org, seatId));
  }

  /**
   * A cash-out gets its second row, with the reference in place of a transfer. A buy-in is given up, and gets
   * none. The seat is claimed meanwhile, so that no pod pays it through the wallet as well.
   */
  async settleOutside({ id, org }: Member, seatId: string, request: SettleOutsideRequest): Promise<void> {
    const [standing] = await this.db.run(STANDING, org, seatId, id);
    if (!standing) throw notWaiting();
    const { own, held, claimedUntil, unansweredAt } = standing;
    if (own) throw new Problem(403, 'own_seat', say('refusal.settle.ownSeat'));
    if (claimedUntil && claimedUntil.getTime() > this.clock.nowMs()) {
      if (!this.mayStillArrive(unansweredAt)) throw attemptUnderWay();
      await this.db.run(STOP_RETRIES, seatId);
      throw this.comeBackLater(claimedUntil);
    }

    const seat = await this.claim(org, seatId);
    const made = await this.madeByWallet(seat);
    if (made && !(made instanceof WalletFault)) {
      await this.settlement.done(seat, made.transferId);
      throw new Problem(409, 'already_transferred', say('refusal.settle.alreadyTransferred'));
    }
    if (seat.unansweredAt && this.mayStillArrive(seat.unansweredAt)) {
      await this.seats.hold(seat, {});
      throw this.comeBackLater(seat.unansweredAt);
    }
    if (made && !request.withoutWallet) {
      const setback = { error: made.message, trouble: made.trouble };
      await (held ? this.seats.hold(seat, setback) : this.seats.postpone(seat, 0, setback));
      throw new Problem(
        503,
        'wallet_unavailable',
        say('books.transferUnknown', { trouble: (t) => sayWalletTrouble(t, made.trouble) }),
      );
    }
    if (!(await this.record(seat, request.reference))) throw notWaiting();
  }

  private mayStillArrive(unansweredAt: Date | null): boolean {
    return unansweredAt !== null && this.clock.nowMs() - unansweredAt.getTime() < MAY_ARRIVE_FOR_MS;
  }

  private comeBackLater(unansweredAt: Date): Problem {
    const retryAt = new Date(unansweredAt.getTime() + MAY_ARRIVE_FOR_MS);
    const retryAfterSeconds = Math.ceil((retryAt.getTime() - this.clock.nowMs()) / 1000);
    const minutes = Math.ceil(retryAfterSeconds / 60);
    return new Problem(409, 'may_still_arrive', say('refusal.settle.mayStillArrive', { minutes }), {
      retryAt: retryAt.toISOString(),
      retryAfterSeconds,
    });
  }

  private async claim(org: string, seatId: string): Promise<UnsettledSeat> {
    const seat = await this.db.transaction(async (tx) => {
      const [waiting] = await tx.run(MAKE_DUE, org, seatId, new Date(this.clock.nowMs()));
      if (!waiting) throw notWaiting();
      return this.seats.claim(this.wallet.id, seatId, tx);
    });
    if (!seat) throw attemptUnderWay();
    return seat;
  }

  private async madeByWallet(seat: UnsettledSeat): Promise<ListedTransfer | WalletFault | undefined> {
    const transfer = transferOf(seat);
    try {
      const made = await this.wallet.find(seat.org, transfer.idempotencyKey);
      return made && isSameTransfer(made, transfer) ? made : undefined;
    } catch (error) {
      if (error instanceof WalletFault) return error;
      throw error;
    }
  }

  private async record(seat: UnsettledSeat, reference: string): Promise<boolean> {
    const { id, status, attempts } = seat;
    const note = async (tx: Queryable, kind: LedgerKind): Promise<void> => {
      // A slow look-up may outlast the claim, and a pod may then have sent the transfer again.
      if ((await tx.run(STILL_CLAIMED, id, attempts)).length === 0) throw attemptUnderWay();
      await tx.run(RECORD_OUTSIDE, id, kind, reference);
    };
    if (status === 'reserved') return this.settlement.answer(seat, 'decline', (tx) => note(tx, 'buy_in'));
    return this.db.transaction(async (tx) => {
      if (!(await this.seats.settle(tx, id))) return false;
      await note(tx, 'cash_out');
      await this.ledger.append(tx, id, 'cash_out', `outside:${reference}`);
      return true;
    });
  }
}

function attemptUnderWay(): Problem {
  return new Problem(409, 'attempt_under_way', say('refusal.settle.underWay'));
}

function notWaiting(): Problem {
  return new Problem(404, 'not_found', say('refusal.settle.notWaiting'));
}
