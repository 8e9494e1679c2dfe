import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Dealer } from '../../src/dealer/index.js';
import { encodeTable } from '../../src/engine/index.js';
import { Pool } from '../../src/platform/database/pool.js';
import { Clock, Database } from '../../src/platform/index.js';
import { TableStore } from '../../src/tables/index.js';
import { CommitStore } from '../../src/tables/writing/commit-store.js';
import { headsUp } from '../support/players/game.js';
import { startServers, type Servers } from '../support/servers/servers.js';
import { startService, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';

let servers: Servers;
let service: Service;

beforeAll(async () => {
  servers = await startServers();
  service = await startService({
    databaseUrl: await servers.freshDatabase(),
    redisUrl: servers.redisUrl,
    tickers: false,
    env: { RATE_LIMITS: 'off', WALLET_ALLOWANCE: '1000000' },
  });
  const clock = holdClock(service);
  await clock.advanceTo(clock.nowMs - 1_000);
});
afterAll(async () => {
  await service.stop();
  await servers.stop();
});

/** The first call of a hand, decided at a new table and not yet written. */
async function aCall(agoMs = 0) {
  const { tableId, first, second, firstPerson } = await headsUp(service);
  await Promise.all([first.disconnect(), second.disconnect()]);
  const stored = (await service.get(TableStore).load(tableId))!;
  const before = stored.table;
  const atMs = service.get(Clock).nowMs() - agoMs;
  const command = {
    type: 'act',
    memberId: firstPerson.memberId,
    seq: before.seq,
    move: { type: 'call' },
    atMs,
  } as const;
  const decision = service.get(Dealer).decide(before, command);
  if (!decision.ok) throw new Error(decision.refusal.code);
  const json = { table: encodeTable(decision.table), events: JSON.stringify(decision.events) };
  return { before, commit: { ...stored, ...decision, command, json } };
}

type Call = Awaited<ReturnType<typeof aCall>>;

/** Two other calls take the lanes, so that these share a statement. */
async function saveTogether(calls: Call[]) {
  const ahead = [await aCall(), await aCall()];
  const store = service.get(CommitStore);
  return [...ahead, ...calls].map(({ before, commit }) => store.save(before, commit)).slice(ahead.length);
}

async function rowsOf({ commit }: Call) {
  const [row] = await service.sql(
    `SELECT action_seq, action_deadline, next_deal_at, idle_deadline, closed_at, state::text,
            (SELECT json_agg(a ORDER BY seq) FROM holdem_actions a WHERE table_id = $1) AS log,
            (SELECT json_agg(stack ORDER BY chair) FROM holdem_seats WHERE table_id = $1) AS stacks
     FROM holdem_tables WHERE id = $1`,
    [commit.id],
  );
  return row;
}

const writerOf = async ({ commit }: Call) =>
  (await service.sql('SELECT xmin::text FROM holdem_tables WHERE id = $1', [commit.id]))[0].xmin;

test('a batch writes, in one transaction, just what each commit writes alone', async () => {
  const calls = [await aCall(), await aCall()];
  const undo = ({ commit }: Call) =>
    service.sql(
      `WITH state AS (
         UPDATE holdem_tables SET action_seq = $3 - 1, state = '{}', action_deadline = NULL, idle_deadline = NULL
         WHERE id = $1
       ), stack AS (UPDATE holdem_seats SET stack = 0 WHERE table_id = $1 AND member_id = $2)
       DELETE FROM holdem_actions WHERE table_id = $1 AND seq = $3`,
      [commit.id, commit.command.memberId, commit.table.seq],
    );
  const alone = [];
  for (const call of calls) {
    await service.get(CommitStore).saveOn(service.get(Database), call.before, call.commit);
    alone.push(await rowsOf(call));
    await undo(call);
  }

  expect(await Promise.all(await saveTogether(calls))).toEqual(['saved', 'saved']);
  expect(await Promise.all(calls.map(rowsOf))).toEqual(alone);
  expect(await writerOf(calls[0])).toBe(await writerOf(calls[1]));
});

test('a commit that lost the race, or was stamped before a pause, writes nothing and spoils nothing', async () => {
  const [sound, overtaken, paused] = [await aCall(), await aCall(), await aCall(20_000)];
  await service.sql('UPDATE holdem_tables SET action_seq = action_seq + 1 WHERE id = $1', [
    overtaken.commit.id,
  ]);
  const untouched = await Promise.all([overtaken, paused].map(rowsOf));

  expect(await Promise.all(await saveTogether([sound, overtaken, paused]))).toEqual([
    'saved',
    'stale',
    'stale',
  ]);
  expect(await Promise.all([overtaken, paused].map(rowsOf))).toEqual(untouched);
});

test('a locked table holds up only its own commit', async () => {
  const [free, locked] = [await aCall(), await aCall()];
  await service.get(Pool).borrow(async (client) => {
    await client.query('BEGIN');
    await client.query('SELECT FROM holdem_tables WHERE id = $1 FOR UPDATE', [locked.commit.id]);
    const results = await saveTogether([locked, free]);
    expect(await results[1]).toBe('saved');
    await client.query('COMMIT');
    expect(await results[0]).toBe('saved');
  });
});

test('a commit that the database refuses fails alone', async () => {
  const [sound, broken] = [await aCall(), await aCall()];
  broken.commit.json.events = '[';
  expect(await Promise.allSettled(await saveTogether([sound, broken]))).toMatchObject([
    { value: 'saved' },
    { reason: { code: '22P02' } },
  ]);
});
