import { Injectable } from '@nestjs/common';
import { chatWordsFor, type Member } from '../identity/index.js';
import { languageOf, say, type Words } from '../language/index.js';
import { Clock, Problem, Settings } from '../platform/index.js';
import {
  leaguePath,
  type CreatedTable,
  type LeagueChoices,
  type LeagueDetails,
  type LeagueSummary,
} from '../protocol/index.js';
import { SecurityLog } from '../security-log/index.js';
import { TableAccess, Tables } from '../tables/index.js';
import { LeagueStore, type League } from './league-store.js';
import { Roster } from './roster.js';
import { calendarOf } from './schedule/calendar.js';
import { DateStore } from './schedule/date-store.js';
import { fixturesAfter } from './schedule/fixtures.js';
import { GameOpener, requestOf } from './schedule/game-opener.js';
import { whyNotOpened } from './schedule/not-opened.js';
import { Seasons } from './standings/seasons.js';

export const UPCOMING_GAMES = 30;

/** The same answer for a league that does not exist and for one that the caller may not see. */
export function leagueNotFound(): Problem {
  return new Problem(404, 'not_found', say('refusal.league.notFound'));
}

export function leagueEnded(): Problem {
  return new Problem(409, 'league_ended', say('refusal.league.ended'));
}

const iso = (atMs: number): string => new Date(atMs).toISOString();

/** What anyone who may see a league can do. */
@Injectable()
export class Leagues {
  constructor(
    private readonly store: LeagueStore,
    private readonly roster: Roster,
    private readonly dates: DateStore,
    private readonly seasons: Seasons,
    private readonly opener: GameOpener,
    private readonly tables: Tables,
    private readonly access: TableAccess,
    private readonly securityLog: SecurityLog,
    private readonly settings: Settings,
    private readonly clock: Clock,
  ) {}

  /** A look that only the admin role allows is logged first. */
  async require(member: Member, id: string): Promise<League> {
    const open = await this.store.loadFor({ ...member, roles: [] }, id);
    if (open) return open;
    const league = await this.store.loadFor(member, id);
    if (!league) throw leagueNotFound();
    await this.securityLog.noteRead(member, 'look_at_league', { leagueId: league.id });
    return league;
  }

  /** Those that go on come first. */
  async list(member: Member): Promise<LeagueSummary[]> {
    return (await this.store.listFor(member)).map(summaryOf);
  }

  async details(member: Member, league: League, t: Words = chatWordsFor(member)): Promise<LeagueDetails> {
    const { id, visibility, ranksLosses, game } = league;
    const nowMs = this.clock.nowMs();
    const fixtures = fixturesAfter(league, await this.dates.notes(id, nowMs), nowMs, UPCOMING_GAMES);
    const { organizer, joined, hidden } = await this.roster.partOf(id, member.id);
    const openGames = await this.store.openGamesFor(member, id);
    const seasons = await this.seasons.of(league);
    return {
      ...summaryOf(league),
      visibility,
      ranksLosses,
      table: game,
      organizers: await this.roster.organizers(id),
      upcoming: fixtures.flatMap(({ status, startsAtMs }) => (status === 'skipped' ? [] : iso(startsAtMs))),
      dates: fixtures.map(({ date, startsAtMs, status, note }) => ({
        date,
        startsAt: iso(startsAtMs),
        status,
        refusal: note?.refusal ? whyNotOpened(note.refusal)(t) : undefined,
      })),
      openGames: openGames.map(({ tableId, startsAtMs }) => ({
        tableId,
        startsAt: startsAtMs ? iso(startsAtMs) : null,
      })),
      seasons: seasons.map(({ number, to, champions }) => ({
        number,
        endedAt: to?.toISOString() ?? null,
        champions,
      })),
      you: { organizes: organizer || member.roles.includes('admin'), joined, hidden },
    };
  }

  async calendar(league: League): Promise<string> {
    const nowMs = this.clock.nowMs();
    return calendarOf(league, await this.dates.notes(league.id, nowMs), this.urlOf(league.id), nowMs);
  }

  /** Someone who joins is also let into the game that is open for the next date. */
  async choose(member: Member, league: League, choices: LeagueChoices): Promise<void> {
    await this.roster.choose(league.id, member.id, choices);
    if (!choices.joined) return;
    for (const { gameId, settled } of await this.dates.notes(league.id, this.clock.nowMs()))
      if (gameId !== null && !settled) await this.access.add(gameId, [member.id]);
  }

  /** Opens a game now, outside the schedule, with the member as its host. */
  async openGame(member: Member, league: League): Promise<CreatedTable> {
    if (league.endedAt) throw leagueEnded();
    return this.tables.create(member, requestOf(league), await this.opener.invitationOfRegulars(league));
  }

  urlOf(leagueId: string): string {
    return this.settings.publicUrl + leaguePath(leagueId);
  }
}

function summaryOf({ id, name, conversationId, locale, schedule, endedAt }: League): LeagueSummary {
  return {
    leagueId: id,
    name,
    conversationId,
    language: languageOf(locale),
    schedule,
    ended: endedAt !== null,
  };
}
