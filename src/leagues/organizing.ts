import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { Members, type Member } from '../identity/index.js';
import { languageOf, say } from '../language/index.js';
import {
  Clock,
  Database,
  Ids,
  invalidField,
  Problem,
  Settings,
  zoneOf,
  type Transaction,
} from '../platform/index.js';
import type {
  ChangeDateRequest,
  ChangeLeagueRequest,
  CreateLeagueRequest,
  LeagueSchedule,
} from '../protocol/index.js';
import { SecurityLog } from '../security-log/index.js';
import { House, sharedLocaleOf, TableLanguages, Tables, type LanguageWish } from '../tables/index.js';
import { LeagueStore, type League } from './league-store.js';
import { leagueEnded, leagueNotFound, UPCOMING_GAMES } from './leagues.js';
import { Roster } from './roster.js';
import { DateStore, MAX_MOVE_DAYS } from './schedule/date-store.js';
import { fixturesAfter, startOn } from './schedule/fixtures.js';
import { requestOf } from './schedule/game-opener.js';
import { LeagueSweep } from './schedule/league-sweep.js';
import { Seasons } from './standings/seasons.js';

const MAX_LEAGUES_PER_ORGANIZER = 20;
const DAY_MS = 86_400_000;

/** Gives the league as it is to be saved. */
type Change = (tx: Transaction, league: League, now: Date) => Promise<League>;

/** Founding a league, and what its organizers can do. So can an admin, whose use of that is logged. */
@Injectable()
export class Organizing {
  constructor(
    private readonly db: Database,
    private readonly store: LeagueStore,
    private readonly roster: Roster,
    private readonly dates: DateStore,
    private readonly seasons: Seasons,
    private readonly sweep: LeagueSweep,
    private readonly tables: Tables,
    private readonly languages: TableLanguages,
    private readonly house: House,
    private readonly members: Members,
    private readonly securityLog: SecurityLog,
    private readonly settings: Settings,
    private readonly clock: Clock,
    private readonly ids: Ids,
  ) {}

  async found(
    founder: Member,
    {
      name,
      conversationId,
      visibility,
      ranksLosses,
      table,
      schedule,
      ...wish
    }: CreateLeagueRequest & LanguageWish,
    alongside?: (tx: Transaction, leagueId: string) => Promise<void>,
  ): Promise<League> {
    const league: League = {
      id: this.ids.uuid(),
      org: founder.org,
      conversationId,
      visibility,
      ranksLosses,
      name,
      locale: sharedLocaleOf(founder, wish),
      game: table,
      schedule: scheduleOf(schedule ?? null),
      scheduledAt: new Date(this.clock.nowMs()),
      revision: 0,
      endedAt: null,
    };
    await this.checkGame(founder, league);
    await this.db.transaction(async (tx) => {
      await this.store.add(tx, league);
      await this.nameOrganizers(tx, founder, league, [founder.id]);
      await alongside?.(tx, league.id);
    });
    await this.sweep.tend(league);
    return league;
  }

  async change(member: Member, seen: League, request: ChangeLeagueRequest & LanguageWish): Promise<void> {
    const { organizerIds = [], language = languageOf(seen.locale) } = request;
    const colleagues = await this.members.inOrganization(seen.org, organizerIds);
    const stranger = organizerIds.find((id) => !colleagues.includes(id));
    if (stranger !== undefined)
      throw new Problem(
        400,
        'unknown_member',
        say('refusal.strangerInField', { field: 'organizerIds', id: stranger }),
      );
    const changes = {
      ...(request.name !== undefined && { name: request.name }),
      ...(language !== languageOf(seen.locale) && { locale: sharedLocaleOf(member, request) }),
      ...(request.table && { game: request.table }),
      ...(request.schedule !== undefined && { schedule: scheduleOf(request.schedule) }),
    };
    if (changes.game ?? changes.schedule) await this.checkGame(member, { ...seen, ...changes });
    await this.write(member, seen, async (tx, league, now) => {
      if (organizerIds.length > 0) await this.nameOrganizers(tx, member, league, organizerIds);
      const next = { ...league, ...changes };
      if (isDeepStrictEqual(next.schedule, league.schedule)) return next;
      await this.dates.changeAll(tx, league.id);
      return { ...next, scheduledAt: now };
    });
    if (changes.locale) await this.languages.followLeague(seen.id);
  }

  /** Skips a date, moves it, or puts it back. */
  async changeDate(
    member: Member,
    seen: League,
    date: string,
    { skipped, startsAt }: ChangeDateRequest,
  ): Promise<void> {
    if (skipped && startsAt !== undefined)
      throw invalidField('startsAt', say('refusal.league.skippedHasNoStart'));
    // Its game would be called off, and could not be opened again.
    if (startsAt !== undefined) await this.house.checkStart(seen.org, Date.parse(startsAt));
    return this.write(member, seen, async (tx, league, now) => {
      const notes = await this.dates.notes(league.id, now.getTime(), tx);
      const upcoming = fixturesAfter(league, notes, now.getTime(), UPCOMING_GAMES);
      if (!league.schedule || !upcoming.some((fixture) => fixture.date === date))
        throw new Problem(
          404,
          'unknown_date',
          say('refusal.league.unknownDate', { date, dates: UPCOMING_GAMES }),
        );
      const usualMs = startOn(league.schedule, date);
      const wantedMs = startsAt === undefined ? usualMs : Date.parse(startsAt);
      if (!skipped && wantedMs <= now.getTime())
        throw invalidField('startsAt', say('refusal.league.timePassed'));
      if (Math.abs(wantedMs - usualMs) > MAX_MOVE_DAYS * DAY_MS)
        throw invalidField('startsAt', say('refusal.league.movedTooFar', { days: MAX_MOVE_DAYS }));
      await this.dates.change(
        tx,
        [league.id, date],
        skipped,
        wantedMs === usualMs ? null : new Date(wantedMs),
      );
      return league;
    });
  }

  /** Ending one that is over changes nothing. */
  endSeason(member: Member, seen: League, number: number): Promise<void> {
    return this.write(member, seen, async (tx, league, now) => {
      const season = await this.seasons.require(league, number, tx);
      if (season.to === null && !(await this.seasons.end(tx, league, season, now)))
        throw new Problem(
          409,
          'season_not_played',
          say('refusal.league.seasonNotPlayed', { season: number }),
        );
      return league;
    });
  }

  /** Ends its season too, and calls off the dates that are open. Ending it again changes nothing. */
  async end(member: Member, seen: League): Promise<void> {
    if (seen.endedAt) return;
    await this.write(member, seen, async (tx, league, now) => {
      const ended = { ...league, endedAt: now };
      await this.seasons.end(tx, ended, await this.seasons.require(league, undefined, tx), now);
      await this.dates.changeAll(tx, league.id);
      return ended;
    });
  }

  private async nameOrganizers(
    tx: Transaction,
    by: Member,
    { id }: League,
    memberIds: string[],
  ): Promise<void> {
    const limit = MAX_LEAGUES_PER_ORGANIZER;
    const busyId = this.settings.rateLimits && (await this.store.findAtLimit(tx, id, memberIds, limit));
    if (!busyId) return this.roster.nameOrganizers(tx, id, memberIds);
    const wording =
      busyId === by.id
        ? say('refusal.league.youOrganizeTooMany', { limit })
        : say('refusal.league.theyOrganizeTooMany', { field: 'organizerIds', id: busyId, limit });
    throw new Problem(429, 'too_many_leagues', wording, { limit });
  }

  private async write(member: Member, { id }: League, change: Change): Promise<void> {
    const save = (asAdmin: boolean): Promise<League> =>
      this.db.transaction(async (tx) => {
        const league = await this.store.hold(tx, id);
        if (!league) throw leagueNotFound();
        if (!asAdmin && !(await this.roster.partOf(id, member.id, tx)).organizer)
          throw new Problem(403, 'not_organizer', say('refusal.league.notOrganizer'));
        if (league.endedAt) throw leagueEnded();
        const next = await change(tx, league, new Date(this.clock.nowMs()));
        await this.store.save(tx, next, this.clock.nowMs());
        return { ...next, revision: league.revision + 1 };
      });
    const asAdmin = member.roles.includes('admin') && !(await this.roster.partOf(id, member.id)).organizer;
    const saved = asAdmin
      ? await this.securityLog.record(member, 'change_league', { leagueId: id }, () => save(true))
      : await save(false);
    // The sweep would, a little later.
    await this.sweep.tend(saved);
  }

  /** Refuses now what would otherwise be refused every week. */
  private async checkGame(host: Member, league: League): Promise<void> {
    const nowMs = this.clock.nowMs();
    const [next] = fixturesAfter(league, [], nowMs + 60_000, 1);
    await this.tables.check(host, requestOf(league, next?.startsAtMs)).catch((error: unknown) => {
      // Without a schedule, the hour at which the league is made says nothing of when it plays.
      if (next || !(error instanceof Problem) || error.code !== 'outside_hours') throw error;
    });
  }
}

function scheduleOf(given: LeagueSchedule | null): LeagueSchedule | null {
  return given && { ...given, zone: zoneOf(given.zone, 'schedule.zone') };
}
