import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import {
  Clock,
  Database,
  Gate,
  Ids,
  Log,
  Metrics,
  Tracing,
  type LogFields,
  type Queryable,
} from '../../platform/index.js';
import { TableWriter } from '../../tables/index.js';
import { Registration } from '../../tournaments/index.js';
import {
  isSameTransfer,
  unknownAfter,
  Wallet,
  type Transfer,
  type TransferAnswer,
} from '../../wallet/index.js';
import { directionOf, idempotencyKeyOf } from '../ledger/keys.js';
import { Ledger } from '../ledger/ledger.js';
import { QueuedTopUps } from './queued-top-ups.js';
import { UnsettledSeats, type Setback, type UnsettledSeat } from './unsettled-seats.js';

const FIRST_BACKOFF_MS = 1_000;
const MAX_BACKOFF_MS = 60_000;

/** Some wallets forget a key after a day, and would then make its transfer again. Past this, we look first. */
const KEYS_TRUSTED_FOR_MS = 3_600_000;

const ERROR_KINDS = [
  'timeout',
  'unreachable',
  'status',
  'bad_answer',
  'conflict',
  'credit_declined',
] as const;
type ErrorKind = (typeof ERROR_KINDS)[number];

/**
 * Takes one seat through its debit or its credit. The wallet is called outside any transaction, and every
 * step can be repeated, by any pod, after a crash at any point.
 */
@Injectable()
export class Settlement {
  private readonly underWay = new Set<Promise<unknown>>();
  private readonly errors: Counter<'kind'>;
  private readonly reportRetry: (fields: LogFields) => void;

  constructor(
    private readonly wallet: Wallet,
    private readonly seats: UnsettledSeats,
    private readonly ledger: Ledger,
    private readonly topUps: QueuedTopUps,
    private readonly writer: TableWriter,
    private readonly registration: Registration,
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly ids: Ids,
    private readonly log: Log,
    private readonly gate: Gate,
    private readonly tracing: Tracing,
    metrics: Metrics,
  ) {
    // A recovery must find in the wallet's record whatever has been sent.
    gate.onDoubt(async () => {
      await Promise.allSettled(this.underWay);
    });
    this.reportRetry = log.throttled('warn', 'A transfer will be tried again');
    this.errors = metrics.counter({
      name: 'breakroom_wallet_errors_total',
      help: 'Attempts at a transfer that did not settle it, by what went wrong.',
      labelNames: ['kind'],
    });
    // An alert on a rate misses the first error of a series that did not exist before it.
    for (const kind of ERROR_KINDS) this.errors.inc({ kind }, 0);
  }

  /** Makes one attempt at a seat, unless it is not due or someone else is making one. */
  async attempt(seatId: string): Promise<void> {
    const seat = await this.seats.claim(this.wallet.id, seatId);
    if (seat) await this.attemptClaimed(seat);
  }

  /** False if the wallet gave no answer that settles anything. */
  async attemptClaimed(seat: UnsettledSeat): Promise<boolean> {
    const found = await this.lookUpIfOld(seat);
    const answer = found ?? (await this.send(seat));
    const isDebit = seat.status === 'reserved';
    if (answer.outcome === 'done') {
      await this.done(seat, answer.transferId);
      return true;
    }
    if (answer.outcome === 'declined' && isDebit) {
      await this.answer(seat, 'decline');
      return true;
    }
    if (answer.outcome === 'conflict') {
      this.errors.inc({ kind: 'conflict' });
      this.log.error({ seatId: seat.id }, "The wallet knows this seat's key with another body");
      await this.seats.hold(seat, {
        error: 'knows this key with another body',
        trouble: { code: 'key_reused' },
      });
    } else if (answer.outcome === 'declined') {
      // A cash-out is never given up.
      await this.tryLater(seat, 'credit_declined', {
        error: `declined the credit: ${answer.code}`,
        trouble: { code: 'credit_declined', quote: answer.code },
      });
    } else {
      const setback = { error: answer.cause, trouble: answer.trouble, unanswered: found === undefined };
      await this.tryLater(seat, answer.kind ?? 'unreachable', setback, answer.retryAfterMs);
    }
    return false;
  }

  /** Tells a reservation's table what became of its debit. False if it had been told already. */
  async answer(
    { id, tableId, isEntry }: Pick<UnsettledSeat, 'id' | 'tableId' | 'isEntry'>,
    type: 'sit' | 'decline',
    alongside?: (tx: Queryable) => Promise<void>,
  ): Promise<boolean> {
    if (!isEntry) return (await this.writer.write(tableId, () => ({ type, seatId: id }), { alongside })).ok;
    return this.registration.settle(
      tableId,
      { type: type === 'sit' ? 'paid' : 'declined', entryId: id },
      alongside,
    );
  }

  /** Records that the wallet has made the transfer that a seat was waiting for. */
  done(seat: UnsettledSeat, transferId: string): Promise<void> {
    return seat.status === 'reserved' ? this.debited(seat, transferId) : this.credited(seat, transferId);
  }

  private send(seat: UnsettledSeat): Promise<TransferAnswer> {
    this.gate.pass();
    const transfer = transferOf(seat);
    const attributes = { 'breakroom.seat_id': seat.id, 'breakroom.table_id': seat.tableId };
    const answer = this.tracing.span(
      `wallet ${transfer.direction}`,
      { kind: 'client', attributes, errorOf },
      () => this.wallet.transfer(transfer),
    );
    this.underWay.add(answer);
    return answer.finally(() => this.underWay.delete(answer));
  }

  /** Undefined if the transfer is to be sent. */
  private async lookUpIfOld(seat: UnsettledSeat): Promise<TransferAnswer | undefined> {
    if (this.clock.nowMs() - seat.firstAttemptAt.getTime() <= KEYS_TRUSTED_FOR_MS) return undefined;
    const transfer = transferOf(seat);
    try {
      const made = await this.wallet.find(seat.org, transfer.idempotencyKey);
      if (!made) return undefined;
      return isSameTransfer(made, transfer)
        ? { outcome: 'done', transferId: made.transferId }
        : { outcome: 'conflict' };
    } catch (error) {
      return unknownAfter(error);
    }
  }

  private async tryLater(
    seat: UnsettledSeat,
    kind: ErrorKind,
    setback: Setback,
    retryAfterMs = 0,
  ): Promise<void> {
    this.errors.inc({ kind });
    this.reportRetry({ seatId: seat.id, attempts: seat.attempts, cause: setback.error });
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (seat.attempts - 1), MAX_BACKOFF_MS);
    // Seats that failed together come back apart, even when they were all told the same time.
    const jitter = parseInt(this.ids.nonce().slice(-8), 16) / 2 ** 32;
    const waitMs = Math.max(backoffMs / 2, retryAfterMs) + Math.floor((backoffMs / 2) * jitter);
    await this.seats.postpone(seat, waitMs, setback);
  }

  /** A late second answer finds no reservation, and is refused without a trace. */
  private async debited(seat: UnsettledSeat, transferId: string): Promise<void> {
    await this.answer(seat, 'sit', (tx) => this.ledger.append(tx, seat.id, 'buy_in', transferId));
    await this.topUps.dropUncovered(seat.org, seat.subject);
  }

  private async credited(seat: UnsettledSeat, transferId: string): Promise<void> {
    await this.db.transaction(async (tx) => {
      if (await this.seats.settle(tx, seat.id)) await this.ledger.append(tx, seat.id, 'cash_out', transferId);
    });
    const rebuyId = await this.seats.rebuyOf(seat.id);
    if (rebuyId !== undefined) await this.attempt(rebuyId);
  }
}

function errorOf(answer: TransferAnswer): ErrorKind | undefined {
  if (answer.outcome === 'unknown') return answer.kind ?? 'unreachable';
  return answer.outcome === 'conflict' ? 'conflict' : undefined;
}

export function transferOf({ id, status, org, subject, amount, memo }: UnsettledSeat): Transfer {
  const kind = status === 'reserved' ? 'buy_in' : 'cash_out';
  return {
    idempotencyKey: idempotencyKeyOf(id, kind),
    org,
    subject,
    direction: directionOf(kind),
    amount,
    memo,
  };
}
