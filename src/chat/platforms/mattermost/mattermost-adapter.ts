import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Member } from '../../../identity/index.js';
import type { HandNote, PrivateReply, TableCard } from '../../../protocol/index.js';
import { CardDrawer } from '../../cards/card-drawer.js';
import { reply } from '../../commands/replies.js';
import { DirectMessages } from '../../messages/direct-messages.js';
import {
  ChatAdapters,
  conversationIdOf,
  type CardOutcome,
  type ChatAdapter,
  type Envelope,
} from '../adapter.js';
import { nullIfRefused } from '../shared/json-call.js';
import { cardText } from '../shared/lines.js';
import { MattermostApi, type PostContent } from './mattermost-api.js';
import { MattermostPeople } from './mattermost-people.js';
import { CALLS_PER_MINUTE, MattermostViews } from './mattermost-views.js';
import type { MattermostAddress } from './payloads.js';
import { markdownOf, Posts, type Reader } from './posts.js';
import { MATTERMOST } from './settings.js';

@Injectable()
export class MattermostAdapter implements ChatAdapter, OnModuleInit {
  readonly platform = MATTERMOST;
  /** Cards and views share it. */
  readonly editsPerMinute = CALLS_PER_MINUTE;
  /** A message takes up to three calls, which is most of what the cards and views leave. */
  readonly messagesPerMinute = 60;

  constructor(
    readonly views: MattermostViews,
    private readonly api: MattermostApi,
    private readonly people: MattermostPeople,
    private readonly posts: Posts,
    private readonly adapters: ChatAdapters,
    private readonly directMessages: DirectMessages,
    private readonly drawer: CardDrawer,
  ) {}

  onModuleInit(): void {
    if (this.api.configured) this.adapters.add(this);
  }

  async showCard(
    stored: string,
    card: TableCard,
    signal: AbortSignal,
    amending: boolean,
  ): Promise<CardOutcome> {
    const address = JSON.parse(stored) as MattermostAddress;
    const { channel, post, responded } = address;
    if (post !== undefined) {
      await this.api.edit(post, this.posts.card(card, address), signal);
      return { address: stored };
    }
    if (!amending && !responded) return this.postCard(address, card, signal);
    if (amending || responded === 'results' || card.status !== 'closed')
      return { address: stored, stale: true };
    if (!(await this.answerCommand(address, card, signal))) this.sendResults(channel, card);
    return { ...at({ channel, responded: 'results' }), stale: true };
  }

  canFollow(stored: string): boolean {
    return (JSON.parse(stored) as MattermostAddress).responded === undefined;
  }

  /** A thread has one level, so a card that is itself a reply shares its thread with the hands. */
  async postInThread(stored: string, note: HandNote, signal: AbortSignal): Promise<void> {
    const { channel, root, post } = JSON.parse(stored) as MattermostAddress;
    if (post === undefined) return;
    const message = markdownOf(reply(note.text), undefined);
    const where = {
      channel_id: channel,
      root_id: root ?? post,
      pending_post_id: `${post}:${note.handNumber}`,
    };
    await this.api.post({ ...where, message, props: {} }, signal);
  }

  async sendDirect(
    member: Member,
    message: PrivateReply,
    signal: AbortSignal,
    { id }: Envelope,
  ): Promise<boolean> {
    const reader = await this.people.readerOf(member, signal);
    if (reader) await this.tell(reader, message, id, signal);
    return reader !== undefined;
  }

  /** `id` is the same in every try. */
  async tell(reader: Reader, message: PrivateReply, id: string, signal: AbortSignal): Promise<void> {
    const channel = await this.api.directChannel(reader.user, signal);
    await this.api.post(
      { ...this.posts.reply(message, reader), channel_id: channel, pending_post_id: id },
      signal,
    );
  }

  private async postCard(
    address: MattermostAddress,
    card: TableCard,
    signal: AbortSignal,
  ): Promise<CardOutcome> {
    const { channel, root, zone } = address;
    const send = (): Promise<string> =>
      this.api.post(
        {
          ...this.posts.card(card, address),
          channel_id: channel,
          root_id: root,
          pending_post_id: `${channel}:${card.tableId}`,
        },
        signal,
      );
    const post =
      (await send().catch(nullIfRefused)) ??
      (await this.api.join(channel, signal).then(send).catch(nullIfRefused));
    if (post !== null) return at({ channel, root, zone, post });
    if (await this.answerCommand(address, card, signal))
      return at({ ...address, responded: card.status === 'closed' ? 'results' : 'card' });
    return { ...at({ channel, root, zone }), stale: true, refused: true };
  }

  private async answerCommand(
    address: MattermostAddress,
    card: TableCard,
    signal: AbortSignal,
  ): Promise<boolean> {
    const response = commandResponse('in_channel', this.posts.card(card, address, { lagging: true }));
    return (await this.api.respond(address.responseUrl, response, signal).catch(nullIfRefused)) !== null;
  }

  /** There is no way left into the conversation, so each player is told. */
  private sendResults(channel: string, { tableId, results }: TableCard): void {
    this.directMessages.sendToEach(
      (results ?? []).map(({ memberId }) => memberId),
      {
        conversationId: conversationIdOf(MATTERMOST, channel),
        message: async (t) => {
          const card = await this.drawer.draw(tableId, t);
          return reply([card.title, ...cardText(card, undefined)].join('\n'));
        },
      },
    );
  }
}

/** Unless told otherwise, Mattermost reads Slack's markup in the answer to a command. */
export function commandResponse(type: 'ephemeral' | 'in_channel', { message, props }: PostContent): object {
  return { response_type: type, text: message, attachments: props.attachments, skip_slack_parsing: true };
}

function at(address: MattermostAddress): CardOutcome {
  return { address: JSON.stringify(address) };
}
