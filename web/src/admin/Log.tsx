import { useState, type ReactElement, type ReactNode } from 'react';
import {
  SecurityCategory,
  SecurityEvent,
  type SecurityLogEntry,
  type SecurityLogPage,
} from '../../../src/protocol/index.js';
import { messageOf } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { rich, t } from '../shared/language/current.js';
import { Grid, Section } from '../shared/office/Office.js';
import { When } from '../shared/office/values.js';
import { usePages } from '../shared/use-pages.js';
import { deedOf } from './deeds.js';
import { LogDetails } from './LogDetails.js';

type Person = NonNullable<SecurityLogEntry['actor']>;
type Filters = Partial<Record<'category' | 'action' | 'from' | 'to' | 'requestId', string>>;

/** This very page reads several reports. */
const ALL_BUT_READS = SecurityCategory.options.filter((category) => category !== 'read').join();

export function Log({ version }: { version: number }): ReactNode {
  const [filters, setFilters] = useState<Filters>({ category: ALL_BUT_READS });
  const [person, setPerson] = useState<Person | null>(null);
  const query = new URLSearchParams({
    ...filters,
    ...(filters.action && filters.category === ALL_BUT_READS && { category: '' }),
    memberId: person?.memberId ?? '',
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  }).toString();
  return (
    <Section title={t('admin.log.title')} about={t('admin.log.about')}>
      <form
        className="controls"
        onSubmit={(event) => event.preventDefault()}
        onChange={(event) => setFilters(Object.fromEntries(new FormData(event.currentTarget)))}
      >
        <label className="field">
          {t('admin.log.categoryField')}
          <select className="input" name="category" defaultValue={ALL_BUT_READS}>
            <option value={ALL_BUT_READS}>{t('admin.log.allCategoriesButReads')}</option>
            <option value="">{t('admin.log.allCategories')}</option>
            {SecurityCategory.options.map((category) => (
              <option key={category} value={category}>
                {t(`admin.log.category.${category}`)}
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          {t('admin.log.eventField')}
          <select className="input" name="action">
            <option value="">{t('admin.log.anyEvent')}</option>
            {SecurityEvent.options.map((event) => (
              <option key={event} value={event}>
                {t(`admin.log.event.${event}`)}
              </option>
            ))}
          </select>
        </label>
        <label className="field">
          {t('admin.log.sinceDateField')}
          <input type="date" className="input" name="from" />
        </label>
        <label className="field">
          {t('admin.log.beforeDateField')}
          <input type="date" className="input" name="to" />
        </label>
        <label className="field">
          {t('admin.log.requestIdField')}
          <input type="search" className="input" name="requestId" maxLength={200} autoComplete="off" />
        </label>
      </form>
      {person && (
        <p>
          {rich('admin.log.onePerson', { name: <bdi>{person.name}</bdi> })}{' '}
          <button type="button" className="link" onClick={() => setPerson(null)}>
            {t('admin.log.everyoneButton')}
          </button>
        </p>
      )}
      <Entries key={`${version} ${query}`} query={query} onPerson={setPerson} />
    </Section>
  );
}

function Entries({ query, onPerson }: { query: string; onPerson: (person: Person) => void }): ReactNode {
  const { pages, error, more } = usePages<SecurityLogPage>(`/v1/admin/security-log?${query}`);
  const named = (person: Person): ReactElement => (
    <button
      type="button"
      className="link"
      title={t('admin.log.onePersonHint')}
      onClick={() => onPerson(person)}
    >
      <bdi>{person.name}</bdi>
    </button>
  );
  return (
    <>
      <Failure>{error ? messageOf(error) : null}</Failure>
      <Grid
        label={t('admin.log.listLabel')}
        columns={[
          t('office.column.when'),
          t('admin.log.whoColumn'),
          t('office.column.what'),
          t('admin.log.detailsColumn'),
        ]}
        empty={t('admin.log.empty')}
      >
        {pages
          ?.flatMap(({ entries }) => entries)
          .map(({ id, at, actor, action, member, details, requestId }) => (
            <tr key={id}>
              <td title={requestId ?? undefined}>
                <When at={at} />
              </td>
              <td>{actor ? named(actor) : '—'}</td>
              <td>
                {'failed' in details && <strong className="error">{t('admin.log.failedPrefix')} </strong>}
                {deedOf(action, member && named(member))}
              </td>
              <td className="wide soft">
                <LogDetails action={action} details={details} />
              </td>
            </tr>
          ))}
      </Grid>
      {more}
    </>
  );
}
