import { z } from 'zod';
import { Id } from '../values.js';
import { optional } from './query.js';

/** Why a table is not dealing just now, or `playing`. The first four need somebody to act. */
export const TableCondition = z.enum([
  'unreadable',
  'missing_key',
  'on_hold',
  'overdue',
  'paused',
  'nobody_acts',
  'closing',
  'awaits_start',
  'awaits_wallet',
  'awaits_tournament',
  'awaits_players',
  'playing',
]);
export type TableCondition = z.infer<typeof TableCondition>;

const Person = z.object({ memberId: Id, name: z.string() });

export const AdminTable = z.object({
  tableId: Id,
  /** Set for a playing table of a tournament, which takes the orders for it. */
  tournamentId: Id.nullable(),
  name: z.string().nullable(),
  conversationId: z.string(),
  createdAt: z.iso.datetime(),
  condition: TableCondition,
  /** Null if the table is `unreadable`. */
  state: z
    .object({
      host: Person,
      /** Those who sit there, without bots, and a tournament's co-hosts. */
      people: z.array(Person),
      /** A pause has been ordered, or the table has paused by itself. */
      paused: z.boolean(),
      turn: Person.extend({ deadline: z.iso.datetime() }).nullable(),
      changedAt: z.iso.datetime(),
    })
    .nullable(),
});
export type AdminTable = z.infer<typeof AdminTable>;

export const AdminTablePage = z.object({ tables: z.array(AdminTable), next: z.string().nullable() });
export type AdminTablePage = z.infer<typeof AdminTablePage>;

export const AdminTableQuery = z.object({
  q: optional(
    z.string().max(200).describe("Part of a table's id, link, name or conversation, or of a player's name"),
  ),
  cursor: optional(Id),
});
export type AdminTableQuery = z.infer<typeof AdminTableQuery>;
