import { useState, type ReactNode } from 'react';
import type { GrantSummary, GrantTotals } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { GrantsSection } from '../shared/office/GrantsSection.js';
import { GrantDialog } from './GrantDialog.js';

export function Grants({ version, onChange }: { version: number; onChange: () => void }): ReactNode {
  const [asked, setAsked] = useState<GrantSummary | 'everyone' | null>(null);
  const [outcome, setOutcome] = useState('');

  function tell(text: string): void {
    setOutcome(text);
    onChange();
  }

  async function reverse({ grantId, to }: GrantSummary): Promise<void> {
    const { granted, reversed, pending } = await api<GrantTotals>(
      'POST',
      `/v1/admin/grants/${grantId}/reversal`,
      { memberId: to?.memberId },
    );
    tell(
      pending > 0
        ? t('admin.grants.reversalUnderWay', { granted, reversed })
        : t('admin.grants.reversalDone', { granted, reversed }),
    );
  }

  return (
    <>
      <GrantsSection
        key={version}
        path="/v1/admin/grants"
        actions={
          <button type="button" className="button" onClick={() => setAsked('everyone')}>
            {t('admin.grants.everyoneButton')}
          </button>
        }
        actionFor={(grant) =>
          grant.reversed < grant.amount * grant.people && (
            <button type="button" className="button" onClick={() => setAsked(grant)}>
              {t('admin.grants.reverseButton')}
            </button>
          )
        }
      />
      {outcome && <p role="status">{outcome}</p>}
      {asked === 'everyone' && <GrantDialog to={null} onTried={tell} onClose={() => setAsked(null)} />}
      {asked && asked !== 'everyone' && (
        <ActionDialog
          title={
            asked.to
              ? t('admin.grants.reverse.title', { name: asked.to.name })
              : t('admin.grants.reverse.everyoneTitle')
          }
          confirm={t('admin.grants.reverse.confirmButton')}
          act={() => reverse(asked)}
          onClose={() => setAsked(null)}
        >
          <p className="soft">{t('admin.grants.reverse.text')}</p>
        </ActionDialog>
      )}
    </>
  );
}
