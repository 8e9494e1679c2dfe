import { DatabaseUnavailable } from '../../platform/index.js';
import type { AccountPage, GrantReversal, TransferPage } from '../../protocol/index.js';
import {
  BUILT_IN,
  Wallet,
  type Grant,
  type Transfer,
  type TransferAnswer,
  type TransferFilter,
} from '../wallet.js';
import type { AccountHistory } from './account-history.js';
import type { Books } from './books.js';
import type { Reversals } from './reversals.js';

/** The default wallet. It shares our database but none of our transactions, just as a remote one would not. */
export class BuiltInWallet extends Wallet {
  readonly id = BUILT_IN;

  constructor(
    private readonly books: Books,
    private readonly reversals: Reversals,
    private readonly accounts: AccountHistory,
  ) {
    super();
  }

  transfer(transfer: Transfer): Promise<TransferAnswer> {
    return this.books.transfer(transfer).catch(unknown);
  }

  grant(grant: Grant): Promise<TransferAnswer> {
    return this.books.grant(grant).catch(unknown);
  }

  balance(org: string, subject: string): Promise<number | null> {
    return this.books.balance(org, subject).catch(nullIfAway);
  }

  reverseGrant(reversal: GrantReversal): Promise<number | null> {
    return this.reversals.reverse(reversal).catch(nullIfAway);
  }

  history(
    org: string,
    subject: string,
    earlier: readonly string[],
    cursor?: string,
  ): Promise<AccountPage | null> {
    return this.accounts.page(org, subject, earlier, cursor).catch(nullIfAway);
  }

  list(filter: TransferFilter, cursor?: string): Promise<TransferPage> {
    return this.books.list(filter, cursor);
  }
}

function unknown(error: unknown): TransferAnswer {
  const quote = String(error);
  return { outcome: 'unknown', cause: `failed: ${quote}`, trouble: { code: 'failed', quote } };
}

function nullIfAway(error: unknown): null {
  if (error instanceof DatabaseUnavailable) return null;
  throw error;
}
