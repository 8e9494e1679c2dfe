import { z } from 'zod';
import { MAX_CHIPS, MAX_SEATS } from './bounds.js';

export const Id = z.uuid().toLowerCase();

/** Rank then suit: `Ah`, `Td`, `2c`. */
export const CardText = z.string().regex(/^[2-9TJQKA][cdhs]$/);
export type CardText = z.infer<typeof CardText>;

/** Chips that the server reports. */
export const Amount = z.int().nonnegative();

/** Chips that a request names. */
export const RequestedAmount = z.int('refusal.field.wholeChips').min(1).max(MAX_CHIPS);

/** A place at the table. Chairs count clockwise from 0. */
export const Chair = z
  .int()
  .min(0)
  .max(MAX_SEATS - 1);

/** Epoch milliseconds on the database's clock. */
export const TimeMs = z.int();

export const Street = z.enum(['preflop', 'flop', 'turn', 'river', 'showdown', 'ended']);
export type Street = z.infer<typeof Street>;

export const TableMode = z.enum(['cash', 'practice', 'tournament']);
export type TableMode = z.infer<typeof TableMode>;

/** No-limit hold'em, or pot-limit Omaha. */
export const PokerGame = z.enum(['holdem', 'omaha']);
export type PokerGame = z.infer<typeof PokerGame>;

/** Which board of a hand that is run twice. */
export const Run = z.int().min(1).max(2);

export const TableStatus = z.enum(['open', 'paused', 'closed']);
export type TableStatus = z.infer<typeof TableStatus>;

/** Who pays the ante: everyone dealt in, or the big blind alone. */
export const AnteKind = z.enum(['each', 'bigBlind']);
export type AnteKind = z.infer<typeof AnteKind>;

export const Stakes = z.object({ smallBlind: Amount, bigBlind: Amount, ante: Amount });
export type Stakes = z.infer<typeof Stakes>;

/** A hand in words ("Two pair, kings and sevens"), with the cards that make it. */
export const NamedHand = z.object({ name: z.string(), cards: z.array(CardText) });
export type NamedHand = z.infer<typeof NamedHand>;

/** A main or side pot, and the chairs that contest it. */
export const PotView = z.object({ amount: Amount, chairs: z.array(Chair) });
export type PotView = z.infer<typeof PotView>;

export const SeatPreferences = z.object({
  sittingOut: z.boolean(),
  waitForBigBlind: z.boolean(),
  straddle: z.boolean(),
  autoMuck: z.boolean(),
  /** Only at a table that allows it. It counts as it stands when the betting ends. */
  runItTwice: z.boolean().optional(),
});
export type SeatPreferences = z.infer<typeof SeatPreferences>;
