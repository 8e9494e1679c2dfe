import { z } from 'zod';
import { Amount, Id } from '../values.js';
import { optional } from './query.js';

export const LedgerKind = z.enum(['buy_in', 'cash_out']);
export type LedgerKind = z.infer<typeof LedgerKind>;

export const LedgerRow = z.object({
  seatId: Id,
  tableId: Id,
  memberId: Id,
  kind: LedgerKind,
  amount: Amount,
  idempotencyKey: z.string(),
  transferId: z.string(),
  at: z.iso.datetime(),
});
export type LedgerRow = z.infer<typeof LedgerRow>;

export const LedgerPage = z.object({
  rows: z.array(LedgerRow.extend({ gameName: z.string().optional() })),
  next: z.string().nullable(),
});
export type LedgerPage = z.infer<typeof LedgerPage>;

export const OwnLedgerQuery = z.object({
  cursor: optional(z.string().regex(/^\d{1,15}$/, 'must be the `next` of an earlier page')),
});
export type OwnLedgerQuery = z.infer<typeof OwnLedgerQuery>;
