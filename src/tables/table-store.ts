import { Injectable } from '@nestjs/common';
import {
  deadlinesOf,
  decodeTable,
  encodeTable,
  memberIdsOf,
  type Table,
  type TableOpening,
} from '../engine/index.js';
import type { Member } from '../identity/index.js';
import type { Locale } from '../language/index.js';
import {
  Database,
  Log,
  lookupStatement,
  statement,
  type LogFields,
  type Lookup,
  type Queryable,
} from '../platform/index.js';
import type { StoredTable } from './writing/commit.js';

type TableRow = Omit<StoredTable, 'table'> & { state: string; name: string | null; endsAt: Date | null };
type Visit = [org: string, memberId: string, tableId: string];
export type Deadlines = [action: Date | null, nextDeal: Date | null, idle: Date | null];

const COLUMNS = `id, org, conversation_id AS "conversationId", visibility, created_at AS "createdAt", state::text,
  name, ends_at AS "endsAt"`;

// The log starts with the table's opening, so that it can be played again from nothing.
const OPEN_TABLE = statement<
  [
    id: string,
    org: string,
    conversationId: string,
    visibility: string,
    hostId: string,
    at: Date,
    state: string,
    ...Deadlines,
    opening: string,
    name: string | null,
    endsAt: Date | null,
    askedEnd: Date | null,
    locale: Locale | null,
  ]
>(
  'tables.open_table',
  `WITH opened AS (
     INSERT INTO holdem_tables (id, org, conversation_id, visibility, created_by, created_at, state,
                                action_seq, action_deadline, next_deal_at, idle_deadline, name, ends_at, asked_end,
                                locale)
     VALUES ($1, $2, $3, $4, $5, $6, $7, 0, $8, $9, $10, $12, $13, $14, $15)
   ), host AS (
     INSERT INTO holdem_guests (table_id, member_id) VALUES ($1, $5)
   )
   INSERT INTO holdem_actions (table_id, seq, hand_number, at, command, events) VALUES ($1, 0, 0, $6, $11, '[]')`,
);

// A playing table has no guests of its own, and no deadline until its first orders.
const OPEN_TABLES_UNDER = statement<[parentId: string, tables: string]>(
  'tables.open_tables_under',
  `WITH opening AS (
     SELECT * FROM json_to_recordset($2) AS (id uuid, number smallint, at timestamptz, state text, command json)
   ), opened AS (
     INSERT INTO holdem_tables (id, parent_id, table_number, created_at, state, action_seq,
                                org, conversation_id, visibility, created_by)
     SELECT opening.id, parent.id, number, at, opening.state::json, 0, org, conversation_id, visibility, created_by
     FROM opening, holdem_tables parent WHERE parent.id = $1
   )
   INSERT INTO holdem_actions (table_id, seq, hand_number, at, command, events)
   SELECT id, 0, 0, at, command, '[]' FROM opening`,
);

const HOLD_TABLES = statement<[ids: string[]], TableRow>(
  'tables.hold_tables',
  `SELECT ${COLUMNS} FROM holdem_tables WHERE id = ANY ($1::uuid[]) ORDER BY id FOR NO KEY UPDATE`,
);

const TABLES_UNDER = `SELECT ${COLUMNS} FROM holdem_tables WHERE parent_id = $1 AND closed_at IS NULL`;

const LOAD_TABLES_UNDER = statement<[parentId: string], TableRow>('tables.load_tables_under', TABLES_UNDER);

// A playing table is parked just when it waits neither for a move nor for a deal.
const HOLD_TABLES_UNDER = statement<[parentId: string, all: boolean], TableRow>(
  'tables.hold_tables_under',
  `${TABLES_UNDER} AND ($2 OR action_deadline IS NULL AND next_deal_at IS NULL) ORDER BY id FOR NO KEY UPDATE`,
);

const HAS_ENTERED = statement<[tournamentId: string, memberId: string], object>(
  'tables.has_entered',
  `SELECT FROM holdem_entries WHERE tournament_id = $1 AND member_id = $2 AND status IN ('reserved', 'in')`,
);

const LOAD_TABLES = statement<[ids: string[]], TableRow>(
  'tables.load_tables',
  `SELECT ${COLUMNS} FROM holdem_tables WHERE id = ANY ($1::uuid[]) ORDER BY array_position($1, id)`,
);

const LOAD_TABLE = statement<[id: string], TableRow>(
  'tables.load_table',
  `SELECT ${COLUMNS} FROM holdem_tables WHERE id = $1`,
);

/**
 * Whether a member may see a row of `holdem_tables`. The guest list decides for those on it, so that a withdrawal
 * also holds at a table that everyone may see. A playing table goes by its tournament's.
 */
export const maySee = (org: string, memberId: string): string => `
  org = ${org} AND coalesce(
    (SELECT NOT withdrawn FROM holdem_guests
     WHERE table_id = coalesce(holdem_tables.parent_id, holdem_tables.id) AND member_id = ${memberId}),
    visibility = 'organization')`;

const LOAD_TABLE_FOR = lookupStatement<Visit, TableRow>(
  'tables.load_table_for',
  { org: 'text', member_id: 'uuid', id: 'uuid' },
  `SELECT ${COLUMNS} FROM holdem_tables WHERE id = wanted.id AND ${maySee('wanted.org', 'wanted.member_id')}`,
);

// The newest, and however old, those that the member has come to. A chair counts for more than hosting, should there
// be too many of both.
const OPEN_TABLES_OF_MEMBER = statement<
  [org: string, memberId: string, limit: number, conversationId: string | null],
  TableRow & { isListed: boolean }
>(
  'tables.open_tables_of_member',
  `WITH visible AS NOT MATERIALIZED (
     SELECT id, created_at FROM holdem_tables
     WHERE closed_at IS NULL AND parent_id IS NULL AND conversation_id = coalesce($4, conversation_id)
       AND ${maySee('$1', '$2::uuid')}
   ), newest AS (
     SELECT id FROM visible ORDER BY created_at DESC LIMIT $3
   ), own AS (
     SELECT id FROM visible JOIN holdem_visits ON table_id = id AND member_id = $2
     ORDER BY for_chair DESC, created_at DESC LIMIT $3
   ), listed AS (
     TABLE newest
     UNION SELECT visible.id FROM visible JOIN holdem_entries ON tournament_id = visible.id AND member_id = $2
   )
   SELECT ${COLUMNS}, id IN (TABLE listed) AS "isListed"
   FROM holdem_tables WHERE id IN (TABLE listed UNION TABLE own) ORDER BY created_at DESC`,
);

const VISITS = statement<[memberId: string], { tableId: string; memberId: string }>(
  'tables.visits',
  `SELECT id AS "tableId", member_id AS "memberId" FROM holdem_visits JOIN holdem_tables ON id = table_id
   WHERE member_id = ANY ((SELECT ids_of_person($1))::uuid[]) AND closed_at IS NULL`,
);

const COUNT_OPENED_BY = statement<[org: string, memberId: string], { count: number }>(
  'tables.count_opened_by',
  `SELECT count(*) FROM holdem_tables
   WHERE org = $1 AND closed_at IS NULL AND parent_id IS NULL AND created_by = ANY ((SELECT ids_of_person($2))::uuid[])`,
);

interface TableAt {
  id: string;
  seq: number;
}

const TABLES_AHEAD = statement<[ids: string[], seqs: number[]], TableAt>(
  'tables.tables_ahead',
  `SELECT seen.id, action_seq AS seq
   FROM unnest($1::uuid[], $2::integer[]) AS seen (id, seq),
        LATERAL (SELECT action_seq FROM holdem_tables WHERE id = seen.id LIMIT 1) stored
   WHERE seen.seq < action_seq`,
);

@Injectable()
export class TableStore {
  private readonly rowFor: Lookup<Visit, TableRow>;
  private readonly reportUnreadable: (fields: LogFields) => void;

  constructor(
    private readonly db: Database,
    log: Log,
  ) {
    this.reportUnreadable = log.throttled('error', 'A table cannot be read, and is left out of a list');
    this.rowFor = LOAD_TABLE_FOR.on(db);
  }

  async open(
    { id, org, conversationId, visibility, createdAt, table }: StoredTable,
    opening: TableOpening,
    askedEndMs: number | null,
    locale: Locale | null,
    db: Queryable,
  ): Promise<void> {
    await db.run(
      OPEN_TABLE,
      id,
      org,
      conversationId,
      visibility,
      table.hostId,
      createdAt,
      encodeTable(table),
      ...deadlineColumns(table),
      JSON.stringify({ type: 'open', ...opening }),
      table.name,
      dateOf(table.endsAtMs),
      dateOf(askedEndMs),
      locale,
    );
  }

  /** Opens playing tables, in a transaction that holds their tournament. */
  async openUnder(
    tx: Queryable,
    parentId: string,
    tables: { stored: StoredTable; opening: TableOpening }[],
  ): Promise<void> {
    const rows = tables.map(({ stored: { id, createdAt, table }, opening }) => ({
      id,
      number: table.playing?.number,
      at: createdAt,
      state: encodeTable(table),
      command: { type: 'open', ...opening },
    }));
    if (rows.length > 0) await tx.run(OPEN_TABLES_UNDER, parentId, JSON.stringify(rows));
  }

  async load(id: string, db: Queryable = this.db): Promise<StoredTable | undefined> {
    const [row] = await db.run(LOAD_TABLE, id);
    return row && storedTable(row);
  }

  async loadAll(ids: string[]): Promise<StoredTable[]> {
    return (await this.db.run(LOAD_TABLES, ids)).map(storedTable);
  }

  /** Loads tables, and keeps every other commit from them until the transaction ends. */
  async hold(tx: Queryable, ids: string[]): Promise<StoredTable[]> {
    return ids.length === 0 ? [] : (await tx.run(HOLD_TABLES, ids)).map(storedTable);
  }

  /** The same, for a tournament's open tables. */
  async holdUnder(tx: Queryable, parentId: string, which: 'parked' | 'all'): Promise<StoredTable[]> {
    return (await tx.run(HOLD_TABLES_UNDER, parentId, which === 'all')).map(storedTable);
  }

  async under(db: Queryable, parentId: string): Promise<Table[]> {
    return (await db.run(LOAD_TABLES_UNDER, parentId)).map(({ state }) => decodeTable(state));
  }

  /** Whether a member has an entry that is not yet out. Each change to one is a commit of its tournament's. */
  async hasEntered(tournamentId: string, memberId: string): Promise<boolean> {
    return (await this.db.run(HAS_ENTERED, tournamentId, memberId)).length > 0;
  }

  /** Undefined also if the member may not see it. */
  async loadFor(member: Member, id: string): Promise<StoredTable | undefined> {
    const row = await this.rowFor(member.org, member.id, id);
    return row && storedTable(row);
  }

  /** Up to `limit` of the newest open tables that a member may see, and as many of their own. Newest first. */
  async openTo(member: Member, limit: number, conversationId: string | null): Promise<StoredTable[]> {
    const rows = await this.db.run(OPEN_TABLES_OF_MEMBER, member.org, member.id, limit, conversationId);
    return rows.flatMap(({ isListed, ...row }) => {
      try {
        const stored = storedTable(row);
        return isListed || memberIdsOf(stored.table).includes(member.id) ? stored : [];
      } catch (error) {
        this.reportUnreadable({ error, tableId: row.id });
        return [];
      }
    });
  }

  /** The open tables that a person has come to, under any of their ids. They may have left again. */
  visitsOf(memberId: string): Promise<{ tableId: string; memberId: string }[]> {
    return this.db.run(VISITS, memberId);
  }

  async countOpenedBy(tx: Queryable, member: Member): Promise<number> {
    const [row] = await tx.run(COUNT_OPENED_BY, member.org, member.id);
    return row?.count ?? 0;
  }

  /** Those tables that have moved on from the given sequence, and how far. */
  ahead(seen: TableAt[]): Promise<TableAt[]> {
    return this.db.run(
      TABLES_AHEAD,
      seen.map(({ id }) => id),
      seen.map(({ seq }) => seq),
    );
  }
}

function storedTable({ state, name, endsAt, ...facts }: TableRow): StoredTable {
  return {
    ...facts,
    table: withNameAndEnd(decodeTable(state), { name, endsAtMs: endsAt?.getTime() ?? null }),
  };
}

/** Gives a state what it lost, if an earlier release wrote it. */
export function withNameAndEnd(table: Table, known: Pick<Table, 'name' | 'endsAtMs'>): Table {
  if (known.name === null && known.endsAtMs === null) return table;
  return { ...table, name: table.name ?? known.name, endsAtMs: table.endsAtMs ?? known.endsAtMs };
}

export function deadlineColumns(table: Table): Deadlines {
  const { actionDeadlineMs, nextDealAtMs, idleDeadlineMs } = deadlinesOf(table);
  return [dateOf(actionDeadlineMs), dateOf(nextDealAtMs), dateOf(idleDeadlineMs)];
}

export function dateOf(ms: number | null): Date | null {
  return ms === null ? null : new Date(ms);
}
