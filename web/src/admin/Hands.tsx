import { useState, type ReactNode } from 'react';
import type { RunningHand, RunningHands } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { atRight, Grid, Section } from '../shared/office/Office.js';
import { shortId, When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';

const REFRESH_MS = 5000;

export function Hands({ version, onChange }: { version: number; onChange: () => void }): ReactNode {
  const { value, error } = useResource<RunningHands>('/v1/admin/hands', REFRESH_MS, version);
  const [voiding, setVoiding] = useState<RunningHand | null>(null);
  return (
    <Section title={t('admin.hands.title')} about={t('admin.hands.about')} error={error}>
      <Grid
        label={t('admin.hands.listLabel')}
        columns={[
          t('office.column.table'),
          t('office.column.conversation'),
          atRight(t('admin.hands.handNumberColumn')),
          t('office.column.lastChange'),
          atRight(t('office.column.action')),
        ]}
        empty={t('admin.hands.empty')}
      >
        {value?.hands.map((hand) => (
          <tr key={hand.tableId}>
            <td title={hand.tableId}>
              {shortId(hand.tableId)}
              {hand.missingKey !== null && (
                <strong className="error"> {t('admin.hands.missingKey', { key: hand.missingKey })}</strong>
              )}
            </td>
            <td>
              <bdi>{hand.conversationId}</bdi>
            </td>
            <td className="number">{t.number(hand.handNumber, { useGrouping: false })}</td>
            <td>
              <When at={hand.changedAt} />
            </td>
            <td className="number">
              <button type="button" className="button danger" onClick={() => setVoiding(hand)}>
                {t('admin.hands.voidButton')}
              </button>
            </td>
          </tr>
        ))}
      </Grid>
      {voiding && (
        <ActionDialog
          title={t('admin.hands.void.title', { hand: voiding.handNumber })}
          confirm={t('admin.hands.void.confirmButton')}
          act={() =>
            api('POST', `/v1/admin/tables/${voiding.tableId}/void`, {
              handNumber: voiding.handNumber,
            }).finally(onChange)
          }
          onClose={() => setVoiding(null)}
        >
          <p className="soft">{t('admin.hands.void.text')}</p>
        </ActionDialog>
      )}
    </Section>
  );
}
