import { z } from 'zod';
import { Amount, Id, RequestedAmount } from '../values.js';
import { PeriodQuery } from './finance.js';
import { optional } from './query.js';

export const MAX_REASON_LENGTH = 200;

const Time = z.iso.datetime();
const Person = z.object({ memberId: Id, name: z.string() });
const NEXT = 'must be the `next` of an earlier page';

/** Whoever gets the chips reads it. */
const Reason = z
  .string()
  .trim()
  .min(1, 'refusal.field.grantReason')
  .max(MAX_REASON_LENGTH)
  .regex(/^[^\p{Cc}\p{Cs}\p{Bidi_Control}]*$/u, 'refusal.field.plainLine');

export const AdminGrantRequest = z.object({
  memberId: Id,
  amount: RequestedAmount,
  reason: Reason.optional(),
  /** Chosen by the caller. A request that is sent again with the same one grants nothing more. */
  grantId: Id.optional(),
});
export type AdminGrantRequest = z.infer<typeof AdminGrantRequest>;

export const Granted = z.object({ transferId: z.string(), grantId: Id });
export type Granted = z.infer<typeof Granted>;

export const EveryoneGrantRequest = z.object({ amount: RequestedAmount, reason: Reason, grantId: Id });
export type EveryoneGrantRequest = z.infer<typeof EveryoneGrantRequest>;

/** Without `memberId`, from all whom it went to. */
export const ReversalRequest = z.strictObject({ memberId: Id.optional() }).default({});
export type ReversalRequest = z.infer<typeof ReversalRequest>;

export const GrantTotals = z.object({
  people: z.int(),
  /** The chips that have been paid, and those of them that have been taken back. */
  granted: Amount,
  reversed: Amount,
  /** People for whom the wallet has yet to answer. It is asked until it does. */
  pending: z.int(),
});
export type GrantTotals = z.infer<typeof GrantTotals>;

export const GrantSummary = GrantTotals.extend({
  grantId: Id,
  at: Time,
  /** For each person. */
  amount: Amount,
  reason: z.string().nullable(),
  by: Person.nullable(),
  /** Null for a grant to everyone. */
  to: Person.nullable(),
  /** Whoever made it is among those who got it. */
  toSelf: z.boolean(),
});
export type GrantSummary = z.infer<typeof GrantSummary>;

/** `totals` are of all pages. */
export const GrantList = z.object({
  grants: z.array(GrantSummary),
  totals: GrantTotals,
  next: z.string().nullable(),
});
export type GrantList = z.infer<typeof GrantList>;

export const GrantFilter = PeriodQuery.extend({ memberId: optional(Id) });
export type GrantFilter = z.infer<typeof GrantFilter>;

export const GrantQuery = GrantFilter.extend({
  cursor: optional(z.string().regex(/^\d{1,15}_[\da-f]{32}$/, NEXT)),
});
export type GrantQuery = z.infer<typeof GrantQuery>;

export const BalanceLine = z.object({
  at: Time,
  /** `joined` and `moved` are of the person's accounts. `other` was put in the wallet by another program. */
  kind: z.enum(['allowance', 'grant', 'reversal', 'buy_in', 'cash_out', 'joined', 'moved', 'other']),
  change: z.int(),
  /** After this line. Null unless the explanation is `complete`. */
  balance: z.int().nullable(),
  tableId: Id.optional(),
  gameName: z.string().optional(),
  grantId: Id.optional(),
  reason: z.string().optional(),
});
export type BalanceLine = z.infer<typeof BalanceLine>;

/** Chips that have left the wallet, or may have, and are not back. */
export const OpenSeat = z.object({
  seatId: Id,
  tableId: Id,
  gameName: z.string().nullable(),
  status: z.enum(['reserved', 'seated', 'cashing_out']),
  buyIn: Amount,
  cashOut: Amount.nullable(),
});
export type OpenSeat = z.infer<typeof OpenSeat>;

export const BalanceExplanation = Person.extend({
  /** Null while the wallet is away. */
  balance: z.number().nullable(),
  /** Whether the lines add up to the balance. If not, they are the buy-ins and cash-outs alone. */
  complete: z.boolean(),
  openSeats: z.array(OpenSeat),
  /** Newest first. */
  lines: z.array(BalanceLine),
  next: z.string().nullable(),
});
export type BalanceExplanation = z.infer<typeof BalanceExplanation>;

export const BalanceQuery = z.object({ cursor: optional(z.string().regex(/^[lw]\d{1,15}$/, NEXT)) });
export type BalanceQuery = z.infer<typeof BalanceQuery>;
