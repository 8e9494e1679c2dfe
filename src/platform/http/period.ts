import { DateTime, IANAZone } from 'luxon';
import { say } from '../../language/index.js';
import { invalidField } from './problem.js';

const DAY_MINUTES = 24 * 60;

// An offset's plus may be a space, which is what a query string makes of one that was not escaped.
const MOMENT =
  /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]+(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*?(Z|UTC|[-+ ]\d\d(?::?\d\d)?)?)?$/i;
const YEAR_LAST = /^\d\d?[-/.]\d\d?[-/.]\d{2,4}\b/;

/** Half-open: `from` is in it and `to` is not. An end that is undefined is open. */
export interface Period {
  from: Date | undefined;
  to: Date | undefined;
  zone: string;
}

/** A date or time without an offset is read in `zone`. Whatever is wrong gets a 400 that names it. */
export function periodOf(query: { from?: string; to?: string; month?: string; zone?: string }): Period {
  if (query.month !== undefined) {
    if (query.from ?? query.to) throw invalidField('month', say('problem.period.monthAndBounds'));
    return monthOf({ month: query.month, zone: query.zone });
  }
  const zone = zoneOf(query.zone);
  const [from, to] = [momentOf('from', query.from, zone), momentOf('to', query.to, zone)];
  if (from && to && from > to) throw invalidField('to', say('problem.period.backwards'));
  return { from, to, zone };
}

export interface Month extends Period {
  /** Such as 2026-12. */
  name: string;
  from: Date;
  to: Date;
}

export function monthOf(query: { month: string; zone?: string }): Month {
  const [year = 0, month = 0] = /^(\d{4})[-/](\d\d?)$/.exec(query.month.trim())?.slice(1).map(Number) ?? [];
  if (year < 1970 || year > 9998 || month < 1 || month > 12)
    throw invalidField('month', say('problem.period.month'));
  const zone = zoneOf(query.zone);
  const from = DateTime.fromObject({ year, month }, { zone });
  const to = from.plus({ months: 1 }).startOf('month');
  return { name: `${year}-${String(month).padStart(2, '0')}`, from: firstOf(from), to: firstOf(to), zone };
}

/** The zone's own spelling of its name. */
export function zoneOf(name = '', field = 'zone'): string {
  const timeZone = name.trim().replaceAll(' ', '_') || 'UTC';
  if (IANAZone.isValidZone(timeZone))
    return Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  throw invalidField(field, say('problem.period.zone'));
}

function momentOf(field: string, given: string | undefined, zone: string): Date | undefined {
  const text = given?.trim() ?? '';
  if (text === '') return undefined;
  const match = MOMENT.exec(text);
  if (!match) {
    throw invalidField(
      field,
      say(YEAR_LAST.test(text) ? 'problem.period.ambiguous' : 'problem.period.noDate'),
    );
  }
  const [, year = '', month, day, hour, minute, second, fraction = '', offset = ''] = match;
  const two = (digits = ''): string => digits.padStart(2, '0');
  const wall = `${year}-${two(month)}-${two(day)}T${two(hour)}:${two(minute)}:${two(second)}`;
  const ahead = offset.replace(' ', '+').replace(/utc/i, 'Z');
  const moment = DateTime.fromISO(wall + ahead, { zone, setZone: true });
  if (!moment.isValid || year === '0000' || hour === '24' || Math.abs(moment.offset) >= DAY_MINUTES)
    throw invalidField(field, say('problem.period.noSuchTime'));
  // Rows are dated to the millisecond, so rounding a bound up keeps each on its own side.
  const fractionMs = Number(fraction.slice(0, 3).padEnd(3, '0')) + (/[1-9]/.test(fraction.slice(3)) ? 1 : 0);
  return new Date(firstOf(moment).getTime() + fractionMs);
}

/** Of a time that comes twice, luxon would pick by today's offset. One that the clocks skip moves on with them. */
function firstOf(moment: DateTime): Date {
  return new Date(Math.min(...moment.getPossibleOffsets().map(Number)));
}
