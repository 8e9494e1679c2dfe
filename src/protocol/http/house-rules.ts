import { z } from 'zod';
import { WEEKDAYS } from '../league-terms.js';
import { RequestedAmount } from '../values.js';
import { TimeZone } from './chat.js';

const MAX_PERIODS = 14;

export const TimeOfDay = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'refusal.field.timeOfDay');

export const PlayHours = z.object({
  zone: TimeZone,
  /** Each begins on its days. One whose `to` is not after its `from` ends on the next day. */
  periods: z
    .array(
      z.object({
        days: z.array(z.enum(WEEKDAYS)).min(1, 'refusal.field.needsDay').max(WEEKDAYS.length),
        from: TimeOfDay,
        to: TimeOfDay,
      }),
    )
    .min(1, 'must list a period; null hours allow play at any time')
    .max(MAX_PERIODS),
});
export type PlayHours = z.infer<typeof PlayHours>;

/** What an organization allows. A rule that is null, or left out, is not set. */
export const HouseRules = z.strictObject({
  hours: PlayHours.nullable().default(null),
  /** At cash tables. */
  maxBigBlind: RequestedAmount.nullable().default(null),
  maxEntry: RequestedAmount.nullable().default(null),
  /** Only practice, and tournaments with no entry. */
  freeOnly: z.boolean().default(false),
  /** No hand is played in chat, so no chat platform is sent a hole card. */
  feltOnly: z.boolean().default(false),
});
export type HouseRules = z.infer<typeof HouseRules>;
