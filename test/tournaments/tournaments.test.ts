import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { DeadlineSweep } from '../../src/deadlines/index.js';
import { OwnEntry, StandingsPage, TournamentDetails, TournamentFrame } from '../../src/protocol/index.js';
import { SettlementSweep } from '../../src/seats/settlement/settlement-sweep.js';
import { expectBooksToBalance } from '../support/money/books.js';
import { interceptWallet } from '../support/money/faulty-wallet.js';
import { balanceOf, buyIn, frameOf, leave, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';
import { allIn, Entrant } from './entrant.js';

// The numbered tests are known failures of multi-table servers. The others of them are in test/engine/formats/field.

let service: Service;
let clock: ReturnType<typeof holdClock>;
let people: Person[];
let host: Person;
const sockets: Entrant[] = [];
const opened: string[] = [];

beforeAll(async () => {
  service = await startService({ tickers: false, env: { WALLET_ALLOWANCE: '1000000', RATE_LIMITS: 'off' } });
  clock = holdClock(service);
  host = await service.signIn('Host');
  people = [];
  for (const name of ['Ann', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Zoë']) people.push(await service.signIn(name));
});
afterEach(async () => {
  await Promise.all(sockets.splice(0).map((socket) => socket.disconnect()));
  const admin = await service.signIn('Admin', { roles: ['admin'] });
  for (const id of opened.splice(0)) await admin.http('POST', `/v1/tables/${id}/close`);
});
afterAll(() => service.stop());

async function pass(seconds: number) {
  await clock.advanceTo(clock.nowMs + seconds * 1000);
  await service.get(DeadlineSweep).sweep();
}

/** Tables of three, and an entry of 100. The clock stands still, so no turn runs out. */
async function tournament(entrants: number, options: Record<string, unknown> = {}) {
  const id = await openTable(host, { mode: 'tournament', seats: 3, maxEntries: 50, ...options });
  opened.push(id);
  const enter = (person: Person) => buyIn(person, id, { buyIn: options.entry ?? 100 });
  const get = async (path: string, person = host) =>
    (await person.http('GET', `/v1/tournaments/${id}${path}`)).body;
  const order = (name: string, person = host) => person.http('POST', `/v1/tables/${id}/${name}`);
  const details = async () => TournamentDetails.parse(await get(''));
  const reach = (stage: string) => eventually(async () => (await details()).stage === stage);
  const answers = await Promise.all(people.slice(0, entrants).map(enter));
  for (const { status } of answers) expect([201, 202]).toContain(status);
  await eventually(async () => (await details()).entries === entrants);
  return {
    id,
    enter,
    order,
    details,
    reach,
    me: async (person: Person) => OwnEntry.parse(await get('/me', person)),
    standings: async (query = '') => StandingsPage.parse(await get(`/standings${query}`)),
    ledger: () => service.sql('SELECT kind, amount FROM holdem_ledger WHERE table_id = $1', [id]),
    results: () => service.sql('SELECT * FROM holdem_results WHERE game_id = $1 ORDER BY place', [id]),
    async start() {
      expect((await order('start')).status).toBe(202);
      await reach('running');
    },
    async connect(count = entrants) {
      const joined = await Promise.all(
        people.slice(0, count).map((person) => new Entrant(person, id).connect(service.url)),
      );
      sockets.push(...joined);
      return joined;
    },
  };
}

async function expectSettled(id: string) {
  await service.get(SettlementSweep).sweep();
  await expectBooksToBalance(service, id);
}

const total = (amounts: number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

test('seven play at three tables to a winner, and each entry is two ledger rows however often it moves', async () => {
  const before = await Promise.all(people.map(balanceOf));
  const night = await tournament(7, { bounty: 20 });
  const entrants = await night.connect();
  await night.start();
  expect((await night.details()).tables.map(({ players }) => players)).toEqual([3, 2, 2]);
  // 5. Each is told of one seat, and of no move.
  await eventually(() => entrants.every(({ table }) => table?.you.cards));
  expect(entrants.map(({ seats }) => seats.length)).toEqual(Array(7).fill(1));
  for (const entrant of entrants) entrant.play(allIn);
  await night.reach('finished');
  await expectSettled(night.id);

  const { rows } = await night.standings();
  expect(await night.details()).toMatchObject({ remaining: 0, prizes: [280, 168, 112], tables: [] });
  expect(rows[0]).toMatchObject({ place: 1, prize: 280, stack: 7000 });
  expect(total(rows.map(({ bounties }) => bounties))).toBe(140);
  for (const [index, person] of people.entries()) {
    const { place, prize, bounties } = rows.find(({ memberId }) => memberId === person.memberId)!;
    expect(await night.me(person)).toMatchObject({ status: 'out', tableId: null, place, prize });
    expect(await balanceOf(person)).toBe(before[index] - 100 + prize + bounties);
  }
  expect(await night.ledger()).toHaveLength(14);
  expect((await night.results()).map(({ place, prize }) => [place, prize]).sort()).toEqual(
    rows.map(({ place, prize }) => [place, prize]).sort(),
  );
  await expect(service.sql('DELETE FROM holdem_results')).rejects.toThrow('append-only');

  const winner = entrants[people.findIndex(({ memberId }) => memberId === rows[0].memberId)];
  expect(new Set(winner.seats).size).toBeGreaterThan(1);
  await eventually(() =>
    expect(winner.tournament.view.tournament!.places[0]).toMatchObject({ place: 1, name: rows[0].name }),
  );
  for (const frame of winner.frames) TournamentFrame.parse(frame);
});

test.each([
  ['many tables', 50],
  ['one table', 3],
])(
  'a free tournament at %s calls no wallet, and has results but no seat or ledger row',
  async (_, maxEntries) => {
    const transfers: unknown[] = [];
    const restore = interceptWallet(
      service,
      (forward, transfer) => (transfer.memo.includes(opened[0]) && transfers.push(transfer), forward()),
    );
    const night = await tournament(3, { entry: 0, maxEntries });
    const entrants = await night.connect();
    for (const entrant of entrants) entrant.play(allIn);
    await night.start();
    await night.reach('finished');
    await service.get(SettlementSweep).sweep();
    restore();
    expect(transfers).toEqual([]);
    expect(await service.sql('SELECT id FROM holdem_seats WHERE table_id = $1', [night.id])).toEqual([]);
    expect(await night.results()).toMatchObject([{ place: 1, prize: 0 }, { prize: 0 }, { prize: 0 }]);
    expect((await night.standings()).rows).toHaveLength(3);
    expect(
      await service.sql(`SELECT state -> 'format' AS format FROM holdem_tables WHERE id = $1`, [night.id]),
    ).toEqual([{ format: 2 }]);
    if (maxEntries === 3) expect(entrants.flatMap(({ seats }) => seats)).toEqual([]);
  },
);

test.each([
  [{ mode: 'cash', maxEntries: 20 }, 'maxEntries: is only for a tournament'],
  [{ maxEntries: 2001 }, 'maxEntries'],
  [{ entry: 0, bounty: 1 }, 'bounty: is part of the entry, so it must not be more than the entry (0)'],
  [{ reEntries: 1 }, 'reEntries: needs levels of late entry'],
  [{ breakEverySeconds: 0, breakSeconds: 60 }, 'breakSeconds: needs breaks, and they are turned off'],
  [{ breakEverySeconds: 5 }, 'breakEverySeconds: must be 0, or at least 10'],
  [{ maxEntries: 2, payouts: [50, 30, 20] }, 'payouts.2: there can be only 2 entries'],
  [{ maxEntries: 2000, entry: 1e12 }, 'entry: times the most entries'],
])('%j is refused', async (options, detail) => {
  const request = { conversationId: 'c', smallBlind: 5, bigBlind: 10, mode: 'tournament', ...options };
  expect(await host.http('POST', '/v1/tables', request)).toMatchObject({
    status: 400,
    body: { detail: expect.stringContaining(detail) },
  });
});

describe('registering', () => {
  test('17. twice at once is one entry and one charge, and the tournament starts', async () => {
    const night = await tournament(1);
    const answers = await Promise.all([1, 2, 3].map(() => night.enter(people[1])));
    expect(new Set(answers.map(({ body }) => body.seatId)).size).toBe(1);
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(2);
    await eventually(async () => (await night.me(people[1])).status === 'in');
    await night.start();
    expect(await night.ledger()).toHaveLength(2);
    expect((await night.details()).entries).toBe(2);
  });

  test('a rush for the last entries charges only those who get one', async () => {
    const night = await tournament(0, { maxEntries: 4 });
    const answers = await Promise.all(people.map(night.enter));
    expect(answers.filter(({ body }) => body.code === 'tournament_full')).toHaveLength(3);
    await eventually(async () => (await night.details()).entries === 4);
    expect(await night.ledger()).toHaveLength(4);
  });

  test('the wrong amount, an empty wallet and a limit each leave no entry', async () => {
    const night = await tournament(0, { entry: 2_000_000 });
    const careful = await service.signIn('Careful');
    await careful.http('PATCH', '/v1/me/limits', { maxBuyIn: 50 });
    expect((await buyIn(people[0], night.id, { buyIn: 5 })).body.code).toBe('buy_in_out_of_range');
    expect((await night.enter(careful)).body.code).toBe('limit_reached');
    expect([402, 202]).toContain((await night.enter(people[0])).status);
    await eventually(async () =>
      expect(await night.me(people[0])).toMatchObject({ status: 'none', mayEnter: true }),
    );
    expect((await night.standings()).rows).toEqual([]);
  });

  test("an organization's limit bars a paid entry, and only a break bars a free one", async () => {
    const [admin, resting] = [
      await service.signIn('Al', { org: 'strict', roles: ['admin'] }),
      await service.signIn('Ro', { org: 'strict' }),
    ];
    await resting.http('PUT', '/v1/me/break', { days: 1 });
    const enter = async (person: Person, entry: number) =>
      (
        await buyIn(person, await openTable(admin, { mode: 'tournament', maxEntries: 50, entry }), {
          buyIn: entry,
        })
      ).body;
    for (const limits of [{ maxBuyIn: 150 }, { dailyLoss: 50 }]) {
      expect((await admin.http('PATCH', '/v1/admin/limits', limits)).status).toBe(200);
      expect(await enter(admin, 'maxBuyIn' in limits ? 200 : 100)).toMatchObject({
        limit: Object.keys(limits)[0],
      });
    }
    expect(await enter(admin, 0)).toMatchObject({ status: 'seated' });
    expect(await enter(resting, 0)).toMatchObject({ code: 'on_break' });
  });

  test('withdrawing, or being removed, before the start is refunded; after it the chips play on', async () => {
    const night = await tournament(5);
    await leave(people[0], night.id);
    await host.http('DELETE', `/v1/tables/${night.id}/players/${people[1].memberId}`);
    await night.start();
    expect((await leave(people[2], night.id)).status).toBe(202);
    const { tableId } = await night.me(people[2]);
    expect((await frameOf(people[2], tableId!)).you.preferences.sittingOut).toBe(true);
    expect((await night.details()).entries).toBe(3);
    await eventually(async () =>
      expect((await night.ledger()).filter(({ kind }) => kind === 'cash_out')).toEqual(
        Array(2).fill({ kind: 'cash_out', amount: 100 }),
      ),
    );
  });

  test('21. a payment that arrives after a cancellation is refunded', async () => {
    const night = await tournament(2);
    let answer!: () => void;
    const slow = new Promise<void>((resolve) => (answer = resolve));
    const restore = interceptWallet(service, (forward) => slow.then(forward));
    const entering = night.enter(people[2]);
    await eventually(async () => (await night.me(people[2])).status === 'reserved');
    await night.order('close');
    await night.reach('cancelled');
    answer();
    await entering;
    restore();
    await expectSettled(night.id);
    expect((await night.ledger()).map(({ amount }) => amount)).toEqual(Array(6).fill(100));
    expect(await night.results()).toEqual([]);
  });
});

describe('in play', () => {
  test('10. no sweep for idle tables closes one that nobody watches', async () => {
    const night = await tournament(4);
    const entrants = await night.connect();
    await night.start();
    await night.order('pause');
    const { tables } = await night.details();
    // A hand under way would keep any table open.
    await eventually(async () => (await frameOf(host, night.id)).view.tournament.levelEndsAt === null);
    for (const entrant of entrants) entrant.play(() => ({ type: 'fold' }));
    for (const { tableId } of tables)
      await eventually(async () => (await frameOf(host, tableId)).view.playing.waiting);
    await Promise.all(entrants.map((entrant) => entrant.disconnect()));
    for (let day = 0; day < 3; day++) await pass(86_400);
    for (const { tableId } of tables) expect((await frameOf(host, tableId)).view.status).toBe('open');
    expect(await night.details()).toMatchObject({ stage: 'running', tables });
    expect(
      await service.sql(`SELECT state ->> 'closing' AS why FROM holdem_tables WHERE parent_id = $1`, [
        night.id,
      ]),
    ).toEqual([{ why: null }, { why: null }]);
    await night.order('resume');
    for (const { tableId } of tables)
      await eventually(async () => (await pass(60), (await frameOf(host, tableId)).view.handNumber > 1));
  });

  test('12. the standings and the average include the pots', async () => {
    const night = await tournament(7);
    await night.start();
    const { tables } = await night.details();
    for (const { tableId } of tables)
      await eventually(async () => (await frameOf(host, tableId)).view.pot === 15);
    expect((await night.standings()).rows.map(({ stack }) => stack)).toEqual(Array(7).fill(1000));
    expect((await frameOf(host, night.id)).view.tournament.field.averageStack).toBe(1000);
    expect(await night.me(people[0])).toMatchObject({ status: 'in', rank: 1, stack: 1000 });
  });

  test('13. someone who drops out, comes back and plays on has one row in the results', async () => {
    const night = await tournament(4);
    const entrants = await night.connect();
    await night.start();
    await eventually(() => entrants[0].seats.length === 1);
    await entrants[0].disconnect();
    await entrants[0].connect(service.url);
    for (const entrant of entrants) entrant.play(allIn);
    await night.reach('finished');
    const placed = await eventually(
      () =>
        entrants[0].frames
          .flatMap((frame) => (frame.type === 'table' ? frame.events : []))
          .find((event) => event.type === 'playerPlaced' && event.memberId === people[0].memberId) ?? false,
    );
    const own = (await night.results()).filter((row) => row.member_id === people[0].memberId);
    expect(own).toMatchObject([{ place: (placed as { place: number }).place }]);
  });

  test('16. someone whose turns ran out comes back on the same connection, also after a move', async () => {
    const night = await tournament(5, {
      actionSeconds: 10,
      nextDealSeconds: 1,
      seats: 4,
      levelSeconds: 86_400,
    });
    const entrants = await night.connect();
    await night.start();
    await eventually(() => entrants.every(({ table }) => table));
    const away = entrants.find(({ table }) => table.view.playing!.number === 2)!;
    await eventually(async () => (await pass(15), away.table.you.away === true));
    for (const entrant of entrants)
      if (entrant.table.view.playing!.number === 1)
        entrant.play((frame) => (entrant.seats.length === 1 ? allIn(frame) : {}));
    await eventually(async () => (await pass(15), away.seats.length === 2));
    await eventually(() => expect(away.table.you.away).toBe(true));
    away.send(away.table.tableId, 'seat', {});
    await eventually(() => expect(away.table.you.away).toBe(false));
  });

  test('the standings are searched by name, and paged so that each entry comes once', async () => {
    const night = await tournament(7);
    const entrants = await night.connect();
    await night.start();
    expect((await night.standings('?search=ZOE')).rows).toMatchObject([{ name: 'Zoë' }]);
    const first = await night.standings('?limit=4');
    for (const entrant of entrants) entrant.play(allIn);
    await night.reach('finished');
    const second = await night.standings(`?cursor=${first.next}`);
    expect([...first.rows, ...second.rows].map(({ name }) => name).sort()).toEqual(
      people.map(({ name }) => name),
    );
    expect(second.next).toBeNull();
    expect((await host.http('GET', `/v1/tournaments/${night.id}/standings?cursor=nonsense`)).status).toBe(
      400,
    );
  });

  test('an outage stops the level clock', async () => {
    const night = await tournament(4, { levelSeconds: 60, actionSeconds: 300 });
    await pass(1);
    await night.start();
    await pass(20);
    clock.outageUntil(clock.nowMs + 3600_000);
    await service.get(DeadlineSweep).sweep();
    await eventually(async () =>
      expect((await frameOf(host, night.id)).view.tournament).toMatchObject({
        level: 1,
        levelEndsAt: clock.nowMs + 40_000,
      }),
    );
    await pass(40);
    expect((await frameOf(host, night.id)).view).toMatchObject({
      rules: { bigBlind: 20 },
      tournament: { level: 2 },
    });
  });
});

describe('hosts and guests', () => {
  test('a co-host pauses, sends everyone a line and stops it; nobody else may', async () => {
    const night = await tournament(4);
    const [ann, bo] = people;
    const [, watcher] = await night.connect(2);
    const name = (by: Person) =>
      by.http('PUT', `/v1/tournaments/${night.id}/co-hosts`, { memberIds: [ann.memberId] });
    const say = (by: Person) =>
      by.http('POST', `/v1/tournaments/${night.id}/announcements`, { text: 'Pizza <b>now</b>' });
    expect((await name(host)).status).toBe(202);
    await night.start();
    for (const refused of [name(ann), say(bo), night.order('pause', bo), night.order('close', bo)])
      expect(await refused).toMatchObject({ status: 403, body: { code: 'not_host' } });

    expect((await night.order('pause', ann)).status).toBe(202);
    expect((await say(ann)).status).toBe(202);
    await eventually(() =>
      expect(watcher.framesOf(night.id).flatMap(({ talk }) => talk ?? [])).toMatchObject([
        { name: 'Ann', text: 'Pizza <b>now</b>' },
      ]),
    );
    await night.order('close', ann);
    await night.reach('cancelled');
    await expectSettled(night.id);
  });

  test('no order takes a player out of a running tournament, or reaches one of its tables', async () => {
    const night = await tournament(4);
    await night.start();
    const [{ tableId }] = (await night.details()).tables;
    const { memberId } = people[0];
    for (const [method, path] of [
      ['POST', `players/${memberId}/sit-out`],
      ['DELETE', `players/${memberId}`],
      ['DELETE', `invitations/${memberId}`],
    ])
      expect((await host.http(method, `/v1/tables/${night.id}/${path}`)).body.code).toBe(
        'still_in_tournament',
      );
    for (const path of ['pause', 'close', 'seats'])
      expect((await host.http('POST', `/v1/tables/${tableId}/${path}`, { buyIn: 100 })).body.code).toBe(
        'ask_the_tournament',
      );
  });

  test("a table is seen by its tournament's guests alone, and is in no list", async () => {
    const night = await tournament(0, { visibility: 'invited' });
    const [ann, bo, watcher, stranger] = people;
    await host.http('POST', `/v1/tables/${night.id}/invitations`, {
      memberIds: [ann, bo, watcher].map(({ memberId }) => memberId),
    });
    for (const person of [ann, bo]) await night.enter(person);
    await eventually(async () => (await night.details()).entries === 2);
    await night.start();
    const [{ tableId }] = (await night.details()).tables;
    for (const path of [`tables/${tableId}`, `tournaments/${night.id}`, `tournaments/${night.id}/standings`])
      expect((await stranger.http('GET', `/v1/${path}`)).status).toBe(404);
    expect((await ann.http('GET', '/v1/tables')).body.tables).toMatchObject([{ tableId: night.id }]);

    const railbird = await new Entrant(watcher, tableId).connect(service.url);
    sockets.push(railbird);
    expect(railbird.tournament.you.cards).toBeNull();
    await host.http('DELETE', `/v1/tables/${night.id}/invitations/${watcher.memberId}`);
    await eventually(() =>
      expect(railbird.frames.at(-1)).toMatchObject({ type: 'refused', code: 'not_found' }),
    );
  });

  test('a list passes over a table that it cannot read', async () => {
    const [readable, future] = [await tournament(0), await openTable(host)];
    const setFormat = (format: number) =>
      service.sql(
        `UPDATE holdem_tables SET state = jsonb_set(state::jsonb, '{format}', $2)::json WHERE id = $1`,
        [future, format],
      );
    await setFormat(99);
    expect((await host.http('GET', '/v1/tables')).body.tables).toMatchObject([{ tableId: readable.id }]);
    expect(service.logs.filter((line) => !line.includes('"info"')).join()).toContain(future);
    await setFormat(1);
    opened.push(future);
  });
});
