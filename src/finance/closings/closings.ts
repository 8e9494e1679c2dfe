import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Withdrawals, type Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import {
  Clock,
  Database,
  ENGLISH,
  Gate,
  monthOf,
  Problem,
  statement,
  type Month,
} from '../../platform/index.js';
import type { Closing, StatementQuery } from '../../protocol/index.js';
import { statementBody, statementHeading } from '../reports/statement-csv.js';
import { Statements, withoutNames } from '../reports/statement.js';
import { LostClosings } from './lost-closings.js';

/** A row is dated just before it is committed, so the month's last ones can appear after its end. */
const LAST_ROWS_MS = 60_000;

type Row = Omit<Closing, 'from' | 'to' | 'closedAt' | 'restoredAt'> & {
  from: Date;
  to: Date;
  closedAt: Date;
  restoredAt: Date | null;
};

const LIST = statement<[org: string], Row>(
  'closings.list',
  `SELECT month, zone, starts_at AS "from", ends_at AS "to", closed_at AS "closedAt", unexplained, sha256,
          restored_at AS "restoredAt",
          (SELECT json_build_object('memberId', id, 'name', name) FROM members WHERE id = actor_id) AS by
   FROM holdem_closings WHERE org = $1 ORDER BY month DESC`,
);

const KEEP = statement<
  [
    org: string,
    month: string,
    number: number,
    zone: string,
    from: Date,
    to: Date,
    closedAt: Date,
    actorId: string,
    unexplained: number,
    sha256: string,
    statement: Buffer,
  ],
  { kept: true }
>(
  'closings.keep',
  `INSERT INTO holdem_closings
     (org, month, number, zone, starts_at, ends_at, closed_at, actor_id, unexplained, sha256, statement)
   VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING RETURNING true AS kept`,
);

const KEPT = statement<[org: string, month: string, zone: string | null], { statement: Buffer }>(
  'closings.kept',
  `SELECT statement FROM holdem_closings WHERE org = $1 AND month = $2 AND zone = coalesce($3, zone)`,
);

/** The months that finance has closed, each with its statement. The database refuses to change or delete one. */
@Injectable()
export class Closings {
  constructor(
    private readonly statements: Statements,
    private readonly lost: LostClosings,
    private readonly withdrawals: Withdrawals,
    private readonly db: Database,
    private readonly gate: Gate,
    private readonly clock: Clock,
  ) {}

  /** The latest month first. */
  async list(org: string): Promise<Closing[]> {
    return (await this.db.run(LIST, org)).map(closingOf);
  }

  /** Undefined unless the month is closed, and in this zone if one is given. */
  async keptStatement(org: string, query: StatementQuery): Promise<Buffer | undefined> {
    const { name, zone } = monthOf(query);
    return (await this.db.run(KEPT, org, name, query.zone === undefined ? null : zone))[0]?.statement;
  }

  /** It goes on if the client leaves, or a month that takes longer than a proxy waits could never be closed. */
  async close(member: Member, request: StatementQuery): Promise<Closing> {
    const { id, org, name } = member;
    const closed = await this.db.run(LIST, org);
    const month = fitted(monthOf({ month: request.month, zone: request.zone ?? closed[0]?.zone }), closed);
    if (closed.some((each) => each.month === month.name))
      throw new Problem(409, 'already_closed', say('books.monthClosedAlready', { month: month.name }));
    this.requireEnded(month);

    const pass = this.gate.pass();
    const drawn = withoutNames(await this.statements.of(org, month, new AbortController().signal));
    const file = Buffer.from(statementHeading(org, month) + (await statementBody(ENGLISH, drawn)));
    const sha256 = createHash('sha256').update(file).digest('hex');
    const unexplained = drawn.items.filter(({ reason }) => reason === 'unexplained').length;
    const { zone, from, to } = month;
    const closedAt = new Date(this.clock.nowMs());
    const [kept] = await this.withdrawals.transaction(async (tx) => {
      await this.gate.check(tx);
      // The statement may be of books that the database has since lost.
      if (this.gate.pass() !== pass) return [];
      const number = closed.length + 1;
      const rows = await tx.run(
        KEEP,
        org,
        month.name,
        number,
        zone,
        from,
        to,
        closedAt,
        id,
        unexplained,
        sha256,
        file,
      );
      if (rows.length > 0) await this.lost.prepareFor(tx, org, month.name, id);
      return rows;
    });
    if (!kept) return this.close(member, request);
    return closingOf({
      month: month.name,
      zone,
      from,
      to,
      closedAt,
      restoredAt: null,
      unexplained,
      sha256,
      by: { memberId: id, name },
    });
  }

  private requireEnded({ name, zone, to }: Month): void {
    const closesAt = new Date(to.getTime() + LAST_ROWS_MS);
    if (this.clock.nowMs() >= closesAt.getTime()) return;
    const detail = say('books.monthNotEnded', { month: name, zone });
    throw new Problem(409, 'month_not_ended', detail, { retryAt: closesAt.toISOString() });
  }
}

/** Next to a month that was closed in another zone, the hours between would otherwise be in both, or in neither. */
function fitted(month: Month, closed: Row[]): Month {
  const neighbour = (step: number): Row | undefined =>
    closed.find((each) => ordinalOf(each.month) === ordinalOf(month.name) + step);
  return { ...month, from: neighbour(-1)?.to ?? month.from, to: neighbour(1)?.from ?? month.to };
}

function ordinalOf(month: string): number {
  return Number(month.slice(0, 4)) * 12 + Number(month.slice(5));
}

function closingOf({ from, to, closedAt, restoredAt, ...rest }: Row): Closing {
  return {
    ...rest,
    from: from.toISOString(),
    to: to.toISOString(),
    closedAt: closedAt.toISOString(),
    restoredAt: restoredAt?.toISOString() ?? null,
  };
}
