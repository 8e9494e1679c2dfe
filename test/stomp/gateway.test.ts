import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, expect, jest, test } from '@jest/globals';
import { Tokens } from '../../src/identity/index.js';
import { PSEUDO_LOCALE } from '../../src/language/index.js';
import { Pool } from '../../src/platform/database/pool.js';
import { DatabaseUnavailable, wordsIn } from '../../src/platform/index.js';
import { memberSubject, tableDestination, type TableVerb } from '../../src/protocol/index.js';
import { startService, type Person, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';
import { frameText, RawClient } from './raw-client.js';
import * as limits from '../../src/stomp/limits.js';

let service: Service;
let ada: Person;
let bo: Person;
let tableId: string;
const clients: RawClient[] = [];

beforeAll(async () => {
  service = await startService({ tickers: false });
  [ada, bo] = [await service.signIn('Ada'), await service.signIn('Bo')];
  const table = { conversationId: 'c', smallBlind: 5, bigBlind: 10, visibility: 'organization' };
  tableId = (await ada.http('POST', '/v1/tables', table)).body.tableId;
});
afterEach(() => {
  jest.restoreAllMocks();
  for (const client of clients.splice(0)) client.socket.close();
});
afterAll(() => service.stop());

async function open(subprotocols?: string[], at = service) {
  const client = await RawClient.open(`${at.url.replace('http', 'ws')}/stomp`, subprotocols);
  clients.push(client);
  return client;
}

async function subscribed(person: Person, at = service) {
  const client = await open(undefined, at);
  await client.connect(person.token);
  client.send('SUBSCRIBE', { id: 's', destination: memberSubject(person.memberId), receipt: 'r' });
  expect((await client.next()).command).toBe('RECEIPT');
  return client;
}

/** Sends, and gives the bodies of the messages that arrived ahead of the receipt. */
async function ask(client: RawClient, verb: TableVerb, body = '{}', table = tableId) {
  client.send('SEND', { destination: tableDestination(table, verb), receipt: 'r' }, body);
  const bodies = [];
  for (let frame = await client.next(); frame.command !== 'RECEIPT'; frame = await client.next()) {
    expect(frame.command).toBe('MESSAGE');
    bodies.push(JSON.parse(frame.body));
  }
  return bodies;
}

test.each([
  [['v10.stomp', 'v11.stomp', 'v12.stomp'], 'v12.stomp'],
  [[], ''],
])('offering the subprotocols %j gives %j', async (offered, chosen) => {
  expect((await open(offered)).socket.protocol).toBe(chosen);
});

test('a STOMP frame in binary pieces, with CRLF and a lower-case header, connects', async () => {
  const client = await open();
  const bytes = Buffer.from(
    `STOMP\r\naccept-version:1.0, 1.2\r\nauthorization: bearer ${ada.token}\r\n\r\n\0`,
  );
  for (let start = 0; start < bytes.length; start += 7) client.socket.send(bytes.subarray(start, start + 7));
  expect(await client.next()).toMatchObject({ command: 'CONNECTED', headers: { version: '1.2' } });
});

test.each([
  ['an older version', { 'accept-version': '1.0,1.1' }, { code: 'unsupported', version: '1.2' }],
  ['a bad heart-beat', { 'heart-beat': 'often' }, { code: 'malformed_frame' }],
  ['a bad token', { Authorization: 'Bearer a.b.c' }, { code: 'unauthorized' }],
  ['no token', { Authorization: '' }, { code: 'unauthorized' }],
])('CONNECT with %s is refused', async (_name, headers, expected) => {
  const client = await open();
  expect(await client.connect(ada.token, headers)).toMatchObject({ command: 'ERROR', headers: expected });
  await client.closed;
});

test('nothing is served before CONNECT', async () => {
  const client = await open();
  client.send('SUBSCRIBE', { id: '1', destination: memberSubject(ada.memberId) });
  expect(await client.error()).toMatchObject({ code: 'unauthorized' });
});

test('heart-beats flow until the token expires', async () => {
  const client = await open();
  const token = await service.get(Tokens).issue({ org: 'acme', subject: 'Ada' }, 4);
  expect((await client.connect(token, { 'heart-beat': '0,1' })).command).toBe('CONNECTED');
  expect(await client.error()).toMatchObject({ code: 'token_expired' });
  expect(client.heartBeats).toBeGreaterThan(0);
});

test.each([
  ['SUBSCRIBE', '/topic/holdem.member.BO'],
  ['SUBSCRIBE', '/topic/holdem.member.*'],
  ['SUBSCRIBE', '/topic/holdem.member.#'],
  ['SUBSCRIBE', '/topic/**'],
  ['SUBSCRIBE', '/topic/holdem.member.ADA.>'],
  ['SUBSCRIBE', '/topic/holdem.member.ADA/../holdem.member.BO'],
  ['SUBSCRIBE', '/topic/holdem.table.TABLE'],
  ['SUBSCRIBE', '/app/holdem.table.TABLE.watch'],
  ['SEND', '/topic/holdem.member.BO'],
  ['SEND', '/topic/holdem.member.ADA'],
  ['SEND', '/topic/holdem.table.TABLE.act'],
  ['SEND', '/app/holdem.table.*.watch'],
  ['SEND', '/app/holdem.table.TABLE.deal'],
  ['SEND', '/app/holdem.table.TABLE.act.more'],
])('Ada may not %s %s, and Bo hears nothing of it', async (command, pattern) => {
  const [client, other] = [await subscribed(ada), await subscribed(bo)];
  const destination = pattern
    .replace('ADA', ada.memberId)
    .replace('BO', bo.memberId)
    .replace('TABLE', tableId);
  client.send(command, { id: '2', destination, receipt: 'x' }, command === 'SEND' ? '{"type":"table"}' : '');
  expect(await client.error()).toMatchObject({ code: 'forbidden', 'receipt-id': 'x' });
  expect(await ask(other, 'unwatch')).toEqual([]);
});

test.each([
  ['nonsense', 'hello there', 'malformed_frame'],
  ['text that is not UTF-8', Buffer.of(0xff), 'malformed_frame'],
  ['a SEND to nowhere', frameText('SEND'), 'malformed_frame'],
  ['a second CONNECT', frameText('CONNECT'), 'malformed_frame'],
  ['a large frame', frameText('SEND', {}, 'x'.repeat(limits.MAX_FRAME_BYTES)), 'frame_too_large'],
  ['a huge message', frameText('SEND', {}, 'x'.repeat(5_000_000)), 'frame_too_large'],
  ['BEGIN', frameText('BEGIN', { transaction: 't' }), 'unsupported'],
  ['ACK', frameText('ACK', { id: '1' }), 'unsupported'],
])('%s gets ERROR and closes that connection alone', async (_name, data, code) => {
  const [client, other] = [await subscribed(ada), await subscribed(ada)];
  client.socket.send(data, { binary: false });
  expect(await client.error()).toMatchObject({ code });
  expect(await ask(other, 'watch')).toMatchObject([{ type: 'table', tableId }]);
});

test.each([
  ['client ack', [{ id: 'a', ack: 'client' }], 'unsupported'],
  ['an id in use', [{ id: 's' }], 'malformed_frame'],
  [
    'one too many',
    Array.from({ length: limits.MAX_SUBSCRIPTIONS }, (_, id) => ({ id: `${id}` })),
    'too_many_subscriptions',
  ],
])('SUBSCRIBE with %s is refused', async (_name, subscriptions, code) => {
  const client = await subscribed(ada);
  for (const headers of subscriptions) {
    client.send('SUBSCRIBE', { destination: memberSubject(ada.memberId), ...headers });
  }
  expect(await client.error()).toMatchObject({ code });
});

test("another organization's table is refused just like one that does not exist", async () => {
  const client = await subscribed(await service.signIn('Ada', { org: 'rival' }));
  for (const table of [tableId, randomUUID(), 'nonsense']) {
    for (const [verb, body] of [
      ['watch', '{}'],
      ['act', '{"seq":0,"type":"timeout"}'],
      ['seat', '{}'],
    ] as const) {
      expect(await ask(client, verb, body, table)).toEqual([
        { type: 'refused', tableId: table, seq: null, code: 'not_found', message: expect.any(String) },
      ]);
    }
  }
});

test.each([
  ['act', 'fold', 'body'],
  ['act', '[]', 'body'],
  ['act', '', 'type'],
  ['act', '{"seq":1,"type":"cheat"}', 'type'],
  ['act', '{"type":"fold"}', 'seq'],
  ['act', '{"seq":1,"type":"raise","to":-5}', 'to'],
  ['act', '{"seq":1,"type":"raise","to":10.5}', 'to'],
  ['act', '{"seq":1,"type":"raise","to":"20"}', 'to'],
  ['act', '{"seq":1,"type":"raise","to":1e300}', 'to'],
  ['seat', '{"sittingOut":"yes"}', 'sittingOut'],
] as const)('%s with the body %j is refused, naming %s', async (verb, body, field) => {
  expect(await ask(await subscribed(ada), verb, body)).toMatchObject([
    { type: 'refused', code: 'invalid_request', message: expect.stringMatching(`^${field}: `) },
  ]);
});

test('a watcher gets each change until they unwatch or unsubscribe', async () => {
  const [watching, unwatched, unsubscribed] = [
    await subscribed(ada),
    await subscribed(ada),
    await subscribed(ada),
  ];
  for (const client of [unwatched, unsubscribed, watching]) {
    expect(await ask(client, 'watch', '', tableId.toUpperCase())).toMatchObject([{ type: 'table', tableId }]);
  }
  await ask(unwatched, 'unwatch');
  unsubscribed.send('UNSUBSCRIBE', { id: 's', receipt: 'r' });
  await unsubscribed.next();

  const zoe = await service.signIn('Zoë 🂡');
  await zoe.http('POST', `/v1/tables/${tableId}/seats`, { buyIn: 500 });
  const { headers, body } = await watching.next();
  expect(body).toContain(zoe.name);
  expect(headers).toMatchObject({
    subscription: 's',
    destination: memberSubject(ada.memberId),
    'message-id': '2',
    'content-length': `${Buffer.byteLength(body)}`,
  });
  expect([await ask(unwatched, 'unwatch'), await ask(unsubscribed, 'unwatch')]).toEqual([[], []]);
});

test('a connection watches only so many tables', async () => {
  const unlimited = await startService({ tickers: false, env: { RATE_LIMITS: 'off' } });
  try {
    const host = await unlimited.signIn('Host');
    const client = await subscribed(host, unlimited);
    const watchNew = async () => {
      const { body } = await host.http('POST', '/v1/tables', {
        conversationId: 'c',
        smallBlind: 1,
        bigBlind: 2,
      });
      return (await ask(client, 'watch', '{}', body.tableId))[0];
    };
    const first = await watchNew();
    for (let count = 1; count < limits.MAX_WATCHED_TABLES; count++)
      expect((await watchNew()).type).toBe('table');
    expect(await watchNew()).toMatchObject({ code: 'too_many_tables' });
    await ask(client, 'unwatch', '{}', first.tableId);
    expect((await watchNew()).type).toBe('table');

    // The same pod shows that the limit on connections is lifted, and how a shutdown closes them.
    for (let count = 0; count < limits.MAX_CONNECTIONS_PER_MEMBER; count++) await subscribed(host, unlimited);
  } finally {
    await unlimited.stop();
  }
  expect(new Set(await Promise.all(clients.map((client) => client.closed)))).toEqual(new Set([1001]));
});

test('a member has only so many connections, and gets one back by closing another', async () => {
  const cy = await service.signIn('Cy');
  for (let count = 0; count < limits.MAX_CONNECTIONS_PER_MEMBER; count++) await subscribed(cy);
  expect((await (await open()).connect(cy.token)).headers.code).toBe('too_many_connections');
  await subscribed(bo);
  clients[0]?.socket.close();
  await eventually(async () => (await (await open()).connect(cy.token)).command === 'CONNECTED');
});

test('while the database is away a move is refused for now, and the connection stays', async () => {
  const client = await subscribed(ada);
  const away = jest.spyOn(service.get(Pool), 'borrow').mockRejectedValue(new DatabaseUnavailable('away'));
  expect(await ask(client, 'act', '{"seq":0,"type":"fold"}')).toMatchObject([{ code: 'unavailable' }]);
  const newcomer = await service.get(Tokens).issue({ org: 'acme', subject: 'new' }, 60);
  expect((await (await open()).connect(newcomer)).headers.code).toBe('unavailable');
  away.mockRestore();
  expect(await ask(client, 'watch')).toMatchObject([{ type: 'table' }]);
});

test('refusals and errors are in the language that the member chose, or else in that of the upgrade', async () => {
  const pseudo = wordsIn(PSEUDO_LOCALE);
  const openIn = async (languages: string) => {
    const url = `${service.url.replace('http', 'ws')}/stomp`;
    clients.push(await RawClient.open(url, undefined, { headers: { 'Accept-Language': languages } }));
    return clients.at(-1)!;
  };
  const cy = await service.signIn('Cy');
  const messagesIn = async (languages: string) => {
    const client = await openIn(languages);
    await client.connect(cy.token);
    client.send('SUBSCRIBE', { id: 's', destination: memberSubject(cy.memberId) });
    const [ofRules] = await ask(client, 'seat');
    const [ofSchema] = await ask(client, 'act', '{"seq":0,"type":"raise","to":1.5}');
    return [ofRules.message, ofSchema.message];
  };
  expect(await messagesIn('sv, en-XA')).toEqual([
    pseudo('rule.not_seated'),
    `to: ${pseudo('refusal.field.wholeChips')}`,
  ]);
  expect((await (await openIn('en-XA')).connect('a.b.c')).body).toBe(pseudo('problem.token.badSignature'));

  expect((await cy.http('PUT', '/v1/me/language', { chosen: 'en' })).status).toBe(204);
  expect(await messagesIn('de')).toEqual([
    'You have no seat at this table.',
    'to: must be a whole number of chips',
  ]);
});
