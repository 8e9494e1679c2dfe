import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { balanceOf, buyIn, frameOf, leave, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';

let service: Service;
let ann: Person, bo: Person, outsider: Person;

beforeAll(async () => {
  service = await startService();
  ann = await service.signIn('Ann');
  bo = await service.signIn('Bo');
  outsider = await service.signIn('Ann', { org: 'rival', roles: ['admin'] });
});
afterAll(() => service.stop());

describe('opening a table', () => {
  const stakes = { conversationId: 'general', smallBlind: 5, bigBlind: 10 };

  test('seats nobody, and fills in the defaults', async () => {
    const { status, body } = await ann.http('POST', '/v1/tables', stakes);
    expect([status, body.url]).toEqual([201, `${service.url}/tables/${body.tableId}`]);
    expect(await frameOf(ann, body.tableId)).toMatchObject({
      seq: 0,
      view: {
        status: 'open',
        handNumber: 0,
        street: null,
        seats: [],
        rules: { chairs: 10, minBuyIn: 200, maxBuyIn: 2000, actionSeconds: 30 },
      },
      you: { seatId: null, cards: null, legal: [] },
    });
  });

  test('passes over keys that it does not know, and lists them', async () => {
    const open = async (options: object) =>
      (await ann.http('POST', '/v1/tables', { ...stakes, ...options })).body;
    const { tableId, ignored } = await open({ chairs: 6, ante: 1, toString: 'x' });
    expect(ignored).toEqual(['chairs', 'toString']);
    expect((await frameOf(ann, tableId)).view.rules).toMatchObject({ chairs: 10, ante: 1 });
    expect(await open({ ante: 1 })).not.toHaveProperty('ignored');
  });

  test('has listings whose first page is at an empty cursor', async () => {
    const { tableId } = (await ann.http('POST', '/v1/tables', { ...stakes, mode: 'tournament' })).body;
    const { leagueId } = (
      await ann.http('POST', '/v1/leagues', { name: 'Mondays', conversationId: 'mondays' })
    ).body;
    const standings = [`tournaments/${tableId}/standings`, `leagues/${leagueId}/standings`];
    for (const path of ['me/ledger', 'me/games', `tables/${tableId}/hands`, ...standings])
      expect([path, (await ann.http('GET', `/v1/${path}?cursor=`)).status]).toEqual([path, 200]);
  });

  test.each([
    ['smallBlind', -5],
    ['smallBlind', 2.5],
    ['smallBlind', 11],
    ['bigBlind', '10'],
    ['bigBlind', 1e20],
    ['seats', 11],
    ['actionSeconds', 1],
    ['minBuyIn', 0],
    ['conversationId', 'a\0b'],
    ['visibility', 'world'],
    ['game', 'stud'],
    ['allowRunItTwice', 'yes'],
    ['bombPotEvery', -1],
    ['bombPotEvery', 2.5],
  ])('refuses %s = %j by name', async (field, value) => {
    const { status, body } = await ann.http('POST', '/v1/tables', { ...stakes, [field]: value });
    expect([status, body.code, body.detail]).toEqual([
      400,
      'invalid_request',
      expect.stringContaining(field),
    ]);
  });

  test.each([
    ['allowRunItTwice', true],
    ['bombPotEvery', 5],
  ])('refuses %s in a tournament, also as the game of a league', async (field, value) => {
    const table = { ...stakes, mode: 'tournament', [field]: value };
    for (const { status, body } of [
      await ann.http('POST', '/v1/tables', table),
      await ann.http('POST', '/v1/leagues', { name: 'Fridays', conversationId: 'general', table }),
    ]) {
      expect([status, body.detail]).toEqual([
        400,
        expect.stringContaining(`${field}: is for cash and practice tables`),
      ]);
    }
  });

  test('stores the usual game in format 1, however it is asked for', async () => {
    const id = await openTable(ann, { game: 'holdem', allowRunItTwice: false, bombPotEvery: 0 });
    expect(
      await service.sql(`SELECT state ->> 'format' AS format FROM holdem_tables WHERE id = $1`, [id]),
    ).toEqual([{ format: '1' }]);
  });

  test('refuses a buy-in range that is empty', async () => {
    const { status, body } = await ann.http('POST', '/v1/tables', {
      ...stakes,
      minBuyIn: 500,
      maxBuyIn: 400,
    });
    expect([status, body.detail]).toEqual([400, expect.stringContaining('maxBuyIn')]);
  });
});

describe('who may see a table', () => {
  const everyRoute = (person: Person, id: string) =>
    Promise.all(
      [
        person.http('GET', `/v1/tables/${id}`),
        person.http('GET', `/v1/tables/${id}/buy-in`),
        person.http('POST', `/v1/tables/${id}/invitations`, { memberIds: [person.memberId] }),
        person.http('POST', `/v1/tables/${id}/close`),
        buyIn(person, id),
        leave(person, id),
      ].map(async (answer) => (({ status, body }) => [status, body.code, body.detail])(await answer)),
    );
  const lobbyOf = async (person: Person) =>
    (await person.http('GET', '/v1/tables')).body.tables.map((table: { tableId: string }) => table.tableId);

  test('a table that one may not see answers just as one that does not exist', async () => {
    const missing = await everyRoute(bo, randomUUID());
    expect(missing.map(([status]) => status)).toEqual(missing.map(() => 404));
    expect(await everyRoute(bo, 'no-uuid')).toEqual(missing);
    expect(await everyRoute(bo, await openTable(ann, { visibility: 'invited' }))).toEqual(missing);
    expect(await everyRoute(outsider, await openTable(ann))).toEqual(missing);
    expect(await lobbyOf(outsider)).toEqual([]);
  });

  test('anyone in the organization can be invited, and nobody outside it', async () => {
    const id = await openTable(ann, { visibility: 'invited' });
    const invite = (...memberIds: string[]) =>
      ann.http('POST', `/v1/tables/${id}/invitations`, { memberIds });
    expect((await invite(bo.memberId, outsider.memberId)).body).toMatchObject({
      status: 400,
      code: 'unknown_member',
    });
    expect(await lobbyOf(bo)).not.toContain(id);

    expect((await invite(bo.memberId, bo.memberId)).status).toBe(204);
    expect((await invite(bo.memberId)).status).toBe(204);
    expect(await lobbyOf(bo)).toContain(id);
    expect((await buyIn(bo, id, { buyIn: 200 })).status).toBe(201);
  });

  test('only the host or an admin closes it, and everyone is cashed out', async () => {
    const [cy, admin] = [await service.signIn('Cy'), await service.signIn('Di', { roles: ['admin'] })];
    const id = await openTable(ann);
    await buyIn(cy, id);
    expect((await cy.http('POST', `/v1/tables/${id}/close`)).status).toBe(403);
    expect((await admin.http('POST', `/v1/tables/${id}/close`)).status).toBe(202);
    expect((await ann.http('POST', `/v1/tables/${id}/close`)).status).toBe(202);

    expect((await frameOf(cy, id)).view).toMatchObject({ status: 'closed', seats: [] });
    await eventually(async () => (await balanceOf(cy)) === 10_000);
    expect((await buyIn(cy, id)).body).toMatchObject({ status: 409, code: 'table_closed' });
    expect(await lobbyOf(ann)).not.toContain(id);
  });
});

test('a member may have only so many tables open', async () => {
  const host = await service.signIn('Eve');
  for (let count = 0; count < 50; count++) await openTable(host, { visibility: 'invited' });
  const { body } = await host.http('POST', '/v1/tables', {
    conversationId: 'general',
    smallBlind: 1,
    bigBlind: 2,
  });
  expect(body).toMatchObject({ status: 429, code: 'too_many_tables' });
});
