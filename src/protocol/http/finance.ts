import { z } from 'zod';
import { Amount, Id } from '../values.js';
import { AuditFailureCause, DifferenceCause, WalletTrouble } from './book-causes.js';
import { LedgerRow } from './ledger.js';
import { optional } from './query.js';

const MAX_PAGE_SIZE = 1000;
const MAX_REFERENCE_LENGTH = 200;

const Time = z.iso.datetime();
const Named = z.object({ memberId: Id, name: z.string() });

const DateText = z.string().max(100).describe('`2026-12-01`, or a timestamp with or without an offset');
const Zone = z.string().max(100).describe('The time zone of dates without an offset. Default: UTC');

export const PeriodQuery = z.object({
  from: optional(DateText),
  to: optional(DateText),
  month: optional(z.string().max(100).describe('`2026-12`, in place of `from` and `to`')),
  zone: optional(Zone),
});
export type PeriodQuery = z.infer<typeof PeriodQuery>;

export const ReportQuery = PeriodQuery.extend({ tableId: optional(Id), memberId: optional(Id) });
export type ReportQuery = z.infer<typeof ReportQuery>;

export const LedgerQuery = ReportQuery.extend({
  cursor: optional(z.string().regex(/^\d{1,15}_\d{1,15}$/, 'must be the `next` of an earlier page')),
  limit: optional(z.coerce.number().int().min(1).max(MAX_PAGE_SIZE)),
});
export type LedgerQuery = z.infer<typeof LedgerQuery>;

export const TotalsQuery = LedgerQuery.extend({
  cursor: optional(
    z
      .string()
      .regex(/^-?\d{1,16}_[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/, 'must be the `next` of an earlier page'),
  ),
});
export type TotalsQuery = z.infer<typeof TotalsQuery>;

export const StatementQuery = z.object({
  month: z.string('must be like 2026-12').max(100),
  zone: optional(Zone),
});
export type StatementQuery = z.infer<typeof StatementQuery>;

export const Closing = z.object({
  /** Such as 2026-12. */
  month: z.string(),
  zone: z.string(),
  from: Time,
  to: Time,
  closedAt: Time,
  /** When it was put back, if the database went back to before the closing. */
  restoredAt: Time.nullable(),
  by: Named,
  /** How many lines of the statement are differences that nobody had explained. */
  unexplained: z.int(),
  /** Of the kept statement, in hexadecimal. */
  sha256: z.string(),
});
export type Closing = z.infer<typeof Closing>;

export const ClosingList = z.object({ closings: z.array(Closing) });
export type ClosingList = z.infer<typeof ClosingList>;

const OfSeat = z.object({
  seatId: Id,
  tableId: Id,
  conversationId: z.string(),
  memberId: Id,
  name: z.string(),
});

/**
 * The amounts count the period's rows, as a person's totals do: `boughtIn` is 0 for a seat bought before it, and
 * `cashedOut` and `net` are null for one still open at its end. `rows` has the seat's rows of any date.
 */
export const SeatLine = OfSeat.extend({
  boughtIn: Amount,
  cashedOut: Amount.nullable(),
  net: z.int().nullable(),
  rows: z.array(LedgerRow),
});
export type SeatLine = z.infer<typeof SeatLine>;

export const SeatLines = z.object({ seats: z.array(SeatLine), next: z.string().nullable() });
export type SeatLines = z.infer<typeof SeatLines>;

export const PersonTotal = z.object({
  memberId: Id,
  name: z.string(),
  seats: z.int(),
  boughtIn: Amount,
  cashedOut: Amount,
  net: z.int(),
});
export type PersonTotal = z.infer<typeof PersonTotal>;

export const PersonTotals = z.object({ people: z.array(PersonTotal), next: z.string().nullable() });
export type PersonTotals = z.infer<typeof PersonTotals>;

/** `chips` went from the giver to the taker in the period, and `chipsBack` the other way. */
export const OneWayFlow = z.object({
  giver: Named,
  taker: Named,
  chips: Amount,
  chipsBack: Amount,
  /** Those in which one lost to the other. */
  hands: z.int(),
  games: z.int(),
  signs: z.array(z.enum(['steady', 'large_folds', 'weak_hands', 'needless_fold'])),
  /** The game in which the giver lost most to the taker. */
  tableId: Id,
});
export type OneWayFlow = z.infer<typeof OneWayFlow>;

/** The largest first. `count` includes those that are not listed. */
export const OneWayFlows = z.object({ pairs: z.array(OneWayFlow), count: z.int() });
export type OneWayFlows = z.infer<typeof OneWayFlows>;

/** `difference` is `atStart + buyIns - cashOuts - atEnd`, and is 0 when the books tie out. */
export const TieOut = z.object({
  from: Time.nullable(),
  to: Time.nullable(),
  zone: z.string(),
  atStart: z.int(),
  buyIns: Amount,
  cashOuts: Amount,
  atEnd: z.int(),
  difference: z.int(),
});
export type TieOut = z.infer<typeof TieOut>;

/** A seat that waits for the wallet: for its debit if `reserved`, and for its credit if `cashing_out`. */
export const WaitingSeat = OfSeat.extend({
  status: z.enum(['reserved', 'cashing_out']),
  amount: Amount,
  ageSeconds: z.int(),
  attempts: z.int(),
  /** No more attempts are made until an admin asks for one. */
  held: z.boolean(),
  /** Completes "The wallet …", in English. */
  lastError: z.string().nullable(),
  /** The same as a code. Null too if a pod of release 0.1.0 made the last attempt. */
  lastTrouble: WalletTrouble.nullable(),
});
export type WaitingSeat = z.infer<typeof WaitingSeat>;

/** The oldest first. `count` includes those that are not listed. */
export const WaitingSeats = z.object({ seats: z.array(WaitingSeat), count: z.int() });
export type WaitingSeats = z.infer<typeof WaitingSeats>;

export const ReferenceRequest = z.object({
  reference: z
    .string()
    .trim()
    .min(1, 'refusal.field.reference')
    .max(MAX_REFERENCE_LENGTH)
    .regex(/^\P{Cc}*$/u, 'refusal.field.oneLine'),
});
export type ReferenceRequest = z.infer<typeof ReferenceRequest>;

export const SettleOutsideRequest = ReferenceRequest.extend({
  /** Goes ahead even if the wallet cannot be asked whether it has made the transfer after all. */
  withoutWallet: z.boolean().default(false),
});
export type SettleOutsideRequest = z.infer<typeof SettleOutsideRequest>;

export const DifferenceId = z.string().regex(/^[\da-f]{32}$/, 'must be the `id` of a difference');

export const Difference = z.object({
  /** The same in every audit, until the difference itself changes. */
  id: DifferenceId,
  kind: z.enum([
    'missing_row',
    'unexpected_row',
    'wrong_row',
    'table_unbalanced',
    'recovery_unbalanced',
    'only_in_wallet',
    'only_in_ledger',
    'wallet_differs',
    'wrong_balance',
  ]),
  org: z.string(),
  seatIds: z.array(z.string()),
  /** For `recovery_unbalanced`, this is also the id of the recovery. */
  tableId: Id.nullable(),
  /** Whose the wallet says the transfer or the balance is. */
  subject: z.string().optional(),
  /** How many chips a table or a balance has too many. Negative for too few. */
  chips: z.int().optional(),
  /** `memberId` is null for someone whom only the wallet knows. */
  people: z.array(z.object({ memberId: Id.nullable(), name: z.string(), subject: z.string() })),
  /** In English. */
  message: z.string(),
  /** What `message` says, as a code and values. Missing if release 0.1.0 found the difference. */
  cause: DifferenceCause.optional(),
});
export type Difference = z.infer<typeof Difference>;

/** `at` is null before the first audit. */
export const LastAudit = z.object({
  at: Time.nullable(),
  differences: z.array(Difference),
  /** A later audit could not run, so the books may have changed since `at`. */
  failure: z.object({ at: Time, reason: z.string(), cause: AuditFailureCause.optional() }).optional(),
});
export type LastAudit = z.infer<typeof LastAudit>;

export const Correction = z.object({
  at: Time,
  by: Named,
  reference: z.string(),
  difference: Difference,
});
export type Correction = z.infer<typeof Correction>;

export const CorrectionList = z.object({ corrections: z.array(Correction) });
export type CorrectionList = z.infer<typeof CorrectionList>;

/** The nullable fields are null for a recovery that did not note them. */
export const RecoveryReport = z.object({
  /** Names the recovery, and is the table of the seats that only the wallet knew. */
  tableId: Id,
  at: Time,
  /** The last moment of play that the database still had. */
  lostSince: Time.nullable(),
  tablesClosed: z.int(),
  handsVoided: z.int().nullable(),
  transfersTakenOver: z.int().nullable(),
  /** How many chips more its tables paid out than were bought in. Negative for fewer. */
  difference: z.int(),
});
export type RecoveryReport = z.infer<typeof RecoveryReport>;

export const RecoveryList = z.object({ recoveries: z.array(RecoveryReport) });
export type RecoveryList = z.infer<typeof RecoveryList>;
