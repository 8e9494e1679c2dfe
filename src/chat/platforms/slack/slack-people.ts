import assert from 'node:assert';
import { Injectable } from '@nestjs/common';
import type { webApi } from '@slack/bolt';
import type { Member } from '../../../identity/index.js';
import { Errands, within } from '../../commands/errands.js';
import type { SenderWords } from '../../wording/index.js';
import { ChatPeople, type Profile } from '../../workspaces/chat-people.js';
import { ProfileCache } from '../../workspaces/profile-cache.js';
import { Vouching } from '../../workspaces/vouching.js';
import { Workspaces, type Company } from '../../workspaces/workspaces.js';
import { ADAPTER_TIMEOUT_MS } from '../adapter.js';
import { SLACK } from './settings.js';
import { refusalOf, SlackApi, SlackRefusal } from './slack-api.js';

type SlackUser = NonNullable<webApi.UsersInfoResponse['user']>;

export interface Workspace {
  teamId: string;
  enterpriseId: string | undefined;
}

/** A Grid's workspaces share one installation, so their calls are counted together. */
export function limitKeyOf({ teamId, enterpriseId = '' }: Workspace): string {
  return enterpriseId === '' ? teamId : enterpriseId;
}

/** What a request itself says about someone. */
export interface Sighting {
  userId: string;
  handle: string | undefined;
  teamId?: string | undefined;
}

/** Leaves most of Slack's three seconds for the command. */
const LOOK_UP_WAIT_MS = 1200;
/** Slack's way of saying that someone is not of this workspace. */
const NOT_OURS = new Set(['user_not_found', 'user_not_visible']);
const SLACKBOT = 'USLACKBOT';

@Injectable()
export class SlackPeople {
  private readonly users = new ProfileCache<SlackUser>();
  private readonly singleSignOn = new ProfileCache<boolean>();

  constructor(
    private readonly api: SlackApi,
    private readonly people: ChatPeople,
    private readonly workspaces: Workspaces,
    private readonly vouching: Vouching,
    private readonly errands: Errands,
  ) {}

  /** Whoever typed or pressed, and those whom they mention. Throws a `Problem` if any may not play. */
  async sender(
    workspace: Workspace,
    seen: Sighting,
    words: SenderWords,
    mentions: Sighting[] = [],
  ): Promise<{ member: Member; zone: string | undefined; mentioned: Member[] }> {
    const company = await this.workspaces.inGroup(
      this.people.companyOf(SLACK, workspace.teamId, workspace.enterpriseId),
    );
    const lookUp = (each: Sighting): Promise<Profile> => this.profileOf(workspace, company, each);
    const profile = await lookUp(seen);
    const member = await this.people.sender(company, profile, words);
    return { member, zone: profile.zone, mentioned: await this.people.mentioned(company, mentions, lookUp) };
  }

  private async profileOf(workspace: Workspace, company: Company, seen: Sighting): Promise<Profile> {
    const { userId } = seen;
    // A press names the person's own workspace. Only in a Grid may another one be a colleague's.
    if (!workspace.enterpriseId && !this.isOurs(workspace, seen.teamId))
      return { userId, kind: 'outsider', name: '' };
    const asking = this.ask(workspace, seen);
    return this.vouching.profileOf(company, userId, asking, LOOK_UP_WAIT_MS);
  }

  private async ask(workspace: Workspace, seen: Sighting): Promise<Profile> {
    const [user, singleSignOn] = await Promise.all([
      this.lookUp(seen.userId),
      this.hasSingleSignOn(workspace),
    ]);
    const names = [
      user.profile?.display_name,
      user.profile?.real_name,
      user.real_name,
      user.name,
      seen.handle,
    ];
    return {
      userId: seen.userId,
      kind: this.kindOf(workspace, seen, user),
      name: names.find(Boolean) ?? '',
      zone: user.tz,
      locale: user.locale,
      // Slack confirms only an address that it has mailed. With single sign-on the company's provider gives the
      // address instead, and has vouched for it once its holder has signed in.
      email:
        user.is_email_confirmed || (singleSignOn && !user.is_invited_user) ? user.profile?.email : undefined,
    };
  }

  private kindOf(workspace: Workspace, seen: Sighting, user: SlackUser): Profile['kind'] {
    const sameEnterprise =
      !!workspace.enterpriseId && user.enterprise_user?.enterprise_id === workspace.enterpriseId;
    if (user.is_stranger || user.deleted) return 'outsider';
    if (!sameEnterprise && !(this.isOurs(workspace, seen.teamId) && this.isOurs(workspace, user.team_id)))
      return 'outsider';
    if (user.is_bot || seen.userId === SLACKBOT) return 'bot';
    return user.is_restricted || user.is_ultra_restricted ? 'guest' : 'colleague';
  }

  private isOurs(workspace: Workspace, teamId = workspace.teamId): boolean {
    return (
      teamId === workspace.teamId ||
      this.people.companyOf(SLACK, teamId).org ===
        this.people.companyOf(SLACK, workspace.teamId, workspace.enterpriseId).org
    );
  }

  private lookUp(userId: string): Promise<SlackUser> {
    const ask = async (signal: AbortSignal): Promise<SlackUser> => {
      try {
        const { user } = await this.api.call(signal, (slack) =>
          slack.users.info({ user: userId, include_locale: true }),
        );
        assert(user, 'users.info gave no user');
        return user;
      } catch (error) {
        if (NOT_OURS.has(refusalOf(error).code)) return { is_stranger: true };
        throw error;
      }
    };
    return this.users.get(userId, () => this.errands.persist(SLACK, 'look_up', ask));
  }

  /** False unless Slack says so in time. It needs `team:read`, and people play without it. */
  private async hasSingleSignOn({ teamId }: Workspace): Promise<boolean> {
    const asking = this.singleSignOn.get(teamId, async () => {
      const signal = AbortSignal.timeout(ADAPTER_TIMEOUT_MS);
      const answer = await this.api
        .call(signal, (slack) => slack.team.info({ team: teamId }))
        .catch(refusalOf);
      return !(answer instanceof SlackRefusal) && Boolean(answer.team?.sso_provider?.type);
    });
    return (await within(LOOK_UP_WAIT_MS / 2, asking).catch(() => false)) === true;
  }
}
