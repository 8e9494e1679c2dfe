import { DateTime, Info } from 'luxon';
import type { GameTimes } from '../../protocol/index.js';
import { clockAt } from './texts/local-times.js';
import { ask } from './reading/question.js';
import { MAX_SPAN_MS, type TimeFacts, type TimeOfDay } from './reading/time-words.js';

/** When and where a command was typed. */
export interface Moment {
  nowMs: number;
  /** The sender's, if their platform gives it. */
  zone?: string | undefined;
}

/** Waits and lengths stay as they are, since they run from when the game is opened or starts. */
export interface Times extends Pick<TimeFacts, 'startsInMs' | 'lastsMs'> {
  startsAtMs?: number;
  endsAtMs?: number;
  /** That in which a time of day was read. */
  zone?: string;
}

export const TIME_FACTS = ['startsInMs', 'at', 'day', 'until', 'to', 'lastsMs', 'zone'];

/** Nobody means 10:30 to be the evening, unless they say "tonight". */
const FIRST_PLAIN_HOUR = 10;
/** An end that comes later than this after the start, by way of midnight, is likelier to be a slip. */
const LONGEST_NIGHT_HOURS = 12;

export function timesOf(facts: TimeFacts, moment: Moment): Times {
  const { startsInMs, at, day, until = facts.to, lastsMs } = facts;
  if (until && lastsMs) ask('command.time.twoEnds', { byTime: 'until', byLength: 'for' });
  if (startsInMs && (at ?? day)) ask('command.time.twoStarts', { byTime: 'at', byWait: 'in' });
  if (!at && day !== undefined && (day !== 'today' || !until))
    ask('command.time.dayNeedsTime', { example: 'tomorrow at 17:00' });
  if (!at && !until) return { startsInMs, lastsMs };

  const now = DateTime.fromMillis(moment.nowMs, { zone: zoneOf(facts.zone, moment.zone) ?? askForZone() });
  const start = at && startOf(now, at, day);
  const end = until && endOf(start ?? now.plus(startsInMs ?? 0), until);
  const zone = now.zoneName ?? undefined;
  return { startsInMs, lastsMs, startsAtMs: start?.toMillis(), endsAtMs: end?.toMillis(), zone };
}

/** `plannedMs` is the start that the game has already, if any. */
export function gameTimesOf(times: Times, nowMs: number, plannedMs?: number): GameTimes {
  const { startsInMs, lastsMs } = times;
  const { startsAtMs = startsInMs && nowMs + startsInMs } = times;
  const { endsAtMs = lastsMs && (startsAtMs ?? plannedMs ?? nowMs) + lastsMs } = times;
  const iso = (ms: number | undefined): string | undefined => (ms ? new Date(ms).toISOString() : undefined);
  return { startsAt: iso(startsAtMs), endsAt: iso(endsAtMs) };
}

function askForZone(): never {
  ask('command.time.whichZone', { withZone: 'at 17:00 Europe/Berlin', asWait: 'in 30 minutes for 1 hour' });
}

export function zoneOf(typed: string | undefined, known: string | undefined): string | undefined {
  if (typed === undefined) return known && Info.isValidIANAZone(known) ? known : undefined;
  if (/^(utc|gmt)/.test(typed)) {
    const hours = Math.abs(Number.parseInt(typed.slice(3) || '0'));
    if (hours <= 14) return typed.replace('gmt', 'utc');
  } else if (Info.isValidIANAZone(typed)) {
    return new Intl.DateTimeFormat('en', { timeZone: typed }).resolvedOptions().timeZone;
  }
  return ask('command.time.unknownZone', { typed });
}

function startOf(now: DateTime, said: TimeOfDay, day: TimeFacts['day']): DateTime {
  const hour = day === 'tonight' && said.eitherHalf ? (said.hour % 12) + 12 : said.hour;
  const written = `${said.hour}:${String(said.minute).padStart(2, '0')}`;
  if (said.eitherHalf && hour < FIRST_PLAIN_HOUR)
    ask('command.time.morningOrEvening', { morning: `${written}am`, evening: `${written}pm` });
  const time = { ...said, hour };
  let days = typeof day === 'number' ? (day - now.weekday + 7) % 7 : Number(day === 'tomorrow');
  // Midnight is the end of its day.
  if (hour === 0 && (said.minute === 0 || day === 'tonight')) days += 1;
  if (typeof day === 'number' && days === 0 && onDay(now, 0, time) <= now) days = 7;
  const start = onDay(now, days, time);
  if (start <= now) ask('command.time.hasPassed', { now: clockAt(now), start: clockAt(start) });
  if (start.hour !== hour || start.minute !== said.minute)
    ask('command.time.skippedByClocks', { time: written });
  return start;
}

/** The first time that the clocks show it after the start. */
function endOf(start: DateTime, said: TimeOfDay): DateTime {
  const hours = said.eitherHalf ? [said.hour % 12, (said.hour % 12) + 12] : [said.hour];
  const end = [0, 1]
    .flatMap((days) => hours.map((hour) => onDay(start, days, { ...said, hour })))
    .find((time) => time > start);
  const spanMs = end ? end.toMillis() - start.toMillis() : MAX_SPAN_MS;
  if (end && (end.hasSame(start, 'day') || spanMs <= LONGEST_NIGHT_HOURS * 3_600_000)) return end;
  return ask('command.time.endsBeforeStart', { start: clockAt(start) });
}

function onDay(from: DateTime, days: number, { hour, minute }: TimeOfDay): DateTime {
  return from.startOf('day').plus({ days }).set({ hour, minute });
}
