import { Injectable } from '@nestjs/common';
import {
  Clock,
  Database,
  Gate,
  passHolds,
  statement,
  UsageError,
  type Pass,
  type Queryable,
} from '../../platform/index.js';
import type { WalletTrouble } from '../../protocol/index.js';
import { BUILT_IN } from '../../wallet/index.js';

/** How long a claim keeps other pods away. One that dies leaves its seats to the rest after this. */
const LEASE_MS = 10_000;

/** A seat that waits for its debit (`reserved`) or its credit (`cashing_out`). */
export interface UnsettledSeat {
  id: string;
  tableId: string;
  /** In a tournament that has tables of its own. */
  isEntry: boolean;
  status: 'reserved' | 'cashing_out';
  amount: number;
  org: string;
  subject: string;
  memo: string;
  /** This one included. */
  attempts: number;
  firstAttemptAt: Date;
  /** When the last earlier try that got no answer ended. The wallet may still be working on it. */
  unansweredAt: Date | null;
}

/** How an attempt ended that settled nothing. */
export interface Setback {
  /** Completes "The wallet …". Without it, the last one stands. */
  error?: string;
  /** The same as a code, for people. */
  trouble?: WalletTrouble;
  /** The transfer was sent, and it is not known what became of it. */
  unanswered?: boolean;
}

// An attempt whose end was never recorded, as when its pod died, counts as one that got no answer.
const CLAIM = `
  UPDATE holdem_seats
  SET next_attempt_at = $2, claimed_until = $2, attempts = attempts + 1, first_attempt_at = coalesce(first_attempt_at, $1),
      reported_attempt = least(reported_attempt, attempts),
      unanswered_at = CASE attempts WHEN 0 THEN NULL WHEN reported_attempt THEN unanswered_at
                                    ELSE coalesce(claimed_until, $1) END`;

// A rebuy's debit waits for the credit of the seat that it replaces.
export const IS_WAITING = `
  status IN ('reserved', 'cashing_out')
  AND (replaces_id IS NULL OR status = 'cashing_out'
       OR (SELECT replaced.status FROM holdem_seats replaced WHERE replaced.id = holdem_seats.replaces_id) = 'settled')`;

const IS_DUE = `${IS_WAITING} AND next_attempt_at <= $1 AND wallet = $3 AND ${passHolds('$4')}`;

const CLAIMED = `
  RETURNING id, table_id AS "tableId", status, coalesce(cash_out, buy_in) AS amount, org, subject, memo, attempts,
            first_attempt_at AS "firstAttemptAt", unanswered_at AS "unansweredAt", chair IS NULL AS "isEntry"`;

type Claim = [now: Date, leaseEnd: Date, wallet: string, pass: Pass];

const CLAIM_SEAT = statement<[...Claim, id: string], UnsettledSeat>(
  'seats.claim_seat',
  `${CLAIM} WHERE id = $5 AND ${IS_DUE} ${CLAIMED}`,
);

const CLAIM_DUE_SEATS = statement<[...Claim, limit: number], UnsettledSeat>(
  'seats.claim_due_seats',
  `${CLAIM} WHERE id = ANY (ARRAY (
     SELECT id FROM holdem_seats WHERE ${IS_DUE} ORDER BY next_attempt_at LIMIT $5 FOR NO KEY UPDATE SKIP LOCKED
   )) ${CLAIMED}`,
);

// A seat that was held during the attempt stays held. An attempt that outlived its claim leaves the next one's alone.
const POSTPONE_SEAT = statement<
  [
    id: string,
    status: string,
    attempt: number,
    until: Date | null,
    error: string | null,
    unansweredAt: Date | null,
    trouble: string | null,
  ]
>(
  'seats.postpone_seat',
  `UPDATE holdem_seats
   SET next_attempt_at = CASE WHEN attempts <> $3 THEN next_attempt_at WHEN next_attempt_at IS NOT NULL THEN $4 END,
       claimed_until = CASE WHEN attempts <> $3 THEN claimed_until END,
       reported_attempt = greatest(reported_attempt, $3), last_error = coalesce($5, last_error),
       unanswered_at = greatest(unanswered_at, $6), last_trouble = coalesce($7, last_trouble)
   WHERE id = $1 AND status = $2`,
);

const SETTLE_SEAT = statement<[id: string, at: Date], { id: string }>(
  'seats.settle_seat',
  `UPDATE holdem_seats SET status = 'settled', settled_at = $2, next_attempt_at = NULL
   WHERE id = $1 AND status = 'cashing_out' RETURNING id`,
);

const FIND_REBUY = statement<[replacedId: string], { id: string }>(
  'seats.find_rebuy',
  `SELECT id FROM holdem_seats WHERE replaces_id = $1 AND status = 'reserved'`,
);

const COUNT_SEATS_OF_OTHER_WALLETS = statement<[wallet: string], { wallet: string; seats: number }>(
  'seats.count_seats_of_other_wallets',
  `SELECT wallet, count(*) AS seats FROM holdem_seats
   WHERE status IN ('reserved', 'seated', 'cashing_out') AND wallet <> $1 GROUP BY wallet`,
);

/** Chips bought from one wallet must not be paid into another: free chips would become company money. */
export async function refuseAnotherWallet(db: Queryable, wallet: string): Promise<void> {
  const [other] = await db.run(COUNT_SEATS_OF_OTHER_WALLETS, wallet);
  if (!other) return;
  const mayHaveMoved = other.wallet !== BUILT_IN && wallet !== BUILT_IN;
  throw new UsageError(
    `WALLET_URL: ${other.seats} seats are not yet settled with the wallet "${other.wallet}". Start with that wallet and close its tables first.` +
      (mayHaveMoved ? ` If it has only moved, set WALLET_ORIGINAL_URL=${other.wallet}` : ''),
  );
}

/** The seats that the wallet has yet to answer for. A claim only spares double work; keys make it safe. */
@Injectable()
export class UnsettledSeats {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly gate: Gate,
  ) {}

  /** Undefined if the seat is not due, or another attempt is under way. */
  async claim(wallet: string, seatId: string, db: Queryable = this.db): Promise<UnsettledSeat | undefined> {
    const [seat] = await db.run(CLAIM_SEAT, ...this.lease(wallet), seatId);
    return seat;
  }

  claimDue(wallet: string, limit: number): Promise<UnsettledSeat[]> {
    return this.db.run(CLAIM_DUE_SEATS, ...this.lease(wallet), limit);
  }

  postpone(seat: UnsettledSeat, waitMs: number, setback: Setback): Promise<void> {
    return this.endAttempt(seat, new Date(this.clock.nowMs() + waitMs), setback);
  }

  /** Stops the attempts, and leaves the seat unsettled for a person to look at. */
  hold(seat: UnsettledSeat, setback: Setback): Promise<void> {
    return this.endAttempt(seat, null, setback);
  }

  /** False if an earlier answer to the same credit has settled it already. */
  async settle(tx: Queryable, seatId: string): Promise<boolean> {
    return (await tx.run(SETTLE_SEAT, seatId, new Date(this.clock.nowMs()))).length === 1;
  }

  async rebuyOf(seatId: string): Promise<string | undefined> {
    const [rebuy] = await this.db.run(FIND_REBUY, seatId);
    return rebuy?.id;
  }

  private async endAttempt(
    seat: UnsettledSeat,
    next: Date | null,
    { error, trouble, unanswered }: Setback,
  ): Promise<void> {
    const unansweredAt = unanswered ? new Date(this.clock.nowMs()) : null;
    const coded = error === undefined ? null : JSON.stringify({ error, trouble });
    await this.db.run(
      POSTPONE_SEAT,
      seat.id,
      seat.status,
      seat.attempts,
      next,
      error ?? null,
      unansweredAt,
      coded,
    );
  }

  private lease(wallet: string): Claim {
    const nowMs = this.clock.nowMs();
    return [new Date(nowMs), new Date(nowMs + LEASE_MS), wallet, this.gate.pass()];
  }
}
