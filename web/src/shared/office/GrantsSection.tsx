import type { ReactNode } from 'react';
import type { GrantList, GrantSummary } from '../../../../src/protocol/index.js';
import { t } from '../language/current.js';
import { usePages } from '../use-pages.js';
import { atRight, Grid, Section } from './Office.js';
import { When } from './values.js';

interface Props {
  /** A new one needs a new `key`. */
  path: string;
  zone?: string;
  actions: ReactNode;
  /** The button beside a grant. */
  actionFor: (grant: GrantSummary) => ReactNode;
}

export function GrantsSection({ path, zone, actions, actionFor }: Props): ReactNode {
  const { pages, error, more } = usePages<GrantList>(path);
  const totals = pages?.[0]?.totals;
  const about = totals && t('office.grants.totals', { granted: totals.granted, reversed: totals.reversed });
  return (
    <Section title={t('office.grants.title')} about={about} error={error} actions={actions}>
      <Grid
        label={t('office.grants.title')}
        columns={[
          t('office.column.when'),
          t('office.grants.recipientColumn'),
          t('office.column.by'),
          t('office.grants.reason'),
          atRight(t('office.grants.chipsGrantedColumn')),
          atRight(t('office.grants.chipsReversedColumn')),
          atRight(t('office.column.action')),
        ]}
        empty={t('office.grants.empty')}
      >
        {pages
          ?.flatMap(({ grants }) => grants)
          .map((grant) => (
            <tr key={`${grant.grantId} ${grant.to?.memberId ?? ''}`}>
              <td>
                <When at={grant.at} zone={zone} />
              </td>
              <td>
                <bdi>{grant.to?.name ?? t('office.grants.toEveryone', { people: grant.people })}</bdi>
                {grant.pending > 0 && (
                  <div className="soft">{t('office.grants.peopleWaiting', { people: grant.pending })}</div>
                )}
              </td>
              <td>
                <bdi>{grant.by?.name}</bdi>
                {grant.toSelf && <div className="soft">{t('office.grants.granterWasRecipient')}</div>}
              </td>
              <td>
                {grant.reason === null ? (
                  <span className="soft">{t('office.grants.noReason')}</span>
                ) : (
                  <bdi>{grant.reason}</bdi>
                )}
              </td>
              <td className="number">{t.number(grant.granted)}</td>
              <td className="number">{t.number(grant.reversed)}</td>
              <td className="number">{actionFor(grant)}</td>
            </tr>
          ))}
      </Grid>
      {more}
    </Section>
  );
}
