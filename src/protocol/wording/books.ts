import type { MessageKey, Words } from '../../language/index.js';
import type { AuditFailureCause, DifferenceCause, WalletTrouble } from '../http/book-causes.js';

/** A cause's fields are its message's values, which the compiler cannot follow through a union. */
function causeText(t: Words, key: MessageKey, cause: object): string {
  return (t as (key: MessageKey, values: object) => string)(key, cause);
}

export function walletTroubleText(t: Words, trouble: WalletTrouble): string {
  return causeText(t, `office.walletTrouble.${trouble.code}`, trouble);
}

export function differenceText(
  t: Words,
  { cause, message }: { cause?: DifferenceCause; message: string },
): string {
  return cause ? differenceCauseText(t, cause) : message;
}

export function differenceCauseText(t: Words, cause: DifferenceCause): string {
  return causeText(t, `finance.finding.${cause.code}`, cause);
}

export function auditFailureText(t: Words, cause: AuditFailureCause): string {
  return cause.code === 'books_unreadable' ? t('finance.audit.booksUnreadable') : walletTroubleText(t, cause);
}
