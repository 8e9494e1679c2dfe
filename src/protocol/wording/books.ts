import type { MessageKey, Words } from '../../language/index.js';
import type { AuditFailureCause, DifferenceCause, WalletTrouble } from '../http/book-causes.js';

/** A cause's fields are its message's values, which the compiler cannot follow through a union. */
function sayCause(t: Words, key: MessageKey, cause: object): string {
  return (t as (key: MessageKey, values: object) => string)(key, cause);
}

export function sayWalletTrouble(t: Words, trouble: WalletTrouble): string {
  return sayCause(t, `office.walletTrouble.${trouble.code}`, trouble);
}

export function sayDifference(
  t: Words,
  { cause, message }: { cause?: DifferenceCause; message: string },
): string {
  return cause ? sayDifferenceCause(t, cause) : message;
}

export function sayDifferenceCause(t: Words, cause: DifferenceCause): string {
  return sayCause(t, `finance.finding.${cause.code}`, cause);
}

export function sayAuditFailure(t: Words, cause: AuditFailureCause): string {
  return cause.code === 'books_unreadable' ? t('finance.audit.booksUnreadable') : sayWalletTrouble(t, cause);
}
