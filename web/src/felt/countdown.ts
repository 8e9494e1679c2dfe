import { useEffect, useState } from 'react';
import { t } from '../shared/language/current.js';

const TICK_MS = 250;

/** Milliseconds left until `deadline` on the server's clock, not counting any before `startsAt`. */
export function useTimeLeft(serverNow: () => number, deadline: number, startsAt = 0): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow()), TICK_MS);
    return () => clearInterval(timer);
  }, [serverNow]);
  return Math.max(0, deadline - Math.max(now, startsAt));
}

/** `4:07` */
export function formatClock(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const minutes = t.number(Math.floor(seconds / 60), { useGrouping: false });
  return `${minutes}:${t.number(seconds % 60, { minimumIntegerDigits: 2 })}`;
}
