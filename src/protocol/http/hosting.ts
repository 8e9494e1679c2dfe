import { z } from 'zod';
import { LANGUAGES } from '../../language/index.js';
import { Id, RequestedAmount } from '../values.js';

// The host's routes, under /v1/tables/:id. Each answers 202 with no body, and 403 `not_host` to anyone else.
//
//   POST   start                        begins a tournament, or a table before its start time
//   POST   pause, resume
//   PUT    stakes                       StakesRequest
//   POST   players/:memberId/sit-out
//   DELETE players/:memberId
//   DELETE invitations/:memberId
//   PUT    host                         HostRequest
//   PUT    times                        GameTimes
//   PUT    language                     TableLanguage
//   POST   close
//
// Anyone who may see a full table may POST waiting-list and DELETE waiting-list/me, which answer 204.

export const StakesRequest = z.object({
  smallBlind: RequestedAmount,
  bigBlind: RequestedAmount,
  ante: z.union([z.literal(0), RequestedAmount]).default(0),
});
export type StakesRequest = z.infer<typeof StakesRequest>;

const Moment = z.iso.datetime({
  offset: true,
  error: 'must be an ISO 8601 time with an offset, such as 2027-03-04T17:00:00+01:00',
});

export const GameTimes = z.object({
  /** ISO 8601 with an offset, at most 30 days ahead. */
  startsAt: Moment.optional(),
  /** How long before `startsAt` the reminder comes: 10 unless given, and 0 for none. */
  reminderMinutes: z.int().min(0).max(1440).optional(),
  /** No hand is dealt after it. When a game is moved, null takes its end away, and none keeps its length. */
  endsAt: Moment.nullish(),
});
export type GameTimes = z.infer<typeof GameTimes>;

/** `GET` and `PUT language`: that of the game's card in chat. */
export const TableLanguage = z.object({ language: z.enum(LANGUAGES) });
export type TableLanguage = z.infer<typeof TableLanguage>;

/** The answer to GET guests: those who play, and then the rest, by name. `playing` is a seat or an entry. */
export const GuestList = z.object({
  guests: z.array(z.object({ memberId: Id, name: z.string(), status: z.enum(['playing', 'invited']) })),
});
export type GuestList = z.infer<typeof GuestList>;

/** The new host must have a seat or, until the start time, be able to see the table. */
export const HostRequest = z.object({ memberId: Id });
export type HostRequest = z.infer<typeof HostRequest>;

/** The answer to GET invitations/withdrawn, for anyone who may see the table. */
export const WithdrawnInvitations = z.object({ memberIds: z.array(Id) });
export type WithdrawnInvitations = z.infer<typeof WithdrawnInvitations>;

/** `GET /v1/tables/:id/access`. An admin without an invitation only looks, and may not sit, talk or invite. */
export const OwnAccess = z.object({ onlyLooking: z.boolean() });
export type OwnAccess = z.infer<typeof OwnAccess>;
