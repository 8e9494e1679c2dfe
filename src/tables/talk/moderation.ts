import { Injectable } from '@nestjs/common';
import { decodeTable, isHost, type Table } from '../../engine/index.js';
import {
  footprintOf,
  idsOfPerson,
  Members,
  retrace,
  Withdrawals,
  type Footprint,
  type Member,
  type NoteWithdrawal,
} from '../../identity/index.js';
import { say } from '../../language/index.js';
import { Database, Ids, Problem, statement, type Queryable } from '../../platform/index.js';
import type { MuteList } from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { TableAccess, tableNotFound } from '../access/table-access.js';
import { gameIdOf } from '../writing/commit.js';

export interface RemovedLine {
  tableId: string;
  lineId: string;
}

const REMOVED_LINE = 'removed line';

// Every commit waits for this lock, so who is host stands until the transaction ends.
const HOLD_GAME = statement<[id: string], { state: string }>(
  'tables.hold_game',
  'SELECT state::text FROM holdem_tables WHERE id = $1 FOR SHARE',
);

const REMOVE_LINE = statement<[tableId: string, lineId: string], { memberId: string }>(
  'tables.remove_line',
  `DELETE FROM holdem_talk
   WHERE table_id = $1 AND seq = split_part($2, '-', 1)::int AND seq || '-' || place = $2 RETURNING member_id AS "memberId"`,
);

const MUTE = statement<[gameId: string, memberId: string], object>(
  'tables.mute',
  `INSERT INTO holdem_mutes (table_id, member_id, seq)
   SELECT $1, $2, seq FROM holdem_actions WHERE table_id = $1 ORDER BY seq DESC LIMIT 1
   ON CONFLICT DO NOTHING RETURNING 1`,
);

const UNMUTE = statement<[gameId: string, memberId: string], object>(
  'tables.unmute',
  'DELETE FROM holdem_mutes WHERE table_id = $1 AND member_id = ANY ((SELECT ids_of_person($2))::uuid[]) RETURNING 1',
);

const MUTED = statement<[gameId: string], MuteList['people'][number]>(
  'tables.muted',
  `SELECT id AS "memberId", name FROM members
   WHERE id IN (SELECT (ids_of_person(member_id))[1] FROM holdem_mutes WHERE table_id = $1) ORDER BY name, id`,
);

/**
 * A host or an admin removes a line, or mutes someone for the whole game. Neither is a commit, so a line can be
 * removed from a table that has closed. Asking for what is already so succeeds.
 */
@Injectable()
export class Moderation {
  private readonly noteRemoval: NoteWithdrawal<RemovedLine>;
  private readonly noteMute: NoteWithdrawal<{ gameId: string; person: Footprint; isMuted: boolean }>;

  constructor(
    private readonly access: TableAccess,
    private readonly members: Members,
    private readonly withdrawals: Withdrawals,
    private readonly log: SecurityLog,
    private readonly db: Database,
    ids: Ids,
  ) {
    this.noteRemoval = withdrawals.define(REMOVED_LINE, async (tx, { fact }) => {
      await tx.run(REMOVE_LINE, fact.tableId, fact.lineId);
    });
    this.noteMute = withdrawals.define('mute', async (tx, { fact }) => {
      for (const { id } of await retrace(tx, fact.person, ids))
        await tx.run(fact.isMuted ? MUTE : UNMUTE, fact.gameId, id);
    });
  }

  /** Hears of each line that is removed: at once if it was on this pod, and otherwise within a second or so. */
  onRemoval(listener: (line: RemovedLine) => void): void {
    this.withdrawals.listen(({ kind, fact }) => {
      if (kind === REMOVED_LINE) listener(fact as RemovedLine);
    });
  }

  async remove(moderator: Member, tableId: string, lineId: string): Promise<void> {
    const gameId = await this.gameOf(moderator, tableId);
    await this.withdrawals.transaction(async (tx) => {
      await holdAs(moderator, tx, gameId);
      const [line] = await tx.run(REMOVE_LINE, tableId, lineId);
      if (!line) return;
      await this.noteRemoval(tx, `${tableId} ${lineId}`, { tableId, lineId });
      await this.log.note(moderator, 'remove_line', { memberId: line.memberId, tableId, lineId }, tx);
    });
  }

  async setMuted(moderator: Member, tableId: string, anyId: string, isMuted: boolean): Promise<void> {
    const gameId = await this.gameOf(moderator, tableId);
    const [memberId = anyId] = await idsOfPerson(this.db, anyId);
    const isColleague = (await this.members.byId(memberId))?.org === moderator.org;
    await this.withdrawals.transaction(async (tx) => {
      const { status } = await holdAs(moderator, tx, gameId);
      if (status === 'closed') throw new Problem(409, 'table_closed', say('refusal.talk.gameOver'));
      if (!isColleague) throw new Problem(404, 'unknown_member', say('problem.noSuchMember'));
      if (memberId === moderator.id) throw new Problem(409, 'own_account', say('refusal.talk.muteSelf'));
      if ((await tx.run(isMuted ? MUTE : UNMUTE, gameId, memberId)).length === 0) return;
      const person = await footprintOf(tx, memberId);
      await this.noteMute(tx, `${gameId} ${memberId}`, { gameId, person, isMuted });
      await this.log.note(moderator, isMuted ? 'mute' : 'unmute', { memberId, tableId: gameId }, tx);
    });
  }

  async muted(member: Member, tableId: string): Promise<MuteList> {
    const game = await this.access.requireInOrganization(member, await this.gameOf(member, tableId));
    if (!mayModerate(member, game.table)) return { mayModerate: false, people: [] };
    return { mayModerate: true, people: await this.db.run(MUTED, game.id) };
  }

  /** An admin needs no invitation. */
  private async gameOf(member: Member, tableId: string): Promise<string> {
    const way = member.roles.includes('admin') ? 'requireInOrganization' : 'require';
    return gameIdOf(await this.access[way](member, tableId));
  }
}

function mayModerate({ id, roles }: Member, game: Table): boolean {
  return roles.includes('admin') || isHost(game, id);
}

async function holdAs(member: Member, tx: Queryable, gameId: string): Promise<Table> {
  const [row] = await tx.run(HOLD_GAME, gameId);
  if (!row) throw tableNotFound();
  const game = decodeTable(row.state);
  if (mayModerate(member, game)) return game;
  throw new Problem(403, 'not_host', say('refusal.host.moderate'));
}
