import { Injectable } from '@nestjs/common';
import type { PrivateReply } from '../../../protocol/index.js';
import { LiveCards } from '../../cards/live-cards.js';
import { Errands, LATE, within } from '../../commands/errands.js';
import { PokerCommands } from '../../commands/poker-commands.js';
import { Replies } from '../../commands/replies.js';
import { RequestStore } from '../../commands/request-store.js';
import { ChatPlay } from '../../play/chat-play.js';
import { SenderWords } from '../../wording/index.js';
import { ADAPTER_TIMEOUT_MS, ChatRefusal } from '../adapter.js';
import { withoutCommandWord } from '../entities.js';
import { replyMessage } from './blocks.js';
import {
  readText,
  type ButtonPress,
  type DirectMessage,
  type EventCallback,
  type SlashCommand,
} from './payloads.js';
import { ResponseUrls } from './response-urls.js';
import { SLACK } from './settings.js';
import type { SlackAddress } from './slack-adapter.js';
import { SlackApi } from './slack-api.js';
import { SlackHome } from './slack-home.js';
import { limitKeyOf, SlackPeople, type Sighting, type Workspace } from './slack-people.js';
import { ViewUrls } from './views/view-urls.js';

/** Slack waits three seconds, the way there and back included. */
const ANSWER_WITHIN_MS = 2000;

interface Asker extends Sighting {
  workspace: Workspace;
  /** Empty in the Home tab. */
  channel: string;
  responseUrl?: string | undefined;
  words: SenderWords;
}

/** Answers Slack's verified requests in time, and follows up on those that take longer. */
@Injectable()
export class SlackRequests {
  constructor(
    private readonly api: SlackApi,
    private readonly people: SlackPeople,
    private readonly responseUrls: ResponseUrls,
    private readonly viewUrls: ViewUrls,
    private readonly home: SlackHome,
    private readonly commands: PokerCommands,
    private readonly play: ChatPlay,
    private readonly seen: RequestStore,
    private readonly cards: LiveCards,
    private readonly replies: Replies,
    private readonly errands: Errands,
  ) {}

  /** Gives the body of the acknowledgement, if there is anything to say yet. */
  async command(command: SlashCommand, requestId: string): Promise<object | undefined> {
    const asker = {
      workspace: { teamId: command.team_id, enterpriseId: command.enterprise_id },
      userId: command.user_id,
      handle: command.user_name,
      channel: command.channel_id,
      responseUrl: command.response_url,
      words: new SenderWords(),
    };
    const work = this.replies.orApology(this.carryOut(asker, command.text, requestId), asker.words);
    const answer = await within(ANSWER_WITHIN_MS, work);
    if (answer !== LATE) return answer ? ephemeral(answer) : undefined;
    this.errands.run(this.followUp(asker, work));
    return undefined;
  }

  /** Slack ignores the body of the answer to a press, so there is nothing to wait for. */
  press(press: ButtonPress, requestId: string): void {
    const { team, enterprise, user, container } = press;
    const enterpriseId = enterprise?.id ?? team?.enterprise_id;
    // Without a workspace, the press is the Grid's: the person's own workspace may be another company's.
    const teamId = team?.id ?? enterpriseId;
    if (teamId === undefined) return;
    const asker = {
      workspace: { teamId, enterpriseId },
      userId: user.id,
      handle: user.username ?? user.name,
      teamId: user.team_id,
      channel: press.channel?.id ?? container?.channel_id ?? '',
      responseUrl: press.response_url,
      words: new SenderWords(),
    };
    const work = this.replies.orApology(this.admit(asker, press, requestId), asker.words);
    this.errands.run(
      container?.type === 'view'
        ? work.then((answer) => this.home.publish(asker.workspace, asker, answer))
        : this.followUp(asker, work),
    );
  }

  event({ event, team_id: teamId, enterprise_id: named, authorizations }: EventCallback): void {
    const workspace = { teamId, enterpriseId: named ?? authorizations?.[0]?.enterprise_id };
    const sender = { userId: event.user, handle: undefined };
    this.errands.run(
      event.type === 'message'
        ? this.converse({ ...sender, workspace, channel: event.channel, words: new SenderWords() }, event)
        : this.home.publish(workspace, sender),
    );
  }

  /** What is typed in the Messages tab is a command, and is answered there. */
  private async converse(asker: Asker, { channel, ts, text }: DirectMessage): Promise<void> {
    const requestId = `${channel} ${ts}`;
    const work = async (): Promise<PrivateReply | null> =>
      (await this.isFirst(`heard ${requestId}`))
        ? this.carryOut(asker, withoutCommandWord(text), requestId)
        : null;
    const answer = await this.replies.orApology(work(), asker.words);
    if (!answer) return;
    await this.errands.persist(SLACK, 'answer', (signal) =>
      this.api.call(signal, (slack) =>
        slack.chat.postMessage({ channel, ...replyMessage(answer), unfurl_links: false }),
      ),
    );
  }

  private async carryOut(asker: Asker, typed: string, requestId: string): Promise<PrivateReply | null> {
    const { text, mentions } = readText(typed);
    const sender = await this.people.sender(asker.workspace, asker, asker.words, mentions);
    const cardAddress = addressOf(asker);
    const answer = await this.commands.run({ ...placeOf(asker), ...sender, requestId, text, cardAddress });
    return answer && this.replies.signingIn(sender.member, answer);
  }

  private async admit(asker: Asker, press: ButtonPress, requestId: string): Promise<PrivateReply | null> {
    const { channel, responseUrl } = asker;
    const [action] = press.actions;
    const { member } = await this.people.sender(asker.workspace, asker, asker.words);
    const pressed = { ...placeOf(asker), member, origin: addressOf({ channel }) };
    if ('value' in action) {
      if (!(await this.isFirst(requestId))) return null;
      const ts = press.container?.message_ts;
      if (ts && responseUrl) await this.viewUrls.add({ channel, ts }, responseUrl);
      const answer = await this.play.press({ ...pressed, value: action.value, amount: press.state });
      return answer && this.replies.signingIn(member, answer);
    }
    const { onCard, button, tableId } = action;
    const answer = await this.commands.press({ ...pressed, tableId, button });
    if (onCard && responseUrl !== undefined) {
      await this.responseUrls.add(tableId, responseUrl);
      this.cards.showSoon(tableId);
    }
    return this.replies.signingIn(member, answer);
  }

  private isFirst(requestId: string): Promise<boolean> {
    return this.seen.claim({ platform: SLACK, requestId });
  }

  private async followUp(
    { channel, userId: user, responseUrl }: Asker,
    work: Promise<PrivateReply | null>,
  ): Promise<void> {
    const answer = await work;
    if (!answer) return;
    await this.errands.persist(SLACK, 'answer', async (signal) => {
      try {
        await this.api.respond(responseUrl, ephemeral(answer), AbortSignal.timeout(ADAPTER_TIMEOUT_MS / 2));
      } catch (first) {
        await this.api
          .call(signal, (slack) => slack.chat.postEphemeral({ channel, user, ...replyMessage(answer) }))
          .catch((second: unknown) => {
            // It is worth another try unless both ways were refused.
            throw second instanceof ChatRefusal ? first : second;
          });
      }
    });
  }
}

function placeOf({ workspace, channel }: Asker): {
  platform: string;
  workspace: string;
  conversation: string;
} {
  return { platform: SLACK, workspace: limitKeyOf(workspace), conversation: channel };
}

function addressOf({ channel, responseUrl }: SlackAddress): string {
  return JSON.stringify({ channel, responseUrl });
}

/** Without `replace_original: false`, an answer to a press would take the card's place, for all to see. */
function ephemeral(answer: PrivateReply): object {
  return { ...replyMessage(answer), response_type: 'ephemeral', replace_original: false };
}
