import { Injectable } from '@nestjs/common';
import type { AdaptiveCardActionResponse, TeamsChannelAccount } from '@microsoft/teams.api';
import type { Member } from '../../../identity/index.js';
import type { PrivateReply } from '../../../protocol/index.js';
import { Errands, LATE, within } from '../../commands/errands.js';
import { PokerCommands } from '../../commands/poker-commands.js';
import { Replies, reply } from '../../commands/replies.js';
import { RequestStore } from '../../commands/request-store.js';
import { ChatPlay } from '../../play/chat-play.js';
import { SenderWords } from '../../wording/index.js';
import { ChatPeople, type Profile } from '../../workspaces/chat-people.js';
import { ProfileCache } from '../../workspaces/profile-cache.js';
import { Vouching } from '../../workspaces/vouching.js';
import type { Company } from '../../workspaces/workspaces.js';
import {
  addressOf,
  conversationOf,
  localeOf,
  PressValue,
  readText,
  rootOf,
  zoneOf,
  type Activity,
} from './activity.js';
import { TEAMS } from './settings.js';
import { TeamsAnswers } from './teams-answers.js';
import { TeamsApi } from './teams-api.js';
import { TeamsAuth } from './teams-auth.js';

/** Teams waits five seconds for the answer to a press. */
const ANSWER_WITHIN_MS = 3500;
/** Nothing waits for the answer to a message, and the roster takes several seconds over twenty mentions. */
const LOOK_UP_WAIT_MS = { press: 2500, message: 5000 };

/** Answers the verified activities of Teams. */
@Injectable()
export class TeamsRequests {
  private readonly accounts = new ProfileCache<TeamsChannelAccount>();

  constructor(
    private readonly api: TeamsApi,
    private readonly auth: TeamsAuth,
    private readonly answers: TeamsAnswers,
    private readonly people: ChatPeople,
    private readonly commands: PokerCommands,
    private readonly play: ChatPlay,
    private readonly seen: RequestStore,
    private readonly replies: Replies,
    private readonly errands: Errands,
    private readonly vouching: Vouching,
  ) {}

  /** Teams ignores the body of the answer to a message, so there is nothing to wait for. */
  message(activity: Activity): void {
    const words = new SenderWords(localeOf(activity));
    const work = this.replies.orApology(this.carryOut(activity, words), words);
    this.errands.run(this.followUp(activity, work, activity.recipient.isTargeted === true));
  }

  /** Gives the dialog that Teams shows to whoever pressed. Nothing closes the one that they pressed in. */
  async pressForDialog(activity: Activity): Promise<object | undefined> {
    const answer = await this.answerInTime(activity, new SenderWords(localeOf(activity)));
    return answer ? this.answers.dialog(answer) : undefined;
  }

  /** Gives the words that Teams shows to whoever pressed. A card would take the pressed one's place. */
  async pressInPlace(activity: Activity): Promise<AdaptiveCardActionResponse> {
    const words = new SenderWords(localeOf(activity));
    const answer = await this.answerInTime(activity, words);
    const needsCard = answer !== null && answer.links.length + (answer.buttons?.length ?? 0) > 0;
    if (needsCard) this.errands.run(this.answers.send(activity, answer, false));
    return {
      statusCode: 200,
      type: 'application/vnd.microsoft.activity.message',
      value: answer?.text ?? words.t('platform.teams.pressDone'),
    };
  }

  private async answerInTime(activity: Activity, words: SenderWords): Promise<PrivateReply | null> {
    const work = this.replies.orApology(this.admit(activity, words), words);
    const answer = await within(ANSWER_WITHIN_MS, work);
    if (answer !== LATE) return answer;
    this.errands.run(this.followUp(activity, work, false));
    return reply(words.t('platform.teams.answerFollows'));
  }

  private get company(): Company {
    return this.people.companyOf(TEAMS, this.auth.tenantId ?? '');
  }

  private async carryOut(activity: Activity, words: SenderWords): Promise<PrivateReply | null> {
    const { text, mentions } = readText(activity);
    const member = await this.senderOf(activity, words);
    const answer = await this.commands.run({
      ...this.placeOf(activity),
      requestId: requestIdOf(activity),
      member,
      text,
      mentioned: await this.people.mentioned(this.company, mentions, ({ userId }) =>
        this.profileOf(activity, userId),
      ),
      zone: zoneOf(activity),
      // Nobody else sees a slash command, or the thread that it would begin.
      cardAddress: JSON.stringify(activity.recipient.isTargeted ? rootOf(activity) : addressOf(activity)),
      // Nobody looks into an old thread.
      lastingAddress: JSON.stringify(rootOf(activity)),
    });
    return answer && this.replies.signingIn(member, answer);
  }

  private async admit(activity: Activity, words: SenderWords): Promise<PrivateReply | null> {
    const pressed = PressValue.safeParse(activity.value).data;
    if (!pressed) return reply(words.t('platform.unknownButton'));
    const member = await this.senderOf(activity, words);
    const press = { ...this.placeOf(activity), member, origin: JSON.stringify(addressOf(activity)) };
    if ('value' in pressed) {
      if (!(await this.seen.claim({ platform: TEAMS, requestId: requestIdOf(activity) }))) return null;
      const answer = await this.play.press({ ...press, ...pressed });
      return answer && this.replies.signingIn(member, answer);
    }
    const { tableId, button, beside } = pressed;
    const answer = await this.replies.signingIn(
      member,
      await this.commands.press({ ...press, tableId, button }),
    );
    if (!beside) return answer;
    this.errands.run(this.answers.send(activity, answer, true));
    return null;
  }

  private placeOf(activity: Activity): { platform: string; workspace: string; conversation: string } {
    return { platform: TEAMS, workspace: this.auth.tenantId ?? '', conversation: conversationOf(activity) };
  }

  private async senderOf(activity: Activity, words: SenderWords): Promise<Member> {
    const profile = await this.profileOf(activity, activity.from.id);
    return this.people.sender(this.company, { ...profile, locale: localeOf(activity) }, words);
  }

  /** An activity names its conversation's tenant and not its sender's, so nobody is let in on its word alone. */
  private profileOf(activity: Activity, userId: string): Promise<Profile> {
    const waitMs = LOOK_UP_WAIT_MS[activity.type === 'message' ? 'message' : 'press'];
    return this.vouching.profileOf(this.company, userId, this.ask(activity, userId), waitMs);
  }

  private async ask({ serviceUrl, conversation }: Activity, userId: string): Promise<Profile> {
    const account = await this.accounts.get(userId, () =>
      this.errands.persist(TEAMS, 'look_up', (signal) =>
        this.api.call(serviceUrl, signal, (teams) =>
          teams.getMemberById(encodeURIComponent(conversation.id), encodeURIComponent(userId)),
        ),
      ),
    );
    const { name, email, userRole, userPrincipalName = '', tenantId, aadObjectId } = account;
    const outsider = tenantId?.toLowerCase() !== this.auth.tenantId || userRole === 'anonymous';
    const guest = userRole === 'guest' || /#EXT#/i.test(userPrincipalName);
    const kind = outsider ? 'outsider' : guest ? 'guest' : 'colleague';
    return { userId, kind, name, email, directoryId: aadObjectId?.toLowerCase() };
  }

  private async followUp(
    activity: Activity,
    work: Promise<PrivateReply | null>,
    targeted: boolean,
  ): Promise<void> {
    const answer = await work;
    if (answer) await this.answers.send(activity, answer, targeted);
  }
}

/** An activity's id may be a timestamp, which only its conversation makes unique. */
function requestIdOf({ conversation, id }: Activity): string {
  return `${conversation.id} ${id}`;
}
