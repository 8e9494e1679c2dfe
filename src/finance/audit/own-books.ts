import { chipsOnTable, decodeTable, formatOf, stacksOf } from '../../engine/index.js';
import { statement, type Queryable } from '../../platform/index.js';
import type { LedgerKind } from '../../protocol/index.js';
import { checkBuiltInBooks } from './built-in-books.js';
import { because, offBy, type Finding } from './finding.js';
import { checkTournament } from './tournament-books.js';

interface FaultyRow {
  org: string;
  seatId: string;
  tableId: string;
  status: string;
  kind: LedgerKind;
  expected: boolean;
  due: number | null;
  amount: number | null;
}

const FAULTY_ROWS = statement<[], FaultyRow>(
  'audit.faulty_rows',
  `SELECT seat.org, seat.id AS "seatId", seat.table_id AS "tableId", seat.status, side.kind, side.expected, side.due,
          entry.amount
   FROM holdem_seats seat
   CROSS JOIN LATERAL (VALUES ('buy_in', ':buy-in', seat.status IN ('seated', 'cashing_out', 'settled'), seat.buy_in),
                              ('cash_out', ':cash-out', seat.status = 'settled', seat.cash_out))
     AS side (kind, suffix, expected, due)
   LEFT JOIN holdem_ledger entry ON (entry.seat_id, entry.kind) = (seat.id, side.kind)
   WHERE side.expected <> (entry.id IS NOT NULL)
      OR (entry.amount, entry.org, entry.table_id, entry.member_id, entry.idempotency_key)
         <> (side.due, seat.org, seat.table_id, seat.member_id, 'holdem:seat:' || seat.id || side.suffix)
         AND entry.id IS NOT NULL
   ORDER BY seat.id, side.kind`,
);

interface Account {
  org: string;
  id: string;
  isRecovery: boolean;
  /** Bought in, less what has been fixed for cash-out. */
  held: number;
  /** Null once the table has closed. */
  state: string | null;
  /** By seat, of those that are at the table. */
  stacks: Record<string, number> | null;
}

const ACCOUNTS = statement<[], Account>(
  'audit.accounts',
  `WITH held AS (
     SELECT coalesce(recovery_id, table_id) AS id, sum(buy_in - coalesce(cash_out, 0)) AS chips,
            json_object_agg(id, stack ORDER BY id) FILTER (WHERE status = 'seated') AS stacks
     FROM holdem_seats LEFT JOIN holdem_recovered_tables USING (table_id)
     WHERE status IN ('seated', 'cashing_out', 'settled') GROUP BY 1
   )
   SELECT game.org, id, recovery.id IS NOT NULL AS "isRecovery", chips + coalesce(written_off, 0) AS held, stacks,
          CASE WHEN closed_at IS NULL THEN state::text END AS state
   FROM held JOIN holdem_tables game USING (id) LEFT JOIN holdem_recoveries recovery USING (id)
   WHERE closed_at IS NULL OR chips + coalesce(written_off, 0) <> 0 ORDER BY id`,
);

const SEATS_OF_ACCOUNT = statement<[id: string], { id: string }>(
  'audit.seats_of_account',
  `SELECT id FROM holdem_seats
   WHERE table_id = ANY (ARRAY (SELECT table_id FROM holdem_recovered_tables WHERE recovery_id = $1) || $1::uuid)
     AND status IN ('seated', 'cashing_out', 'settled')
   ORDER BY created_at, id`,
);

/** Checks seats against rows, tables against seats, and balances. `snapshot` must see one moment throughout. */
export async function checkOwnBooks(snapshot: Queryable): Promise<Finding[]> {
  const differences = (await snapshot.run(FAULTY_ROWS)).map(rowDifference);
  for (const account of await snapshot.run(ACCOUNTS)) {
    const imbalance = imbalanceOf(account);
    if (imbalance === undefined) {
      differences.push(...(await checkSeats(snapshot, account)));
      continue;
    }
    const seatIds = (await snapshot.run(SEATS_OF_ACCOUNT, account.id)).map(({ id }) => id);
    const kind = account.isRecovery ? 'recovery_unbalanced' : 'table_unbalanced';
    differences.push({ kind, org: account.org, seatIds, tableId: account.id, ...imbalance });
  }
  return [...differences, ...(await checkBuiltInBooks(snapshot))];
}

function rowDifference({
  org,
  seatId,
  tableId,
  status,
  kind: row,
  expected,
  due,
  amount,
}: FaultyRow): Finding {
  const seat = { org, seatIds: [seatId], tableId };
  if (amount === null)
    return { kind: 'missing_row', ...seat, ...because({ code: 'row_missing', status, row }) };
  if (!expected)
    return { kind: 'unexpected_row', ...seat, ...because({ code: 'row_unexpected', status, row }) };
  const fault = because(
    due === null || amount === due
      ? { code: 'row_of_another', row }
      : { code: 'row_amount', row, amount, due },
  );
  return { kind: 'wrong_row', ...seat, ...fault };
}

/** Chips that have gone from one seat to another leave their table in balance. */
async function checkSeats(
  snapshot: Queryable,
  { org, id: tableId, held, state, stacks }: Account,
): Promise<Finding[]> {
  if (state === null) return [];
  const table = decodeTable(state);
  const { field } = table;
  if (field)
    return checkTournament(snapshot, { org, id: tableId, field, held, seatIds: Object.keys(stacks ?? {}) });
  const onTable = stacksOf(table);
  return Object.entries(stacks ?? {}).flatMap(([seatId, stack]) => {
    const actual = onTable.find((seat) => seat.seatId === seatId)?.stack;
    if (actual === stack) return [];
    const fault = because(
      actual === undefined ? { code: 'seat_not_at_table', stack } : { code: 'stack_differs', stack, actual },
    );
    return { kind: 'wrong_row', org, seatIds: [seatId], tableId, ...fault };
  });
}

function imbalanceOf({
  isRecovery,
  held,
  state,
}: Account): Pick<Finding, 'cause' | 'message' | 'chips'> | undefined {
  if (state === null) {
    const code = isRecovery ? 'recovered_tables' : 'closed_table';
    return { ...because({ code, ...offBy(-held) }), chips: -held };
  }
  try {
    const table = decodeTable(state);
    // A tournament's stacks are not wallet chips. Until it closes, its prizes need only fit its entries.
    if (!formatOf(table).ownStacks)
      return held < 0
        ? { ...because({ code: 'prizes_exceed_entries', chips: -held }), chips: -held }
        : undefined;
    const onTable = chipsOnTable(table);
    return onTable === held
      ? undefined
      : { ...because({ code: 'table_chips', chips: onTable, held }), chips: onTable - held };
  } catch {
    return because({ code: 'table_unreadable' });
  }
}
