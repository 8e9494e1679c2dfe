import { Injectable } from '@nestjs/common';
import { chatWordsFor } from '../../identity/index.js';
import { Problem } from '../../platform/index.js';
import type { PrivateReply, TableSummary } from '../../protocol/index.js';
import { EntryStore } from '../../tournaments/index.js';
import { hostedText } from '../commands/texts/game-texts.js';
import { paragraph, reply } from '../commands/replies.js';
import { RequestStore } from '../commands/request-store.js';
import { MAX_LISTED_TABLES, TableFinder } from '../commands/table-finder.js';
import { type CommandRequest } from '../platforms/adapter.js';
import { gameText } from '../wording/index.js';
import { ChatPlay, onTheFelt } from './chat-play.js';
import type { PlayCommand, TypedMove } from './play-words.js';
import type { ViewKey, Whereabouts } from './store/stored-view.js';
import { Surfaces } from './surfaces.js';
import { TypedMoves } from './typed-moves.js';
import { openButton } from './view/controls.js';

const RUNS_TWICE = { command: '/poker 5/10 run it twice' };

/** Carries out the typed commands of someone who plays in chat. */
@Injectable()
export class PlayCommands {
  constructor(
    private readonly play: ChatPlay,
    private readonly surfaces: Surfaces,
    private readonly moves: TypedMoves,
    private readonly finder: TableFinder,
    private readonly requests: RequestStore,
    private readonly entries: EntryStore,
  ) {}

  /** As `PokerCommands.run`. No answer holds a card, since a chat may store it or show it in a preview. */
  async run(request: CommandRequest, command: PlayCommand): Promise<PrivateReply | null> {
    if (command.type === 'hint') return reply(command.text);
    if (!(await this.requests.claim(request))) return null;
    if (command.type === 'join') return this.join(request, command.chips);
    const t = chatWordsFor(request.member);
    const games = await this.finder.toLeave(request, {});
    const [game, ...others] = games;
    if (!game)
      return reply(
        paragraph(
          t('play.noSeat', { command: '/poker join' }),
          command.type === 'runTwice' && t('play.runItTwice.howToAllow', RUNS_TWICE),
        ),
      );
    const key = keyOf(request, game);
    if (!(await this.surfaces.openTo(request.member.org, request.platform))) return this.open(request, key);

    switch (command.type) {
      case 'hand':
        return others.length > 0 ? this.which(request, games) : this.open(request, key);
      case 'topUp':
        if (others.length > 0) return this.which(request, games);
        return this.buyIn(request, game, 'topUp', command.chips);
      case 'sitOut':
      case 'sitIn': {
        if (others.length > 0) return this.which(request, games);
        const seating = await this.entries.seatingOf(key.gameId, key.memberId);
        await this.play.sitOut(request.member, seating?.tableId ?? key.gameId, command.type === 'sitOut');
        return reply(command.type === 'sitOut' ? t('play.satOut') : t('play.welcomeBack'));
      }
      case 'runTwice':
      case 'runOnce':
        if (others.length > 0) return this.which(request, games);
        return this.runItTwice(request, game, command.type === 'runTwice');
      default:
        return this.move(request, command, games);
    }
  }

  private async runItTwice(
    { member }: CommandRequest,
    game: TableSummary,
    agrees: boolean,
  ): Promise<PrivateReply> {
    const t = chatWordsFor(member);
    if (!game.rules.allowRunItTwice)
      return reply(
        paragraph(
          t('play.runItTwice.notAllowed', { gameLabel: gameText(t, game) }),
          agrees && t('play.runItTwice.howToAllow', RUNS_TWICE),
        ),
      );
    await this.play.runItTwice(member, game.tableId, agrees);
    return reply(agrees ? t('play.runItTwice.agreed') : t('play.runItTwice.declined'));
  }

  private async join(request: CommandRequest, chips?: number): Promise<PrivateReply | null> {
    const isHere = await this.finder.isHere(request);
    const here = (await this.finder.listed(request)).filter(
      (game) => isHere(game) && (game.rules.mode !== 'practice' || game.hostId === request.member.id),
    );
    // A rebuy may be typed where the view is, which need not be where the table was started.
    const games = here.length > 0 ? here : await this.finder.toLeave(request, {});
    const [game, ...others] = games;
    if (!game) return reply(chatWordsFor(request.member)('play.join.noTable'));
    return others.length > 0 ? this.which(request, games) : this.buyIn(request, game, 'buyIn', chips);
  }

  private async buyIn(
    request: CommandRequest,
    game: TableSummary,
    type: 'buyIn' | 'topUp',
    chips?: number,
  ): Promise<PrivateReply | null> {
    const t = chatWordsFor(request.member);
    const key = keyOf(request, game);
    const { coming, answer } = await this.play.open(request.member, key, whereOf(request));
    // A chat that never shows hands sends people to the felt. Anyone else was counting on seeing theirs here.
    const playsOnFelt =
      !this.surfaces.of(request.platform) && (await this.surfaces.allows(request.member.org));
    if (!coming && !playsOnFelt)
      return answer && { ...answer, text: paragraph(answer.text, t('play.join.notBoughtIn')) };
    const bought = await this.play.buyIn(request.member, game.tableId, type, chips);
    if (playsOnFelt)
      return onTheFelt(t, t('play.join.done', { gameLabel: gameText(t, game) }), game.tableId, 'watch');
    await this.play.redraw(key);
    if (bought) return answer;
    return reply(paragraph(t('play.join.alreadySeated', { gameLabel: gameText(t, game) }), answer?.text));
  }

  private async move(
    request: CommandRequest,
    move: TypedMove,
    games: TableSummary[],
  ): Promise<PrivateReply | null> {
    const { member } = request;
    const views = await this.moves.viewsOf(
      member.id,
      games.map(({ tableId }) => tableId),
    );
    const [game, another] = games;
    const key = views[0] ?? (game && !another ? keyOf(request, game) : undefined);
    if (!key) return this.which(request, games);
    try {
      await this.moves.answer(member, move, views);
      return null;
    } catch (error) {
      if (!(error instanceof Problem) || error.status >= 500) throw error;
      const { coming, answer } = await this.play.open(request.member, key, whereOf(request));
      const t = chatWordsFor(member);
      const text = paragraph(error.wording(t), answer?.text);
      return coming ? reply(text) : onTheFelt(t, text, key.gameId, 'watch');
    }
  }

  private async open(request: CommandRequest, key: ViewKey): Promise<PrivateReply | null> {
    return (await this.play.open(request.member, key, whereOf(request))).answer;
  }

  private async which({ member, platform }: CommandRequest, games: TableSummary[]): Promise<PrivateReply> {
    const t = chatWordsFor(member);
    const text = t('play.whichGame');
    const choices = games
      .slice(0, MAX_LISTED_TABLES)
      .map((game) => ({ tableId: game.tableId, label: hostedText(t, game) }));
    return (await this.surfaces.openTo(member.org, platform))
      ? {
          ...reply(text),
          buttons: choices.map(({ tableId, label }) => openButton(t, member.id, tableId, label)),
        }
      : reply(
          text,
          choices.map((choice) => ({ ...choice, button: 'join' })),
        );
  }
}

function keyOf({ member }: CommandRequest, { tableId }: TableSummary): ViewKey {
  return { gameId: tableId, memberId: member.id };
}

function whereOf({ platform, workspace, conversation, cardAddress }: CommandRequest): Whereabouts {
  return { platform, workspace, conversation, origin: cardAddress };
}
