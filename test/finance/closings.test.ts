import { createHash, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { connect } from 'node:net';
import { afterAll, beforeAll, expect, jest, test } from '@jest/globals';
import { Audit } from '../../src/finance/index.js';
import { Recovery } from '../../src/finance/recovery/recovery.js';
import { Statements } from '../../src/finance/reports/statement.js';
import { Withdrawals } from '../../src/identity/index.js';
import { Queues } from '../../src/platform/index.js';
import { SettlementSweep } from '../../src/seats/index.js';
import { Wallet, WalletFault } from '../../src/wallet/index.js';
import { interceptWallet } from '../support/money/faulty-wallet.js';
import { buyIn, leave, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';

const NAME = 'Augusta King';

let service: Service;
let clock: ReturnType<typeof holdClock>;
let finance: Person;
let ada: Person;
let owedSeatId: string;

const at = async (time: string) => {
  await clock.advanceTo(Date.parse(time));
  finance = await service.signIn('Fin', { roles: ['admin', 'finance'] });
};
const get = async (path: string) => (await finance.http('GET', `/v1/finance/${path}`)).body;
const post = (path: string, body?: object) => finance.http('POST', `/v1/${path}`, body);
const close = async (month: string, zone?: string) => (await post('finance/closings', { month, zone })).body;
const audit = async () => service.get(Audit).store(await service.get(Audit).run());

async function bytesOf(path: string, language = 'en') {
  const headers = { authorization: `Bearer ${finance.token}`, 'accept-language': language };
  return Buffer.from(await (await fetch(`${service.url}/v1/finance/${path}`, { headers })).arrayBuffer());
}

async function sit(person: Person) {
  const tableId = await openTable(person);
  return { tableId, seatId: (await buyIn(person, tableId)).body.seatId };
}

// January ends with Ada owed one cash-out and still at another table, and with her balance 5 too high. The wallet also
// has a debit of hers that the ledger lacks.
beforeAll(async () => {
  service = await startService({ tickers: false, env: { RATE_LIMITS: 'off' } });
  await service.get(Queues).stop();
  clock = holdClock(service);
  await at('2099-01-31T22:30Z');
  ada = await service.signIn('ada');
  const { tableId, seatId } = await sit(ada);
  owedSeatId = seatId;
  await leave(ada, tableId);
  const mend = interceptWallet(service, async () => ({ outcome: 'conflict' }));
  await service.get(SettlementSweep).sweep();
  mend();
  await sit(ada);
  const idempotencyKey = `holdem:seat:${randomUUID()}:buy-in`;
  await service
    .get(Wallet)
    .transfer({ idempotencyKey, org: 'acme', subject: 'ada', direction: 'debit', amount: 40, memo: '' });
  await service.sql(`UPDATE wallet.accounts SET balance = balance + 5 WHERE subject = 'ada'`);
  await service.sql('UPDATE members SET name = $2 WHERE id = $1', [ada.memberId, NAME]);
  await audit();
}, 90_000);
afterAll(() => service.stop());

test('a month is not closed before its end, on bad input, without the role, or without the wallet', async () => {
  const retryAt = '2099-01-31T23:01:00.000Z';
  expect(await close('2099-01', 'Europe/Berlin')).toMatchObject({
    status: 409,
    code: 'month_not_ended',
    retryAt,
  });
  await at(retryAt);
  expect((await close('2099-01')).code).toBe('month_not_ended');
  expect(await close('January')).toMatchObject({ status: 400, errors: [{ field: 'month' }] });
  expect(await close('2099-01', 'Mars')).toMatchObject({ status: 400, errors: [{ field: 'zone' }] });
  expect((await ada.http('POST', '/v1/finance/closings', { month: '2098-01' })).status).toBe(403);

  const wallet = service.get(Wallet);
  const { list } = wallet;
  wallet.list = () => Promise.reject(new WalletFault('status', 'answered 503', 600_000));
  const refusals = [await close('2099-01', 'Europe/Berlin'), await get('statement.csv?month=2099-01')];
  wallet.list = list;
  expect(refusals).toMatchObject([{ code: 'wallet_unavailable' }, { code: 'wallet_unavailable' }]);
  expect(await get('closings')).toEqual({ closings: [] });
  expect((await get('closings/2099-01/statement.csv')).status).toBe(404);
});

test('a closed statement is the same after a correction, a late settlement, a recovery and an erasure', async () => {
  await service.sql('UPDATE members SET name = $2 WHERE id = $1', [ada.memberId, NAME]);
  expect(await get('statement.csv?month=2099-01&zone=Europe/Berlin')).toContain(`ada,${NAME},2000,0,2040,0,`);
  const translated = String(await bytesOf('statement.csv?month=2099-01&zone=Europe/Berlin', 'en-XA'));
  expect(translated).toMatch(/ada,unexplained,-40,.*Ţĥé ŵáļļéţ ĥáš á ďéƀíţ óƒ 40/);
  expect(translated).toContain('wrong_balance,Ţĥé ŵáļļéţ');
  const answers = await Promise.all([close('2099-01', 'Europe/Berlin'), close(' 2099/1', 'europe/berlin')]);
  expect(answers.map(({ code }) => code).sort()).toEqual(['already_closed', undefined]);
  const kept = await bytesOf('closings/2099-01/statement.csv');
  const sha256 = createHash('sha256').update(kept).digest('hex');
  expect((await get('closings')).closings).toEqual([answers.find(({ code }) => !code)]);
  expect((await get('closings')).closings).toMatchObject([
    { month: '2099-01', to: '2099-01-31T23:00:00.000Z', by: { name: 'Fin' }, unexplained: 1, sha256 },
  ]);
  expect(kept.toString()).toContain(`Owed,Seat,Table\r\nada,,1000,${owedSeatId}`);
  expect(kept.toString()).toMatch(/wrong_balance,.*,ada\r\n/);
  expect(kept.toString()).not.toContain(NAME);

  await at('2099-02-10T12:00Z');
  const { differences } = await get('audit');
  const { id } = differences.find(({ kind }: { kind: string }) => kind === 'wrong_balance');
  expect((await post(`finance/differences/${id}/correction`, { reference: 'JE-9' })).status).toBe(204);
  expect((await post(`finance/seats/${owedSeatId}/settle-outside`, { reference: 'PAY-17' })).status).toBe(
    204,
  );
  expect(await service.get(Recovery).reconcile(new Date(clock.nowMs), { wholeWallet: true })).toMatchObject({
    transfersTakenOver: 1,
  });
  await eventually(async () => (await service.get(Recovery).pay()).seatsWaiting === 0);
  const [{ tableId }] = (await get('recoveries')).recoveries;
  expect((await post(`finance/recoveries/${tableId}/write-off`, { reference: 'JE-10' })).status).toBe(204);
  expect((await post(`admin/members/${ada.memberId}/erase`)).status).toBe(204);

  for (const path of [
    'closings/2099-01/statement.csv',
    'statement.csv?month=2099-01&zone=Europe/Berlin',
    'statement.csv?month=2099-01',
  ])
    expect((await bytesOf(path, 'en-XA')).equals(kept)).toBe(true);
  await expect(service.sql('DELETE FROM holdem_closings')).rejects.toThrow('append-only');

  const february = await get('statement.csv?month=2099-02&zone=Europe/Berlin');
  expect(february).toContain('ada,settled outside,-1000,');
  expect(february).toContain('ada,cut-off,40,');
  expect(february).toContain('2099-02-10T12:00:00.000Z,wrong_balance,ada,5,JE-9,');
  expect(february).toMatch(/,recovery_unbalanced,,-?\d+,JE-10,/);
}, 60_000);

test('a closing that the database has lost is put back, and says so', async () => {
  const [{ closings }, kept] = [await get('closings'), await bytesOf('closings/2099-01/statement.csv')];
  await service.sql('ALTER TABLE holdem_closings DISABLE TRIGGER append_only');
  await service.sql('DELETE FROM holdem_closings');
  await service.sql('ALTER TABLE holdem_closings ENABLE TRIGGER append_only');
  await service.sql(`DELETE FROM withdrawals WHERE kind = 'closing'`);
  await service.get(Withdrawals).compare();
  expect((await get('closings')).closings).toEqual([
    { ...closings[0], restoredAt: '2099-02-10T12:00:00.000Z' },
  ]);
  expect((await bytesOf('closings/2099-01/statement.csv')).equals(kept)).toBe(true);
});

test('a statement that fails halfway cannot pass for a whole one, even over HTTP/1.0', async () => {
  const path = 'statement.csv?month=2099-02';
  expect(await get(path)).toMatch(/\r\nEnd of statement\r\n$/);
  const socket = connect(Number(new URL(service.url).port), '127.0.0.1');
  const begun = once(socket, 'data');
  const failing = jest.spyOn(service.get(Statements), 'of').mockImplementation(async () => {
    await begun;
    throw new WalletFault('status', 'answered 503', 0);
  });
  socket.write(`GET /v1/finance/${path} HTTP/1.0\r\nAuthorization: Bearer ${finance.token}\r\n\r\n`);
  await expect(once(socket, 'end')).rejects.toThrow('ECONNRESET');
  expect(String(await begun)).toMatch(/^HTTP\/1.1 200/);
  failing.mockRestore();
});

test('closed months meet exactly, whatever their zones, and are one organization’s', async () => {
  await at('2099-03-02T00:00Z');
  expect(await close('2098-12')).toMatchObject({ zone: 'Europe/Berlin', to: '2098-12-31T23:00:00.000Z' });
  expect(await close('2099-02', 'UTC')).toMatchObject({
    from: '2099-01-31T23:00:00.000Z',
    to: '2099-03-01T00:00:00.000Z',
  });
  const { entries } = (await finance.http('GET', '/v1/admin/log')).body;
  expect(entries[0]).toMatchObject({ action: 'close_month', details: { month: '2099-02', zone: 'UTC' } });

  finance = await service.signIn('Spy', { org: 'other', roles: ['finance'] });
  expect(await get('closings')).toEqual({ closings: [] });
  expect((await get('closings/2099-01/statement.csv')).status).toBe(404);
  expect(await get('statement.csv?month=2099-01')).not.toContain('ada');
});
