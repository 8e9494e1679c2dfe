import { useState, type ReactNode } from 'react';
import {
  MAX_CHIPS,
  MAX_REASON_LENGTH,
  type GrantSummary,
  type GrantTotals,
} from '../../../src/protocol/index.js';
import { readAmount } from '../shared/amounts.js';
import { api } from '../shared/api.js';
import { t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';

/** `crypto.randomUUID` exists only on https and localhost. */
function newId(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(30)), (byte) => (byte % 16).toString(16)).join(
    '',
  );
  return hex.replace(/^(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-8$4-');
}

interface Props {
  /** Null for everyone. */
  to: GrantSummary['to'];
  /** Called after each try, with what to say of it. */
  onTried: (outcome: string) => void;
  onClose: () => void;
}

export function GrantDialog({ to, onTried, onClose }: Props): ReactNode {
  // One id for all tries, so that pressing again after a lost answer grants nothing more.
  const [grantId] = useState(newId);
  const [chips, setChips] = useState('');
  const { amount, error } = readAmount(chips, { min: 1, max: MAX_CHIPS });

  async function grant({ reason }: Partial<Record<string, string>>): Promise<void> {
    if (amount === null) return;

    let outcome = '';
    try {
      if (to) {
        await api('POST', '/v1/admin/grants', { memberId: to.memberId, amount, reason, grantId });
        outcome = t('admin.grants.grantedToOne', { name: to.name, amount });
      } else {
        const { people } = await api<GrantTotals>('POST', '/v1/admin/grants/everyone', {
          amount,
          reason,
          grantId,
        });
        outcome = t('admin.grants.grantedToEveryone', { amount, people });
      }
    } finally {
      onTried(outcome);
    }
  }

  return (
    <ActionDialog
      title={to ? t('admin.grants.grant.title', { name: to.name }) : t('admin.grants.grant.everyoneTitle')}
      confirm={t('admin.people.button.grant')}
      act={grant}
      fault={error}
      onClose={onClose}
    >
      <p className="soft">{to ? t('admin.grants.grant.text') : t('admin.grants.grant.everyoneText')}</p>
      <label className="field">
        {t('admin.grants.grant.amountField')}
        <input
          className="input"
          value={chips}
          onChange={(event) => setChips(event.target.value)}
          inputMode="decimal"
          autoComplete="off"
          required
          data-autofocus
        />
      </label>
      <label className="field">
        {t('office.grants.reason')}
        <input className="input" name="reason" maxLength={MAX_REASON_LENGTH} autoComplete="off" required />
      </label>
    </ActionDialog>
  );
}
