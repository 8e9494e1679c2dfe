import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { DeadlineSweep } from '../../src/deadlines/index.js';
import { GameCounter } from '../../src/history/own/game-counter.js';
import { Merges } from '../../src/identity/linking/merges.js';
import { Database } from '../../src/platform/index.js';
import { WEEKDAYS } from '../../src/protocol/index.js';
import { HouseSweep } from '../../src/tables/house/house-sweep.js';
import { closingTimeMs } from '../../src/tables/house/rules.js';
import { TablePlay, TableWriter } from '../../src/tables/index.js';
import { balanceOf, buyIn, frameOf, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';

let service: Service;
let clock: ReturnType<typeof holdClock>;
let ann: Person, bo: Person;

beforeAll(async () => {
  service = await startService({ tickers: false, env: { WALLET_ALLOWANCE: '1000000', RATE_LIMITS: 'off' } });
  clock = holdClock(service);
  [ann, bo] = [await service.signIn('Ann'), await service.signIn('Bo')];
});
afterAll(() => service.stop());

const MINUTE = 60_000;
const inMinutes = (minutes: number) => new Date(clock.nowMs + minutes * MINUTE).toISOString();
const viewOf = async (tableId: string, person = ann) => (await frameOf(person, tableId)).view;
const move = (tableId: string, times: object, by = ann) =>
  by.http('PUT', `/v1/tables/${tableId}/times`, times);
const create = (host: Person, options: object) =>
  host.http('POST', '/v1/tables', { conversationId: 'general', smallBlind: 5, bigBlind: 10, ...options });

async function sweepAt(atMs: number) {
  await clock.advanceTo(atMs);
  await service.get(DeadlineSweep).sweep();
}

async function fold(tableId: string, people = [ann, bo]) {
  const { seq, view } = await frameOf(people[0], tableId);
  const { member } = people.find(({ memberId }) => memberId === view.turn.memberId)!;
  expect(await service.get(TablePlay).act(member, tableId, { type: 'fold', seq })).toBeNull();
}

const closed = (tableId: string, person = ann) =>
  eventually(async () => expect((await viewOf(tableId, person)).status).toBe('closed'));

describe('a named game with an end', () => {
  test.each([
    [{ name: 'x'.repeat(61) }, 'name: must have at most 60 characters'],
    [{ name: '  ' }, 'name: must not be empty'],
    [{ name: 'two\nlines' }, 'name: must be one line'],
    [{ name: 'half \ud83c' }, 'name: must be one line'],
    [{ endsAt: '2031-01-01T10:00:00' }, 'endsAt: must be an ISO 8601 time with an offset'],
    [{ endsAt: '2020-01-01T10:00:00Z' }, 'endsAt: must be in the future'],
    [{ endsAt: '2999-01-01T10:00:00Z' }, 'endsAt: must be within 30 days of the start'],
  ])('%j is refused: %s', async (options, detail) => {
    expect(await create(ann, options)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(detail) },
    });
  });

  test('an end before the start is refused', async () => {
    const { body } = await create(ann, { startsAt: inMinutes(20), endsAt: inMinutes(10) });
    expect(body.detail).toBe('endsAt: must be after the start time.');
  });

  test('finishes the hand that is under way, deals no other, and pays everyone', async () => {
    const before = (await balanceOf(ann)) + (await balanceOf(bo));
    const name = '🂡'.repeat(60);
    const endsAt = clock.nowMs + 10_000;
    const tableId = await openTable(ann, { name, endsAt: new Date(endsAt), nextDealSeconds: 3 });
    for (const person of [ann, bo]) await buyIn(person, tableId);
    expect((await ann.http('GET', '/v1/tables')).body.tables[0]).toMatchObject({ name, endsAt });
    await sweepAt(clock.nowMs + 3000);
    await sweepAt(endsAt);
    expect(await viewOf(tableId)).toMatchObject({ name, endsAt, closing: true, street: 'preflop' });
    await fold(tableId);
    await closed(tableId);
    expect((await viewOf(tableId)).handNumber).toBe(1);
    await eventually(async () => expect((await balanceOf(ann)) + (await balanceOf(bo))).toBe(before));
  });

  test('stays in format 1, and keeps its name and end when the release rewrites its state', async () => {
    const endsAt = clock.nowMs + MINUTE;
    const tableId = await openTable(ann, { name: 'Friday lunch', endsAt: new Date(endsAt) });
    const [{ format }] = await service.sql(
      `UPDATE holdem_tables SET state = (state::jsonb - 'name' - 'endsAtMs')::json,
         idle_deadline = idle_deadline + interval '1 day' WHERE id = $1 RETURNING state -> 'format' AS format`,
      [tableId],
    );
    service.get(TableWriter).noteSeq(tableId, 1);
    expect(format).toBe(1);
    expect(await viewOf(tableId)).toMatchObject({ name: 'Friday lunch', endsAt });
    await sweepAt(endsAt);
    expect((await viewOf(tableId)).status).toBe('closed');
  });
});

test('a tournament of many tables plays its last hands out, and is placed by its stacks', async () => {
  const people = [ann, bo, await service.signIn('Cy'), await service.signIn('Di')];
  const endsAt = clock.nowMs + 10_000;
  const terms = { mode: 'tournament', seats: 2, maxEntries: 4, nextDealSeconds: 3 };
  const id = await openTable(ann, { ...terms, name: 'Cup', endsAt: new Date(endsAt) });
  for (const person of people) await buyIn(person, id, { buyIn: 100 });
  await ann.http('POST', `/v1/tables/${id}/start`);
  await sweepAt(clock.nowMs);
  await sweepAt(clock.nowMs + 3000);
  const { tables } = (await ann.http('GET', `/v1/tournaments/${id}`)).body;
  await sweepAt(endsAt);
  for (const { tableId } of tables) {
    expect(await viewOf(tableId)).toMatchObject({ name: 'Cup', endsAt, street: 'preflop' });
    await fold(tableId, people);
    await sweepAt(clock.nowMs);
  }
  await eventually(async () => {
    await sweepAt(clock.nowMs);
    expect(await viewOf(id)).toMatchObject({ status: 'closed', tournament: { stage: 'finished' } });
  });
  for (const { tableId } of tables) expect((await viewOf(tableId)).handNumber).toBe(1);
  await service.get(GameCounter).countSome();
  expect((await people[2].http('GET', '/v1/me/games')).body.games).toMatchObject([
    { name: 'Cup', entry: 100, entries: 4, hands: 1, place: expect.any(Number) },
  ]);
});

test('a scheduled game lists its guests without giving a break away, and is handed to one of them', async () => {
  const [eve, flo] = [await service.signIn('Eve'), await service.signIn('Flo')];
  expect((await eve.http('PUT', '/v1/me/break', { days: 1 })).status).toBeLessThan(300);
  const tableId = await openTable(ann, { startsAt: inMinutes(600), visibility: 'invited' });
  const ask = (method: string, route: string, body?: object) =>
    ann.http(method, `/v1/tables/${tableId}/${route}`, body);
  await ask('POST', 'invitations', { memberIds: [bo.memberId, eve.memberId] });
  await buyIn(ann, tableId);
  expect((await ask('GET', 'guests')).body.guests.map(({ name, status }) => `${name} ${status}`)).toEqual([
    'Ann playing',
    'Bo invited',
    'Eve invited',
  ]);
  expect((await flo.http('GET', `/v1/tables/${tableId}/guests`)).status).toBe(404);
  expect((await ask('PUT', 'host', { memberId: flo.memberId })).body.code).toBe('no_such_player');
  await ask('PUT', 'host', { memberId: bo.memberId });
  expect((await viewOf(tableId)).hostId).toBe(bo.memberId);
});

describe('moving a game', () => {
  test('is for its host, keeps its length, and starts it at the new time', async () => {
    const tableId = await openTable(ann, { startsAt: inMinutes(10), endsAt: inMinutes(55) });
    for (const person of [ann, bo]) await buyIn(person, tableId);
    const startsAt = clock.nowMs + 30 * MINUTE;
    expect((await move(tableId, { startsAt: inMinutes(30) }, bo)).body.code).toBe('not_host');
    expect((await move(tableId, { startsAt: inMinutes(30) })).status).toBe(202);
    await sweepAt(startsAt - MINUTE);
    expect(await viewOf(tableId)).toMatchObject({ startsAt, endsAt: startsAt + 45 * MINUTE });
    await sweepAt(startsAt);
    expect((await move(tableId, { startsAt: inMinutes(30) })).body.code).toBe('already_started');
    await move(tableId, { endsAt: null });
    expect(await viewOf(tableId)).not.toHaveProperty('endsAt');
    await ann.http('POST', `/v1/tables/${tableId}/close`);
  });

  test("gives a tournament's entrants an hour's notice, and cannot stop its clock", async () => {
    const tableId = await openTable(ann, { mode: 'tournament', startsAt: inMinutes(120) });
    for (const person of [ann, bo]) await buyIn(person, tableId, { buyIn: 100 });
    expect((await move(tableId, { startsAt: inMinutes(59) })).body.code).toBe('too_little_notice');
    expect((await move(tableId, { startsAt: inMinutes(60) })).status).toBe(202);
    await sweepAt(clock.nowMs + 60 * MINUTE);
    expect((await move(tableId, { endsAt: inMinutes(1) })).body.code).toBe('tournament_started');
    await ann.http('POST', `/v1/tables/${tableId}/close`);
  });
});

describe("an organization's rules", () => {
  async function organization(org: string) {
    const admin = await service.signIn('Admin', { org, roles: ['admin'] });
    const set = (rules: object, by = admin) => by.http('PUT', '/v1/admin/house-rules', rules);
    return { admin, player: await service.signIn('Player', { org }), set };
  }
  const hours = (from: number, to: number) => ({
    zone: 'UTC',
    periods: [{ days: WEEKDAYS, from: inMinutes(from).slice(11, 16), to: inMinutes(to).slice(11, 16) }],
  });

  test.each([
    ['2027-03-26T11:59+01:00', '2027-03-26T11:59+01:00'],
    ['2027-03-26T12:00+01:00', '2027-03-26T15:00+01:00'],
    ['2027-03-25T13:00+01:00', '2027-03-25T13:00+01:00'],
    ['2027-03-27T23:00+01:00', '2027-03-28T04:00+02:00'],
    ['2027-03-28T01:00+01:00', '2027-03-28T04:00+02:00'],
  ])('play at %s stops at %s', (at, closing) => {
    const periods = [
      { days: ['friday' as const], from: '14:00', to: '15:00' },
      { days: ['friday' as const], from: '12:00', to: '14:00' },
      { days: ['saturday' as const], from: '22:00', to: '04:00' },
    ];
    expect(closingTimeMs({ zone: 'Europe/Berlin', periods }, Date.parse(at))).toBe(Date.parse(closing));
  });

  test('hold stakes down wherever a game is opened, restaked, joined or dealt', async () => {
    const { admin, player, set } = await organization('thrifty');
    const [low, high] = [await openTable(admin), await openTable(admin, { smallBlind: 25, bigBlind: 50 })];
    expect((await set({ maxBigBlind: 20 }, player)).status).toBe(403);
    await set({ maxBigBlind: 20, maxEntry: 50 });
    const refusals = [
      await create(player, { bigBlind: 21 }),
      await create(player, { mode: 'tournament', entry: 51 }),
      await admin.http('PUT', `/v1/tables/${low}/stakes`, { smallBlind: 25, bigBlind: 50 }),
      await buyIn(player, high, { buyIn: 1000 }),
    ];
    expect(refusals.map(({ body }) => body.code)).toEqual(Array(4).fill('stakes_too_high'));
    await service.get(HouseSweep).sweep();
    await closed(high, admin);
    expect((await viewOf(low, admin)).status).toBe('open');
    expect((await create(ann, { bigBlind: 21 })).status).toBe(201);

    await set({ freeOnly: true });
    expect((await create(player, {})).body.code).toBe('free_games_only');
    for (const free of [{ mode: 'practice' }, { mode: 'tournament', entry: 0 }])
      expect((await create(player, free)).status).toBe(201);
    expect((await admin.http('GET', '/v1/admin/log')).body.entries[0]).toMatchObject({
      action: 'set_house_rules',
      details: { freeOnly: true },
    });
  });

  test("end a game with the hours, and give the host's own end back when they grow", async () => {
    const { admin, player, set } = await organization('punctual');
    await clock.advanceTo(Math.ceil(clock.nowMs / MINUTE) * MINUTE);
    const endOf = async (id: string) => ((await viewOf(id, admin)).endsAt - clock.nowMs) / MINUTE;
    expect((await set({ hours: { ...hours(0, 30), zone: 'Mars/Olympus' } })).body.detail).toContain(
      'hours.zone',
    );
    await set({ hours: hours(-10, 30) });
    const tableId = await openTable(admin, { endsAt: inMinutes(50) });
    expect(await endOf(tableId)).toBe(30);
    expect((await move(tableId, { endsAt: inMinutes(40) }, admin)).body.code).toBe('outside_hours');
    await set({ hours: hours(-10, 90) });
    await service.get(HouseSweep).sweep();
    expect(await endOf(tableId)).toBe(50);

    await set({ hours: hours(60, 90) });
    expect((await create(player, {})).body.code).toBe('outside_hours');
    const later = await openTable(admin, { startsAt: inMinutes(70) });
    expect((await buyIn(player, later)).status).toBe(201);
    expect((await admin.http('POST', `/v1/tables/${later}/start`)).body.code).toBe('outside_hours');
    await service.get(HouseSweep).sweep();
    await closed(tableId, admin);
    expect(await endOf(later)).toBe(90);
  });
});

test("a person's figures outlive the log, follow them when they are joined, and go when they are erased", async () => {
  const people = await Promise.all(['Gus', 'Hal', 'Ivy'].map((name) => service.signIn(name, { org: 'own' })));
  const [gus, hal, ivy] = people;
  const tableId = await openTable(gus, { name: 'Lunch', nextDealSeconds: 3 });
  for (const person of [gus, hal]) await buyIn(person, tableId);
  await sweepAt(clock.nowMs + 3000);
  await gus.http('POST', `/v1/tables/${tableId}/close`);
  const { view: first } = await frameOf(gus, tableId);
  const [raiser, caller] = first.turn.memberId === gus.memberId ? [gus, hal] : [hal, gus];
  const moves = [{ type: 'raise', to: 30 }, { type: 'call' }, ...Array(6).fill({ type: 'check' })];
  for (let frame = await frameOf(gus, tableId); frame.view.turn; frame = await frameOf(gus, tableId)) {
    const { member } = people.find(({ memberId }) => memberId === frame.view.turn.memberId)!;
    await service
      .get(TablePlay)
      .act(member, tableId, { ...(moves.shift() ?? { type: 'show' }), seq: frame.seq });
  }
  await closed(tableId, gus);
  await service.get(GameCounter).countSome();
  await service.sql('DELETE FROM holdem_actions WHERE table_id = $1', [tableId]);

  const figuresOf = async (person: Person) => (await person.http('GET', '/v1/me/figures')).body;
  for (const person of [raiser, caller]) {
    const cashNet = await eventually(async () => {
      const net = (await balanceOf(person)) - 1_000_000;
      expect(Math.abs(net)).toBeLessThanOrEqual(30);
      return net;
    });
    expect(await figuresOf(person)).toMatchObject({
      games: 1,
      hands: 1,
      played: 1,
      raised: Number(person === raiser),
      showdowns: 1,
      showdownsWon: Number(cashNet >= 0),
      cashNet,
    });
  }
  expect((await gus.http('GET', '/v1/me/ledger')).body.rows[0].gameName).toBe('Lunch');
  expect(await figuresOf(ivy)).toMatchObject({ games: 0, hands: 0 });
  await service.sql('UPDATE members SET linked = false WHERE id = $1', [gus.memberId]);
  await service.get(Database).transaction((tx) => service.get(Merges).join(tx, gus.memberId, ivy.memberId));
  expect((await ivy.http('GET', '/v1/me/games')).body).toMatchObject({
    games: [{ tableId, name: 'Lunch' }],
    next: null,
  });
  expect((await ivy.http('GET', `/v1/me/games?cursor=${tableId}`)).body.games).toEqual([]);

  const admin = await service.signIn('Admin', { org: 'own', roles: ['admin'] });
  await admin.http('POST', `/v1/admin/members/${ivy.memberId}/erase`);
  await service.sql("INSERT INTO holdem_uncounted_games VALUES ($1, 'epoch')", [tableId]);
  await service.get(GameCounter).countSome();
  expect(await service.sql('SELECT member_id FROM holdem_own_games WHERE game_id = $1', [tableId])).toEqual([
    { member_id: hal.memberId },
  ]);
});

test('bomb pots are counted apart, since nobody chose to play them', async () => {
  const people = await Promise.all(['Jan', 'Kit'].map((name) => service.signIn(name, { org: 'own' })));
  const [jan] = people;
  const tableId = await openTable(jan, { bombPotEvery: 1, nextDealSeconds: 3 });
  for (const person of people) await buyIn(person, tableId);
  await sweepAt(clock.nowMs + 3000);
  await jan.http('POST', `/v1/tables/${tableId}/close`);
  const { view, seq } = await frameOf(jan, tableId);
  const { member } = people.find(({ memberId }) => memberId === view.turn.memberId)!;
  await service.get(TablePlay).act(member, tableId, { type: 'fold', seq });
  await closed(tableId, jan);
  await service.get(GameCounter).countSome();
  expect((await jan.http('GET', '/v1/me/figures')).body).toMatchObject({ hands: 1, bombPots: 1, played: 0 });
});
