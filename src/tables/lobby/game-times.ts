import type { TableOpening } from '../../engine/index.js';
import { say } from '../../language/index.js';
import { invalidField } from '../../platform/index.js';
import { TABLE_DEFAULTS, type GameTimes } from '../../protocol/index.js';

const MAX_DAYS_AHEAD = 30;
const MAX_DAYS_LONG = 30;
const DAY_MS = 86_400_000;

export function startOf({ startsAt, reminderMinutes }: GameTimes, nowMs: number): TableOpening['start'] {
  if (startsAt === undefined) {
    if (reminderMinutes) throw invalidField('reminderMinutes', say('refusal.option.reminderNeedsStart'));
    return undefined;
  }
  const atMs = Date.parse(startsAt);
  if (atMs <= nowMs || atMs > nowMs + MAX_DAYS_AHEAD * DAY_MS) {
    throw invalidField('startsAt', say('refusal.option.startRange', { days: MAX_DAYS_AHEAD }));
  }
  const remindAtMs = atMs - (reminderMinutes ?? TABLE_DEFAULTS.reminderMinutes) * 60_000;
  return { atMs, remindAtMs: remindAtMs > nowMs && remindAtMs < atMs ? remindAtMs : null };
}

export function endOf(
  { endsAt }: GameTimes,
  startsAtMs: number | undefined,
  nowMs: number,
): number | undefined {
  if (!endsAt) return undefined;
  const atMs = Date.parse(endsAt);
  if (startsAtMs !== undefined && atMs <= startsAtMs)
    throw invalidField('endsAt', say('refusal.option.endBeforeStart'));
  if (atMs <= nowMs) throw invalidField('endsAt', say('refusal.option.endInPast'));
  if (atMs > (startsAtMs ?? nowMs) + MAX_DAYS_LONG * DAY_MS)
    throw invalidField('endsAt', say('refusal.option.endTooLate', { days: MAX_DAYS_LONG }));
  return atMs;
}
