import { Injectable } from '@nestjs/common';
import { DateTime } from 'luxon';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { LeagueBoards, Leagues, LeagueStore, Organizing, Roster, type League } from '../../leagues/index.js';
import { Clock, Problem } from '../../platform/index.js';
import {
  BOARDS,
  MAX_CO_HOSTS,
  ordinal,
  scheduleText,
  type LeagueDate,
  type LeagueDetails,
  type PrivateReply,
} from '../../protocol/index.js';
import { LiveCards } from '../cards/live-cards.js';
import { ask, Question } from '../commands/reading/question.js';
import type { Facts } from '../commands/reading/vocabulary.js';
import { reply } from '../commands/replies.js';
import { RequestStore } from '../commands/request-store.js';
import { gameTimesOf, timesOf } from '../commands/times.js';
import { conversationIdOf, type CommandRequest } from '../platforms/adapter.js';
import { parseLeagueCommand, type LeagueCommand } from './league-command.js';
import { leagueHelpText } from './league-help.js';
import { LeagueHomes } from './league-homes.js';
import { BOARD_TITLES, championsText, gamesText, lossesText, pointsText, rowText } from './league-texts.js';

const LEADERS_LISTED = 10;
const LEAGUES_LISTED = 5;
const names = new Intl.ListFormat('en');

const CHOICES = {
  join: [{ joined: true }, 'You have joined, and will be reminded of each game.'],
  leave: [
    { joined: false },
    'You have left, and get no more reminders. To leave the standings too, type /poker league hide.',
  ],
  hide: [{ hidden: true }, 'You are hidden from the standings. Only you see your own score.'],
  show: [{ hidden: false }, 'You are no longer hidden from the standings.'],
} as const;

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
    { name, table, schedule, ranksLosses }: LeagueCommand & { type: 'found' },
    present: League | undefined,
  ): Promise<PrivateReply> {
    if (present && !present.endedAt) ask('club.ask.alreadyOne', { name: present.name });
    const conversationId = conversationIdOf(request.platform, request.conversation);
    const wanted = { name, table, schedule, ranksLosses, conversationId, visibility: 'invited' } as const;
    const league = await this.organizing.found(request.member, wanted, (tx, id) =>
      this.homes.settle(id, request, tx),
    );
    const next = schedule ? 'Each game is posted here a day before.' : 'Open a game with /poker league game.';
    return this.about(request, league, `You have started a league. ${next}`);
  }

  private async obey(request: CommandRequest, order: Order, league: League): Promise<PrivateReply | null> {
    const { member, mentioned } = request;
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
        const [choices, text] = CHOICES[order.type];
        await this.leagues.choose(member, league, choices);
        return answer(league, order.type === 'join' ? `${text} ${lossesText(league.ranksLosses)}` : text);
      }
      case 'game': {
        const { tableId } = await this.leagues.openGame(member, league);
        await this.homes.addCards();
        this.cards.showSoon(tableId);
        return reply(`You have opened a game of “${league.name}”.`, [
          { tableId, label: 'Take a seat', button: 'join' },
        ]);
      }
      case 'skip':
        await this.organizing.changeDate(member, league, nextDateOf(await details()).date, { skipped: true });
        return this.about(request, league, 'That game is skipped, and any entry is refunded.');
      case 'move': {
        const next = nextDateOf(await details());
        const startsAt = this.newStartOf(next, order.when, request.zone ?? league.schedule?.zone);
        await this.organizing.changeDate(member, league, next.date, { skipped: false, startsAt });
        return { ...answer(league, 'You have moved the next game.'), startsAt: Date.parse(startsAt) };
      }
      case 'schedule':
      case 'unschedule': {
        const minutes = league.schedule?.minutes;
        const schedule =
          order.type === 'schedule'
            ? { ...order.schedule, minutes: order.schedule.minutes ?? minutes }
            : null;
        await this.organizing.change(member, league, { schedule });
        return this.about(request, league, 'You have changed the schedule.');
      }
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
        const champions = (await details()).seasons.slice(number - 1, number).flatMap(championsText);
        return answer(league, [`Season ${number} is over, and the next has begun.`, ...champions].join(' '));
      }
      case 'askToEnd':
        return reply(`That cannot be undone. To end “${league.name}”, type /poker league end for good.`);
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
    const { name, table, schedule, ended, organizers, seasons, upcoming } = await this.leagues.details(
      member,
      league,
    );
    const length = schedule?.minutes ? `, for ${schedule.minutes} minutes` : '';
    const lines = [
      ...news,
      ended
        ? `“${name}” has ended. Its standings stay.`
        : `“${name}” plays ${gamesText(table)}${schedule ? ` on ${scheduleText(schedule)}${length}` : ', with no schedule'}.`,
      ...(organizers.length > 0
        ? [`Organized by ${names.format(organizers.map((each) => each.name))}.`]
        : []),
      lossesText(league.ranksLosses),
      ...seasons
        .filter(({ endedAt }) => endedAt !== null)
        .slice(-1)
        .flatMap(championsText),
    ];
    return { ...answer(league, lines.join('\n')), ...(upcoming[0] && { startsAt: Date.parse(upcoming[0]) }) };
  }

  private async standings(member: Member, league: League): Promise<PrivateReply> {
    const lines = [];
    let number = 1;
    for (const board of BOARDS) {
      const { season, rows, own } = await this.boards.page(league, member, { board, limit: LEADERS_LISTED });
      number = season;
      if (rows.length === 0 && !own) continue;
      lines.push(`${BOARD_TITLES[board]}:`, ...rows.map((row) => rowText(board, row)));
      if (own && !rows.some(({ memberId }) => memberId === own.memberId))
        lines.push(
          `You: ${pointsText(board, own.points)}, ${own.rank ? ordinal(own.rank) : 'which only you see'}.`,
        );
    }
    if (lines.length === 0) lines.push('There is nobody to list yet.');
    return answer(league, [`“${league.name}”, season ${number}`, ...lines].join('\n'));
  }
}

function answer({ id }: League, text: string): PrivateReply {
  return reply(text, [{ tableId: id, league: true, label: 'Open the league', button: 'watch' }]);
}

function nextDateOf({ dates }: LeagueDetails): LeagueDate {
  const next = dates.find(({ status }) => status !== 'skipped');
  if (!next) throw new Problem(404, 'unknown_date', 'The league has no game on its schedule.');
  return next;
}
