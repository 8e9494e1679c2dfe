import { DateTime } from 'luxon';
import { WEEKDAYS, type LeagueSchedule } from '../../protocol/index.js';
import type { League } from '../league-store.js';

/** What is known of one date beyond what the schedule says. */
export interface DateNote {
  date: string;
  skipped: boolean;
  movedTo: Date | null;
  /** The code of the problem that the last try to open its game met. */
  refusal: string | null;
  gameId: string | null;
  /** Of its game, while that is open and waits for its time. Its host may have moved it. */
  gameStartsAtMs: number | null;
  /** An organizer has changed the date since its game was opened. */
  changed: boolean;
  /** Since when its game has been past its time, and short of players. */
  waitingSince: Date | null;
  /** Its game has begun or closed, and needs nothing more of the league. */
  settled: boolean;
}

/** One date of a league, at the time when it is to be played. */
export interface Fixture {
  date: string;
  startsAtMs: number;
  status: 'scheduled' | 'moved' | 'skipped';
  note: DateNote | undefined;
}

type Timetable = Pick<League, 'schedule' | 'scheduledAt' | 'endedAt'>;

const dayOf = (date: string): DateTime => DateTime.fromISO(date, { zone: 'utc' });

export function isOnSchedule({ weekday }: LeagueSchedule, date: string): boolean {
  return WEEKDAYS[dayOf(date).weekday - 1] === weekday;
}

/** As in iCalendar, a time that the clocks skip moves on with them, and of one that comes twice the first counts. */
export function startOn({ time, zone }: LeagueSchedule, date: string): number {
  return Math.min(...DateTime.fromISO(`${date}T${time}`, { zone }).getPossibleOffsets().map(Number));
}

/** The next `count` dates that the schedule gives, whatever has become of them. */
export function datesAfter(schedule: LeagueSchedule, afterMs: number, count: number): string[] {
  // No zone is a whole day from UTC.
  const from = DateTime.fromMillis(afterMs, { zone: 'utc' }).minus({ days: 2 });
  const first = from.plus({ days: (WEEKDAYS.indexOf(schedule.weekday) + 8 - from.weekday) % 7 });
  const dateOf = (weeks: number): string => first.plus({ weeks }).toFormat('yyyy-MM-dd');
  const past = startOn(schedule, dateOf(0)) > afterMs ? 0 : 1;
  return Array.from({ length: count }, (_, week) => dateOf(past + week));
}

/** When the organizers want a date played, or null if they do not. */
export function wantedStartMs({ schedule, endedAt }: Timetable, note: DateNote): number | null {
  if (!schedule || endedAt || note.skipped || !isOnSchedule(schedule, note.date)) return null;
  return note.movedTo?.getTime() ?? startOn(schedule, note.date);
}

/** The next `count` games that have yet to start, soonest first, with the skipped dates among them. */
export function fixturesAfter(
  league: Timetable,
  notes: DateNote[],
  afterMs: number,
  count: number,
): Fixture[] {
  const { schedule, scheduledAt, endedAt } = league;
  if (!schedule || endedAt) return [];
  const fromMs = Math.max(afterMs, scheduledAt.getTime());
  const noted = new Map(notes.map((note) => [note.date, note]));
  const dates = new Set([...datesAfter(schedule, fromMs, count + notes.length), ...noted.keys()]);
  const fixtures = [...dates]
    .filter((date) => isOnSchedule(schedule, date))
    .flatMap((date) => fixtureOf(date, startOn(schedule, date), noted.get(date)))
    .filter(({ startsAtMs }) => startsAtMs > fromMs)
    .sort((a, b) => a.startsAtMs - b.startsAtMs);
  const last = fixtures.filter(({ status }) => status !== 'skipped')[count - 1];
  return last ? fixtures.slice(0, fixtures.indexOf(last) + 1) : fixtures;
}

function fixtureOf(date: string, usualMs: number, note: DateNote | undefined): Fixture[] {
  if (note?.skipped) return [{ date, startsAtMs: usualMs, status: 'skipped', note }];
  const startsAtMs =
    note?.gameId && !note.changed ? note.gameStartsAtMs : (note?.movedTo?.getTime() ?? usualMs);
  if (startsAtMs === null) return [];
  return [{ date, startsAtMs, status: startsAtMs === usualMs ? 'scheduled' : 'moved', note }];
}
