import { z } from 'zod';
import {
  ACTION_SECONDS,
  MAX_BOMB_POT_EVERY,
  MAX_CHIPS,
  MAX_CONVERSATION_ID_LENGTH,
  MAX_ENTRIES,
  MAX_GAME_NAME_LENGTH,
  MAX_INVITATIONS_PER_REQUEST,
  MAX_LEVELS,
  MAX_SEATS,
  MIN_SEATS,
  TIME_BANK_SECONDS,
  TURN_HOURS,
} from '../bounds.js';
import { HeldChair, TableRules } from '../stomp/frames.js';
import { TournamentView } from '../stomp/tournament.js';
import {
  Amount,
  AnteKind,
  Chair,
  Id,
  PokerGame,
  RequestedAmount,
  TableMode,
  TableStatus,
  TimeMs,
} from '../values.js';
import { TimeZone } from './chat.js';
import { GameTimes, StakesRequest, TableLanguage } from './hosting.js';
import { TimeOfDay } from './house-rules.js';

export const Visibility = z.enum(['invited', 'organization']);
export type Visibility = z.infer<typeof Visibility>;

const AmountOrNone = z.int('refusal.field.wholeChips').min(0).max(MAX_CHIPS);

/** One line of text. Controls could break a line of chat or turn the words beside it round. */
export const GameName = z
  .string()
  .trim()
  .min(1, 'refusal.field.empty')
  .refine((name) => Array.from(name).length <= MAX_GAME_NAME_LENGTH, 'refusal.field.nameTooLong')
  .refine(
    (name) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202A-\u202E\u2066-\u2069]/u.test(name),
    'refusal.field.nameOneLine',
  );

/** Turns of hours, on a clock that stops at night and at weekends. */
export const SlowRequest = z.strictObject({
  zone: TimeZone,
  /** 4 unless given. */
  turnHours: z.int().min(TURN_HOURS.min).max(TURN_HOURS.max).optional(),
  /** The clock runs from 09:00 to 18:00 unless these are given. */
  from: TimeOfDay.optional(),
  to: TimeOfDay.optional(),
  /** Whether it also runs on Saturday and Sunday. */
  weekends: z.boolean().optional(),
});
export type SlowRequest = z.infer<typeof SlowRequest>;

export const CreateTableRequest = z.object({
  /** Up to 60 characters. */
  name: GameName.optional(),
  conversationId: z
    .string()
    .min(1)
    .max(MAX_CONVERSATION_ID_LENGTH)
    .regex(/^\P{Cc}*$/u, 'must not hold control characters'),
  ...StakesRequest.shape,
  anteKind: AnteKind.default('each'),
  allowStraddle: z.boolean().default(false),
  /** `holdem` unless given. `omaha` is pot-limit. */
  game: PokerGame.optional(),
  /** Not for a tournament. An all-in gets two boards if everyone in it has set `runItTwice`. */
  allowRunItTwice: z.boolean().optional(),
  /** Not for a tournament. Every so many hands is a bomb pot: 0, for never, unless given. */
  bombPotEvery: z.int('refusal.field.wholeHands').min(0).max(MAX_BOMB_POT_EVERY).optional(),
  seats: z.int().min(MIN_SEATS).max(MAX_SEATS).default(MAX_SEATS),
  minBuyIn: RequestedAmount.optional(),
  maxBuyIn: RequestedAmount.optional(),
  /** 30 unless given, or 120 against bots. */
  actionSeconds: z.int().min(ACTION_SECONDS.min).max(ACTION_SECONDS.max).optional(),
  timeBankSeconds: z.int().min(TIME_BANK_SECONDS.min).max(TIME_BANK_SECONDS.max).optional(),
  /** Not for a tournament. It takes the place of `actionSeconds` and a time bank. */
  slow: SlowRequest.optional(),
  nextDealSeconds: z.int().min(0).max(60).default(3),
  visibility: Visibility.default('invited'),
  mode: TableMode.default('cash'),
  ...GameTimes.shape,
  /** The league that the result counts for. */
  leagueId: Id.optional(),
  /** Of its card in chat. Its league's unless given, or else its host's. */
  language: TableLanguage.shape.language.optional(),

  /** Practice only: 5 unless given, or as many as leave one chair. */
  bots: z
    .int()
    .min(0)
    .max(MAX_SEATS - 1)
    .optional(),

  /** Tournaments only, like the rest: 100 wallet chips unless given, and 0 for a free one. */
  entry: AmountOrNone.optional(),
  /** 100 big blinds unless given. */
  startingStack: RequestedAmount.optional(),
  /** How steeply the blinds rise, and how soon: `normal` unless given. */
  speed: z.enum(['normal', 'turbo']).optional(),
  /** The host's own schedule, whose first level is `smallBlind` and `bigBlind`. */
  levels: z.array(StakesRequest).min(1, 'refusal.field.needsLevel').max(MAX_LEVELS).optional(),
  /** 600 unless given, or 180 in a turbo. */
  levelSeconds: z.int().min(10).max(86_400).optional(),
  /** Whole percentages by place, which add up to 100. Unless given, they follow the number of entries. */
  payouts: z.array(z.int().min(1).max(100)).min(1, 'refusal.field.needsPlace').max(MAX_SEATS).optional(),
  /** Re-entries included. `seats` unless given. Above that, or with any option below, hands are played at tables of their own. */
  maxEntries: z.int().min(MIN_SEATS).max(MAX_ENTRIES).optional(),
  /** For how many levels registration stays open after the start. */
  lateLevels: z.int().min(0).max(MAX_LEVELS).optional(),
  /** How often someone who is out may enter again, while registration is open. */
  reEntries: z.int().min(0).max(100).optional(),
  /** The part of each entry that goes to whoever knocks it out. */
  bounty: AmountOrNone.optional(),
  /** Of play: 3300 unless given, and 0 for no breaks. A tournament without tables of its own has none. */
  breakEverySeconds: z.int().min(0).max(86_400).optional(),
  /** 300 unless given. */
  breakSeconds: z.int().min(1).max(86_400).optional(),
});
export type CreateTableRequest = z.infer<typeof CreateTableRequest>;

/** The form that `/poker new` leads to knows its conversation. */
export const ChatFormRequest = CreateTableRequest.omit({ conversationId: true });
export type ChatFormRequest = z.infer<typeof ChatFormRequest>;

export const CreatedTable = z.object({
  tableId: Id,
  url: z.string(),
  /** From `POST /v1/tables`: the keys of its body that are no options, if there were any. */
  ignored: z.array(z.string()).optional(),
});
export type CreatedTable = z.infer<typeof CreatedTable>;

export const TableSummary = z.object({
  tableId: Id,
  name: z.string().optional(),
  url: z.string(),
  conversationId: z.string(),
  /** Of its card in chat. */
  language: TableLanguage.shape.language,
  /** The same, with any region whose numbers the card uses: `de-CH`. */
  locale: z.string(),
  status: TableStatus,
  rules: TableRules,
  /** Those that the table opened at, if its host has changed them since. */
  openingBlinds: z.object({ smallBlind: Amount, bigBlind: Amount }).optional(),
  hostId: Id,
  hostName: z.string(),
  players: z.array(
    z.object({ memberId: Id, name: z.string(), stack: Amount, bot: z.literal(true).optional() }),
  ),
  heldChairs: z.array(HeldChair),
  startsAt: TimeMs.optional(),
  endsAt: TimeMs.optional(),
  /** How many are on the waiting list, if any. */
  waiting: z.int().positive().optional(),
  tournament: TournamentView.optional(),
  createdAt: z.iso.datetime(),
});
export type TableSummary = z.infer<typeof TableSummary>;

export const TableList = z.object({ tables: z.array(TableSummary) });
export type TableList = z.infer<typeof TableList>;

export const InviteRequest = z.object({ memberIds: z.array(Id).max(MAX_INVITATIONS_PER_REQUEST) });
export type InviteRequest = z.infer<typeof InviteRequest>;

export const BuyInRequest = z.object({
  /** The whole new stack, also in a top-up. In a tournament it is the entry, and so 0 in a free one. */
  buyIn: AmountOrNone,
  chair: Chair.optional(),
  /** The seat that a rebuy or top-up cashes out first. */
  replaces: Id.optional(),
});
export type BuyInRequest = z.infer<typeof BuyInRequest>;

export const SeatAnswer = z.object({ seatId: Id, status: z.enum(['seated', 'reserved']) });
export type SeatAnswer = z.infer<typeof SeatAnswer>;

/** What the caller may bring to the table now, and the seat that it would replace. */
export const BuyInTerms = z.object({ min: Amount, max: Amount, suggested: Amount, replaces: Id.nullable() });
export type BuyInTerms = z.infer<typeof BuyInTerms>;
