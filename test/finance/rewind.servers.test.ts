import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { RewindWatch } from '../../src/finance/recovery/rewind-watch.js';
import { Gate, migrateServer } from '../../src/platform/index.js';
import { expectBooksToBalance } from '../support/money/books.js';
import { balanceOf, frameOf, headsUp } from '../support/players/game.js';
import {
  ageByTenMinutes,
  startFailoverPostgres,
  type FailoverPostgres,
} from '../support/servers/failover.js';
import { queryOnce, startRedis, type RedisServer } from '../support/servers/servers.js';
import { startService, type Service, type ServiceOptions } from '../support/service.js';
import { eventually } from '../support/wait.js';

// The built-in wallet, whose books go back in time with the tables.

let database: FailoverPostgres;
let redis: RedisServer;
const pods: Service[] = [];

beforeAll(async () => {
  [database, redis] = await Promise.all([startFailoverPostgres(), startRedis()]);
  await migrateServer({ DATABASE_URL: database.url, DATABASE_TIMEOUT_SECONDS: '60' });
}, 120_000);
const stopPods = () => Promise.all(pods.splice(0).map((pod) => pod.stop()));
afterEach(stopPods);
afterAll(() => Promise.all([database?.stop(), redis?.stop()]));

const sql = (text: string) => queryOnce(database.url, text);

async function startPod(options: ServiceOptions = {}) {
  pods.push(await startService({ databaseUrl: database.url, redisUrl: redis.url, ...options }));
  return pods.at(-1)!;
}

async function startHand(options?: ServiceOptions) {
  const pod = await startPod(options);
  return { pod, ...(await headsUp(pod, { actionSeconds: 300 })) };
}

async function expectVoided(pod: Service, tableId: string) {
  const ann = await pod.signIn('Ann');
  await eventually(async () =>
    expect(await frameOf(ann, tableId)).toMatchObject({ recovered: true, view: { status: 'closed' } }),
  );
  const seats = await expectBooksToBalance(pod, tableId);
  expect(seats.map(({ net }) => net)).toEqual([0, 0]);
  expect([await balanceOf(ann), await balanceOf(await pod.signIn('Bo'))]).toEqual([10_000, 10_000]);
}

test('a hand goes on through a restart, a move by dump, and a failover under pods that keep no roll', async () => {
  const { tableId, first } = await startHand();
  const expectTheSameHand = async (options?: ServiceOptions) => {
    const pod = await startPod(options);
    const { seq, onHold, view } = await frameOf(await pod.signIn('Ann'), tableId);
    expect({ onHold, status: view.status, pot: view.pot }).toEqual({ status: 'open', pot: 15 });
    expect(seq).toBeGreaterThanOrEqual(first.frame.seq);
    await stopPods();
  };
  await stopPods();

  await Promise.all([database.primary().restart(), redis.restart()]);
  await expectTheSameHand();

  // A copy that shares this Redis has commits of its own, which are none of ours.
  const restore = await database.backUp();
  await startHand({ env: { PUBLIC_URL: 'https://staging.acme.test' } });
  await stopPods();
  await restore();
  await expectTheSameHand();

  await sql(`UPDATE holdem_pods SET played_at = played_at - interval '1 hour'`);
  await database.addReplica();
  await database.promote(() => database.catchUp());
  await redis.restart();
  await expectTheSameHand();
}, 240_000);

test('no move is taken before a pod has looked, and pods that start afresh learn of the loss from Redis', async () => {
  const { pod, tableId, first, second } = await startHand();
  await database.addReplica();
  await database.holdBack();
  await first.act({ type: 'call' });
  await second.until(({ you }) => you.legal.length > 0);
  await pod.stop();

  const blind = await startPod({ tickers: false });
  await database.promote();
  const ann = await eventually(() => blind.signIn('Ann'));
  const { seq } = await eventually(async () =>
    (await frameOf(ann, tableId)).seq ? frameOf(ann, tableId) : false,
  );
  expect((await ann.http('DELETE', `/v1/tables/${tableId}/seats/me`)).status).toBe(503);
  expect((await frameOf(ann, tableId)).seq).toBe(seq);
  await blind.stop();

  await expectVoided(await startPod(), tableId);
}, 240_000);

test.each([
  { kind: 'dump', backUp: () => database.backUp() },
  { kind: 'point-in-time restore', backUp: () => database.markPointInTime() },
])(
  'a $kind that nobody can vouch for is recovered from, and finance gets the report and an audit',
  async ({ backUp }) => {
    const { tableId, first } = await startHand();
    const restore = await backUp();
    await first.act({ type: 'fold' });
    await stopPods();
    await Promise.all([restore(), redis.restart()]);
    await ageByTenMinutes(database.url);

    const pod = await startPod();
    await expectVoided(pod, tableId);
    const finance = await pod.signIn('Fin', { roles: ['finance'] });
    const [report] = (await finance.http('GET', '/v1/finance/recoveries')).body.recoveries;
    expect(report).toMatchObject({ tablesClosed: 1, handsVoided: 1, transfersTakenOver: 0, difference: 0 });
    expect(report.lostSince < report.at).toBe(true);
    await eventually(async () => {
      const { at, differences } = (await finance.http('GET', '/v1/finance/audit')).body;
      expect([at > report.at, differences]).toEqual([true, []]);
    });
  },
  240_000,
);

test('a running pod waits for the end of a dump that is loaded piece by piece', async () => {
  const { pod, tableId, first, second } = await startHand();
  const restore = await database.backUp();
  await first.act({ type: 'fold' });
  await eventually(() => sql('DROP SCHEMA public, wallet CASCADE; CREATE SCHEMA public'));
  const load = (sections: string) =>
    restore(`pg_restore ${sections} --exit-on-error --dbname "$DATABASE_URL" backup.dump`);
  await load('--section=pre-data --section=data');
  await second.until(({ onHold }) => onHold);
  expect(await second.act({ type: 'call' })).toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining('Play is on hold'),
  });
  await load('--section=post-data');
  await expectVoided(pod, tableId);
  expect(
    pod.logs.filter((line) => line.includes('Play stays on hold') && line.includes('ON CONFLICT')),
  ).toEqual([]);
}, 240_000);

test('a pod that was away when the others found nothing lost starts the recovery when it is back', async () => {
  const { tableId, first } = await startHand();
  const restore = await database.backUp();
  await first.act({ type: 'call' });
  await stopPods();
  const away = await startPod({ tickers: false });
  await frameOf(await away.signIn('Ann'), tableId);

  // As a disk's snapshot comes back: with the same rows and timeline, on a server that has restarted.
  await Promise.all([restore(), redis.restart()]);
  await sql('UPDATE holdem_era SET written_by = pg_current_xact_id()::xid, server_started_at = NULL');
  const pod = await startPod();
  const ann = await pod.signIn('Ann');
  await eventually(async () => (await frameOf(ann, tableId)).onHold === undefined);
  expect((await frameOf(ann, tableId)).view.status).toBe('open');

  await away.get(RewindWatch).onApplicationBootstrap();
  await expectVoided(pod, tableId);
}, 240_000);

test('a pod that has been on hold since it booted drops its watchers after a recovery', async () => {
  const { first } = await startHand();
  const restore = await database.backUp();
  await first.act({ type: 'call' });
  await stopPods();
  // As when its wait at boot runs out.
  const wait = jest.spyOn(RewindWatch.prototype, 'onApplicationBootstrap').mockResolvedValue();
  const pod = await startPod({ tickers: false }).finally(() => wait.mockRestore());
  const [gate, dropWatchers] = [pod.get(Gate), jest.fn()];
  gate.onRewind(dropWatchers);
  expect(gate.isShut).toBe(true);

  await restore();
  await eventually(async () => {
    await pod.get(RewindWatch).onApplicationBootstrap();
    return !gate.isShut;
  });
  expect(dropWatchers).toHaveBeenCalledTimes(1);
}, 240_000);
