import { Injectable } from '@nestjs/common';
import { eraseGrantReasons } from '../balances/index.js';
import { Directory, Members, Statuses, type Member } from '../identity/index.js';
import { say } from '../language/index.js';
import { Problem } from '../platform/index.js';
import type { PeopleList, PeopleQuery, StatusChange } from '../protocol/index.js';
import { eraseScimUser } from '../scim/index.js';
import { BuyIns } from '../seats/index.js';
import { TalkStore } from '../tables/index.js';

/** What an admin can do for, or about, one person of their own organization. */
@Injectable()
export class People {
  constructor(
    private readonly members: Members,
    private readonly buyIns: BuyIns,
    statuses: Statuses,
    directory: Directory,
    talk: TalkStore,
  ) {
    statuses.onErase(async (tx, memberId) => {
      await talk.erase(memberId, tx);
      await eraseGrantReasons(tx, memberId);
      for (const { org, subject } of await directory.forget(tx, memberId))
        await eraseScimUser(tx, org, subject);
    });
  }

  list(org: string, query: PeopleQuery): Promise<PeopleList> {
    return this.members.list(org, query);
  }

  /** The person is shut out first, so that they cannot sit down again while they are being cashed out. */
  async changeStatus(admin: Member, memberId: string, change: StatusChange): Promise<void> {
    const member = await this.require(admin, memberId);
    if (member.id === admin.id) throw new Problem(409, 'own_account', say('problem.ownAccount'));
    await this.members[change](member.id);
    if (change !== 'reactivate') await this.buyIns.leaveEverywhere(member);
  }

  async require({ org }: Member, memberId: string): Promise<Member> {
    const member = await this.members.byId(memberId);
    if (member?.org === org && member.status !== 'merged') return member;
    throw new Problem(404, 'not_found', say('problem.noSuchMember'));
  }
}
