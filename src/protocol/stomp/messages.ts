import { z } from 'zod';
import { MAX_TALK_LENGTH } from '../bounds.js';
import { RequestedAmount, SeatPreferences, Stakes } from '../values.js';

const seq = z.int().nonnegative();

/** The body of a SEND to `….watch`. */
export const WatchMessage = z.object({
  /** Asks for a `talk` frame, in place of the whole view, when nothing else has changed. */
  talkFrames: z.boolean().optional(),
});
export type WatchMessage = z.infer<typeof WatchMessage>;

/** The body of a SEND to `….act`. */
export const ActMessage = z.discriminatedUnion('type', [
  z.object({ seq, type: z.enum(['fold', 'check', 'call', 'show', 'muck', 'reveal', 'timeout']) }),
  z.object({ seq, type: z.literal('raise'), to: RequestedAmount }),
]);
export type ActMessage = z.infer<typeof ActMessage>;

/** The body of a SEND to `….seat`. */
export const SeatMessage = SeatPreferences.partial().extend({
  /** With `sittingOut: false`, the stakes that the player agrees to, should the host be changing them again. */
  stakes: Stakes.optional(),
});
export type SeatMessage = z.infer<typeof SeatMessage>;

/** The body of a SEND to `….say`. */
export const SayMessage = z.object({
  text: z.string().max(MAX_TALK_LENGTH, 'refusal.field.talkTooLong'),
  /** Of the newest frame when the line was typed. With it, a line that is sent twice is said once. */
  seq: seq.optional(),
});
export type SayMessage = z.infer<typeof SayMessage>;
