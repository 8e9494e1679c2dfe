import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { Body, Controller, Get, Module, Param, Post, Query } from '@nestjs/common';
import { z } from 'zod';
import { Public } from '../../../src/identity/index.js';
import { verbatim } from '../../../src/language/index.js';
import {
  Answers,
  Database,
  DatabaseUnavailable,
  Ids,
  Problem,
  Settings,
  statement,
} from '../../../src/platform/index.js';
import { ProblemDocument } from '../../../src/protocol/index.js';
import { startService, type Service } from '../../support/service.js';

const Bet = z.object({ bet: z.object({ chips: z.int().min(1) }) });
const ECHO = statement<[string], unknown>('test.echo', 'SELECT $1::text AS text');

@Public()
@Controller()
class SampleController {
  readonly publicUrl: string;

  constructor(
    private readonly database: Database,
    settings: Settings,
  ) {
    this.publicUrl = settings.publicUrl;
  }

  @Post('v1/sample/:id')
  @Answers(201, Bet, 'The same bet.')
  @Answers(409, 'Too late.')
  bet(@Param('id', { schema: z.uuid() }) _id: string, @Body({ schema: Bet }) body: unknown) {
    return body;
  }

  @Get('v1/echo')
  echo(@Query({ schema: z.object({ text: z.string() }) }) { text }: { text: string }) {
    return this.database.run(ECHO, text);
  }

  @Get('v1/throw/:what')
  fail(
    @Param('what') what: string,
    @Query({ schema: z.object({ code: z.string().optional() }) }) query: object,
  ) {
    if (what === 'problem') throw new Problem(429, 'slow_down', verbatim('Wait.'), { retryAfterSeconds: 7 });
    if (what === 'outage') throw new DatabaseUnavailable(new Error('gone'));
    throw Object.assign(new Error('a failure that the test intends'), { parameters: Object.values(query) });
  }

  @Get('routed')
  routed() {
    return 'a route';
  }
}

@Module({ controllers: [SampleController] })
class SampleModule {}

const SAMPLE = `/v1/sample/${crypto.randomUUID()}`;
let pagesFolder: string;
let service: Service;
let demo: Service;

beforeAll(async () => {
  pagesFolder = await mkdtemp(join(tmpdir(), 'breakroom-pages-'));
  await mkdir(join(pagesFolder, 'assets'));
  const files = {
    'index.html': 'the felt',
    'demo.html': 'the conversation',
    'favicon.svg': '<svg/>',
    'assets/felt-1.js': 'plain',
    'assets/felt-1.js.gz': gzipSync('compressed'),
    'assets/demo-1.js': 'demo code',
  };
  for (const [name, content] of Object.entries(files)) await writeFile(join(pagesFolder, name), content);
  const replace = [{ provide: Ids, useValue: { nonce: () => 'fixed', uuid: () => crypto.randomUUID() } }];
  service = await startService({ modules: [SampleModule], pagesFolder, tickers: false, replace });
  demo = await startService({ demo: true, pagesFolder, tickers: false });
});

afterAll(async () => {
  await Promise.all([service.stop(), demo.stop()]);
  await rm(pagesFolder, { recursive: true });
});

describe('problem documents', () => {
  const json = { 'content-type': 'application/json' };
  const post = (body: string, headers: Record<string, string> = json) => ({ method: 'POST', body, headers });

  test.each<[string, string, RequestInit, number, string, string]>([
    ['an unknown route', '/v1/nothing', {}, 404, 'not_found', 'nothing at this address'],
    ['a POST to a page', '/tables/1', post('{}'), 404, 'not_found', 'nothing at this address'],
    ['a malformed address', '/v1/throw/%FF', {}, 400, 'invalid_request', 'malformed % escape'],
    ['malformed JSON', SAMPLE, post('{"bet":'), 400, 'invalid_request', 'not a valid JSON'],
    ['a body too large', SAMPLE, post(`["${'x'.repeat(200_000)}"]`), 413, 'too_large', '102400 bytes'],
    ['a body that is not JSON', SAMPLE, post('{}', {}), 400, 'invalid_request', 'Content-Type'],
    [
      'another character set',
      SAMPLE,
      post('{}', { 'content-type': 'application/json; charset=latin1' }),
      415,
      'unsupported_media_type',
      'UTF-8',
    ],
    ['a wrong field', SAMPLE, post('{"bet":{"chips":1.5}}'), 400, 'invalid_request', 'bet.chips: '],
    ['a wrong parameter', '/v1/sample/7', post('{"bet":{"chips":1}}'), 400, 'invalid_request', 'id: '],
    ['a missing query', '/v1/echo', {}, 400, 'invalid_request', 'text: '],
    ['text that cannot be stored', '/v1/echo?text=%00', {}, 400, 'invalid_request', 'NUL'],
    ['no token', '/v1/members', {}, 401, 'unauthorized', 'Authorization'],
  ])('%s', async (_what, path, request, status, code, detail) => {
    const response = await fetch(service.url + path, request);
    expect([response.status, response.headers.get('content-type')]).toEqual([
      status,
      'application/problem+json',
    ]);
    expect(ProblemDocument.parse(await response.json())).toMatchObject({
      status,
      code,
      detail: expect.stringContaining(detail),
    });
  });

  test.each([
    ['problem', 429, 'slow_down', '7'],
    ['outage', 503, 'unavailable', '1'],
  ])('a thrown %s says when to try again', async (what, ...expected) => {
    const { status, body, headers } = await service.http('GET', `/v1/throw/${what}`);
    expect([status, body.code, headers.get('retry-after')]).toEqual(expected);
  });

  test('our own fault is logged, without parameters or the address, and not shown', async () => {
    const { status, body } = await service.http('GET', '/v1/throw/bug?code=hunter2');
    expect([status, body.code]).toEqual([500, 'internal']);
    expect(JSON.stringify(body)).not.toContain('intends');
    expect(service.logs.join()).toContain('a failure that the test intends');
    expect(service.logs.join()).not.toContain('hunter2');
  });
});

test('the OpenAPI document comes from the schemas that check requests', async () => {
  const { post } = (await service.http('GET', '/openapi.json')).body.paths['/v1/sample/{id}'];
  const bet = { properties: { bet: { properties: { chips: { type: 'integer', minimum: 1 } } } } };
  expect(post).toMatchObject({
    parameters: [{ name: 'id', in: 'path', schema: { format: 'uuid' } }],
    requestBody: { content: { 'application/json': { schema: bet } } },
    responses: {
      201: { content: { 'application/json': { schema: bet } } },
      409: { content: { 'application/problem+json': {} } },
    },
  });
});

test('the public address has the port that was picked, even in a constructor', () => {
  expect(service.get(SampleController).publicUrl).toBe(service.url);
});

test('a test can replace a provider in one service alone', () => {
  expect(service.get(Ids).nonce()).toBe('fixed');
  expect(demo.get(Ids).nonce()).toMatch(/^[0-9a-f]{32}$/);
});

test('without OPS_PORT only the demo, which is on loopback, gives /metrics', async () => {
  expect((await service.http('GET', '/metrics')).status).toBe(404);
  expect((await demo.http('GET', '/metrics')).status).toBe(200);
});

test.each(['/healthz', '/readyz'])('%s needs no token', async (path) => {
  expect((await service.http('GET', path)).status).toBe(200);
});

describe('pages', () => {
  test.each([
    ['/', 'the felt'],
    ['/tables/17?from=chat.card', 'the felt'],
    ['/routed', 'a route'],
    ['/favicon.svg', '<svg/>'],
    ['/assets/felt-1.js', 'compressed'],
  ])('%s is %s', async (path, body) => {
    expect(await service.http('GET', path)).toMatchObject({ status: 200, body });
  });

  test('assets are kept by browsers, and are plain for one that cannot decompress', async () => {
    const response = await fetch(`${service.url}/assets/felt-1.js`, {
      headers: { 'accept-encoding': 'identity' },
    });
    expect(await response.text()).toBe('plain');
    expect(response.headers.get('content-type')).toContain('javascript');
    expect(response.headers.get('cache-control')).toContain('immutable');
  });

  test('scripts come only from here, and plain HTTP is left plain', async () => {
    const { headers } = await service.http('GET', '/');
    expect(headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(headers.get('content-security-policy')).not.toMatch(/unsafe|upgrade-insecure/);
    expect(headers.has('strict-transport-security')).toBe(false);
  });

  test.each(['/demo.html', '/demo%2Ehtml', '/assets/demo-1.js', '/assets/old.js', '/assets/..%2Fdemo.html'])(
    '%s is not found outside the demo',
    async (path) => {
      expect((await service.http('GET', path)).status).toBe(404);
    },
  );

  test('the demo has its own assets', async () => {
    expect((await demo.http('GET', '/assets/demo-1.js')).body).toBe('demo code');
  });
});

test.each([
  ['localhost:3000', 200],
  ['127.0.0.1', 200],
  ['example.test', 403],
  ['localhost.example.test', 403],
])('the demo answers Host %s with %i', async (host, status) => {
  const answered = new Promise((resolve) =>
    get(`${demo.url}/healthz`, { headers: { host } }, (response) => resolve(response.resume().statusCode)),
  );
  expect(await answered).toBe(status);
});

test('the demo hangs up on a WebSocket for a foreign Host', async () => {
  const headers = {
    host: 'example.test',
    connection: 'upgrade',
    upgrade: 'websocket',
    'sec-websocket-version': '13',
    'sec-websocket-key': btoa('sixteen bytes...'),
  };
  const outcome = new Promise((resolve) =>
    get(`${demo.url}/stomp`, { headers }, resolve).on('upgrade', resolve).on('error', resolve),
  );
  expect(await outcome).toMatchObject({ code: 'ECONNRESET' });
});
