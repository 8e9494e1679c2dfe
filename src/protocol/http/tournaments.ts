import { z } from 'zod';
import { MAX_CO_HOSTS, MAX_ENTRIES, MAX_NAME_LENGTH, MAX_TALK_LENGTH } from '../bounds.js';
import { TournamentStage } from '../stomp/tournament.js';
import { Amount, Id, Stakes } from '../values.js';
import { optional } from './query.js';

// The routes under /v1/tournaments/:id. Registering and the host's orders go to the same id under /v1/tables.

const Count = z.int().nonnegative();
const Ordinal = z.int().positive();

export const TournamentDetails = z.object({
  tournamentId: Id,
  stage: TournamentStage,
  entries: Count,
  remaining: Count,
  /** By place, first place first. They are final once registration has closed. */
  prizes: z.array(Amount),
  /** Those in play, by number. A tournament of one table lists itself. */
  tables: z.array(z.object({ tableId: Id, number: Ordinal, players: Count })),
  /** From level 1, until the big blind is all the chips in play. */
  levels: z.array(Stakes),
  levelSeconds: z.int(),
});
export type TournamentDetails = z.infer<typeof TournamentDetails>;

export const Standing = z.object({
  memberId: Id,
  name: z.string(),
  /** Tournament chips, those in an unfinished pot included. */
  stack: Amount,
  tableId: Id.nullable(),
  tableNumber: Ordinal.nullable(),
  /** By stack while the entry is in, and then its place. */
  rank: Ordinal,
  /** Null until it is out. Each later entry moves it down by one. */
  place: Ordinal.nullable(),
  /** In wallet chips, like `bounties`, which are paid with it. */
  prize: Amount,
  bounties: Amount,
});
export type Standing = z.infer<typeof Standing>;

export const StandingsQuery = z.object({
  cursor: optional(
    z
      .string()
      .max(MAX_ENTRIES / 4)
      .regex(/^[0-9a-f]+$/, 'must be the next of an earlier page'),
  ),
  /** Part of a name. */
  search: z.string().max(MAX_NAME_LENGTH).optional(),
  /** 100 unless given. */
  limit: z.coerce.number().int().min(1).max(500).optional(),
});
export type StandingsQuery = z.infer<typeof StandingsQuery>;

/** Best first. Following `next` gives each entry once, however the order changes meanwhile. */
export const StandingsPage = z.object({ rows: z.array(Standing), next: z.string().nullable() });
export type StandingsPage = z.infer<typeof StandingsPage>;

/** The caller's latest entry. `rank` and `stack` may be two seconds old. */
export const OwnEntry = Standing.omit({ memberId: true, name: true }).extend({
  /** `reserved`: the wallet has yet to answer. */
  status: z.enum(['none', 'reserved', 'in', 'out']),
  rank: Ordinal.nullable(),
  /** Whether an entry or a re-entry would be accepted now. */
  mayEnter: z.boolean(),
});
export type OwnEntry = z.infer<typeof OwnEntry>;

/** The whole list, which replaces the last. */
export const CoHostsRequest = z.object({ memberIds: z.array(Id).max(MAX_CO_HOSTS) });
export type CoHostsRequest = z.infer<typeof CoHostsRequest>;

export const AnnouncementRequest = z.object({ text: z.string().max(MAX_TALK_LENGTH) });
export type AnnouncementRequest = z.infer<typeof AnnouncementRequest>;
