import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { z } from 'zod';
import { buyIn, openTable } from '../support/players/game.js';
import { startService, type Person, type Service } from '../support/service.js';

/** Anyone may call these. */
const PUBLIC = [
  'GET /v1/me/language',
  'GET /v1/sign-in',
  'POST /v1/sign-in/session',
  'DELETE /v1/sign-in/session',
  'GET /v1/sign-in/oidc',
  'GET /v1/sign-in/callback',
  'POST /v1/demo/tokens',
];

/** These take a chat platform's signature, which no token can stand in for. */
const SIGNED = /^POST \/chat\//;

/** Any member may call these. They name nothing, and answer about the caller's own affairs. */
const FOR_ANY_MEMBER = [
  /^\w+ \/v1\/me(\/[^{]*)?$/,
  /^\w+ \/v1\/(tables|leagues|house-rules|members|past-tables|sign-in\/links|demo\/messages)$/,
  // The button's value names its table, and test/chat/play tries it as a stranger.
  /^POST \/v1\/demo\/view-presses$/,
  // A form is its owner's alone, and test/chat/commands tries it as a colleague.
  /^POST \/v1\/chat-forms\/\{formId\}$/,
];

const ROLE_BY_PATH = /^\/v1\/(finance|admin)(\/|$)/;

interface Operation {
  security?: object[];
  parameters?: { name: string; schema: Schema }[];
  responses: Record<string, { description: string }>;
  requestBody?: { content: Record<string, { schema: Schema }> };
}
type Schema = z.core.JSONSchema.JSONSchema;

let service: Service;
let document: {
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
};
let colleague: Person;
let ours: Record<string, string>;

beforeAll(async () => {
  service = await startService({ demo: true, tickers: false });
  document = (await service.http('GET', '/openapi.json')).body;
  const host = await service.signIn('Hostess');
  colleague = await service.signIn('Colleague');
  const tableId = await openTable(host, { visibility: 'invited' });
  const { leagueId } = (await host.http('POST', '/v1/leagues', { name: 'Hostess', conversationId: 'c' }))
    .body;
  ours = { tableId, leagueId, memberId: host.memberId, seatId: (await buyIn(host, tableId)).body.seatId };
});
afterAll(() => service.stop());

/** A value that fits, so that a request is refused for who sent it and not for its shape. */
function example(schema: Schema, name = ''): unknown {
  const first = (schema.anyOf ?? schema.oneOf)?.[0];
  if (schema.$ref) return example(document.components.schemas[schema.$ref.split('/').at(-1)!], name);
  if (first) return example(first, name);
  if (schema.enum) return schema.enum[0];
  switch (schema.type) {
    case 'object':
      return Object.fromEntries(
        (schema.required ?? []).map((key) => [key, example(schema.properties![key] as Schema, key)]),
      );
    case 'array':
      return [example(schema.items as Schema, name.replace(/s$/, ''))];
    case 'integer':
    case 'number':
      return Math.min(schema.maximum ?? 1000, Math.max(schema.minimum ?? 0, 1000));
    case 'boolean':
      return true;
    default:
      if (schema.format === 'date') return '2027-01-07';
      if (name === 'lineId') return '1-0';
      return ours[name] ?? (schema.format === 'uuid' ? crypto.randomUUID() : '1');
  }
}

async function faultsOf(method: string, path: string, operation: Operation) {
  const route = `${method} ${path}`;
  const saysPublic = operation.security?.some((scheme) => Object.keys(scheme).length === 0) ?? false;
  if (PUBLIC.includes(route)) return saysPublic ? [] : ['is listed in PUBLIC, but is not @Public()'];
  if (saysPublic && !SIGNED.test(route)) return ['is @Public(). If it should be, list it in PUBLIC'];

  const address = path.replace(
    /\{(\w+)\}/g,
    (_, name) =>
      ours[name] ?? example(operation.parameters?.find((each) => each.name === name)?.schema ?? {}, name),
  );
  const schema = operation.requestBody?.content['application/json']?.schema;
  const body = method === 'GET' ? undefined : example(schema ?? { type: 'object' });
  // A new organization each time, whose log does not hold the ids that it asked about before.
  const outsider = await service.signIn('Outsider', {
    org: `rival at ${route}`,
    roles: ['admin', 'finance'],
  });
  const faults: string[] = [];
  const ask = async (who: string, http: Person['http'], ...allowed: number[]) => {
    const answer = await http(method, address, body);
    if (!allowed.includes(answer.status))
      faults.push(`answers ${who} with ${answer.status}, not ${allowed.join(' or ')}`);
    const text = JSON.stringify(answer.body);
    if (
      answer.status < 300 &&
      http === outsider.http &&
      [...Object.values(ours), 'Hostess'].some((each) => text.includes(each))
    )
      faults.push(`shows ${who} what is ours`);
  };

  await ask('nobody', service.http, 401);
  if (SIGNED.test(route)) {
    await ask('a member', colleague.http, 401);
    await ask("another organization's admin", outsider.http, 401);
    return faults;
  }

  const needsRole =
    ROLE_BY_PATH.test(path) || /lacks the \w+ role/.test(operation.responses[403]?.description ?? '');
  const namesOurs = Object.values(ours).some((id) => `${address}${JSON.stringify(body)}`.includes(id));
  if (needsRole) await ask('a member without the role', colleague.http, 403);
  else if (/\{(table|league)Id\}/.test(path))
    await ask('a colleague who is not invited', colleague.http, 404);
  else if (!namesOurs && !FOR_ANY_MEMBER.some((pattern) => pattern.test(route)))
    return [...faults, 'is unclassified. Give it a role or a {tableId}, or list it in FOR_ANY_MEMBER'];

  // What names nothing of ours is answered, or found wanting, within the outsider's own organization.
  await ask(
    "another organization's admin",
    outsider.http,
    ...(namesOurs ? [404] : [200, 201, 202, 204, 400, 404]),
  );
  return faults;
}

test('every route refuses nobody, another organization and a member without the role, unless it is public', async () => {
  const routes: string[] = [];
  const faults: string[] = [];
  for (const [path, operations] of Object.entries(document.paths)) {
    for (const [verb, operation] of Object.entries(operations)) {
      const method = verb.toUpperCase();
      routes.push(`${method} ${path}`);
      faults.push(...(await faultsOf(method, path, operation)).map((fault) => `${method} ${path} ${fault}`));
    }
  }
  expect(faults).toEqual([]);
  expect(routes).toEqual(expect.arrayContaining([...PUBLIC, 'POST /v1/tables/{tableId}/seats']));
});
