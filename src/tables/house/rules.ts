import assert from 'node:assert/strict';
import { DateTime } from 'luxon';
import { say } from '../../language/index.js';
import { Problem } from '../../platform/index.js';
import {
  sayHours,
  sayHouseRules,
  WEEKDAYS,
  type HouseRules,
  type PlayHours,
  type TableRules,
} from '../../protocol/index.js';

const WEEK_MS = 7 * 86_400_000;

/** When play that goes on at `atMs` must stop: `atMs` itself outside the hours, and Infinity if they have no gap. */
export function closingTimeMs(hours: PlayHours | null, atMs: number): number {
  if (!hours) return Infinity;
  const today = DateTime.fromMillis(atMs, { zone: hours.zone }).startOf('day');
  const on = (days: number, time: string): number =>
    today
      .plus({ days })
      .set({ hour: Number(time.slice(0, 2)), minute: Number(time.slice(3)) })
      .toMillis();
  const periods = hours.periods.toSorted((a, b) => a.from.localeCompare(b.from));
  let untilMs = atMs;
  for (let day = -1; day <= WEEKDAYS.length + 1 && on(day, '00:00') <= untilMs; day++) {
    const { weekday } = today.plus({ days: day });
    for (const { days, from, to } of periods) {
      if (days.some((name) => WEEKDAYS.indexOf(name) + 1 === weekday) && on(day, from) <= untilMs)
        untilMs = Math.max(untilMs, on(to > from ? day : day + 1, to));
    }
  }
  return untilMs - atMs > WEEK_MS ? Infinity : untilMs;
}

/** The end of a game that plays from `fromMs`. Throws a 403 `Problem` if that is outside the hours. */
export function endWithinHours(
  { hours }: HouseRules,
  fromMs: number,
  askedEndMs: number | null,
): number | null {
  const closingMs = closingTimeMs(hours, fromMs);
  if (closingMs <= fromMs) throw outsideHours(hours, 'chooseStart');
  return closingMs < (askedEndMs ?? Infinity) ? closingMs : askedEndMs;
}

export function outsideHours(
  hours: PlayHours | null,
  wish: 'chooseStart' | 'goOn' | 'startNow' | 'slowGame',
): Problem {
  assert(hours, 'without hours, no time is outside them');
  return new Problem(
    403,
    'outside_hours',
    say(`refusal.outsideHours.${wish}`, { hours: (t) => sayHours(t, hours) }),
  );
}

/** A tournament's only buy-in is its entry. */
export function stakesProblem(
  { freeOnly, maxBigBlind, maxEntry }: HouseRules,
  { mode, bigBlind, minBuyIn }: Pick<TableRules, 'mode' | 'bigBlind' | 'minBuyIn'>,
): Problem | undefined {
  const refusal = (code: string, broken: Partial<HouseRules>): Problem =>
    new Problem(403, code, (t) => sayHouseRules(t, broken).join(' '), broken);
  if (mode === 'practice' || minBuyIn === 0) return undefined;
  if (freeOnly) return refusal('free_games_only', { freeOnly });
  if (mode === 'cash')
    return bigBlind > (maxBigBlind ?? Infinity) ? refusal('stakes_too_high', { maxBigBlind }) : undefined;
  return minBuyIn > (maxEntry ?? Infinity) ? refusal('stakes_too_high', { maxEntry }) : undefined;
}

export function checkStakesAllowed(...terms: Parameters<typeof stakesProblem>): void {
  const problem = stakesProblem(...terms);
  if (problem) throw problem;
}
