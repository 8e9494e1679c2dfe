import type { ReactNode } from 'react';
import { feltPath, type BalanceExplanation } from '../../../../src/protocol/index.js';
import { t } from '../language/current.js';
import { usePages } from '../use-pages.js';
import { atRight, Grid, Section } from './Office.js';
import { Net, shortId, When } from './values.js';

function Game({ tableId, gameName }: { tableId: string; gameName?: string | null }): ReactNode {
  return (
    <a href={feltPath(tableId)}>
      <bdi>{gameName ?? t('office.balance.unnamedTable', { id: shortId(tableId) })}</bdi>
    </a>
  );
}

function summaryOf({ name, balance, complete }: BalanceExplanation): string {
  if (balance === null) return t('office.balance.walletAway');
  return complete
    ? t('office.balance.summary', { name, balance })
    : t('office.balance.summaryOfLedgerOnly', { name, balance });
}

/** One person's balance, line by line, for them or for finance. A new `path` needs a new `key`. */
export function Explanation({ path, zone }: { path: string; zone?: string }): ReactNode {
  const { pages, error, more } = usePages<BalanceExplanation>(path);
  const first = pages?.[0];
  return (
    <Section title={t('office.balance.title')} about={first && summaryOf(first)} error={error}>
      {first && first.openSeats.length > 0 && (
        <Grid
          label={t('office.balance.openSeatsLabel')}
          columns={[
            t('office.balance.notInWalletColumn'),
            t('office.column.game'),
            atRight(t('office.column.chips')),
          ]}
          empty=""
        >
          {first.openSeats.map((seat) => (
            <tr key={seat.seatId}>
              <td>{t(`office.balance.openSeat.${seat.status}`)}</td>
              <td>
                <Game {...seat} />
              </td>
              <td className="number">{t.number(seat.cashOut ?? seat.buyIn)}</td>
            </tr>
          ))}
        </Grid>
      )}
      <Grid
        label={t('office.balance.linesLabel')}
        columns={[
          t('office.column.what'),
          atRight(t('office.column.chips')),
          ...(first?.complete ? [atRight(t('office.balance.runningBalanceColumn'))] : []),
          t('office.column.when'),
        ]}
        empty={t('office.balance.empty')}
      >
        {pages
          ?.flatMap(({ lines }) => lines)
          .map(({ at, kind, change, balance, tableId, gameName, reason }, index) => (
            <tr key={index}>
              <td>
                {t(`office.balance.line.${kind}`)}
                <div className="soft">
                  {tableId ? <Game tableId={tableId} gameName={gameName} /> : <bdi>{reason}</bdi>}
                </div>
              </td>
              <td className="number">
                <Net chips={change} />
              </td>
              {balance !== null && <td className="number">{t.number(balance)}</td>}
              <td>
                <When at={at} zone={zone} />
              </td>
            </tr>
          ))}
      </Grid>
      {more}
    </Section>
  );
}
