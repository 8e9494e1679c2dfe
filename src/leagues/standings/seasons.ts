import { Injectable } from '@nestjs/common';
import { say } from '../../language/index.js';
import { Database, Problem, statement, type Queryable } from '../../platform/index.js';
import { BOARDS, type LeagueSeason } from '../../protocol/index.js';
import type { League } from '../league-store.js';
import { peopleOf } from '../roster.js';
import { ranked } from './ranking.js';
import type { Span } from './scores.js';
import { Tallies } from './tallies.js';

export type Season = Span & Omit<LeagueSeason, 'endedAt'>;

// Champions are kept as ids, so that a name follows an erasure, and a title passes to nobody when its holder hides.
const PAST_SEASONS = statement<[leagueId: string], Omit<Season, 'from'>>(
  'leagues.past_seasons',
  `WITH hiding AS (SELECT person FROM (${peopleOf('$1')}) people WHERE hidden)
   SELECT number, ended_at AS to, (
     SELECT coalesce(jsonb_agg(DISTINCT jsonb_build_object('board', board, 'memberId', id, 'name', name)), '[]')
     FROM jsonb_to_recordset(champions) AS (board text, "memberId" uuid)
          JOIN members ON id = (ids_of_person("memberId"))[1]
     WHERE id NOT IN (TABLE hiding)) AS champions
   FROM holdem_league_seasons WHERE league_id = $1 ORDER BY number`,
);

const END_SEASON = statement<[leagueId: string, number: number, at: Date, champions: string]>(
  'leagues.end_season',
  'INSERT INTO holdem_league_seasons (league_id, number, ended_at, champions) VALUES ($1, $2, $3, $4)',
);

/** A game counts for the season in which it ends. */
@Injectable()
export class Seasons {
  constructor(
    private readonly db: Database,
    private readonly tallies: Tallies,
  ) {}

  /** Oldest first. The last is under way, unless the league has ended. */
  async of(league: League, db: Queryable = this.db): Promise<Season[]> {
    const past = await db.run(PAST_SEASONS, league.id);
    const present = league.endedAt ? [] : [{ number: past.length + 1, to: null, champions: [] }];
    return [...past, ...present].map((season, index) => ({ ...season, from: past[index - 1]?.to ?? null }));
  }

  /** The latest, unless a number is given. */
  async require(league: League, number?: number, db: Queryable = this.db): Promise<Season> {
    const seasons = await this.of(league, db);
    const season = seasons.at((number ?? 0) - 1);
    if (season) return season;
    throw new Problem(404, 'unknown_season', say('refusal.league.unknownSeason', { season: seasons.length }));
  }

  /** For a league that the transaction holds. False, with nothing written, if the season has seen no game. */
  async end(tx: Queryable, league: League, { number, from }: Season, to: Date): Promise<boolean> {
    const champions = [];
    let wasPlayed = false;
    for (const board of BOARDS) {
      const totals = await this.tallies.totalsOf(tx, league, board, { from, to });
      wasPlayed ||= totals.length > 0;
      const leaders = ranked(totals).filter(({ rank, points }) => rank === 1 && points > 0);
      champions.push(...leaders.map(({ memberId }) => ({ board, memberId })));
    }
    // A league has at least one season to show.
    if (wasPlayed || (league.endedAt && number === 1))
      await tx.run(END_SEASON, league.id, number, to, JSON.stringify(champions));
    return wasPlayed;
  }
}
