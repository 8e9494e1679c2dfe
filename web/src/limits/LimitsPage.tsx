import { useState, type ReactNode } from 'react';
import type { OwnLimits } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { rich, t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { LIMIT_KINDS, LimitsForm } from '../shared/office/LimitsForm.js';
import { Office, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';

const BREAKS = [
  { days: 1, label: 'own.break.dayButton' },
  { days: 7, label: 'own.break.weekButton' },
  { days: 30, label: 'own.break.thirtyDaysButton' },
  { days: 365, label: 'own.break.yearButton' },
] as const;
const EARLY_END = { days: 0, label: 'own.break.endEarlyButton' } as const;

const DAY_MS = 86_400_000;

/** During a break, only what would lengthen it, and its end. */
function breakChoices(breakUntil: string | null): readonly ((typeof BREAKS)[number] | typeof EARLY_END)[] {
  if (breakUntil === null) return BREAKS;
  const daysLeft = Math.round((Date.parse(breakUntil) - Date.now()) / DAY_MS);
  return [...BREAKS.filter(({ days }) => days > daysLeft), EARLY_END];
}

function formatLimit(value: number | null): string {
  return value === null ? t('own.limits.none') : t.number(value);
}

function Limits(): ReactNode {
  const loaded = useResource<OwnLimits>('/v1/me/limits');
  const [changed, setChanged] = useState<OwnLimits>();
  const [days, setDays] = useState<number | null>(null);
  const limits = changed ?? loaded.value;

  return (
    <>
      <Section title={t('own.limits.title')} about={t('own.limits.about')} error={loaded.error}>
        {limits && (
          <>
            <LimitsForm
              limits={limits.own}
              save={(changes) => api<OwnLimits>('PATCH', '/v1/me/limits', changes).then(setChanged)}
            >
              {t('own.limits.whenChangesApply')}
            </LimitsForm>
            <p className="soft">
              {t('own.limits.lost', {
                day: Math.max(0, limits.lost.day),
                week: Math.max(0, limits.lost.week),
              })}
            </p>
          </>
        )}
      </Section>
      {limits && (
        <>
          <Section title={t('own.limits.organization.title')} about={t('own.limits.organization.about')}>
            <dl className="figures card panel">
              {LIMIT_KINDS.map((kind) => (
                <div key={kind}>
                  <dt className="eyebrow">{t(`office.limits.kind.${kind}`)}</dt>
                  <dd>{formatLimit(limits.organization[kind].value)}</dd>
                </div>
              ))}
            </dl>
          </Section>
          <Section title={t('own.break.title')} about={t('own.break.about')}>
            {limits.breakUntil && (
              <p className="card panel" role="status">
                <strong>{rich('own.break.until', { time: <When at={limits.breakUntil} /> })}</strong>
              </p>
            )}
            <div className="controls">
              {breakChoices(limits.breakUntil).map((choice) => (
                <button
                  key={choice.days}
                  type="button"
                  className="button"
                  onClick={() => setDays(choice.days)}
                >
                  {t(choice.label)}
                </button>
              ))}
            </div>
          </Section>
        </>
      )}
      {days !== null && (
        <ActionDialog
          title={days === 0 ? t('own.break.end.title') : t('own.break.start.title', { days })}
          confirm={days === 0 ? t('own.break.end.confirmButton') : t('own.break.start.confirmButton')}
          act={() => api<OwnLimits>('PUT', '/v1/me/break', { days }).then(setChanged)}
          onClose={() => setDays(null)}
        >
          <p className="soft">{days === 0 ? t('own.break.end.text') : t('own.break.start.text')}</p>
        </ActionDialog>
      )}
    </>
  );
}

export default function LimitsPage(): ReactNode {
  return <Office title={t('office.page.yourLimits')}>{() => <Limits />}</Office>;
}
