import { Injectable } from '@nestjs/common';
import { chatWordsFor } from '../../identity/index.js';
import type { PrivateReply } from '../../protocol/index.js';
import { Tables } from '../../tables/index.js';
import { LiveCards } from '../cards/live-cards.js';
import { PostedCards } from '../cards/posted-cards.js';
import { seating } from '../cards/table-card.js';
import { conversationIdOf, type CommandRequest } from '../platforms/adapter.js';
import { gameText } from '../wording/index.js';
import type { PokerCommand } from './command.js';
import { reply } from './replies.js';
import { fits, hosts, MAX_LISTED_TABLES } from './table-finder.js';

/** Gives a card to a game that was made in the lobby or over HTTP. Typing in a conversation shows that one is in it. */
@Injectable()
export class GamePoster {
  constructor(
    private readonly tables: Tables,
    private readonly posted: PostedCards,
    private readonly cards: LiveCards,
  ) {}

  async post(request: CommandRequest, command: PokerCommand & { type: 'post' }): Promise<PrivateReply> {
    const { member, platform, conversation } = request;
    const t = chatWordsFor(member);
    const hosted = (await this.tables.openTo(member)).filter(
      (each) =>
        hosts(each, member) && fits(each, command) && (command.tableId ?? each.tableId) === each.tableId,
    );
    if (hosted.length === 0) return reply(t('command.post.noGame'));
    const places = await this.posted.placesOf(...hosted.map(({ tableId }) => tableId));
    const cardless = hosted.filter((each) => !places.some(({ tableId }) => tableId === each.tableId));
    const [table] = cardless;
    if (cardless.length > 1) {
      const lines = cardless.slice(0, MAX_LISTED_TABLES).map((each) =>
        t('command.post.choice', {
          gameLabel: gameText(t, each),
          seated: seating(t, each),
          command: `/poker post ${each.tableId}`,
        }),
      );
      return reply([t('command.post.several'), ...lines].join('\n'));
    }
    if (!table || !(await this.posted.add(table.tableId, request))) {
      const isHere = places.some(
        ({ conversationId }) => conversationId === conversationIdOf(platform, conversation),
      );
      return reply(isHere ? t('command.post.alreadyHere') : t('command.post.elsewhere'));
    }
    this.cards.showSoon(table.tableId);
    return reply(t('command.post.done', { gameLabel: gameText(t, table) }));
  }
}
