import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { ChatAdapters } from '../../../src/chat/index.js';
import { Nudges } from '../../../src/chat/messages/nudges.js';
import { TournamentNotices } from '../../../src/chat/messages/tournament-notices.js';
import { DeadlineSweep } from '../../../src/deadlines/index.js';
import { Director } from '../../../src/tournaments/index.js';
import type { Json } from '../../support/chat/chat-stand-in.js';
import { metric } from '../../support/chat/chat.js';
import { buyIn, frameOf, leave, openTable } from '../../support/players/game.js';
import { Player } from '../../support/players/player.js';
import { startService, type Person, type Service } from '../../support/service.js';
import { holdClock } from '../../support/time.js';
import { eventually } from '../../support/wait.js';

const SECRET = 'a-webhook-secret-that-is-only-for-tests';
const webhooks: Json[] = [];
/** The answers to the next `message` webhooks. */
const statuses: number[] = [];
const receiver = createServer(async (request, response) => {
  webhooks.push(await json(request));
  response.writeHead((webhooks.at(-1).type === 'message' && statuses.shift()) || 200).end();
});
let service: Service;
let clock: ReturnType<typeof holdClock>;
let ada: Person, bo: Person, cy: Person;

beforeAll(async () => {
  await once(receiver.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  service = await startService({
    tickers: false,
    env: { CHAT_WEBHOOK_URL: url, CHAT_WEBHOOK_SECRET: SECRET, CHAT_WEBHOOK_THREADS: 'on' },
  });
  clock = holdClock(service);
});
beforeEach(async () => {
  const org = randomUUID();
  [ada, bo, cy] = await Promise.all(['Ada', 'Bo', 'Cy'].map((name) => service.signIn(name, { org })));
});
afterAll(async () => {
  await service.stop();
  receiver.close();
});

const told = ({ member }: Person) =>
  webhooks
    .filter(({ org, subject }) => org === member.org && subject === member.subject)
    .map(({ message }) => message);

test("a notable hand goes to the conversation of its table's card", async () => {
  const place = { org: ada.member.org, conversation: 'general' };
  const note = { tableId: randomUUID(), handNumber: 7, text: 'Hand 7: Ada wins 500 without a showdown.' };
  const adapter = service.get(ChatAdapters).get('in-house');
  await adapter.postInThread!(JSON.stringify(place), note, AbortSignal.timeout(60_000));
  expect(webhooks).toContainEqual({ type: 'thread', ...place, note });
});

describe('requests', () => {
  async function signed(
    { token }: Person,
    kind: string,
    request: object,
    { secret = SECRET, ageSeconds = 0, signedFor = token, accepts = '*' } = {},
  ) {
    const body = JSON.stringify({ conversation: 'general', requestId: randomUUID(), ...request });
    const time = Math.floor(clock.nowMs / 1000) - ageSeconds;
    const signature = createHmac('sha256', secret).update(`${time}.${signedFor}.${body}`).digest('hex');
    const headers = {
      authorization: `Bearer ${token}`,
      'breakroom-signature': `t=${time},v1=${signature}`,
      'content-type': 'application/json',
      'accept-language': accepts,
    };
    const response = await fetch(`${service.url}/chat/in-house/${kind}`, { method: 'POST', headers, body });
    return { status: response.status, body: await response.json() };
  }

  test('a command posts a card and invites whom it mentions, and a press gives a link', async () => {
    const { body } = await signed(ada, 'commands', { text: '25/50', mentions: [{ subject: 'Bo' }] });
    expect(body.reply.text).toBe('You have invited Bo.');
    const { card } = await eventually(
      () =>
        webhooks.find(({ org, conversation }) => org === ada.member.org && conversation === 'general') ??
        false,
    );
    const { tableId } = card;
    await eventually(() => expect(told(bo)).toMatchObject([{ links: [{ tableId, button: 'join' }] }]));
    expect(JSON.stringify(told(bo))).not.toContain('http');
    const pressed = await signed(cy, 'presses', { tableId, button: 'join' });
    expect(pressed.body.reply.links).toMatchObject([{ url: expect.stringContaining(service.url) }]);

    const outsider = await service.signIn('Eve', { org: 'rival', roles: ['admin'] });
    expect((await signed(outsider, 'presses', { tableId, button: 'join' })).status).toBe(404);
    await ada.http('DELETE', `/v1/tables/${tableId}/invitations/${cy.memberId}`);
    expect((await signed(cy, 'presses', { tableId, button: 'join' })).status).toBe(404);
  });

  test("a person's locale is the request's, else Accept-Language's, and is written only when it changes", async () => {
    const localeOf = async (request: object, accepts?: string) =>
      (await signed(bo, 'commands', { text: 'balance', ...request }, { accepts })).body.reply.locale;
    const version = () => service.sql('SELECT xmin::text FROM members WHERE id = $1', [bo.memberId]);
    expect(await localeOf({ locale: 'en_dk' }, 'en-GB')).toBe('en-DK');
    expect(await localeOf({ locale: 'tlh' })).toBe('en');
    expect(await localeOf({}, 'nl, en-XA;q=0.5')).toBe('en-XA');
    const written = await version();
    expect([await localeOf({}), await localeOf({ locale: 'en-XA' })]).toEqual(['en-XA', 'en-XA']);
    expect(await version()).toEqual(written);

    await signed(ada, 'commands', { text: '25/50', mentions: [{ subject: 'Bo' }], locale: 'en-GB' });
    await eventually(() => expect(told(bo)).toMatchObject([{ locale: 'en-XA', links: [{ label: 'Ĵóíñ' }] }]));
    await eventually(() =>
      expect(webhooks.find(({ org, card }) => card && org === ada.member.org)?.card.locale).toBe('en-GB'),
    );
  });

  test("a game's language is the one asked for, else its league's or its host's, until the host changes it", async () => {
    const languageOf = async (id: string) =>
      (await bo.http('GET', '/v1/tables')).body.tables.find(({ tableId }: Json) => tableId === id).language;
    const [usual, asked] = [await openTable(ada), await openTable(ada, { language: 'ja' })];
    await cy.http('PUT', '/v1/me/language', { chosen: 'fr' });
    const hosts = await openTable(cy);
    expect(await Promise.all([usual, asked, hosts].map(languageOf))).toEqual(['en', 'ja', 'fr']);
    await service.sql('UPDATE holdem_tables SET locale = NULL WHERE id = $1', [hosts]);
    expect(await languageOf(hosts)).toBe('en');

    const path = `/v1/tables/${asked}/language`;
    expect((await bo.http('PUT', path, { language: 'de' })).body.code).toBe('not_host');
    expect((await ada.http('PUT', path, { language: 'nl' })).status).toBe(400);
    expect((await ada.http('PUT', path, { language: 'de' })).status).toBe(202);
    expect((await bo.http('GET', path)).body).toEqual({ language: 'de' });
    await ada.http('POST', `/v1/tables/${asked}/close`);
    expect((await ada.http('PUT', path, { language: 'es' })).body.code).toBe('table_closed');

    const league = { name: 'Liga', conversationId: 'general', visibility: 'organization', language: 'pt' };
    const { leagueId } = (await ada.http('POST', '/v1/leagues', league)).body;
    const game = (await cy.http('POST', `/v1/leagues/${leagueId}/games`)).body.tableId;
    expect(await languageOf(game)).toBe('pt');
    await ada.http('PATCH', `/v1/leagues/${leagueId}`, { language: 'es' });
    expect((await ada.http('GET', `/v1/leagues/${leagueId}`)).body.language).toBe('es');
    expect([await languageOf(game), await languageOf(usual)]).toEqual(['es', 'en']);
  });

  test('a command that is sent again, at once or later, gets the same answer with a link of its own', async () => {
    const send = () => signed(ada, 'commands', { text: 'practice', requestId: 'again' });
    const answers = [...(await Promise.all([send(), send()])), await send()];
    const links = answers.map(({ body }) => body.reply?.links[0]);
    const { tables } = (await ada.http('GET', '/v1/tables')).body;
    expect(tables).toHaveLength(1);
    expect(links).toMatchObject(Array(3).fill({ tableId: tables[0].tableId, url: expect.any(String) }));
    expect(new Set(links.map(({ url }) => url)).size).toBe(3);
  });

  test('a command that was refused is refused again, and not passed over in silence', async () => {
    await signed(ada, 'commands', { text: '5/10', mentions: [{ subject: 'Bo' }] });
    await eventually(() => told(bo).length > 0);
    const send = () => signed(bo, 'commands', { text: 'close', requestId: 'again' });
    const first = await send();
    expect(JSON.stringify(first.body)).toContain('host');
    expect(await send()).toEqual(first);
  });

  test('a message keeps its id when it is sent again, and names the conversation for its buttons', async () => {
    const failedJobs = () => metric(service, 'jobs_total{queue="chat-direct",outcome="failed"}');
    const messages = () => webhooks.filter(({ org, subject }) => org === cy.member.org && subject === 'Cy');
    const failedBefore = await failedJobs();
    statuses.push(500);
    await signed(ada, 'commands', { text: '5/10', conversation: 'room 1', mentions: [{ subject: 'Cy' }] });
    await eventually(() => messages().length === 2);
    await ada.http('POST', `/v1/tables/${await openTable(ada)}/invitations`, { memberIds: [cy.memberId] });
    await eventually(() => messages().length === 3);

    const [first, again, fromLobby] = messages();
    expect(first).toMatchObject({ id: expect.any(String), conversation: 'room 1' });
    expect(again).toEqual(first);
    expect(fromLobby.id).not.toBe(first.id);
    for (const { conversation, message } of [first, fromLobby])
      expect((await signed(cy, 'presses', { ...message.links[0], conversation })).status).toBe(200);
    expect(await failedJobs()).toBe(failedBefore + 1);
  });

  test("a token alone, or a signature that is wrong, old or someone else's, gets 401", async () => {
    const request = { conversation: 'general', requestId: '1', text: '' };
    expect((await ada.http('POST', '/chat/in-house/commands', request)).status).toBe(401);
    for (const options of [
      { secret: 'guessed' },
      { ageSeconds: 301 },
      { signedFor: bo.token },
      { signedFor: 'webhook' },
    ])
      expect((await signed(ada, 'commands', request, options)).status).toBe(401);
    expect((await ada.http('GET', '/v1/tables')).body.tables).toEqual([]);
  });
});

describe('direct messages', () => {
  async function passTimeTo(atMs: number) {
    await clock.advanceTo(atMs);
    await service.get(DeadlineSweep).sweep();
  }

  test('someone who is on a break gets no invitation', async () => {
    await bo.http('PUT', '/v1/me/break', { days: 1 });
    // By the second of Cy's, one for Bo would have come.
    for (const count of [1, 2]) {
      await ada.http('POST', `/v1/tables/${await openTable(ada)}/invitations`, {
        memberIds: [bo.memberId, cy.memberId],
      });
      await eventually(() => expect(told(cy)).toHaveLength(count));
    }
    expect(told(bo)).toEqual([]);
  });

  test('a reminder goes to the host, the seated and the invited', async () => {
    const startsAtMs = clock.nowMs + 3_600_000;
    const tableId = await openTable(ada, {
      mode: 'tournament',
      startsAt: new Date(startsAtMs).toISOString(),
    });
    await buyIn(bo, tableId, { buyIn: 100 });
    await ada.http('POST', `/v1/tables/${tableId}/invitations`, { memberIds: [cy.memberId] });
    await passTimeTo(startsAtMs - 600_000);
    for (const person of [ada, bo, cy])
      await eventually(() =>
        expect(told(person).at(-1).text).toBe('The 100-chip tournament starts in 10 minutes.'),
      );
    await buyIn(cy, tableId, { buyIn: 100 });
    await passTimeTo(startsAtMs);
    for (const person of [bo, cy])
      await eventually(() => expect(told(person).at(-1).text).toBe('The 100-chip tournament has started.'));
    await ada.http('POST', `/v1/tables/${tableId}/close`);
  });

  test('a large field is reminded, and told where it sits, once each, at the pace of the platform, the absent first', async () => {
    const startsAtMs = clock.nowMs + 3_600_000;
    const startsAt = new Date(startsAtMs).toISOString();
    const tableId = await openTable(ada, {
      mode: 'tournament',
      entry: 0,
      maxEntries: 100,
      nextDealSeconds: 3,
      startsAt,
    });
    const field = await Promise.all(
      Array.from({ length: 41 }, (_, index) => service.signIn(`P${index}`, { org: ada.member.org })),
    );
    await Promise.all(field.map((person) => buyIn(person, tableId, { buyIn: 0 })));
    const notices = service.get(TournamentNotices);
    const saying = (words: string) =>
      [ada, ...field].flatMap(told).filter(({ text }) => text.includes(words));
    const waiting = (count: number) =>
      eventually(async () => expect(await service.sql('SELECT FROM chat_notices')).toHaveLength(count));
    /** Three pods look at once. */
    async function after(ms: number, words: string, count: number) {
      await clock.advanceTo(clock.nowMs + ms);
      await Promise.all([1, 2, 3].map(() => notices.lookForStarts().then(() => notices.sweep())));
      await eventually(() => expect(saying(words)).toHaveLength(count));
    }

    await passTimeTo(startsAtMs - 600_000);
    await waiting(42);
    await after(0, 'starts in 10 minutes', 20);
    await after(180_000, 'starts in 7 minutes', 20);

    const watcher = field.toSorted((a, b) => a.memberId.localeCompare(b.memberId))[0];
    const felt = await Player.at(service.url, watcher, tableId);
    await passTimeTo(startsAtMs);
    await service.get(Director).attend(tableId);
    await after(0, 'has started', 20);
    await after(1000, 'has started', 40);
    expect(told(watcher).at(-1).text).not.toContain('has started');
    await after(1000, 'has started', 41);
    await after(1000, 'has started', 41);
    await waiting(0);
    expect(saying('starts in')).toHaveLength(40);
    for (const person of field) {
      const { tableNumber } = (await person.http('GET', `/v1/tournaments/${tableId}/me`)).body;
      expect(told(person).at(-1)).toEqual({
        text: `The free tournament has started. You are at table ${tableNumber}.`,
        locale: 'en',
        links: [{ tableId, label: 'Go to the table', button: 'watch' }],
      });
    }

    // The five tables deal, and each waits for someone who is away.
    await felt.disconnect();
    await passTimeTo(clock.nowMs + 1000);
    await waiting(5);
    await after(1000, 'your turn', 5);
    expect(saying('your turn')).toContainEqual({
      text: 'It is your turn at table 3 of the free tournament.',
      locale: 'en',
      links: [expect.objectContaining({ tableId, url: expect.any(String) })],
    });
    await ada.http('POST', `/v1/tables/${tableId}/close`);
  });

  test('the next on the waiting list is sent a link when a chair is free', async () => {
    const tableId = await openTable(ada, {
      seats: 2,
      startsAt: new Date(clock.nowMs + 86_400_000).toISOString(),
    });
    for (const person of [ada, bo]) await buyIn(person, tableId);
    await cy.http('POST', `/v1/tables/${tableId}/waiting-list`);
    await leave(bo, tableId);
    await eventually(() =>
      expect(told(cy)).toMatchObject([
        { text: expect.stringContaining('is free'), links: [{ url: expect.any(String) }] },
      ]),
    );
  });

  test('a turn with no felt open brings one nudge for each absence, and none to whoever is there', async () => {
    const considered = jest.spyOn(service.get(Nudges) as Json, 'consider');
    const tableId = await openTable(ada);
    const present = await Player.at(service.url, ada, tableId);
    for (const person of [ada, bo]) await buyIn(person, tableId);

    /** Ada folds or calls until the turn is Bo's, and the pod has made up its mind about it. */
    async function untilBosTurn({ nudges }: { nudges: number }) {
      considered.mockClear();
      await eventually(async () => {
        const { view, seq } = await frameOf(ada, tableId);
        if (!view.turn) await passTimeTo(clock.nowMs + 1000);
        if (view.turn?.memberId === ada.memberId) await present.act({ type: 'fold', seq });
        return view.turn?.memberId === bo.memberId;
      });
      await eventually(() =>
        considered.mock.calls.some(([id, turn]: Json) => id === tableId && turn.memberId === bo.memberId),
      );
      await Promise.all(considered.mock.results.map(({ value }) => value));
      await eventually(() => expect([told(ada).length, told(bo).length]).toEqual([0, nudges]));
    }

    await untilBosTurn({ nudges: 1 });
    await passTimeTo((await frameOf(ada, tableId)).view.turn.deadline + 1000);
    await untilBosTurn({ nudges: 1 });
    const back = await Player.at(service.url, bo, tableId);
    await back.act({ type: 'fold' });
    await untilBosTurn({ nudges: 1 });
    await back.act({ type: 'fold' });
    await back.disconnect();
    await untilBosTurn({ nudges: 2 });
    await present.disconnect();
    await eventually(() =>
      expect(told(bo).map(({ text }) => text)).toEqual(Array(2).fill('It is your turn at the 5/10 table.')),
    );
    expect(told(ada)).toEqual([]);
  });
});
