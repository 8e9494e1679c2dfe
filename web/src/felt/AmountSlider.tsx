import type { ReactNode } from 'react';
import type { Range } from '../shared/amounts.js';
import { t } from '../shared/language/current.js';

const MAX_STOPS = 100;

/** Round amounts from `min` to `max`, closest together at the low end, where most bets are. */
function stopsOf({ min, max }: Range, step: number): number[] {
  const between = Array.from({ length: MAX_STOPS }, (_, index) => {
    const amount = min + (max - min) * (index / MAX_STOPS) ** 2;
    return Math.round(amount / step) * step;
  });
  return [...new Set([min, ...between.filter((amount) => amount > min && amount < max), max])];
}

interface Props {
  label: string;
  range: Range;
  step: number;
  amount: number | null;
  onChange: (amount: number) => void;
}

export function AmountSlider({ label, range, step, amount, onChange }: Props): ReactNode {
  const stops = stopsOf(range, step);
  const shown = amount ?? range.min;
  return (
    <input
      type="range"
      className="slider"
      aria-label={label}
      aria-valuetext={t.number(shown)}
      max={stops.length - 1}
      value={stops.findLastIndex((stop) => stop <= shown)}
      onChange={(event) => onChange(stops[event.target.valueAsNumber] ?? range.min)}
    />
  );
}
