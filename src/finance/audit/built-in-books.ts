import { statement, type Queryable } from '../../platform/index.js';
import { because, offBy, type Finding } from './finding.js';

const FAULTY_ACCOUNTS = statement<
  [],
  { org: string; subject: string; balance: number; moved: number; entered: number }
>(
  'audit.faulty_accounts',
  `WITH totals AS (
     SELECT org, subject, sum(entry.amount) AS entered,
            sum(CASE WHEN declined THEN 0 WHEN direction = 'credit' THEN made.amount ELSE -made.amount END) AS moved
     FROM wallet.transfers made LEFT JOIN wallet.entries entry ON entry.transfer_id = made.id AND account = 'person'
     GROUP BY org, subject
   )
   SELECT org, subject, balance, coalesce(moved, 0) AS moved, coalesce(entered, 0) AS entered
   FROM wallet.accounts LEFT JOIN totals USING (org, subject)
   WHERE balance <> coalesce(moved, 0) OR coalesce(entered, 0) <> coalesce(moved, 0) ORDER BY org, subject`,
);

/** Checks each balance of a built-in wallet in this database, and its entries, against its transfers. */
export async function checkBuiltInBooks(snapshot: Queryable): Promise<Finding[]> {
  return (await snapshot.run(FAULTY_ACCOUNTS)).map(({ org, subject, balance, moved, entered }) => {
    const code = balance === moved ? 'wallet_entries' : 'wallet_balance';
    const chips = (balance === moved ? entered : balance) - moved;
    return {
      kind: 'wrong_balance',
      org,
      seatIds: [],
      tableId: null,
      subject,
      chips,
      ...because({ code, ...offBy(chips) }),
    };
  });
}
