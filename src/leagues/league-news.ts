import { Injectable } from '@nestjs/common';
import type { Wording } from '../language/index.js';
import { Clock, Database, statement } from '../platform/index.js';
import { whyNotOpened } from './schedule/not-opened.js';

/** Whatever is older is no longer news. */
export const NEWS_FOR_MS = 7 * 86_400_000;

export type News = { leagueId: string } & (
  | { type: 'seasonEnded'; number: number }
  /** Without a `refusal`, no pod could try. */
  | { type: 'gameMissed'; startsAt: Date; refusal: Wording | null }
);

// Every pod asks, and the update gives each row to one of them.
const TAKE_SEASONS = statement<[since: Date], News>(
  'leagues.take_ended_seasons',
  `UPDATE holdem_league_seasons SET told = true WHERE NOT told AND ended_at > $1
   RETURNING league_id AS "leagueId", 'seasonEnded' AS type, number`,
);

const TAKE_MISSED = statement<[since: Date], { leagueId: string; startsAt: Date; refusal: string | null }>(
  'leagues.take_missed_dates',
  `UPDATE holdem_league_dates SET told = true WHERE NOT told AND missed_start > $1
   RETURNING league_id AS "leagueId", missed_start AS "startsAt", refusal`,
);

/** What a league's people should hear of, and no game's card will tell them. */
@Injectable()
export class LeagueNews {
  constructor(
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Each piece is given out once. */
  async *take(): AsyncGenerator<News> {
    const since = new Date(this.clock.nowMs() - NEWS_FOR_MS);
    yield* await this.db.run(TAKE_SEASONS, since);
    for (const { refusal, ...date } of await this.db.run(TAKE_MISSED, since))
      yield { ...date, type: 'gameMissed', refusal: refusal === null ? null : whyNotOpened(refusal) };
  }
}
