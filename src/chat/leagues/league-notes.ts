import { Injectable } from '@nestjs/common';
import { LeagueBoards, LeagueStore, Roster, Seasons } from '../../leagues/index.js';
import { Database, statement } from '../../platform/index.js';
import type { TableSummary } from '../../protocol/index.js';
import { wordsOf } from '../wording/index.js';
import { championsText, rowText } from './league-texts.js';

const LEADERS_ON_CARD = 5;

const LEAGUE_GAME = statement<[tableId: string], { leagueId: string; closedAt: Date | null }>(
  'chat.league_game',
  `SELECT league_id AS "leagueId", closed_at AS "closedAt" FROM holdem_tables WHERE id = $1 AND league_id IS NOT NULL`,
);

export interface LeagueOnCard {
  notes: string[];
  /** The members whose losses the card may show. */
  consenting: string[];
}

/** What a game's card says of its league: the season, and once the game is over, the standings as it left them. */
@Injectable()
export class LeagueNotes {
  constructor(
    private readonly db: Database,
    private readonly store: LeagueStore,
    private readonly seasons: Seasons,
    private readonly boards: LeagueBoards,
    private readonly roster: Roster,
  ) {}

  async of({ tableId, tournament, locale }: TableSummary): Promise<LeagueOnCard> {
    const [game] = await this.db.run(LEAGUE_GAME, tableId);
    const league = game && (await this.store.load(game.leagueId));
    if (!game || !league) return { notes: [], consenting: [] };
    const t = wordsOf({ locale });
    const { closedAt } = game;
    const consenting = closedAt && league.ranksLosses ? await this.roster.consenting(league.id) : [];
    const seasons = await this.seasons.of(league);
    const season = seasons.find(({ to }) => to === null || (closedAt !== null && closedAt <= to));
    if (!season) return { notes: [], consenting };
    if (closedAt === null) {
      const last = seasons[season.number - 2];
      const counts = t('club.card.countsForSeason', { season: season.number, command: '/poker standings' });
      return { notes: [counts, ...(last ? championsText(t, last) : [])], consenting };
    }
    const board = tournament ? 'tournaments' : 'cash';
    const rows = await this.boards.rows(league, board, { from: season.from, to: closedAt });
    const leaders = rows.slice(0, LEADERS_ON_CARD).map((row) => rowText(t, board, row));
    return {
      notes: rows.length > 0 ? [t('club.card.standings', { season: season.number }), ...leaders] : [],
      consenting,
    };
  }
}
