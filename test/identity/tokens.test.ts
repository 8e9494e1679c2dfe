import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { Controller, Get, Module } from '@nestjs/common';
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from 'jose';
import { Authenticator, Caller, Members, Public, RequireRole } from '../../src/identity/index.js';
import { httpClient, startService, TEST_ENV, type Service } from '../support/service.js';
import { eventually } from '../support/wait.js';

@Controller('v1/sample')
class SampleController {
  @Get('caller')
  caller(@Caller() member: unknown) {
    return member;
  }
}

@Public()
@Controller('v1/open')
class OpenController {
  @Get()
  open() {}

  @Get('books')
  @RequireRole('finance')
  books() {}
}

@Module({ controllers: [SampleController, OpenController] })
class SampleModule {}

const [providerKeys, strangerKeys] = [await generateKeyPair('ES256'), await generateKeyPair('ES256')];
const keySet = async ({ publicKey }: typeof providerKeys, kid: string) =>
  JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), kid }] });
let published = await keySet(providerKeys, 'k1');
let providerIsUp = false;
const provider = createServer((_request, response) =>
  response.writeHead(providerIsUp ? 200 : 502).end(published),
);

const exp = Math.floor(Date.now() / 1000) + 3600;
const CLAIMS = { sub: 'u1', org: 'acme', exp, iss: 'the-issuer', aud: 'breakroom' };
const signed = (claims: object, secret = TEST_ENV.AUTH_JWT_SECRET) =>
  new SignJWT({ ...CLAIMS, ...claims })
    .setProtectedHeader({ alg: 'HS256' })
    .sign(new TextEncoder().encode(secret));

let service: Service;
const ask = async (token: string | Promise<string>, path = '/v1/sample/caller') =>
  httpClient(service.url, await token)('GET', path);

beforeAll(async () => {
  await once(provider.listen(0, '127.0.0.1'), 'listening');
  const AUTH_JWKS_URL = `http://127.0.0.1:${(provider.address() as AddressInfo).port}/keys`;
  const env = { AUTH_JWKS_URL, AUTH_ISSUER: CLAIMS.iss, AUTH_AUDIENCE: CLAIMS.aud };
  service = await startService({ modules: [SampleModule], env, tickers: false });
});

afterAll(async () => {
  await service.stop();
  provider.close();
});

test('a token gives the caller, with a clean name and the roles that we know', async () => {
  const token = await signed({ name: ' Ada\nLovelace ', roles: ['owner', 'admin', 7] });
  const member = {
    id: expect.any(String),
    org: 'acme',
    subject: 'u1',
    name: 'Ada Lovelace',
    linked: true,
    status: 'active',
    roles: ['admin'],
    language: null,
    chatLocale: null,
  };
  expect((await ask(token)).body).toEqual(member);
  expect(await service.get(Authenticator).authenticate(token)).toEqual({
    member,
    groupRoles: [],
    expiresAtMs: exp * 1000,
  });
});

test("one token's roles do not pass to the same member's next", async () => {
  await ask(signed({ roles: ['admin'] }));
  expect((await ask(signed({}))).body.roles).toEqual([]);
});

test('an address that is not verified joins nobody', async () => {
  const email = 'kim@acme.example';
  const chatUser = { platform: 'slack', org: 'acme', userId: 'U1', name: 'Kim', verifiedEmail: email };
  const { id } = await service.get(Members).fromChat(chatUser);
  expect((await ask(signed({ sub: 'mal', email, email_verified: 'false' }))).body.id).not.toBe(id);
  expect((await ask(signed({ sub: 'kim', email, email_verified: true }))).body.id).toBe(id);
});

test.each([
  ['is expired', () => signed({ exp: exp - 7200 }), 'expired'],
  ['never expires', () => signed({ exp: undefined }), '"exp"'],
  ['has no subject', () => signed({ sub: undefined }), '"sub"'],
  ['has a blank organization', () => signed({ org: '' }), '"org"'],
  ['has a NUL in its organization', () => signed({ org: 'ac\0me' }), '"org"'],
  ['is from another issuer', () => signed({ iss: 'other' }), '"iss"'],
  ['is for another audience', () => signed({ aud: 'other' }), '"aud"'],
  ['has another secret', () => signed({}, 'x'.repeat(32)), 'signature'],
  ['is unsigned', () => new UnsecuredJWT(CLAIMS).encode(), 'signature'],
  ['is no token', () => 'nonsense', 'malformed'],
])('a token that %s is refused', async (_what, token, detail) => {
  const { status, body, headers } = await ask(token());
  expect([status, body.code, headers.get('www-authenticate')]).toEqual([401, 'unauthorized', 'Bearer']);
  expect(body.detail).toContain(detail);
});

test("the provider's keys verify its tokens as they rotate, and its outage signs nobody out", async () => {
  const by = ({ privateKey }: typeof providerKeys, kid = 'k1') =>
    new SignJWT(CLAIMS).setProtectedHeader({ alg: 'ES256', kid }).sign(privateKey);
  expect((await ask(by(providerKeys))).status).toBe(503);
  providerIsUp = true;
  expect((await ask(by(providerKeys))).body.subject).toBe('u1');
  expect((await ask(by(strangerKeys))).status).toBe(401);
  expect((await ask(by(strangerKeys, 'k2'))).status).toBe(401);

  const rotated = await generateKeyPair('ES256');
  published = await keySet(rotated, 'k3');
  await eventually(async () => (await ask(by(rotated, 'k3'))).status === 200, { intervalMs: 200 });
  expect((await ask(by(providerKeys))).status).toBe(401);
});

test('routes are closed by default, and a role on a route outranks a public controller', async () => {
  const [admin, finance] = [
    await service.signIn('Al', { roles: ['admin'] }),
    await service.signIn('Fi', { roles: ['finance'] }),
  ];
  expect((await service.http('GET', '/v1/sample/caller')).status).toBe(401);
  expect((await service.http('GET', '/v1/open')).status).toBe(200);
  expect((await service.http('GET', '/v1/open/books')).status).toBe(401);
  expect((await admin.http('GET', '/v1/open/books')).body).toMatchObject({ status: 403, code: 'forbidden' });
  expect((await finance.http('GET', '/v1/open/books')).status).toBe(200);
});
