import { z } from 'zod';
import { Id } from '../values.js';
import { optional } from './query.js';

const Person = z.object({ memberId: Id, name: z.string() });

export const RunningHand = z.object({
  tableId: Id,
  conversationId: z.string(),
  handNumber: z.int(),
  /** The id of the key that dealt it, if `DEAL_KEYS` lacks that key. Such a hand can only be voided. */
  missingKey: z.string().nullable(),
  changedAt: z.iso.datetime(),
});
export type RunningHand = z.infer<typeof RunningHand>;

export const RunningHands = z.object({ hands: z.array(RunningHand) });
export type RunningHands = z.infer<typeof RunningHands>;

/** Names the hand, so that a request that comes late does not void the next one. */
export const VoidRequest = z.object({ handNumber: z.int().positive() });
export type VoidRequest = z.infer<typeof VoidRequest>;

export const PeopleQuery = z.object({
  q: z.string().max(255).default('').describe('Part of a name, or an address, subject or id'),
  status: optional(z.enum(['active', 'deactivated', 'erased'])),
  cursor: optional(z.string().max(4000)),
});
export type PeopleQuery = z.infer<typeof PeopleQuery>;

export const PeopleList = z.object({
  people: z.array(
    Person.extend({
      subject: z.string(),
      email: z.string().nullable(),
      status: z.enum(['active', 'deactivated', 'erased', 'merged']),
    }),
  ),
  next: z.string().nullable(),
});
export type PeopleList = z.infer<typeof PeopleList>;

export type StatusChange = 'deactivate' | 'reactivate' | 'erase';

/** False if the seat is still waiting. */
export const Retried = z.object({ answered: z.boolean() });
export type Retried = z.infer<typeof Retried>;

/** The database went back in time over it, and nothing remembers whose access was taken away in it. */
export const LostPeriod = z.object({ from: z.iso.datetime(), to: z.iso.datetime() });
export type LostPeriod = z.infer<typeof LostPeriod>;

export const LostPeriodList = z.object({ periods: z.array(LostPeriod) });
export type LostPeriodList = z.infer<typeof LostPeriodList>;
