import { Injectable } from '@nestjs/common';
import { Database, statement, type Queryable } from '../../platform/index.js';
import type { DifferenceCause, LedgerKind } from '../../protocol/index.js';
import { directionOf, parseKey, WalletListing, type Match } from '../../seats/index.js';
import { isSameTransfer, Wallet } from '../../wallet/index.js';
import { because, type Finding } from './finding.js';

/** Up to this many keys are looked up one by one. For more, listing everything again is the lighter load. */
const MAX_LOOK_UPS = 200;
const ROWS_PER_READ = 10_000;

const ROW_IDS = statement<[wallet: string, afterId: number, limit: number], { ids: number[] | null }>(
  'audit.row_ids',
  `SELECT array_agg(id ORDER BY id) AS ids FROM (
     SELECT entry.id FROM holdem_ledger entry JOIN holdem_seats seat ON seat.id = entry.seat_id
     WHERE seat.wallet = $1 AND entry.id > $2
       AND NOT EXISTS (SELECT FROM holdem_outside_settlements WHERE (seat_id, kind) = (entry.seat_id, entry.kind))
     ORDER BY entry.id LIMIT $3
   ) page`,
);

interface Row {
  org: string;
  key: string;
  seatId: string;
  tableId: string;
  kind: LedgerKind;
  amount: number;
}

const ROWS_BY_ID = statement<[ids: number[]], Row>(
  'audit.rows_by_id',
  `SELECT org, idempotency_key AS key, seat_id AS "seatId", table_id AS "tableId", kind, amount
   FROM holdem_ledger WHERE id = ANY ($1::bigint[]) ORDER BY id`,
);

export interface Suspect {
  key: string;
  difference: Finding;
}

/** Compares the ledger with the wallet's listing, in both directions. Of each row it keeps only the id. */
@Injectable()
export class WalletComparison {
  constructor(
    private readonly wallet: Wallet,
    private readonly listing: WalletListing,
    private readonly db: Database,
  ) {}

  /** The rows that the wallet must list. Each was written after its transfer, so a later listing has them all. */
  async expectedRows(snapshot: Queryable): Promise<number[]> {
    const rowIds: number[] = [];
    for (;;) {
      const [page] = await snapshot.run(ROW_IDS, this.wallet.id, rowIds.at(-1) ?? 0, ROWS_PER_READ);
      if (!page?.ids) return rowIds;
      rowIds.push(...page.ids);
    }
  }

  /** @param rowIds In rising order. */
  async compare(rowIds: number[]): Promise<{ transfers: number; suspects: Suspect[] }> {
    const listed = new Uint8Array((rowIds.at(-1) ?? 0) + 1);
    const suspects: Suspect[] = [];
    let transfers = 0;
    for (const org of await this.listing.organizations()) {
      for await (const match of this.listing.matches({ org })) {
        transfers += 1;
        const rowId = match.ours?.rowId ?? listed.length;
        if (rowId < listed.length) listed[rowId] = 1;
        const difference = differenceOf(org, match);
        if (difference) suspects.push({ key: match.theirs.idempotencyKey, difference });
      }
    }

    const unlisted = rowIds.filter((id) => listed[id] === 0);
    while (unlisted.length > 0) {
      for (const row of await this.db.run(ROWS_BY_ID, unlisted.splice(0, ROWS_PER_READ))) {
        suspects.push({ key: row.key, difference: missingTransfer(row) });
      }
    }
    return { transfers, suspects };
  }

  /** Asks again. A listing that is paged while transfers arrive, or served by a replica, can miss some. */
  async confirm(suspects: Suspect[], rowIds: number[]): Promise<Finding[]> {
    if (suspects.length > MAX_LOOK_UPS) {
      const keys = new Set(suspects.map(({ key }) => key));
      const again = (await this.compare(rowIds)).suspects;
      return again.filter(({ key }) => keys.has(key)).map(({ difference }) => difference);
    }
    const confirmed: Finding[] = [];
    for (const { key, difference } of new Map(suspects.map((suspect) => [suspect.key, suspect])).values()) {
      const { org, kind } = difference;
      const found: (Finding | undefined)[] = [];
      for await (const match of this.listing.matches({ org, idempotencyKey: key })) {
        if (match.theirs.idempotencyKey === key) found.push(differenceOf(org, match));
      }
      // A look-up may show only one transfer of a key that was paid twice, so that alone clears nothing.
      const stands = found.length === 0 || kind === 'wallet_differs';
      const standing = found.find((each) => each !== undefined) ?? (stands ? difference : undefined);
      if (standing) confirmed.push(standing);
    }
    return confirmed;
  }
}

export function missingTransfer({ org, seatId, tableId, kind, amount }: Row): Finding {
  const fault = because({ code: 'transfer_missing', row: kind, amount });
  return { kind: 'only_in_ledger', org, seatIds: [seatId], tableId, ...fault };
}

/** Undefined if we agree with the wallet about this transfer, or are still waiting for its answer. */
export function differenceOf(org: string, { theirs, ours }: Match): Finding | undefined {
  const { transferId, idempotencyKey, direction, amount } = theirs;
  const transfer = { direction, amount, transferId };
  const differ = (kind: Finding['kind'], cause: DifferenceCause): Finding => ({
    kind,
    org,
    seatIds: [parseKey(idempotencyKey)?.seatId ?? idempotencyKey],
    tableId: ours?.tableId ?? null,
    subject: theirs.subject,
    ...because(cause),
  });
  if (!ours) return differ('only_in_wallet', { code: 'transfer_without_seat', ...transfer });

  const { kind: row, status, transferId: namedId } = ours;
  const ourAmount = ours.amount ?? ours.due;
  const same = isSameTransfer(theirs, {
    ...ours,
    direction: directionOf(row),
    amount: ourAmount ?? NaN,
  });
  // A transfer with another body is the conflict that finance has dealt with. Ours would be a second payment.
  if (ours.outside !== null)
    return same ? differ('wallet_differs', { code: 'transfer_settled_outside', ...transfer }) : undefined;
  if (ours.rowId === null && !ours.inFlight)
    return differ('only_in_wallet', { code: 'transfer_without_row', ...transfer, status, row });
  if (theirs.subject !== ours.subject)
    return differ('wallet_differs', { code: 'transfer_of_another', ...transfer });
  if (ourAmount === null) return differ('wallet_differs', { code: 'transfer_not_fixed', ...transfer });
  if (!same) return differ('wallet_differs', { code: 'transfer_amount', ...transfer, row, due: ourAmount });
  if (namedId !== null && namedId !== transferId)
    return differ('wallet_differs', { code: 'transfer_not_named', ...transfer, row, namedId });
  return undefined;
}
