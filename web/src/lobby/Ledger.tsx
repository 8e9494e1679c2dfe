import type { ReactElement, ReactNode } from 'react';
import {
  feltPath,
  type LedgerPage,
  type LedgerRow,
  type TableSummary,
  type TournamentView,
} from '../../../src/protocol/index.js';
import { messageOf } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { rich, t } from '../shared/language/current.js';
import { usePages } from '../shared/use-pages.js';
import { formatWhen, lastingName } from '../shared/words.js';

/** A tournament of many tables lists only its best places, and bounties can add up to an entry. */
function creditKind(
  { memberId, amount }: LedgerRow,
  { stage, entry, places, field }: TournamentView,
): 'payout' | 'refund' | 'cashOut' {
  if (places.some((placing) => placing.memberId === memberId)) return 'payout';
  if (!field || stage === 'registering' || stage === 'cancelled') return 'refund';
  if (amount !== entry) return 'payout';
  return field.bounty > 0 ? 'cashOut' : 'refund';
}

function Row({
  row,
  table,
}: {
  row: LedgerPage['rows'][number];
  table: TableSummary | undefined;
}): ReactNode {
  const debit = row.kind === 'buy_in';
  const link = (inside: ReactNode[]): ReactElement => (
    <a href={feltPath(row.tableId)}>
      <bdi>{inside}</bdi>
    </a>
  );
  const gameName = table ? lastingName(table) : row.gameName;
  const cashKind = debit ? 'buyIn' : 'cashOut';
  const kind = table?.tournament && (debit ? 'entry' : creditKind(row, table.tournament));
  return (
    <tr>
      <td>
        <time dateTime={row.at}>{formatWhen(row.at)}</time>
      </td>
      <td>
        {gameName
          ? rich(`lobby.ledger.${kind ?? cashKind}`, { gameName, link })
          : rich(`lobby.ledger.${cashKind}Unnamed`, { link })}
      </td>
      <td data-credit={!debit && row.amount > 0}>
        {row.amount > 0 && (debit ? '−' : '+')}
        {t.number(row.amount)}
      </td>
    </tr>
  );
}

export function Ledger({ tables }: { tables: TableSummary[] }): ReactNode {
  const { pages, error, more } = usePages<LedgerPage>('/v1/me/ledger');
  const rows = pages?.flatMap((page) => page.rows) ?? [];

  return (
    <section aria-labelledby="ledger-title">
      <h2 id="ledger-title">{t('lobby.ledger.title')}</h2>
      {pages && rows.length === 0 && <p className="empty panel soft">{t('lobby.ledger.none')}</p>}
      {rows.length > 0 && (
        <table className="ledger panel">
          <thead className="eyebrow">
            <tr>
              <th scope="col">{t('lobby.ledger.whenColumn')}</th>
              <th scope="col">{t('lobby.ledger.whatColumn')}</th>
              <th scope="col">{t('lobby.ledger.chipsColumn')}</th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Row
                key={row.idempotencyKey}
                row={row}
                table={tables.find(({ tableId }) => tableId === row.tableId)}
              />
            ))}
          </tbody>
        </table>
      )}
      <Failure>{error ? messageOf(error) : null}</Failure>
      {more}
    </section>
  );
}
