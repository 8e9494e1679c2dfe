import { Injectable } from '@nestjs/common';
import { isHost, type Table } from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Clock, Database, invalidField, Problem, statement, type Queryable } from '../../platform/index.js';
import type { GameTimes } from '../../protocol/index.js';
import { TableAccess } from '../access/table-access.js';
import { House } from '../house/house.js';
import { endWithinHours, outsideHours } from '../house/rules.js';
import { endOf, startOf } from '../lobby/game-times.js';
import { dateOf } from '../table-store.js';
import { problemOf } from '../writing/refusal-problem.js';
import { TableWriter, type Outcome, type Plan, type WriteOptions } from '../writing/table-writer.js';

const ASKED_END = statement<[id: string], { askedEnd: Date | null }>(
  'tables.asked_end',
  `SELECT asked_end AS "askedEnd" FROM holdem_tables WHERE id = $1`,
);

const SET_ENDS = statement<[id: string, endsAt: Date | null, askedEnd: Date | null]>(
  'tables.set_ends',
  `UPDATE holdem_tables SET ends_at = $2, asked_end = $3, rules_version = NULL WHERE id = $1`,
);

const RECHECK = statement<[id: string]>(
  'tables.recheck',
  `UPDATE holdem_tables SET rules_version = NULL WHERE id = $1`,
);

/** Moves a game's start and end. */
@Injectable()
export class Timetable {
  constructor(
    private readonly access: TableAccess,
    private readonly writer: TableWriter,
    private readonly house: House,
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async moveAsHost(member: Member, tableId: string, times: GameTimes): Promise<void> {
    await this.access.require(member, tableId);
    await this.move(member.org, tableId, times, { hostId: member.id });
  }

  /** Without `hostId` it is for a caller with an authority of its own, such as a league, and everyone is told. */
  async move(
    org: string,
    tableId: string,
    times: GameTimes,
    { hostId, alongside }: { hostId?: string } & WriteOptions,
  ): Promise<void> {
    if (times.startsAt === undefined && times.endsAt === undefined)
      throw invalidField('startsAt', say('refusal.option.noTimeGiven'));
    let askedEndMs: number | null = null;
    const plan: Plan = async (table) => {
      if (hostId !== undefined && !isHost(table, hostId))
        throw new Problem(403, 'not_host', say('refusal.host.move'));
      const nowMs = this.clock.nowMs();
      const start = startOf(times, nowMs);
      const startsAtMs = (start ?? table.start)?.atMs;
      if (times.endsAt === undefined) {
        const beforeMs = await this.askedEndMs(tableId);
        askedEndMs = beforeMs && beforeMs + (startsAtMs ?? nowMs) - (table.start?.atMs ?? nowMs);
      } else {
        askedEndMs = endOf(times, startsAtMs, nowMs) ?? null;
      }
      const rules = await this.house.rulesOf(org);
      const endsAtMs = endWithinHours(rules, startsAtMs ?? nowMs, askedEndMs);
      if (!start && endsAtMs !== askedEndMs && endsAtMs === table.endsAtMs)
        throw outsideHours(rules.hours, 'goOn');
      return { type: 'reschedule', by: hostId ?? null, start, endsAtMs };
    };
    const outcome = await this.write(tableId, plan, () => askedEndMs, alongside);
    if (!outcome.ok && outcome.refusal && outcome.refusal.code !== 'no_change')
      throw problemOf(outcome.refusal);
  }

  /** Ends a game by `latestMs`, or when its host asked if that is sooner. */
  async endBy(tableId: string, latestMs: (table: Table) => number | null): Promise<Table> {
    let askedEndMs: number | null = null;
    const plan: Plan = async (table) => {
      const limitMs = latestMs(table);
      if (limitMs === null) return null;
      askedEndMs = await this.askedEndMs(tableId);
      return {
        type: 'reschedule',
        by: null,
        endsAtMs: limitMs < (askedEndMs ?? Infinity) ? limitMs : askedEndMs,
      };
    };
    return (await this.write(tableId, plan, () => askedEndMs)).table;
  }

  /** Belongs in a commit that changes what the organization's rules make of a game. */
  async recheck(tx: Queryable, tableId: string): Promise<void> {
    await tx.run(RECHECK, tableId);
  }

  private write(
    tableId: string,
    plan: Plan,
    askedEndMs: () => number | null,
    alongside?: WriteOptions['alongside'],
  ): Promise<Outcome> {
    return this.writer.write(tableId, plan, {
      alongside: async (tx, commit) => {
        await tx.run(SET_ENDS, tableId, dateOf(commit.table.endsAtMs), dateOf(askedEndMs()));
        await alongside?.(tx, commit);
      },
    });
  }

  private async askedEndMs(tableId: string): Promise<number | null> {
    const [row] = await this.db.run(ASKED_END, tableId);
    return row?.askedEnd?.getTime() ?? null;
  }
}
