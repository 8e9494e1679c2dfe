import { statement, type Ids, type Queryable } from '../../platform/index.js';
import { UNKNOWN_NAME } from '../../protocol/index.js';
import { lockOrganization, memberRow } from '../members/member-rows.js';
import { cleanName } from '../members/member.js';

/** Every door by which a person can come, even to a database that has never heard of them. An erasure keeps all this. */
export interface Footprint {
  /** The first is the member who lives on. */
  ids: [string, ...string[]];
  org: string;
  subject: string;
  linked: boolean;
  chats: { digest: string; platform: string }[];
}

const READ = statement<[memberId: string], Pick<Footprint, 'ids' | 'chats'>>(
  'footprints.read',
  `SELECT ids_of_person($1) AS ids, ARRAY(
     SELECT json_build_object('digest', digest, 'platform', platform) FROM chat_identities
     WHERE member_id = ANY (ids_of_person($1))) AS chats`,
);

// Their id is taken if the database still knows them only from chat.
const ADD_MEMBER = statement<
  [id: string, spareId: string, org: string, subject: string, name: string, linked: boolean]
>(
  'footprints.add_member',
  `INSERT INTO members (id, org, subject, name, linked)
   SELECT CASE WHEN EXISTS (SELECT FROM members WHERE id = $1) THEN $2::uuid ELSE $1 END, $3, $4, $5, $6
   ON CONFLICT (org, subject) DO NOTHING`,
);

const ADD_CHATS = statement<[org: string, subject: string, chats: string]>(
  'footprints.add_chats',
  `INSERT INTO chat_identities (digest, member_id, platform)
   SELECT digest, id, platform FROM members, json_to_recordset($3) AS chat (digest text, platform text)
   WHERE org = $1 AND subject = $2 ON CONFLICT DO NOTHING`,
);

const FIND = statement<
  [ids: string[], org: string, subject: string, digests: string[]],
  { id: string; org: string }
>(
  'footprints.find',
  `SELECT id, org FROM members WHERE id IN (
     SELECT unnest(ids_of_person(id)) FROM (
       SELECT unnest($1::uuid[]) AS id
       UNION SELECT id FROM members WHERE org = $2 AND subject = $3
       UNION SELECT member_id FROM chat_identities WHERE digest = ANY ($4)) found)
   AND status <> 'merged' ORDER BY id`,
);

export async function footprintOf(tx: Queryable, memberId: string): Promise<Footprint> {
  const [{ ids, chats } = { ids: [memberId] as [string], chats: [] }] = await tx.run(READ, memberId);
  const { org, subject, linked } = await memberRow(tx, ids[0]);
  return { ids, org, subject, linked, chats };
}

/** The members who are this person in a database that has gone back in time. It is given one if it has none. */
export async function retrace(
  tx: Queryable,
  { ids, org, subject, linked, chats }: Footprint,
  source: Ids,
): Promise<{ id: string; org: string }[]> {
  await lockOrganization(tx, org);
  const name = (linked && cleanName(subject)) || UNKNOWN_NAME;
  await tx.run(ADD_MEMBER, ids[0], source.uuid(), org, subject, name, linked);
  await tx.run(ADD_CHATS, org, subject, JSON.stringify(chats));
  return tx.run(
    FIND,
    ids,
    org,
    subject,
    chats.map(({ digest }) => digest),
  );
}
