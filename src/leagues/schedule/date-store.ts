import { Injectable } from '@nestjs/common';
import { Database, statement, type Queryable } from '../../platform/index.js';
import type { League } from '../league-store.js';
import type { DateNote } from './fixtures.js';

/** No date is moved further than this from its own day. */
export const MAX_MOVE_DAYS = 28;

type Key = [leagueId: string, date: string];

const NOTES = statement<[leagueId: string, now: Date], DateNote>(
  'leagues.date_notes',
  `SELECT to_char(date, 'YYYY-MM-DD') AS date, skipped, moved_to AS "movedTo", refusal, game_id AS "gameId",
          state -> 'start' -> 'atMs' AS "gameStartsAtMs", changed, waiting_since AS "waitingSince", settled
   FROM holdem_league_dates note LEFT JOIN holdem_tables game ON game.id = game_id AND closed_at IS NULL
   WHERE note.league_id = $1
     AND (date > $2::timestamptz - interval '${MAX_MOVE_DAYS + 3} days' OR game_id IS NOT NULL AND NOT settled)`,
);

const CHANGE = statement<[...Key, skipped: boolean, movedTo: Date | null]>(
  'leagues.change_date',
  `INSERT INTO holdem_league_dates AS note (league_id, date, skipped, moved_to) VALUES ($1, $2, $3, $4)
   ON CONFLICT (league_id, date) DO UPDATE
   SET skipped = $3, moved_to = $4, refusal = NULL, changed = note.game_id IS NOT NULL AND NOT note.settled`,
);

const CHANGE_ALL = statement<[leagueId: string]>(
  'leagues.change_all_dates',
  'UPDATE holdem_league_dates SET changed = true WHERE league_id = $1 AND game_id IS NOT NULL AND NOT settled',
);

// Every pod sweeps, so two can open a game for one date. One wins here, and the other's table is rolled back.
const CLAIM = statement<[...Key, gameId: string], object>(
  'leagues.claim_date',
  `INSERT INTO holdem_league_dates AS note (league_id, date, game_id) VALUES ($1, $2, $3)
   ON CONFLICT (league_id, date) DO UPDATE SET game_id = $3, refusal = NULL, missed_start = NULL
   WHERE note.game_id IS NULL RETURNING date`,
);

const REFUSE = statement<[...Key, refusal: string]>(
  'leagues.refuse_date',
  `INSERT INTO holdem_league_dates AS note (league_id, date, refusal) VALUES ($1, $2, $3)
   ON CONFLICT (league_id, date) DO UPDATE SET refusal = $3 WHERE note.game_id IS NULL`,
);

const MISS = statement<[...Key, startsAt: Date], object>(
  'leagues.miss_date',
  `INSERT INTO holdem_league_dates AS note (league_id, date, missed_start) VALUES ($1, $2, $3)
   ON CONFLICT (league_id, date) DO UPDATE SET missed_start = $3, told = false
   WHERE note.game_id IS NULL AND note.missed_start IS DISTINCT FROM $3 RETURNING date`,
);

// The lock makes this wait for an organizer's change, and then match nothing. Nor does it match once another pod has
// given the date a new game, which would be forgotten and opened a second time.
const FOLLOW = statement<
  [
    ...Key,
    revision: number,
    gameId: string | null,
    waitingSince: Date | null,
    settled: boolean,
    seenGameId: string | null,
  ]
>(
  'leagues.follow_date',
  `UPDATE holdem_league_dates SET game_id = $4, waiting_since = $5, settled = $6, changed = false
   WHERE league_id = (SELECT id FROM holdem_leagues WHERE id = $1 AND revision = $3 FOR SHARE)
     AND date = $2 AND game_id = $7`,
);

/** The dates of a league that have been skipped, moved or opened. */
@Injectable()
export class DateStore {
  constructor(private readonly db: Database) {}

  /** Those that may still matter. */
  notes(leagueId: string, nowMs: number, db: Queryable = this.db): Promise<DateNote[]> {
    return db.run(NOTES, leagueId, new Date(nowMs));
  }

  async change(tx: Queryable, key: Key, skipped: boolean, movedTo: Date | null): Promise<void> {
    await tx.run(CHANGE, ...key, skipped, movedTo);
  }

  /** The schedule has changed under the games that are open. */
  async changeAll(tx: Queryable, leagueId: string): Promise<void> {
    await tx.run(CHANGE_ALL, leagueId);
  }

  /** False if the date has its game already. */
  async claim(tx: Queryable, key: Key, gameId: string): Promise<boolean> {
    return (await tx.run(CLAIM, ...key, gameId)).length > 0;
  }

  async refuse(key: Key, code: string): Promise<void> {
    await this.db.run(REFUSE, ...key, code);
  }

  /** Notes that a date's game was never opened. False if that is known, or if it was. */
  async miss(key: Key, startsAtMs: number): Promise<boolean> {
    return (await this.db.run(MISS, ...key, new Date(startsAtMs))).length > 0;
  }

  /** Notes what has become of a date's game, unless the league has changed since it was read. */
  async follow(
    { id, revision }: League,
    seen: DateNote,
    news: Partial<Pick<DateNote, 'gameId' | 'waitingSince' | 'settled'>>,
  ): Promise<void> {
    const { date, gameId, waitingSince, settled } = { ...seen, ...news };
    await this.db.run(FOLLOW, id, date, revision, gameId, waitingSince, settled, seen.gameId);
  }
}
