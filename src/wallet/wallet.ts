import {
  type AccountPage,
  type Direction,
  type GrantReversal,
  type ListedTransfer,
  type TransferPage,
  type WalletTrouble,
} from '../protocol/index.js';

export const BUILT_IN = 'built-in';

export interface Transfer {
  idempotencyKey: string;
  org: string;
  subject: string;
  direction: Direction;
  amount: number;
  memo: string;
}

export type Grant = Omit<Transfer, 'direction'>;

export type FaultKind = 'timeout' | 'unreachable' | 'status' | 'bad_answer';

export type TransferAnswer =
  | { outcome: 'done'; transferId: string }
  /** For good: a repeat of the key is declined too. */
  | { outcome: 'declined'; code: string }
  /** The key is known with another body. */
  | { outcome: 'conflict' }
  /** The money may or may not have moved. This is never a decline. */
  | { outcome: 'unknown'; cause: string; trouble?: WalletTrouble; kind?: FaultKind; retryAfterMs?: number };

export interface TransferFilter {
  org?: string;
  from?: Date;
  to?: Date;
  idempotencyKey?: string;
}

/** The wallet gave no answer that can be used. The message completes "The wallet …", for logs and commands. */
export class WalletFault extends Error {
  override readonly name = 'WalletFault';

  constructor(
    readonly kind: FaultKind,
    message: string,
    readonly retryAfterMs?: number,
    readonly trouble: WalletTrouble = { code: 'failed', quote: message },
  ) {
    super(message);
  }
}

/** Where people's chips are kept while they are not at a table. */
export abstract class Wallet {
  /** Tells one wallet from another, so that a seat is settled with the wallet that it was bought from. */
  abstract readonly id: string;

  /** A repeat of the key gives the same answer and moves nothing. */
  abstract transfer(transfer: Transfer): Promise<TransferAnswer>;

  /** Hands out new chips. A company's own wallet declines. */
  abstract grant(grant: Grant): Promise<TransferAnswer>;

  /** Takes back what is unspent of a grant, and gives how much that makes in all. Null if the wallet did not say. */
  abstract reverseGrant(reversal: GrantReversal): Promise<number | null>;

  /**
   * Every change to a balance, newest first, with those of the `earlier` accounts that were joined into it. Null from a
   * company's own wallet, and while the wallet is away.
   */
  abstract history(
    org: string,
    subject: string,
    earlier: readonly string[],
    cursor?: string,
  ): Promise<AccountPage | null>;

  /** Null while the wallet is away. */
  abstract balance(org: string, subject: string): Promise<number | null>;

  /** One page of the transfers that were made. Throws a `WalletFault`. */
  abstract list(filter: TransferFilter, cursor?: string): Promise<TransferPage>;

  /** The transfer that was made with a key, if any. Throws a `WalletFault`. */
  async find(org: string, idempotencyKey: string): Promise<ListedTransfer | undefined> {
    let cursor: string | undefined;
    do {
      const { transfers, next } = await this.list({ org, idempotencyKey }, cursor);
      const found = transfers.find((transfer) => transfer.idempotencyKey === idempotencyKey);
      if (found) return found;
      cursor = next ?? undefined;
    } while (cursor !== undefined);
    return undefined;
  }
}

export function unknownAfter(error: unknown): TransferAnswer {
  if (!(error instanceof WalletFault)) throw error;
  const { message: cause, trouble, kind, retryAfterMs } = error;
  return { outcome: 'unknown', cause, trouble, kind, retryAfterMs };
}

/** Whether the wallet's record is of the transfer that we asked for. */
export function isSameTransfer(
  theirs: ListedTransfer,
  ours: Pick<Transfer, 'subject' | 'direction' | 'amount'>,
): boolean {
  return (
    theirs.subject === ours.subject && theirs.direction === ours.direction && theirs.amount === ours.amount
  );
}
