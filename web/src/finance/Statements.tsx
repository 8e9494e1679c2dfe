import { useState, type ReactNode } from 'react';
import type { ClosingList } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { atRight, Grid, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';
import { MonthFields, thisMonth } from './MonthFields.js';

const CLOSING_TIMEOUT_MS = 300_000;

function ClosedMonths({ closings }: ClosingList): ReactNode {
  return (
    <Grid
      label={t('finance.statement.closedMonthsLabel')}
      columns={[
        t('finance.statement.closedMonthColumn'),
        t('office.timeZone'),
        t('finance.statement.closedAtColumn'),
        t('office.column.by'),
        atRight(t('finance.statement.unexplainedColumn')),
        atRight(t('finance.statement.keptColumn')),
      ]}
      empty={t('finance.statement.noneClosed')}
    >
      {closings.map(({ month, zone, closedAt, restoredAt, by, unexplained }) => (
        <tr key={month}>
          <td>
            <time>{month}</time>
          </td>
          <td>{zone}</td>
          <td>
            <When at={closedAt} />
            {restoredAt !== null && <div className="soft">{t('finance.statement.restored')}</div>}
          </td>
          <td>
            <bdi>{by.name}</bdi>
          </td>
          <td className="number">
            {unexplained > 0 ? <strong className="error">{t.number(unexplained)}</strong> : t.number(0)}
          </td>
          <td className="number">
            <DownloadButton path={`/v1/finance/closings/${month}/statement.csv`}>
              {t('finance.statement.downloadKeptButton', { month })}
            </DownloadButton>
          </td>
        </tr>
      ))}
    </Grid>
  );
}

export function Statements({ zone }: { zone: string }): ReactNode {
  const [month, setMonth] = useState(thisMonth);
  const [version, setVersion] = useState(0);
  const [asking, setAsking] = useState(false);
  const { value, error } = useResource<ClosingList>('/v1/finance/closings', undefined, version);
  const closed = value?.closings.find((closing) => closing.month === month);
  const query = new URLSearchParams({ month, zone: closed?.zone ?? zone }).toString();
  const close = (): Promise<unknown> =>
    api('POST', '/v1/finance/closings', { month, zone }, AbortSignal.timeout(CLOSING_TIMEOUT_MS)).finally(
      () => setVersion(version + 1),
    );

  return (
    <Section title={t('finance.statement.title')} about={t('finance.statement.about')} error={error}>
      <div className="controls">
        <MonthFields value={month} onChange={setMonth} />
        <DownloadButton path={`/v1/finance/statement.csv?${query}`}>
          {t('finance.statement.downloadButton')}
        </DownloadButton>
        {!closed && (
          <button type="button" className="button" onClick={() => setAsking(true)}>
            {t('finance.statement.closeButton')}
          </button>
        )}
      </div>
      {value && <ClosedMonths {...value} />}
      {asking && (
        <ActionDialog
          title={t('finance.statement.close.title', { month })}
          confirm={t('finance.statement.close.confirmButton')}
          act={close}
          onClose={() => setAsking(false)}
        >
          <p>{t('finance.statement.close.text', { zone })}</p>
          <p className="soft">{t('finance.statement.close.afterwards')}</p>
        </ActionDialog>
      )}
    </Section>
  );
}
