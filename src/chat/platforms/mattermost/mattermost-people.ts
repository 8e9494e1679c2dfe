import type { UserProfile } from '@mattermost/types/users';
import { Injectable } from '@nestjs/common';
import type { Member } from '../../../identity/index.js';
import { Settings } from '../../../platform/index.js';
import { Errands } from '../../commands/errands.js';
import type { SenderWords } from '../../wording/index.js';
import { ChatPeople, type Profile } from '../../workspaces/chat-people.js';
import { ProfileCache } from '../../workspaces/profile-cache.js';
import { Vouching } from '../../workspaces/vouching.js';
import type { Company } from '../../workspaces/workspaces.js';
import { MattermostApi } from './mattermost-api.js';
import type { Reader } from './posts.js';
import { MATTERMOST, MATTERMOST_SETTINGS } from './settings.js';

const LOOK_UP_WAIT_MS = 2500;

@Injectable()
export class MattermostPeople {
  private readonly users = new ProfileCache<UserProfile>();
  private readonly company: Company;
  private readonly trustEmails: boolean;

  constructor(
    private readonly api: MattermostApi,
    private readonly people: ChatPeople,
    private readonly vouching: Vouching,
    private readonly errands: Errands,
    settings: Settings,
  ) {
    this.company = people.companyOf(MATTERMOST, MATTERMOST);
    this.trustEmails = settings.of(MATTERMOST_SETTINGS).mattermostTrustEmails;
  }

  async sender(userId: string, words: SenderWords): Promise<{ member: Member; zone: string | undefined }> {
    const profile = await this.profileOf(userId);
    return { member: await this.people.sender(this.company, profile, words), zone: profile.zone };
  }

  mentioned(userIds: string[]): Promise<Member[]> {
    const mentions = userIds.map((userId) => ({ userId }));
    return this.people.mentioned(this.company, mentions, ({ userId }) => this.profileOf(userId));
  }

  /** Undefined if the member has never been seen in Mattermost. */
  async readerOf(member: Member, signal: AbortSignal): Promise<Reader | undefined> {
    const user = await this.people.userIdOf(MATTERMOST, member);
    if (user === undefined) return undefined;
    return { user, zone: zoneOf(await this.users.get(user, () => this.api.user(user, signal))) };
  }

  private profileOf(userId: string): Promise<Profile> {
    return this.vouching.profileOf(this.company, userId, this.ask(userId), LOOK_UP_WAIT_MS);
  }

  private async ask(userId: string): Promise<Profile> {
    const user = await this.users.get(userId, () =>
      this.errands.persist(MATTERMOST, 'look_up', (signal) => this.api.user(userId, signal)),
    );
    return {
      userId,
      kind: kindOf(user),
      name: `${user.first_name} ${user.last_name}`.trim() || user.username,
      // Mattermost does not tell a bot whether an address has been verified.
      email: this.trustEmails && user.email ? user.email : undefined,
      zone: zoneOf(user),
      locale: user.locale,
    };
  }
}

/** `remote_id` marks someone who is on another server, and here through a shared channel. */
function kindOf({
  remote_id: remote,
  delete_at: deletedAt,
  is_bot: isBot,
  roles,
}: UserProfile): Profile['kind'] {
  if (remote || deletedAt > 0) return 'outsider';
  if (isBot) return 'bot';
  return roles.split(' ').includes('system_guest') ? 'guest' : 'colleague';
}

function zoneOf({ timezone }: UserProfile): string | undefined {
  const automatic = String(timezone?.useAutomaticTimezone) === 'true';
  const zone = automatic ? timezone?.automaticTimezone : timezone?.manualTimezone;
  return zone === '' ? undefined : zone;
}
