import { Injectable } from '@nestjs/common';
import { chatWordsFor } from '../../identity/index.js';
import type { PrivateReply } from '../../protocol/index.js';
import { Tables } from '../../tables/index.js';
import { LiveCards } from '../cards/live-cards.js';
import { PostedCards } from '../cards/posted-cards.js';
import { seating } from '../cards/table-card.js';
import { conversationIdOf, type CommandRequest } from '../platforms/adapter.js';
import { gameText } from '../wording.js';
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
    const hosted = (await this.tables.openTo(member)).filter(
      (each) =>
        hosts(each, member) && fits(each, command) && (command.tableId ?? each.tableId) === each.tableId,
    );
    if (hosted.length === 0) return reply('You host no such game. To set one up for here, type /poker new.');
    const places = await this.posted.placesOf(...hosted.map(({ tableId }) => tableId));
    const cardless = hosted.filter((each) => !places.some(({ tableId }) => tableId === each.tableId));
    const [table] = cardless;
    if (cardless.length > 1) {
      const lines = cardless
        .slice(0, MAX_LISTED_TABLES)
        .map(
          (each) =>
            `For the ${gameText(each)} (${seating(chatWordsFor(member), each)}): /poker post ${each.tableId}`,
        );
      return reply(['You host several games without a card. Say which.', ...lines].join('\n'));
    }
    if (!table || !(await this.posted.add(table.tableId, request))) {
      const isHere = places.some(
        ({ conversationId }) => conversationId === conversationIdOf(platform, conversation),
      );
      return reply(
        isHere
          ? 'Your game has its card here already.'
          : 'Your game has its card in another conversation, and can have only one. You can invite people from the table.',
      );
    }
    this.cards.showSoon(table.tableId);
    return reply(
      `You have posted the ${gameText(table)}. Everyone in this conversation can now watch it or join.`,
    );
  }
}
