import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Members } from '../../src/identity/index.js';
import { SECTIONS } from '../../src/people/export/sections.js';
import { readSettings } from '../../src/platform/index.js';
import { Retention } from '../../src/retention/retention.js';
import { RETENTION_SETTINGS } from '../../src/retention/settings.js';
import { Visitor } from '../identity/visitor.js';
import { scimClient } from '../scim/client.js';
import { buyIn, headsUp, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';

const SCIM_TOKEN = 'a-token-that-is-only-for-tests';

let service: Service;
let admin: Person;

beforeAll(async () => {
  service = await startService({
    env: {
      SCIM_TOKENS: `acme:${SCIM_TOKEN}`,
      TALK_RETENTION_DAYS: '10',
      FIGURES_RETENTION_DAYS: '20',
      CHAT_RETENTION_DAYS: '30',
      SESSION_RETENTION_DAYS: '2',
      SECURITY_LOG_RETENTION_DAYS: '40',
      LEAVER_RETENTION_DAYS: '50',
    },
  });
  admin = await service.signIn('Admin', { roles: ['admin', 'finance'] });
});
afterAll(() => service.stop());

describe('the list of people', () => {
  const org = 'listed';
  let lister: Person;
  const list = async (query: Record<string, string>) =>
    (await lister.http('GET', `/v1/admin/members?${new URLSearchParams(query)}`)).body;
  const idsIn = ({ people }: { people: { memberId: string }[] }) => people.map(({ memberId }) => memberId);

  beforeAll(async () => {
    lister = await service.signIn('Lister', { org, roles: ['admin'] });
  });

  test('has everyone once, though many share a name', async () => {
    await service.sql(
      `INSERT INTO members (id, org, subject, name, status)
       SELECT gen_random_uuid(), $1, 's' || n, (ARRAY['Émile', 'emile', 'Jo Emile'])[n % 3 + 1],
              CASE WHEN n <= 7 THEN 'deactivated' ELSE 'active' END FROM generate_series(1, 120) n`,
      [org],
    );
    for (const [q, count] of [
      ['', 121],
      ['EMILE', 120],
    ] as const) {
      const ids = [];
      for (let cursor = ''; cursor !== null;) {
        const page = await list({ q, cursor });
        ids.push(...idsIn(page));
        cursor = page.next;
      }
      expect([ids.length, new Set(ids).size]).toEqual([count, count]);
    }
    expect((await list({ status: 'deactivated' })).people).toHaveLength(7);
    expect(await list({ cursor: 'nonsense' })).toMatchObject({
      status: 400,
      detail: expect.stringMatching(/^cursor/),
    });
  });

  test('finds a person by address, subject or id, also by those from before their accounts were joined', async () => {
    const members = service.get(Members);
    const chat = { platform: 'slack', org, userId: 'U0PAT', name: 'Pat' };
    const retired = await members.fromChat(chat);
    const { id } = await members.ensure({
      org,
      subject: '00uXk29Pat77',
      name: 'P',
      verifiedEmail: 'p.q@corp.example',
    });
    await members.fromChat({ ...chat, verifiedEmail: 'p.q@corp.example' });
    await members.ensure({ org: 'other', subject: '00uXk29Pat77', verifiedEmail: 'p.q@corp.example' });
    for (const q of [
      ' P.Q@corp.example ',
      '@corp.ex',
      '00uXk29Pat77',
      id.toUpperCase(),
      id.slice(0, 8),
      retired.id,
      retired.subject,
      'U0PAT',
    ])
      expect([q, await list({ q })]).toMatchObject([
        q,
        { people: [{ memberId: id, email: 'p.q@corp.example' }] },
      ]);
    for (const q of [admin.memberId, '%', 'corp']) expect(idsIn(await list({ q }))).toEqual([]);
    expect((await lister.http('GET', '/v1/members?query=p.q@corp')).body.members).toEqual([]);
  });
});

describe('an export', () => {
  /** Tables that may name a member and that no section reads, each with its reason. */
  const EXEMPT = {
    holdem_actions: 'It is exported as hands, through the view that hides cards.',
    holdem_league_seasons: 'Champions follow from the results.',
    holdem_past_tables: 'It follows from the invitations, the ledger and the results.',
    holdem_chip_flows: 'Each row is about two people, and follows from the hands.',
    holdem_closings: 'Who closed a month is in the security log.',
    holdem_corrections: 'Who made one is in the security log.',
    holdem_audit: 'Its differences are about seats and ledger rows.',
    holdem_audit_failure: 'It only says why the books or the wallet could not be read.',
    holdem_era: 'It is about the database.',
    holdem_wakes: 'What takes a deadline is a sweep, and no member.',
    holdem_house_rules: 'They are about the organization.',
    directory_entries: 'It repeats the SCIM user, with digests for addresses.',
    sign_in_links: 'Each is a credential that lasts minutes.',
    withdrawals: 'Each repeats a deactivation, a limit or a sign-out.',
    chat_requests: 'Each is a command in flight, kept for a day.',
    chat_nudges: 'It only says that a turn has been announced.',
    chat_notices: 'Each is a message that waits to be sent.',
    chat_erasures: 'It only says that a name has been taken off the cards.',
  };

  test('reads every table that can name a member, unless it is exempt', async () => {
    const tables = await service.sql<{ name: string }>(`
      SELECT DISTINCT class.oid::regclass::text AS name
      FROM pg_class class JOIN pg_attribute ON attrelid = class.oid AND attnum > 0 AND NOT attisdropped
      WHERE relkind = 'r' AND relnamespace::regnamespace::text IN ('public', 'wallet') AND (
        attname ~ '(member|user|actor|host|giver|taker|player|person|owner|author)_ids?$|_by$|^subject$|email'
        OR atttypid IN ('json'::regtype, 'jsonb'::regtype)
        OR class.oid IN (SELECT conrelid FROM pg_constraint WHERE confrelid = 'members'::regclass))`);
    const read = SECTIONS.flatMap(
      ({ rows }) => rows.text.match(/(?<=(FROM|JOIN) )(?!directory_entries)[\w.]+/g) ?? [],
    );
    const unread = tables.map(({ name }) => name).filter((name) => !read.includes(name));
    expect(unread.sort()).toEqual(Object.keys(EXEMPT).sort());
  });

  test("has a person's own affairs and cards, and an admin's copy has nothing private", async () => {
    const {
      tableId,
      first,
      second,
      firstPerson: own,
      secondPerson: other,
    } = await headsUp(service, { nextDealSeconds: 60 });
    const [ownCards, otherCards] = [first, second].map(({ frame }) => frame.you.cards!.join(''));
    const directory = scimClient(service.url, SCIM_TOKEN);
    await directory.addGroup('Sales', [
      await directory.addUser(own.name),
      await directory.addUser(other.name),
    ]);
    await own.http('PATCH', '/v1/me/limits', { dailyLoss: 7777 });
    await first.send('say', { text: 'my own words' });
    await second.send('say', { text: 'words of another' });
    const exported = (person: Person, path = '/v1/me/export') => person.http('GET', path);
    expect((await exported(own)).body.hands).toEqual([]);
    await first.act({ type: 'fold' });
    await first.until(({ view }) => view.street === 'ended');

    const { body, headers } = await eventually(async () => {
      const answer = await exported(own);
      return answer.body.talk.length > 0 && answer;
    });
    expect(headers.get('content-disposition')).toMatch(/^attachment; filename=.*\.json/);
    expect(body).toMatchObject({
      withheld: [],
      members: [{ memberId: own.memberId, subject: own.name }],
      directory: [{ attributes: { externalId: own.name }, groups: ['Sales'] }],
      ledger: [{ tableId, kind: 'buy_in', amount: 1000 }],
      builtInWallet: [{ balance: 9000 }],
      talk: [{ text: 'my own words' }],
      limits: [{ kind: 'dailyLoss', value: 7777 }],
      hands: [{ tableId, phh: expect.stringContaining(ownCards) }],
    });
    for (const secret of [` ${otherCards}`, other.memberId, 'words of another', `${other.name}@`])
      expect(JSON.stringify(body)).not.toContain(secret);

    const path = `/v1/admin/members/${own.memberId}/export`;
    const copy = (await exported(admin, path)).body;
    expect(copy).toMatchObject({ withheld: ['limits', 'figures', 'hands'], ledger: body.ledger });
    expect(Object.keys(body).filter((name) => !(name in copy))).toEqual(copy.withheld);
    expect(copy.securityLog.at(-1)).toMatchObject({ action: 'export_person', byThem: false });
    expect(JSON.stringify((await exported(admin)).body)).not.toContain(own.memberId);
    const stranger = await service.signIn('Stranger', { org: 'other', roles: ['admin'] });
    expect([(await exported(other, path)).status, (await exported(stranger, path)).status]).toEqual([
      403, 404,
    ]);
  });

  test("an admin's copy has nothing of an organization that the person was moved from", async () => {
    const moved = await service.signIn('Moved', { org: 'earlier' });
    const tableId = await openTable(moved);
    await buyIn(moved, tableId);
    await service.sql(`UPDATE members SET org = 'acme' WHERE id = $1`, [moved.memberId]);
    const { body } = await admin.http('GET', `/v1/admin/members/${moved.memberId}/export`);
    expect(body).toMatchObject({ members: [{ name: 'Moved' }], seats: [], ledger: [] });
    expect(JSON.stringify(body)).not.toContain(tableId);
  });
});

describe('retention', () => {
  test('by default erases only old action logs', () => {
    const set = Object.entries(readSettings({}, RETENTION_SETTINGS)).filter(([, days]) => days !== undefined);
    expect(set).toEqual([['actionLogRetentionDays', 90]]);
  });

  test('erases each kind a day past its time, and not a day before', async () => {
    const make = async (name: string, days: number) => {
      const person = await service.signIn(name, { org: 'kept' });
      const leaver = await service.signIn(`${name} leaver`, { org: 'kept' });
      const [id, tableId] = [person.memberId, await openTable(person)];
      const browser = await Visitor.byLink(service, person.member);
      const ago = (kept: number) => `now() - interval '${(kept + days) * 24} hours'`;
      await service.sql(`
        INSERT INTO holdem_talk (table_id, seq, member_id, at, railbird, text) VALUES ('${tableId}', 0, '${id}', ${ago(10)}, true, 'hi');
        INSERT INTO holdem_own_games VALUES ('${id}', ${ago(20)}, gen_random_uuid(), false, 0, NULL, 0, 0, 0, 0, 0);
        INSERT INTO chat_cards (table_id, platform, workspace, address) VALUES ('${tableId}', 'slack', 'T', 'C');
        INSERT INTO chat_nudges VALUES ('${tableId}', '${id}', 1);
        UPDATE holdem_tables SET closed_at = ${ago(30)} WHERE id = '${tableId}';
        UPDATE sessions SET created_at = ${ago(2)} WHERE member_id = '${id}';
        INSERT INTO holdem_security_log (org, at, actor_id, action, details) VALUES ('kept', ${ago(40)}, '${id}', 'grant', '{}');
        UPDATE members SET status = 'deactivated', status_changed_at = ${ago(50)} WHERE id = '${leaver.memberId}'`);
      return async () => {
        const [left] = await service.sql(`SELECT
          EXISTS (SELECT FROM holdem_talk WHERE member_id = '${id}') AS talk,
          EXISTS (SELECT FROM holdem_own_games WHERE member_id = '${id}') AS figures,
          EXISTS (SELECT FROM chat_cards WHERE table_id = '${tableId}') AS card,
          EXISTS (SELECT FROM chat_nudges WHERE member_id = '${id}') AS nudge,
          EXISTS (SELECT FROM holdem_security_log WHERE actor_id = '${id}' AND action = 'grant') AS entry,
          EXISTS (SELECT FROM members WHERE id = '${leaver.memberId}' AND name = '${leaver.name}') AS leaver`);
        return [...Object.values(left), (await browser.me()).status === 200];
      };
    };
    const [old, recent] = [await make('Old', 1), await make('Recent', -1)];
    await service.get(Retention).erase();
    expect([await old(), await recent()]).toEqual([Array(7).fill(false), Array(7).fill(true)]);
  });

  test('keeps a leaver until their seats are settled, and their ledger rows for good', async () => {
    const owed = await service.signIn('Owed');
    const tableId = await openTable(admin);
    await buyIn(owed, tableId);
    await service.sql(
      `UPDATE members SET status = 'deactivated', status_changed_at = '2000-01-01' WHERE id = $1`,
      [owed.memberId],
    );
    const statusAfterSweep = async () => {
      await service.get(Retention).erase();
      return (await service.get(Members).byId(owed.memberId))?.status;
    };
    expect(await statusAfterSweep()).toBe('deactivated');
    await admin.http('POST', `/v1/tables/${tableId}/close`);
    await eventually(async () => (await statusAfterSweep()) === 'erased');
    const { ledger, securityLog } = (await admin.http('GET', `/v1/admin/members/${owed.memberId}/export`))
      .body;
    expect(ledger).toHaveLength(2);
    expect(securityLog).toContainEqual(
      expect.objectContaining({ action: 'erase', details: { via: 'retention' } }),
    );
  });
});
