import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { Fanout, Presence } from '../../src/fanout/index.js';
import { Members } from '../../src/identity/index.js';
import { SpotChecks } from '../../src/fanout/spot-checks.js';
import { ENGLISH } from '../../src/platform/index.js';
import { TableFeed, TableStore, TableWriter } from '../../src/tables/index.js';
import { buyIn, openTable } from '../support/players/game.js';
import { Player } from '../support/players/player.js';
import { startService, type Person, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';

let service: Service;
let host: Person;
let guest: Person;

beforeAll(async () => {
  service = await startService({ tickers: false });
  [host, guest] = [await service.signIn('Host'), await service.signIn('Guest')];
});
afterEach(() => void jest.restoreAllMocks());
afterAll(() => service.stop());

test('a member is present until the last of their watches ends', async () => {
  const tableId = await openTable(host);
  const isWatching = (person: Person) => service.get(Presence).isWatching(tableId, person.memberId);
  const [phone, laptop] = await Promise.all([1, 2].map(() => Player.at(service.url, guest, tableId)));
  await phone.send('watch', {});
  expect([await isWatching(guest), await isWatching(host)]).toEqual([true, false]);
  await phone.send('unwatch', {});
  expect(await isWatching(guest)).toBe(true);
  await laptop.disconnect();
  await eventually(async () => !(await isWatching(guest)));
  await phone.disconnect();
});

test('a watcher who has lost their invitation is dropped when the catch-up skips commits', async () => {
  const tableId = await openTable(host, { visibility: 'invited' });
  await host.http('POST', `/v1/tables/${tableId}/invitations`, { memberIds: [guest.memberId] });
  const [staying, leaving] = await Promise.all(
    [host, guest].map((who) => Player.at(service.url, who, tableId)),
  );

  jest.spyOn(service.get(TableFeed), 'publish').mockReturnValue();
  await service.sql('DELETE FROM holdem_guests WHERE member_id = $1', [guest.memberId]);
  await buyIn(host, tableId);
  await service.sql('DELETE FROM holdem_actions WHERE table_id = $1', [tableId]);
  await service.get(Fanout).catchUp();

  await staying.until(({ seq }) => seq === service.get(TableWriter).lastSeen(tableId)?.seq);
  await eventually(() => expect(leaving.refusals).toMatchObject([{ tableId, code: 'not_found' }]));
  expect(leaving.frames.map(({ seq }) => seq)).toEqual([0]);
  expect(await service.get(Presence).isWatching(tableId, guest.memberId)).toBe(false);
  await Promise.all([staying.disconnect(), leaving.disconnect()]);
});

test.each([
  ['as it happens', false],
  ['through the catch-up, when the news was lost', true],
])('a withdrawn invitation ends the watch %s', async (_, newsIsLost) => {
  const tableId = await openTable(host, { visibility: 'invited' });
  await host.http('POST', `/v1/tables/${tableId}/invitations`, { memberIds: [guest.memberId] });
  const [staying, leaving] = await Promise.all(
    [host, guest].map((who) => Player.at(service.url, who, tableId)),
  );

  if (newsIsLost) jest.spyOn(service.get(TableFeed), 'publish').mockReturnValue();
  expect((await host.http('DELETE', `/v1/tables/${tableId}/invitations/${guest.memberId}`)).status).toBe(202);
  await buyIn(host, tableId);
  if (newsIsLost) await service.get(Fanout).catchUp();

  await staying.until(({ view }) => view.seats.length === 1);
  await leaving.send('unwatch', {});
  expect(leaving.refusals).toMatchObject([{ tableId, code: 'not_found' }]);
  expect(leaving.frames.map(({ seq }) => seq)).toEqual([0]);
  await Promise.all([staying.disconnect(), leaving.disconnect()]);
});

test("a crowd larger than a table's queue watches at once, and each is answered for themselves", async () => {
  const tableId = await openTable(host, { visibility: 'invited' });
  const fanout = service.get(Fanout);
  const [invited, stranger] = await Promise.all(
    [host, guest].map(async ({ memberId }) => (await service.get(Members).byId(memberId))!),
  );
  const crowd = Array.from({ length: 1_100 }, (_, place) => ({
    member: place % 100 ? invited : stranger,
    t: ENGLISH,
    send: jest.fn(),
  }));
  const answers = Promise.all(crowd.map((watcher) => fanout.watch(watcher, tableId)));
  const [, gone] = crowd;
  fanout.drop(gone);
  expect(await answers).toEqual(crowd.map(({ member }) => member === invited));
  expect(crowd.map(({ send }) => send.mock.calls.length)).toEqual(
    crowd.map((watcher) => Number(watcher.member === invited && watcher !== gone)),
  );
  for (const watcher of crowd) fanout.drop(watcher);
});

test('with nothing in doubt a few tables are compared, until one of them shows that news is being lost', async () => {
  const [fanout, opener] = [service.get(Fanout), await service.signIn('Opener')];
  const shown = new Map<string, number>();
  const send = (shared: string, own = '') => {
    const { tableId, seq } = JSON.parse(shared + own);
    shown.set(tableId, seq);
  };
  const watcher = { member: opener.member, t: ENGLISH, send };
  for (let count = 0; count < 32; count++) await fanout.watch(watcher, await openTable(opener));
  const [first, last] = [[...shown.keys()][0], [...shown.keys()][31]];
  // Without Redis, a pod is always in doubt.
  Object.assign(fanout, { checks: new SpotChecks({ count: 1, isInDoubt: false }) });
  const compared = jest.spyOn(service.get(TableStore), 'ahead');

  jest.spyOn(service.get(TableFeed), 'publish').mockReturnValue();
  for (const tableId of [first, last]) await buyIn(opener, tableId);
  await fanout.catchUp();
  expect([shown.get(first), shown.get(last)]).toEqual([2, 0]);
  await fanout.catchUp();
  expect(shown.get(last)).toBe(2);
  expect(compared.mock.calls.map(([tables]) => tables.length)).toEqual([30, 32]);
  fanout.drop(watcher);
});
