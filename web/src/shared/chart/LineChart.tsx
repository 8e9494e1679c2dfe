import type { CSSProperties, ReactNode } from 'react';
import { t } from '../language/current.js';
import { depthOf, pathOf, SIDE, ticksOver } from './chart.js';
import './chart.css';

const HUES = [160, 35, 260, 330, 210, 85, 10, 295, 185, 55];
/** So that lines can be told apart without their colours. */
const DASHES = ['none', '7 5', '1 5'];

function inkOf(index: number): CSSProperties {
  return { '--hue': HUES[index % HUES.length], '--dashes': DASHES[index % DASHES.length] } as CSSProperties;
}

interface ChartProps {
  label: string;
  /** Where each value lies along the chart, from 0. */
  steps: number[];
  /** The name of the last step, such as "Hand 12". */
  end: string;
  lines: (number | null)[][];
  /** The index of a line that is to stand out. */
  picked: number | null;
}

export function LineChart({ label, steps, end, lines, picked }: ChartProps): ReactNode {
  const amounts = lines.flat().filter((amount) => amount !== null);
  const ticks = ticksOver(Math.min(...amounts), Math.max(...amounts));
  return (
    <div className="chart" role="img" aria-label={label}>
      <div className="chart-ticks">
        {ticks.map((tick) => (
          <span key={tick}>{t.number(tick).replace('-', '−')}</span>
        ))}
      </div>
      <svg viewBox={`0 0 ${SIDE} ${SIDE}`} preserveAspectRatio="none">
        <path className="rules" d={ticks.map((tick) => `M0 ${depthOf(tick, ticks)}H${SIDE}`).join('')} />
        {lines.map((line, index) => (
          <path
            key={index}
            className="ink"
            style={inkOf(index)}
            data-dim={picked !== null && picked !== index}
            d={pathOf(steps, line, ticks)}
          />
        ))}
      </svg>
      <div className="chart-steps">
        <span>{t('page.chart.beginning')}</span>
        <span>{end}</span>
      </div>
    </div>
  );
}

interface LegendProps {
  index: number;
  name: string;
  picked: number | null;
  onPick: (picked: number | null) => void;
}

export function Legend({ index, name, picked, onPick }: LegendProps): ReactNode {
  return (
    <button
      type="button"
      className="button quiet legend"
      title={t('page.chart.pickLine')}
      aria-pressed={picked === index}
      onClick={() => onPick(picked === index ? null : index)}
    >
      <svg viewBox="0 0 24 8" aria-hidden="true">
        <path className="ink" style={inkOf(index)} d="M2 4h20" />
      </svg>
      <bdi className="truncate">{name}</bdi>
    </button>
  );
}
