import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import type { ListedTransfer } from '../../src/protocol/index.js';
import { describeAudit } from '../../src/cli/commands/audit.js';
import { Audit } from '../../src/finance/index.js';
import { Queues, Settings } from '../../src/platform/index.js';
import { SettlementSweep } from '../../src/seats/index.js';
import { Wallet, WalletFault, type TransferAnswer } from '../../src/wallet/index.js';
import { interceptWallet, SILENCE } from '../support/money/faulty-wallet.js';
import { balanceOf, buyIn, leave, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';

const HOUR_MS = 3_600_000;

let service: Service;
let clock: ReturnType<typeof holdClock>;
let finance: Person;
let mend = () => {};

beforeAll(async () => {
  service = await startService({ tickers: false, env: { RATE_LIMITS: 'off' } });
  // Without jobs, every attempt at a cash-out, and every audit, is one that a test asked for.
  await service.get(Queues).stop();
  clock = holdClock(service);
  finance = await service.signIn('Fin', { roles: ['admin', 'finance'] });
});
afterEach(() => mend());
afterAll(() => service.stop());

const get = async (path: string, who = finance) => (await who.http('GET', `/v1/${path}`)).body;
const settleOutside = (seatId: string, more = {}) =>
  finance.http('POST', `/v1/finance/seats/${seatId}/settle-outside`, { reference: 'PAY-17', ...more });

async function sweepAfter(waitMs: number) {
  await clock.advanceTo(clock.nowMs + waitMs);
  await service.get(SettlementSweep).sweep();
}

async function leaveASeat(person: Person) {
  const tableId = await openTable(person);
  const { seatId } = (await buyIn(person, tableId)).body;
  await leave(person, tableId);
  return seatId as string;
}

/** The wallet takes each transfer in and gives no answer. A test makes it when it likes. */
function slowWallet(answer: (tries: number) => TransferAnswer | Promise<TransferAnswer> = () => SILENCE) {
  const tries: (() => Promise<TransferAnswer>)[] = [];
  mend = interceptWallet(service, async (apply) => answer(tries.push(apply)));
  return tries;
}

async function audit() {
  const result = await service.get(Audit).run();
  await service.get(Audit).store(result);
  return result;
}

test('a waiting seat has its last error as a code, until a pod of the release writes another', async () => {
  const seatId = await leaveASeat(await service.signIn('Frozen'));
  slowWallet(() => ({ outcome: 'declined', code: 'frozen' }));
  await sweepAfter(0);
  expect((await get('finance/unsettled')).seats).toMatchObject([
    { lastError: 'declined the credit: frozen', lastTrouble: { code: 'credit_declined', quote: 'frozen' } },
  ]);
  await service.sql(`UPDATE holdem_seats SET last_error = 'answered 500' WHERE id = '${seatId}'`);
  expect((await get('finance/unsettled')).seats).toMatchObject([
    { lastError: 'answered 500', lastTrouble: null },
  ]);
  mend();
  await sweepAfter(120_000);
});

describe('settling outside', () => {
  test('waits for a try that got no answer, stops the retries, and then finds that the wallet paid', async () => {
    const person = await service.signIn('Slow');
    const seatId = await leaveASeat(person);
    const tries = slowWallet();
    await sweepAfter(0);
    const retryAt = new Date(clock.nowMs + HOUR_MS).toISOString();
    for (const withoutWallet of [false, true]) {
      expect((await settleOutside(seatId, { withoutWallet })).body).toMatchObject({
        status: 409,
        code: 'may_still_arrive',
        detail: expect.stringContaining('60 minutes'),
        retryAt,
      });
    }
    await sweepAfter(120_000);
    expect(tries).toHaveLength(1);

    await tries[0]();
    expect((await settleOutside(seatId)).body.code).toBe('already_transferred');
    expect(await balanceOf(person)).toBe(10_000);
  });

  test('is accepted an hour after the last such try, whatever was answered since', async () => {
    const seatId = await leaveASeat(await service.signIn('Closed'));
    slowWallet((tries) => (tries === 1 ? SILENCE : { outcome: 'declined', code: 'closed' }));
    await sweepAfter(0);
    await sweepAfter(HOUR_MS - 1);
    expect((await settleOutside(seatId)).body.code).toBe('may_still_arrive');
    await sweepAfter(1);
    expect((await settleOutside(seatId)).status).toBe(204);
  });

  test('stops the retries while one is under way, and counts a try whose pod never reported', async () => {
    const seatId = await leaveASeat(await service.signIn('Hanging'));
    let giveUp = () => {};
    const hanging = new Promise<TransferAnswer>((resolve) => (giveUp = () => resolve(SILENCE)));
    const tries = slowWallet((count) => (count === 1 ? SILENCE : hanging));
    await sweepAfter(0);
    const sweeping = sweepAfter(2000);
    await eventually(() => tries.length === 2);
    try {
      expect((await settleOutside(seatId)).body.code).toBe('may_still_arrive');
      await clock.advanceTo(clock.nowMs + HOUR_MS - 1);
      expect((await settleOutside(seatId)).body.code).toBe('may_still_arrive');
    } finally {
      giveUp();
      await sweeping;
    }
    await sweepAfter(HOUR_MS);
    expect([tries.length, (await settleOutside(seatId)).status]).toEqual([2, 204]);
  });

  test('does not give up a buy-in whose debit may still arrive', async () => {
    const person = await service.signIn('Buying');
    const tableId = await openTable(person);
    const tries = slowWallet();
    const { seatId } = (await buyIn(person, tableId)).body;
    expect((await settleOutside(seatId)).body.code).toBe('may_still_arrive');
    await tries[0]();
    expect((await settleOutside(seatId)).body.code).toBe('already_transferred');
  });

  test("is refused for the caller's own seat", async () => {
    const seatId = await leaveASeat(finance);
    expect((await settleOutside(seatId)).body).toMatchObject({ status: 403, code: 'own_seat' });
    await sweepAfter(0);
    expect(await balanceOf(finance)).toBe(10_000);
  });

  test('is refused for the seat of an account that was joined with the caller’s', async () => {
    const inChat = await service.signIn('Fin in chat');
    const seatId = await leaveASeat(inChat);
    const join = `UPDATE members SET status = 'merged', same_person_as = $2 WHERE id = $1`;
    await service.sql(join, [inChat.memberId, finance.memberId]);
    expect((await settleOutside(seatId)).body).toMatchObject({ status: 403, code: 'own_seat' });
    await sweepAfter(0);
  });
});

describe('the audit', () => {
  const correct = (id: string, who = finance) =>
    who.http('POST', `/v1/finance/differences/${id}/correction`, { reference: 'JE-9' });

  test('names who was paid twice, and finance closes that with a correction that is kept', async () => {
    const person = await service.signIn('Twice');
    const seatId = await leaveASeat(person);
    const tries = slowWallet();
    await sweepAfter(0);
    await settleOutside(seatId);
    await sweepAfter(HOUR_MS);
    await settleOutside(seatId);
    await tries[0]();

    expect(describeAudit(await audit())).toMatch(/Twice.* though finance settled it outside/);
    const people = [{ memberId: person.memberId, name: 'Twice' }];
    const { differences } = await get('finance/audit');
    expect(differences).toMatchObject([{ kind: 'wallet_differs', people }]);

    const [{ id }] = differences;
    const outsider = await service.signIn('Spy', { org: 'other', roles: ['finance'] });
    const statuses = [];
    for (const who of [person, outsider, finance, finance]) statuses.push((await correct(id, who)).status);
    expect(statuses).toEqual([403, 404, 204, 404]);
    expect((await get('finance/audit')).differences).toEqual([]);
    expect(await audit()).toMatchObject({ ok: true, corrected: 1 });
    expect((await get('finance/corrections')).corrections).toMatchObject([
      { reference: 'JE-9', by: { name: 'Fin' }, difference: { id, people } },
    ]);
    expect((await get('finance/corrections', outsider)).corrections).toEqual([]);
    expect((await get('admin/log')).entries[1]).toMatchObject({
      action: 'correct_difference',
      details: { differenceId: id, reference: 'JE-9' },
    });
    await expect(service.sql('UPDATE holdem_corrections SET reference = DEFAULT')).rejects.toThrow(
      'append-only',
    );
  });

  test.each([
    ['lacks', 1, () => []],
    ['has for another amount', 2, (transfer: ListedTransfer) => ({ ...transfer, amount: 1 })],
  ])(
    'a statement counts a transfer that the wallet %s as explained, once it is corrected',
    async (name, count, spoil) => {
      const seatId = await leaveASeat(await service.signIn(name));
      await sweepAfter(0);
      const wallet = service.get(Wallet);
      const { list } = wallet;
      mend = () => void (wallet.list = list);
      wallet.list = async (...query) => {
        const page = await list.apply(wallet, query);
        const isSpoilt = ({ subject, direction }: ListedTransfer) =>
          subject === name && direction === 'credit';
        return {
          ...page,
          transfers: page.transfers.flatMap((each) => (isSpoilt(each) ? spoil(each) : each)),
        };
      };
      const lines = async (): Promise<string[]> =>
        (await get(`finance/statement.csv?month=${new Date(clock.nowMs).toISOString().slice(0, 7)}`))
          .split('\r\n')
          .filter((line: string) => line.startsWith(`${name},`));

      const [sums, ...items] = await lines();
      expect(sums).not.toMatch(/,0$/);
      expect(items).toEqual(Array(count).fill(expect.stringContaining(',unexplained,')));
      await correct((await audit()).differences.find(({ seatIds }) => seatIds.includes(seatId))!.id);
      expect(await lines()).toEqual([
        expect.stringMatching(/,0$/),
        ...Array(count).fill(expect.stringMatching(/,corrected,.*JE-9/)),
      ]);
    },
  );

  test('finds a built-in balance that was changed by hand, and a correction covers only that change', async () => {
    const person = await service.signIn('Edited');
    const edit = (chips = 500) =>
      service.sql(`UPDATE wallet.accounts SET balance = balance + ${chips} WHERE subject = 'Edited'`);
    await leaveASeat(person);
    await edit();
    const { differences } = await audit();
    expect(differences).toMatchObject([{ kind: 'wrong_balance', chips: 500, people: [{ name: 'Edited' }] }]);
    await correct(differences[0].id);
    await sweepAfter(0);
    expect((await audit()).differences).toEqual([]);
    await edit();
    expect((await audit()).differences).toMatchObject([{ chips: 1000 }]);
    await edit(-1000);
    expect((await audit()).differences).toEqual([]);
    await edit();
    expect((await audit()).differences).toMatchObject([{ chips: 500 }]);
  });

  test('that could not run says so, until one has', async () => {
    const wallet = service.get(Wallet);
    const { list } = wallet;
    mend = () => void (wallet.list = list);
    wallet.list = () =>
      Promise.reject(new WalletFault('status', 'answered 503', 600_000, { code: 'status', httpStatus: 503 }));
    await expect(audit()).rejects.toThrow('answered 503');
    expect((await get('finance/audit')).failure).toEqual({
      at: new Date(clock.nowMs).toISOString(),
      reason: 'The wallet answered 503.',
      cause: { code: 'status', httpStatus: 503 },
    });
    mend();
    await audit();
    expect((await get('finance/audit')).failure).toBeUndefined();
  });
});

test('a grant that is sent again is logged once, and again only after a failure', async () => {
  const { memberId } = await service.signIn('Lucky');
  const request = { memberId, amount: 250, grantId: randomUUID() };
  const grant = () => finance.http('POST', '/v1/admin/grants', request);
  const wallet = service.get(Wallet);
  const sound = wallet.grant;
  wallet.grant = async () => SILENCE;
  await grant();
  wallet.grant = sound;
  await Promise.all([grant(), grant()]);
  await grant();
  const entries: { details: Record<string, string> }[] = (await get('admin/log')).entries;
  expect(
    entries.filter(({ details }) => details.grantId === request.grantId).map(({ details }) => details.failed),
  ).toEqual([undefined, 'wallet_unavailable', undefined]);
});

test('a raised allowance reaches those who have played, once, and a lowered one takes nothing', async () => {
  const [played, fresh] = await Promise.all(['Played', 'Fresh'].map((name) => service.signIn(name)));
  await buyIn(played, await openTable(played));
  const balancesAt = async (walletAllowance: number) => {
    Object.assign(service.get(Settings), { walletAllowance });
    return Promise.all([played, played, fresh].map(balanceOf));
  };
  expect(await balancesAt(25_000)).toEqual([24_000, 24_000, 25_000]);
  expect(await balancesAt(5000)).toEqual([24_000, 24_000, 5000]);
  // As an account is that the release opened.
  await service.sql(`UPDATE wallet.accounts SET allowance = NULL WHERE subject = 'Fin'`);
  expect(await balancesAt(25_000)).toEqual([24_000, 24_000, 25_000]);
  expect(await balanceOf(finance)).toBe(25_000);
});
