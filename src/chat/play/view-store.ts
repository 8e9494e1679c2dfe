import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Clock, Database, Ids, statement } from '../../platform/index.js';

/** A view whose owner has no seat follows the table for this long, so that it sees them sit down. */
const LINGER_MS = 120_000;
const KEPT_MS = 86_400_000;
const MAX_DUE = 1000;
const MAX_OF_MEMBER = 50;
const LOOK_EVERY_MS = 50;

export interface ViewKey {
  gameId: string;
  memberId: string;
}

export interface Whereabouts {
  platform: string;
  workspace: string;
  conversation: string;
  origin: string;
}

export interface StoredView extends ViewKey, Whereabouts {
  address: string | null;
  /** `stopped` by its owner, or `refused` by the platform. */
  state: 'on' | 'stopped' | 'refused';
  nonce: string;
  /** Counts the times that it was marked to be drawn. `asked` and `drawn` are earlier values of it. */
  wanted: number;
  asked: number;
  drawn: number;
  /** In a tournament, the table that it last showed. */
  tableId: string;
  milestone: string | null;
  /** A hash of what the platform has, without the hole cards, which a hash would not hide. */
  shown: string | null;
  /** The last turn that its owner was shown. */
  promptTableId: string | null;
  promptSeq: number | null;
  promptedAt: Date | null;
  /** A turn that has gone to the platform, which has yet to say that it has it. */
  sendingSeq: number | null;
  revision: number;
  heldUntil: Date;
  /** Tries in a row that found the platform down. */
  failures: number;
}

export interface DueView extends StoredView {
  /** The table that it is to show. */
  targetId: string;
  /** Its owner is still in a tournament of many tables. */
  entered: boolean;
}

/** How far a view has followed its table. */
export interface Progress {
  seq: number;
  /** Its owner has a seat or an entry, and the game goes on. */
  present: boolean;
}

type Key = [gameId: string, memberId: string];

const COLUMNS = `game_id AS "gameId", own.member_id AS "memberId", platform, workspace, conversation, origin, address,
  own.state, nonce, wanted, asked, drawn, own.table_id AS "tableId", milestone, shown, prompt_table_id AS "promptTableId",
  prompt_seq AS "promptSeq", prompted_at AS "promptedAt", sending_seq AS "sendingSeq", revision, held_until AS "heldUntil", failures`;

const ASK = statement<
  [
    ...Key,
    platform: string,
    workspace: string,
    conversation: string,
    origin: string,
    liveUntil: Date,
    nonce: string,
  ]
>(
  'chat.ask_for_view',
  `INSERT INTO chat_views AS own (game_id, table_id, member_id, platform, workspace, conversation, origin, live_until, nonce)
   VALUES ($1, $1, $2, $3, $4, $5, $6, $7, $8)
   ON CONFLICT (member_id, game_id) DO UPDATE
   SET address = CASE WHEN own.platform = $3 THEN own.address END,
       platform = $3, workspace = $4, conversation = $5, origin = $6, state = 'on',
       live_until = greatest(own.live_until, $7), wanted = own.wanted + 1, asked = own.wanted + 1,
       followed_at = now()`,
);

const MARK = statement<[...Key, liveUntil: Date, state: StoredView['state'] | null]>(
  'chat.mark_view',
  `UPDATE chat_views SET wanted = wanted + 1, live_until = greatest(live_until, $3), state = coalesce($4, state),
                         followed_at = now()
   WHERE game_id = $1 AND member_id = $2`,
);

const USE_NONCE = statement<[...Key, nonce: string, next: string, liveUntil: Date], object>(
  'chat.use_view_nonce',
  `UPDATE chat_views SET nonce = $4, live_until = greatest(live_until, $5), followed_at = now()
   WHERE game_id = $1 AND member_id = $2 AND nonce = $3 RETURNING nonce`,
);

const OF_MEMBER = statement<[memberId: string, gameIds: string[]], StoredView>(
  'chat.views_of_member',
  `SELECT ${COLUMNS} FROM chat_views own WHERE member_id = $1 AND game_id = ANY ($2::uuid[])
   ORDER BY prompted_at DESC NULLS LAST LIMIT ${MAX_OF_MEMBER}`,
);

const FIND_LIVE = statement<[...Key, now: Date], { platform: string }>(
  'chat.find_live_view',
  `SELECT platform FROM chat_views WHERE game_id = $1 AND member_id = $2 AND state = 'on' AND live_until > $3`,
);

const LIVE_OF_MEMBER = statement<[memberId: string, now: Date], ViewKey>(
  'chat.live_views_of_member',
  `SELECT game_id AS "gameId", member_id AS "memberId" FROM chat_views
   WHERE member_id = $1 AND state = 'on' AND live_until > $2 LIMIT ${MAX_OF_MEMBER}`,
);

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

const LIVE_UNTIL = (present: string, lingerUntil: string): string =>
  `CASE WHEN ${present} THEN 'infinity' ELSE least(live_until, ${lingerUntil}) END`;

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

// One pod at a time holds a view, and only if nobody has since it was read, so an old state never overtakes a new one.
const HOLD = statement<[...Key, revision: number, until: Date, sendingSeq: number | null], object>(
  'chat.hold_view',
  `UPDATE chat_views SET held_until = $4, sending_seq = $5, revision = revision + 1
   WHERE game_id = $1 AND member_id = $2 AND revision = $3 RETURNING revision`,
);

const HELD = 'game_id = $1 AND member_id = $2 AND revision = $3 + 1';

const NOTE_SHOWN = statement<
  [
    ...Key,
    revision: number,
    platform: string,
    address: string,
    tableId: string,
    promptSeq: number | null,
    now: Date,
  ]
>(
  'chat.note_view_shown',
  `UPDATE chat_views
   SET address = CASE WHEN platform = $4 THEN $5 END,
       prompted_at = CASE WHEN $7::integer IS NULL THEN prompted_at ELSE $8 END, sending_seq = NULL,
       prompt_table_id = CASE WHEN $7 IS NULL THEN prompt_table_id ELSE $6 END, prompt_seq = coalesce($7, prompt_seq)
   WHERE ${HELD}`,
);

const RELEASE = statement<
  [
    ...Key,
    revision: number,
    drawn: number,
    tableId: string,
    seq: number,
    milestone: string,
    shown: string,
    present: boolean,
    lingerUntil: Date,
    entered: boolean,
  ],
  object
>(
  'chat.release_view',
  `UPDATE chat_views
   SET drawn = $4, table_id = $5, seen_seq = $6, milestone = $7, shown = $8, live_until = ${LIVE_UNTIL('$9', '$10')},
       seen_entered = $11, failures = 0, held_until = 'epoch', revision = revision + 1,
       followed_at = CASE WHEN table_id = $5 THEN followed_at ELSE now() END
   WHERE ${HELD} RETURNING revision`,
);

const PUT_BACK = statement<[...Key, revision: number]>(
  'chat.put_back_view',
  `UPDATE chat_views SET held_until = 'epoch', sending_seq = NULL, revision = revision + 1 WHERE ${HELD}`,
);

// A call that failed may still have gone through, so the view is sent again whatever the table does.
const RETRY = statement<
  [...Key, revision: number, at: Date, present: boolean, lingerUntil: Date, failures: number]
>(
  'chat.retry_view',
  `UPDATE chat_views SET wanted = wanted + 1, failures = $7, held_until = $4, revision = revision + 1,
                         sending_seq = NULL, live_until = ${LIVE_UNTIL('$5', '$6')}
   WHERE ${HELD}`,
);

// Someone who has asked again meanwhile may have put things right, and gets another try.
const REFUSE = statement<[...Key, revision: number, asked: number, now: Date]>(
  'chat.refuse_view',
  `UPDATE chat_views SET held_until = 'epoch', revision = revision + 1, address = NULL, sending_seq = NULL,
                         state = CASE WHEN asked = $4 THEN 'refused' ELSE state END,
                         live_until = CASE WHEN asked = $4 THEN $5 ELSE live_until END
   WHERE ${HELD}`,
);

const FORGET = statement<Key>(
  'chat.forget_view',
  'DELETE FROM chat_views WHERE game_id = $1 AND member_id = $2',
);

const FORGET_OLD = statement<[before: Date]>(
  'chat.forget_old_views',
  `DELETE FROM chat_views own
   WHERE live_until < $1 OR EXISTS (SELECT FROM holdem_tables WHERE id = game_id AND closed_at < $1)
      OR EXISTS (SELECT FROM members WHERE id = member_id AND status = 'erased')`,
);

/** Where each player's private view is, and how far it has followed their game. It holds nothing of a view's content. */
@Injectable()
export class ViewStore {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly ids: Ids,
  ) {}

  /** A person has one view of a game, wherever they last asked for it. */
  async ask(
    { gameId, memberId }: ViewKey,
    { platform, workspace, conversation, origin }: Whereabouts,
  ): Promise<void> {
    await this.database.run(
      ASK,
      gameId,
      memberId,
      platform,
      workspace,
      conversation,
      origin,
      this.after(LINGER_MS),
      this.ids.uuid(),
    );
  }

  /** Has it drawn again where it is, if there is one. */
  async mark({ gameId, memberId }: ViewKey, state?: 'stopped'): Promise<void> {
    await this.database.run(MARK, gameId, memberId, this.after(LINGER_MS), state ?? null);
  }

  /** True for the first press that brings this nonce. */
  async useNonce({ gameId, memberId }: ViewKey, nonce: string): Promise<boolean> {
    return (
      (await this.database.run(USE_NONCE, gameId, memberId, nonce, this.ids.uuid(), this.after(LINGER_MS)))
        .length > 0
    );
  }

  /** The one that last showed a turn comes first. */
  of(memberId: string, gameIds: string[]): Promise<StoredView[]> {
    return this.database.run(OF_MEMBER, memberId, gameIds);
  }

  async find({ gameId, memberId }: ViewKey): Promise<StoredView | undefined> {
    return (await this.of(memberId, [gameId]))[0];
  }

  /** Gives the view once it `isSettled`, and otherwise nothing. Any pod may be sending it, so it is the row that is watched. */
  async watch(
    key: ViewKey,
    forMs: number,
    isSettled: (view: StoredView, waitedMs: number) => boolean,
  ): Promise<StoredView | undefined> {
    for (let waitedMs = 0; waitedMs < forMs; waitedMs += LOOK_EVERY_MS) {
      await sleep(LOOK_EVERY_MS);
      const view = await this.find(key);
      if (!view || isSettled(view, waitedMs)) return view;
    }
    return undefined;
  }

  liveOf(memberId: string): Promise<ViewKey[]> {
    return this.database.run(LIVE_OF_MEMBER, memberId, this.after(0));
  }

  async findLive({ gameId, memberId }: ViewKey): Promise<{ platform: string } | undefined> {
    return (await this.database.run(FIND_LIVE, gameId, memberId, this.after(0)))[0];
  }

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

  async hold(
    { gameId, memberId, revision }: StoredView,
    forMs: number,
    sendingSeq: number | null,
  ): Promise<boolean> {
    return (
      (await this.database.run(HOLD, gameId, memberId, revision, this.after(forMs), sendingSeq)).length > 0
    );
  }

  async noteShown(held: DueView, address: string, promptSeq: number | null): Promise<void> {
    const { gameId, memberId, revision, platform, targetId } = held;
    await this.database.run(
      NOTE_SHOWN,
      gameId,
      memberId,
      revision,
      platform,
      address,
      targetId,
      promptSeq,
      this.after(0),
    );
  }

  async release(held: DueView, { seq, present }: Progress, milestone: string, shown: string): Promise<void> {
    const { gameId, memberId, revision, wanted, targetId } = held;
    const inTime = await this.database.run(
      RELEASE,
      gameId,
      memberId,
      revision,
      wanted,
      targetId,
      seq,
      milestone,
      shown,
      present,
      this.after(LINGER_MS),
      held.entered,
    );
    // Ours may have landed on top of a newer one.
    if (inTime.length === 0) await this.mark(held);
  }

  async putBack({ gameId, memberId, revision }: StoredView): Promise<void> {
    await this.database.run(PUT_BACK, gameId, memberId, revision);
  }

  async retry(
    { gameId, memberId, revision }: StoredView,
    { present }: Progress,
    failures: number,
    waitMs: number,
  ): Promise<void> {
    await this.database.run(
      RETRY,
      gameId,
      memberId,
      revision,
      this.after(waitMs),
      present,
      this.after(LINGER_MS),
      failures,
    );
  }

  async refuse({ gameId, memberId, revision, asked }: StoredView): Promise<void> {
    await this.database.run(REFUSE, gameId, memberId, revision, asked, this.after(0));
  }

  async forget({ gameId, memberId }: ViewKey): Promise<void> {
    await this.database.run(FORGET, gameId, memberId);
  }

  async forgetOld(): Promise<void> {
    await this.database.run(FORGET_OLD, this.after(-KEPT_MS));
  }

  private after(ms: number): Date {
    return new Date(this.clock.nowMs() + ms);
  }
}
