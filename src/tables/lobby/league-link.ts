import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { invalidField, Problem, statement, type Queryable } from '../../platform/index.js';
import type { TableMode } from '../../protocol/index.js';

/**
 * Whether a member may see a row of `holdem_leagues` that is named `league`. Its own people may, and so may the
 * guests of any of its games.
 */
export const maySeeLeague = (org: string, memberId: string): string => `
  league.org = ${org} AND (league.visibility = 'organization'
    OR EXISTS (SELECT FROM holdem_league_members
               WHERE league_id = league.id AND member_id = ANY ((SELECT ids_of_person(${memberId}))::uuid[]))
    OR EXISTS (SELECT FROM holdem_tables played JOIN holdem_guests ON table_id = played.id
               WHERE played.league_id = league.id AND member_id = ${memberId} AND NOT withdrawn))`;

// Ending the league waits for this lock.
const HOLD_LEAGUE = statement<[leagueId: string, org: string, memberId: string], { ended: boolean }>(
  'tables.hold_league',
  `SELECT ended_at IS NOT NULL AS ended FROM holdem_leagues league
   WHERE id = $1 AND ${maySeeLeague('$2', '$3::uuid')} FOR NO KEY UPDATE OF league`,
);

const LINK = statement<[tableId: string, leagueId: string]>(
  'tables.link_to_league',
  `UPDATE holdem_tables SET league_id = $2, locale = coalesce(locale, (SELECT locale FROM holdem_leagues WHERE id = $2))
   WHERE id = $1`,
);

const LEAGUE_OF = statement<[tableId: string], { leagueId: string }>(
  'tables.league_of',
  'SELECT league_id AS "leagueId" FROM holdem_tables WHERE id = $1 AND league_id IS NOT NULL',
);

export function checkLeagueMode(mode: TableMode): void {
  if (mode === 'practice') throw invalidField('mode', say('refusal.option.practiceInLeague'));
}

/** Makes a new table count for a league, whose language it takes if it has none. It belongs in the transaction that opens the table. */
export async function linkToLeague(
  tx: Queryable,
  host: Member,
  tableId: string,
  leagueId: string,
): Promise<void> {
  const [league] = await tx.run(HOLD_LEAGUE, leagueId, host.org, host.id);
  if (!league) throw new Problem(400, 'unknown_league', say('refusal.league.notFound'));
  if (league.ended) throw new Problem(409, 'league_ended', say('refusal.league.ended'));
  await tx.run(LINK, tableId, leagueId);
}

export async function leagueIdOf(db: Queryable, tableId: string): Promise<string | undefined> {
  return (await db.run(LEAGUE_OF, tableId))[0]?.leagueId;
}
