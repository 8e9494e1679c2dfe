import type { ReactNode } from 'react';
import { t } from '../shared/language/current.js';

const YEARS_BACK = 10;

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
        {t('finance.statement.monthField')}
        <select
          className="input"
          value={month}
          onChange={(event) => onChange(`${year}-${event.target.value}`)}
        >
          {MONTHS.map((each) => (
            <option key={monthNumber(each)} value={monthNumber(each)}>
              {t.date(each.getTime(), { month: 'long', calendar: 'gregory' })}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        {t('finance.statement.yearField')}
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
