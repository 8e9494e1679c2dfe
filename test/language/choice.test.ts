import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { localeFor, type Language } from '../../src/language/index.js';
import { startService, type Person, type Service } from '../support/service.js';

let service: Service;

beforeAll(async () => {
  service = await startService({ tickers: false });
});
afterAll(() => service.stop());

async function ask(path: string, languages: string, person?: Person) {
  const headers = {
    'Accept-Language': languages,
    ...(person && { Authorization: `Bearer ${person.token}` }),
  };
  const response = await fetch(service.url + path, { headers });
  return { language: response.headers.get('Content-Language'), body: await response.json() };
}

test.each<[Language | null, (string | null)[], string]>([
  [null, [], 'en'],
  [null, ['sv-SE', 'xx', '*', '', null], 'en'],
  [null, ['sv', 'fr-ca', 'en'], 'fr-CA'],
  [null, ['pt_BR.UTF-8'], 'pt-BR'],
  [null, ['es-419'], 'es-419'],
  [null, ['JA-Jpan-JP-u-ca-japanese'], 'ja-JP'],
  [null, ['den', 'esperanto', '../de', 'de-"><b'], 'de'],
  ['de', ['en-US', 'de-CH'], 'de-CH'],
  ['de', ['en-US'], 'de'],
])('with the choice %s and the tags %j, one reads %s', (chosen, tags, locale) => {
  expect(localeFor(chosen, tags)).toBe(locale);
});

test.each([
  ['fr;q=0.5, ja', 'ja'],
  ['de;q=0, es;q=0.1', 'es'],
  ['sv, *;q=0.5', 'en'],
  [';;;,q=', 'en'],
])('Accept-Language "%s" gives %s, also to someone who is not signed in', async (header, locale) => {
  expect((await ask('/v1/me/language', header)).body).toEqual({ chosen: null, locale });
});

test("a problem's detail follows Accept-Language and then the member's choice, and its code never changes", async () => {
  const ann = await service.signIn('Ann');
  const refusal = (languages: string) => ask('/v1/finance/seats', languages, ann);
  const [english, german] = [await refusal('sv'), await refusal('de-AT')];
  expect(english).toMatchObject({ language: 'en', body: { detail: 'This needs the finance role.' } });
  expect(german).toMatchObject({ language: 'de-AT', body: { code: english.body.code } });
  expect(german.body.detail).toMatch(/Rolle/);

  expect((await ann.http('PUT', '/v1/me/language', { chosen: 'ja' })).status).toBe(204);
  expect((await refusal('de')).body.detail).toMatch(/\p{Script=Hiragana}/u);
  expect((await ask('/v1/me/language', 'de', ann)).body).toEqual({ chosen: 'ja', locale: 'ja' });

  await ann.http('PUT', '/v1/me/language', { chosen: null });
  expect(await refusal('de-AT')).toEqual(german);
});

test('SCIM answers in English, and a detail that is not translated claims no language', async () => {
  expect(await ask('/scim/v2/Nothing', 'de')).toEqual(await ask('/scim/v2/Nothing', 'en'));
  const unsigned = await fetch(`${service.url}/chat/slack`, {
    method: 'POST',
    headers: { 'Accept-Language': 'de' },
  });
  expect(await unsigned.json()).toMatchObject({ detail: 'Slack is not set up here.' });
  expect(unsigned.headers.get('Content-Language')).toBeNull();
});

test('a language that we do not speak cannot be chosen, and the refusal lists ours', async () => {
  const bo = await service.signIn('Bo');
  await bo.http('PUT', '/v1/me/language', { chosen: 'fr' });
  const { status, body } = await bo.http('PUT', '/v1/me/language', { chosen: 'sv' });
  expect(status).toBe(400);
  expect(body.errors).toEqual([{ field: 'chosen', message: expect.stringMatching(/invalide.*"de"/) }]);
  expect((await bo.http('GET', '/v1/me/language')).body.chosen).toBe('fr');
});
