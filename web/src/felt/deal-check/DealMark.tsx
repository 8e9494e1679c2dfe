import type { ReactNode } from 'react';
import { Icon } from '../../shared/components/Icon.js';
import { t } from '../../shared/language/current.js';
import { useStore } from '../../shared/use-store.js';
import { useFelt } from '../felt-context.js';
import { handInPlay } from '../pacing/scene.js';
import type { DealCheck } from './deal-checks.js';
import type { Verdict } from './verify.js';

const ICONS = { passed: 'sealed', failed: 'warning', unchecked: 'unsealed' } as const;

/** Only of hands that are over on screen, or the mark would give away that one is about to be. */
export function useDealChecks(): DealCheck[] {
  const { session, scene } = useFelt();
  const lastOver = scene.view.handNumber - (handInPlay(scene.view) ? 1 : 0);
  return useStore(session.deals.state).checks.filter(({ handNumber }) => handNumber <= lastOver);
}

export function Mark({ outcome }: Pick<Verdict, 'outcome'>): ReactNode {
  return (
    <span className="mark" data-outcome={outcome}>
      <Icon name={ICONS[outcome]} /> {t(`felt.deal.${outcome}`)}
    </span>
  );
}

/** The last hand's mark. After a failure it stays on that, whatever later hands show. */
export function DealMark(): ReactNode {
  const { openPanel } = useFelt();
  const checks = useDealChecks();
  const check = checks.find(({ outcome }) => outcome === 'failed') ?? checks[0];
  if (!check) return null;
  return (
    <button
      type="button"
      className="button corner"
      data-corner="bottom-left"
      title={t('felt.deal.tooltip', { hand: check.handNumber, reason: check.reason })}
      onClick={() => openPanel('deals')}
    >
      <Mark key={check.handNumber} outcome={check.outcome} />
    </button>
  );
}
