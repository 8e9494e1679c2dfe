import { Injectable } from '@nestjs/common';
import limitTo from 'p-limit';
import { ReportLane, statement, tooManyReports, type Month } from '../../platform/index.js';
import { type Difference, type DifferenceCause, type LastAudit, type TieOut } from '../../protocol/index.js';
import { WalletListing } from '../../seats/index.js';
import { Audit } from '../audit/audit.js';
import { Reconciliation, type ReconcilingItem, type SubjectLine } from './reconciliation.js';
import { Reports } from './reports.js';

const MAX_WAITING = 20;

/** A seat with only its first row at the end of the month. `owed` is set if it had left its table by then. */
export interface OpenSeat {
  seatId: string;
  tableId: string;
  subject: string;
  name: string;
  boughtIn: number;
  owed: number | null;
}

/** A difference that finance closed in the month, whichever month it arose in. */
export interface RecordedCorrection extends Pick<Difference, 'kind' | 'seatIds' | 'tableId'> {
  at: Date;
  subject: string | null;
  chips: number | null;
  reference: string;
  message: string | null;
  cause: DifferenceCause | null;
}

export interface Statement {
  tieOut: TieOut;
  subjects: readonly SubjectLine[];
  items: readonly ReconcilingItem[];
  openSeats: readonly OpenSeat[];
  audit: LastAudit;
  corrections: readonly RecordedCorrection[];
}

const OPEN_SEATS = statement<[org: string, at: Date], OpenSeat>(
  'finance.open_seats',
  `SELECT seat.id AS "seatId", seat.table_id AS "tableId", subject, (SELECT name FROM members WHERE id = seat.member_id),
          amount AS "boughtIn", CASE WHEN left_at < $2 THEN cash_out END AS owed
   FROM holdem_ledger entry JOIN holdem_seats seat ON seat.id = seat_id
   WHERE entry.org = $1 AND kind = 'buy_in' AND at < $2
     AND NOT EXISTS (SELECT FROM holdem_ledger WHERE seat_id = entry.seat_id AND kind = 'cash_out' AND at < $2)
   ORDER BY subject, at, entry.id`,
);

const CORRECTIONS = statement<[org: string, from: Date, to: Date], RecordedCorrection>(
  'finance.corrections_of_month',
  `SELECT at, finding ->> 'kind' AS kind, finding -> 'seatIds' AS "seatIds", finding ->> 'tableId' AS "tableId",
          finding ->> 'subject' AS subject, (finding ->> 'chips')::bigint AS chips, reference,
          finding ->> 'message' AS message, finding -> 'cause' AS cause
   FROM holdem_corrections WHERE org = $1 AND at >= $2 AND at < $3
   UNION ALL
   SELECT written_off_at, 'recovery_unbalanced', '[]', id::text, NULL, written_off, reference, NULL, NULL
   FROM holdem_recoveries WHERE org = $1 AND written_off_at >= $2 AND written_off_at < $3
   ORDER BY at, reference`,
);

/** Draws up a month's statement. Each reads all of the wallet's month, so a pod draws up one at a time. */
@Injectable()
export class Statements {
  private readonly turns = limitTo(1);

  constructor(
    private readonly reconciliation: Reconciliation,
    private readonly reports: Reports,
    private readonly listing: WalletListing,
    private readonly audit: Audit,
    private readonly lane: ReportLane,
  ) {}

  /** Throws what `of` is likely to, while an answer can still say so. */
  async requireReady(org: string, { from, to }: Month): Promise<void> {
    this.requireRoom();
    await this.listing.page({ org, from, to });
  }

  /** Throws a `WalletFault` if the wallet cannot be read. */
  async of(org: string, month: Month, wanted: AbortSignal): Promise<Statement> {
    this.requireRoom();
    return this.turns(async () => {
      wanted.throwIfAborted();
      return {
        ...(await this.reconciliation.of(org, month, wanted)),
        tieOut: await this.reports.tieOut(org, month, wanted),
        openSeats: await this.lane.read(wanted, OPEN_SEATS, org, month.to),
        audit: await this.audit.lastOf(org),
        corrections: await this.lane.read(wanted, CORRECTIONS, org, month.from, month.to),
      };
    });
  }

  private requireRoom(): void {
    if (this.turns.pendingCount >= MAX_WAITING) throw tooManyReports(MAX_WAITING);
  }
}

/** For a statement that is kept for good. A name can be erased, but a wallet subject stays in the books. */
export function withoutNames({
  tieOut,
  subjects,
  items,
  openSeats,
  audit,
  corrections,
}: Statement): Statement {
  const differences = audit.differences.map((difference) => ({
    ...difference,
    people: difference.people.map((person) => ({ ...person, name: person.subject })),
  }));
  return {
    tieOut,
    subjects: subjects.map((line) => ({ ...line, name: '' })),
    items,
    openSeats: openSeats.map((seat) => ({ ...seat, name: '' })),
    audit: { ...audit, differences },
    corrections,
  };
}
