import { useDeferredValue, useState, type ReactNode } from 'react';
import {
  feltPath,
  type AdminTable,
  type AdminTablePage,
  type TableCondition,
} from '../../../src/protocol/index.js';
import { api, messageOf } from '../shared/api.js';
import { Failure } from '../shared/components/Dialog.js';
import { rich, t } from '../shared/language/current.js';
import { ActionDialog } from '../shared/office/ActionDialog.js';
import { atRight, Grid, Section } from '../shared/office/Office.js';
import { shortId, When } from '../shared/office/values.js';
import { useSubmission } from '../shared/requests.js';
import { usePages } from '../shared/use-pages.js';

const REFRESH_MS = 5000;

const FAULTS: TableCondition[] = ['unreadable', 'missing_key', 'on_hold', 'overdue'];

interface Changes {
  version: number;
  onChange: () => void;
}

export function Tables(changes: Changes): ReactNode {
  const [text, setText] = useState('');
  const q = useDeferredValue(text.trim());
  return (
    <Section
      title={t('admin.tables.title')}
      about={t('admin.tables.about')}
      actions={
        <label className="field">
          {t('admin.tables.searchField')}
          <input
            type="search"
            className="input"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        </label>
      }
    >
      <Listing key={q} q={q} {...changes} />
    </Section>
  );
}

function Listing({ q, version, onChange }: Changes & { q: string }): ReactNode {
  const path = `/v1/admin/tables?${new URLSearchParams({ q }).toString()}`;
  const { pages, error, more } = usePages<AdminTablePage>(path, t('admin.tables.moreButton'), {
    refreshMs: REFRESH_MS,
    version,
  });
  const order = useSubmission();
  const [handing, setHanding] = useState<AdminTable | null>(null);
  // The first page is read again, and may then overlap the next.
  const tables =
    pages && new Map(pages.flatMap((page) => page.tables).map((table) => [table.tableId, table]));
  return (
    <>
      <Failure>{error ? messageOf(error) : order.error}</Failure>
      <Grid
        label={t('admin.tables.title')}
        columns={[
          t('office.column.table'),
          t('admin.tables.stateColumn'),
          t('admin.tables.hostColumn'),
          t('office.column.lastChange'),
          atRight(t('office.column.action')),
        ]}
        empty={q ? t('admin.tables.noMatch') : t('admin.tables.empty')}
      >
        {tables &&
          [...tables.values()].map((table) => (
            <Row
              key={table.tableId}
              table={table}
              onOrder={(verb) =>
                order.submit(() => api('POST', `/v1/tables/${table.tableId}/${verb}`).finally(onChange))
              }
              onHandOver={() => setHanding(table)}
            />
          ))}
      </Grid>
      {more}
      {handing && (
        <ActionDialog
          title={t('admin.tables.changeHost.title')}
          confirm={t('admin.tables.changeHost.confirmButton')}
          act={({ memberId }) =>
            api('PUT', `/v1/tables/${handing.tableId}/host`, { memberId }).finally(onChange)
          }
          onClose={() => setHanding(null)}
        >
          <label className="field">
            {t('admin.tables.changeHost.field')}
            <select className="input" name="memberId" data-autofocus>
              {heirsOf(handing).map(({ memberId, name }) => (
                <option key={memberId} value={memberId}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        </ActionDialog>
      )}
    </>
  );
}

interface RowProps {
  table: AdminTable;
  onOrder: (verb: 'pause' | 'resume') => void;
  onHandOver: () => void;
}

function Row({ table, onOrder, onHandOver }: RowProps): ReactNode {
  const { tableId, tournamentId, name, condition, state } = table;
  const takesOrders = state && tournamentId === null && condition !== 'closing';
  return (
    <tr>
      <td title={tableId}>
        <a className="link" href={feltPath(tableId)}>
          <bdi>{name ?? shortId(tableId)}</bdi>
        </a>{' '}
        {name !== null && <span className="soft">{shortId(tableId)}</span>}
        <div className="soft">
          <bdi>
            {state &&
              t.list(
                state.people.map((person) => person.name),
                { type: 'conjunction', style: 'narrow' },
              )}
          </bdi>
        </div>
      </td>
      <td className="wide">
        {FAULTS.includes(condition) ? (
          <strong className="error">{t(`admin.tables.condition.${condition}`)}</strong>
        ) : (
          t(`admin.tables.condition.${condition}`)
        )}
        {state?.turn && (
          <div className="soft">
            {rich('admin.tables.turn', {
              name: <bdi>{state.turn.name}</bdi>,
              time: <When at={state.turn.deadline} />,
            })}
          </div>
        )}
      </td>
      <td>
        <bdi>{state?.host.name}</bdi>
      </td>
      <td>{state && <When at={state.changedAt} />}</td>
      <td className="number">
        {takesOrders && (
          <button type="button" className="button" onClick={() => onOrder(state.paused ? 'resume' : 'pause')}>
            {state.paused ? t('admin.tables.resumeButton') : t('admin.tables.pauseButton')}
          </button>
        )}
        {takesOrders && heirsOf(table).length > 0 && (
          <button type="button" className="button" onClick={onHandOver}>
            {t('admin.tables.changeHostButton')}
          </button>
        )}
      </td>
    </tr>
  );
}

function heirsOf({ state }: AdminTable): { memberId: string; name: string }[] {
  return state?.people.filter(({ memberId }) => memberId !== state.host.memberId) ?? [];
}
