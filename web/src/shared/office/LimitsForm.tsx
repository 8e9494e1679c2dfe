import { useState, type ReactNode, type SyntheticEvent } from 'react';
import {
  MAX_CHIPS,
  type Limit,
  type LimitChanges,
  type LimitKind,
  type LimitSet,
} from '../../../../src/protocol/index.js';
import { readAmount } from '../amounts.js';
import { Failure } from '../components/Dialog.js';
import { rich, t } from '../language/current.js';
import { useSubmission } from '../requests.js';
import { When } from './values.js';

export const LIMIT_KINDS: readonly LimitKind[] = ['maxBuyIn', 'dailyLoss', 'weeklyLoss'];

function wantedOf({ value, next }: Limit): number | null {
  return next ? next.value : value;
}

function textOf(limit: Limit): string {
  const wanted = wantedOf(limit);
  return wanted === null ? '' : t.number(wanted);
}

interface Props {
  limits: LimitSet;
  /** Says when a change applies. */
  children: string;
  save: (changes: LimitChanges) => Promise<void>;
}

export function LimitsForm({ limits, save, children }: Props): ReactNode {
  const [typed, setTyped] = useState<Partial<Record<LimitKind, string>>>({});
  const [saved, setSaved] = useState(false);
  const { busy, error, submit } = useSubmission();
  const fields = LIMIT_KINDS.map((kind) => {
    const label = t(`office.limits.kind.${kind}`);
    const text = typed[kind] ?? textOf(limits[kind]);
    const read =
      text.trim() === '' ? { amount: null, error: undefined } : readAmount(text, { min: 1, max: MAX_CHIPS });
    return { kind, label, text, ...limits[kind], ...read };
  });
  const wrong = fields.find((field) => field.error !== undefined);

  function send(event: SyntheticEvent): void {
    event.preventDefault();
    if (wrong) return;
    // A limit may have been tightened elsewhere meanwhile, and its old value would then ask for a loosening.
    const changed = fields.filter(({ kind, amount }) => amount !== wantedOf(limits[kind]));
    submit(async () => {
      await save(Object.fromEntries(changed.map(({ kind, amount }) => [kind, amount])));
      // What was typed while the answer was on its way is still to be saved.
      setTyped((now) =>
        Object.fromEntries(Object.entries(now).filter(([kind, text]) => text !== typed[kind as LimitKind])),
      );
      setSaved(true);
    });
  }

  return (
    <form className="card panel" onSubmit={send}>
      <div className="controls">
        {fields.map(({ kind, label, text, error: fault }) => (
          <label className="field" key={kind}>
            {label}
            <input
              className="input"
              inputMode="decimal"
              autoComplete="off"
              placeholder={t('office.limits.emptyFieldPlaceholder')}
              aria-invalid={fault !== undefined}
              value={text}
              onChange={(event) => {
                setTyped({ ...typed, [kind]: event.target.value });
                setSaved(false);
              }}
            />
          </label>
        ))}
        <button className="button primary" aria-disabled={busy || wrong !== undefined}>
          {t('office.limits.saveButton')}
        </button>
      </div>
      <Failure>
        {wrong?.error ? t('office.limits.fieldError', { field: wrong.label, error: wrong.error }) : error}
      </Failure>
      <div role="status">
        <p className="soft">
          {saved && <strong className="good">{t('office.saved')} </strong>}
          {children}
        </p>
        {fields.map(
          ({ kind, label, value, next }) =>
            next &&
            value !== null && (
              <p key={kind}>
                {next.value === null
                  ? rich('office.limits.pendingRemoval', { limit: label, value, time: <When at={next.at} /> })
                  : rich('office.limits.pendingRaise', {
                      limit: label,
                      value,
                      time: <When at={next.at} />,
                      next: next.value,
                    })}
              </p>
            ),
        )}
      </div>
    </form>
  );
}
