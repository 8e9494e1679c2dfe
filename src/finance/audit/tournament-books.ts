import { chipsOnTable, decodeTable, stacksOf, type Field } from '../../engine/index.js';
import { statement, type Queryable } from '../../platform/index.js';
import type { DifferenceCause } from '../../protocol/index.js';
import { because, offBy, type Finding } from './finding.js';

interface EntryRow {
  id: string;
  tableId: string | null;
}

const ENTRIES_IN = statement<[tournamentId: string], EntryRow>(
  'audit.entries_in',
  `SELECT id, table_id AS "tableId" FROM holdem_entries WHERE tournament_id = $1 AND status = 'in' ORDER BY id`,
);

const WON = statement<[tournamentId: string], { chips: number }>(
  'audit.won_by_entries',
  `SELECT coalesce(sum(prize + bounties), 0) AS chips FROM holdem_entries WHERE tournament_id = $1 AND status = 'out'`,
);

const PLAYING_TABLES = statement<[tournamentId: string], { id: string; state: string }>(
  'audit.playing_tables',
  `SELECT id, state::text FROM holdem_tables WHERE parent_id = $1 AND closed_at IS NULL`,
);

export interface OpenTournament {
  org: string;
  id: string;
  field: Field;
  /** Bought in, less what has been fixed for cash-out. */
  held: number;
  /** Those that have not left. */
  seatIds: string[];
}

/** An open tournament of many tables. Its seats hold no stack, so they are held against its entries and its tables. */
export async function checkTournament(snapshot: Queryable, tournament: OpenTournament): Promise<Finding[]> {
  const { org, id: tableId, field, held, seatIds } = tournament;
  const { terms, progress } = field;
  const findings: Finding[] = [];
  const unbalanced = (cause: DifferenceCause, chips?: number): void =>
    void findings.push({ kind: 'table_unbalanced', org, seatIds, tableId, ...because(cause), chips });
  const wrongRow = (seatId: string, cause: DifferenceCause): void =>
    void findings.push({ kind: 'wrong_row', org, seatIds: [seatId], tableId, ...because(cause) });

  const [won] = await snapshot.run(WON, tableId);
  const due = progress.entries * terms.entry - (won?.chips ?? 0);
  if (due !== held) unbalanced({ code: 'tournament_due', chips: due, held }, due - held);

  const entries = await snapshot.run(ENTRIES_IN, tableId);
  const [seated, entered] = [new Set(seatIds), new Set(entries.map(({ id }) => id))];
  for (const id of seatIds) if (!entered.has(id)) wrongRow(id, { code: 'tournament_entry_not_in' });
  for (const id of entered) if (!seated.has(id)) wrongRow(id, { code: 'tournament_entry_not_seated' });
  if (progress.stage !== 'running') return findings;

  const rows = await snapshot.run(PLAYING_TABLES, tableId);
  try {
    const tables = rows.map(({ id, state }) => ({ id, table: decodeTable(state) }));
    const places = new Map<string, string[]>();
    for (const { id, table } of tables)
      for (const { seatId } of stacksOf(table)) places.set(seatId, [...(places.get(seatId) ?? []), id]);
    for (const entry of entries) {
      if (places.get(entry.id)?.join() !== entry.tableId)
        wrongRow(entry.id, { code: 'tournament_entry_misplaced' });
    }
    const over = tables.reduce(
      (total, { table }) => total + chipsOnTable(table),
      -progress.entries * terms.startingStack,
    );
    if (over !== 0) unbalanced({ code: 'tournament_chips', ...offBy(over) });
  } catch {
    unbalanced({ code: 'tournament_unreadable' });
  }
  return findings;
}
