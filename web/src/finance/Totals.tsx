import { useState, type ReactNode } from 'react';
import { nameMatches, type PersonTotals, type TieOut } from '../../../src/protocol/index.js';
import { t } from '../shared/language/current.js';
import { atRight, Grid, PersonSearch, Section } from '../shared/office/Office.js';
import { Net } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';

const PEOPLE_AT_FIRST = 15;
const FIGURES = ['atStart', 'buyIns', 'cashOuts', 'atEnd'] as const;

export function TieOutFigures({ tieOut }: { tieOut: TieOut }): ReactNode {
  const { difference } = tieOut;
  return (
    <div className="card panel">
      <dl className="figures">
        {FIGURES.map((figure) => (
          <div key={figure}>
            <dt className="eyebrow">{t(`finance.tieOut.figure.${figure}`)}</dt>
            <dd>{t.number(tieOut[figure])}</dd>
          </div>
        ))}
      </dl>
      <strong className={difference === 0 ? 'good' : 'error'}>
        {difference === 0 ? t('finance.tieOut.tiesOut') : t('finance.tieOut.outBy', { difference })}
      </strong>
    </div>
  );
}

export function PeopleTotals({
  query,
  onPerson,
}: {
  query: string;
  onPerson: (memberId: string) => void;
}): ReactNode {
  const { value, error } = useResource<PersonTotals>(`/v1/finance/people?${query}`);
  const [search, setSearch] = useState('');
  const [all, setAll] = useState(false);
  const people = value?.people.filter(({ name }) => nameMatches(name, search));
  return (
    <Section
      title={t('finance.people.title')}
      about={t('finance.people.about')}
      error={error}
      actions={<PersonSearch text={search} onChange={setSearch} />}
    >
      <Grid
        label={t('finance.people.title')}
        columns={[
          t('office.column.person'),
          atRight(t('finance.people.seatCountColumn')),
          atRight(t('finance.column.boughtIn')),
          atRight(t('finance.column.cashedOut')),
          atRight(t('office.column.net')),
        ]}
        empty={t('office.nobodyMatches')}
      >
        {people?.slice(0, all ? undefined : PEOPLE_AT_FIRST).map((person) => (
          <tr key={person.memberId}>
            <td>
              <button
                type="button"
                className="link"
                title={t('finance.filter.onePersonHint')}
                onClick={() => onPerson(person.memberId)}
              >
                <bdi>{person.name}</bdi>
              </button>
            </td>
            <td className="number">{t.number(person.seats)}</td>
            <td className="number">{t.number(person.boughtIn)}</td>
            <td className="number">{t.number(person.cashedOut)}</td>
            <td className="number">
              <Net chips={person.net} />
            </td>
          </tr>
        ))}
      </Grid>
      {!all && people && people.length > PEOPLE_AT_FIRST && (
        <button type="button" className="button more" onClick={() => setAll(true)}>
          {t('finance.people.showAllButton', { count: people.length })}
        </button>
      )}
    </Section>
  );
}
