import { Injectable } from '@nestjs/common';
import { Ids } from '../../../platform/index.js';
import type { PrivateReply, ViewAmount } from '../../../protocol/index.js';
import { CardDrawer } from '../../cards/card-drawer.js';
import { Errands, LATE, within } from '../../commands/errands.js';
import { Replies, reply } from '../../commands/replies.js';
import { SenderWords } from '../../wording/index.js';
import { ADAPTER_TIMEOUT_MS, ChatRefusal } from '../adapter.js';
import { ChatDesk, type Pressed } from '../shared/chat-desk.js';
import { commandResponse, MattermostAdapter } from './mattermost-adapter.js';
import { MattermostApi } from './mattermost-api.js';
import { MattermostPeople } from './mattermost-people.js';
import { withoutMentions, type MattermostAddress, type SlashCommand } from './payloads.js';
import { escape, markdownOf, Posts, type Reader } from './posts.js';
import type { Sealed } from './seals.js';
import { MATTERMOST } from './settings.js';

/** Mattermost waits 30 seconds, unless its admin has set less. */
const ANSWER_WITHIN_MS = 8000;
const TELL_WITHIN_MS = 2000;

/** Who asked, and where. The zone and the words are theirs once they have been looked up. */
interface Asker extends Reader {
  channel: string;
  words: SenderWords;
}

function askerOf(user: string, channel: string): Asker {
  return { user, channel, zone: undefined, words: new SenderWords() };
}

/** Answers Mattermost's verified requests. Each method gives the body of the HTTP answer. */
@Injectable()
export class MattermostRequests {
  constructor(
    private readonly api: MattermostApi,
    private readonly adapter: MattermostAdapter,
    private readonly people: MattermostPeople,
    private readonly posts: Posts,
    private readonly desk: ChatDesk,
    private readonly drawer: CardDrawer,
    private readonly replies: Replies,
    private readonly errands: Errands,
    private readonly ids: Ids,
  ) {}

  async command(command: SlashCommand, requestId: string): Promise<object> {
    const asker = askerOf(command.user_id, command.channel_id);
    const answer = await this.inTime(asker, this.carryOut(asker, command, requestId));
    return answer ? commandResponse('ephemeral', this.posts.reply(answer, asker)) : {};
  }

  async press(user: string, channel: string, { does, lagging }: Sealed, triggerId: string): Promise<object> {
    const asker = askerOf(user, channel);
    const answer = await this.inTime(
      asker,
      'asks' in does ? this.askForAmount(asker, does.asks, triggerId) : this.pressed(asker, does),
    );
    const card = lagging && 'tableId' in does && (await this.drawer.draw(does.tableId));
    return {
      ...(answer && { ephemeral_text: await this.withoutButtons(asker, answer), skip_slack_parsing: true }),
      ...(card && { update: this.posts.card(card, { channel, ...lagging }, { lagging: true }) }),
    };
  }

  /** Words under the text box keep the dialog open. */
  async amount(user: string, channel: string, pressed: Pressed, amount: string): Promise<object> {
    const asker = askerOf(user, channel);
    const answer = await this.inTime(asker, this.pressed(asker, pressed, amount));
    return answer ? { errors: { amount: answer.text } } : {};
  }

  private async carryOut(
    asker: Asker,
    command: SlashCommand,
    requestId: string,
  ): Promise<PrivateReply | null> {
    const { user, channel } = asker;
    const { member, zone } = await this.people.sender(user, asker.words);
    asker.zone = zone;
    const address: MattermostAddress = {
      channel,
      zone,
      root: command.root_id,
      responseUrl: command.response_url,
    };
    return this.desk.command({
      platform: MATTERMOST,
      workspace: MATTERMOST,
      conversation: channel,
      requestId,
      member,
      text: withoutMentions(command),
      mentioned: await this.people.mentioned(command.user_mentions_ids),
      zone,
      cardAddress: JSON.stringify(address),
    });
  }

  private async pressed(asker: Asker, pressed: Pressed, amount?: string): Promise<PrivateReply | null> {
    const { user, channel } = asker;
    const { member, zone } = await this.people.sender(user, asker.words);
    asker.zone = zone;
    const origin = JSON.stringify({ channel, zone } satisfies MattermostAddress);
    const where = { platform: MATTERMOST, workspace: MATTERMOST, conversation: channel, origin };
    return this.desk.press({ ...where, member, amount }, pressed);
  }

  private async askForAmount(
    { user, words }: Asker,
    amount: ViewAmount,
    triggerId: string,
  ): Promise<PrivateReply | null> {
    await this.people.sender(user, words);
    const dialog = this.posts.amountDialog(words.t, amount, user, triggerId);
    return this.api.openDialog(dialog, AbortSignal.timeout(ADAPTER_TIMEOUT_MS / 2)).then(
      () => null,
      () => reply(amount.hint),
    );
  }

  /** The answer to a press is text alone, so its buttons go in a direct message. */
  private async withoutButtons(asker: Asker, answer: PrivateReply): Promise<string> {
    const words = markdownOf(answer, asker.zone);
    if (!answer.buttons?.length) return words;
    const telling = this.tell(asker, answer);
    this.errands.run(telling);
    const refused = await within(TELL_WITHIN_MS, telling).then(
      () => false,
      (error: unknown) => error instanceof ChatRefusal,
    );
    return `${words}\n${escape(asker.words.t(`platform.mattermost.${refused ? 'cannotWrite' : 'buttonsElsewhere'}`))}`;
  }

  /** An answer that takes too long comes as a direct message. */
  private async inTime(asker: Asker, work: Promise<PrivateReply | null>): Promise<PrivateReply | null> {
    const answering = this.replies.orApology(work, asker.words);
    const answer = await within(ANSWER_WITHIN_MS, answering);
    if (answer !== LATE) return answer;
    this.errands.run(answering.then((late) => late && this.tell(asker, late)));
    return null;
  }

  private tell(reader: Reader, answer: PrivateReply): Promise<void> {
    const id = this.ids.uuid();
    return this.errands.persist(MATTERMOST, 'answer', (signal) =>
      this.adapter.tell(reader, answer, id, signal),
    );
  }
}
