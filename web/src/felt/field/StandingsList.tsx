import { useEffect, useState, type ReactNode } from 'react';
import { MAX_NAME_LENGTH, type Standing, type StandingsPage } from '../../../../src/protocol/index.js';
import { Avatar } from '../../shared/components/Avatar.js';
import { Pending, Question } from '../../shared/components/Dialog.js';
import { rich, t } from '../../shared/language/current.js';
import { isHosting } from '../pacing/scene.js';
import { hidden } from './hidden.js';
import { useTournament } from './tournament-context.js';
import { useLive } from './use-live.js';

const PAGE_SIZE = 25;
const TYPING_PAUSE_MS = 300;

function Remove({ row: { memberId, name } }: { row: Standing }): ReactNode {
  const { hall, tournament } = useTournament();
  const [isAsking, setAsking] = useState(false);
  function choose(): void {
    setAsking(false);
    hall.session.ask('DELETE', `players/${memberId}`);
  }
  return (
    <>
      <button type="button" className="button" onClick={() => setAsking(true)}>
        {rich('field.standings.removeNamedButton', { name, hidden })}
      </button>
      {isAsking && (
        <Question
          title={t('field.standings.removeQuestion')}
          onClose={() => setAsking(false)}
          yes={{ text: t('field.standings.removeConfirm'), choose }}
        >
          {rich('field.standings.removeText', { name: <bdi>{name}</bdi>, paid: tournament.entry > 0 })}
        </Question>
      )}
    </>
  );
}

function Row({ row }: { row: Standing }): ReactNode {
  const { hall, tournament, go } = useTournament();
  const { memberId, name, rank, place, stack, tableId, tableNumber, prize, bounties } = row;
  const isOwn = memberId === hall.session.memberId;
  const { stage } = tournament;
  const won = prize + bounties;
  return (
    <tr data-own={isOwn} data-out={stage === 'running' && place !== null}>
      {stage !== 'registering' && <td className="rank">{t.number(rank)}</td>}
      <th scope="row">
        <div>
          <Avatar memberId={memberId} name={name} />
          <bdi className="truncate">{name}</bdi>
          {isOwn && <small>{t('field.standings.youBadge')}</small>}
          {stage === 'registering' && !isOwn && isHosting(hall.scene.view, hall.session.memberId) && (
            <Remove row={row} />
          )}
        </div>
      </th>
      {stage === 'running' && (
        <>
          <td>{place === null ? t.number(stack) : won > 0 && t('field.standings.won', { amount: won })}</td>
          <td>
            {tableId ? (
              <button type="button" className="button" onClick={() => go({ tableId })}>
                {rich('field.standings.watchTableButton', { table: tableNumber ?? 1, hidden })}
              </button>
            ) : (
              t('field.standings.knockedOut')
            )}
          </td>
        </>
      )}
      {stage === 'finished' && tournament.entry > 0 && <td>{won > 0 && t.number(won)}</td>}
    </tr>
  );
}

/** One page at a time, so that keeping it fresh costs the same however far someone has read. */
export function StandingsList(): ReactNode {
  const { tournament, field } = useTournament();
  const { stage, entry, entries } = tournament;
  const [text, setText] = useState('');
  const [{ search, cursors }, setQuery] = useState({ search: '', cursors: [] as string[] });
  const query = new URLSearchParams({ limit: String(PAGE_SIZE) });
  if (search) query.set('search', search);
  const cursor = cursors.at(-1);
  if (cursor) query.set('cursor', cursor);
  const { value: page, error } = useLive<StandingsPage>(`/standings?${query.toString()}`, true);

  useEffect(() => {
    if (text.trim() === search) return;
    const timer = setTimeout(() => setQuery({ search: text.trim(), cursors: [] }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text, search]);

  if (!page) return <Pending error={error} />;
  const { rows, next } = page;
  const turn = (label: string, to: string[] | null): ReactNode => (
    <button
      type="button"
      className="button"
      aria-disabled={!to}
      onClick={() => to && setQuery({ search, cursors: to })}
    >
      {label}
    </button>
  );

  return (
    <>
      {(entries > 0 || text !== '') && (
        <input
          type="search"
          className="input"
          aria-label={t('field.standings.search')}
          placeholder={t('field.standings.search')}
          maxLength={MAX_NAME_LENGTH}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      )}
      {rows.length === 0 ? (
        <p className="nothing soft" role="status">
          {search
            ? t('field.standings.noMatch')
            : stage === 'registering'
              ? t('field.standings.noEntries')
              : t('field.standings.noPlaces')}
        </p>
      ) : (
        <table className="listing">
          <thead className="eyebrow">
            <tr>
              {stage !== 'registering' && <th scope="col">{t('field.standings.rankColumn')}</th>}
              <th scope="col" className="wide">
                {t('field.standings.playerColumn')}
              </th>
              {stage === 'running' && (
                <>
                  <th scope="col">{t('field.standings.chipsColumn')}</th>
                  <th scope="col">{t('field.standings.tableColumn')}</th>
                </>
              )}
              {stage === 'finished' && entry > 0 && (
                <th scope="col">
                  {field.bounty > 0
                    ? t('field.standings.wonWithBountiesColumn')
                    : t('field.standings.wonColumn')}
                </th>
              )}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <Row key={row.place === null ? row.memberId : index} row={row} />
            ))}
          </tbody>
        </table>
      )}
      {(next !== null || cursor) && (
        <nav className="pager" aria-label={t('field.standings.pagesLabel')}>
          {turn(t('field.standings.previousPage'), cursor ? cursors.slice(0, -1) : null)}
          <span className="soft">{t('field.standings.page', { page: cursors.length + 1 })}</span>
          {turn(t('field.standings.nextPage'), next === null || next === cursor ? null : [...cursors, next])}
        </nav>
      )}
    </>
  );
}
