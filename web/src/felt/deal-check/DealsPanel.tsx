import type { ReactNode } from 'react';
import { Dialog } from '../../shared/components/Dialog.js';
import { t } from '../../shared/language/current.js';
import { useFelt } from '../felt-context.js';
import { Mark, useDealChecks } from './DealMark.js';

const LISTED = 5;

export default function DealsPanel(): ReactNode {
  const { session, closePanel } = useFelt();
  const checks = useDealChecks().filter(({ outcome }, index) => index < LISTED || outcome === 'failed');
  return (
    <Dialog title={t('deals.title')} onClose={closePanel}>
      <p className="soft">{t('deals.intro')}</p>
      <ul className="rows plain-list">
        {checks.map((check) => (
          <li key={check.handNumber} className="deal-check">
            <strong>{t('felt.hand', { hand: check.handNumber })}</strong>
            <Mark outcome={check.outcome} />
            <p>
              {check.reason} {check.outcome === 'failed' && t('deals.tellOthers')}
            </p>
            {check.commitment !== null && <code className="soft">{check.commitment}</code>}
            {check.outcome === 'unchecked' && check.seen.length > 0 && isSecureContext && (
              <button type="button" className="button" onClick={() => void session.deals.check(check)}>
                {t('deals.tryAgain')}
              </button>
            )}
          </li>
        ))}
      </ul>
      <p className="soft">{t('deals.limits')}</p>
    </Dialog>
  );
}
