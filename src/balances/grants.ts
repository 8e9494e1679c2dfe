import { Injectable } from '@nestjs/common';
import { idsOfPerson, Members, type Member } from '../identity/index.js';
import { say } from '../language/index.js';
import { Clock, Database, Ids, Problem, statement, type Queryable } from '../platform/index.js';
import type { AdminGrantRequest, EveryoneGrantRequest, Granted, GrantTotals } from '../protocol/index.js';
import { SecurityLog } from '../security-log/index.js';
import { BUILT_IN, Wallet } from '../wallet/index.js';
import { GrantPayments, type Settling } from './grant-payments.js';
import { GrantReport } from './grant-report.js';
import { requirePerson } from './person.js';

type Terms = [org: string, grantId: string, amount: number, reason: string | null, by: string, at: Date];

const LOCK_GRANT = statement<[org: string, grantId: string]>(
  'grants.lock',
  `SELECT pg_advisory_xact_lock(hashtextextended('grant ' || $1 || $2, 0))`,
);

// Grants to different people may share an id, but none may share that of a grant to everyone.
const KNOWN = statement<
  [org: string, grantId: string, memberId: string | null],
  { amount: number; toEveryone: boolean; transferId: string | null }
>(
  'grants.known',
  `SELECT amount, to_everyone AS "toEveryone", transfer_id AS "transferId" FROM holdem_grants
   WHERE org = $1 AND grant_id = $2 AND (to_everyone OR $3::uuid IS NULL OR member_id = ANY (ids_of_person($3))) LIMIT 1`,
);

const ADD = `INSERT INTO holdem_grants (org, grant_id, amount, reason, granted_by, at, due_at, to_everyone, member_id, subject)`;

const ADD_FOR_ONE = statement<[...Terms, memberId: string, subject: string]>(
  'grants.add_for_one',
  `${ADD} VALUES ($1, $2, $3, $4, $5, $6, $6, false, $7, $8) ON CONFLICT DO NOTHING`,
);

// A wallet that is another service has never heard of someone who is known only from chat.
const ADD_FOR_EVERYONE = statement<[...Terms, exceptId: string | null, isBuiltIn: boolean]>(
  'grants.add_for_everyone',
  `${ADD} SELECT $1, $2, $3, $4, $5, $6, $6, true, id, CASE WHEN $8 THEN coalesce(built_in_account, subject) ELSE subject END
   FROM members WHERE org = $1 AND status = 'active' AND ($7::uuid IS NULL OR id <> ALL ((SELECT ids_of_person($7))::uuid[])) AND (linked OR $8) ON CONFLICT DO NOTHING`,
);

// Roles arrive in tokens, so who is an admin is known from the last that each member was seen with.
const OTHER_ADMIN = statement<[org: string, adminId: string], object>(
  'grants.other_admin',
  `WITH seen AS (
     SELECT DISTINCT ON (member_id) member_id, details ->> 'to' AS roles FROM holdem_security_log
     WHERE org = $1 AND action = 'change_roles' AND details ->> 'to' IS NOT NULL ORDER BY member_id, id DESC
   )
   SELECT 1 FROM members WHERE org = $1 AND status = 'active' AND id <> $2
     AND ('admin' = ANY (group_roles) OR id IN (SELECT member_id FROM seen WHERE 'admin' = ANY (string_to_array(roles, ','))))
   LIMIT 1`,
);

// The chips of someone who has moved to another organization went with them.
const ASK_REVERSAL = statement<[org: string, grantId: string, memberId: string | null, now: Date]>(
  'grants.ask_reversal',
  `UPDATE holdem_grants SET reversal_due = true, due_at = $4
   WHERE org = $1 AND grant_id = $2 AND ($3::uuid IS NULL OR member_id = ANY (ids_of_person($3))) AND reversed < amount
     AND org = (SELECT org FROM members WHERE id = (ids_of_person(member_id))[1])`,
);

const ERASE_REASONS = statement<[memberId: string]>(
  'grants.erase_reasons',
  'UPDATE holdem_grants SET reason = NULL WHERE member_id = ANY ((SELECT ids_of_person($1))::uuid[]) AND NOT to_everyone',
);

/** A reason is free text about the person. */
export async function eraseGrantReasons(tx: Queryable, memberId: string): Promise<void> {
  await tx.run(ERASE_REASONS, memberId);
}

/** An admin hands out new chips, and takes them back. A grant's rows come first, and fix who gets it. */
@Injectable()
export class Grants {
  constructor(
    private readonly payments: GrantPayments,
    private readonly report: GrantReport,
    private readonly members: Members,
    private readonly wallet: Wallet,
    private readonly log: SecurityLog,
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly ids: Ids,
  ) {}

  async toOne(
    admin: Member,
    { memberId, amount, reason, grantId = this.ids.uuid() }: AdminGrantRequest,
  ): Promise<Granted> {
    const { org } = admin;
    const { id, subject } = await requirePerson(this.db, this.members, org, memberId);
    await this.db.transaction(async (tx) => {
      if (await isRepeat(tx, org, grantId, id, amount)) return;
      if ((await idsOfPerson(tx, id)).includes(admin.id) && (await hasOtherAdmin(tx, admin)))
        throw new Problem(403, 'own_grant', say('books.grant.toSelf'));
      await tx.run(ADD_FOR_ONE, org, grantId, amount, reason ?? null, admin.id, this.now(), id, subject);
    });
    const outcome = await this.payments.settle(org, grantId, id);
    const [known] = await this.db.run(KNOWN, org, grantId, id);
    if (known?.transferId) return { transferId: known.transferId, grantId };
    throw problemOf(outcome, grantId);
  }

  /** To those who are active now. Sent again, it reaches nobody who has come since. */
  async toEveryone(admin: Member, { amount, reason, grantId }: EveryoneGrantRequest): Promise<GrantTotals> {
    const { org, id } = admin;
    const details = { grantId, amount };
    await this.db.transaction(async (tx) => {
      if (await isRepeat(tx, org, grantId, null, amount)) return;
      const exceptId = (await hasOtherAdmin(tx, admin)) ? id : null;
      await tx.run(
        ADD_FOR_EVERYONE,
        org,
        grantId,
        amount,
        reason,
        id,
        this.now(),
        exceptId,
        this.wallet.id === BUILT_IN,
      );
      await this.log.note(admin, 'grant_everyone', details, tx);
    });
    const outcome = await this.payments.settle(org, grantId, null);
    if (outcome !== 'declined') return this.report.totalsOf(org, grantId, null);
    await this.log.note(admin, 'grant_everyone', { ...details, failed: 'no_grants' });
    throw problemOf(outcome, grantId);
  }

  /** Asked again, it takes what has since come back from the tables, and never more than was granted. */
  async reverse({ org }: Member, grantId: string, memberId: string | null): Promise<GrantTotals> {
    if ((await this.report.totalsOf(org, grantId, memberId)).people === 0)
      throw new Problem(404, 'not_found', say('books.grant.notFound'));
    await this.db.run(ASK_REVERSAL, org, grantId, memberId, this.now());
    await this.payments.settle(org, grantId, memberId);
    return this.report.totalsOf(org, grantId, memberId);
  }

  private now(): Date {
    return new Date(this.clock.nowMs());
  }
}

/** Until `tx` ends, keeps out other requests with this id. A null `memberId` is everyone. */
async function isRepeat(
  tx: Queryable,
  org: string,
  grantId: string,
  memberId: string | null,
  amount: number,
): Promise<boolean> {
  await tx.run(LOCK_GRANT, org, grantId);
  const [known] = await tx.run(KNOWN, org, grantId, memberId);
  if (known && (known.amount !== amount || known.toEveryone !== (memberId === null)))
    throw problemOf('conflict', grantId);
  return known !== undefined;
}

async function hasOtherAdmin(tx: Queryable, { org, id }: Member): Promise<boolean> {
  return (await tx.run(OTHER_ADMIN, org, id)).length > 0;
}

function problemOf(outcome: Settling, grantId: string): Problem {
  if (outcome === 'declined') return new Problem(409, 'no_grants', say('books.grant.companyWallet'));
  if (outcome === 'conflict') return new Problem(409, 'grant_id_reused', say('books.grant.idReused'));
  const detail = say('books.grant.walletSilent');
  return new Problem(503, 'wallet_unavailable', detail, { grantId });
}
