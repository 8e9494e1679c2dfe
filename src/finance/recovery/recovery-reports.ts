import { say } from '../../language/index.js';
import { Problem, statement, type Queryable } from '../../platform/index.js';
import type { RecoveryList, RecoveryReport } from '../../protocol/index.js';

const MAX_LISTED = 100;

const OVERPAID = `(
  SELECT coalesce(sum(cash_out - buy_in), 0) FROM holdem_seats JOIN holdem_recovered_tables USING (table_id)
  WHERE recovery_id = holdem_recoveries.id)`;

// One of a recovery's tables is its own, for the seats whose table is unknown.
const LIST = statement<
  [org: string, limit: number],
  Omit<RecoveryReport, 'at' | 'lostSince'> & { at: Date; lostSince: Date | null }
>(
  'recovery.list',
  `SELECT id AS "tableId", at, lost_since AS "lostSince",
          (SELECT count(*) FROM holdem_recovered_tables WHERE recovery_id = id AND table_id <> id) AS "tablesClosed",
          hands_voided AS "handsVoided", transfers_taken_over AS "transfersTakenOver", ${OVERPAID} AS difference
   FROM holdem_recoveries WHERE org = $1 AND finished ORDER BY at DESC LIMIT $2`,
);

const WRITE_OFF = statement<
  [org: string, recoveryId: string, reference: string, at: Date],
  { chips: number }
>(
  'recovery.write_off',
  `UPDATE holdem_recoveries SET reference = $3, written_off_at = $4, written_off = ${OVERPAID}
   WHERE org = $1 AND id = $2 AND finished AND reference IS NULL RETURNING written_off AS chips`,
);

/** The latest, newest first. */
export async function listRecoveries(db: Queryable, org: string): Promise<RecoveryList> {
  const recoveries = (await db.run(LIST, org, MAX_LISTED)).map((row) => ({
    ...row,
    at: row.at.toISOString(),
    lostSince: row.lostSince?.toISOString() ?? null,
  }));
  return { recoveries };
}

/** Accepts what a recovery's tables paid out over or under their buy-ins. The audit then reports only a change. */
export async function writeOff(
  db: Queryable,
  org: string,
  recoveryId: string,
  reference: string,
  at: Date,
): Promise<void> {
  const [written] = await db.run(WRITE_OFF, org, recoveryId, reference, at);
  if (!written) throw new Problem(404, 'not_found', say('books.noSuchRecovery'));
}
