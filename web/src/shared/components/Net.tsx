import type { ReactNode } from 'react';
import { t } from '../language/current.js';

/** Chips won or lost. */
export function Net({ amount }: { amount: number }): ReactNode {
  return (
    <b className="net" data-sign={Math.sign(amount)}>
      {amount !== 0 && (amount > 0 ? '+' : '−')}
      {t.number(Math.abs(amount))}
    </b>
  );
}
