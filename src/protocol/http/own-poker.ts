import { z } from 'zod';
import { Amount, Id, PokerGame } from '../values.js';
import { optional } from './query.js';

const Count = z.int().nonnegative();

/** Counts of hands. Voided hands and practice are left out. */
export const PlayFigures = z.object({
  hands: Count,
  /** Of `hands`. They have no move before the flop, so `played` and `raised` are out of the rest. */
  bombPots: Count,
  /** Called or raised before the flop. A blind is not a choice. */
  played: Count,
  /** Before the flop. */
  raised: Count,
  showdowns: Count,
  /** Took some of a pot there. */
  showdownsWon: Count,
});
export type PlayFigures = z.infer<typeof PlayFigures>;

export const OwnFigures = PlayFigures.extend({
  games: Count,
  /** Wallet chips won or lost. */
  cashNet: z.int(),
  tournamentNet: z.int(),
  tournaments: Count,
  tournamentsWon: Count,
});
export type OwnFigures = z.infer<typeof OwnFigures>;

export const OwnGame = z.object({
  tableId: Id,
  name: z.string().nullable(),
  /** Null for a cash game. */
  entry: Amount.nullable(),
  /** Left out for hold'em. */
  game: PokerGame.optional(),
  /** As the game ended. */
  smallBlind: Amount,
  bigBlind: Amount,
  endedAt: z.iso.datetime(),
  hands: Count,
  net: z.int(),
  /** The best, for someone who entered more than once. */
  place: z.int().positive().nullable(),
  entries: Count.nullable(),
});
export type OwnGame = z.infer<typeof OwnGame>;

export const OwnGames = z.object({ games: z.array(OwnGame), next: Id.nullable() });
export type OwnGames = z.infer<typeof OwnGames>;

export const OwnGamesQuery = z.object({ cursor: optional(Id) });
export type OwnGamesQuery = z.infer<typeof OwnGamesQuery>;
