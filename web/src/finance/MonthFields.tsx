import type { ReactNode } from 'react';

const YEARS_BACK = 10;
const MONTH_NAMES = new Intl.DateTimeFormat(undefined, { month: 'long', calendar: 'gregory' });
const MONTHS = Array.from({ length: 12 }, (_, index) => new Date(2000, index, 15));

function monthNumber(date: Date): string {
  return String(date.getMonth() + 1).padStart(2, '0');
}

export function thisMonth(): string {
  const now = new Date();
  return `${now.getFullYear()}-${monthNumber(now)}`;
}

interface Props {
  /** Such as 2026-03. */
  value: string;
  onChange: (value: string) => void;
}

/** Two lists, because desktop Firefox and Safari show `type="month"` as a bare text box. */
export function MonthFields({ value, onChange }: Props): ReactNode {
  const [year = '', month = ''] = value.split('-');
  const years = Array.from({ length: YEARS_BACK + 1 }, (_, back) => new Date().getFullYear() - back);
  return (
    <>
      <label className="field">
        Month
        <select
          className="input"
          value={month}
          onChange={(event) => onChange(`${year}-${event.target.value}`)}
        >
          {MONTHS.map((each) => (
            <option key={monthNumber(each)} value={monthNumber(each)}>
              {MONTH_NAMES.format(each)}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        Year
        <select
          className="input"
          value={year}
          onChange={(event) => onChange(`${event.target.value}-${month}`)}
        >
          {years.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
    </>
  );
}
