import { useState, type ReactNode, type SyntheticEvent } from 'react';
import {
  MAX_CHIPS,
  sayWeekday,
  WEEKDAYS,
  type HouseRules,
  type PlayHours,
} from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { AmountFields } from '../shared/components/AmountFields.js';
import { Failure } from '../shared/components/Dialog.js';
import { Toggle } from '../shared/components/Toggle.js';
import { inFormWords, readFields, type Field, type Texts } from '../shared/fields.js';
import { t } from '../shared/language/current.js';
import { Section } from '../shared/office/Office.js';
import { useResource, useSubmission } from '../shared/requests.js';

type Period = PlayHours['periods'][number];

const LUNCH: Period = { days: WEEKDAYS.slice(0, 5), from: '12:00', to: '14:00' };

function highestFields(): Field[] {
  const range = { whenEmpty: t('office.limits.emptyFieldPlaceholder'), min: 1, max: MAX_CHIPS };
  return [
    { key: 'maxBigBlind', label: t('admin.house.maxBigBlindField'), ...range },
    { key: 'maxEntry', label: t('admin.house.maxEntryField'), ...range },
  ];
}

/** What the form calls a field that a refusal names, such as `hours.periods.0.from`. */
function labelOf(name: string): string | undefined {
  const [field, part, index] = name.split('.');
  if (field !== 'hours') return highestFields().find(({ key }) => key === name)?.label;
  if (part === 'zone') return t('office.timeZone');
  return index ? t('admin.house.period.label', { number: Number(index) + 1 }) : t('admin.log.field.hours');
}

interface PeriodProps {
  number: number;
  period: Period;
  /** Null removes it. */
  onChange: (period: Period | null) => void;
}

function PeriodFields({ number, period, onChange }: PeriodProps): ReactNode {
  const time = (key: 'from' | 'to', label: string): ReactNode => (
    <label className="field">
      {label}
      <input
        type="time"
        className="input"
        required
        value={period[key]}
        onChange={(event) => onChange({ ...period, [key]: event.target.value })}
      />
    </label>
  );
  return (
    <div className="controls" role="group" aria-label={t('admin.house.period.label', { number })}>
      {time('from', t('admin.house.period.startField'))}
      {time('to', t('admin.house.period.endField'))}
      {WEEKDAYS.map((day) => (
        <Toggle
          key={day}
          checked={period.days.includes(day)}
          onChange={(on) =>
            onChange({
              ...period,
              days: WEEKDAYS.filter((each) => (each === day ? on : period.days.includes(each))),
            })
          }
        >
          {sayWeekday(t, day, 'short')}
        </Toggle>
      ))}
      <button type="button" className="button" onClick={() => onChange(null)}>
        {t('admin.house.period.removeButton')}
      </button>
    </div>
  );
}

function HouseForm({ rules, onChange }: { rules: HouseRules; onChange: () => void }): ReactNode {
  const [zone, setZone] = useState(rules.hours?.zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone);
  const [periods, setPeriods] = useState(rules.hours?.periods ?? []);
  const [freeOnly, setFreeOnly] = useState(rules.freeOnly);
  const [feltOnly, setFeltOnly] = useState(rules.feltOnly);
  const [texts, setTexts] = useState<Texts>({
    maxBigBlind: String(rules.maxBigBlind ?? ''),
    maxEntry: String(rules.maxEntry ?? ''),
  });
  const [saved, setSaved] = useState('');
  const { busy, error: refusal, submit } = useSubmission();
  const { amounts, error: wrong } = readFields(highestFields(), texts);
  const error =
    wrong ?? (periods.some(({ days }) => days.length === 0) ? t('admin.house.period.needsDay') : undefined);
  const wanted = { ...amounts, freeOnly, feltOnly, hours: periods.length > 0 ? { zone, periods } : null };

  function save(event: SyntheticEvent): void {
    event.preventDefault();
    if (error) return;
    submit(async () => {
      await api('PUT', '/v1/admin/house-rules', wanted);
      setSaved(JSON.stringify(wanted));
      onChange();
    });
  }

  return (
    <form className="card panel" onSubmit={save}>
      <Toggle checked={feltOnly} onChange={setFeltOnly}>
        {t('admin.house.feltOnlyToggle')}
      </Toggle>
      <Toggle checked={freeOnly} onChange={setFreeOnly}>
        {t('admin.house.freeOnlyToggle')}
      </Toggle>
      {!freeOnly && <AmountFields fields={highestFields()} texts={texts} onChange={setTexts} />}
      {periods.map((period, index) => (
        <PeriodFields
          key={index}
          number={index + 1}
          period={period}
          onChange={(changed) =>
            setPeriods(periods.flatMap((each, at) => (at === index ? (changed ?? []) : each)))
          }
        />
      ))}
      <div className="controls">
        {periods.length > 0 && (
          <label className="field">
            {t('office.timeZone')}
            <select className="input" value={zone} onChange={(event) => setZone(event.target.value)}>
              {[...new Set([zone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort().map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        )}
        <button type="button" className="button" onClick={() => setPeriods([...periods, LUNCH])}>
          {t('admin.house.addHoursButton')}
        </button>
        <button className="button primary" aria-disabled={busy || error !== undefined}>
          {t('admin.house.saveButton')}
        </button>
      </div>
      <Failure>{error ?? (refusal && inFormWords(refusal, labelOf))}</Failure>
      <p className="soft" role="status">
        {saved === JSON.stringify(wanted) && <strong className="good">{t('office.saved')} </strong>}
        {t('admin.house.effect')}
      </p>
    </form>
  );
}

export function House({ onChange }: { onChange: () => void }): ReactNode {
  const { value, error } = useResource<HouseRules>('/v1/house-rules');
  return (
    <Section title={t('admin.house.title')} about={t('admin.house.about')} error={error}>
      {value && <HouseForm rules={value} onChange={onChange} />}
    </Section>
  );
}
