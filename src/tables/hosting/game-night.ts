import { Injectable } from '@nestjs/common';
import { isHost, type HostOrder, type Table } from '../../engine/index.js';
import { Members, type Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { PlayLimits } from '../../limits/index.js';
import { Clock, Database, Problem } from '../../platform/index.js';
import type { SecurityEvent } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { TableAccess } from '../access/table-access.js';
import { House } from '../house/house.js';
import { checkStakesAllowed, closingTimeMs, outsideHours } from '../house/rules.js';
import { leagueIdOf } from '../lobby/league-link.js';
import { checkStakes } from '../lobby/table-options.js';
import { TableStore } from '../table-store.js';
import { problemOf } from '../writing/refusal-problem.js';
import { TableWriter, type Outcome, type Plan, type WriteOptions } from '../writing/table-writer.js';
import { Timetable } from './timetable.js';

/** The orders that an admin may give in the host's place, by their names in the security log. */
const ADMIN_ORDERS: Partial<Record<HostOrder['type'], SecurityEvent>> = {
  pause: 'pause_table',
  resume: 'resume_table',
  handOver: 'change_host',
};

/** The host's orders and the waiting list. Asking for what is already so succeeds, and commits nothing. */
@Injectable()
export class GameNight {
  constructor(
    private readonly access: TableAccess,
    private readonly tables: TableStore,
    private readonly writer: TableWriter,
    private readonly members: Members,
    private readonly limits: PlayLimits,
    private readonly house: House,
    private readonly timetable: Timetable,
    private readonly clock: Clock,
    private readonly db: Database,
    private readonly securityLog: SecurityLog,
  ) {}

  /** The engine checks who is host, so an order cannot outrun a change of host. */
  async order(member: Member, tableId: string, order: HostOrder): Promise<void> {
    const event = member.roles.includes('admin') ? ADMIN_ORDERS[order.type] : undefined;
    if (event && !isHost((await this.access.requireInOrganization(member, tableId)).table, member.id))
      return this.orderAsAdmin(member, tableId, order, event);
    const options: WriteOptions = {};
    if (order.type === 'changeStakes' || order.type === 'start')
      options.alongside = (tx) => this.timetable.recheck(tx, tableId);
    if (order.type === 'changeStakes') {
      checkStakes(order.stakes);
      await this.access.require(member, tableId);
      // Its results are counted in big blinds.
      if (await leagueIdOf(this.db, tableId))
        throw new Problem(409, 'stakes_fixed', say('refusal.league.stakesFixed'));
    }
    if (order.type === 'withdrawInvitation') {
      await this.requireColleagues(member, [order.memberId]);
      options.alongside = (tx) => this.access.withdraw(tx, tableId, order.memberId);
    }
    if (order.type === 'nameCoHosts') {
      await this.requireColleagues(member, order.memberIds);
      options.alongside = (tx) => this.access.letIn(tx, tableId, order.memberIds);
    }
    const plan: Plan = async (table) => {
      if (isHost(table, member.id)) await this.checkHouseRules(member, table, order);
      return { type: 'host', by: member.id, order: await this.informed(member, tableId, table, order) };
    };
    await this.send(member, tableId, plan, options);
  }

  joinWaitingList(member: Member, tableId: string): Promise<void> {
    return this.send(member, tableId, () => ({ type: 'joinWaitingList', memberId: member.id }), {
      alongside: (tx) => this.limits.refuseOnBreak(tx, member),
    });
  }

  leaveWaitingList(member: Member, tableId: string): Promise<void> {
    return this.send(member, tableId, () => ({ type: 'leaveWaitingList', memberId: member.id }));
  }

  private orderAsAdmin(
    admin: Member,
    tableId: string,
    order: HostOrder,
    event: SecurityEvent,
  ): Promise<void> {
    const plan: Plan = async (table) => ({
      type: 'host',
      by: admin.id,
      asAdmin: true,
      order: await this.informed(admin, tableId, table, order),
    });
    const details = { tableId, ...('memberId' in order && { memberId: order.memberId }) };
    return this.securityLog.record(admin, event, details, async () =>
      throwIfRefused(await this.writer.write(tableId, plan)),
    );
  }

  /** Adds what the engine cannot know about the member whom an order names. */
  private async informed(by: Member, tableId: string, table: Table, order: HostOrder): Promise<HostOrder> {
    if (!('memberId' in order)) return order;
    const known = { ...order };
    if (table.field) known.hasEntered = await this.tables.hasEntered(tableId, order.memberId);
    if (table.start && order.type === 'handOver')
      known.isGuest = await this.isGuest(by, tableId, order.memberId);
    return known;
  }

  private async checkHouseRules({ org }: Member, table: Table, order: HostOrder): Promise<void> {
    if (order.type === 'changeStakes' && table.rules.mode === 'cash')
      checkStakesAllowed(await this.house.rulesOf(org), { ...table.rules, ...order.stakes });
    if (order.type !== 'start') return;
    const { hours } = await this.house.rulesOf(org);
    const nowMs = this.clock.nowMs();
    if (closingTimeMs(hours, nowMs) <= nowMs) throw outsideHours(hours, 'startNow');
  }

  private async isGuest({ org }: Member, tableId: string, memberId: string): Promise<boolean> {
    const [colleagueId] = await this.members.inOrganization(org, [memberId]);
    const colleague = colleagueId === undefined ? undefined : await this.members.byId(colleagueId);
    return colleague !== undefined && (await this.access.find(colleague, tableId)) !== undefined;
  }

  private async requireColleagues({ org }: Member, memberIds: string[]): Promise<void> {
    const colleagues = await this.members.inOrganization(org, memberIds);
    const stranger = memberIds.find((id) => !colleagues.includes(id));
    if (stranger !== undefined)
      throw new Problem(404, 'unknown_member', say('refusal.stranger', { id: stranger }));
  }

  private async send(member: Member, tableId: string, plan: Plan, options?: WriteOptions): Promise<void> {
    await this.access.require(member, tableId);
    throwIfRefused(await this.writer.writeFor(member, tableId, plan, options));
  }
}

function throwIfRefused(outcome: Outcome): void {
  if (!outcome.ok && outcome.refusal && outcome.refusal.code !== 'no_change')
    throw problemOf(outcome.refusal);
}
