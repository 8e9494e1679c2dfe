import { z } from 'zod';
import { Id } from '../values.js';
import { PeriodQuery } from './finance.js';
import { OwnLedgerQuery } from './ledger.js';
import { SecurityCategory, SecurityEvent } from './security-events.js';
import { optional } from './query.js';

const Person = z.object({ memberId: Id, name: z.string() });

export const AdminLogEntry = z.object({
  id: z.int(),
  at: z.iso.datetime(),
  actor: Person,
  action: SecurityEvent,
  /** Whom it was about. */
  member: Person.nullable(),
  /** `failed`, with a reason, marks the second entry of an action that was then not carried out. */
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])),
});
export type AdminLogEntry = z.infer<typeof AdminLogEntry>;

export const AdminLogPage = z.object({ entries: z.array(AdminLogEntry), next: z.string().nullable() });
export type AdminLogPage = z.infer<typeof AdminLogPage>;

export const SecurityLogEntry = AdminLogEntry.extend({
  /** Null for a program, or for somebody who is no member. */
  actor: Person.nullable(),
  category: SecurityCategory,
  requestId: z.string().nullable(),
});
export type SecurityLogEntry = z.infer<typeof SecurityLogEntry>;

export const SecurityLogPage = z.object({ entries: z.array(SecurityLogEntry), next: z.string().nullable() });
export type SecurityLogPage = z.infer<typeof SecurityLogPage>;

const Categories = z
  .string()
  .refine(
    (text) => text.split(',').every((name) => SecurityCategory.safeParse(name).success),
    `must be one or more of ${SecurityCategory.options.join(', ')}, with commas between them`,
  )
  .describe('Such as `action,export`');

export const SecurityLogQuery = PeriodQuery.extend({
  ...OwnLedgerQuery.shape,
  category: optional(Categories),
  action: optional(SecurityEvent),
  memberId: optional(Id.describe('Entries by or about this person')),
  tableId: optional(Id),
  requestId: optional(z.string().max(200)),
});
export type SecurityLogQuery = z.infer<typeof SecurityLogQuery>;
