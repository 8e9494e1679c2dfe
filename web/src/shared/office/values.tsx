import type { ReactNode } from 'react';
import { t } from '../language/current.js';

export function When({ at, zone }: { at: string; zone?: string }): ReactNode {
  const text = t.date(Date.parse(at), {
    dateStyle: 'medium',
    timeStyle: 'short',
    timeZone: zone,
  });
  return <time dateTime={at}>{text}</time>;
}

export function Net({ chips }: { chips: number }): ReactNode {
  if (chips === 0) return t.number(0);
  return (
    <strong className={chips > 0 ? 'good' : undefined}>
      {chips > 0 ? '+' : '−'}
      {t.number(Math.abs(chips))}
    </strong>
  );
}

/** Enough of an id to tell it from the others on a page. */
export function shortId(id: string): string {
  return id.slice(0, 8);
}

export function formatAge(seconds: number): string {
  if (seconds < 120) return t('office.age.seconds', { count: seconds });
  if (seconds < 7200) return t('office.age.minutes', { count: Math.floor(seconds / 60) });
  if (seconds < 172_800) return t('office.age.hours', { count: Math.floor(seconds / 3600) });
  return t('office.age.days', { count: Math.floor(seconds / 86_400) });
}

/** Words that were stored without a code, and so cannot be translated. */
export function InEnglish({ children }: { children: string }): ReactNode {
  return <q lang="en">{children}</q>;
}
