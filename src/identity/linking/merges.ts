import { Injectable } from '@nestjs/common';
import { Clock, Database, statement, type Queryable } from '../../platform/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { lockOrganization, memberRow, type MemberRow } from '../members/member-rows.js';
import type { Member } from '../members/member.js';

/** All that members have outside this module. `people` provides it. */
export abstract class Belongings {
  /** Does nothing, and says so, while something stands in the way, such as a cash-out that is still to come. */
  abstract handOver(tx: Queryable, from: MemberRow, into: MemberRow): Promise<boolean>;
}

// A new row's foreign key waits for this lock, so neither gains anything between the handover and the commit.
const LOCK_MEMBERS = statement<[fromId: string, intoId: string]>(
  'merges.lock_members',
  'SELECT FROM members WHERE id IN ($1, $2) FOR UPDATE',
);

const NOTE_PROOF = statement<[fromId: string, intoId: string, at: Date]>(
  'merges.note_proof',
  `UPDATE members SET same_person_as = CASE id WHEN $2 THEN NULL ELSE $2::uuid END, status_changed_at = $3
   WHERE id IN ($1, $2) OR same_person_as = $1`,
);

const RETIRE = statement<[fromId: string, intoId: string]>(
  'merges.retire',
  `WITH identities AS (UPDATE chat_identities SET member_id = $2 WHERE member_id = $1),
        links AS (DELETE FROM sign_in_links WHERE member_id = $1),
        ended AS (DELETE FROM sessions WHERE member_id = $1),
        languages AS (UPDATE members SET language = coalesce(members.language, chat.language), chat_locale = chat.chat_locale
                      FROM members chat WHERE members.id = $2 AND chat.id = $1)
   UPDATE members SET status = 'merged' WHERE id = $1`,
);

// Verified addresses that differ, or two accounts on one platform, are signs of two people.
const MAY_JOIN = statement<[fromId: string, intoId: string], { id: string }>(
  'merges.may_join',
  `SELECT chat.id FROM members chat JOIN members company ON company.id = $2 AND company.org = chat.org
   WHERE chat.id = $1 AND NOT chat.linked AND chat.status = 'active' AND chat.same_person_as IS NULL
     AND NOT EXISTS (
       SELECT FROM chat_identities own WHERE own.member_id = $1 AND (
         own.email <> company.email OR own.platform IN (
           SELECT platform FROM chat_identities WHERE member_id = ANY (ids_of_person($2)))))`,
);

/** Makes one member of two who have been proved to be one person. docs/operators/sign-in.md has the rule. */
@Injectable()
export class Merges {
  constructor(
    private readonly database: Database,
    private readonly belongings: Belongings,
    private readonly clock: Clock,
    private readonly securityLog: SecurityLog,
  ) {}

  async areOnePerson(fromId: string, intoId: string): Promise<boolean> {
    return fromId === intoId || (await memberRow(this.database, fromId)).samePersonAs === intoId;
  }

  /** Whether nothing speaks against a claim that the chat member `fromId` is `intoId`. */
  async mayJoin(fromId: string, intoId: string, db: Queryable = this.database): Promise<boolean> {
    return (await db.run(MAY_JOIN, fromId, intoId)).length > 0;
  }

  joinByClaim(fromId: string, into: Member): Promise<void> {
    return this.database.transaction(async (tx) => {
      await lockOrganization(tx, into.org);
      if (await this.mayJoin(fromId, into.id, tx)) await this.join(tx, fromId, into.id);
    });
  }

  /**
   * `fromId` is known only from chat, and is retired in favour of `intoId`. While they have chips on a table
   * only the proof is noted, and their next word in chat tries again. The caller has locked the organization.
   */
  async join(tx: Queryable, fromId: string, intoId: string): Promise<void> {
    const [from, into] = [await memberRow(tx, fromId), await memberRow(tx, intoId)];
    if (from.linked || from.id === into.id || from.status !== 'active' || into.status !== 'active') return;
    await tx.run(NOTE_PROOF, fromId, intoId, new Date(this.clock.nowMs()));
    await tx.run(LOCK_MEMBERS, fromId, intoId);
    if (from.samePersonAs !== intoId)
      await this.securityLog.note(
        { org: into.org },
        'link_accounts',
        { memberId: intoId, joinedId: fromId },
        tx,
      );
    if (await this.belongings.handOver(tx, from, into)) await tx.run(RETIRE, fromId, intoId);
  }
}
