import type { ReactElement, ReactNode } from 'react';

/** A message's `<hidden>` tag, for what only a screen reader says. */
export function hidden(inside: ReactNode[]): ReactElement {
  return <span className="visually-hidden">{inside}</span>;
}
