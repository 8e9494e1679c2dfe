import { Injectable } from '@nestjs/common';
import { chips, claimOf, type Move } from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { PlayLimits } from '../../limits/index.js';
import { Problem } from '../../platform/index.js';
import type { ActMessage, Refused, SeatMessage } from '../../protocol/index.js';
import { refusedIfUnseen, TableAccess } from '../access/table-access.js';
import { Heartbeat } from './heartbeat.js';
import { worded } from './refusal-problem.js';
import { TableWriter, type Plan, type WriteOptions } from './table-writer.js';

/** What people send from the felt. Each method answers with the refusal, or null once it is committed. */
@Injectable()
export class TablePlay {
  constructor(
    private readonly access: TableAccess,
    private readonly writer: TableWriter,
    private readonly heartbeat: Heartbeat,
    private readonly limits: PlayLimits,
  ) {}

  act(member: Member, tableId: string, message: ActMessage): Promise<Refused | null> {
    const { seq } = message;
    if (message.type === 'timeout') {
      // The first request after an outage may come before the first sweep, so it must look for itself.
      return this.send(member, tableId, async () => {
        const { resumedAtMs } = await this.heartbeat.beat();
        return { type: 'timeout', seq, resumedAtMs };
      });
    }
    const move: Move =
      message.type === 'raise' ? { type: 'raise', to: chips(message.to) } : { type: message.type };
    return this.send(member, tableId, () => ({ type: 'act', memberId: member.id, seq, move }));
  }

  async prefer(member: Member, tableId: string, preferences: SeatMessage): Promise<Refused | null> {
    const plan: Plan = () => ({ type: 'prefer', memberId: member.id, preferences });
    if (preferences.sittingOut !== false) return this.send(member, tableId, plan);
    // Someone who leaves a running tournament keeps their seat, so sitting back in is a way to play without a buy-in.
    try {
      return await this.send(member, tableId, plan, {
        alongside: (tx) => this.limits.refuseOnBreak(tx, member),
      });
    } catch (error) {
      if (!(error instanceof Problem) || error.status !== 403) throw error;
      const seq = this.writer.lastSeen(tableId)?.seq ?? null;
      return { tableId, seq, code: error.code, wording: error.wording };
    }
  }

  private send(member: Member, tableId: string, plan: Plan, options?: WriteOptions): Promise<Refused | null> {
    return refusedIfUnseen(tableId, async () => {
      if (!this.isAtTable(member, tableId)) await this.access.require(member, tableId);
      const outcome = await this.writer.writeFor(member, tableId, plan, options);
      if (outcome.ok || !outcome.refusal) return null;
      return { tableId, seq: outcome.table.seq, ...worded(outcome.refusal) };
    });
  }

  /** Whoever has a seat may see the table, which spares a query on every move. */
  private isAtTable(member: Member, tableId: string): boolean {
    const table = this.writer.lastSeen(tableId);
    return table !== undefined && claimOf(table, member.id) !== null;
  }
}
