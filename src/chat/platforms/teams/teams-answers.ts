import { Injectable } from '@nestjs/common';
import { SIGN_IN_SETTINGS } from '../../../identity/index.js';
import { Settings } from '../../../platform/index.js';
import type { PrivateReply } from '../../../protocol/index.js';
import { Errands } from '../../commands/errands.js';
import { reply } from '../../commands/replies.js';
import { wordsOf } from '../../wording/index.js';
import { ChatRefusal } from '../adapter.js';
import { addressOf, type Activity } from './activity.js';
import { replyCard, replyMessage, type TeamsMessage } from './adaptive-cards.js';
import { OwnChats } from './own-chats.js';
import { TEAMS } from './settings.js';
import { TeamsApi } from './teams-api.js';

const TEAMS_ORIGINS = ['https://teams.microsoft.com', 'https://teams.cloud.microsoft'];

/** Gives an answer to the one who asked, and to nobody else. */
@Injectable()
export class TeamsAnswers {
  /** Whether Teams may show the felt in a frame. */
  private readonly framed: boolean;

  constructor(
    private readonly api: TeamsApi,
    private readonly chats: OwnChats,
    private readonly errands: Errands,
    settings: Settings,
  ) {
    const { frameOrigins = [] } = settings.of(SIGN_IN_SETTINGS);
    this.framed = TEAMS_ORIGINS.some((origin) => frameOrigins.includes(origin));
  }

  message(answer: PrivateReply): TeamsMessage {
    return replyMessage(answer, this.framed);
  }

  /** The body of the HTTP answer that opens a dialog. */
  dialog(answer: PrivateReply): object {
    const card = replyCard(answer, 'dialog', this.framed);
    const height = answer.buttons?.length ? 'medium' : 'small';
    return { task: { type: 'continue', value: { title: 'Breakroom', height, width: 'small', card } } };
  }

  /** In the sender's own chat with the bot or, if `targeted` and Teams agrees, in the conversation for their eyes. */
  async send(activity: Activity, answer: PrivateReply, targeted: boolean): Promise<void> {
    const { from, serviceUrl, conversation } = activity;
    const [here, message] = [addressOf(activity), this.message(answer)];
    if (conversation.conversationType === 'personal') {
      await this.persist((signal) => this.api.post(here, message, signal));
      return;
    }
    if (targeted && (await this.isTaken((signal) => this.api.whisper(here, from.id, message, signal))))
      return;
    if (await this.isTaken((signal) => this.chats.post(from.id, message, signal, serviceUrl))) return;
    const apology = reply(wordsOf(answer)('platform.teams.cannotAnswerPrivately'));
    await this.persist((signal) => this.api.post(here, this.message(apology), signal));
  }

  private async isTaken(call: (signal: AbortSignal) => Promise<unknown>): Promise<boolean> {
    try {
      await this.persist(call);
      return true;
    } catch (error) {
      if (error instanceof ChatRefusal) return false;
      throw error;
    }
  }

  private persist(call: (signal: AbortSignal) => Promise<unknown>): Promise<unknown> {
    return this.errands.persist(TEAMS, 'answer', call);
  }
}
