import { Injectable } from '@nestjs/common';
import type { Member } from '../../../identity/index.js';
import { say } from '../../../language/index.js';
import { Problem, Settings } from '../../../platform/index.js';
import { Errands } from '../../commands/errands.js';
import type { SenderWords } from '../../wording/index.js';
import { ChatPeople, type Profile } from '../../workspaces/chat-people.js';
import { ProfileCache } from '../../workspaces/profile-cache.js';
import { Vouching } from '../../workspaces/vouching.js';
import type { Company } from '../../workspaces/workspaces.js';
import { nullIfRefused } from '../shared/json-call.js';
import type { ChatEvent, User } from './events.js';
import { GoogleChatApi, type Membership } from './google-chat-api.js';
import { GOOGLE_CHAT, GOOGLE_CHAT_SETTINGS } from './settings.js';

const LOOK_UP_WAIT_MS = 5000;

/** By how someone stands to the organization that owns the space. Anything else says nothing of ours. */
const KINDS: Readonly<Record<string, Profile['kind']>> = { INTERNAL: 'colleague', MANAGED_EXTERNAL: 'guest' };

@Injectable()
export class GooglePeople {
  private readonly memberships = new ProfileCache<Membership>();
  private readonly domainId: string | undefined;
  private readonly company: Company;

  constructor(
    private readonly api: GoogleChatApi,
    private readonly people: ChatPeople,
    private readonly vouching: Vouching,
    private readonly errands: Errands,
    settings: Settings,
  ) {
    this.domainId = settings.of(GOOGLE_CHAT_SETTINGS).googleChatDomainId;
    this.company = people.companyOf(GOOGLE_CHAT, this.domainId ?? '');
  }

  async sender(
    space: string,
    { chat: { user }, commonEventObject }: ChatEvent,
    words: SenderWords,
  ): Promise<Member> {
    // No console of Google's shows this id.
    if (this.domainId === undefined) {
      const own = { known: user.domainId !== undefined, id: user.domainId ?? '' };
      throw new Problem(503, 'unavailable', say('platform.googleChat.notReady', own));
    }
    const profile = await this.profileOf(space, user);
    return this.people.sender(this.company, { ...profile, locale: commonEventObject.userLocale }, words);
  }

  mentioned(space: string, users: User[]): Promise<Member[]> {
    const mentions = users.map((user) => ({ userId: user.name, user }));
    return this.people.mentioned(this.company, mentions, ({ user }) => this.profileOf(space, user));
  }

  userOf(member: Member): Promise<string | undefined> {
    return this.people.userIdOf(GOOGLE_CHAT, member);
  }

  private async profileOf(space: string, user: User): Promise<Profile> {
    const { name: userId, domainId = this.domainId } = user;
    if (domainId !== this.domainId) return { userId, kind: 'outsider', name: '' };
    return this.vouching.profileOf(this.company, userId, this.ask(space, user), LOOK_UP_WAIT_MS);
  }

  /** A guest's account is the company's own too, and only a membership tells it from an employee's. */
  private async ask(space: string, { name: userId, displayName, email }: User): Promise<Profile> {
    const { affiliation = '', member } = await this.memberships.get(`${space} ${userId}`, () =>
      this.errands.persist(GOOGLE_CHAT, 'look_up', (signal) => this.lookUp(space, userId, signal)),
    );
    const kind = (member?.domainId === this.domainId ? KINDS[affiliation] : undefined) ?? 'outsider';
    return { userId, kind, name: displayName, email };
  }

  /** Someone who is not in the space, or is in another company's, is looked up in their conversation with the app. */
  private async lookUp(space: string, user: string, signal: AbortSignal): Promise<Membership> {
    const here = await this.api.membership(space, user, signal).catch(nullIfRefused);
    if (here?.affiliation !== undefined && here.affiliation in KINDS) return here;
    const direct = await this.api.directSpace(user, signal).catch(nullIfRefused);
    return (
      (direct === null ? null : await this.api.membership(direct, user, signal).catch(nullIfRefused)) ?? {}
    );
  }
}
