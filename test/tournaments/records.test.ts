import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { DeadlineSweep } from '../../src/deadlines/index.js';
import { Audit } from '../../src/finance/index.js';
import { Authenticator, Members } from '../../src/identity/index.js';
import { GameSummary, HandList, type TableFrame } from '../../src/protocol/index.js';
import { SettlementSweep } from '../../src/seats/index.js';
import { Succession } from '../../src/tables/hosting/succession.js';
import { expectBooksToBalance } from '../support/money/books.js';
import { balanceOf, buyIn, frameOf, openTable } from '../support/players/game.js';
import { httpClient, startService, type Person, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';
import { allIn, Entrant } from './entrant.js';

let service: Service;
let admin: Person;
let guests = 0;
const sockets: Entrant[] = [];

beforeAll(async () => {
  service = await startService({ tickers: false, env: { RATE_LIMITS: 'off' } });
  admin = await service.signIn('Admin', { roles: ['admin', 'finance'] });
});
afterEach(() => Promise.all(sockets.splice(0).map((socket) => socket.disconnect())));
afterAll(() => service.stop());

const get = async (person: Person, path: string) => (await person.http('GET', `/v1/${path}`)).body;
const newcomer = () => service.signIn(`Guest ${++guests}`);

/** New people, who enter in order. Tables are of three. */
async function tournament(count: number, { entry = 100, ...options }: Record<string, number> = {}) {
  const host = await newcomer();
  const id = await openTable(host, { mode: 'tournament', seats: 3, maxEntries: 50, entry, ...options });
  const details = () => get(admin, `tournaments/${id}`);
  const people: Person[] = [];
  async function enter(person: Person) {
    await buyIn(person, id, { buyIn: entry });
    people.push(person);
    await eventually(async () => (await details()).entries === people.length);
  }
  while (people.length < count) await enter(await newcomer());
  return {
    id,
    host,
    people,
    details,
    enter,
    async start() {
      const entrants = await Promise.all(
        people.map((person) => new Entrant(person, id).connect(service.url)),
      );
      sockets.push(...entrants);
      await host.http('POST', `/v1/tables/${id}/start`);
      await eventually(() => entrants.every(({ table }) => table?.view.turn));
      return entrants;
    },
    async close() {
      await admin.http('POST', `/v1/tables/${id}/close`);
      await eventually(async () => (await frameOf(admin, id)).view.status === 'closed');
    },
  };
}

async function differencesOf(id: string) {
  return (await service.get(Audit).run()).differences.filter(({ tableId }) => tableId === id);
}

describe('a tournament that has been played', () => {
  let night: Awaited<ReturnType<typeof tournament>>;
  let entrants: Entrant[];
  let tableIds: string[];

  /** So that every table has hands that were never shown, and the first have more than a page. */
  const foldsAtFirst = (entrant: Entrant) => (frame: TableFrame) =>
    frame.view.handNumber <= (entrant.seats.length === 1 ? 26 : 1) &&
    frame.you.legal.some(({ type }) => type === 'fold')
      ? { type: 'fold' }
      : allIn(frame);

  beforeAll(async () => {
    night = await tournament(5, { bounty: 10 });
    entrants = await night.start();
    for (const entrant of entrants) entrant.play(foldsAtFirst(entrant));
    await eventually(async () => (await night.details()).stage === 'finished', { timeoutMs: 120_000 });
    await eventually(() => entrants.every(({ table }) => table.view.status === 'closed'));
    await service.get(SettlementSweep).sweep();
    await expectBooksToBalance(service, night.id);
    tableIds = [...new Set(entrants.flatMap(({ seats }) => seats))];
  }, 180_000);

  async function everyHand(reader: Person, id: string) {
    const hands: HandList['hands'] = [];
    for (let cursor: string | null = ''; cursor !== null;) {
      const page = HandList.parse(await get(reader, `tables/${id}/hands${cursor && `?cursor=${cursor}`}`));
      hands.push(...page.hands);
      cursor = page.next;
    }
    return hands;
  }

  test('lists and exports the hands of a player from table to table, and of all tables for anyone', async () => {
    let total = 0;
    for (const tableId of tableIds) total += (await everyHand(admin, tableId)).length;
    expect(Object.keys(parse(await get(admin, `tables/${night.id}/hands.phhs`)))).toHaveLength(total);
    expect((await get(admin, `tables/${night.id}/summary`)).hands).toBe(total);
    expect(await everyHand(admin, night.id)).toEqual([]);

    const lengths = [];
    for (const [index, person] of night.people.entries()) {
      const expected = [];
      for (const tableId of entrants[index].seats.toReversed())
        expected.push(
          ...(await everyHand(person, tableId)).flatMap((hand) => (hand.you ? { ...hand, tableId } : [])),
        );
      const own = await everyHand(person, night.id);
      expect(own).toMatchObject(expected);
      const exported = Object.values(parse(await get(person, `tables/${night.id}/hands.phhs?hands=own`)));
      expect(exported).toHaveLength(own.length);
      expect(exported).toEqual(
        expect.arrayContaining(
          own.map(({ tableNumber, handNumber }) =>
            expect.objectContaining({ table: tableNumber, hand: handNumber }),
          ),
        ),
      );
      const forTracker: string = await get(person, `tables/${night.id}/hands.txt?hands=own`);
      expect(new Set(forTracker.match(/(?<=^PokerStars Hand #)\d+/gm)).size).toBe(own.length);
      expect(new Set(forTracker.match(/Tournament #\d+/g)).size).toBe(1);
      expect(forTracker).toContain(
        await get(person, `tables/${own[0].tableId}/hands/${own[0].handNumber}.txt`),
      );
      lengths.push(own.length);
    }
    expect(Math.max(...lengths)).toBeGreaterThan(25);
  });

  test('opens no hidden card to someone who was moved, or who watched', async () => {
    expect(entrants.some(({ seats }) => seats.length > 1)).toBe(true);
    for (const reader of [admin, ...night.people]) {
      let known = 0;
      for (const tableId of tableIds) {
        for (const { handNumber } of (await everyHand(admin, tableId)).filter((_, at) => at % 5 === 0)) {
          const path = `tables/${tableId}/hands/${handNumber}`;
          const { events, players } = await get(admin, path);
          const isDealt = players.some(({ memberId }: Person) => memberId === reader.memberId);
          const { you } = await get(reader, path);
          expect(you !== null).toBe(isDealt);
          const shown = events.flatMap((event: { cards?: string[] }) => event.cards ?? []);
          const seen = [...new Set([...shown, ...(you?.cards ?? [])])].sort();
          const { openings } = await get(reader, `${path}/proof`);
          expect(openings.map(({ card }: { card: string }) => card).sort()).toEqual(seen);
          known += seen.length;
        }
      }
      expect(known).toBeGreaterThan(0);

      const all = parse(await get(reader, `tables/${night.id}/hands.phhs`));
      for (const { actions, players } of Object.values(all) as Record<string, string[]>[]) {
        for (const [at, name] of players.entries()) {
          const isOpen = name === reader.name || actions.some((line) => line.startsWith(`p${at + 1} sm `));
          expect(actions.includes(`d dh p${at + 1} ????`)).toBe(!isOpen);
        }
      }
    }
  });

  test('has a summary that outlives its logs, and is one past game', async () => {
    const [person] = night.people;
    const { rows } = await get(person, `tournaments/${night.id}/standings`);
    expect((await get(person, 'me/past-tables')).tables).toMatchObject([{ tableId: night.id }]);
    await service.sql('DELETE FROM holdem_actions WHERE table_id = ANY ($1)', [tableIds]);
    const { results } = GameSummary.parse(await get(person, `tables/${night.id}/summary`));
    expect(results).toHaveLength(5);
    expect(rows).toEqual(expect.arrayContaining(results!.map((row) => expect.objectContaining(row))));
  });

  test('passes the audit, ties out and needs no explaining in the statement', async () => {
    expect(await differencesOf(night.id)).toEqual([]);
    expect(await get(admin, 'finance/tie-out')).toMatchObject({ buyIns: 500, atEnd: 0, difference: 0 });
    const statement = await admin.http(
      'GET',
      `/v1/finance/statement.csv?month=${new Date().toISOString().slice(0, 7)}`,
    );
    expect(statement).toMatchObject({ status: 200, body: expect.not.stringContaining('unexplained,') });
    for (const { name } of night.people) expect(statement.body).toContain(name);
  });
});

test("a large field's summary has the best ten and the reader, and a free entry is a past game", async () => {
  const night = await tournament(12, { entry: 0, seats: 6 });
  const entrants = await night.start();
  expect((await get(admin, `tables/${night.id}/summary`)).results).toEqual([]);
  for (const entrant of entrants) entrant.play(allIn);
  await eventually(async () => (await night.details()).stage === 'finished', { timeoutMs: 120_000 });
  const sizes = [];
  for (const person of night.people) {
    const { results } = await get(person, `tables/${night.id}/summary`);
    expect(results).toContainEqual(expect.objectContaining({ name: person.name }));
    sizes.push(results.length);
  }
  expect(sizes.sort()).toEqual([...Array(10).fill(10), 11, 11]);
  expect((await get(night.people[0], 'me/past-tables')).tables).toMatchObject([{ tableId: night.id }]);
}, 180_000);

test('the audit passes an open tournament, and finds an entry, a prize or chips that are out of place', async () => {
  const night = await tournament(4);
  expect(await differencesOf(night.id)).toEqual([]);
  await night.start();
  expect(await differencesOf(night.id)).toEqual([]);
  expect(await get(admin, 'finance/tie-out')).toMatchObject({ atEnd: 400, difference: 0 });

  const [entry] = await service.sql('SELECT * FROM holdem_entries WHERE tournament_id = $1', [night.id]);
  const change = (set: string) => service.sql(`UPDATE holdem_entries SET ${set} WHERE id = $1`, [entry.id]);
  await change(`status = 'out', table_id = NULL, below = 0, prize = 7`);
  await service.sql('UPDATE holdem_tables SET closed_at = now() WHERE parent_id = $1 AND id <> $2', [
    night.id,
    entry.table_id,
  ]);
  const found = await differencesOf(night.id);
  await change(`status = 'in', table_id = '${entry.table_id}', below = NULL, prize = 0`);
  await service.sql('UPDATE holdem_tables SET closed_at = NULL WHERE parent_id = $1', [night.id]);
  expect(found.map(({ message }) => message).sort()).toEqual([
    'Its tables hold 2,000 tournament chips too few.',
    ...Array(2).fill('The entry does not sit at just the table that its row names.'),
    'The seat is seated, but its entry is not in.',
    'The tournament has 393 chips still to pay, and its seats account for 400.',
  ]);
  await night.close();
});

test("an admin's list names a hand's tournament and table, and voiding it lets that table play on", async () => {
  const night = await tournament(5);
  await night.start();
  const { hands } = await get(admin, 'admin/hands');
  const own = hands.filter(({ tournamentId }: { tournamentId?: string }) => tournamentId === night.id);
  expect(own.map(({ tableNumber }: { tableNumber: number }) => tableNumber).sort()).toEqual([1, 2]);
  await admin.http('POST', `/v1/admin/tables/${own[0].tableId}/void`, { handNumber: 1 });
  await eventually(async () => {
    await service.get(DeadlineSweep).sweep();
    return (await frameOf(admin, own[0].tableId)).view.handNumber === 2;
  });
  await night.close();
});

describe.each([100, 0])('with an entry of %i', (entry) => {
  const ways = {
    deactivated: ({ memberId }: Person) => admin.http('POST', `/v1/admin/members/${memberId}/deactivate`),
    erased: ({ memberId }: Person) => admin.http('POST', `/v1/admin/members/${memberId}/erase`),
    onABreak: (person: Person) => person.http('PUT', '/v1/me/break', { days: 1 }),
  };

  test('whoever is deactivated, erased or on a break is refunded before the start, and blinded off after it', async () => {
    const night = await tournament(7, { entry, seats: 4 });
    const [early, late] = [night.people.splice(0, 3), night.people.slice(0, 3)];
    for (const [index, way] of Object.values(ways).entries()) await way(early[index]);
    expect((await night.details()).entries).toBe(4);
    expect((await buyIn(early[2], night.id, { buyIn: entry })).body.code).toBe('on_break');
    await eventually(async () => (await balanceOf(early[2])) === 10_000);

    const entrants = await night.start();
    for (const [index, way] of Object.values(ways).entries()) await way(late[index]);
    const { view } = await frameOf(admin, entrants[3].table.tableId);
    const away = view.seats.filter(({ sittingOut }: { sittingOut: boolean }) => sittingOut);
    expect(away.map(({ memberId }: Person) => memberId).sort()).toEqual(
      late.map(({ memberId }) => memberId).sort(),
    );

    entrants[3].play(allIn);
    await eventually(() => entrants[3].table.view.handNumber > 1);
    await night.close();
    const paths = ['summary', 'hands.phhs', 'hands.txt', ''].map((path) => `tables/${night.id}/${path}`);
    for (const path of [...paths, `tournaments/${night.id}/standings`]) {
      const text = JSON.stringify(await get(admin, path));
      expect(text).toContain(late[0].name);
      expect(text).not.toContain(late[1].name);
    }
    await service.get(SettlementSweep).sweep();
    await expectBooksToBalance(service, night.id);
  });
});

test.each([
  ['many tables', 50],
  ['one table', 3],
])(
  'two accounts are joined only once a free entry at %s is out, and its game comes along',
  async (_, maxEntries) => {
    const members = service.get(Members);
    const night = await tournament(1, { entry: 0, maxEntries });
    const [userId, verifiedEmail] = [`U${maxEntries}`, `u${maxEntries}@acme.example`];
    const inChat = (more = {}) =>
      members.fromChat({ platform: 'slack', org: 'acme', userId, name: userId, ...more });
    const member = await inChat();
    const token = await service.get(Authenticator).storeToken(member, 3600);
    await night.enter({
      token,
      member,
      memberId: member.id,
      name: userId,
      http: httpClient(service.url, token),
    });
    const company = await service.signIn(userId);
    await members.ensure({ org: 'acme', subject: userId, name: userId, verifiedEmail });
    expect((await inChat({ verifiedEmail })).id).toBe(member.id);

    const entrants = await Promise.all(
      night.people.map((each) => new Entrant(each, night.id).connect(service.url)),
    );
    sockets.push(...entrants);
    for (const entrant of entrants) entrant.play(allIn);
    await night.host.http('POST', `/v1/tables/${night.id}/start`);
    await eventually(async () => (await night.details()).stage === 'finished');
    expect((await inChat({ verifiedEmail })).id).toBe(company.memberId);
    expect((await get(company, 'me/past-tables')).tables).toMatchObject([{ tableId: night.id }]);
  },
);

test('hosting passes from whoever is shut out to a co-host, and then to the earliest entrant', async () => {
  const night = await tournament(3);
  const coHost = await newcomer();
  await night.host.http('PUT', `/v1/tournaments/${night.id}/co-hosts`, { memberIds: [coHost.memberId] });
  await night.start();
  let host = night.host;
  for (const heir of [coHost, night.people[0], night.people[1]]) {
    await admin.http('POST', `/v1/admin/members/${host.memberId}/deactivate`);
    await service.get(Succession).sweep();
    expect((await frameOf(admin, night.id)).view.hostId).toBe(heir.memberId);
    // So that the sweep must know of the new host, and not only of the first.
    await admin.http('POST', `/v1/admin/members/${night.host.memberId}/reactivate`);
    host = heir;
  }
  expect((await host.http('POST', `/v1/tables/${night.id}/pause`)).status).toBe(202);
  await night.close();
});
