import { Injectable } from '@nestjs/common';
import type { Member } from '../identity/index.js';
import type { Locale } from '../language/index.js';
import { Database, lockNames, statement, type Queryable } from '../platform/index.js';
import type { LeagueGame, LeagueSchedule, Visibility } from '../protocol/index.js';
import { maySee, maySeeLeague } from '../tables/index.js';

export interface League {
  id: string;
  org: string;
  conversationId: string;
  visibility: Visibility;
  ranksLosses: boolean;
  name: string;
  /** Of its posts in chat, and of its games' cards. */
  locale: Locale;
  game: LeagueGame;
  schedule: LeagueSchedule | null;
  /** When the schedule was set. It gives no date before that. */
  scheduledAt: Date;
  revision: number;
  endedAt: Date | null;
}

/** Another pod, or an organizer's change, came first. */
export class Overtaken extends Error {}

const MAX_LISTED = 100;

const COLUMNS = `id, org, conversation_id AS "conversationId", visibility, ranks_losses AS "ranksLosses", name, game,
  locale, schedule, scheduled_at AS "scheduledAt", revision, ended_at AS "endedAt"`;

const ADD = statement<[league: string]>(
  'leagues.add',
  `INSERT INTO holdem_leagues (id, org, conversation_id, visibility, ranks_losses, name, locale, game, schedule,
                               scheduled_at, created_at, wake_at)
   SELECT *, "scheduledAt", "scheduledAt"
   FROM json_to_record($1) AS (id uuid, org text, "conversationId" text, visibility text, "ranksLosses" boolean,
                               name text, locale text, game jsonb, schedule jsonb, "scheduledAt" timestamptz)`,
);

const SAVE = statement<[league: string, now: Date]>(
  'leagues.save',
  `UPDATE holdem_leagues league
   SET name = next.name, locale = next.locale, game = next.game, schedule = next.schedule,
       scheduled_at = "scheduledAt", ended_at = "endedAt", revision = revision + 1, wake_at = $2
   FROM json_to_record($1)
     AS next (id uuid, name text, locale text, game jsonb, schedule jsonb, "scheduledAt" timestamptz,
              "endedAt" timestamptz)
   WHERE league.id = next.id`,
);

const LOAD = statement<[id: string], League>(
  'leagues.load',
  `SELECT ${COLUMNS} FROM holdem_leagues WHERE id = $1`,
);

const HOLD = statement<[id: string], League>(
  'leagues.hold',
  `SELECT ${COLUMNS} FROM holdem_leagues WHERE id = $1 FOR NO KEY UPDATE`,
);

const LOAD_FOR = statement<[org: string, memberId: string, id: string, isAdmin: boolean], League>(
  'leagues.load_for',
  `SELECT ${COLUMNS} FROM holdem_leagues league
   WHERE id = $3 AND (org = $1 AND $4 OR ${maySeeLeague('$1', '$2::uuid')})`,
);

const LIST_FOR = statement<[org: string, memberId: string], League>(
  'leagues.list_for',
  `SELECT ${COLUMNS} FROM holdem_leagues league WHERE ${maySeeLeague('$1', '$2::uuid')}
   ORDER BY ended_at DESC NULLS FIRST, created_at DESC LIMIT ${MAX_LISTED}`,
);

// Whoever organizes this league already takes on no more by staying.
const AT_LIMIT = statement<[leagueId: string, memberIds: string[], limit: number], { id: string }>(
  'leagues.organizers_at_limit',
  `SELECT member_id AS id FROM holdem_leagues JOIN holdem_league_members ON league_id = id
   WHERE member_id = ANY ($2::uuid[]) AND organizer AND ended_at IS NULL
   GROUP BY member_id HAVING count(*) >= $3 AND NOT bool_or(league_id = $1) LIMIT 1`,
);

const OPEN_GAMES = statement<
  [org: string, memberId: string, id: string],
  { tableId: string; startsAtMs: number | null }
>(
  'leagues.open_games',
  `SELECT id AS "tableId", state -> 'start' -> 'atMs' AS "startsAtMs" FROM holdem_tables
   WHERE league_id = $3 AND closed_at IS NULL AND ${maySee('$1', '$2::uuid')}
   ORDER BY created_at LIMIT ${MAX_LISTED}`,
);

const DUE = statement<[now: Date, limit: number], League>(
  'leagues.due',
  `SELECT ${COLUMNS} FROM holdem_leagues WHERE wake_at <= $1 ORDER BY wake_at LIMIT $2`,
);

// A change that came meanwhile has woken the league, and it stays awake.
const SLEEP = statement<[id: string, revision: number, until: Date | null]>(
  'leagues.sleep',
  'UPDATE holdem_leagues SET wake_at = $3 WHERE id = $1 AND revision = $2',
);

@Injectable()
export class LeagueStore {
  constructor(private readonly db: Database) {}

  async add(tx: Queryable, league: League): Promise<void> {
    await tx.run(ADD, JSON.stringify(league));
  }

  /** For a league that the transaction holds. It is woken, so that its games follow the change. */
  async save(tx: Queryable, league: League, nowMs: number): Promise<void> {
    await tx.run(SAVE, JSON.stringify(league), new Date(nowMs));
  }

  async load(id: string): Promise<League | undefined> {
    return (await this.db.run(LOAD, id))[0];
  }

  /** Keeps every other change from the league, and every new game, until the transaction ends. */
  async hold(tx: Queryable, id: string): Promise<League | undefined> {
    return (await tx.run(HOLD, id))[0];
  }

  /** For what is done on the strength of an earlier reading. Throws `Overtaken` if the league has changed since. */
  async holdUnchanged(tx: Queryable, { id, revision }: League): Promise<void> {
    if ((await this.hold(tx, id))?.revision !== revision) throw new Overtaken();
  }

  /** Undefined also if the member may not see it. An admin may, since someone must when its organizers have gone. */
  async loadFor({ org, id: memberId, roles }: Member, id: string): Promise<League | undefined> {
    return (await this.db.run(LOAD_FOR, org, memberId, id, roles.includes('admin')))[0];
  }

  listFor({ org, id }: Member): Promise<League[]> {
    return this.db.run(LIST_FOR, org, id);
  }

  /** One of them who organizes `limit` other leagues. Until the transaction ends, none of them can take on another. */
  async findAtLimit(
    tx: Queryable,
    id: string,
    memberIds: string[],
    limit: number,
  ): Promise<string | undefined> {
    await lockNames(tx, ...memberIds.map((memberId) => `leagues of ${memberId}`));
    return (await tx.run(AT_LIMIT, id, memberIds, limit))[0]?.id;
  }

  openGamesFor(member: Member, id: string): Promise<{ tableId: string; startsAtMs: number | null }[]> {
    return this.db.run(OPEN_GAMES, member.org, member.id, id);
  }

  due(nowMs: number, limit: number): Promise<League[]> {
    return this.db.run(DUE, new Date(nowMs), limit);
  }

  /** `Infinity` is until its next change. */
  async sleep({ id, revision }: League, untilMs: number): Promise<void> {
    await this.db.run(SLEEP, id, revision, untilMs === Infinity ? null : new Date(untilMs));
  }
}
