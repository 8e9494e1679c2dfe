import { OWN_ENTRIES } from '../../identity/index.js';
import { statement, type Statement } from '../../platform/index.js';

/** One list in a person's export. Columns are named one by one, so that a new one stays out until it is added here. */
export interface Section {
  readonly name: string;
  readonly rows: Statement<[memberIds: string[], onlyInOrg: string | null], Record<string, unknown>>;
  /** No admin may see it anywhere else, so it is only in the person's own copy. */
  readonly isPrivate: boolean;
}

/** `org` says whose a row is, where it stays behind when the person is moved to another organization. */
function section(name: string, select: string, { isPrivate = false, org = '$2' } = {}): Section {
  const text = `SELECT * FROM (${select}) listed WHERE $2::text IS NULL OR ${org} = $2`;
  return { name, rows: statement(`export.${name}`, text), isPrivate };
}

const ownerOf = (table: string, column: string): { org: string } => ({
  org: `(SELECT org FROM ${table} WHERE id = listed.${column})`,
});
const BY_TABLE = ownerOf('holdem_tables', 'table_id');
const BY_ROW = { org: 'listed.org' };

const THEIRS = 'ANY ($1::uuid[])';
const ACCOUNTS = `SELECT org, coalesce(built_in_account, subject) FROM members WHERE id = ${THEIRS}`;

// Not the entries that match only by address: those may be a predecessor's.
const PROVISIONED = `SELECT org, subject FROM ${OWN_ENTRIES} own WHERE member_id = ${THEIRS}`;

/** test/people/personal-data.test.ts fails if a table that names members is neither read here nor exempt there. */
export const SECTIONS: readonly Section[] = [
  section(
    'members',
    `SELECT id AS member_id, org, subject, name, email, linked, status, status_changed_at, group_roles, created_at,
            language, chat_locale
     FROM members WHERE id = ${THEIRS} ORDER BY created_at, id`,
  ),
  section(
    'chatAccounts',
    `SELECT platform, user_id, email FROM chat_identities WHERE member_id = ${THEIRS} ORDER BY platform, user_id`,
  ),
  section(
    'directory',
    `SELECT attributes, created_at, modified_at, ARRAY(
       SELECT scim_groups.attributes ->> 'displayName' FROM scim_memberships JOIN scim_groups ON scim_groups.id = group_id
       WHERE user_id = scim_users.id ORDER BY 1) AS groups
     FROM scim_users WHERE (org, subject) IN (${PROVISIONED}) ORDER BY created_at`,
  ),
  section(
    'sessions',
    `SELECT kind, roles, created_at, expires_at, ended_at FROM sessions WHERE member_id = ${THEIRS} ORDER BY created_at`,
  ),
  // The details of what they did with a role are about others. So is who did something to them, and who looked.
  section(
    'securityLog',
    `SELECT org, at, action, coalesce(actor_id = ${THEIRS}, false) AS by_them,
            CASE WHEN member_id = ${THEIRS} OR category IN ('sign_in', 'refusal') AND member_id IS NULL THEN details END AS details
     FROM holdem_security_log WHERE actor_id = ${THEIRS} OR member_id = ${THEIRS} AND category <> 'read' ORDER BY id`,
    BY_ROW,
  ),
  section(
    'seats',
    `SELECT id AS seat_id, table_id, status, buy_in, cash_out, created_at, seated_at, left_at, settled_at
     FROM holdem_seats WHERE member_id = ${THEIRS} ORDER BY created_at, id`,
    BY_TABLE,
  ),
  section(
    'ledger',
    `SELECT seat_id, table_id, kind, amount, idempotency_key, transfer_id, at
     FROM holdem_ledger WHERE member_id = ${THEIRS} ORDER BY at, id`,
    BY_TABLE,
  ),
  section(
    'grants',
    `SELECT org, grant_id, amount, reason, at, reversed, reversed_at FROM holdem_grants WHERE member_id = ${THEIRS} ORDER BY at`,
    BY_ROW,
  ),
  section(
    'builtInWallet',
    `SELECT balance, refilled_at FROM wallet.accounts WHERE (org, subject) IN (${ACCOUNTS})`,
  ),
  section(
    'builtInWalletTransfers',
    `SELECT id AS transfer_id, direction, amount, memo, declined, at
     FROM wallet.transfers WHERE (org, subject) IN (${ACCOUNTS}) ORDER BY at, id`,
  ),
  section(
    'tablesOpened',
    `SELECT id AS table_id, name, conversation_id, created_at, closed_at
     FROM holdem_tables WHERE created_by = ${THEIRS} AND parent_id IS NULL ORDER BY created_at, id`,
    BY_TABLE,
  ),
  // One list, since the difference between the two would show a break. A table that shuts them out does not exist for them.
  section(
    'invitations',
    `SELECT table_id FROM holdem_guests WHERE member_id = ${THEIRS}
     UNION SELECT table_id FROM holdem_invitees WHERE member_id = ${THEIRS}
     EXCEPT SELECT table_id FROM holdem_guests WHERE member_id = ${THEIRS} AND withdrawn ORDER BY 1`,
    BY_TABLE,
  ),
  section(
    'visits',
    `SELECT DISTINCT table_id FROM holdem_visits WHERE member_id = ${THEIRS} ORDER BY 1`,
    BY_TABLE,
  ),
  section(
    'tournamentEntries',
    `SELECT tournament_id, status, stack, prize, bounties FROM holdem_entries WHERE member_id = ${THEIRS} ORDER BY 1, number`,
    ownerOf('holdem_tables', 'tournament_id'),
  ),
  section(
    'tournamentResults',
    `SELECT game_id AS table_id, place, prize, bounties, ended_at FROM holdem_results WHERE member_id = ${THEIRS} ORDER BY ended_at`,
    BY_TABLE,
  ),
  section(
    'cashResults',
    `SELECT game_id AS table_id, net, big_blind FROM holdem_cash_results WHERE member_id = ${THEIRS} ORDER BY 1`,
    BY_TABLE,
  ),
  section(
    'leagues',
    `SELECT league_id, name, organizer, joined, hidden
     FROM holdem_league_members JOIN holdem_leagues ON id = league_id WHERE member_id = ${THEIRS} ORDER BY name, id`,
    ownerOf('holdem_leagues', 'league_id'),
  ),
  section(
    'talk',
    `SELECT table_id, at, text FROM holdem_talk WHERE member_id = ${THEIRS} ORDER BY at, seq, place`,
    BY_TABLE,
  ),
  section('mutes', `SELECT table_id FROM holdem_mutes WHERE member_id = ${THEIRS} ORDER BY 1`, BY_TABLE),
  section(
    'playInChat',
    `SELECT game_id AS table_id, platform, conversation, state FROM chat_views WHERE member_id = ${THEIRS} ORDER BY 1`,
    BY_TABLE,
  ),
  section(
    'limits',
    `SELECT kind, value, next_value, next_at FROM holdem_limits WHERE member_id = ${THEIRS} ORDER BY kind`,
    { isPrivate: true },
  ),
  section(
    'figures',
    `SELECT game_id AS table_id, ended_at, tournament, net, place, hands, bomb_pots, played, raised, showdowns, showdowns_won
     FROM holdem_own_games WHERE member_id = ${THEIRS} ORDER BY ended_at`,
    { isPrivate: true },
  ),
];
