import { z } from 'zod';
import { say } from '../../language/index.js';
import { invalidField, statement, type Queryable } from '../../platform/index.js';
import { ACCENTS, foldName, Id, PLAIN_LETTERS, type PeopleQuery } from '../../protocol/index.js';
import { digestOf } from '../sessions/secrets.js';
import { MEMBER_COLUMNS, type MemberRow } from './member-rows.js';
import { cleanName } from './member.js';

const MAX_RESULTS = 20;
const PAGE_SIZE = 50;

/** A shorter start of an id or a subject would match people by chance. */
const MIN_PREFIX_LENGTH = 8;

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

// `foldName` in SQL. `unaccent` is an extension that not every database may install, and in the C locale `lower`
// knows only A to Z, so the capitals that matter to this search are passed in.
const FOLDED_NAME = Object.entries(PLAIN_LETTERS).reduce(
  (name, [letter, plain]) => `replace(${name}, ${literal(letter)}, ${literal(plain)})`,
  `translate(lower(regexp_replace(normalize(name, NFKD), '${ACCENTS}', '', 'g') COLLATE "C"), $3, $4)`,
);

// strpos rather than LIKE, so that % and _ are only text. Names that start with the text come first.
const NAMED = `members, LATERAL (
  SELECT folded, strpos(folded, $2) > 0 AS is_named, strpos(folded, $2) <> 1 AS later FROM (
    SELECT CASE WHEN octet_length(name) = length(name) THEN lower(name COLLATE "C") ELSE ${FOLDED_NAME} END AS folded
    OFFSET 0) fold) named`;

type Named = [org: string, folded: string, capitals: string, smallLetters: string];

const SEARCH = statement<[...Named, limit: number], MemberRow>(
  'members.search',
  `SELECT ${MEMBER_COLUMNS} FROM ${NAMED} WHERE org = $1 AND is_named AND status = 'active'
   ORDER BY later, folded, id LIMIT $5`,
);

const Place = z.tuple([z.boolean(), z.string(), Id]);
type Place = z.infer<typeof Place>;

// Addresses are stored with only A to Z folded.
const TEXT = 'lower($6 COLLATE "C")';
const startsWithText = (column: string): string =>
  `(lower(${column} COLLATE "C") = ${TEXT} OR length($6) >= ${MIN_PREFIX_LENGTH} AND starts_with(lower(${column} COLLATE "C"), ${TEXT}))`;
const HOLDS_ADDRESS = `(starts_with(email, ${TEXT}) OR strpos($6, '@') > 0 AND strpos(email, ${TEXT}) > 0)`;

// What a member was known by before they were joined finds the one who lives on: the ledger still has it.
const LIST = statement<
  [...Named, limit: number, text: string, digest: string, status: string | null, after: string | null],
  MemberRow & { address: string | null; place: Place }
>(
  'members.list',
  `WITH known AS (
     SELECT CASE status WHEN 'merged' THEN same_person_as ELSE id END FROM members
     WHERE org = $1 AND $6 <> '' AND (
       ${startsWithText('id::text')} OR ${startsWithText('subject')} OR built_in_account = $6 OR ${HOLDS_ADDRESS}
       OR directory_digest = $7
       OR id IN (SELECT member_id FROM chat_identities WHERE user_id = $6 OR directory_digest = $7 OR ${HOLDS_ADDRESS}))
   )
   SELECT ${MEMBER_COLUMNS}, json_build_array(later, folded, id) AS place,
          coalesce(email, (SELECT min(email) FROM chat_identities WHERE member_id = members.id)) AS address
   FROM ${NAMED}
   WHERE org = $1 AND status <> 'merged' AND ($8::text IS NULL OR status = $8) AND (is_named OR id IN (TABLE known))
     AND ($9::json IS NULL OR (later, folded, id) > (($9 ->> 0)::boolean, $9 ->> 1, ($9 ->> 2)::uuid))
   ORDER BY later, folded, id LIMIT $5`,
);

/** The first few active members of `org` whose name holds `text`, whatever the case and the accents. */
export function searchMembers(db: Queryable, org: string, text: string): Promise<MemberRow[]> {
  return db.run(SEARCH, ...named(org, text), MAX_RESULTS);
}

/** A page of the members of `org`, for an admin: they are also found by address, subject or id. */
export async function listMembers(
  db: Queryable,
  org: string,
  { q, status, cursor }: PeopleQuery,
): Promise<{ rows: (MemberRow & { address: string | null })[]; next: string | null }> {
  const text = q.trim();
  const filters = [
    text,
    digestOf(text.toLowerCase()),
    status ?? null,
    cursor ? placeIn(cursor) : null,
  ] as const;
  const found = await db.run(LIST, ...named(org, text), PAGE_SIZE + 1, ...filters);
  const rows = found.slice(0, PAGE_SIZE);
  const next =
    found.length > PAGE_SIZE ? Buffer.from(JSON.stringify(rows.at(-1)?.place)).toString('base64url') : null;
  return { rows, next };
}

function named(org: string, text: string): Named {
  const folded = foldName(cleanName(text));
  const letters = [...new Set(folded + Object.keys(PLAIN_LETTERS).join(''))];
  const capitals = letters.map((letter) => (letter === 'ß' ? 'ẞ' : Array.from(letter.toUpperCase())[0]));
  return [org, folded, capitals.join(''), letters.join('')];
}

function placeIn(cursor: string): string {
  try {
    return JSON.stringify(Place.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString())));
  } catch {
    throw invalidField('cursor', say('problem.badCursor'));
  }
}
