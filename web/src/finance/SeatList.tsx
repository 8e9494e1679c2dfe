import { useState, type ReactNode } from 'react';
import { RECOVERY_CONVERSATION_ID, type SeatLine, type SeatLines } from '../../../src/protocol/index.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { t } from '../shared/language/current.js';
import { atRight, Grid, Section } from '../shared/office/Office.js';
import { Net, shortId, When } from '../shared/office/values.js';
import { usePages } from '../shared/use-pages.js';

interface Props {
  query: string;
  exportQuery: string;
  zone: string;
  onTable: (tableId: string) => void;
}

function Seat({ seat, zone, onTable }: Pick<Props, 'zone' | 'onTable'> & { seat: SeatLine }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <tr>
        <td>
          <button type="button" className="link" aria-expanded={open} onClick={() => setOpen(!open)}>
            <bdi>{seat.name}</bdi>
          </button>
        </td>
        <td>{seat.rows[0] && <When at={seat.rows[0].at} zone={zone} />}</td>
        <td>
          <button
            type="button"
            className="link"
            title={t('finance.filter.oneTableHint')}
            onClick={() => onTable(seat.tableId)}
          >
            {shortId(seat.tableId)}
          </button>
        </td>
        <td>
          {seat.conversationId === RECOVERY_CONVERSATION_ID ? (
            t('finance.seats.recoveredConversation')
          ) : (
            <bdi>{seat.conversationId}</bdi>
          )}
        </td>
        <td className="number">
          {seat.boughtIn === 0 ? (
            <span className="soft">{t('finance.seats.boughtInEarlier')}</span>
          ) : (
            t.number(seat.boughtIn)
          )}
        </td>
        <td className="number">
          {seat.cashedOut === null ? (
            <span className="soft">
              {seat.rows.length > 1 ? t('finance.seats.cashedOutLater') : t('finance.seats.stillOpen')}
            </span>
          ) : (
            t.number(seat.cashedOut)
          )}
        </td>
        <td className="number">
          <Net chips={seat.net ?? -seat.boughtIn} />
        </td>
      </tr>
      {open &&
        seat.rows.map((row) => (
          <tr key={row.kind} className="detail">
            <td>{t(`office.balance.line.${row.kind}`)}</td>
            <td>
              <When at={row.at} zone={zone} />
            </td>
            <td colSpan={2}>
              <code>{row.idempotencyKey}</code>
              <br />
              <code className="soft">{t('finance.seats.transfer', { id: row.transferId })}</code>
            </td>
            <td className="number">{row.kind === 'buy_in' && t.number(row.amount)}</td>
            <td className="number">{row.kind === 'cash_out' && t.number(row.amount)}</td>
            <td />
          </tr>
        ))}
    </>
  );
}

export function SeatList({ query, exportQuery, ...props }: Props): ReactNode {
  const { pages, error, more } = usePages<SeatLines>(`/v1/finance/seats?${query}`);
  return (
    <Section
      title={t('finance.seats.title')}
      about={t('finance.seats.about')}
      error={error}
      actions={
        <DownloadButton path={`/v1/finance/ledger.csv?${exportQuery}`}>
          {t('finance.seats.exportButton')}
        </DownloadButton>
      }
    >
      <Grid
        label={t('finance.seats.title')}
        columns={[
          t('office.column.person'),
          t('finance.seats.satDownAtColumn'),
          t('office.column.table'),
          t('office.column.conversation'),
          atRight(t('finance.column.boughtIn')),
          atRight(t('finance.column.cashedOut')),
          atRight(t('office.column.net')),
        ]}
        empty={t('finance.seats.empty')}
      >
        {pages?.flatMap(({ seats }) =>
          seats.map((seat) => <Seat key={seat.seatId} seat={seat} {...props} />),
        )}
      </Grid>
      {more}
    </Section>
  );
}
