import type { ReactNode } from 'react';
import { Toggle } from '../../shared/components/Toggle.js';
import { t } from '../../shared/language/current.js';
import { useFelt } from '../felt-context.js';
import { preActionLabel, type PreAction } from '../session/pre-action.js';
import { useArmed } from './input.js';

function Choice({ kind, label }: { kind: PreAction['kind']; label: string }): ReactNode {
  const { session, preAction } = useFelt();
  return (
    <Toggle
      checked={preAction?.kind === kind}
      disabled={!useArmed()}
      onChange={(checked) => session.setPreAction(checked ? kind : null)}
    >
      {label}
    </Toggle>
  );
}

export function PreActions({ stack }: { stack: number }): ReactNode {
  const toCall = useFelt().scene.you.toCall ?? 0;
  const giveUp = preActionLabel('checkFold', toCall);
  const match = preActionLabel('match', toCall);
  return (
    <div className="moves pre-actions" role="group" aria-label={t('felt.ahead.title')}>
      <Choice key={giveUp} kind="checkFold" label={giveUp} />
      {/* Going all-in takes a question, so it cannot be chosen ahead. */}
      {toCall < stack && <Choice key={match} kind="match" label={match} />}
      <small className="soft">{t('felt.ahead.hint')}</small>
    </div>
  );
}
