import { Injectable, type OnApplicationBootstrap, type OnModuleInit } from '@nestjs/common';
import type { Member } from '../../../identity/index.js';
import { Log, type LogFields } from '../../../platform/index.js';
import { type HandNote, type PrivateReply, type TableCard } from '../../../protocol/index.js';
import { CardDrawer } from '../../cards/card-drawer.js';
import { reply } from '../../commands/replies.js';
import { DirectMessages } from '../../messages/direct-messages.js';
import { ChatPeople } from '../../workspaces/chat-people.js';
import {
  ADAPTER_TIMEOUT_MS,
  ChatAdapters,
  conversationIdOf,
  type CardOutcome,
  type ChatAdapter,
} from '../adapter.js';
import { cardSummary, resultLines } from '../shared/lines.js';
import { EDITS_PER_MINUTE, POSTS } from './allowances.js';
import { cardMessage, replyMessage } from './blocks.js';
import { ResponseUrls } from './response-urls.js';
import { SLACK } from './settings.js';
import { refusalOf, SlackApi, SlackRefusal } from './slack-api.js';
import { SlackViews } from './views/slack-views.js';

export interface SlackAddress {
  channel: string;
  /** The command's. It can post into any conversation for half an hour, but cannot change what it posted. */
  responseUrl?: string | undefined;
  /** Set once the bot has posted the card itself. */
  ts?: string | undefined;
  /** How far the card has come by way of `responseUrl`, where the bot may not post. */
  responded?: 'card' | 'results';
}

/** What stands between the bot and a message that is still there. */
const CANNOT_EDIT = new Set([
  'cant_update_message',
  'edit_window_closed',
  'channel_not_found',
  'not_in_channel',
]);
const GONE = new Set(['message_not_found', 'is_archived', 'is_inactive']);

@Injectable()
export class SlackAdapter implements ChatAdapter, OnModuleInit, OnApplicationBootstrap {
  readonly platform = SLACK;
  readonly editsPerMinute = EDITS_PER_MINUTE;
  readonly messagesPerMinute = POSTS.perMinute;
  readonly sharedWithPrompts = POSTS;
  private readonly reportRefusal: (fields: LogFields) => void;

  constructor(
    readonly views: SlackViews,
    private readonly api: SlackApi,
    private readonly responseUrls: ResponseUrls,
    private readonly adapters: ChatAdapters,
    private readonly people: ChatPeople,
    private readonly directMessages: DirectMessages,
    private readonly drawer: CardDrawer,
    private readonly log: Log,
  ) {
    this.reportRefusal = log.throttled('warn', 'Slack refused a table card');
  }

  onModuleInit(): void {
    if (this.api.configured) this.adapters.add(this);
  }

  /** Only warns, and is not waited for: play does not depend on Slack. */
  onApplicationBootstrap(): void {
    if (!this.api.configured) return;
    this.api
      .call(AbortSignal.timeout(ADAPTER_TIMEOUT_MS), (slack) => slack.auth.test())
      .then(({ team_id: workspace }) => this.log.info({ workspace }, 'Slack accepts SLACK_BOT_TOKEN'))
      .catch((error: unknown) => this.log.warn({ error }, 'Slack has not confirmed SLACK_BOT_TOKEN'));
  }

  async showCard(
    stored: string,
    card: TableCard,
    signal: AbortSignal,
    amending: boolean,
  ): Promise<CardOutcome> {
    const address = JSON.parse(stored) as SlackAddress;
    const { channel, ts, responded } = address;
    if (responded)
      return this.replaceThroughPress(amending ? { channel, responded: 'results' } : address, card, signal);
    if (ts === undefined)
      return amending ? { address: stored, stale: true } : this.post(address, card, signal);
    try {
      await this.api.call(signal, (slack) => slack.chat.update({ channel, ts, ...cardMessage(card) }));
    } catch (error) {
      const { code } = refusalOf(error);
      if (CANNOT_EDIT.has(code))
        return this.replaceThroughPress({ channel, responded: amending ? 'results' : 'card' }, card, signal);
      if (GONE.has(code)) throw error;
      // Any other cause, such as a revoked token, is one that an admin can mend.
      throw new Error(`Slack answered ${code}.`, { cause: error });
    }
    return { address: stored };
  }

  canFollow(stored: string): boolean {
    return (JSON.parse(stored) as SlackAddress).responded === undefined;
  }

  async postInThread(stored: string, { text }: HandNote, signal: AbortSignal): Promise<void> {
    const { channel, ts } = JSON.parse(stored) as SlackAddress;
    if (ts === undefined) return;
    await this.api.call(signal, (slack) =>
      slack.chat.postMessage({ channel, thread_ts: ts, ...replyMessage(reply(text)), unfurl_links: false }),
    );
  }

  async announce(stored: string, text: string, signal: AbortSignal): Promise<void> {
    const { channel } = JSON.parse(stored) as SlackAddress;
    await this.api.call(signal, (slack) =>
      slack.chat.postMessage({ channel, ...replyMessage(reply(text)), unfurl_links: false }),
    );
  }

  async sendDirect(member: Member, message: PrivateReply, signal: AbortSignal): Promise<boolean> {
    const channel = await this.people.userIdOf(SLACK, member);
    if (channel === undefined) return false;
    await this.api.call(signal, (slack) =>
      slack.chat.postMessage({ channel, ...replyMessage(message), unfurl_links: false }),
    );
    return true;
  }

  private async post(address: SlackAddress, card: TableCard, signal: AbortSignal): Promise<CardOutcome> {
    const { channel } = address;
    const posted = await this.api
      .call(signal, (slack) => slack.chat.postMessage({ channel, ...cardMessage(card), unfurl_links: false }))
      .catch(refusalOf);
    if (!(posted instanceof SlackRefusal))
      return at({ channel: posted.channel ?? channel, ts: posted.ts ?? '' });
    if (await this.answerCommand(address, card, signal)) return at({ ...address, responded: 'card' });
    this.reportRefusal({ tableId: card.tableId, error: posted });
    return { ...at({ channel }), stale: true, refused: true };
  }

  private async replaceThroughPress(
    address: SlackAddress,
    card: TableCard,
    signal: AbortSignal,
  ): Promise<CardOutcome> {
    const forResults = card.status === 'closed';
    const message = {
      ...cardMessage(card, { lagging: true }),
      response_type: 'in_channel',
      replace_original: true,
    };
    for (const url of await this.responseUrls.usable(card.tableId, { forResults })) {
      const refusal = await this.api.respond(url, message, signal).catch(refusalOf);
      await (refusal ? this.responseUrls.refused(url) : this.responseUrls.used(url));
      if (!refusal) return at(forResults ? { channel: address.channel, responded: 'results' } : address);
    }
    if (!forResults || address.responded === 'results') return { ...at(address), stale: true };
    if (!(await this.answerCommand(address, card, signal))) this.sendResults(address, card);
    return { ...at({ channel: address.channel, responded: 'results' }), stale: true };
  }

  private async answerCommand(
    { responseUrl }: SlackAddress,
    card: TableCard,
    signal: AbortSignal,
  ): Promise<boolean> {
    const message = { ...cardMessage(card, { lagging: true }), response_type: 'in_channel' };
    return !(await this.api.respond(responseUrl, message, signal).catch(refusalOf));
  }

  /** Every way into the conversation has run out, so each player is told. */
  private sendResults({ channel }: SlackAddress, { tableId, results }: TableCard): void {
    this.directMessages.sendToEach(
      (results ?? []).map(({ memberId }) => memberId),
      {
        conversationId: conversationIdOf(SLACK, channel),
        message: async (t) => {
          const card = await this.drawer.draw(tableId, t);
          return reply([cardSummary(card), ...resultLines(card)].join('\n'));
        },
      },
    );
  }
}

function at(address: SlackAddress): CardOutcome {
  return { address: JSON.stringify(address) };
}
