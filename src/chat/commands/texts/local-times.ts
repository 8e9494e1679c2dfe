import type { DateTime } from 'luxon';
import type { Wording } from '../../../language/index.js';

/** "17:00" */
export function clockAt(time: DateTime): Wording {
  return local(time, { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' });
}

/** "Thursday, January 8" */
export function dayOf(time: DateTime): Wording {
  return local(time, { weekday: 'long', day: 'numeric', month: 'long' });
}

/** It goes by the offset, since `Intl` does not know a zone such as UTC+1. */
function local(time: DateTime, options: Intl.DateTimeFormatOptions): Wording {
  return (t) => t.date(time.toMillis() + time.offset * 60_000, { ...options, timeZone: 'UTC' });
}
