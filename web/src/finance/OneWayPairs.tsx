import type { ReactNode } from 'react';
import type { OneWayFlows } from '../../../src/protocol/index.js';
import { t } from '../shared/language/current.js';
import { atRight, Grid, Section } from '../shared/office/Office.js';
import { shortId } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';

export function OneWayPairs({
  query,
  onTable,
}: {
  query: string;
  onTable: (tableId: string) => void;
}): ReactNode {
  const { value, error } = useResource<OneWayFlows>(`/v1/finance/one-way-flows?${query}`);
  return (
    <Section title={t('finance.oneWay.title')} about={t('finance.oneWay.about')} error={error}>
      <Grid
        label={t('finance.oneWay.title')}
        columns={[
          t('finance.oneWay.giverColumn'),
          t('finance.oneWay.takerColumn'),
          atRight(t('office.column.chips')),
          atRight(t('finance.oneWay.chipsBackColumn')),
          atRight(t('office.column.hands')),
          t('finance.oneWay.whyColumn'),
          t('finance.oneWay.mainTableColumn'),
        ]}
        empty={t('finance.oneWay.empty')}
      >
        {value?.pairs.map(({ giver, taker, chips, chipsBack, hands, signs, tableId }) => (
          <tr key={`${giver.memberId} ${taker.memberId}`}>
            <td>
              <bdi>{giver.name}</bdi>
            </td>
            <td>
              <bdi>{taker.name}</bdi>
            </td>
            <td className="number">{t.number(chips)}</td>
            <td className="number">{t.number(chipsBack)}</td>
            <td className="number">{t.number(hands)}</td>
            <td className="wide">
              {signs.map((sign) => (
                <div key={sign}>{t(`finance.oneWay.sign.${sign}`)}</div>
              ))}
            </td>
            <td>
              <button
                type="button"
                className="link"
                title={t('finance.filter.oneTableHint')}
                onClick={() => onTable(tableId)}
              >
                {shortId(tableId)}
              </button>
            </td>
          </tr>
        ))}
      </Grid>
      {value && value.count > value.pairs.length && (
        <p className="soft">
          {t('finance.oneWay.onlyLargest', { shown: value.pairs.length, count: value.count })}
        </p>
      )}
    </Section>
  );
}
