import { Fragment, useEffect, useState, type ReactNode, type SyntheticEvent } from 'react';
import type { Role, TieOut } from '../../../src/protocol/index.js';
import { t } from '../shared/language/current.js';
import { Explanation } from '../shared/office/Explanation.js';
import { Office, Section } from '../shared/office/Office.js';
import { UnsettledSeats } from '../shared/office/UnsettledSeats.js';
import { shortId } from '../shared/office/values.js';
import { useResource } from '../shared/requests.js';
import { AuditResult } from './AuditResult.js';
import { OneWayPairs } from './OneWayPairs.js';
import { Grants } from './Grants.js';
import { thisMonth } from './MonthFields.js';
import { Recoveries } from './Recoveries.js';
import { SeatList } from './SeatList.js';
import { Statements } from './Statements.js';
import { PeopleTotals, TieOutFigures } from './Totals.js';

type Filters = Record<'from' | 'to' | 'zone' | 'tableId' | 'memberId', string>;

const TYPING_PAUSE_MS = 700;
const ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];
const NARROWINGS = [
  ['tableId', 'table'],
  ['memberId', 'person'],
] as const;

/** The address holds the filters, so that a view can be sent to a colleague. */
function filtersOfAddress(): Filters {
  const given = new URLSearchParams(location.search);
  return {
    from: given.get('from') ?? (given.has('zone') ? '' : `${thisMonth()}-01`),
    to: given.get('to') ?? '',
    zone: given.get('zone') ?? Intl.DateTimeFormat().resolvedOptions().timeZone,
    tableId: given.get('tableId') ?? '',
    memberId: given.get('memberId') ?? '',
  };
}

function queryOf(filters: Partial<Filters>): string {
  return new URLSearchParams(Object.entries(filters).filter(([, value]) => value !== '')).toString();
}

function PeriodForm({
  filters,
  onChange,
  onShow,
}: {
  filters: Filters;
  onChange: (changes: Partial<Filters>) => void;
  onShow: () => void;
}): ReactNode {
  function show(event: SyntheticEvent<HTMLFormElement>): void {
    event.preventDefault();
    onShow();
  }
  return (
    <form
      className="controls"
      onSubmit={show}
      onChange={(event) => onChange(Object.fromEntries(new FormData(event.currentTarget)))}
    >
      <label className="field">
        {t('finance.filter.fromDateField')}
        <input type="date" className="input" name="from" defaultValue={filters.from} />
      </label>
      <label className="field">
        {t('finance.filter.toDateField')}
        <input type="date" className="input" name="to" defaultValue={filters.to} />
      </label>
      <label className="field">
        {t('office.timeZone')}
        <input className="input" name="zone" list="zones" required defaultValue={filters.zone} />
      </label>
      <datalist id="zones">
        {ZONES.map((zone) => (
          <option key={zone} value={zone} />
        ))}
      </datalist>
      <button className="button primary">{t('finance.filter.showButton')}</button>
    </form>
  );
}

function Finance({ roles }: { roles: Role[] }): ReactNode {
  // A download goes by what the form says. The lists catch up with it once the typing pauses.
  const [typed, setTyped] = useState(filtersOfAddress);
  const [filters, setFilters] = useState(typed);
  const [version, setVersion] = useState(0);
  const { from, to, zone } = filters;
  const { value: tieOut, error } = useResource<TieOut>(
    `/v1/finance/tie-out?${queryOf({ from, to, zone })}`,
    undefined,
    version,
  );
  const query = queryOf(filters);
  const refresh = (): void => setVersion((last) => last + 1);

  function change(changes: Partial<Filters>): void {
    const next = { ...typed, ...changes };
    setTyped(next);
    setFilters(next);
    refresh();
  }

  useEffect(() => {
    const timer = setTimeout(() => setFilters(typed), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  useEffect(() => history.replaceState(null, '', `?${query}`), [query]);

  return (
    <>
      <Section title={t('finance.tieOut.title')} about={t('finance.tieOut.about')} error={error}>
        <PeriodForm
          filters={typed}
          onChange={(changes) => setTyped({ ...typed, ...changes })}
          onShow={() => change({})}
        />
        {tieOut && !error && <TieOutFigures tieOut={tieOut} />}
        {NARROWINGS.filter(([key]) => filters[key] !== '').map(([key, noun]) => (
          <p key={key}>
            {t(`finance.filter.only.${noun}`, { id: shortId(filters[key]) })}{' '}
            <button type="button" className="link" onClick={() => change({ [key]: '' })}>
              {t(`finance.filter.showEvery.${noun}`)}
            </button>
          </p>
        ))}
      </Section>
      {tieOut && !error && (
        <Fragment key={`${version} ${query}`}>
          {filters.memberId !== '' && (
            <Explanation
              path={`/v1/finance/people/${encodeURIComponent(filters.memberId)}/balance`}
              zone={tieOut.zone}
            />
          )}
          <SeatList
            query={query}
            exportQuery={queryOf(typed)}
            zone={tieOut.zone}
            onTable={(tableId) => change({ tableId })}
          />
          <PeopleTotals query={query} onPerson={(memberId) => change({ memberId })} />
          <OneWayPairs query={queryOf({ from, to, zone })} onTable={(tableId) => change({ tableId })} />
          <Grants
            query={queryOf({ ...filters, tableId: '' })}
            zone={tieOut.zone}
            onPerson={(memberId) => change({ memberId })}
          />
        </Fragment>
      )}
      <UnsettledSeats roles={roles} version={version} onChange={refresh} />
      <Recoveries />
      <AuditResult />
      <Statements zone={typed.zone} />
    </>
  );
}

export default function FinancePage(): ReactNode {
  return (
    <Office title={t('office.page.finance')} needs="finance">
      {({ roles }) => <Finance roles={roles} />}
    </Office>
  );
}
