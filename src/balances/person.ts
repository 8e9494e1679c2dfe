import { idsOfPerson, type Member, type Members } from '../identity/index.js';
import { say } from '../language/index.js';
import { Problem, type Queryable } from '../platform/index.js';

/** The member whose account holds this member's chips: themselves, until they have been joined into another. */
export async function holderOf(
  db: Queryable,
  members: Members,
  memberId: string,
): Promise<Member | undefined> {
  const member = await members.byId(memberId);
  if (member?.status !== 'merged') return member;
  const [survivorId = memberId] = await idsOfPerson(db, memberId);
  return members.byId(survivorId);
}

/** Throws a 404 `Problem` unless they are of `org`. */
export async function requirePerson(
  db: Queryable,
  members: Members,
  org: string,
  memberId: string,
): Promise<Member> {
  const member = await holderOf(db, members, memberId);
  if (member?.org === org) return member;
  throw new Problem(404, 'not_found', say('books.noSuchMember'));
}
