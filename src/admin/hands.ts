import { Injectable } from '@nestjs/common';
import { decodeTable, type Table } from '../engine/index.js';
import type { Member } from '../identity/index.js';
import { say } from '../language/index.js';
import { Database, Problem, Settings, statement, type Queryable } from '../platform/index.js';
import type { RunningHand } from '../protocol/index.js';
import { TableAccess, TableWriter } from '../tables/index.js';

const MAX_LISTED = 100;

type Row = { tableId: string; conversationId: string; state: string };

// Only a table whose state mentions a key that we lack is worth decoding, and usually there is no such key.
const TABLES_WITHOUT_KEY = statement<[org: string | null, keyIds: string[]], Row>(
  'admin.tables_without_key',
  `SELECT DISTINCT game.id AS "tableId", conversation_id AS "conversationId", state::text
   FROM holdem_deal_keys missing JOIN holdem_tables game ON strpos(state::text, to_json(missing.id)::text) > 0
   WHERE missing.id <> ALL ($2::text[]) AND closed_at IS NULL AND ($1::text IS NULL OR org = $1)`,
);

const TABLES_ON_THE_CLOCK = statement<[org: string, limit: number], Row>(
  'admin.tables_on_the_clock',
  `SELECT id AS "tableId", conversation_id AS "conversationId", state::text FROM holdem_tables
   WHERE org = $1 AND closed_at IS NULL AND action_deadline IS NOT NULL ORDER BY action_deadline LIMIT $2`,
);

/** The hands being played, without their cards, and the way out of one that cannot go on. */
@Injectable()
export class Hands {
  private readonly keyIds: string[];

  constructor(
    private readonly access: TableAccess,
    private readonly writer: TableWriter,
    private readonly db: Database,
    settings: Settings,
  ) {
    this.keyIds = settings.dealKeys.map(({ id }) => id);
  }

  /** Those whose key is missing, and then the most overdue. */
  async running(org: string): Promise<RunningHand[]> {
    const onTheClock = handsOf(await this.db.run(TABLES_ON_THE_CLOCK, org, MAX_LISTED), this.keyIds);
    return [...(await this.withoutKey(org)), ...onTheClock.filter(({ missingKey }) => missingKey === null)];
  }

  /** @param org Null for every organization. */
  withoutKey(org: string | null): Promise<RunningHand[]> {
    return handsWithoutKey(this.db, this.keyIds, org);
  }

  /** Everyone gets back what they put into the hand. */
  async void(admin: Member, tableId: string, handNumber: number): Promise<void> {
    await this.access.requireInOrganization(admin, tableId);
    const { ok } = await this.writer.write(tableId, ({ hand }) =>
      hand?.number === handNumber ? { type: 'void' } : null,
    );
    if (!ok) throw new Problem(409, 'no_hand', say('books.handNotPlayed', { hand: handNumber }));
  }
}

export async function handsWithoutKey(
  db: Queryable,
  keyIds: string[],
  org: string | null,
): Promise<RunningHand[]> {
  return handsOf(await db.run(TABLES_WITHOUT_KEY, org, keyIds), keyIds).filter(
    ({ missingKey }) => missingKey !== null,
  );
}

function handsOf(rows: Row[], keyIds: string[]): RunningHand[] {
  return rows.flatMap(({ tableId, conversationId, state }) => {
    const { hand, playing, changedAtMs }: Table = decodeTable(state);
    if (!hand || hand.street === 'ended') return [];
    const missingKey = keyIds.includes(hand.shuffle.keyId) ? null : hand.shuffle.keyId;
    const changedAt = new Date(changedAtMs).toISOString();
    const part = playing && { tournamentId: playing.tournamentId, tableNumber: playing.number };
    return { tableId, ...part, conversationId, handNumber: hand.number, missingKey, changedAt };
  });
}
