import { Injectable } from '@nestjs/common';
import { chatWordsFor, Members, type Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Problem, RequestLimits, Settings } from '../../platform/index.js';
import { MAX_MENTIONS } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { outsiderMentioned } from '../commands/replies.js';
import { CHAT_SETTINGS } from '../settings.js';
import { wordsOf, type SenderWords } from '../wording/index.js';
import { OrgMapping } from './org-mapping.js';
import { Workspaces, type Company } from './workspaces.js';

/** Someone as their platform describes them. */
export interface Profile {
  userId: string;
  kind: 'colleague' | 'guest' | 'outsider' | 'bot';
  /** Empty if it is not known. */
  name: string;
  /** Only if the platform has verified it. */
  email?: string | undefined;
  /** Their id in the company's directory, in lower case. */
  directoryId?: string | undefined;
  zone?: string | undefined;
  /** The tag of the language that they have chosen there. */
  locale?: string | undefined;
}

/** Decides who may play from chat, and which member they are. */
@Injectable()
export class ChatPeople {
  private readonly mapping: OrgMapping;
  private readonly allowGuests: boolean;

  constructor(
    private readonly members: Members,
    private readonly limits: RequestLimits,
    private readonly workspaces: Workspaces,
    private readonly securityLog: SecurityLog,
    settings: Settings,
  ) {
    this.mapping = new OrgMapping(settings);
    this.allowGuests = settings.of(CHAT_SETTINGS).chatGuests;
  }

  companyOf(platform: string, workspace: string, parent = ''): Company {
    return { platform, workspace, parent, org: this.mapping.orgOf(platform, workspace, parent) };
  }

  /** Whoever typed or pressed. Throws a `Problem` that says why, if they may not play. `words` become theirs. */
  async sender(company: Company, user: Profile, words: SenderWords): Promise<Member> {
    if (user.locale) words.t = wordsOf(user);
    try {
      return await this.admitted(company, user, words);
    } catch (error) {
      // The platform gets a 200, with the refusal as the message.
      if (error instanceof Problem && error.status < 500) {
        const details = { code: error.code, via: company.platform, kind: user.kind };
        await this.securityLog.refuse({ org: company.org }, 'refuse_request', details);
      }
      throw error;
    }
  }

  async mentioned<Mention extends { userId: string }>(
    company: Company,
    mentions: Mention[],
    lookUp: (mention: Mention) => Promise<Profile>,
  ): Promise<Member[]> {
    const distinct = [...new Map(mentions.map((mention) => [mention.userId, mention])).values()];
    if (distinct.length > MAX_MENTIONS)
      throw new Problem(
        400,
        'invalid_request',
        say('platform.refusal.tooManyMentions', { limit: MAX_MENTIONS }),
      );
    const users = await Promise.all(distinct.map(lookUp));
    if (!users.every((user) => this.mayPlay(user))) throw outsiderMentioned();
    return Promise.all(users.map((user) => this.memberFor(company, user))).catch((error: unknown) => {
      // That someone has been deactivated is not the sender's business.
      throw error instanceof Problem ? outsiderMentioned() : error;
    });
  }

  async userIdOf(platform: string, member: Member): Promise<string | undefined> {
    return (await this.members.chatIdentitiesOf(member.id)).find((each) => each.platform === platform)
      ?.userId;
  }

  private async admitted(company: Company, user: Profile, words: SenderWords): Promise<Member> {
    if (!this.mayPlay(user))
      throw new Problem(
        403,
        'forbidden',
        say(`platform.refusal.${user.kind === 'guest' ? 'guest' : 'outsider'}`),
      );
    const member = await this.memberFor(company, user);
    words.t = chatWordsFor(member);
    this.limits.admitMember(member.id);
    return member;
  }

  private mayPlay({ kind }: Profile): boolean {
    return kind === 'colleague' || (kind === 'guest' && this.allowGuests);
  }

  // A guest's address is not the company's to vouch for.
  private async memberFor(
    company: Company,
    { userId, name, email, directoryId, kind, locale }: Profile,
  ): Promise<Member> {
    await this.workspaces.admit(company, userId);
    return this.members.fromChat({
      platform: company.platform,
      org: company.org,
      userId,
      name,
      verifiedEmail: kind === 'colleague' ? email : undefined,
      directoryId,
      locale,
    });
  }
}
