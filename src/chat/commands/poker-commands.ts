import { Injectable } from '@nestjs/common';
import { formatOf } from '../../engine/index.js';
import { chatWordsFor, type Member } from '../../identity/index.js';
import { Clock } from '../../platform/index.js';
import {
  awaitsStart,
  formatChips,
  type PrivateReply,
  type TableLink,
  type TableSummary,
} from '../../protocol/index.js';
import { BuyIns } from '../../seats/index.js';
import { GameNight, Invitations, TableAccess, Tables, Timetable } from '../../tables/index.js';
import { Wallet } from '../../wallet/index.js';
import { PostedCards } from '../cards/posted-cards.js';
import { seating } from '../cards/table-card.js';
import { GameForms } from '../forms/game-forms.js';
import { isLeagueCommand } from '../leagues/league-command.js';
import { LeagueCommands } from '../leagues/league-commands.js';
import { conversationIdOf, type CommandRequest, type Press } from '../platforms/adapter.js';
import { ChatPlay } from '../play/chat-play.js';
import { PlayCommands } from '../play/play-commands.js';
import { parsePlay } from '../play/play-words.js';
import { gameText, openedText, stakesText, timesText } from '../wording.js';
import { wordsOf } from '../wording/index.js';
import { parseCommand, type PokerCommand, type Which } from './command.js';
import { GamePoster } from './game-poster.js';
import { helpText } from './help.js';
import { doneFor, outsiderMentioned, reply } from './replies.js';
import { RequestStore } from './request-store.js';
import { fits, MAX_LISTED_TABLES, TableFinder } from './table-finder.js';
import { TableStarter } from './table-starter.js';
import { gameTimesOf } from './times.js';

const names = new Intl.ListFormat('en');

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
    return doneFor(request.member, this.obey(request));
  }

  /** Whoever presses the card in its own conversation is admitted. Elsewhere they must have been invited. */
  press(press: Press): Promise<PrivateReply> {
    return doneFor(press.member, this.admit(press));
  }

  private async obey(request: CommandRequest): Promise<PrivateReply | null> {
    const { member, text, mentioned, zone } = request;
    if (mentioned.some(({ org }) => org !== member.org)) throw outsiderMentioned();
    const t = chatWordsFor(member);
    if (isLeagueCommand(text)) return this.leagues.run(request);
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

  private async admit({ platform, conversation, member, tableId, button }: Press): Promise<PrivateReply> {
    const { table } = await this.access.requireInOrganization(member, tableId);
    const [card] = await this.cards.placesOf(tableId);
    if (card?.conversationId === conversationIdOf(platform, conversation))
      await this.access.admit(member, tableId);
    // Someone whose invitation the host has withdrawn stays out.
    await this.access.require(member, tableId);

    const isTournament = table.rules.mode === 'tournament';
    if (table.status === 'closed') {
      const text = isTournament ? 'This tournament is over.' : 'This table has closed.';
      return reply(text, [{ tableId, label: 'See how it ended', button: 'watch' }]);
    }
    if (button === 'start') return this.begin(member, tableId);
    const label = button === 'join' ? 'Take a seat' : `Watch the ${isTournament ? 'tournament' : 'table'}`;
    const answer = reply('This link signs you in. It is yours alone, and works once.', [
      { tableId, label, button },
    ]);
    return button === 'join' ? { ...answer, ...(await this.play.offer(platform, member, tableId)) } : answer;
  }

  private async open(
    request: CommandRequest,
    { game, group }: PokerCommand & { type: 'open' },
  ): Promise<PrivateReply | null> {
    const tableId = await this.starter.start(request, game);
    if (tableId === null) return null;
    const invited = request.mentioned.length > 0 ? await this.inviteTo(request, tableId) : null;
    // With nothing to interpret, the card says it all.
    if (['', stakesText(game)].includes(request.text.trim())) return invited;

    const table = await this.tables.summary(tableId);
    const practice = game.mode === 'practice';
    const sentences = [
      table && openedText(table, game, request.zone),
      (practice || game.entry === 0) && 'Nothing here touches your wallet.',
      invited?.text,
      group && `A group gets no invitations${practice ? '' : ', but everyone here can press Join'}.`,
    ];
    const links: TableLink[] = practice ? [{ tableId, label: 'Play against the bots', button: 'join' }] : [];
    const answer = reply(sentences.filter(Boolean).join(' '), links);
    return practice
      ? { ...answer, ...(await this.play.offer(request.platform, request.member, tableId)) }
      : answer;
  }

  private async invite(request: CommandRequest): Promise<PrivateReply> {
    const [table, ...others] = await this.finder.toInviteTo(request);
    if (!table) return reply('You have no table here. Press Join or Watch on one, or start one with /poker.');
    if (others.length > 0)
      return reply(
        'There are several games here. Open the one that you mean, and invite from there:',
        linksTo([table, ...others]),
      );
    return this.inviteTo(request, table.tableId);
  }

  private async inviteTo({ member, mentioned }: CommandRequest, tableId: string): Promise<PrivateReply> {
    const guests = new Map(mentioned.map(({ id, name }) => [id, name]));
    guests.delete(member.id);
    if (guests.size === 0) return reply('You need no invitation.');
    const shutOut = await this.invitations.invite(member, tableId, [...guests.keys()]);
    const barred = [...guests].filter(([id]) => shutOut.includes(id)).map(([, name]) => name);
    for (const id of shutOut) guests.delete(id);
    const sentences = [];
    if (guests.size > 0) sentences.push(`You have invited ${names.format(guests.values())}.`);
    if (barred.length > 0)
      sentences.push(`Only the host can invite ${names.format(barred)}, whose invitation was withdrawn.`);
    return reply(sentences.join(' '));
  }

  private async start(request: CommandRequest): Promise<PrivateReply> {
    const [table, ...others] = await this.finder.toOrder(request, awaitsStart);
    if (!table) return reply('Nothing here is waiting to start. To open a table, type /poker.');
    if (others.length > 0)
      return reply(
        'Several of your games are waiting. Open the one that you want to start:',
        linksTo([table, ...others]),
      );
    return this.begin(request.member, table.tableId);
  }

  private async move(
    request: CommandRequest,
    command: PokerCommand & { type: 'move' },
  ): Promise<PrivateReply> {
    const { times } = command;
    const movesStart = Boolean(times.startsAtMs ?? times.startsInMs);
    const [table, ...others] = await this.finder.toOrder(
      request,
      (each) => fits(each, command) && (!movesStart || awaitsStart(each)),
    );
    if (!table) return reply(`You have no such game here${movesStart ? ' that has yet to start' : ''}.`);
    if (others.length > 0)
      return reply(
        'You host several games here. Say which by its name in quotes, or move it there:',
        linksTo([table, ...others]),
      );
    const { tableId, startsAt } = table;
    // A lone "until" was read from now, and the game may be on another day.
    if (!movesStart && times.endsAtMs && startsAt && times.endsAtMs <= startsAt)
      return reply('Give the start as well, as in /poker move to friday 12:30 until 14:00.');
    await this.timetable.moveAsHost(
      request.member,
      tableId,
      gameTimesOf(times, this.clock.nowMs(), startsAt),
    );
    const moved = (await this.tables.summary(tableId)) ?? table;
    return reply(
      `You have moved the ${gameText(moved)}: ${timesText(moved, times, request.zone).join(', ')}.`,
    );
  }

  private async begin(member: Member, tableId: string): Promise<PrivateReply> {
    await this.gameNight.order(member, tableId, { type: 'start' });
    return reply('You have started the game.', [{ tableId, label: 'Go to the table', button: 'watch' }]);
  }

  private async list(request: CommandRequest): Promise<PrivateReply> {
    const open = await this.finder.listed(request);
    if (open.length === 0) return reply('There are no open tables here. Start one with /poker.');
    const text =
      open.length > MAX_LISTED_TABLES
        ? `${MAX_LISTED_TABLES} of the open tables. The lobby has more:`
        : 'Open tables:';
    return reply(text, linksTo(open));
  }

  private async balance({ org, subject }: Member): Promise<PrivateReply> {
    const balance = await this.wallet.balance(org, subject);
    if (balance === null) return reply('The wallet is not answering. Try again in a moment.');
    return reply(`Chips in your wallet: ${formatChips(balance)}.`);
  }

  private async leave(request: CommandRequest, which: Which): Promise<PrivateReply> {
    const [table, ...others] = await this.finder.toLeave(request, which);
    if (!table) return reply(`You are not seated at any ${isNamed(which) ? 'such ' : ''}table.`);
    if (others.length > 0)
      return reply(
        'You have several seats. Open the table that you want to leave:',
        linksTo([table, ...others]),
      );
    await this.buyIns.leave(request.member, table.tableId);
    return reply(`You are leaving the ${gameText(table)}. ${afterLeaving(table)}`);
  }

  private async close(request: CommandRequest, which: Which): Promise<PrivateReply> {
    const [table, ...others] = await this.finder.toOrder(request, (each) => fits(each, which));
    if (!table) return reply(`You have no ${isNamed(which) ? 'such' : 'open'} table in this conversation.`);
    if (others.length > 0) {
      const text =
        'You host several games here. Say which, as in /poker close 5/10 or /poker close tournament, or open it and close it there:';
      return reply(text, linksTo([table, ...others]));
    }
    await this.tables.close(request.member, table.tableId);
    return reply(`The ${gameText(table)} ${afterClosing(table)}`);
  }
}

function isNamed({ mode, blinds, name }: Which): boolean {
  return (mode ?? blinds ?? name) !== undefined;
}

function afterClosing(table: TableSummary): string {
  const { tournament } = table;
  const isFree = tournament?.entry === 0;
  if (!tournament && !formatOf(table).usesWallet) return 'is closing.';
  if (awaitsStart(table))
    return `is cancelled before its start.${isFree ? '' : ' Everyone gets their chips back.'}`;
  if (!tournament) return 'is closing. Everyone is cashed out once the hand is over.';
  const stops = tournament.field ? 'is stopped, and hands under way are void.' : 'stops after this hand.';
  return `${stops} Those still in are placed by their chips${isFree ? '' : ', and share the prizes that are left'}.`;
}

function afterLeaving({ rules, tournament }: TableSummary): string {
  if (tournament?.entry === 0)
    return tournament.stage === 'registering'
      ? 'You can join again until it starts.'
      : 'Your stack is blinded off.';
  if (!formatOf({ rules }).usesWallet) return 'Your wallet was not touched.';
  if (!tournament) return 'Your chips go to your wallet once you are out of the hand.';
  return tournament.stage === 'registering'
    ? 'Your entry goes back to your wallet.'
    : 'Your stack is blinded off, and any prize goes to your wallet.';
}

function linksTo(tables: TableSummary[]): TableLink[] {
  return tables.slice(0, MAX_LISTED_TABLES).map((table) => ({
    tableId: table.tableId,
    label: `${gameText(table)}, hosted by ${table.hostName} · ${seating(wordsOf(table), table)}${awaitsStart(table) ? ', not started' : ''}`,
    button: 'watch',
  }));
}
