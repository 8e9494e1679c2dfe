import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import { DeadlineSweep } from '../../src/deadlines/index.js';
import { Fanout } from '../../src/fanout/index.js';
import { Members } from '../../src/identity/index.js';
import { Merges } from '../../src/identity/linking/merges.js';
import { ENGLISH } from '../../src/platform/index.js';
import { CreateTableRequest, type TableFrame, type TalkFrame } from '../../src/protocol/index.js';
import { Succession } from '../../src/tables/hosting/succession.js';
import { ActionLog, TableAccess, TablePlay, Tables, TableTalk, TalkStore } from '../../src/tables/index.js';
import { interceptWallet } from '../support/money/faulty-wallet.js';
import { balanceOf, buyIn, frameOf, leave, openTable } from '../support/players/game.js';
import { Player } from '../support/players/player.js';
import { startService, type Person, type Service } from '../support/service.js';
import { holdClock } from '../support/time.js';
import { eventually } from '../support/wait.js';

let service: Service;
let clock: ReturnType<typeof holdClock>;
let ann: Person, bo: Person, cy: Person;

beforeAll(async () => {
  service = await startService({ tickers: false, env: { WALLET_ALLOWANCE: '1000000' } });
  clock = holdClock(service);
  [ann, bo, cy] = [await service.signIn('Ann'), await service.signIn('Bo'), await service.signIn('Cy')];
});
afterAll(() => service.stop());

const inMinutes = (minutes: number) => new Date(clock.nowMs + minutes * 60_000).toISOString();
const level = (smallBlind: number, bigBlind: number) => ({ smallBlind, bigBlind });
const logOf = async (tableId: string) =>
  (await service.get(ActionLog).between(tableId, 0, 1000)).flatMap(({ events }) => events);

/** Ann hosts Bo. The clock stands still, so nothing is dealt. */
async function hosted(options: object = {}) {
  const tableId = await openTable(ann, { nextDealSeconds: 3, ...options });
  for (const person of [ann, bo]) await buyIn(person, tableId);
  const ask = (person: Person, route: string, body?: object) => {
    const [method, path] = route.replace(':bo', bo.memberId).split(' ');
    return person.http(method, `/v1/tables/${tableId}/${path}`, body);
  };
  return { tableId, ask };
}

test.each([
  [{ mode: 'practice', bots: 4, seats: 4 }, 'bots: must leave one of the 4 seats'],
  [{ bots: 1 }, 'bots: is only for a practice table'],
  [{ entry: 10 }, 'entry: is only for a tournament'],
  [{ startsAt: '2020-01-01T10:00:00+01:00' }, 'startsAt: must be in the next 30 days'],
  [{ mode: 'tournament', startingStack: 49 }, 'startingStack: must be at least 5 big blinds (50)'],
  [{ mode: 'tournament', levelSeconds: 9 }, 'levelSeconds'],
  [{ mode: 'tournament', levels: [] }, 'levels: must list at least one level'],
  [{ mode: 'tournament', levels: [level(10, 20)] }, "levels.0.smallBlind: must be the table's"],
  [
    { mode: 'tournament', levels: [level(5, 10), level(10, 30), level(10, 20)] },
    'levels.2.bigBlind: must not fall below 30',
  ],
  [
    { mode: 'tournament', levels: [level(5, 10), level(30, 20)] },
    'levels.1.smallBlind: must not be more than the big blind',
  ],
  [{ mode: 'tournament', payouts: [60, 30] }, 'payouts: must add up to 100, and 60 + 30 is 90'],
  [{ mode: 'tournament', payouts: [40, 60] }, 'payouts.1: must not be more than the place above'],
  [{ mode: 'tournament', payouts: [50, 30, 20], seats: 2 }, 'payouts.2: there are only 2 seats'],
])('%j is refused: %s', async (options, detail) => {
  const answer = await ann.http('POST', '/v1/tables', {
    conversationId: 'general',
    ...level(5, 10),
    ...options,
  });
  expect(answer).toMatchObject({ status: 400, body: { detail: expect.stringContaining(detail) } });
});

test("a tournament's terms and its start time reach the view, and the sweep gives the reminder", async () => {
  const terms = { mode: 'tournament', entry: 1000, levels: [level(5, 10), level(7, 14)], payouts: [75, 25] };
  const { tableId } = await hosted({ ...terms, startsAt: inMinutes(15), reminderMinutes: 5 });
  const startsAt = clock.nowMs + 15 * 60_000;
  const tournament = { prizes: [1500, 500], nextLevel: level(7, 14), levelSeconds: 600 };
  expect((await ann.http('GET', '/v1/tables')).body.tables[0]).toMatchObject({ startsAt, tournament });
  await clock.advanceTo(startsAt - 5 * 60_000);
  await service.get(DeadlineSweep).sweep();
  expect((await logOf(tableId)).at(-1)).toEqual({ type: 'startReminder', startsAt });
});

describe("a host's order", () => {
  test.each([
    { route: 'POST start', event: 'hostStarted' },
    { route: 'POST pause', event: 'hostPaused' },
    { route: 'POST resume', event: 'hostResumed', first: 'POST pause' },
    { route: 'PUT stakes', event: 'stakesChanged' },
    { route: 'DELETE players/:bo', event: 'playerRemoved' },
    { route: 'DELETE invitations/:bo', event: 'invitationWithdrawn' },
    { route: 'PUT host', event: 'hostChanged' },
    { route: 'POST close', event: 'hostClosed' },
  ])('$route is for the host alone, and is logged', async ({ route, event, first }) => {
    const { tableId, ask } = await hosted({ startsAt: inMinutes(60) });
    const body = route.startsWith('PUT') ? { ...level(10, 20), memberId: bo.memberId } : undefined;
    if (first) await ask(ann, first);
    expect(await ask(bo, route, body)).toMatchObject({ status: 403, body: { code: 'not_host' } });
    expect((await ask(await service.signIn('Zed', { org: 'other' }), route, body)).status).toBe(404);
    expect((await ask(ann, route, body)).status).toBe(202);
    expect((await logOf(tableId)).filter(({ type }) => type === event)).toMatchObject([{ by: ann.memberId }]);
  });

  test('sits out only a player whose turn ran out, and nobody in a tournament', async () => {
    const { tableId, ask } = await hosted();
    const sitOut = 'POST players/:bo/sit-out';
    expect(await ask(ann, sitOut)).toMatchObject({ status: 409, body: { code: 'still_playing' } });
    while (!(await frameOf(ann, tableId)).view.seats[1].timedOut) {
      const { turn, nextDealAt } = (await frameOf(ann, tableId)).view;
      await clock.advanceTo((turn?.deadline ?? nextDealAt) + 1000);
      await service.get(DeadlineSweep).sweep();
    }
    expect([(await ask(bo, sitOut)).status, (await ask(ann, sitOut)).status]).toEqual([403, 202]);
    expect(await logOf(tableId)).toContainEqual(
      expect.objectContaining({ type: 'playerSatOut', by: ann.memberId }),
    );
    await ask(ann, 'POST close');

    const tournament = await hosted({ mode: 'tournament', entry: 1000 });
    await tournament.ask(ann, 'POST start');
    expect(await tournament.ask(ann, sitOut)).toMatchObject({
      status: 409,
      body: { code: 'still_in_tournament' },
    });
    await tournament.ask(ann, 'POST close');
  });

  test('that is repeated succeeds, and one that is wrong says why', async () => {
    const { ask } = await hosted();
    const answers = [
      await ask(ann, 'POST pause'),
      await ask(ann, 'POST pause'),
      await ask(ann, 'PUT stakes', level(30, 20)),
      await ask(ann, 'DELETE players/bo'),
      await ask(ann, `DELETE players/${cy.memberId}`),
      await ask(ann, `DELETE invitations/${randomUUID()}`),
    ];
    expect(answers.map(({ status }) => status)).toEqual([202, 202, 400, 400, 404, 404]);
  });

  test('shuts a member out, even of an open table, until the host invites them again', async () => {
    const { tableId, ask } = await hosted();
    const watcher = await Player.at(service.url, cy, tableId);
    await ask(ann, 'DELETE invitations/:bo');
    expect((await watcher.until(({ names }) => names)).names).toEqual({
      [ann.memberId]: 'Ann',
      [bo.memberId]: 'Bo',
    });
    await watcher.disconnect();

    expect((await ask(cy, 'POST invitations', { memberIds: [bo.memberId] })).status).toBe(204);
    expect((await ask(cy, 'GET invitations/withdrawn')).body).toEqual({ memberIds: [bo.memberId] });
    expect((await ask(bo, 'GET invitations/withdrawn')).status).toBe(404);
    await expect(service.get(TableAccess).admit(bo.member, tableId)).rejects.toMatchObject({
      code: 'not_found',
    });
    expect((await buyIn(bo, tableId)).status).toBe(404);
    expect(JSON.stringify((await bo.http('GET', '/v1/tables')).body)).not.toContain(tableId);
    await ask(ann, 'POST invitations', { memberIds: [bo.memberId] });
    expect((await buyIn(bo, tableId)).status).toBe(201);
  });

  test('to invite someone again does not give away that they are on a break', async () => {
    const { ask } = await hosted();
    const resting = await service.signIn('Resting');
    expect((await resting.http('PUT', '/v1/me/break', { days: 30 })).status).toBeLessThan(300);
    await ask(ann, `DELETE invitations/${resting.memberId}`);
    await ask(ann, 'POST invitations', { memberIds: [resting.memberId] });
    expect((await ask(ann, 'GET invitations/withdrawn')).body).toEqual({ memberIds: [] });
  });

  test('to uninvite someone whose buy-in is with the wallet has it refunded', async () => {
    const { tableId, ask } = await hosted();
    const balance = await balanceOf(cy);
    const mend = interceptWallet(service, async (apply) => {
      mend();
      await ask(ann, `DELETE invitations/${cy.memberId}`);
      return apply();
    });
    expect((await buyIn(cy, tableId)).body).toMatchObject({ code: 'buy_in_withdrawn' });
    expect((await frameOf(ann, tableId)).view.seats).toHaveLength(2);
    await eventually(async () => expect(await balanceOf(cy)).toBe(balance));
  });
});

describe('a request that has been let in, and is then overtaken', () => {
  /** Has `overtake` happen just after the next request's first look at who may see the table. */
  function overtakeWith(overtake: () => Promise<unknown>) {
    const access = service.get(TableAccess);
    const sound = access.find;
    access.find = async (...args) => {
      access.find = sound;
      const found = await access.find(...args);
      await overtake();
      return found;
    };
  }

  test.each([
    { route: 'POST seats', options: {} },
    { route: 'POST seats', options: { mode: 'practice' } },
    { route: 'POST waiting-list', options: { seats: 2 } },
    { route: 'POST invitations', options: {} },
  ])('by a withdrawal is refused: $route $options', async ({ route, options }) => {
    const { tableId, ask } = await hosted(options);
    overtakeWith(() => ask(ann, `DELETE invitations/${cy.memberId}`));
    const body = { 'POST seats': { buyIn: 1000 }, 'POST invitations': { memberIds: [bo.memberId] } }[route];
    expect((await ask(cy, route, body)).status).toBe(404);
    expect(JSON.stringify((await frameOf(ann, tableId)).view)).not.toContain(cy.memberId);
  });

  test('by a withdrawal is refused: talk', async () => {
    const { tableId, ask } = await hosted();
    overtakeWith(() => ask(ann, `DELETE invitations/${cy.memberId}`));
    expect(await service.get(TableTalk).say(cy.member, tableId, 'Still here')).toMatchObject({
      code: 'not_found',
    });
  });

  test('by its own repeat is said once: talk', async () => {
    const { tableId } = await hosted();
    const talk = service.get(TableTalk);
    const { seq } = (await cy.http('GET', `/v1/tables/${tableId}`)).body;
    const say = (since?: number) => talk.say(cy.member, tableId, ' Nice  hand', since);
    const lines = async () => (await cy.http('GET', `/v1/tables/${tableId}/talk`)).body.lines;
    expect(await Promise.all([say(seq), say(seq)])).toEqual([null, null]);
    expect(await lines()).toHaveLength(1);
    await say(seq + 1);
    await say();
    expect(await lines()).toHaveLength(3);
  });

  test('by a withdrawal is refused: a message from the felt', async () => {
    const { tableId, ask } = await hosted();
    overtakeWith(() => ask(ann, `DELETE invitations/${cy.memberId}`));
    expect(await service.get(TablePlay).prefer(cy.member, tableId, {})).toMatchObject({ code: 'not_found' });
  });

  test('by a change of host closes nothing', async () => {
    const { ask } = await hosted();
    overtakeWith(() => ask(ann, 'PUT host', { memberId: bo.memberId }));
    expect(await ask(ann, 'POST close')).toMatchObject({ status: 403, body: { code: 'not_host' } });
  });

  test('by a change of host undoes no withdrawal', async () => {
    const { tableId, ask } = await hosted();
    await ask(ann, `DELETE invitations/${cy.memberId}`);
    overtakeWith(() => ask(ann, 'PUT host', { memberId: bo.memberId }));
    await ask(ann, 'POST invitations', { memberIds: [cy.memberId] });
    expect((await cy.http('GET', `/v1/tables/${tableId}`)).status).toBe(404);
  });
});

describe('hosting', () => {
  const hostOf = async (tableId: string) => (await frameOf(bo, tableId)).view.hostId;

  test.each(['deactivate', 'erase'] as const)(
    'passes on when an admin has to %s a host who has no seat',
    async (change) => {
      const host = await service.signIn(`Host to ${change}`);
      const tableId = await openTable(host);
      await buyIn(bo, tableId);
      await service.get(Members)[change](host.memberId);
      await eventually(async () => expect(await hostOf(tableId)).toBe(bo.memberId));
    },
  );

  test('of an empty table goes to the first who sits down, and the pause ends meanwhile', async () => {
    const host = await service.signIn('Lone host');
    const tableId = await openTable(host);
    await host.http('POST', `/v1/tables/${tableId}/pause`);
    await service.get(Members).deactivate(host.memberId);
    await eventually(async () => expect((await frameOf(bo, tableId)).view.status).toBe('open'));
    await buyIn(bo, tableId);
    await service.get(Succession).sweep();
    expect(await hostOf(tableId)).toBe(bo.memberId);
  });

  test('stays with a person whose two accounts are joined', async () => {
    const inChat = await service
      .get(Members)
      .fromChat({ platform: 'slack', org: cy.member.org, userId: 'U1', name: 'Cy' });
    const request = CreateTableRequest.parse({
      conversationId: 'general',
      visibility: 'organization',
      ...level(5, 10),
    });
    const { tableId } = await service.get(Tables).create(inChat, request);
    await buyIn(bo, tableId);
    await service.get(Merges).joinByClaim(inChat.id, cy.member);
    await service.get(Succession).sweep();
    expect(await hostOf(tableId)).toBe(cy.memberId);
  });
});

test('a freed chair is kept for the next on the waiting list', async () => {
  const { tableId, ask } = await hosted({ seats: 2 });
  const di = await service.signIn('Di');
  for (const person of [cy, cy, di]) expect((await ask(person, 'POST waiting-list')).status).toBe(204);
  expect((await frameOf(ann, tableId)).view.waitingList).toMatchObject([{ name: 'Cy' }, { name: 'Di' }]);
  expect((await ask(di, 'DELETE waiting-list/me')).status).toBe(204);
  await leave(bo, tableId);
  expect((await frameOf(ann, tableId)).view.heldChairs).toMatchObject([
    { name: 'Cy', reason: 'waitingList' },
  ]);
  expect([(await buyIn(di, tableId)).status, (await buyIn(cy, tableId)).status]).toEqual([409, 201]);
});

describe('table talk', () => {
  test('stays text, marks a railbird, and is kept only where it can be erased', async () => {
    const { tableId, ask } = await hosted();
    const [player, railbird] = [
      await Player.at(service.url, ann, tableId),
      await Player.at(service.url, cy, tableId),
    ];
    await player.send('say', { text: ' <b>gl</b>\r\n\u202Eall\u0000 \ud83d👩\u200d💻 ' });
    await railbird.send('say', { text: 'مرحبا' });
    await player.until(({ talk }) => talk?.[0].railbird);
    const lines = [
      { name: 'Ann', railbird: false, text: '<b>gl</b> all 👩\u200d💻' },
      { name: 'Cy', railbird: true, text: 'مرحبا' },
    ];
    expect(player.frames.flatMap(({ talk }) => talk ?? [])).toMatchObject(lines);
    expect((await ask(bo, 'GET talk')).body.lines).toMatchObject(lines);
    expect(JSON.stringify(await service.sql('SELECT * FROM holdem_actions'))).not.toContain('<b>gl');

    await service.get(TalkStore).erase(ann.memberId);
    expect((await ask(bo, 'GET talk')).body.lines).toMatchObject([lines[1]]);
    await Promise.all([player.disconnect(), railbird.disconnect()]);
  });

  test('has limits, and is only for those who may see the table', async () => {
    const tableId = await openTable(bo, { visibility: 'invited' });
    const [player, stranger] = [
      await Player.at(service.url, bo, tableId),
      await Player.at(service.url, cy, tableId),
    ];
    const say = async (text: string) => (await player.send('say', { text }))?.code;
    expect([await say('x'.repeat(281)), await say(' \u202E\n')]).toEqual([
      'invalid_request',
      'invalid_request',
    ]);
    for (let count = 0; count < 5; count++) expect(await say('x'.repeat(280))).toBeUndefined();
    expect(await say('more')).toBe('talking_too_fast');
    await clock.advanceTo(clock.nowMs + 10_000);
    expect(await say('more')).toBeUndefined();

    expect((await stranger.send('say', { text: 'hello' }))?.code).toBe('not_found');
    expect((await cy.http('GET', `/v1/tables/${tableId}/talk`)).status).toBe(404);
    await Promise.all([player.disconnect(), stranger.disconnect()]);
  });

  /** Watches with no socket, and keeps what would be written to one. */
  async function listen({ member }: Person, tableId: string, talkFrames?: boolean) {
    const sent: string[] = [];
    await service
      .get(Fanout)
      .watch({ member, t: ENGLISH, send: (shared, own = '') => sent.push(shared + own) }, tableId, {
        talkFrames,
      });
    const [greeting] = sent.splice(0);
    const frames = () => sent.map((json): TableFrame | TalkFrame => JSON.parse(json));
    const lines = () => frames().flatMap(({ talk }) => talk ?? []);
    return { greeting, frames, lines, bytes: () => sent.join('').length };
  }

  test('from a crowd takes a few commits, holds no move, and repeats no view for those who ask', async () => {
    const tableId = await openTable(ann, { nextDealSeconds: 0 });
    for (const person of [ann, bo]) await buyIn(person, tableId);
    await eventually(async () => expect((await frameOf(ann, tableId)).view.turn).not.toBeNull());
    const { seq, view } = await frameOf(ann, tableId);
    const mover = view.turn!.memberId === ann.memberId ? ann : bo;
    const crowd = await Promise.all(Array.from({ length: 50 }, (_, n) => service.signIn(`Railbird ${n}`)));
    const [released, felt] = [await listen(cy, tableId), await listen(cy, tableId, true)];

    const talk = service.get(TableTalk);
    const remarks = crowd.flatMap(({ member }) =>
      Array.from({ length: 7 }, () => talk.say(member, tableId, 'gg')),
    );
    await Promise.race(remarks);
    expect(await service.get(TablePlay).act(mover.member, tableId, { seq, type: 'call' })).toBeNull();
    const refusals = (await Promise.all(remarks)).flatMap((refusal) => refusal?.code ?? []);
    expect(refusals).toEqual(Array(100).fill('talking_too_fast'));

    // The move waited for no more than the commit that was under way when it came.
    const commits = await service.get(ActionLog).between(tableId, seq, 1000);
    expect(commits.length).toBeLessThanOrEqual(8);
    expect(commits.findIndex(({ command }) => command.type === 'act')).toBeLessThanOrEqual(2);
    for (const { frames, lines } of [released, felt]) {
      await eventually(() =>
        expect(frames().map((frame) => frame.seq)).toEqual(commits.map((each) => each.seq)),
      );
      expect(new Set(lines().map(({ id }) => id)).size).toBe(250);
    }
    expect(released.frames().every(({ type }) => type === 'table')).toBe(true);
    expect(felt.frames().filter(({ type }) => type === 'table')).toHaveLength(1);
    expect(released.bytes()).toBeLessThan(250 * 240 + 8 * released.greeting.length);
    expect(felt.bytes()).toBeLessThan(250 * 160 + 2 * felt.greeting.length);
  });

  test('loses a line to its host or an admin, for everyone, and also once the table has closed', async () => {
    await clock.advanceTo(clock.nowMs + 10_000);
    const { tableId, ask } = await hosted({ visibility: 'organization' });
    const admin = await service.signIn('Admin', { roles: ['admin'] });
    const foreign = await service.signIn('Foreign', { org: 'other', roles: ['admin'] });
    for (const text of ['rude', 'ruder', 'fine']) await service.get(TableTalk).say(bo.member, tableId, text);
    const [released, felt] = [await listen(cy, tableId), await listen(cy, tableId, true)];
    const [rude, ruder] = (await ask(cy, 'GET talk')).body.lines;
    const remove = async (person: Person, id: string) => (await ask(person, `DELETE talk/${id}`)).status;

    expect([await remove(bo, rude.id), await remove(foreign, rude.id), await remove(ann, 'x')]).toEqual([
      403, 404, 400,
    ]);
    expect([await remove(ann, rude.id), await remove(ann, rude.id)]).toEqual([204, 204]);
    await eventually(() => {
      expect(released.frames()).toMatchObject([{ type: 'table', removedTalk: [rude.id] }]);
      expect(felt.frames()).toMatchObject([{ type: 'talk', removedTalk: [rude.id] }]);
    });
    await ask(ann, 'POST close');
    expect(await remove(admin, ruder.id)).toBe(204);
    expect((await ask(cy, 'GET talk')).body.lines).toMatchObject([{ text: 'fine' }]);
    expect(
      await service.sql(
        `SELECT actor_id, member_id FROM holdem_security_log WHERE action = 'remove_line' ORDER BY id`,
      ),
    ).toEqual([ann, admin].map(({ memberId }) => ({ actor_id: memberId, member_id: bo.memberId })));
  });

  test('is closed to someone who is muted, in that game alone and under any of their names', async () => {
    const { tableId, ask } = await hosted();
    const admin = await service.signIn('Admin', { roles: ['admin'] });
    const [loud, alias] = [await service.signIn('Loud'), await service.signIn('Alias')];
    const say = async ({ member }: Person, id = tableId) =>
      (await service.get(TableTalk).say(member, id, 'hi'))?.code;
    const status = async (person: Person, route: string) => (await ask(person, route)).status;

    expect(await status(bo, `PUT mutes/${loud.memberId}`)).toBe(403);
    expect(await status(ann, `PUT mutes/${randomUUID()}`)).toBe(404);
    expect(await status(ann, `PUT mutes/${alias.memberId}`)).toBe(204);
    expect([await say(alias), await say(alias, await openTable(bo))]).toEqual(['muted', undefined]);

    await service.sql(
      `UPDATE members SET status = 'merged', same_person_as = '${loud.memberId}' WHERE id = '${alias.memberId}'`,
    );
    expect(await say(loud)).toBe('muted');
    expect((await ask(ann, 'GET mutes')).body.people).toEqual([{ memberId: loud.memberId, name: 'Loud' }]);
    expect((await ask(bo, 'GET mutes')).body).toEqual({ mayModerate: false, people: [] });
    await ask(ann, `DELETE mutes/${loud.memberId}`);
    expect(await say(loud)).toBeUndefined();

    expect(await say(admin, await openTable(bo, { visibility: 'invited' }))).toBe('not_invited');
    expect(await status(admin, `PUT mutes/${ann.memberId}`)).toBe(204);
    expect([await status(ann, `DELETE mutes/${ann.memberId}`), await say(ann)]).toEqual([409, 'muted']);
  });
});
