import { Injectable } from '@nestjs/common';
import { Clock, Database, statement } from '../../../platform/index.js';
import { COLUMNS, LINGER_MS, LIVE_UNTIL, type DueView, type Progress } from './stored-view.js';

const MAX_DUE = 1000;

const FOLLOWED_TABLES = statement<[now: Date], { id: string }>(
  'chat.tables_with_views',
  'SELECT DISTINCT table_id AS id FROM chat_views WHERE live_until > $1',
);

const NEWLY_FOLLOWED = statement<[withinMs: number], { id: string }>(
  'chat.tables_with_new_views',
  `SELECT table_id AS id FROM chat_views WHERE followed_at > now() - $1 * interval '1 millisecond' ORDER BY followed_at`,
);

// Nothing but the table's own sequence, and a tournament's entries, say that a view is behind, so no news of a move can be lost.
const behind = (which: string): string =>
  `SELECT ${COLUMNS}, target.id AS "targetId", entry.id IS NOT NULL AS entered, target.action_deadline AS deadline
   FROM chat_views own
   JOIN holdem_tables game ON game.id = game_id
   LEFT JOIN holdem_entries entry ON (entry.member_id, entry.tournament_id) = (own.member_id, game_id)
     AND entry.status NOT IN ('out', 'leaving') AND game.closed_at IS NULL
   JOIN holdem_tables target ON target.id = coalesce(entry.table_id, own.table_id)
   WHERE ${which} AND live_until > $2 AND own.state <> 'refused'
     AND (wanted > drawn
          OR (target.id, target.action_seq, entry.id IS NOT NULL) <> (own.table_id, seen_seq, seen_entered))`;

const FREE_TO_SEND = `SELECT * FROM behind WHERE platform = ANY ($1::text[]) AND "heldUntil" <= $2
   ORDER BY deadline NULLS LAST LIMIT ${MAX_DUE}`;

const WOKEN = 'ANY (ARRAY (SELECT DISTINCT table_id FROM chat_view_wakes))';

// Triggers add a wake with each change that may leave a view behind. A table keeps one until none of its views is.
const DUE = statement<[platforms: string[], now: Date], DueView>(
  'chat.due_views',
  `WITH behind AS (
     ${behind(`EXISTS (SELECT FROM chat_view_wakes) AND (own.table_id = ${WOKEN} OR game_id = ${WOKEN})`)}
   ), taken AS (
     DELETE FROM chat_view_wakes WHERE ctid = ANY (ARRAY (SELECT ctid FROM chat_view_wakes FOR UPDATE SKIP LOCKED))
   ), kept AS (
     INSERT INTO chat_view_wakes SELECT DISTINCT "tableId" FROM behind
   )
   ${FREE_TO_SEND}`,
);

const DUE_AT = statement<[platforms: string[], now: Date, tableId: string], DueView>(
  'chat.due_views_at_table',
  `WITH behind AS (${behind('own.table_id = $3')}) ${FREE_TO_SEND}`,
);

// Rows that another pod is writing are left for the next sweep, so two pods cannot deadlock.
const PASS_OVER = statement<[rows: string, lingerUntil: Date]>(
  'chat.pass_over_views',
  `WITH seen AS (
     SELECT seen.* FROM chat_views own
     JOIN json_to_recordset($1) AS seen ("gameId" uuid, "memberId" uuid, revision integer, seq integer,
                                         entered boolean, present boolean)
       ON (game_id, member_id, own.revision) = ("gameId", "memberId", seen.revision)
     FOR UPDATE OF own SKIP LOCKED
   )
   UPDATE chat_views SET seen_seq = seq, seen_entered = entered, live_until = ${LIVE_UNTIL('present', '$2')}
   FROM seen WHERE (game_id, member_id) = ("gameId", "memberId")`,
);

/** Finds the views that are behind their tables. */
@Injectable()
export class DueViews {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Those to which a view has come within so long, or all that have one. */
  async followedTables(withinMs: number | null): Promise<string[]> {
    const rows = await (withinMs === null
      ? this.database.run(FOLLOWED_TABLES, this.after(0))
      : this.database.run(NEWLY_FOLLOWED, withinMs));
    return rows.map(({ id }) => id);
  }

  due(platforms: string[], tableId?: string): Promise<DueView[]> {
    return tableId === undefined
      ? this.database.run(DUE, platforms, this.after(0))
      : this.database.run(DUE_AT, platforms, this.after(0), tableId);
  }

  /** These have nothing new to show. */
  async passOver(views: (DueView & Progress)[]): Promise<void> {
    if (views.length === 0) return;
    const rows = JSON.stringify(views, ['gameId', 'memberId', 'revision', 'seq', 'entered', 'present']);
    await this.database.run(PASS_OVER, rows, this.after(LINGER_MS));
  }

  private after(ms: number): Date {
    return new Date(this.clock.nowMs() + ms);
  }
}
