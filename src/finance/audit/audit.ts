import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, Database, ENGLISH, Problem, statement, type Queryable } from '../../platform/index.js';
import {
  sayAuditFailure,
  type AuditFailureCause,
  type Difference,
  type LastAudit,
} from '../../protocol/index.js';
import { Wallet, WalletFault } from '../../wallet/index.js';
import { Corrections } from './corrections.js';
import { describeFindings, findingOf, idOf, type Finding } from './finding.js';
import { checkOwnBooks } from './own-books.js';
import { WalletComparison } from './wallet-comparison.js';

const SNAPSHOT_TIMEOUT_MS = 300_000;
const RECHECK_AFTER_MS = 1_000;
const MAX_STORED_PER_ORGANIZATION = 1000;

export interface AuditResult {
  ok: boolean;
  at: string;
  seats: number;
  /** Seats bought from a wallet that is no longer in use. Only our own side of them can be checked. */
  seatsOfOtherWallets: number;
  transfers: number;
  differences: Difference[];
  /** The differences that finance has closed, which are not listed. */
  corrected: number;
}

const COUNT_SEATS = statement<[wallet: string], Pick<AuditResult, 'seats' | 'seatsOfOtherWallets'>>(
  'audit.count_seats',
  `SELECT count(*) AS seats, count(*) FILTER (WHERE wallet <> $1) AS "seatsOfOtherWallets" FROM holdem_seats`,
);

const STORE = statement<[at: string, count: number, differences: string]>(
  'audit.store',
  `WITH mended AS (DELETE FROM holdem_audit_failure WHERE at <= $1)
   INSERT INTO holdem_audit (at, count, differences) VALUES ($1, $2, $3)
   ON CONFLICT (only_row) DO UPDATE SET at = $1, count = $2, differences = $3 WHERE holdem_audit.at <= $1`,
);

const STORE_FAILURE = statement<[at: Date, reason: string, cause: string]>(
  'audit.store_failure',
  `INSERT INTO holdem_audit_failure (at, reason, cause) VALUES ($1, $2, $3)
   ON CONFLICT (only_row) DO UPDATE SET at = $1, reason = $2, cause = $3`,
);

const LAST_FAILURE = statement<[], { at: Date; reason: string; cause: AuditFailureCause | null }>(
  'audit.last_failure',
  `SELECT at, reason, cause FROM holdem_audit_failure failure
   WHERE NOT EXISTS (SELECT FROM holdem_audit WHERE at > failure.at)`,
);

const LAST_RUN = statement<[], { at: Date; count: number }>(
  'audit.last_run',
  `SELECT at, count FROM holdem_audit`,
);

const LAST_OF_ORGANIZATION = statement<[org: string], { at: Date; differences: Finding[] | null }>(
  'audit.last_of_organization',
  `SELECT at, differences -> $1::text AS differences FROM holdem_audit`,
);

/** Proves the books of every organization, while play goes on. */
@Injectable()
export class Audit {
  constructor(
    private readonly comparison: WalletComparison,
    private readonly corrections: Corrections,
    private readonly wallet: Wallet,
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  /** Throws a `WalletFault` if the wallet cannot be read: that proves nothing, and the reports say so. */
  async run(): Promise<AuditResult> {
    try {
      return await this.prove();
    } catch (error) {
      const cause: AuditFailureCause =
        error instanceof WalletFault ? error.trouble : { code: 'books_unreadable' };
      const reason = sayAuditFailure(ENGLISH, cause);
      // A database that is away takes no note either, and the first error says more.
      await this.db
        .run(STORE_FAILURE, new Date(this.clock.nowMs()), reason, JSON.stringify(cause))
        .catch(() => undefined);
      throw error;
    }
  }

  /** Makes a result the one that every pod reports. */
  async store({ at, differences }: AuditResult): Promise<void> {
    const byOrganization = new Map<string, Finding[]>();
    for (const difference of differences) {
      const kept = byOrganization.get(difference.org) ?? [];
      if (kept.length < MAX_STORED_PER_ORGANIZATION) kept.push(findingOf(difference));
      byOrganization.set(difference.org, kept);
    }
    await this.db.run(STORE, at, differences.length, JSON.stringify(Object.fromEntries(byOrganization)));
  }

  async lastRun(): Promise<{ at: Date; count: number } | undefined> {
    return (await this.db.run(LAST_RUN))[0];
  }

  async lastOf(org: string): Promise<LastAudit> {
    const [last] = await this.db.run(LAST_OF_ORGANIZATION, org);
    const [failure] = await this.db.run(LAST_FAILURE);
    return {
      at: last?.at.toISOString() ?? null,
      differences: await describeFindings(this.db, await this.corrections.stillOpen(last?.differences ?? [])),
      ...(failure && {
        failure: { at: failure.at.toISOString(), reason: failure.reason, cause: failure.cause ?? undefined },
      }),
    };
  }

  /** Closes one difference of the last audit. No chips move. */
  async correct(member: Member, differenceId: string, reference: string): Promise<void> {
    const [last] = await this.db.run(LAST_OF_ORGANIZATION, member.org);
    const finding = last?.differences?.find((each) => idOf(each) === differenceId);
    if (!finding || !(await this.corrections.record(member, finding, reference)))
      throw new Problem(404, 'not_found', say('books.noSuchDifference'));
  }

  private async prove(): Promise<AuditResult> {
    const at = new Date(this.clock.nowMs()).toISOString();
    const { counts, own, rowIds } = await this.inSnapshot(async (snapshot) => ({
      counts: await snapshot.run(COUNT_SEATS, this.wallet.id),
      own: await checkOwnBooks(snapshot),
      rowIds: await this.comparison.expectedRows(snapshot),
    }));
    const { transfers, suspects } = await this.comparison.compare(rowIds);

    if (own.length + suspects.length > 0) await sleep(RECHECK_AFTER_MS);
    const found = [...(await this.confirmOwn(own)), ...(await this.comparison.confirm(suspects, rowIds))];
    const differences = await describeFindings(this.db, await this.corrections.stillOpen(found));
    await this.corrections.lapseAllBut(found, new Date(at));
    const corrected = found.length - differences.length;
    const { seats = 0, seatsOfOtherWallets = 0 } = counts[0] ?? {};
    return {
      ok: differences.length === 0,
      at,
      seats,
      seatsOfOtherWallets,
      transfers,
      differences,
      corrected,
    };
  }

  private async confirmOwn(first: Finding[]): Promise<Finding[]> {
    if (first.length === 0) return [];
    const tableIds = new Set(first.map(({ tableId }) => tableId));
    return (await this.inSnapshot(checkOwnBooks)).filter(({ tableId }) => tableIds.has(tableId));
  }

  private inSnapshot<T>(read: (snapshot: Queryable) => Promise<T>): Promise<T> {
    return this.db.transaction(read, { isolation: 'REPEATABLE READ', timeoutMs: SNAPSHOT_TIMEOUT_MS });
  }
}
