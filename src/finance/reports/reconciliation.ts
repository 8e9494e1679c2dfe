import { Injectable } from '@nestjs/common';
import { say, verbatim, type Wording } from '../../language/index.js';
import { ReportLane, statement, type Month } from '../../platform/index.js';
import { sayDifference, type LedgerKind } from '../../protocol/index.js';
import { WalletListing } from '../../seats/index.js';
import { Wallet } from '../../wallet/index.js';
import { Corrections } from '../audit/corrections.js';
import type { Finding } from '../audit/finding.js';
import { differenceOf, missingTransfer } from '../audit/wallet-comparison.js';

const IDS_PER_READ = 20_000;
const ROWS_PER_READ = 2000;

/** A cut-off concerns a few rows. Past this many, the rest are reported without asking the wallet about each. */
const MAX_LOOK_UPS = 500;

export interface SubjectLine {
  subject: string;
  name: string;
  buyIns: number;
  cashOuts: number;
  debits: number;
  credits: number;
}

/** Something that only one side has in the month. `effect` is its part in the wallet's net less the ledger's. */
export interface ReconcilingItem {
  reason: 'cut-off' | 'settled outside' | 'earlier wallet' | 'corrected' | 'unexplained';
  subject: string;
  key: string;
  effect: number;
  ledgerAt: string | null;
  walletAt: string | null;
  note: Wording;
}

interface Row {
  id: number;
  at: Date;
  key: string;
  seatId: string;
  tableId: string;
  kind: LedgerKind;
  amount: number;
  subject: string;
  wallet: string;
  outside: string | null;
}

const IDS_OF_MONTH = statement<
  [org: string, afterAt: Date, afterId: number, to: Date, limit: number],
  { ids: number[] | null; lastAt: Date }
>(
  'finance.ids_of_month',
  `SELECT json_agg(id ORDER BY at, id) AS ids, max(at) AS "lastAt" FROM (
     SELECT at, id FROM holdem_ledger WHERE org = $1 AND (at, id) > ($2, $3) AND at < $4 ORDER BY at, id LIMIT $5
   ) page`,
);

const ROWS_BY_ID = statement<[ids: number[]], Row>(
  'finance.rows_by_id',
  `SELECT entry.id, at, idempotency_key AS key, kind, amount, subject, wallet, reference AS outside,
          seat_id AS "seatId", entry.table_id AS "tableId"
   FROM holdem_ledger entry JOIN holdem_seats seat ON seat.id = seat_id
   LEFT JOIN holdem_outside_settlements USING (seat_id, kind)
   WHERE entry.id = ANY ($1::bigint[]) ORDER BY at, entry.id`,
);

const NAMES = statement<[seatIds: string[]], { subject: string; name: string }>(
  'finance.names_at_seats',
  `SELECT seat.subject, name FROM holdem_seats seat JOIN members ON members.id = member_id WHERE seat.id = ANY ($1::uuid[])`,
);

/** Sets a month of the ledger beside the wallet's own record of it, by the wallet's names for people. */
@Injectable()
export class Reconciliation {
  constructor(
    private readonly listing: WalletListing,
    private readonly wallet: Wallet,
    private readonly corrections: Corrections,
    private readonly lane: ReportLane,
  ) {}

  async of(
    org: string,
    month: Month,
    wanted: AbortSignal,
  ): Promise<{ subjects: SubjectLine[]; items: ReconcilingItem[] }> {
    const lines = new Map<string, SubjectLine>();
    const lineOf = (subject: string): SubjectLine => {
      const line = lines.get(subject) ?? { subject, name: '', buyIns: 0, cashOuts: 0, debits: 0, credits: 0 };
      lines.set(subject, line);
      return line;
    };
    const seatOfSubject = new Map<string, string>();
    const count = (
      { subject, seatId, kind }: Pick<Row, 'subject' | 'seatId' | 'kind'>,
      amount: number,
    ): void => {
      lineOf(subject)[kind === 'buy_in' ? 'buyIns' : 'cashOuts'] += amount;
      seatOfSubject.set(subject, seatId);
    };
    const items: ReconcilingItem[] = [];
    const agreed = new Set<number>();
    const inFlight = new Map<string, ReconcilingItem>();

    for await (const match of this.listing.matches({ org, from: month.from, to: month.to })) {
      wanted.throwIfAborted();
      const { subject, idempotencyKey: key, direction, amount, at: walletAt } = match.theirs;
      if (!isIn(month, new Date(walletAt))) continue;
      lineOf(subject)[direction === 'debit' ? 'debits' : 'credits'] += amount;
      const { rowId = null, at = null, outside = null } = match.ours ?? {};
      const difference = differenceOf(org, match);
      if (match.ours && !difference && outside === null && rowId !== null && at && isIn(month, at)) {
        if (!agreed.has(rowId)) count(match.ours, amount);
        agreed.add(rowId);
        continue;
      }
      const effect = direction === 'debit' ? -amount : amount;
      const item = { subject, key, effect, ledgerAt: at?.toISOString() ?? null, walletAt };
      if (difference)
        items.push({ ...item, ...(await this.reasonFor(difference, (t) => sayDifference(t, difference))) });
      else if (outside !== null) items.push({ ...item, reason: 'settled outside', note: verbatim(outside) });
      else if (at)
        items.push({ ...item, reason: 'cut-off', note: say('books.statementNote.ledgerInOtherMonth') });
      else
        inFlight.set(key, {
          ...item,
          reason: 'cut-off',
          note: say('books.statementNote.answerOnItsWay'),
        });
    }

    let lookUps = 0;
    for await (const row of this.rowsBut(agreed, org, month, wanted)) {
      wanted.throwIfAborted();
      count(row, row.amount);
      // In the present month, an answer may have arrived since the wallet was read.
      if (inFlight.delete(row.key)) continue;
      const effect = row.kind === 'buy_in' ? row.amount : -row.amount;
      const item = {
        subject: row.subject,
        key: row.key,
        effect,
        ledgerAt: row.at.toISOString(),
        walletAt: null,
      };
      if (row.outside !== null)
        items.push({ ...item, reason: 'settled outside', note: verbatim(row.outside) });
      else if (row.wallet !== this.wallet.id)
        items.push({ ...item, reason: 'earlier wallet', note: verbatim('') });
      else if (++lookUps > MAX_LOOK_UPS)
        items.push({ ...item, reason: 'unexplained', note: say('books.statementNote.notLookedUp') });
      else items.push({ ...item, ...(await this.whereInWallet(org, month, row)) });
    }

    for (const { subject, name } of await this.lane.read(wanted, NAMES, [...seatOfSubject.values()]))
      lineOf(subject).name = name;
    return {
      subjects: [...lines.values()].sort((a, b) => a.subject.localeCompare(b.subject, 'en')),
      items: [...items, ...inFlight.values()],
    };
  }

  /** Nearly every row has been met in the wallet, so at first only ids are read. */
  private async *rowsBut(
    agreed: Set<number>,
    org: string,
    { from, to }: Month,
    wanted: AbortSignal,
  ): AsyncGenerator<Row> {
    for (let [afterAt, afterId] = [from, 0]; ;) {
      const [page] = await this.lane.read(wanted, IDS_OF_MONTH, org, afterAt, afterId, to, IDS_PER_READ);
      const left = page?.ids?.filter((id) => !agreed.has(id)) ?? [];
      while (left.length > 0) yield* await this.lane.read(wanted, ROWS_BY_ID, left.splice(0, ROWS_PER_READ));
      const lastId = page?.ids?.[IDS_PER_READ - 1];
      if (!page || lastId === undefined) return;
      [afterAt, afterId] = [page.lastAt, lastId];
    }
  }

  private async whereInWallet(
    org: string,
    month: Month,
    row: Row,
  ): Promise<Pick<ReconcilingItem, 'reason' | 'walletAt' | 'note'>> {
    const made = await this.listing.find(org, row.key);
    if (made?.amount !== row.amount || made.subject !== row.subject) {
      const finding = (made && (await this.differenceAt(org, row.key))) ?? missingTransfer({ ...row, org });
      return {
        ...(await this.reasonFor(finding, say('books.statementNote.noSuchTransfer'))),
        walletAt: made?.at ?? null,
      };
    }
    const note = isIn(month, new Date(made.at))
      ? say('books.statementNote.madeMeanwhile')
      : say('books.statementNote.walletInOtherMonth');
    return { reason: 'cut-off', walletAt: made.at, note };
  }

  private async differenceAt(org: string, key: string): Promise<Finding | undefined> {
    for await (const match of this.listing.matches({ org, idempotencyKey: key })) {
      if (match.theirs.idempotencyKey === key) return differenceOf(org, match);
    }
    return undefined;
  }

  /** What the audit reports is unexplained until finance has recorded a correction. */
  private async reasonFor(
    finding: Finding,
    note: Wording,
  ): Promise<Pick<ReconcilingItem, 'reason' | 'note'>> {
    const reference = await this.corrections.referenceOf(finding);
    return reference === undefined
      ? { reason: 'unexplained', note }
      : { reason: 'corrected', note: say('books.statementNote.corrected', { note, reference }) };
  }
}

function isIn({ from, to }: Month, at: Date): boolean {
  return at >= from && at < to;
}
