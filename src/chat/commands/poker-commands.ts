import { Injectable } from '@nestjs/common';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { Clock } from '../../platform/index.js';
import { awaitsStart, sayName, type PrivateReply, type TableLink } from '../../protocol/index.js';
import { BuyIns } from '../../seats/index.js';
import { GameNight, Invitations, TableAccess, Tables, Timetable } from '../../tables/index.js';
import { Wallet } from '../../wallet/index.js';
import { PostedCards } from '../cards/posted-cards.js';
import { GameForms } from '../forms/game-forms.js';
import { isLeagueCommand } from '../leagues/league-command.js';
import { LeagueCommands } from '../leagues/league-commands.js';
import { conversationIdOf, type CommandRequest, type Press } from '../platforms/adapter.js';
import { withoutCommandWord } from '../platforms/entities.js';
import { ChatPlay } from '../play/chat-play.js';
import { PlayCommands } from '../play/play-commands.js';
import { parsePlay } from '../play/play-words.js';
import { gameText, stakesText, termList } from '../wording/index.js';
import { parseCommand, type PokerCommand, type Which } from './command.js';
import { GamePoster } from './game-poster.js';
import { closingText, leavingText, linksTo } from './texts/game-texts.js';
import { helpText } from './texts/help.js';
import { LanguageCommand, parseLanguage } from './language-command.js';
import { openedText, timeTerms } from './texts/opened.js';
import { outsiderMentioned, paragraph, reply } from './replies.js';
import { RequestStore } from './request-store.js';
import { fits, MAX_LISTED_TABLES, TableFinder } from './table-finder.js';
import { TableStarter } from './table-starter.js';
import { gameTimesOf } from './times.js';

/** Carries out commands and button presses, the same on every platform. */
@Injectable()
export class PokerCommands {
  constructor(
    private readonly tables: Tables,
    private readonly access: TableAccess,
    private readonly invitations: Invitations,
    private readonly buyIns: BuyIns,
    private readonly wallet: Wallet,
    private readonly gameNight: GameNight,
    private readonly starter: TableStarter,
    private readonly finder: TableFinder,
    private readonly requests: RequestStore,
    private readonly cards: PostedCards,
    private readonly poster: GamePoster,
    private readonly forms: GameForms,
    private readonly leagues: LeagueCommands,
    private readonly language: LanguageCommand,
    private readonly timetable: Timetable,
    private readonly play: ChatPlay,
    private readonly playCommands: PlayCommands,
    private readonly clock: Clock,
  ) {}

  /**
   * Gives the answer for the sender alone, or null when the card says it all or the command has been carried
   * out before. It never waits for a platform. A refusal is thrown as a `Problem`.
   */
  run(request: CommandRequest): Promise<PrivateReply | null> {
    return this.obey({ ...request, text: withoutCommandWord(request.text) });
  }

  /** Whoever presses the card in its own conversation is admitted. Elsewhere they must have been invited. */
  async press({ platform, conversation, member, tableId, button }: Press): Promise<PrivateReply> {
    const { table } = await this.access.requireInOrganization(member, tableId);
    const [card] = await this.cards.placesOf(tableId);
    if (card?.conversationId === conversationIdOf(platform, conversation))
      await this.access.admit(member, tableId);
    // Someone whose invitation the host has withdrawn stays out.
    await this.access.require(member, tableId);

    const t = chatWordsFor(member);
    const isTournament = table.rules.mode === 'tournament';
    if (table.status === 'closed') {
      const text = isTournament ? t('command.press.tournamentOver') : t('command.press.tableClosed');
      return reply(text, [{ tableId, label: t('command.link.seeEnd'), button: 'watch' }]);
    }
    if (button === 'start') return this.begin(member, tableId);
    const label =
      button === 'join'
        ? t('command.link.takeSeat')
        : t(isTournament ? 'command.link.watchTournament' : 'command.link.watchTable');
    const answer = reply(t('command.press.linkSignsIn'), [{ tableId, label, button }]);
    return button === 'join' ? { ...answer, ...(await this.play.offer(platform, member, tableId)) } : answer;
  }

  private async obey(request: CommandRequest): Promise<PrivateReply | null> {
    const { member, text, mentioned, zone } = request;
    if (mentioned.some(({ org }) => org !== member.org)) throw outsiderMentioned();
    const t = chatWordsFor(member);
    if (isLeagueCommand(text)) return this.leagues.run(request);
    const aboutLanguage = mentioned.length === 0 ? parseLanguage(text) : null;
    if (aboutLanguage) return this.language.run(request, aboutLanguage);
    const played = mentioned.length === 0 ? parsePlay(text, t) : null;
    if (played) return this.playCommands.run(request, played);
    const command = parseCommand(text, mentioned.length, { nowMs: this.clock.nowMs(), zone }, t);
    switch (command.type) {
      case 'hint':
        return reply(command.text);
      case 'help':
        return reply(helpText(t));
      case 'tables':
        return this.list(request);
      case 'balance':
        return this.balance(member);
      case 'form':
        return this.forms.offer(request);
      case 'open':
        return this.open(request, command);
      default:
        // Carried out again, these would move on to the member's next table.
        if (!(await this.requests.claim(request))) return null;
        if (command.type === 'post') return this.poster.post(request, command);
        if (command.type === 'move') return this.move(request, command);
        return command.type === 'leave' || command.type === 'close'
          ? this[command.type](request, command)
          : this[command.type](request);
    }
  }

  private async open(
    request: CommandRequest,
    { game, group }: PokerCommand & { type: 'open' },
  ): Promise<PrivateReply | null> {
    const tableId = await this.starter.start(request, game);
    if (tableId === null) return null;
    const invited = request.mentioned.length > 0 ? await this.inviteTo(request, tableId) : null;
    const t = chatWordsFor(request.member);
    // With nothing to interpret, the card says it all.
    if (['', stakesText(t, game)].includes(request.text.trim())) return invited;

    const table = await this.tables.summary(tableId);
    const practice = game.mode === 'practice';
    const sentences = [
      table && openedText(t, table, game, request.zone),
      (practice || game.entry === 0) && t('command.opened.noWallet'),
      invited?.text,
      group && t(practice ? 'command.opened.groupNotInvited' : 'command.opened.groupCanJoin'),
    ];
    const links: TableLink[] = practice
      ? [{ tableId, label: t('command.link.playBots'), button: 'join' }]
      : [];
    const answer = reply(paragraph(...sentences), links);
    return practice
      ? { ...answer, ...(await this.play.offer(request.platform, request.member, tableId)) }
      : answer;
  }

  private async invite(request: CommandRequest): Promise<PrivateReply> {
    const t = chatWordsFor(request.member);
    const [table, ...others] = await this.finder.toInviteTo(request);
    if (!table) return reply(t('command.invite.noTable'));
    if (others.length > 0) return reply(t('command.invite.several'), linksTo(t, [table, ...others]));
    return this.inviteTo(request, table.tableId);
  }

  private async inviteTo({ member, mentioned }: CommandRequest, tableId: string): Promise<PrivateReply> {
    const t = chatWordsFor(member);
    const guests = new Map(mentioned.map(({ id, name }) => [id, sayName(t, name)]));
    guests.delete(member.id);
    if (guests.size === 0) return reply(t('command.invite.self'));
    const shutOut = await this.invitations.invite(member, tableId, [...guests.keys()]);
    const barred = [...guests].filter(([id]) => shutOut.includes(id)).map(([, name]) => name);
    for (const id of shutOut) guests.delete(id);
    return reply(
      paragraph(
        guests.size > 0 && t('command.invite.done', { names: t.list([...guests.values()]) }),
        barred.length > 0 && t('command.invite.withdrawn', { names: t.list(barred), count: barred.length }),
      ),
    );
  }

  private async start(request: CommandRequest): Promise<PrivateReply> {
    const t = chatWordsFor(request.member);
    const [table, ...others] = await this.finder.toOrder(request, awaitsStart);
    if (!table) return reply(t('command.start.nothingWaiting'));
    if (others.length > 0) return reply(t('command.start.several'), linksTo(t, [table, ...others]));
    return this.begin(request.member, table.tableId);
  }

  private async move(
    request: CommandRequest,
    command: PokerCommand & { type: 'move' },
  ): Promise<PrivateReply> {
    const { times } = command;
    const movesStart = Boolean(times.startsAtMs ?? times.startsInMs);
    const t = chatWordsFor(request.member);
    const [table, ...others] = await this.finder.toOrder(
      request,
      (each) => fits(each, command) && (!movesStart || awaitsStart(each)),
    );
    if (!table) return reply(t(movesStart ? 'command.move.noneWaiting' : 'command.move.noGame'));
    if (others.length > 0) return reply(t('command.move.several'), linksTo(t, [table, ...others]));
    const { tableId, startsAt } = table;
    // A lone "until" was read from now, and the game may be on another day.
    if (!movesStart && times.endsAtMs && startsAt && times.endsAtMs <= startsAt)
      return reply(t('command.move.needsStart', { command: '/poker move to friday 12:30 until 14:00' }));
    await this.timetable.moveAsHost(
      request.member,
      tableId,
      gameTimesOf(times, this.clock.nowMs(), startsAt),
    );
    const moved = (await this.tables.summary(tableId)) ?? table;
    return reply(
      t('command.move.done', {
        gameLabel: gameText(t, moved),
        terms: termList(t, timeTerms(t, moved, times, request.zone)),
      }),
    );
  }

  private async begin(member: Member, tableId: string): Promise<PrivateReply> {
    await this.gameNight.order(member, tableId, { type: 'start' });
    const t = chatWordsFor(member);
    return reply(t('command.start.done'), [{ tableId, label: t('command.link.goToTable'), button: 'watch' }]);
  }

  private async list(request: CommandRequest): Promise<PrivateReply> {
    const t = chatWordsFor(request.member);
    const open = await this.finder.listed(request);
    if (open.length === 0) return reply(t('command.tables.none'));
    const text =
      open.length > MAX_LISTED_TABLES
        ? t('command.tables.some', { count: MAX_LISTED_TABLES })
        : t('command.tables.all');
    return reply(text, linksTo(t, open));
  }

  private async balance(member: Member): Promise<PrivateReply> {
    const t = chatWordsFor(member);
    const balance = await this.wallet.balance(member.org, member.subject);
    if (balance === null) return reply(t('command.balance.unavailable'));
    return reply(t('command.balance.chips', { chips: balance }));
  }

  private async leave(request: CommandRequest, which: Which): Promise<PrivateReply> {
    const t = chatWordsFor(request.member);
    const [table, ...others] = await this.finder.toLeave(request, which);
    if (!table) return reply(t(isNamed(which) ? 'command.leave.noSuchSeat' : 'command.leave.noSeat'));
    if (others.length > 0) return reply(t('command.leave.several'), linksTo(t, [table, ...others]));
    await this.buyIns.leave(request.member, table.tableId);
    return reply(leavingText(t, table));
  }

  private async close(request: CommandRequest, which: Which): Promise<PrivateReply> {
    const t = chatWordsFor(request.member);
    const [table, ...others] = await this.finder.toOrder(request, (each) => fits(each, which));
    if (!table) return reply(t(isNamed(which) ? 'command.close.noSuchTable' : 'command.close.noTable'));
    if (others.length > 0) {
      const mixesGames = others.some((each) => !fits(each, { game: table.rules.game ?? 'holdem' }));
      const text = t('command.close.several', {
        byStakes: mixesGames ? '/poker close 5/10 holdem' : '/poker close 5/10',
        byKind: mixesGames ? '/poker close omaha' : '/poker close tournament',
      });
      return reply(text, linksTo(t, [table, ...others]));
    }
    await this.tables.close(request.member, table.tableId);
    return reply(closingText(t, table));
  }
}

function isNamed({ mode, game, blinds, name }: Which): boolean {
  return (mode ?? game ?? blinds ?? name) !== undefined;
}
