import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, test } from '@jest/globals';
import { Controller, Get, Header, Module, Post } from '@nestjs/common';
import { WebSocket } from 'ws';
import { Members, RequireRole } from '../../src/identity/index.js';
import { SecurityEvent, SecurityLogPage } from '../../src/protocol/index.js';
import { Bound } from '../../src/security-log/bounds.js';
import { SecurityEntries, SecurityLog } from '../../src/security-log/index.js';
import { foundLeague } from '../leagues/support.js';
import { buyIn, openTable } from '../support/players/game.js';
import { startService, type Answer, type Person, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';

@Controller('v1/forgetful')
@RequireRole('finance')
class ForgetfulController {
  @Post(':seatId')
  act() {}

  @Get('report')
  read() {}

  @Get('file')
  @Header('Content-Disposition', 'attachment')
  download() {}
}

@Module({ controllers: [ForgetfulController] })
class ForgetfulModule {}

let service: Service, org: string, admin: Person;

// At `warn`, which must drop none of the lines that these tests look for.
beforeAll(async () => {
  service = await startService({
    tickers: false,
    modules: [ForgetfulModule],
    env: { LOG_LEVEL: 'warn', TRUSTED_PROXIES: 'loopback' },
  });
});
beforeEach(async () => {
  org = randomUUID();
  admin = await service.signIn('Admin', { org, roles: ['admin', 'finance'] });
});
afterAll(() => service.stop());

const page = async (query: string) =>
  SecurityLogPage.parse((await admin.http('GET', `/v1/admin/security-log?${query}`)).body);
const entries = async (query: string) => (await page(query)).entries;
const lines = () => service.logs.map((line) => JSON.parse(line)).filter(({ log }) => log === 'security');
const idOf = ({ headers }: Pick<Answer, 'headers'>) => headers.get('x-request-id');

test('every route that needs a role leaves an entry and a line', async () => {
  const { paths } = (await service.http('GET', '/openapi.json')).body;
  const routes = Object.entries<Answer['body']>(paths).flatMap(([path, methods]) =>
    Object.entries<Answer['body']>(methods)
      .filter(
        ([, { responses }]) =>
          /^\/v1\/(admin|finance)\//.test(path) || /lacks the/.test(responses[403]?.description),
      )
      .map(([method]) => [method.toUpperCase(), path]),
  );
  expect(routes.length).toBeGreaterThan(30);
  const missing = [];
  for (const [method, path] of routes) {
    const caller = await service.signIn(`${method} ${path}`, { org, roles: ['admin', 'finance'] });
    const address = path.replace(/\{\w+\}/g, randomUUID());
    const requestId = idOf(await caller.http(method, address, method === 'GET' ? undefined : {}));
    // A download's entry may follow its last byte.
    const logged = await eventually(
      () => lines().some((line) => line.requestId === requestId && line.actorId === caller.memberId),
      { timeoutMs: 3000 },
    ).catch(() => false);
    if (!logged) missing.push(`${method} ${path}`);
    await eventually(
      async () =>
        (await service.sql('SELECT FROM holdem_security_log WHERE actor_id = $1', [caller.memberId])).length >
        0,
    );
  }
  expect(missing).toEqual([]);
});

test('a route that records nothing itself is recorded all the same, and a report that is read again only once', async () => {
  const memberId = admin.memberId;
  await admin.http('POST', `/v1/forgetful/a-name?memberId=${memberId}&secret=hunter2`);
  for (const path of ['file', 'report', 'report']) await admin.http('GET', `/v1/forgetful/${path}`);
  await admin.http('POST', '/v1/finance/audit');
  const found = await entries('category=action,export,read');
  expect(found.map(({ action, details }) => [action, details])).toEqual([
    ['run_audit', {}],
    ['read_report', { method: 'GET', route: '/v1/forgetful/report' }],
    ['other_export', { method: 'GET', route: '/v1/forgetful/file' }],
    ['other_action', { method: 'POST', route: '/v1/forgetful/:seatId' }],
  ]);
  expect(found[3].member).toEqual({ memberId, name: 'Admin' });
});

test('a line has the names that a SIEM goes by', async () => {
  const { memberId } = await service.signIn('Leaver', { org });
  const requestId = idOf(await admin.http('POST', `/v1/admin/members/${memberId}/deactivate`));
  expect(lines().findLast(({ event }) => event === 'deactivate')).toMatchObject({
    level: 'info',
    category: 'action',
    outcome: 'success',
    org,
    actorId: admin.memberId,
    memberId,
    address: '127.0.0.1',
    requestId,
  });
  expect(await entries(`requestId=${requestId}&category=action`)).toMatchObject([{ action: 'deactivate' }]);
});

test('signing in and out is logged, and so is a link that is used again', async () => {
  const ann = await service.signIn('Ann', { org });
  const code = (await ann.http('POST', '/v1/sign-in/links', { path: '/lobby' })).body.url.split('=').at(-1);
  const session = (method: string, cookie = '') =>
    fetch(`${service.url}/v1/sign-in/session`, {
      method,
      headers: { origin: service.url, 'content-type': 'application/json', cookie },
      body: JSON.stringify({ code }),
    });
  await session('DELETE', (await session('POST')).headers.get('set-cookie')!.split(';')[0]);
  const requestId = idOf(await session('POST'));
  expect(await entries(`memberId=${ann.memberId}`)).toMatchObject([
    { action: 'sign_out' },
    { action: 'sign_in', details: { via: 'link' } },
    { action: 'issue_link' },
  ]);
  expect(lines().findLast(({ category }) => category === 'refusal')).toMatchObject({
    event: 'refuse_sign_in',
    outcome: 'failure',
    requestId,
  });
  expect(service.logs.join()).not.toContain(code);
});

test('roles are logged when they differ from the last time', async () => {
  for (const roles of [[], ['finance'], ['finance'], ['finance', 'admin'], []] as const)
    await (await service.signIn('Ann', { org, roles: [...roles] })).http('GET', '/v1/me');
  const { memberId } = await service.signIn('Ann', { org });
  expect(
    (await entries(`action=change_roles&memberId=${memberId}`)).map(({ details }) => details),
  ).toMatchObject([
    { from: 'admin,finance', to: '' },
    { from: 'finance', to: 'admin,finance' },
    { from: '', to: 'finance' },
  ]);
});

test("linking a chat account to a company's is logged, whichever comes first", async () => {
  const members = service.get(Members);
  const inChat = (userId: string, verifiedEmail?: string) =>
    members.fromChat({ org, platform: 'slack', userId, name: userId, verifiedEmail });
  const signIn = (subject: string) =>
    members.ensure({ org, subject, verifiedEmail: `${subject}@acme.example` });
  await inChat('ann', 'ann@acme.example');
  const ann = await signIn('ann');
  const [bo, cy] = [await signIn('bo'), await signIn('cy')];
  await inChat('cy');
  for (const name of ['bo', 'bo', 'cy', 'cy']) await inChat(name, `${name}@acme.example`);
  const linked = await entries('action=link_accounts');
  expect(linked.map(({ member }) => member?.memberId)).toEqual([cy.id, bo.id, ann.id]);
});

test("refusals are logged, but not those by a person's own limits", async () => {
  const [ann, bo] = [await service.signIn('Ann', { org }), await service.signIn('Bo', { org })];
  const tableId = await openTable(ann);
  await ann.http('PATCH', '/v1/me/limits', { maxBuyIn: 1 });
  expect((await buyIn(ann, tableId)).body.code).toBe('limit_reached');
  await ann.http('GET', '/v1/finance/ledger');
  const socket = new WebSocket(`${service.url.replace('http', 'ws')}/stomp`, ['v12.stomp']);
  await once(socket, 'open');
  socket.send(`CONNECT\naccept-version:1.2\nAuthorization:Bearer ${ann.token}\n\n\0`);
  socket.send(`SUBSCRIBE\nid:1\ndestination:/topic/holdem.member.${bo.memberId}\n\n\0`);
  await once(socket, 'close');
  await admin.http('POST', `/v1/admin/members/${bo.memberId}/deactivate`);
  await bo.http('GET', '/v1/me');
  await eventually(async () =>
    expect(await entries('category=refusal')).toMatchObject([
      { actor: { name: 'Bo' }, details: { code: 'deactivated', status: 401 } },
      { actor: { name: 'Ann' }, details: { code: 'forbidden', via: 'stomp' } },
      { actor: { name: 'Ann' }, details: { code: 'forbidden', route: '/v1/finance/ledger' } },
    ]),
  );
});

test.each([
  ['unauthorized', () => 'no-token'],
  ['forbidden', () => admin.token],
])(
  "a socket that is %s is logged with its address, by the trusted proxy's word alone",
  async (code, token) => {
    const headers = { 'X-Forwarded-For': '198.51.100.1, 203.0.113.7' };
    const socket = new WebSocket(`${service.url.replace('http', 'ws')}/stomp`, { headers });
    await once(socket, 'open');
    socket.send(
      `CONNECT\naccept-version:1.2\nAuthorization:Bearer ${token()}\n\n\0SEND\ndestination:/topic/all\n\n\0`,
    );
    await once(socket, 'close');
    expect(lines().findLast(({ details }) => details.via === 'stomp')).toMatchObject({
      address: '203.0.113.7',
      details: { code },
    });
  },
);

test('a stranger who is refused gets a line and no row', async () => {
  const requestId = idOf(await service.http('GET', '/v1/me'));
  await eventually(() =>
    lines().some((line) => line.requestId === requestId && line.details.code === 'unauthorized'),
  );
  expect(await service.sql('SELECT FROM holdem_security_log WHERE request_id = $1', [requestId])).toEqual([]);
});

test("a flood of refusals is cut short, and does not hide a colleague's", async () => {
  const [ann, bo] = [await service.signIn('Ann', { org }), await service.signIn('Bo', { org })];
  const refuse = ({ member }: Person) =>
    service.get(SecurityLog).refuse(member, 'refuse_request', { code: 'forbidden' });
  await Promise.all(Array.from({ length: 5000 }, () => refuse(ann)));
  await refuse(bo);
  const found = await entries('category=refusal');
  expect(found).toHaveLength(21);
  expect(found[0]).toMatchObject({ actor: { name: 'Bo' }, details: { omitted: 4980 } });
  expect(lines().filter(({ actorId }) => actorId === ann.memberId).length).toBeLessThan(100);
});

test('many sources together are bounded too', () => {
  const bound = new Bound({ perSecond: 1, burst: 2 }, { perSecond: 1, burst: 3 });
  expect([...'abcde'].map((source) => bound.admit('acme', source, 0))).toEqual([0, 0, 0, null, null]);
  expect([bound.admit('other', 'a', 0), bound.admit('acme', 'f', 1000)]).toEqual([0, 2]);
});

test('pages follow on, old entries can be erased and recent ones cannot', async () => {
  await service.sql(
    `INSERT INTO holdem_admin_log (org, at, actor_id, action, details)
     SELECT $1, '2020-03-01T23:30Z', $2, 'run_audit', '{}' FROM generate_series(1, 60)`,
    [org, admin.memberId],
  );
  const query = 'from=2020-03-02&to=2020-03-03&zone=Europe/Berlin';
  const first = await page(query);
  const second = await page(`${query}&cursor=${first.next}`);
  expect([first.entries.length, second.entries.length, second.next]).toEqual([50, 10, null]);
  expect(await entries('from=2020-03-02&to=2020-03-03')).toEqual([]);
  expect((await admin.http('GET', '/v1/admin/security-log?category=acts')).body.detail).toContain('action');

  await service.get(SecurityEntries).eraseSome(Date.now() + 86_400_000);
  expect(await entries(query)).toEqual([]);
  expect(await entries('action=change_roles')).toHaveLength(1);
  for (const change of ['DELETE FROM holdem_security_log', "UPDATE holdem_security_log SET org = ''"])
    await expect(service.sql(change)).rejects.toThrow('append-only');
});

test("an admin's look at a private league is logged, and at an open one is not", async () => {
  const founder = await service.signIn('Founder', { org });
  const [open, hidden] = [await foundLeague(founder), await foundLeague(founder, { visibility: 'invited' })];
  for (const path of [open.path, hidden.path, `${hidden.path}/standings`])
    for (const reader of [founder, admin]) expect((await reader.http('GET', path)).status).toBe(200);
  expect(await entries('action=look_at_league')).toMatchObject([
    { actor: { name: 'Admin' }, details: { leagueId: hidden.leagueId } },
  ]);
});

test('the docs name every event', () => {
  const page = readFileSync(new URL('../../docs/operators/logs.md', import.meta.url), 'utf8');
  expect(SecurityEvent.options.filter((event) => !page.includes(`\`${event}\``))).toEqual([]);
});
