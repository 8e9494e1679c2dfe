import assert from 'node:assert';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Member } from '../../../identity/index.js';
import { say } from '../../../language/index.js';
import { Clock, Settings } from '../../../platform/index.js';
import {
  ChatPressRequest,
  type ChatWebhook,
  type PrivateReply,
  type TableCard,
} from '../../../protocol/index.js';
import {
  ChatAdapters,
  ChatRateLimited,
  ChatRefusal,
  conversationIdOf,
  type CardOutcome,
  type ChatAdapter,
  type Envelope,
} from '../adapter.js';
import type { ViewSurface } from '../view-surface.js';
import { IN_HOUSE, IN_HOUSE_SETTINGS } from './settings.js';
import { signatureHeader } from './signature.js';

/** The chat's way of saying that it has no such conversation or person. */
const GONE = 410;
/** What a press names when its table was started outside this chat. */
const NO_CONVERSATION = 'direct';

/** A company's own chat, which draws what we post to its webhook. */
@Injectable()
export class InHouseAdapter implements ChatAdapter, OnModuleInit {
  readonly platform = IN_HOUSE;
  readonly messagesPerMinute = 1200;
  readonly views: ViewSurface | undefined;
  readonly postInThread: ChatAdapter['postInThread'];
  private readonly url: string | undefined;
  private readonly secret: string | undefined;

  constructor(
    private readonly adapters: ChatAdapters,
    private readonly clock: Clock,
    settings: Settings,
  ) {
    const { chatWebhookUrl, chatWebhookSecret, chatWebhookViews, chatWebhookThreads } =
      settings.of(IN_HOUSE_SETTINGS);
    [this.url, this.secret] = [chatWebhookUrl, chatWebhookSecret];
    this.views = chatWebhookViews ? this.surface() : undefined;
    if (chatWebhookThreads)
      this.postInThread = (address, note, signal) =>
        this.post({ type: 'thread', ...placeOf(address), note }, signal);
  }

  onModuleInit(): void {
    if (this.url !== undefined) this.adapters.add(this);
  }

  async showCard(address: string, card: TableCard, signal: AbortSignal): Promise<CardOutcome> {
    await this.post({ type: 'card', ...placeOf(address), card }, signal);
    return { address };
  }

  async sendDirect(
    { org, subject, linked }: Member,
    message: PrivateReply,
    signal: AbortSignal,
    { id, conversationId }: Envelope,
  ): Promise<boolean> {
    // Someone whom we know only from another platform has no subject that this chat would know.
    if (!linked) return false;
    const ours = conversationIdOf(IN_HOUSE, '');
    const { data: conversation = NO_CONVERSATION } = ChatPressRequest.shape.conversation.safeParse(
      conversationId.startsWith(ours) ? conversationId.slice(ours.length) : undefined,
    );
    await this.post({ type: 'message', id, org, subject, conversation, message }, signal);
    return true;
  }

  /** Gives the status with which the chat answers a webhook that asks nothing of it. */
  async ping(signal: AbortSignal): Promise<number> {
    return (await this.send({ type: 'ping' }, signal)).status;
  }

  private surface(): ViewSurface {
    return {
      whenRefused: say('platform.inHouse.cannotWrite'),
      followsEveryMove: true,
      // It stands for no limit of ours, and is there so that a 429 pauses every pod.
      allowances: ({ workspace }) => [{ key: `views ${workspace}`, perMinute: Infinity }],
      show: async ({ member: { org, subject }, conversation }, view, reason, signal) => {
        await this.post({ type: 'view', org, subject, conversation, reason, view }, signal);
        return '';
      },
    };
  }

  private async post(webhook: ChatWebhook, signal: AbortSignal): Promise<void> {
    const { ok, status, headers } = await this.send(webhook, signal);
    if (ok) return;
    if (status === 429) throw ChatRateLimited.fromHeader(headers.get('Retry-After'));
    throw new (status === GONE ? ChatRefusal : Error)(`CHAT_WEBHOOK_URL answered ${status}.`);
  }

  private async send(webhook: ChatWebhook, signal: AbortSignal): Promise<Response> {
    assert(this.url && this.secret, 'no in-house chat is set up');
    const body = JSON.stringify(webhook);
    const headers = {
      'Content-Type': 'application/json',
      ...signatureHeader(this.secret, 'webhook', body, this.clock.nowMs()),
    };
    const response = await fetch(this.url, { method: 'POST', headers, body, redirect: 'error', signal });
    await response.body?.cancel();
    return response;
  }
}

function placeOf(address: string): { org: string; conversation: string } {
  return JSON.parse(address) as ReturnType<typeof placeOf>;
}
