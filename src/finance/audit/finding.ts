import { createHash } from 'node:crypto';
import { ENGLISH, statement, type Queryable } from '../../platform/index.js';
import { sayDifferenceCause, Id, type Difference, type DifferenceCause } from '../../protocol/index.js';

/** A difference as it is found and stored: without names, since those can be erased. */
export type Finding = Omit<Difference, 'id' | 'people'>;

type Person = Difference['people'][number];

const PEOPLE = statement<[wanted: string], { people: Person[] }>(
  'audit.people',
  `SELECT (SELECT coalesce(json_agg(person ORDER BY name, subject), '[]') FROM (
            SELECT seat.member_id AS "memberId", member.name, seat.subject
            FROM holdem_seats seat JOIN members member ON member.id = seat.member_id
            WHERE seat.id = ANY (wanted.seats) AND seat.org = wanted.org
            UNION
            SELECT member.id, coalesce(member.name, wanted.subject), wanted.subject
            FROM (SELECT) one LEFT JOIN members member ON (member.org, member.subject) = (wanted.org, wanted.subject)
            WHERE wanted.subject IS NOT NULL
          ) person) AS people
   FROM jsonb_to_recordset($1::jsonb) AS wanted (index int, org text, seats uuid[], subject text) ORDER BY index`,
);

/**
 * The same in every audit for as long as the difference is. A table or an account that is off by some chips goes on
 * changing, so there it is the amount that counts.
 */
export function idOf({ org, kind, tableId, seatIds, subject, chips, message, cause }: Finding): string {
  // The database gives an object's keys back in an order of its own.
  const what = cause ? JSON.stringify(cause, Object.keys(cause).sort()) : message;
  const essence = chips === undefined ? [seatIds, what] : [tableId, subject, chips];
  return createHash('sha256')
    .update(JSON.stringify([org, kind, essence]))
    .digest('hex')
    .slice(0, 32);
}

/** Gives each finding its id, and the people whom it is about. */
export async function describeFindings(db: Queryable, findings: Finding[]): Promise<Difference[]> {
  if (findings.length === 0) return [];
  const wanted = findings.map(({ org, seatIds, subject }, index) => ({
    index,
    org,
    seats: seatIds.filter((id) => Id.safeParse(id).success),
    subject,
  }));
  const rows = await db.run(PEOPLE, JSON.stringify(wanted));
  return findings.map((finding, index) => ({
    id: idOf(finding),
    ...finding,
    people: rows[index]?.people ?? [],
  }));
}

export function findingOf({
  kind,
  org,
  seatIds,
  tableId,
  subject,
  chips,
  message,
  cause,
}: Difference): Finding {
  return { kind, org, seatIds, tableId, subject, chips, message, cause };
}

export function because(cause: DifferenceCause): Pick<Finding, 'cause' | 'message'> {
  return { cause, message: sayDifferenceCause(ENGLISH, cause) };
}

/** The values of a cause that says how far something is off. */
export function offBy(surplus: number): { chips: number; isOver: boolean } {
  return { chips: Math.abs(surplus), isOver: surplus > 0 };
}
