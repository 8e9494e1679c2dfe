import type { Words } from '../../language/index.js';
import type { HouseRules, PlayHours } from '../http/house-rules.js';
import { WEEKDAYS, type Board, type Weekday } from '../league-terms.js';
import type { TableRules } from '../stomp/frames.js';

const DAY_MS = 86_400_000;
const A_MONDAY_MS = 4 * DAY_MS;

/** What a table plays beside its ordinary hands, as terms for a list. */
export function sayExtras(t: Words, { allowRunItTwice, bombPotEvery }: TableRules): string[] {
  return [
    ...(allowRunItTwice ? [t('poker.term.runItTwice')] : []),
    ...(bombPotEvery ? [t('poker.term.bombPots', { hands: bombPotEvery })] : []),
  ];
}

/** "4-hour turns, counted Mon to Fri 09:00 to 18:00 (Europe/Berlin)", of a slow game. */
export function sayPace(t: Words, { slow, actionSeconds }: TableRules): string | undefined {
  if (!slow) return undefined;
  const { from, to, weekends, zone } = slow;
  return t('poker.term.slowPace', {
    hours: actionSeconds / 3600,
    weekends,
    allDay: from === to,
    from,
    to,
    zone,
  });
}

/** "Starts … · Ends …", or nothing. `when` writes a time in its reader's own zone. */
export function sayTimes(
  t: Words,
  { startsAt, endsAt, dueAt }: { startsAt?: number | null; endsAt?: number; dueAt?: number },
  when: (atMs: number) => string,
): string {
  return [
    startsAt && t('poker.times.starts', { when: when(startsAt) }),
    endsAt && t('poker.times.ends', { when: when(endsAt) }),
    dueAt && t('poker.times.due', { when: when(dueAt) }),
  ]
    .filter(Boolean)
    .join(' · ');
}

/** "Thursday", or "Thu". */
export function sayWeekday(t: Words, day: Weekday, weekday: 'long' | 'short' = 'long'): string {
  return t.date(A_MONDAY_MS + WEEKDAYS.indexOf(day) * DAY_MS, { weekday, timeZone: 'UTC' });
}

/** "Mon, Fri 12:00 to 14:00; every day 17:00 to 20:00 (Europe/Berlin)" */
export function sayHours(t: Words, { zone, periods }: PlayHours): string {
  const texts = periods.map(({ days, from, to }) => {
    const named = WEEKDAYS.filter((day) => days.includes(day)).map((day) => sayWeekday(t, day, 'short'));
    return named.length === WEEKDAYS.length
      ? t('poker.hours.everyDay', { from, to })
      : t('poker.hours.onDays', { days: t.list(named, { style: 'narrow' }), from, to });
  });
  return t('poker.hours.inZone', { periods: texts.join('; '), zone });
}

/** A sentence for each rule of hours or stakes that is set. */
export function sayHouseRules(t: Words, rules: Partial<HouseRules>): string[] {
  const { hours, maxBigBlind, maxEntry, freeOnly } = rules;
  return [
    hours && t('poker.house.hours', { hours: sayHours(t, hours) }),
    freeOnly && t('poker.house.freeOnly'),
    !freeOnly && maxBigBlind && t('poker.house.maxBigBlind', { amount: maxBigBlind }),
    !freeOnly && maxEntry && t('poker.house.maxEntry', { amount: maxEntry }),
  ].filter((sentence) => typeof sentence === 'string');
}

/** "Thursdays at 17:00, Europe/Berlin time" */
export function saySchedule(t: Words, schedule: { weekday: Weekday; time: string; zone: string }): string {
  const { weekday, time, zone } = schedule;
  return t('poker.weeklySchedule', { weekday, time, zone: zone.replaceAll('_', ' ') });
}

/** "12" points, or "+12.5" big blinds. */
export function sayScore(t: Words, board: Board, points: number): string {
  return t.number(points, { signDisplay: board === 'cash' ? 'exceptZero' : 'auto' }).replace('-', '−');
}
