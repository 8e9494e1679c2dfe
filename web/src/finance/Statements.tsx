import { useState, type ReactNode } from 'react';
import type { ClosingList } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { Grid, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';
import { MonthFields, thisMonth } from './MonthFields.js';

const CLOSING_TIMEOUT_MS = 300_000;

function ClosedMonths({ closings }: ClosingList): ReactNode {
  return (
    <Grid
      label="Closed months"
      columns={['Closed month', 'Time zone', 'Closed', 'By', '#Unexplained', '#Kept statement']}
      empty="No month has been closed yet."
    >
      {closings.map(({ month, zone, closedAt, restoredAt, by, unexplained }) => (
        <tr key={month}>
          <td>
            <time>{month}</time>
          </td>
          <td>{zone}</td>
          <td>
            <When at={closedAt} />
            {restoredAt !== null && <div className="soft">Put back after a restore</div>}
          </td>
          <td>
            <bdi>{by.name}</bdi>
          </td>
          <td className="number">{unexplained > 0 ? <strong className="error">{unexplained}</strong> : 0}</td>
          <td className="number">
            <DownloadButton
              path={`/v1/finance/closings/${month}/statement.csv`}
            >{`Download ${month}`}</DownloadButton>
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
    <Section
      title="Monthly statement"
      about="The ledger beside the wallet’s own transfers, person by person, in the time zone above. Closing a month keeps its statement for good."
      error={error}
    >
      <div className="controls">
        <MonthFields value={month} onChange={setMonth} />
        <DownloadButton path={`/v1/finance/statement.csv?${query}`}>Download the statement</DownloadButton>
        {!closed && (
          <button type="button" className="button" onClick={() => setAsking(true)}>
            Close the month
          </button>
        )}
      </div>
      {value && <ClosedMonths {...value} />}
      {asking && (
        <ActionDialog
          title={`Close ${month}`}
          confirm="Close it for good"
          act={close}
          onClose={() => setAsking(false)}
        >
          <p>
            Its statement is drawn up in the time zone {zone} and kept. A month cannot be opened again, so
            read the statement first.
          </p>
          <p className="soft">
            Whatever is settled or corrected afterwards shows in the month when that is done. The kept
            statement has wallet subjects and no names.
          </p>
        </ActionDialog>
      )}
    </Section>
  );
}
