import { Injectable } from '@nestjs/common';
import { Clock, Database, Ids, statement, type Queryable } from '../../platform/index.js';
import { UNKNOWN_NAME, type Role } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { lockOrganization } from '../members/member-rows.js';
import { ADDRESS_COUNTS_FOR_MS, cleanName } from '../members/member.js';
import { DEACTIVATE, REACTIVATE } from '../members/statuses.js';
import { Revocations } from '../sessions/revocations.js';
import { digestOf } from '../sessions/secrets.js';
import { Withdrawals } from '../withdrawals/withdrawals.js';
import {
  CALLED,
  CONCERNED,
  standingOf,
  OWN_ENTRIES,
  type DirectoryEntry,
  type Standing,
} from './standings.js';

const CASH_OUTS_AT_ONCE = 100;

/** A pod that has yet to hear of a deactivation can still seat the leaver, so they are looked for this long. */
const WATCHED_FOR_MS = 5000;

// A leaver keeps every address that they left with, since a directory may blank or change them afterwards.
const PUT = statement<
  [
    org: string,
    subject: string,
    addresses: readonly string[],
    active: boolean,
    roles: readonly Role[],
    digest: string,
  ],
  { addresses: string[]; isNews: boolean }
>(
  'directory.put',
  `WITH before AS (SELECT * FROM directory_entries WHERE org = $1 AND subject = $2)
   INSERT INTO directory_entries (org, subject, addresses, active, roles, directory_digest)
   VALUES ($1, $2, ARRAY(SELECT unnest($3::text[]) UNION SELECT unnest(addresses) FROM before WHERE NOT $4), $4, $5, $6)
   ON CONFLICT (org, subject) DO UPDATE SET addresses = excluded.addresses, active = $4, roles = $5
   RETURNING addresses, coalesce((SELECT (active, roles) <> ($4, $5) FROM before), NOT $4 OR $5 <> '{}') AS "isNews"`,
);

const NAMES = statement<[org: string, subject: string]>(
  'directory.names',
  'SELECT FROM directory_entries WHERE org = $1 AND subject = $2',
);

const ADD_MEMBER = statement<[id: string, org: string, subject: string, name: string]>(
  'directory.add_member',
  'INSERT INTO members (id, org, subject, name) VALUES ($1, $2, $3, $4) ON CONFLICT (org, subject) DO NOTHING',
);

const NOTE_LEAVING = statement<[id: string, leftAs: string | null, mayReturn: boolean]>(
  'directory.note_leaving',
  `UPDATE members SET left_as = $2, may_return = $3, cash_out_due = $3 AND id = $1 WHERE id = ANY (ids_of_person($1))`,
);

// The same group may have given the role at sign-in too. The date has every pod forget what it has cached.
const SET_ROLES = statement<[id: string, roles: Role[], lost: Role[], at: Date]>(
  'directory.set_roles',
  `WITH signed_in AS (
     UPDATE sessions SET roles = ARRAY(SELECT unnest(roles) EXCEPT SELECT unnest($3::text[]))
     WHERE member_id = $1 AND roles && $3)
   UPDATE members SET group_roles = $2, status_changed_at = $4 WHERE id = $1`,
);

const CASH_OUTS_DUE = statement<[limit: number], { id: string; isOut: boolean }>(
  'directory.cash_outs_due',
  `SELECT id, status <> 'active' AS "isOut" FROM members WHERE cash_out_due LIMIT $1`,
);

const CASHED_OUT = statement<[id: string, shutOutBefore: Date]>(
  'directory.cashed_out',
  'UPDATE members SET cash_out_due = false WHERE id = $1 AND status_changed_at < $2',
);

// Without a SCIM user nothing could take these roles away again.
const FORGET = statement<[memberId: string], { org: string; subject: string }>(
  'directory.forget',
  `WITH theirs AS (
     SELECT org, subject FROM ${OWN_ENTRIES} known WHERE member_id = ANY (ids_of_person($1))
     UNION SELECT org, left_as FROM members WHERE id = ANY (ids_of_person($1))
   ), demoted AS (UPDATE members SET group_roles = '{}' WHERE id = ANY (ids_of_person($1)))
   UPDATE directory_entries SET roles = '{}', addresses = CASE WHEN active THEN '{}' ELSE addresses END
   WHERE (org, subject) IN (TABLE theirs) RETURNING org, subject`,
);

const BY_DIRECTORY = { via: 'scim' };

/** Holds members to what their company's directory says. docs/operators/scim.md has the rule. */
@Injectable()
export class Directory {
  constructor(
    private readonly database: Database,
    private readonly withdrawals: Withdrawals,
    private readonly revocations: Revocations,
    private readonly log: SecurityLog,
    private readonly clock: Clock,
    private readonly ids: Ids,
  ) {}

  /** The transaction for `put`. What it takes away is gone on this pod at once, and on the others within seconds. */
  async change<T>(org: string, work: (tx: Queryable) => Promise<T>): Promise<T> {
    const result = await this.withdrawals.transaction(async (tx) => {
      await lockOrganization(tx, org);
      return work(tx);
    });
    await this.revocations.poll();
    return result;
  }

  /** Says whether this changes who may come in, or their roles. `name` is for someone who has never been here. */
  async put(
    tx: Queryable,
    { org, subject, addresses, active, roles }: DirectoryEntry,
    name = '',
  ): Promise<boolean> {
    await lockOrganization(tx, org);
    const [stored] = await tx.run(
      PUT,
      org,
      subject,
      addresses,
      active,
      roles,
      digestOf(subject.toLowerCase()),
    );
    // A first sign-in is then refused by the member's own row, even on a pod of an earlier release.
    if (!active && !(await tx.run(CALLED, org, subject)).some(({ linked }) => linked))
      await tx.run(
        ADD_MEMBER,
        this.ids.uuid(),
        org,
        subject,
        cleanName(name) || cleanName(subject) || UNKNOWN_NAME,
      );
    const leftBehind = active ? [] : (stored?.addresses ?? []);
    const members = [
      ...(await tx.run(CALLED, org, subject)),
      ...(await tx.run(CONCERNED, org, subject, leftBehind, this.addressesSince())),
    ];
    for (const id of new Set(members.map((member) => member.id))) await this.apply(tx, id);
    return stored?.isNews ?? false;
  }

  /** For a member of whom something new is known. The caller has locked the organization. */
  async apply(tx: Queryable, memberId: string): Promise<void> {
    const standing = await standingOf(tx, memberId, this.addressesSince());
    await this.setStatus(tx, standing);
    await this.setRoles(tx, standing);
  }

  /** Whether `apply` may have anything to do for someone who is known only by their subject. */
  async names(org: string, subject: string): Promise<boolean> {
    return (await this.database.run(NAMES, org, subject)).length > 0;
  }

  /** For an erasure. Gives what the directory calls this person. */
  forget(tx: Queryable, memberId: string): Promise<{ org: string; subject: string }[]> {
    return tx.run(FORGET, memberId);
  }

  /** Has `cashOut` done for each leaver, at least once. One who fails holds up nobody else. */
  async forEachLeaver(cashOut: (memberId: string) => Promise<void>): Promise<void> {
    const failures: unknown[] = [];
    const settled = new Date(this.clock.nowMs() - WATCHED_FOR_MS);
    for (const { id, isOut } of await this.database.run(CASH_OUTS_DUE, CASH_OUTS_AT_ONCE)) {
      try {
        if (isOut) await cashOut(id);
        await this.database.run(CASHED_OUT, id, settled);
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw failures[0];
  }

  /** The directory lets back in only those whom it shut out: an admin's deactivation and an erasure stand. */
  private async setStatus(
    tx: Queryable,
    { id, org, status, mayReturn, leavesAs, returns }: Standing,
  ): Promise<void> {
    const at = new Date(this.clock.nowMs());
    if (leavesAs !== undefined) {
      await tx.run(NOTE_LEAVING, id, leavesAs, mayReturn || status === 'active');
      if (status !== 'active') return;
      await tx.run(DEACTIVATE, id, at);
      await this.log.note({ org }, 'deactivate', { memberId: id, ...BY_DIRECTORY }, tx);
    } else if (returns) {
      await tx.run(NOTE_LEAVING, id, null, false);
      if (!mayReturn || status !== 'deactivated') return;
      await tx.run(REACTIVATE, id, at);
      await this.log.note({ org }, 'reactivate', { memberId: id, ...BY_DIRECTORY }, tx);
    }
  }

  private async setRoles(tx: Queryable, { id, org, groupRoles, roles }: Standing): Promise<void> {
    if (roles.join() === groupRoles.join()) return;
    const lost = groupRoles.filter((role) => !roles.includes(role));
    await tx.run(SET_ROLES, id, roles, lost, new Date(this.clock.nowMs()));
    const gained = roles.filter((role) => !groupRoles.includes(role));
    const details = { memberId: id, gained: gained.join(' '), lost: lost.join(' '), ...BY_DIRECTORY };
    await this.log.note({ org }, 'change_roles', details, tx);
  }

  private addressesSince(): Date {
    return new Date(this.clock.nowMs() - ADDRESS_COUNTS_FOR_MS);
  }
}
