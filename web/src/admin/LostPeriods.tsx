import type { ReactNode } from 'react';
import type { LostPeriodList } from '../../../src/protocol/index.js';
import { rich, t } from '../shared/language/current.js';
import { Grid, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';

/** Shows nothing unless there has been one. */
export function LostPeriods(): ReactNode {
  const { value } = useResource<LostPeriodList>('/v1/admin/lost-periods');
  if (!value || value.periods.length === 0) return null;
  return (
    <Section title={t('admin.lostPeriods.title')} about={t('admin.lostPeriods.about')}>
      <Grid
        label={t('admin.lostPeriods.title')}
        columns={[t('admin.lostPeriods.startColumn'), t('admin.lostPeriods.endColumn')]}
        empty=""
      >
        {value.periods.map(({ from, to }) => (
          <tr key={from}>
            <td>
              <When at={from} />
            </td>
            <td>
              <When at={to} />
            </td>
          </tr>
        ))}
      </Grid>
      <p>
        {rich('admin.lostPeriods.advice', { b: (inside) => <strong className="error">{inside}</strong> })}
      </p>
    </Section>
  );
}
