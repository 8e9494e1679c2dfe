import assert from 'node:assert';
import { statement, type Queryable } from '../../platform/index.js';
import type { Member } from './member.js';

export interface MemberRow extends Omit<Member, 'roles'> {
  readonly email: string | null;
  /** When a sign-in last showed `email`, to within a day. */
  readonly emailShownAt: Date | null;
  readonly builtInAccount: string | null;
  readonly samePersonAs: string | null;
  /** What their groups in the company's directory give them. */
  readonly groupRoles: Member['roles'];
}

export const MEMBER_COLUMNS = `members.id, members.org, members.subject, members.name, members.email, members.linked,
  members.status, members.built_in_account AS "builtInAccount", members.same_person_as AS "samePersonAs",
  members.email_shown_at AS "emailShownAt", members.group_roles AS "groupRoles", members.language,
  members.chat_locale AS "chatLocale"`;

export const BY_IDS = statement<[ids: readonly string[]], MemberRow>(
  'members.by_ids',
  `SELECT ${MEMBER_COLUMNS} FROM members WHERE id = ANY($1::uuid[])`,
);

export const BY_PERSON = statement<[org: string, subject: string], MemberRow>(
  'members.by_person',
  `SELECT ${MEMBER_COLUMNS} FROM members WHERE org = $1 AND subject = $2`,
);

const IDS_OF_PERSON = statement<[memberId: string], { id: string }>(
  'members.ids_of_person',
  'SELECT unnest(ids_of_person($1)) AS id',
);

/** A member's id, and those of the members who are proved to be the same person. */
export async function idsOfPerson(db: Queryable, memberId: string): Promise<string[]> {
  return (await db.run(IDS_OF_PERSON, memberId)).map(({ id }) => id);
}

const LOCK_ORGANIZATION = statement<[org: string]>(
  'members.lock_organization',
  `SELECT pg_advisory_xact_lock(hashtextextended('members of ' || $1, 0))`,
);

/** Changes to who is who are rare, so within an organization they simply take turns. */
export async function lockOrganization(tx: Queryable, org: string): Promise<void> {
  await tx.run(LOCK_ORGANIZATION, org);
}

/** For an id that came from a row of ours. Members are never deleted. */
export async function memberRow(db: Queryable, id: string): Promise<MemberRow> {
  const [row] = await db.run(BY_IDS, [id]);
  assert(row, `there is no member ${id}`);
  return row;
}
