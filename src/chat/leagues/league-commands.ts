import { Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { say, type Words } from '../../language/index.js';
import { LeagueBoards, Leagues, LeagueStore, Organizing, Roster, type League } from '../../leagues/index.js';
import { Clock, Problem } from '../../platform/index.js';
import {
  BOARDS,
  MAX_CO_HOSTS,
  sayName,
  type LeagueDate,
  type LeagueDetails,
  type PrivateReply,
} from '../../protocol/index.js';
import { LiveCards } from '../cards/live-cards.js';
import { ask, Question } from '../commands/reading/question.js';
import type { Facts } from '../commands/reading/vocabulary.js';
import { paragraph, reply } from '../commands/replies.js';
import { RequestStore } from '../commands/request-store.js';
import { gameTimesOf, timesOf } from '../commands/times.js';
import { conversationIdOf, type CommandRequest } from '../platforms/adapter.js';
import { parseLeagueCommand, type LeagueCommand } from './league-command.js';
import { leagueHelpText } from './league-help.js';
import { LeagueHomes } from './league-homes.js';
import { championsText, languageText, lossesText, playsText, pointsText, rowText } from './league-texts.js';

const LEADERS_LISTED = 10;
const LEAGUES_LISTED = 5;

const CHOICES = {
  join: { joined: true },
  leave: { joined: false },
  hide: { hidden: true },
  show: { hidden: false },
};

type Order = Exclude<LeagueCommand, { type: 'found' }>;

/** `/poker league` and `/poker standings`. */
@Injectable()
export class LeagueCommands {
  constructor(
    private readonly leagues: Leagues,
    private readonly organizing: Organizing,
    private readonly boards: LeagueBoards,
    private readonly store: LeagueStore,
    private readonly roster: Roster,
    private readonly homes: LeagueHomes,
    private readonly requests: RequestStore,
    private readonly cards: LiveCards,
    private readonly clock: Clock,
  ) {}

  /** Answers as `PokerCommands.run` does. */
  async run(request: CommandRequest): Promise<PrivateReply | null> {
    const t = chatWordsFor(request.member);
    try {
      const command = parseLeagueCommand(request.text, { nowMs: this.clock.nowMs(), zone: request.zone }, t);
      if (command.type === 'help') return reply(leagueHelpText(t));
      if (request.mentioned.length > 0 !== (command.type === 'organizers'))
        ask('club.ask.namesOnlyOrganizers', { command: '/poker league organizer @someone' });
      const league = await this.leagueAt(request);
      const onlyReads = command.type === 'standings' || command.type === 'about';
      if (!onlyReads && !(await this.requests.claim(request))) return null;
      if (command.type === 'found') return await this.found(request, command, league);
      if (!league)
        ask('club.ask.noLeague', { command: '/poker league new', when: 'every thursday at 17:00' });
      return await this.obey(request, command, league);
    } catch (error) {
      if (error instanceof Question)
        return reply(t('command.read.withHelp', { question: error.wording, command: '/poker league help' }));
      throw error;
    }
  }

  /** The standings of the first few leagues that the member may see, and that go on. */
  async standingsFor(member: Member): Promise<string[]> {
    const listed = (await this.leagues.list(member)).filter(({ ended }) => !ended).slice(0, LEAGUES_LISTED);
    return Promise.all(
      listed.map(
        async ({ leagueId }) =>
          (await this.standings(member, await this.leagues.require(member, leagueId))).text,
      ),
    );
  }

  /** Whoever speaks in a league's home is let in, as a press on a card lets them in at its table. */
  private async leagueAt(request: CommandRequest): Promise<League | undefined> {
    const { member } = request;
    for (const { id, isHome } of await this.homes.leaguesAt(request)) {
      if (isHome) await this.roster.choose(id, member.id, {});
      const league = await this.store.loadFor(member, id);
      if (!league) continue;
      // Slack's newest address is the likeliest to work.
      if (isHome || (await this.roster.partOf(id, member.id)).organizer) await this.homes.settle(id, request);
      return league;
    }
    return undefined;
  }

  private async found(
    request: CommandRequest,
    { name, table, schedule, ranksLosses, language }: LeagueCommand & { type: 'found' },
    present: League | undefined,
  ): Promise<PrivateReply> {
    if (present && !present.endedAt) ask('club.ask.alreadyOne', { name: present.name });
    const conversationId = conversationIdOf(request.platform, request.conversation);
    const wanted = {
      name,
      table,
      schedule,
      ranksLosses,
      language,
      conversationId,
      visibility: 'invited',
    } as const;
    const league = await this.organizing.found(request.member, wanted, (tx, id) =>
      this.homes.settle(id, request, tx),
    );
    const t = chatWordsFor(request.member);
    const next = schedule ? t('club.founded.scheduled') : t('club.founded.unscheduled');
    return this.about(
      request,
      league,
      paragraph(t('club.founded.done'), next, language && languageText(t, language)),
    );
  }

  private async obey(request: CommandRequest, order: Order, league: League): Promise<PrivateReply | null> {
    const { member, mentioned } = request;
    const t = chatWordsFor(member);
    const details = (): Promise<LeagueDetails> => this.leagues.details(member, league);
    switch (order.type) {
      case 'help':
      case 'about':
        return this.about(request, league);
      case 'standings':
        return this.standings(request.member, league);
      case 'join':
      case 'leave':
      case 'hide':
      case 'show': {
        await this.leagues.choose(member, league, CHOICES[order.type]);
        const losses = order.type === 'join' && lossesText(t, league.ranksLosses);
        return answer(t, league, paragraph(t(`club.chose.${order.type}`), losses));
      }
      case 'game': {
        const { tableId } = await this.leagues.openGame(member, league);
        await this.homes.addCards();
        this.cards.showSoon(tableId);
        return reply(t('club.gameOpened', { name: league.name }), [
          { tableId, label: t('command.link.takeSeat'), button: 'join' },
        ]);
      }
      case 'skip':
        await this.organizing.changeDate(member, league, nextDateOf(await details()).date, { skipped: true });
        return this.about(request, league, t('club.gameSkipped'));
      case 'move': {
        const next = nextDateOf(await details());
        const startsAt = this.newStartOf(next, order.when, request.zone ?? league.schedule?.zone);
        await this.organizing.changeDate(member, league, next.date, { skipped: false, startsAt });
        return { ...answer(t, league, t('club.gameMoved')), startsAt: Date.parse(startsAt) };
      }
      case 'schedule':
      case 'unschedule': {
        const minutes = league.schedule?.minutes;
        const schedule =
          order.type === 'schedule'
            ? { ...order.schedule, minutes: order.schedule.minutes ?? minutes }
            : null;
        await this.organizing.change(member, league, { schedule });
        return this.about(request, league, t('club.scheduleChanged'));
      }
      case 'language':
        await this.organizing.change(member, league, { language: order.language });
        return answer(t, league, languageText(t, order.language));
      case 'organizers': {
        const present = (await details()).organizers.map(({ memberId }) => memberId);
        const organizerIds = [...new Set([...present, ...mentioned.map(({ id }) => id)])];
        if (organizerIds.length > MAX_CO_HOSTS) ask('club.ask.tooManyOrganizers', { max: MAX_CO_HOSTS });
        await this.organizing.change(member, league, { organizerIds });
        return this.about(request, league);
      }
      case 'endSeason': {
        const number = (await details()).seasons.length;
        await this.organizing.endSeason(member, league, number);
        const champions = (await details()).seasons
          .slice(number - 1, number)
          .flatMap((season) => championsText(t, season));
        return answer(t, league, paragraph(t('club.seasonEnded', { season: number }), ...champions));
      }
      case 'askToEnd':
        return reply(t('club.confirmEnd', { name: league.name, command: '/poker league end for good' }));
      case 'end':
        await this.organizing.end(member, league);
        return this.about(request, league);
    }
  }

  /** A time without a day keeps the game on its day. */
  private newStartOf({ startsAt }: LeagueDate, when: Facts, zone: string | undefined): string {
    const nowMs = this.clock.nowMs();
    const itsDayMs = DateTime.fromISO(startsAt, { zone }).startOf('day').toMillis();
    const times = timesOf(when, { zone, nowMs: when.day === undefined ? Math.max(nowMs, itsDayMs) : nowMs });
    const wanted = gameTimesOf(times, nowMs);
    if (!wanted.startsAt || wanted.endsAt)
      ask('club.ask.onlyNewStart', { command: '/poker league move to friday 12:30' });
    return wanted.startsAt;
  }

  private async about({ member }: CommandRequest, { id }: League, ...news: string[]): Promise<PrivateReply> {
    const league = await this.leagues.require(member, id);
    const t = chatWordsFor(member);
    const details = await this.leagues.details(member, league);
    const { organizers, seasons, upcoming } = details;
    const lines = [
      ...news,
      playsText(t, details),
      ...(organizers.length > 0
        ? [t('club.about.organizers', { names: t.list(organizers.map(({ name }) => sayName(t, name))) })]
        : []),
      lossesText(t, league.ranksLosses),
      ...seasons
        .filter(({ endedAt }) => endedAt !== null)
        .slice(-1)
        .flatMap((season) => championsText(t, season)),
    ];
    return {
      ...answer(t, league, lines.join('\n')),
      ...(upcoming[0] && { startsAt: Date.parse(upcoming[0]) }),
    };
  }

  private async standings(member: Member, league: League): Promise<PrivateReply> {
    const t = chatWordsFor(member);
    const lines = [];
    let number = 1;
    for (const board of BOARDS) {
      const { season, rows, own } = await this.boards.page(league, member, { board, limit: LEADERS_LISTED });
      number = season;
      if (rows.length === 0 && !own) continue;
      lines.push(t(`club.standings.heading.${board}`), ...rows.map((row) => rowText(t, board, row)));
      if (!own || rows.some(({ memberId }) => memberId === own.memberId)) continue;
      const score = pointsText(t, board, own.points);
      lines.push(
        own.rank
          ? t('club.standings.own', { score, place: own.rank })
          : t('club.standings.ownUnlisted', { score }),
      );
    }
    if (lines.length === 0) lines.push(t('club.standings.empty'));
    return answer(
      t,
      league,
      [t('club.standings.title', { name: league.name, season: number }), ...lines].join('\n'),
    );
  }
}

function answer(t: Words, { id }: League, text: string): PrivateReply {
  return reply(text, [{ tableId: id, league: true, label: t('club.link.open'), button: 'watch' }]);
}

function nextDateOf({ dates }: LeagueDetails): LeagueDate {
  const next = dates.find(({ status }) => status !== 'skipped');
  if (!next) throw new Problem(404, 'unknown_date', say('club.noDate'));
  return next;
}
