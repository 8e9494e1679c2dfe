import { afterAll, beforeAll, beforeEach, describe, expect, test } from '@jest/globals';
import { SettlementSweep } from '../../src/seats/index.js';
import { Wallet } from '../../src/wallet/index.js';
import { expectBooksToBalance } from '../support/money/books.js';
import { interceptWallet, SILENCE } from '../support/money/faulty-wallet.js';
import { balanceOf, buyIn, frameOf, headsUp, leave, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';

let service: Service;
let clock: ReturnType<typeof holdClock>;
let person: Person;
let tableId: string;
let people = 0;

beforeAll(async () => {
  service = await startService({ tickers: false });
  clock = holdClock(service);
});
beforeEach(async () => {
  person = await service.signIn(`Person ${++people}`);
  tableId = await openTable(person);
});
afterAll(() => service.stop());

async function sweepLater() {
  await clock.advanceTo(clock.nowMs + 61_000);
  await service.get(SettlementSweep).sweep();
}

const ledgerOf = async (who: Person) => (await who.http('GET', '/v1/me/ledger')).body.rows.reverse();

describe('a buy-in', () => {
  test('debits once, with a key derived from the seat, and a repeat meets the same seat', async () => {
    const first = await buyIn(person, tableId, { chair: 3 });
    expect([first.status, first.body.status]).toEqual([201, 'seated']);
    expect(await buyIn(person, tableId, { chair: 3 })).toMatchObject({ status: 200, body: first.body });

    expect(await frameOf(person, tableId)).toMatchObject({
      you: { seatId: first.body.seatId },
      view: { seats: [{ chair: 3, stack: 1000, status: 'waiting' }] },
    });
    expect(await balanceOf(person)).toBe(9000);
    expect(await ledgerOf(person)).toMatchObject([
      { kind: 'buy_in', amount: 1000, idempotencyKey: `holdem:seat:${first.body.seatId}:buy-in` },
    ]);
  });

  test.each([-200, 0, 199, 250.5, '1000', 2001, 1e30, null])('of %j is refused by name', async (amount) => {
    const { status, body } = await buyIn(person, tableId, { buyIn: amount });
    expect([status, body.detail]).toEqual([
      400,
      expect.stringMatching(/^buyIn: |^The buy-in must be from 200 to 2,000\.$/),
    ]);
  });

  test('that the wallet declines frees the chair and leaves no ledger row', async () => {
    const rich = await openTable(person, { maxBuyIn: 20_000 });
    expect((await buyIn(person, rich, { buyIn: 10_001 })).body).toMatchObject({
      status: 402,
      code: 'declined',
    });
    expect((await frameOf(person, rich)).view).toMatchObject({ seats: [], heldChairs: [] });
    expect(await ledgerOf(person)).toEqual([]);
    expect((await buyIn(person, rich, { buyIn: 10_000 })).status).toBe(201);
  });

  test('is refused when the chair is taken or the table is full', async () => {
    const [bo, cy] = [await service.signIn('Second'), await service.signIn('Third')];
    const small = await openTable(person, { seats: 2 });
    await buyIn(person, small, { chair: 1 });
    expect((await buyIn(bo, small, { chair: 1 })).body).toMatchObject({ status: 409, code: 'chair_taken' });
    expect((await buyIn(bo, small, { chair: 2 })).body).toMatchObject({ status: 400, code: 'no_such_chair' });
    await buyIn(bo, small);
    expect((await buyIn(cy, small)).body).toMatchObject({ status: 409, code: 'table_full' });
  });

  test('whose answer is lost stays reserved, and the sweep seats it without a second debit', async () => {
    const mend = interceptWallet(service, async (apply) => (await apply(), SILENCE));
    expect(await buyIn(person, tableId)).toMatchObject({ status: 202, body: { status: 'reserved' } });
    expect((await frameOf(person, tableId)).view).toMatchObject({
      seats: [],
      heldChairs: [{ reason: 'wallet' }],
    });
    mend();
    await sweepLater();
    expect((await frameOf(person, tableId)).view.seats).toMatchObject([{ stack: 1000 }]);
    expect(await balanceOf(person)).toBe(9000);
  });

  test.each([
    ['the player leaves', () => leave(person, tableId)],
    ['the table closes', () => person.http('POST', `/v1/tables/${tableId}/close`)],
  ])('is refunded when %s before the debit lands', async (_, meanwhile) => {
    const mend = interceptWallet(service, async (apply, { direction }) => {
      if (direction === 'debit') await meanwhile();
      return apply();
    });
    expect((await buyIn(person, tableId)).body).toMatchObject({ status: 409, code: 'buy_in_withdrawn' });
    expect(await expectBooksToBalance(service, tableId)).toMatchObject([{ status: 'settled' }]);
    expect(await balanceOf(person)).toBe(10_000);
    mend();
  });
});

describe('a cash-out', () => {
  test("has a key of its own, so a second departure from one table does not collide with the first's", async () => {
    for (const amount of [500, 700]) {
      await buyIn(person, tableId, { buyIn: amount });
      expect((await leave(person, tableId)).status).toBe(202);
    }
    await expectBooksToBalance(service, tableId);
    expect(
      new Set((await ledgerOf(person)).map((row: { idempotencyKey: string }) => row.idempotencyKey)).size,
    ).toBe(4);
    expect(await balanceOf(person)).toBe(10_000);
    expect((await leave(person, tableId)).body).toMatchObject({ status: 404, code: 'not_seated' });
  });

  test('is tried again until the wallet takes it, even if it declines', async () => {
    await buyIn(person, tableId);
    let attempts = 0;
    const mend = interceptWallet(service, async () =>
      ++attempts === 1 ? SILENCE : { outcome: 'declined', code: 'frozen' },
    );
    await leave(person, tableId);
    await eventually(async () => (await sweepLater(), attempts >= 3));
    expect(await balanceOf(person)).toBe(9000);
    mend();
    await sweepLater();
    await expectBooksToBalance(service, tableId);
  });

  test('cannot pocket winnings for an hour', async () => {
    await buyIn(person, tableId, { buyIn: 900 });
    await leave(person, tableId);
    expect((await buyIn(person, tableId, { buyIn: 200 })).body).toMatchObject({
      status: 400,
      min: 900,
      max: 2000,
    });
    await clock.advanceTo(clock.nowMs + 3_600_000);
    expect((await buyIn(person, tableId, { buyIn: 200 })).status).toBe(201);
  });
});

describe('a top-up', () => {
  const newcomersHeadsUp = () =>
    headsUp({ ...service, signIn: (name) => service.signIn(`${name} ${people}`) }, { maxBuyIn: 20_000 });

  test('waits for the hand, and its debit for the old credit, and keeps the chair', async () => {
    const { first, firstPerson, tableId } = await headsUp(service);
    const { chair } = first.seat!;
    const request = { buyIn: 1500, replaces: first.frame.you.seatId };
    const transfers: string[] = [];
    const mend = interceptWallet(
      service,
      (apply, { direction, amount }) => (transfers.push(`${direction} ${amount}`), apply()),
    );

    const answer = await buyIn(firstPerson, tableId, request);
    expect([answer.status, transfers]).toEqual([202, []]);
    await first.act({ type: 'fold' });
    await first.until(({ you, view }) => you.seatId === answer.body.seatId && view.handNumber === 2);
    expect(transfers).toEqual(['credit 995', 'debit 1500']);
    expect(first.seat).toMatchObject({ chair, status: 'active' });
    expect(await buyIn(firstPerson, tableId, request)).toMatchObject({
      status: 200,
      body: { seatId: answer.body.seatId, status: 'seated' },
    });
    mend();
  });

  test('beyond the balance is refused at once, and the seat stays', async () => {
    const rich = await openTable(person, { maxBuyIn: 20_000 });
    const { seatId } = (await buyIn(person, rich)).body;
    expect((await buyIn(person, rich, { buyIn: 10_001, replaces: seatId })).body).toMatchObject({
      status: 402,
      code: 'declined',
      max: 10_000,
    });
    expect([await balanceOf(person), (await frameOf(person, rich)).you.seatId]).toEqual([9000, seatId]);
    expect((await buyIn(person, rich, { buyIn: 10_000, replaces: seatId })).status).toBe(201);
  });

  test.each([
    ['the wallet', 9950, 402, {}],
    ['a loss limit', 1450, 403, { dailyLoss: 1500 }],
  ])(
    'that %s covers only with the stack is called off if the hand is lost',
    async (_, most, status, limits) => {
      const game = await newcomersHeadsUp();
      const { first, second, firstPerson, tableId } = game;
      await firstPerson.http('PATCH', '/v1/me/limits', limits);
      await first.act({ type: 'raise', to: 50 });
      const replaces = first.frame.you.seatId;
      expect((await buyIn(firstPerson, tableId, { buyIn: most + 1, replaces })).status).toBe(status);
      expect((await buyIn(firstPerson, tableId, { buyIn: most, replaces })).status).toBe(202);

      for (const [player, to] of [
        [second, 100],
        [first, 200],
        [second, 400],
      ] as const) {
        await player.until(({ you }) => you.legal.length > 0);
        await player.act({ type: 'raise', to });
      }
      await first.until(({ you }) => you.legal.length > 0);
      await first.act({ type: 'fold' });
      await first.until(({ view }) => view.handNumber === 2);
      expect(first.frame.you.seatId).toBe(replaces);
      expect(first.frame.you.pendingBuyIn).toBeUndefined();
      expect(await balanceOf(firstPerson)).toBe(9000);
    },
  );

  test('is called off when a buy-in elsewhere spends what it counted on', async () => {
    const { first, firstPerson, tableId } = await newcomersHeadsUp();
    await buyIn(firstPerson, tableId, { buyIn: 8000, replaces: first.frame.you.seatId });
    const waiting = async () => (await frameOf(firstPerson, tableId)).you.pendingBuyIn;
    await buyIn(firstPerson, await openTable(firstPerson));
    expect(await waiting()).toBe(8000);
    await buyIn(firstPerson, await openTable(firstPerson), { buyIn: 2000 });
    await eventually(async () => (await waiting()) === undefined);
    expect((await frameOf(firstPerson, tableId)).you.seatId).toBe(first.frame.you.seatId);
  });

  test('is offered up to a loss limit, since the old stack comes back', async () => {
    await person.http('PATCH', '/v1/me/limits', { dailyLoss: 700 });
    const { seatId } = (await buyIn(person, tableId, { buyIn: 400 })).body;
    expect((await person.http('GET', `/v1/tables/${tableId}/buy-in`)).body).toMatchObject({
      min: 400,
      max: 700,
    });
    expect((await buyIn(person, tableId, { buyIn: 701, replaces: seatId })).status).toBe(403);
    expect((await buyIn(person, tableId, { buyIn: 600, replaces: seatId })).status).toBe(201);
  });

  test('that is declined all the same leaves the old chips in the wallet, and holds the chair', async () => {
    const rich = await openTable(person, { maxBuyIn: 20_000 });
    const { seatId } = (await buyIn(person, rich)).body;
    const mend = interceptWallet(service, async (apply, { direction }) =>
      direction === 'debit' ? { outcome: 'declined', code: 'frozen' } : apply(),
    );
    expect((await buyIn(person, rich, { buyIn: 2000, replaces: seatId }).finally(mend)).body).toMatchObject({
      status: 402,
      detail: expect.stringContaining('old stack is back in your wallet'),
    });
    expect(await balanceOf(person)).toBe(10_000);
    expect((await frameOf(person, rich)).view.heldChairs).toMatchObject([{ reason: 'rebuy' }]);
    expect((await buyIn(person, rich, { buyIn: 10_000, replaces: seatId })).status).toBe(201);
  });
});

test('the built-in wallet answers a repeated key as it did before, and refuses it with another body', async () => {
  const wallet = service.get(Wallet);
  const debit = {
    idempotencyKey: 'a',
    org: 'acme',
    subject: 'someone',
    direction: 'debit',
    amount: 10_001,
    memo: '',
  } as const;
  const credit = { ...debit, idempotencyKey: 'b', direction: 'credit' } as const;
  expect(await wallet.transfer(debit)).toMatchObject({ outcome: 'declined' });
  expect(await wallet.transfer(credit)).toEqual(await wallet.transfer(credit));
  expect(await wallet.transfer(debit)).toMatchObject({ outcome: 'declined' });
  expect(await wallet.transfer({ ...credit, amount: 1 })).toEqual({ outcome: 'conflict' });
  expect(await wallet.balance('acme', 'someone')).toBe(20_001);
});

test.each(['UPDATE holdem_ledger SET amount = 0', 'DELETE FROM holdem_ledger', 'TRUNCATE holdem_ledger'])(
  'the database refuses %s',
  async (sql) => {
    await expect(service.sql(sql)).rejects.toThrow('append-only');
  },
);
