import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Ids } from '../../../../src/platform/index.js';
import type { TableFrame } from '../../../../src/protocol/index.js';
import { TablePlay } from '../../../../src/tables/index.js';
import { DAY_MS, foundLeague } from '../../../leagues/support.js';
import { interceptWallet } from '../../../support/money/faulty-wallet.js';
import { buyIn, frameOf, leave, openTable } from '../../../support/players/game.js';
import type { Person, Service } from '../../../support/service.js';
import { eventually } from '../../../support/wait.js';

/** Whatever people type is in Cyrillic, which tells it from our own words. */
export const NAMES = [
  'Анна',
  'Борис',
  'Вера',
  'Глеб',
  'Дарья Константинопольская',
  'Егор',
  'Жанна',
  'Зоя',
  'Иван',
  'Юлия',
];
export const REMARK = 'Пицца в восемь';

export type Company = Awaited<ReturnType<typeof foundCompany>>;

async function ask(person: Person, ...request: Parameters<Person['http']>) {
  const { status, body } = await person.http(...request);
  assert(status < 300, `${request[1]}: ${JSON.stringify(body)}`);
  return body;
}

const SLOW = { actionSeconds: undefined, nextDealSeconds: 0, slow: { turnHours: 8, zone: 'Asia/Tokyo' } };

const inDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString();

/** Something for every section of every page. A tour changes none of it, and no clock runs out on it. */
export async function foundCompany(service: Service) {
  // The same cards in every run, and no pot is split.
  service.get(Ids).nonce = () => '19'.repeat(16);
  const org = 'фирма';
  const host = await service.signIn(NAMES[0], { org, roles: ['admin', 'finance'] });
  const [player, erased, newcomer, unpaid] = await Promise.all(
    NAMES.slice(1, 5).map((name) => service.signIn(name, { org })),
  );
  const three = [host, player, erased];

  async function open(people: Person[], options: { entry?: number; [option: string]: unknown }) {
    const tableId = await openTable(people[0], {
      conversationId: 'общий',
      actionSeconds: 300,
      nextDealSeconds: 60,
      ...options,
    });
    for (const person of people) await buyIn(person, tableId, { buyIn: options.entry ?? 1000 });
    return tableId;
  }
  const order = (tableId: string, verb: string) => ask(host, 'POST', `/v1/tables/${tableId}/${verb}`);

  /** Closes a game once its first hand has been called down at `tableId`. */
  async function finish(gameId: string, tableId = gameId) {
    const turnNow = async () => (await frameOf(host, tableId)).view.turn;
    await eventually(async () => (await turnNow()) !== null);
    for (let turn = await turnNow(); turn; turn = await turnNow()) {
      const mover = three.find(({ memberId }) => memberId === turn.memberId)!;
      const { seq, you }: TableFrame = await frameOf(mover, tableId);
      const type = (['call', 'check', 'show'] as const).find((each) =>
        you.legal.some((move) => move.type === each),
      )!;
      await service.get(TablePlay).act(mover.member, tableId, { seq, type });
    }
    await order(gameId, 'close');
    await eventually(async () => (await frameOf(host, gameId)).view.status === 'closed');
    return gameId;
  }

  const schedule = { weekday: 'thursday', time: '17:00', zone: 'Europe/Berlin' };
  const { leagueId } = await foundLeague(host, { name: 'Лига', conversationId: 'общий', schedule });
  const closed = await open([host, erased], { leagueId, name: 'Четверг', startsAt: inDays(1) });
  await order(closed, 'start');
  await finish(closed);
  const sitAndGo = await open(three, { leagueId, name: 'Кубок', mode: 'tournament', entry: 100 });
  await order(sitAndGo, 'start');
  await finish(sitAndGo);

  const field = {
    mode: 'tournament',
    game: 'omaha',
    entry: 100,
    maxEntries: 50,
    bounty: 20,
    lateLevels: 2,
    reEntries: 1,
  };
  const over = await open(three, field);
  await order(over, 'start');
  await finish(
    over,
    await eventually(async () => (await ask(host, 'GET', `/v1/tournaments/${over}/me`)).tableId ?? false),
  );
  const registering = await open([host, player], { ...field, startsAt: inDays(2) });
  await ask(host, 'PUT', `/v1/tournaments/${registering}/co-hosts`, { memberIds: [player.memberId] });
  const paused = await open([host, player], field);
  for (const verb of ['pause', 'start']) await order(paused, verb);

  const scheduled = await open([host, player], {
    startsAt: inDays(2),
    endsAt: inDays(3),
    allowStraddle: true,
    allowRunItTwice: true,
  });
  const slow = await open([host, player], SLOW);
  const empty = await openTable(host, { conversationId: 'общий', startsAt: inDays(2) });
  const full = await open([player, erased], { ...SLOW, seats: 2, startsAt: inDays(2) });
  await ask(host, 'POST', `/v1/tables/${full}/waiting-list`);
  await leave(erased, full);

  interceptWallet(service, async (apply, { subject, direction }) =>
    subject === unpaid.member.subject && direction === 'credit' ? { outcome: 'conflict' } : apply(),
  );
  await leave(unpaid, await open([unpaid], {}));
  await service.sql(
    `INSERT INTO holdem_chip_flows SELECT table_id, org, at, member_id, $1, 1, 950, 95, 902500, 1, 95, 1
     FROM holdem_ledger WHERE member_id <> $1 LIMIT 1`,
    [player.memberId],
  );
  await service.sql('UPDATE wallet.accounts SET balance = balance + 500 WHERE subject = $1', [
    player.member.subject,
  ]);

  await ask(host, 'POST', '/v1/admin/grants', { memberId: player.memberId, amount: 1500, reason: REMARK });
  await ask(host, 'POST', '/v1/admin/grants/everyone', { amount: 25, reason: REMARK, grantId: randomUUID() });
  await ask(host, 'PATCH', '/v1/admin/limits', { maxBuyIn: 5000 });
  await ask(host, 'PUT', '/v1/admin/house-rules', { maxBigBlind: 100 });
  for (const dailyLoss of [50_000, 90_000]) await ask(host, 'PATCH', '/v1/me/limits', { dailyLoss });
  await ask(host, 'POST', `/v1/admin/members/${erased.memberId}/erase`);
  await ask(host, 'POST', '/v1/finance/closings', {
    month: `${new Date().getFullYear() - 1}-05`,
    zone: 'UTC',
  });
  await ask(host, 'POST', '/v1/finance/audit');

  const oneTable = await open([host, player], { mode: 'tournament', entry: 100 });
  const tables = { registering: oneTable, closed, sitAndGo, scheduled, slow, empty };
  return { host, player, newcomer, leagueId, tables, tournaments: { registering, paused, over } };
}
