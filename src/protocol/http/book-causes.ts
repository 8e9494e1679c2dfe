import { z } from 'zod';

function coded<Code extends string, Values extends z.ZodRawShape>(
  code: Code,
  values: Values,
): z.ZodObject<{ code: z.ZodLiteral<Code> } & Values> {
  return z.object({ code: z.literal(code), ...values });
}

/** Another system's own words. */
const quote = z.string();
const httpStatus = z.int();

/** Why a call to the wallet settled nothing. */
export const WalletTrouble = z.discriminatedUnion('code', [
  coded('timeout', { ms: z.number() }),
  coded('unreachable', { quote }),
  coded('bad_settings', {}),
  coded('status', { httpStatus }),
  coded('not_json', { httpStatus }),
  coded('bad_field', { httpStatus, field: z.string() }),
  coded('same_page', {}),
  coded('key_reused', {}),
  coded('credit_declined', { quote }),
  coded('failed', { quote }),
]);
export type WalletTrouble = z.infer<typeof WalletTrouble>;

const row = z.enum(['buy_in', 'cash_out']);
const status = z.string().describe("The seat's");
const chips = z.number();
const imbalance = { chips, isOver: z.boolean() };
const transfer = { direction: z.enum(['debit', 'credit']), amount: chips, transferId: z.string() };

/** What exactly the audit has found. */
export const DifferenceCause = z.discriminatedUnion('code', [
  coded('row_missing', { status, row }),
  coded('row_unexpected', { status, row }),
  coded('row_of_another', { row }),
  coded('row_amount', { row, amount: chips, due: chips }),
  coded('stack_differs', { stack: chips, actual: chips }),
  coded('seat_not_at_table', { stack: chips }),
  coded('closed_table', imbalance),
  coded('recovered_tables', imbalance),
  coded('prizes_exceed_entries', { chips }),
  coded('table_chips', { chips, held: chips }),
  coded('table_unreadable', {}),
  coded('tournament_due', { chips, held: chips }),
  coded('tournament_chips', imbalance),
  coded('tournament_unreadable', {}),
  coded('tournament_entry_not_in', {}),
  coded('tournament_entry_not_seated', {}),
  coded('tournament_entry_misplaced', {}),
  coded('wallet_entries', imbalance),
  coded('wallet_balance', imbalance),
  coded('transfer_missing', { row, amount: chips }),
  coded('transfer_without_seat', transfer),
  coded('transfer_without_row', { ...transfer, status, row }),
  coded('transfer_settled_outside', transfer),
  coded('transfer_of_another', transfer),
  coded('transfer_amount', { ...transfer, row, due: chips }),
  coded('transfer_not_fixed', transfer),
  coded('transfer_not_named', { ...transfer, row, namedId: z.string() }),
]);
export type DifferenceCause = z.infer<typeof DifferenceCause>;

/** Why an audit could not run. */
export const AuditFailureCause = z.union([WalletTrouble, coded('books_unreadable', {})]);
export type AuditFailureCause = z.infer<typeof AuditFailureCause>;
