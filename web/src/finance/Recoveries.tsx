import type { ReactNode } from 'react';
import type { RecoveryList } from '../../../src/protocol/index.js';
import { t } from '../shared/language/current.js';
import { Grid, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';

const REFRESH_MS = 15_000;

function Books({ difference }: { difference: number }): ReactNode {
  if (difference === 0) return <strong className="good">{t('finance.recoveries.balanced')}</strong>;
  return (
    <strong className="error">
      {difference > 0
        ? t('finance.recoveries.overpaid', { chips: difference })
        : t('finance.recoveries.underpaid', { chips: -difference })}
    </strong>
  );
}

/** Shows nothing until there has been one. */
export function Recoveries(): ReactNode {
  const { value, error } = useResource<RecoveryList>('/v1/finance/recoveries', REFRESH_MS);
  if (!value || value.recoveries.length === 0) return null;
  return (
    <Section title={t('finance.recoveries.title')} about={t('finance.recoveries.about')} error={error}>
      <Grid
        label={t('finance.recoveries.title')}
        columns={[
          t('finance.recoveries.recoveredAtColumn'),
          t('finance.recoveries.lostSinceColumn'),
          t('finance.recoveries.tablesClosedColumn'),
          t('finance.recoveries.handsVoidedColumn'),
          t('finance.recoveries.transfersColumn'),
          t('finance.recoveries.booksColumn'),
        ]}
        empty=""
      >
        {value.recoveries.map((recovery) => (
          <tr key={recovery.tableId}>
            <td>
              <When at={recovery.at} />
            </td>
            <td>{recovery.lostSince !== null && <When at={recovery.lostSince} />}</td>
            <td>{t.number(recovery.tablesClosed)}</td>
            <td>{recovery.handsVoided !== null && t.number(recovery.handsVoided)}</td>
            <td>{recovery.transfersTakenOver !== null && t.number(recovery.transfersTakenOver)}</td>
            <td>
              <Books difference={recovery.difference} />
            </td>
          </tr>
        ))}
      </Grid>
    </Section>
  );
}
