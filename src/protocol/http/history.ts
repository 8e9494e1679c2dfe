import { z } from 'zod';
import { TableEvent } from '../stomp/events.js';
import { Amount, CardText, Chair, Id, PokerGame } from '../values.js';
import { optional } from './query.js';

const MAX_HAND_NUMBER = 2 ** 31 - 1;

export const HandNumber = z.coerce.number('must be the number of a hand').int().min(1).max(MAX_HAND_NUMBER);

/** A finished hand, as its reader could see it at the table. */
export const PastHand = z.object({
  handNumber: z.int().positive(),
  startedAt: z.iso.datetime(),
  players: z.array(z.object({ chair: Chair, memberId: Id, name: z.string() })),
  /** From `handStarted` to `handEnded`, and then any cards that were revealed. */
  events: z.array(TableEvent),
  /** Null for a reader who was not dealt in. `cards` is null if the hand's deal key has been dropped. */
  you: z.object({ chair: Chair, cards: z.array(CardText).nullable() }).nullable(),
});
export type PastHand = z.infer<typeof PastHand>;

/** What a page that has just opened, or was cut off, has missed. */
export const RecentLog = z.object({
  /** The table's when this was read. */
  seq: z.int().nonnegative(),
  /** Oldest first. Commits that hold only talk are left out. */
  steps: z.array(
    z.object({ seq: z.int().nonnegative(), handNumber: z.int().nonnegative(), events: z.array(TableEvent) }),
  ),
  /** By member id. */
  names: z.record(z.string(), z.string()),
});
export type RecentLog = z.infer<typeof RecentLog>;

export const HandSummary = z.object({
  /** In a tournament's list: the playing table, under whose id the hand is found by its number. */
  tableId: Id.optional(),
  tableNumber: z.int().positive().optional(),
  handNumber: z.int().positive(),
  startedAt: z.iso.datetime(),
  voided: z.boolean(),
  /** Left out for hold'em. */
  game: PokerGame.optional(),
  bombPot: z.literal(true).optional(),
  board: z.array(CardText),
  /** Both boards of a hand that was run twice. */
  boards: z.array(z.array(CardText)).optional(),
  /** `hand` is in English, and null for a pot that was won unshown. `handCards` make it, weightiest first. */
  winners: z.array(
    z.object({
      name: z.string(),
      amount: Amount,
      hand: z.string().nullable(),
      handCards: z.array(CardText).optional(),
    }),
  ),
  you: z.object({ cards: z.array(CardText).nullable(), net: z.int() }).nullable(),
});
export type HandSummary = z.infer<typeof HandSummary>;

export const HandListQuery = z.object({ cursor: optional(HandNumber) });
export type HandListQuery = z.infer<typeof HandListQuery>;

export const HandExportQuery = z.object({
  /** `own` leaves out the hands that the caller was not dealt into. */
  hands: z.enum(['all', 'own']).default('all'),
});
export type HandExportQuery = z.infer<typeof HandExportQuery>;

export const HandList = z.object({ hands: z.array(HandSummary), next: z.string().nullable() });
export type HandList = z.infer<typeof HandList>;

/** The seals of all 52 positions, and the openings of those whose cards the reader saw. */
export const DealProof = z.object({
  seals: z.array(z.string()),
  openings: z.array(z.object({ position: z.int(), card: CardText, salt: z.string() })),
});
export type DealProof = z.infer<typeof DealProof>;

export const GameSummary = z.object({
  hands: z.int().nonnegative(),
  /** The hands after which `stacks` were taken, starting with 0. A long game is sampled. */
  handNumbers: z.array(z.int().nonnegative()),
  /** The biggest winner first. */
  players: z.array(
    z.object({
      memberId: Id,
      name: z.string(),
      hands: z.int().nonnegative(),
      /** Chips won less chips lost in hands. In a tournament these are not wallet chips. */
      net: z.int(),
      /** One for each of `handNumbers`; null where the player was not dealt in. */
      stacks: z.array(Amount.nullable()),
    }),
  ),
  /** A tournament of many tables has these in place of `players`: once it has ended, the best ten and the caller's own. */
  results: z
    .array(
      z.object({
        memberId: Id,
        name: z.string(),
        place: z.int().positive(),
        prize: Amount,
        bounties: Amount,
      }),
    )
    .optional(),
});
export type GameSummary = z.infer<typeof GameSummary>;
