import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setImmediate } from 'node:timers/promises';
import { afterEach, expect, test } from '@jest/globals';
import { WebSocketServer } from 'ws';
import { ENGLISH } from '../../../src/platform/index.js';
import { encodeFrame, encodeHead, type ClientFrame } from '../../../src/stomp/codec/frame.js';
import { Connection } from '../../../src/stomp/connection/connection.js';
import { StompSocket } from '../../../src/stomp/connection/socket.js';
import { frameText, RawClient } from '../raw-client.js';
import * as limits from '../../../src/stomp/limits.js';

// One connection on a real socket, with time in the test's hands and the test's own work behind it.

const EXPIRES_AT_MS = 2 ** 40;
let server: WebSocketServer;

afterEach(() => {
  for (const socket of server.clients) socket.terminate();
  server.close();
});

async function open({ rateLimits = true, handle = async (frame: ClientFrame) => void frame } = {}) {
  server = new WebSocketServer({ host: '127.0.0.1', port: 0, WebSocket: StompSocket });
  await once(server, 'listening');
  const accepted = once(server, 'connection');
  const client = await RawClient.open(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const [socket] = (await accepted) as [StompSocket];
  const seen = { dropped: [] as string[], ends: 0, write: (text: string) => void text };
  const connection = new Connection(socket, {
    rateLimits,
    dropped: (reason) => seen.dropped.push(reason),
    connect: async (_token, write) => {
      seen.write = write;
      return { t: ENGLISH, expiresAtMs: EXPIRES_AT_MS, handle, end: () => seen.ends++ };
    },
  });
  let tickMs = limits.TICK_MS;
  const pass = (ms: number) => {
    for (let passed = 0; passed < ms; passed += tickMs) connection.tick(0);
  };
  const slowDown = () => {
    if (connection.slowDown()) tickMs = limits.SLOW_TICK_MS;
    return tickMs;
  };
  const roundTrip = async () => {
    client.send('SEND', { receipt: 'alive' });
    expect((await client.next()).command).toBe('RECEIPT');
  };
  return { client, socket, connection, seen, pass, slowDown, roundTrip };
}

/** Work that waits until it is let through. */
function gated() {
  let letThrough = () => {};
  const gate = new Promise<void>((resolve) => (letThrough = resolve));
  const begun: string[] = [];
  const handle = async (frame: ClientFrame) => {
    begun.push(frame.body.toString());
    await gate;
    return undefined;
  };
  return { handle, begun, letThrough };
}

async function until(condition: () => boolean) {
  while (!condition()) await setImmediate();
}

test('a client that never sends CONNECT is dropped, heart-beats or not', async () => {
  const { client, socket, seen, pass } = await open();
  pass(limits.CONNECT_WITHIN_MS);
  client.socket.send('\n');
  await once(socket, 'message');
  expect(seen.dropped).toEqual([]);
  pass(limits.TICK_MS);
  expect(await client.error()).toMatchObject({ code: 'timed_out' });
});

test('heart-beats go out within the agreed interval', async () => {
  const { client, pass, roundTrip } = await open();
  await client.connect('t', { 'heart-beat': '0,4000' });
  pass(3000);
  await roundTrip();
  expect(client.heartBeats).toBe(0);
  pass(8000);
  await roundTrip();
  expect(client.heartBeats).toBe(2);
});

test.each([
  ['0,1000', limits.TICK_MS, 16],
  ['3000,10000', limits.TICK_MS, 1],
  ['0,4000', limits.SLOW_TICK_MS, 4],
  ['0,0', limits.SLOW_TICK_MS, 0],
])('heart-beats of %s are kept with ticks %i ms apart', async (offer, tickMs, beats) => {
  const { client, socket, pass, slowDown, roundTrip } = await open();
  expect(slowDown()).toBe(limits.TICK_MS);
  await client.connect('t', { 'heart-beat': offer });
  expect(slowDown()).toBe(tickMs);
  for (let half = 0; half < 2; half++) {
    pass(6000);
    client.socket.send('\n');
    await once(socket, 'message');
  }
  await roundTrip();
  expect(client.heartBeats).toBe(beats);
});

test('a client that promised heart-beats lives by them', async () => {
  const { client, socket, seen, pass } = await open();
  await client.connect('t', { 'heart-beat': '2000,0' });
  for (let beat = 0; beat < 3; beat++) {
    pass(5000);
    client.socket.send('\n');
    await once(socket, 'message');
  }
  expect(seen.dropped).toEqual([]);
  pass(5000 + limits.TICK_MS);
  expect(await client.error()).toMatchObject({ code: 'timed_out' });
  expect(client.heartBeats).toBe(0);
});

test.each(['0,0', '86400000,0'])(
  'a client that promised heart-beats of %s lives as long as it answers pings',
  async (offer) => {
    const { client, socket, seen, pass, slowDown } = await open();
    await client.connect('t', { 'heart-beat': offer });
    pass(limits.TICK_MS);
    slowDown();
    for (let ping = 0; ping < 3; ping++) {
      pass(limits.PING_AFTER_MS);
      await once(socket, 'pong');
    }
    expect(seen.dropped).toEqual([]);
    pass(3 * limits.PING_AFTER_MS);
    expect(await client.error()).toMatchObject({ code: 'timed_out' });
  },
);

test('messages in fragments arrive whole, and with nothing of the one before', async () => {
  const { handle, begun, letThrough } = gated();
  const { client, roundTrip } = await open({ handle });
  letThrough();
  await client.connect('t');
  for (const body of ['one', 'two']) {
    client.socket.send(`SEND\n\n${body}`, { fin: false });
    client.socket.send(' more\0');
  }
  await roundTrip();
  expect(begun).toEqual(['one more', 'two more', '']);
});

test('the connection ends with its token, however far off that is', async () => {
  const { client, connection, roundTrip } = await open();
  await client.connect('t');
  connection.tick(EXPIRES_AT_MS - 1);
  await roundTrip();
  connection.tick(EXPIRES_AT_MS);
  expect(await client.error()).toMatchObject({ code: 'token_expired' });
});

test('frames wait their turn, the socket rests meanwhile, and each receipt follows its work', async () => {
  const { handle, begun, letThrough } = gated();
  const { client, socket, pass, seen } = await open({ handle });
  await client.connect('t', { 'heart-beat': '1000,0' });
  const ids = Array.from({ length: 3 * limits.MAX_BACKLOG_FRAMES }, (_, index) => `${index}`);
  for (const id of ids) client.send('SEND', { receipt: id }, id);
  await until(() => socket.isPaused);
  pass(10_000);
  seen.write(frameText('MESSAGE'));
  expect((await client.next()).command).toBe('MESSAGE');
  expect(begun).toEqual(['0']);

  letThrough();
  for (const id of ids) expect((await client.next()).headers).toEqual({ 'receipt-id': id });
  expect(begun).toEqual(ids);
});

test('a fault of ours gets an ERROR that gives nothing away, and no receipt', async () => {
  const { client } = await open({ handle: () => Promise.reject(new Error('secret')) });
  await client.connect('t');
  client.socket.send(frameText('SEND', { receipt: 'a' }) + frameText('SEND', { receipt: 'b' }));
  const headers = await client.error();
  expect(headers).toMatchObject({ code: 'internal', 'receipt-id': 'a' });
  expect(headers.message).not.toContain('secret');
});

test('frames before a malformed one are answered first', async () => {
  const { client } = await open();
  await client.connect('t');
  client.socket.send(`${frameText('SEND', { receipt: 'a' })}SEND\nreceipt:b\nno colon\n\n\0`);
  expect((await client.next()).headers).toEqual({ 'receipt-id': 'a' });
  expect(await client.error()).toMatchObject({ code: 'malformed_frame', 'receipt-id': 'b' });
});

test('the frame allowance refills with time, and a flood past it is refused', async () => {
  const { client, pass, roundTrip } = await open();
  await client.connect('t');
  client.socket.send(frameText('SEND').repeat(limits.FRAME_BURST - 2));
  await roundTrip();
  pass(1000);
  client.socket.send(frameText('SEND').repeat(limits.FRAMES_PER_SECOND - 1));
  await roundTrip();
  client.send('SEND', { receipt: 'one too many' });
  expect(await client.error()).toMatchObject({ code: 'rate_limited', 'receipt-id': 'one too many' });
});

test('with rate limits off, a flood is served', async () => {
  const { client, roundTrip } = await open({ rateLimits: false });
  await client.connect('t');
  client.socket.send(frameText('SEND').repeat(10 * limits.FRAME_BURST));
  await roundTrip();
});

test('a message arrives whole on either side of each length at which its header changes', async () => {
  const { client, seen } = await open();
  await client.connect('t');
  for (const length of [125, 126, 65_535, 65_536, 200_000]) {
    const body = 'x'.repeat(length - 'MESSAGE\n\n\0'.length);
    seen.write(`MESSAGE\n\n${body}\0`);
    expect((await client.next()).body).toBe(body);
  }
  seen.write(encodeFrame(encodeHead('MESSAGE', { subscription: 'é🂡' }), 'Zoë', ' 🂡'));
  expect(await client.next()).toMatchObject({
    headers: { subscription: 'é🂡', 'content-length': '9' },
    body: 'Zoë 🂡',
  });
});

test('a client that does not read is cut off at the send buffer', async () => {
  const { client, connection, seen } = await open();
  await client.connect('t');
  client.socket.pause();
  const frame = frameText('MESSAGE', {}, 'x'.repeat(100_000));
  for (let sent = 0; sent < 500; sent++) seen.write(frame);
  await connection.ended;
  expect(seen).toMatchObject({ dropped: ['slow_reader'], ends: 1 });
  client.socket.terminate();
});

test('frames sent just before the client vanished still count, and the session ends after them', async () => {
  const { handle, begun, letThrough } = gated();
  const { client, socket, connection, seen } = await open({ handle });
  await client.connect('t');
  client.socket.send(frameText('SEND', {}, 'a') + frameText('SEND', {}, 'b'));
  client.socket.close();
  await once(socket, 'close');
  expect(seen.ends).toBe(0);
  letThrough();
  await connection.ended;
  expect([begun, seen.ends]).toEqual([['a', 'b'], 1]);
});

test('going away finishes the work in hand, then closes with 1001', async () => {
  const { handle, begun, letThrough } = gated();
  const { client, connection } = await open({ handle });
  await client.connect('t');
  client.send('SEND', { receipt: 'a' });
  await until(() => begun.length > 0);
  connection.goAway();
  letThrough();
  expect(await client.closed).toBe(1001);
  expect(client.unread.map((frame) => frame.command)).toEqual(['RECEIPT']);
});

test('DISCONNECT gets its receipt, and nothing after it is played', async () => {
  const { handle, begun, letThrough } = gated();
  letThrough();
  const { client } = await open({ handle });
  await client.connect('t');
  client.socket.send(frameText('DISCONNECT', { receipt: 'bye' }) + frameText('SEND', {}, 'late'));
  expect(await client.closed).toBe(1000);
  expect(client.unread).toMatchObject([{ headers: { 'receipt-id': 'bye' } }]);
  expect(begun).not.toContain('late');
});
