import type { ReactNode } from 'react';
import {
  feltPath,
  sayExtras,
  type FieldView,
  type OwnEntry,
  type TableSummary,
  type TournamentView,
} from '../../../src/protocol/index.js';
import { Avatar } from '../shared/components/Avatar.js';
import { rich, t } from '../shared/language/current.js';
import { useResource } from '../shared/requests.js';
import { formatWhen, gameName, lastingName, moment, tableName } from '../shared/words.js';

const ENTRY_REFRESH_MS = 30_000;

function timesOf({ startsAt, endsAt }: TableSummary): (string | false)[] {
  return [
    startsAt !== undefined && t('lobby.card.starts', moment(startsAt)),
    endsAt !== undefined && t('lobby.card.ends', moment(endsAt)),
  ];
}

function stateOf(table: TableSummary, ownStack: number | undefined): string {
  const { rules, players, status, waiting, tournament } = table;
  return [
    tournament?.stage === 'running'
      ? t('lobby.card.levelAndPlayersLeft', {
          level: tournament.level,
          left: players.length,
          entries: tournament.entries,
        })
      : t('lobby.card.seatsTaken', { taken: players.length, seats: rules.chairs }),
    tournament?.stage === 'registering' &&
      tournament.entry > 0 &&
      t('lobby.card.entryPrice', { amount: tournament.entry }),
    ...sayExtras(t, rules),
    ...timesOf(table),
    status === 'paused' && t('lobby.card.paused'),
    waiting && t('lobby.card.waitingList', { count: waiting }),
    ownStack !== undefined && t('lobby.card.yourStack', { stack: ownStack }),
  ]
    .filter(Boolean)
    .join(' · ');
}

interface Props {
  table: TableSummary;
  memberId: string;
}

interface CardProps {
  table: TableSummary;
  state: string;
  isOwn: boolean;
  children: ReactNode;
}

function Card({ table, state, isOwn, children }: CardProps): ReactNode {
  return (
    <li className="table-card panel">
      <div>
        <h3 className="truncate">
          <bdi>{gameName(table)}</bdi>
        </h3>
        <p className="soft truncate">
          {table.name !== undefined && `${tableName(table.rules)} · `}
          {rich('lobby.card.hostedBy', { host: <bdi>{table.hostName}</bdi> })}
        </p>
      </div>
      {children}
      <footer>
        <p className="soft">{state} </p>
        <a className={isOwn ? 'button primary' : 'button'} href={feltPath(table.tableId)}>
          {isOwn ? t('lobby.card.returnButton') : t('lobby.card.openButton')}
        </a>
      </footer>
    </li>
  );
}

function ownPart({ status, rank }: OwnEntry, { stage }: TournamentView): string | false {
  if (status === 'none' || status === 'reserved') return false;
  if (status === 'out') return t('lobby.card.youAreOut');
  return stage === 'running' && rank !== null ? t('lobby.card.yourRank', { rank }) : t('lobby.card.youAreIn');
}

/** A tournament of many tables lists no players, so the member's own entry is fetched. */
function FieldCard({
  table,
  tournament,
  field,
}: {
  table: TableSummary;
  tournament: TournamentView;
  field: FieldView;
}): ReactNode {
  const { stage, entries, level } = tournament;
  const own = useResource<OwnEntry>(
    `/v1/tournaments/${table.tableId}/me`,
    ENTRY_REFRESH_MS,
    Number(stage === 'running'),
  ).value;
  const state = [
    stage === 'running' ? t('lobby.card.level', { level }) : t('lobby.card.registrationOpen'),
    stage === 'running' && field.registrationOpen && t('lobby.card.lateEntry'),
    ...timesOf(table),
    table.status === 'paused' ? t('lobby.card.paused') : field.break && t('lobby.card.onBreak'),
    own && ownPart(own, tournament),
  ];
  return (
    <Card table={table} state={state.filter(Boolean).join(' · ')} isOwn={own?.status === 'in'}>
      <p className="field-size">
        {stage === 'running'
          ? t('lobby.card.playersLeftAtTables', { left: field.remaining, entries, tables: field.tables })
          : t('lobby.card.entriesOfMost', { entries, most: field.maxEntries })}
        {field.pool > 0 && ` · ${t('lobby.card.prizePool', { amount: field.pool })}`}
      </p>
    </Card>
  );
}

export function TableCard({ table, memberId }: Props): ReactNode {
  const { tournament, players } = table;
  if (tournament?.field) return <FieldCard table={table} tournament={tournament} field={tournament.field} />;
  const own = players.find((player) => player.memberId === memberId);
  return (
    <Card table={table} state={stateOf(table, own?.stack)} isOwn={own !== undefined}>
      <ul className="faces plain-list" aria-label={t('lobby.card.playersLabel')}>
        {players.map((player) => (
          <li key={player.memberId} title={player.name}>
            <Avatar memberId={player.memberId} name={player.name} />
            <span className="visually-hidden">{player.name}</span>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function PastTable({ table, memberId }: Props): ReactNode {
  const own = table.tournament?.places.find((placing) => placing.memberId === memberId);
  return (
    <li className="past-table">
      <a href={feltPath(table.tableId)}>{lastingName(table)}</a>
      <span className="soft truncate">
        {own && `${t('lobby.past.place', { place: own.place })} · `}
        {rich('lobby.past.hostedBy', { host: <bdi>{table.hostName}</bdi> })}
      </span>
      <time className="soft" dateTime={table.createdAt}>
        {formatWhen(table.createdAt)}
      </time>
    </li>
  );
}
