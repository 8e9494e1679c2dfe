import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { In, Repository } from 'typeorm';
import {
  footprintOf,
  retrace,
  Withdrawals,
  type Footprint,
  type Member,
  type NoteWithdrawal,
} from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Database, Ids, Problem, statement, type Transaction } from '../../platform/index.js';
import type { Refused } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { TableStore } from '../table-store.js';
import { TableFeed } from '../writing/table-feed.js';
import { gameIdOf, type StoredTable } from '../writing/commit.js';
import { Guest } from './guest.entity.js';

/** The same answer for a table that does not exist and for one that the caller may not see. */
export function tableNotFound(): Problem {
  return new Problem(404, 'not_found', say('refusal.noSuchTableOrUninvited'));
}

/** Gives the felt a frame where a route would answer with `tableNotFound`. */
export async function refusedIfUnseen(
  tableId: string,
  work: () => Promise<Refused | null>,
): Promise<Refused | null> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Problem) || error.code !== 'not_found') throw error;
    return { tableId, seq: null, code: error.code, wording: error.wording };
  }
}

// Every commit waits for this lock, so who is host and who is shut out stand until the transaction ends.
const HOLD_TABLE = statement<[id: string], { hostId: string }>(
  'tables.hold_table',
  `SELECT state ->> 'hostId' AS "hostId" FROM holdem_tables WHERE id = $1 FOR NO KEY UPDATE`,
);

const WITHDRAW_AGAIN = statement<[tableId: string, memberId: string]>(
  'tables.withdraw_again',
  `INSERT INTO holdem_guests (table_id, member_id, withdrawn)
   SELECT id, $2, true FROM holdem_tables WHERE id = $1
   ON CONFLICT (table_id, member_id) DO UPDATE SET withdrawn = true`,
);

/** Who may see a table. Nobody outside its organization ever may. */
@Injectable()
export class TableAccess {
  private readonly noteWithdrawal: NoteWithdrawal<{ tableId: string; person: Footprint }>;

  constructor(
    private readonly db: Database,
    private readonly tables: TableStore,
    @InjectRepository(Guest) private readonly guests: Repository<Guest>,
    private readonly securityLog: SecurityLog,
    withdrawals: Withdrawals,
    ids: Ids,
    feed: TableFeed,
  ) {
    // If this fails, every pod's next poll does it.
    feed.onCommit(({ command }) => {
      if (command.type === 'host' && command.order.type === 'withdrawInvitation')
        withdrawals.spread().catch(() => undefined);
    });
    // A recovery closes the table, but its hands can still be read.
    this.noteWithdrawal = withdrawals.define('invitation', async (tx, { fact }) => {
      for (const { id } of await retrace(tx, fact.person, ids))
        await tx.run(WITHDRAW_AGAIN, fact.tableId, id);
    });
  }

  find(member: Member, tableId: string): Promise<StoredTable | undefined> {
    return this.tables.loadFor(member, tableId);
  }

  async require(member: Member, tableId: string): Promise<StoredTable> {
    const stored = await this.find(member, tableId);
    if (!stored) throw tableNotFound();
    return stored;
  }

  /** For looking only. An admin may be a railbird at any table of the organization, and that is logged first. */
  async findToWatch(member: Member, tableId: string): Promise<StoredTable | undefined> {
    const invited = await this.find(member, tableId);
    if (invited || !member.roles.includes('admin')) return invited;
    const stored = await this.tables.load(tableId);
    if (stored?.org !== member.org) return undefined;
    await this.securityLog.noteRead(member, 'look_at_table', { tableId });
    return stored;
  }

  async requireToWatch(member: Member, tableId: string): Promise<StoredTable> {
    const stored = await this.findToWatch(member, tableId);
    if (!stored) throw tableNotFound();
    return stored;
  }

  /** For callers with an authority of their own, such as an admin's, which needs no invitation. */
  async requireInOrganization(member: Member, tableId: string): Promise<StoredTable> {
    const stored = await this.tables.load(tableId);
    if (stored?.org !== member.org) throw tableNotFound();
    return stored;
  }

  /** Lets in a member whom the caller has seen in the table's conversation, unless the host has shut them out. */
  async admit(member: Member, tableId: string): Promise<StoredTable> {
    await this.add(gameIdOf(await this.requireInOrganization(member, tableId)), [member.id]);
    return this.require(member, tableId);
  }

  /** The caller has checked that they belong to the table's organization. It undoes no withdrawal. */
  add(tableId: string, memberIds: string[]): Promise<void> {
    return add(this.guests, tableId, memberIds);
  }

  /**
   * Lets in `willing`, of the colleagues who are `asked`, and gives those who stay shut out. Only the host's own
   * invitation undoes a withdrawal. The caller has checked that the inviter could see the table.
   */
  invite(inviter: Member, tableId: string, asked: string[], willing: string[]): Promise<string[]> {
    return this.db.transaction(async (tx) => {
      const [table] = await tx.run(HOLD_TABLE, tableId);
      const guests = tx.manager.getRepository(Guest);
      const barred = await listed(guests, tableId, true);
      if (barred.includes(inviter.id)) throw tableNotFound();
      const isHost = table?.hostId === inviter.id;
      // Also for the unwilling, whom a withdrawal that stayed would give away.
      if (isHost) await guests.delete({ tableId, memberId: In(asked), withdrawn: true });
      await add(guests, tableId, willing);
      return isHost ? [] : asked.filter((id) => barred.includes(id));
    });
  }

  /** Belongs in a commit of the host's, and so also undoes a withdrawal. */
  async letIn(tx: Transaction, tableId: string, memberIds: string[]): Promise<void> {
    const rows = [...new Set(memberIds)].map((memberId) => ({ tableId, memberId, withdrawn: false }));
    if (rows.length > 0) await tx.manager.upsert(Guest, rows, ['tableId', 'memberId']);
  }

  /** `admit` does not undo this. */
  async withdraw(tx: Transaction, tableId: string, memberId: string): Promise<void> {
    await tx.manager.upsert(Guest, { tableId, memberId, withdrawn: true }, ['tableId', 'memberId']);
    const person = await footprintOf(tx, memberId);
    await this.noteWithdrawal(tx, `${tableId} ${memberId}`, { tableId, person });
  }

  withdrawnFrom(tableId: string, tx?: Transaction): Promise<string[]> {
    return listed(tx?.manager.getRepository(Guest) ?? this.guests, tableId, true);
  }

  admittedTo(tableId: string): Promise<string[]> {
    return listed(this.guests, tableId, false);
  }
}

async function add(guests: Repository<Guest>, tableId: string, memberIds: string[]): Promise<void> {
  if (memberIds.length === 0) return;
  const rows = memberIds.map((memberId) => ({ tableId, memberId }));
  await guests.createQueryBuilder().insert().values(rows).orIgnore().execute();
}

async function listed(guests: Repository<Guest>, tableId: string, withdrawn: boolean): Promise<string[]> {
  return (await guests.findBy({ tableId, withdrawn })).map(({ memberId }) => memberId);
}
