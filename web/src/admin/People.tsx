import { useState, type ReactNode } from 'react';
import type { PeopleList, StatusChange } from '../../../src/protocol/index.js';
import { api } from '../shared/api.js';
import { DownloadButton } from '../shared/components/DownloadButton.js';
import { t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { atRight, Grid, PersonSearch, Section } from '../shared/office/Office.js';
import { useResource } from '../shared/requests.js';
import { GrantDialog } from './GrantDialog.js';

type Person = PeopleList['people'][number];
type Action = StatusChange | 'grant';

const STATUSES = ['active', 'deactivated', 'erased'] as const;

const OFFERED_WHEN: Record<Action, Person['status'][]> = {
  grant: ['active'],
  deactivate: ['active'],
  reactivate: ['deactivated', 'erased'],
  erase: ['active', 'deactivated'],
};

interface Props {
  ownId: string;
  version: number;
  onChange: () => void;
}

export function People({ ownId, version, onChange }: Props): ReactNode {
  const [search, setSearch] = useState('');
  const [status, setStatus] = useState('');
  // Those of the pages that led to this one. One page at a time is shown, so that an action leaves no stale row.
  const [cursors, setCursors] = useState<string[]>([]);
  const query = new URLSearchParams({ q: search, status, cursor: cursors.at(-1) ?? '' });
  const { value, error } = useResource<PeopleList>(
    `/v1/admin/members?${query.toString()}`,
    undefined,
    version,
  );
  const next = value?.next ?? null;
  const [asked, setAsked] = useState<{ person: Person; action: Action } | null>(null);
  const [outcome, setOutcome] = useState('');

  function tell(text: string): void {
    setOutcome(text);
    onChange();
  }

  const actionsOf = ({ memberId, status }: Person): Action[] =>
    (Object.keys(OFFERED_WHEN) as Action[]).filter(
      (action) => OFFERED_WHEN[action].includes(status) && (action === 'grant' || memberId !== ownId),
    );

  return (
    <Section
      title={t('admin.people.title')}
      about={t('admin.people.about')}
      error={error}
      actions={
        <>
          <PersonSearch
            text={search}
            onChange={(text) => {
              setSearch(text);
              setCursors([]);
            }}
          />
          <label className="field">
            {t('admin.people.statusLabel')}
            <select
              className="input"
              value={status}
              onChange={(event) => {
                setStatus(event.target.value);
                setCursors([]);
              }}
            >
              <option value="">{t('admin.people.anyStatus')}</option>
              {STATUSES.map((each) => (
                <option key={each} value={each}>
                  {t(`admin.people.status.${each}`)}
                </option>
              ))}
            </select>
          </label>
        </>
      }
    >
      <Grid
        label={t('admin.people.title')}
        columns={[
          t('office.column.person'),
          t('admin.people.walletSubjectColumn'),
          t('admin.people.statusLabel'),
          atRight(t('office.column.action')),
        ]}
        empty={t('office.nobodyMatches')}
      >
        {value?.people.map((person) => (
          <tr key={person.memberId}>
            <td>
              <bdi>{person.name}</bdi>
              <div className="soft address">{person.email}</div>
            </td>
            <td>
              <code>{person.subject}</code>
            </td>
            <td>{t(`admin.people.status.${person.status}`)}</td>
            <td className="number">
              <DownloadButton path={`/v1/admin/members/${person.memberId}/export`}>
                {t('admin.people.exportButton')}
              </DownloadButton>
              {actionsOf(person).map((action) => (
                <button
                  key={action}
                  type="button"
                  className={action === 'erase' ? 'button danger' : 'button'}
                  onClick={() => setAsked({ person, action })}
                >
                  {t(`admin.people.button.${action}`)}
                </button>
              ))}
            </td>
          </tr>
        ))}
      </Grid>
      {(next !== null || cursors.length > 0) && (
        <nav className="pager" aria-label={t('admin.people.pager.label')}>
          <button
            type="button"
            className="button"
            aria-disabled={cursors.length === 0}
            onClick={() => setCursors(cursors.slice(0, -1))}
          >
            {t('admin.people.pager.previous')}
          </button>
          <span role="status">{t('admin.people.pager.page', { page: cursors.length + 1 })}</span>
          <button
            type="button"
            className="button"
            aria-disabled={next === null}
            onClick={() => {
              if (next !== null && !cursors.includes(next)) setCursors([...cursors, next]);
            }}
          >
            {t('admin.people.pager.next')}
          </button>
        </nav>
      )}
      {outcome && <p role="status">{outcome}</p>}
      {asked?.action === 'grant' && (
        <GrantDialog to={asked.person} onTried={tell} onClose={() => setAsked(null)} />
      )}
      {asked && asked.action !== 'grant' && (
        <ActionDialog
          title={t(`admin.people.dialogTitle.${asked.action}`, { name: asked.person.name })}
          confirm={t(`admin.people.button.${asked.action}`)}
          act={() =>
            api('POST', `/v1/admin/members/${asked.person.memberId}/${asked.action}`).finally(() => tell(''))
          }
          onClose={() => setAsked(null)}
        >
          <p className="soft">{t(`admin.people.effect.${asked.action}`)}</p>
        </ActionDialog>
      )}
    </Section>
  );
}
