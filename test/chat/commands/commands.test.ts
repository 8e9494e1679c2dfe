import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { RECHECK_MS, REST_MS } from '../../../src/chat/cards/card-store.js';
import { CardDrawer } from '../../../src/chat/cards/card-drawer.js';
import { EditBudgets } from '../../../src/chat/cards/edit-budgets.js';
import { LiveCards } from '../../../src/chat/cards/live-cards.js';
import { CUT_SHORT_MS, TableStarter } from '../../../src/chat/commands/table-starter.js';
import {
  ChatAdapters,
  ChatRateLimited,
  PokerCommands,
  Replies,
  type ChatAdapter,
  type CommandRequest,
} from '../../../src/chat/index.js';
import { TournamentNotices } from '../../../src/chat/messages/tournament-notices.js';
import { LeagueHomes } from '../../../src/chat/leagues/league-homes.js';
import { LeaguePosts } from '../../../src/chat/leagues/league-posts.js';
import type { Press } from '../../../src/chat/platforms/adapter.js';
import { DeadlineSweep } from '../../../src/deadlines/index.js';
import type { Intent } from '../../../src/engine/index.js';
import { chatWordsFor, Members, type Member } from '../../../src/identity/index.js';
import { LeagueSweep } from '../../../src/leagues/schedule/league-sweep.js';
import { Clock, Queues } from '../../../src/platform/index.js';
import { TableCard, type HandNote, type PrivateReply } from '../../../src/protocol/index.js';
import { TableStore, TableWriter } from '../../../src/tables/index.js';
import { Director } from '../../../src/tournaments/index.js';
import { Player } from '../../support/players/player.js';
import { startService, type Person, type Service } from '../../support/service.js';
import { holdClock } from '../../support/time.js';
import { eventually } from '../../support/wait.js';

/** A platform that notes what it is told. `trouble` runs before each card is taken. */
class FakePlatform implements ChatAdapter {
  readonly platform = 'fake';
  shown: { address: string; card: TableCard }[] = [];
  direct: { to: string; message: PrivateReply }[] = [];
  notes: HandNote[] = [];
  editsPerMinute: number | undefined;
  trouble = async () => {};

  async showCard(address: string, card: TableCard) {
    await this.trouble();
    this.shown.push({ address, card });
    return { address: 'posted' };
  }

  async sendDirect(member: Member, message: PrivateReply) {
    this.direct.push({ to: member.name, message });
    return true;
  }

  async postInThread(_address: string, note: HandNote) {
    this.notes.push(note);
  }

  cardsOf(tableId: string) {
    return this.shown.filter(({ card }) => card.tableId === tableId);
  }
}

let service: Service;
let platform: FakePlatform;
let ada: Person;
let bo: Person;

/** Each test has an organization of its own. Nothing repeats by itself, so a sweep is run by hand. */
function useService({ jobs }: { jobs: 'delivered' | 'lost' }) {
  beforeAll(async () => {
    const define = jest.spyOn(Queues.prototype, 'define');
    if (jobs === 'lost') define.mockReturnValue({ add: () => undefined });
    service = await startService({ tickers: false });
    define.mockRestore();
    service.get(ChatAdapters).add((platform = new FakePlatform()));
  });
  beforeEach(async () => {
    const org = randomUUID();
    [ada, bo] = [await service.signIn('Ada', { org }), await service.signIn('Bo', { org })];
    platform.trouble = async () => {};
    platform.editsPerMinute = undefined;
  });
  afterAll(() => service.stop());
}

function poker({ member }: Person, text: string, more: Partial<CommandRequest> = {}) {
  const place = { platform: 'fake', workspace: member.org, conversation: 'here', cardAddress: 'unposted' };
  const request = { ...place, requestId: randomUUID(), member, text, mentioned: [], ...more };
  return service.get(Replies).orApology(service.get(PokerCommands).run(request), { t: chatWordsFor(member) });
}

function press({ member }: Person, tableId: string, more: Partial<Press> = {}) {
  return service
    .get(PokerCommands)
    .press({ platform: 'fake', conversation: 'here', member, tableId, button: 'join', ...more });
}

const said = async (...args: Parameters<typeof poker>) => (await poker(...args))?.text;
const namesOn = (card?: TableCard) => card?.players.map(({ name }) => name);
const tablesOf = async (person: Person) => (await person.http('GET', '/v1/tables')).body.tables;

async function start(host: Person, more: Partial<CommandRequest> = {}): Promise<string> {
  const before = (await tablesOf(host)).map(({ tableId }: TableCard) => tableId);
  await poker(host, '5/10', more);
  return (await tablesOf(host)).find(({ tableId }: TableCard) => !before.includes(tableId)).tableId;
}

async function sit(person: Person, tableId: string, buyIn = 500) {
  await press(person, tableId);
  expect((await person.http('POST', `/v1/tables/${tableId}/seats`, { buyIn })).status).toBe(201);
}

const tableOf = async (tableId: string) => (await service.get(TableStore).load(tableId))!.table;

/** Seats Ada and Bo at a table that has no pause before a deal, or lets that pause go by, and deals. */
async function deal(tableId: string, time?: ReturnType<typeof holdClock>) {
  for (const person of [ada, bo]) await sit(person, tableId);
  await time?.advanceTo((await tableOf(tableId)).nextDealAtMs!);
  await service.get(DeadlineSweep).sweep();
  await eventually(async () => (await tableOf(tableId)).hand !== null);
}

/** Whoever is to act makes each move. */
async function play(tableId: string, ...moves: object[]) {
  for (const move of moves) {
    const { seq, view } = (await ada.http('GET', `/v1/tables/${tableId}`)).body;
    const intent = { type: 'act', memberId: view.turn.memberId, seq, move } as Intent;
    expect((await service.get(TableWriter).write(tableId, () => intent)).ok).toBe(true);
  }
}

async function openInLobby(host: Person, options = {}): Promise<string> {
  const request = { conversationId: 'lobby', smallBlind: 5, bigBlind: 10, ...options };
  return (await host.http('POST', '/v1/tables', request)).body.tableId;
}

describe('commands', () => {
  useService({ jobs: 'delivered' });

  test('a card is posted, follows the seats, and ends with the results', async () => {
    const tableId = await start(ada);
    const card = () => platform.cardsOf(tableId).at(-1)?.card;
    await eventually(() =>
      expect(card()).toMatchObject({ title: "No-limit hold'em, 5/10", buttons: ['join', 'watch'] }),
    );
    await sit(ada, tableId);
    await sit(bo, tableId);
    await eventually(() => expect(namesOn(card())).toEqual(['Ada', 'Bo']));

    expect(await said(bo, 'close')).toContain('Only the host');
    expect(await said(ada, 'close')).toContain('is closing');
    const evens = { boughtIn: 500, cashedOut: 500, net: 0 };
    await eventually(() =>
      expect(card()).toMatchObject({ status: 'closed', buttons: [], results: [evens, evens] }),
    );
    const addresses = platform.cardsOf(tableId).map(({ address }) => address);
    expect(addresses.lastIndexOf('unposted')).toBe(0);
  });

  test.each(['5/10', 'tournament'])(
    'the guests of a named %s hear of its times, its move and its cancellation',
    async (game) => {
      const guest = await service.signIn(`Guest of ${game}`, { org: ada.member.org });
      const sender = { zone: 'Asia/Tokyo', mentioned: [guest.member] };
      const hears = (text: string, more = {}) =>
        eventually(async () => {
          await service.get(TournamentNotices).sweep();
          expect(platform.direct.findLast(({ to }) => to === guest.name)?.message).toMatchObject({
            text: expect.stringContaining(text),
            ...more,
          });
        });
      expect(await said(ada, `${game} “Lunch <&>” tomorrow at 5pm for 45 minutes`, sender)).toContain(
        'at 17:00 (Asia/Tokyo), for 45 minutes',
      );
      const [{ tableId, startsAt, endsAt }] = await tablesOf(ada);
      expect([new Date(startsAt).getUTCHours(), endsAt - startsAt]).toEqual([8, 2_700_000]);
      await hears('“Lunch <&>”', { startsAt, endsAt });

      await poker(ada, 'move "lunch <&>" to tomorrow at 6pm', { zone: 'Asia/Tokyo' });
      const moved = { startsAt: startsAt + 3_600_000, endsAt: endsAt + 3_600_000 };
      await hears('has been moved', moved);
      await eventually(() =>
        expect(platform.cardsOf(tableId).at(-1)?.card).toMatchObject({ title: 'Lunch <&>', ...moved }),
      );
      await poker(ada, 'cancel');
      await hears('is cancelled');
      platform.direct = [];
    },
  );

  test('a command delivered three times at once makes one table', async () => {
    await Promise.all([1, 2, 3].map(() => poker(ada, '', { requestId: 'again' })));
    expect(await tablesOf(ada)).toHaveLength(1);
  });

  test.each(['10/5', 'help', 'banana', 'invite', 'leave', 'start', 'close', 'tables', 'tournament 50 bots'])(
    '"%s" gets a private answer and starts nothing',
    async (text) => {
      expect(await said(ada, text)).toEqual(expect.any(String));
      expect(await tablesOf(ada)).toEqual([]);
    },
  );

  test('pressing a button admits a colleague, but no stranger, and only where there is a card', async () => {
    const tableId = await start(ada);
    expect(await tablesOf(bo)).toEqual([]);
    await expect(press(bo, tableId, { conversation: 'elsewhere' })).rejects.toMatchObject({ status: 404 });
    await press(bo, tableId);
    expect(await poker(bo, 'tables')).toMatchObject({
      links: [{ tableId, label: expect.stringContaining('Ada') }],
    });

    const stranger = await service.signIn('Eve', { org: 'rival' });
    await expect(press(stranger, tableId)).rejects.toMatchObject({ status: 404 });
    const { body } = await ada.http('POST', '/v1/tables', {
      conversationId: 'fake:here',
      smallBlind: 1,
      bigBlind: 2,
    });
    await expect(press(bo, body.tableId)).rejects.toMatchObject({ status: 404 });
  });

  test('whoever is mentioned, at the start or later, is let in and told once', async () => {
    const cy = await service.signIn('Cy', { org: ada.member.org });
    const tableId = await start(ada, { mentioned: [bo.member, bo.member, ada.member] });
    expect(await said(bo, 'invite', { mentioned: [cy.member], conversation: 'elsewhere' })).toContain(
      'no table here',
    );
    expect(await said(bo, 'invite', { mentioned: [cy.member] })).toBe('You have invited Cy.');
    expect(await tablesOf(cy)).toMatchObject([{ tableId }]);
    await eventually(() => expect(platform.direct.map(({ to }) => to).sort()).toEqual(['Bo', 'Cy']));
    expect(platform.direct[0]?.message.links).toMatchObject([{ tableId }]);
  });

  test('mentioning someone from another organization starts nothing', async () => {
    const stranger = await service.signIn('Eve', { org: 'rival' });
    expect(await said(ada, '5/10', { mentioned: [stranger.member] })).toContain('your organization');
    expect(await tablesOf(ada)).toEqual([]);
  });

  test("leave takes this conversation's seat, and asks rather than guess", async () => {
    const [here, there] = [await start(ada), await start(ada, { conversation: 'there' })];
    await sit(ada, here);
    await sit(ada, there);
    expect(await said(ada, 'balance')).toContain('9,000');
    expect((await poker(ada, 'leave', { conversation: 'neither' }))?.links).toHaveLength(2);
    await poker(ada, 'leave');
    const seatedAt = (await tablesOf(ada)).filter(({ players }: TableCard) => players.length > 0);
    expect(seatedAt).toMatchObject([{ tableId: there }]);
    await eventually(async () => expect(await said(ada, 'balance')).toContain('9,500'));
  });

  test('a close that is delivered twice closes one table', async () => {
    await start(ada);
    await poker(ada, 'close', { requestId: 'close twice' });
    const second = await start(ada);
    await poker(ada, 'close', { requestId: 'close twice' });
    expect(await tablesOf(ada)).toMatchObject([{ tableId: second }]);
  });

  test('close, start and invite ask which of several games, and close can be told', async () => {
    await poker(ada, '25/50 in 1 hour');
    await poker(ada, 'tournament in 2 hours');
    expect((await poker(ada, 'close'))?.links).toHaveLength(2);
    expect((await poker(ada, 'start'))?.links).toHaveLength(2);
    expect((await poker(ada, 'invite', { mentioned: [bo.member] }))?.links).toHaveLength(2);
    expect(await tablesOf(bo)).toEqual([]);
    expect(await said(ada, 'close 1/2')).toContain('no such table');
    expect(await tablesOf(ada)).toHaveLength(2);

    expect(await said(ada, 'close the 25/50 table')).toContain('25/50 table is cancelled');
    expect(await said(ada, 'close 5/10')).toContain('no such table');
    expect(await tablesOf(ada)).toMatchObject([{ rules: { mode: 'tournament' } }]);
  });

  test("hold'em and Omaha at the same stakes are told apart by their game", async () => {
    await poker(ada, '5/10');
    expect(await said(ada, 'close omaha')).toContain('no such table');
    await poker(ada, 'omaha 5/10');
    expect(await said(ada, 'close 5/10')).toContain('/poker close 5/10 holdem or /poker close omaha');
    await poker(ada, 'close 5/10 holdem');
    expect(await tablesOf(ada)).toMatchObject([{ rules: { game: 'omaha' } }]);
  });

  test('invite does not claim to have invited someone whom the host has barred', async () => {
    const { org } = ada.member;
    const [cy, dee] = [await service.signIn('Cy', { org }), await service.signIn('Dee', { org })];
    await poker(ada, '5/10');
    const [{ tableId }] = await tablesOf(ada);
    await press(bo, tableId);
    await ada.http('DELETE', `/v1/tables/${tableId}/invitations/${cy.memberId}`);
    expect((await poker(bo, 'invite', { mentioned: [cy.member, dee.member] }))?.text).toBe(
      'You have invited Dee. Only the host can invite Cy, whose invitation was withdrawn.',
    );
  });

  test('a seat, a held chair and a hosted game are found behind a hundred newer tables', async () => {
    const { org } = ada.member;
    const [cy, dee] = [await service.signIn('Cy', { org }), await service.signIn('Dee', { org })];
    await poker(ada, '5/10 heads-up in 1 hour');
    const [{ tableId }] = await tablesOf(ada);
    await sit(bo, tableId);
    await sit(dee, tableId);
    await press(cy, tableId);
    expect((await cy.http('POST', `/v1/tables/${tableId}/waiting-list`)).status).toBeLessThan(300);
    const newer = { conversationId: 'fake:here', smallBlind: 1, bigBlind: 2, visibility: 'organization' };
    for (const name of ['Eve', 'Fay', 'Gus']) {
      const host = await service.signIn(name, { org });
      await Promise.all(Array.from({ length: 34 }, () => host.http('POST', '/v1/tables', newer)));
    }

    expect(await tablesOf(bo)).toHaveLength(101);
    expect((await poker(bo, 'tables'))?.links[0]).toMatchObject({ tableId });
    expect(await said(bo, 'leave')).toContain('You are leaving the 5/10 table');
    expect((await tablesOf(cy)).at(-1)).toMatchObject({ tableId, heldChairs: [{ memberId: cy.memberId }] });
    expect(await said(ada, 'close')).toContain('5/10 table is cancelled');
  });

  test("tables lists this conversation's games to whoever is in it, unless the host has shut them out", async () => {
    const [first, second] = [await start(ada), await start(ada)];
    await start(ada, { conversation: 'there' });
    await poker(ada, 'practice');
    const listed = async () => (await poker(bo, 'tables'))?.links.map(({ tableId }) => tableId).sort();
    expect(await listed()).toEqual([first, second].sort());
    expect((await bo.http('GET', `/v1/tables/${first}`)).status).toBe(200);

    await ada.http('DELETE', `/v1/tables/${first}/invitations/${bo.memberId}`);
    expect(await listed()).toEqual([second]);
  });

  test.each([
    [
      '*10/20* 6max @channel',
      'the 10/20 table: 6 seats. A group gets no invitations, but everyone here can press Join.',
    ],
    [
      'turbo 1.5k in 1h30',
      'the 1,500-chip tournament: turbo, 10 seats a table, starting in 1 hour 30 minutes.',
    ],
    ['sng free', 'the free tournament: 10 seats. Nothing here touches your wallet.'],
    [
      'knockout 200, 40 players, re-entry, 90 second levels',
      'the 200-chip tournament: levels of 90 s, 10 seats a table, up to 40 entries, bounty 100, late entry for 3 levels, 1 re-entry.',
    ],
    ['practice heads up', 'the 5/10 practice table: 2 seats, 1 bot. Nothing here touches your wallet.'],
  ])('the answer to "%s" says what was understood', async (text, understood) => {
    expect(await said(ada, text)).toBe(`You have opened ${understood}`);
  });

  test('options that are typed reach the table, its card and the answer', async () => {
    expect(await said(ada, '5/10 ante 2 straddle buy-in 40-100bb 20s turns time bank 60s public')).toBe(
      'You have opened the 5/10 table: 10 seats, ante 2, straddles allowed, 20-second turns, 60-second time bank, buy-in 400 to 1,000, open to the whole organization.',
    );
    const [{ tableId }] = await tablesOf(bo);
    await eventually(() =>
      expect(platform.cardsOf(tableId)[0].card.details).toContain('1,000 · Ante 2 · Straddles'),
    );
    expect(await said(ada, 'sng 6max stack 5000 prizes 70/30 bb ante')).toContain(
      'big blind ante 10, starting stack 5,000, prizes 70/30%',
    );
  });

  test("the form's game gets its card where it was asked for, once, and only for whoever asked", async () => {
    const [link] = (await poker(ada, 'new', { conversation: 'formal' }))!.links;
    expect(await tablesOf(ada)).toEqual([]);
    const submit = (person: Person, more = {}) =>
      person.http('POST', `/v1/chat-forms/${link.tableId}`, { smallBlind: 2, bigBlind: 4, ...more });
    expect((await submit(bo)).status).toBe(404);
    expect((await submit(ada, { ante: 5 })).body.detail).toContain('ante: must not be more');
    const { tableId } = (await submit(ada, { nextDealSeconds: 9, conversationId: 'fake:elsewhere' })).body;
    expect((await submit(ada)).body.code).toBe('form_used');
    expect(await tablesOf(ada)).toMatchObject([
      { tableId, conversationId: 'fake:formal', rules: { nextDealSeconds: 9 } },
    ]);
    await eventually(() => expect(platform.cardsOf(tableId)).toHaveLength(1));
  });

  test('a host posts a game from the lobby, and it is then one of that conversation', async () => {
    const [tableId, twin] = [await openInLobby(ada, { visibility: 'invited' }), await openInLobby(ada)];
    expect(await said(bo, `post ${tableId}`)).toContain('You host no such game');
    expect(await said(ada, 'post')).toContain(`/poker post ${twin}`);
    await expect(press(bo, tableId)).rejects.toThrow();
    expect(await said(ada, `post <https://poker.test/tables/${tableId}>`)).toContain(
      'You have posted the 5/10 table',
    );
    expect(await said(ada, `post ${tableId}`, { conversation: 'there' })).toContain('can have only one');
    await expect(press(bo, tableId, { conversation: 'there' })).rejects.toThrow();
    expect((await poker(bo, 'tables'))!.links).toMatchObject([{ tableId }]);
    await sit(bo, tableId);
    await eventually(() => expect(namesOn(platform.cardsOf(tableId).at(-1)?.card)).toEqual(['Bo']));
    expect(await said(ada, 'close')).toContain('is closing');
    expect(await tablesOf(ada)).toMatchObject([{ tableId: twin, conversationId: 'lobby' }]);
  });

  test('a big hand is told under the card', async () => {
    const tableId = await openInLobby(ada, { nextDealSeconds: 0 });
    await poker(ada, 'post');
    await eventually(() => platform.cardsOf(tableId).length > 0);
    await deal(tableId);
    await play(tableId, { type: 'raise', to: 250 }, { type: 'raise', to: 500 }, { type: 'fold' });
    await eventually(() =>
      expect(platform.notes.filter((note) => note.tableId === tableId)).toEqual([
        {
          tableId,
          handNumber: 1,
          locale: 'en',
          text: expect.stringMatching(/^Hand 1: (Ada|Bo) wins 500 without a showdown\.$/),
        },
      ]),
    );
  });

  test.each([
    [{ mode: 'tournament' }, 'slow: is for a cash or practice table'],
    [{ actionSeconds: 30 }, 'actionSeconds: does not go with a slow game'],
    [{ slow: { zone: 'Mars/Olympus' } }, 'slow.zone'],
    [{ slow: { zone: 'UTC', from: '17:00' } }, 'at least 4 hours'],
  ])('a slow game with %j is refused', async (options, detail) => {
    const request = { conversationId: 'x', smallBlind: 5, bigBlind: 10, slow: { zone: 'UTC' }, ...options };
    expect(await ada.http('POST', '/v1/tables', request)).toMatchObject({
      status: 400,
      body: { detail: expect.stringContaining(detail) },
    });
  });

  test('the card says how many seats were asked for', async () => {
    const tableId = await start(ada, { text: '5/10 6max' });
    await eventually(() => expect(platform.cardsOf(tableId)[0]?.card.standing).toContain('6 seats'));
  });

  test('practice deals nothing until its link is opened', async () => {
    const [{ tableId, button }] = (await poker(ada, 'practice'))!.links;
    expect(button).toBe('join');
    const { view } = (await ada.http('GET', `/v1/tables/${tableId}`)).body;
    expect(view).toMatchObject({ handNumber: 0, nextDealAt: null, seats: Array(5).fill({ bot: true }) });
  });

  test('leave, tables, invite, start and close find a tournament, and never one of its tables', async () => {
    const { org } = ada.member;
    const [cy, dee] = [await service.signIn('Cy', { org }), await service.signIn('Dee', { org })];
    const tableId = await start(ada, { text: 'tournament 2 seats' });
    for (const person of [ada, bo, cy, dee]) await sit(person, tableId, 100);
    expect(await said(dee, 'leave')).toBe(
      'You are leaving the 100-chip tournament. Your entry goes back to your wallet.',
    );
    await eventually(async () => expect(await said(dee, 'balance')).toContain('10,000'));
    expect(await said(dee, 'leave')).toContain('not seated');

    await ada.http('PUT', `/v1/tournaments/${tableId}/co-hosts`, { memberIds: [bo.memberId] });
    await start(cy, { text: '5/10 in 1 hour', mentioned: [bo.member] });
    expect(await said(bo, 'start')).toBe('You have started the game.');
    const label = '100-chip tournament, hosted by Ada · 3 of 3 players left at 2 tables';
    await eventually(async () =>
      expect((await poker(bo, 'tables'))?.links).toMatchObject([
        { tableId, label },
        { label: expect.stringContaining('Cy') },
      ]),
    );
    const eve = await service.signIn('Eve', { org });
    expect(await said(bo, 'invite', { mentioned: [eve.member] })).toBe('You have invited Eve.');
    expect(await tablesOf(eve)).toMatchObject([{ tableId }]);
    expect(await said(cy, 'leave', { conversation: 'elsewhere' })).toContain('blinded off');
    expect(await said(bo, 'close')).toContain('100-chip tournament is stopped');
    await eventually(() => expect(platform.cardsOf(tableId).at(-1)?.card.status).toBe('closed'));
  });

  test("close takes one's own table, not a newer one of someone else's", async () => {
    await start(ada);
    const bos = await start(bo, { mentioned: [ada.member] });
    await poker(ada, 'close');
    expect(await tablesOf(ada)).toMatchObject([{ tableId: bos }]);
  });

  test('a league posts the card of its weekly game once, and reminds those who have joined', async () => {
    const inUtc = { zone: 'UTC' };
    const cy = await service.signIn('Cy', { org: ada.member.org });
    expect(await said(bo, 'standings')).toContain('There is no league here');
    await bo.http('POST', '/v1/leagues', { name: 'Made up', conversationId: 'fake:here' });
    const weekday = new Date(service.get(Clock).nowMs() + 3 * 86_400_000).toLocaleString('en', {
      weekday: 'long',
      timeZone: 'UTC',
    });
    await Promise.all(
      [1, 2].map(() => poker(ada, `league new "Sharks" ${weekday} 17:00`, { ...inUtc, requestId: 'once' })),
    );
    expect(await said(ada, 'league new "Another"')).toContain('has a league already, “Sharks”');
    expect(await said(cy, 'standings', { conversation: 'elsewhere' })).toContain('There is no league here');
    expect(await said(cy, 'standings')).toContain('“Sharks”, season 1');
    expect(await said(bo, 'join the league')).toContain('never list someone who is down');
    expect(await said(bo, 'league skip')).toContain("Only the league's organizers");
    const { startsAt = 0 } = (await poker(ada, 'league move to 18:30', inUtc))!;
    expect(new Date(startsAt).toLocaleString('en', { weekday: 'long', timeZone: 'UTC' })).toBe(weekday);
    expect(new Date(startsAt).toISOString()).toContain('T18:30');

    const clock = holdClock(service);
    await clock.advanceTo(startsAt - 3_600_000);
    await service.get(LeagueSweep).sweep();
    const [{ tableId }] = await tablesOf(bo);
    for (let pod = 0; pod < 2; pod++) await service.get(LeagueHomes).addCards();
    await eventually(async () => {
      await service.get(LiveCards).sweep();
      expect(platform.cardsOf(tableId)).toMatchObject([
        { address: 'unposted', card: { title: 'Sharks', startsAt } },
      ]);
    });
    await clock.advanceTo(startsAt - 600_000);
    await service.get(DeadlineSweep).sweep();
    await eventually(async () => {
      await service.get(TournamentNotices).sweep();
      const reminded = platform.direct.filter(({ message }) => message.links[0]?.tableId === tableId);
      expect(reminded.map(({ to }) => to).sort()).toEqual(['Ada', 'Bo']);
    });

    // Whichever organizer moves or skips a game, its host is told too.
    await poker(ada, 'league organizer', { mentioned: [bo.member] });
    for (const [order, news] of [
      ['league move to 19:30', 'has been moved'],
      ['league skip', 'is cancelled'],
    ]) {
      await poker(bo, order, inUtc);
      await eventually(async () => {
        await clock.advanceTo(clock.nowMs + 1000);
        await service.get(TournamentNotices).sweep();
        const told = platform.direct.filter(({ message }) =>
          new RegExp(`Sharks.*${news}`).test(message.text),
        );
        expect(told.map(({ to }) => to).sort()).toEqual(['Ada', 'Bo']);
      });
    }

    // This platform takes no posts, so the organizers are written to.
    await clock.advanceTo(startsAt + 7 * 86_400_000 + 3 * 3_600_000);
    await service.get(LeagueSweep).sweep();
    await service.get(LeaguePosts).sweep();
    await eventually(() => {
      const told = platform.direct.filter(({ message }) =>
        message.text.includes(`“Sharks” had no game on ${weekday}`),
      );
      expect(told.map(({ to }) => to).sort()).toEqual(['Ada', 'Bo']);
    });
    expect(await said(ada, 'league end for good')).toContain('has ended');
  });

  test('has the language that is asked for, as a game has, whatever its founder reads', async () => {
    const languages = async () =>
      (await ada.http('GET', '/v1/leagues')).body.leagues.map((each: { language: string }) => each.language);
    expect(await said(ada, 'league new „Haie“ in deutsch')).toContain('cards and posts are in German');
    expect(await languages()).toEqual(['de']);
    expect(await said(bo, 'league in french')).toContain("Only the league's organizers");
    expect(await said(ada, 'league in french')).toContain('are in French');
    expect(await languages()).toEqual(['fr']);

    expect(await said(ada, '5/10 in japanese')).toBe(
      'You have opened the 5/10 table: 10 seats, card in Japanese.',
    );
    expect(await tablesOf(ada)).toMatchObject([{ language: 'ja' }]);
  });
});

describe('a slow game', () => {
  useService({ jobs: 'delivered' });

  test('tells of a turn with its deadline, and again when it is running out', async () => {
    const time = holdClock(service);
    expect(await said(ada, 'slow', { zone: 'Asia/Tokyo' })).toBe(
      'You have opened the slow 5/10 table: 10 seats, 4-hour turns, counted Mon to Fri 09:00 to 18:00 (Asia/Tokyo).',
    );
    const [{ tableId }] = await tablesOf(ada);
    await deal(tableId, time);
    const { turn } = (await ada.http('GET', `/v1/tables/${tableId}`)).body.view;
    const told = () =>
      platform.direct.map(({ message: { text, dueAt, links } }) => [text, dueAt, links[0].url]);
    await eventually(() =>
      expect(told()).toEqual([['It is your turn at the slow 5/10 table.', turn.deadline, undefined]]),
    );
    await time.advanceTo(turn.deadline - 60_000);
    await service.get(DeadlineSweep).sweep();
    await eventually(() =>
      expect(told().slice(1)).toEqual([
        ['Your turn at the slow 5/10 table is running out.', turn.deadline, undefined],
      ]),
    );
  });
});

describe('cards, with every job lost', () => {
  useService({ jobs: 'lost' });
  let clock: ReturnType<typeof holdClock>;
  beforeAll(() => void (clock = holdClock(service)));

  async function sweepAfter(ms: number) {
    await clock.advanceTo(clock.nowMs + ms);
    await service.get(LiveCards).sweep();
  }

  test('several changes arrive as one edit, and no change makes none', async () => {
    const tableId = await start(ada);
    await sweepAfter(0);
    await sit(ada, tableId);
    await sit(bo, tableId);
    await sweepAfter(RECHECK_MS);
    await sweepAfter(RECHECK_MS);
    expect(platform.cardsOf(tableId).map(({ card }) => namesOn(card))).toEqual([[], ['Ada', 'Bo']]);
  });

  test('a card whose table stands still is drawn seldom', async () => {
    const tableId = await start(ada);
    await sweepAfter(0);
    const draw = jest.spyOn(service.get(CardDrawer), 'draw');
    const draws = () => draw.mock.calls.filter(([id]) => id === tableId).length;
    await sweepAfter(REST_MS - 1);
    expect(draws()).toBe(0);
    await sweepAfter(1);
    expect(draws()).toBe(1);
    draw.mockRestore();
  });

  test('a street is shown only with allowance to spare, and leaves the rest for what matters', async () => {
    const tableId = await start(ada);
    await deal(tableId, clock);
    const recheck = async () => {
      await sweepAfter(RECHECK_MS);
      return platform.cardsOf(tableId).at(-1)!.card.notes;
    };
    expect(await recheck()).toEqual(['Hand 1 · Before the flop']);
    await play(tableId, { type: 'call' }, { type: 'check' });
    platform.editsPerMinute = 60;
    const workspace = { platform: 'fake', workspace: ada.member.org };
    await service.get(EditBudgets).pause(workspace, RECHECK_MS - 2000);
    expect(await recheck()).toEqual(['Hand 1 · Before the flop']);
    expect(await service.get(EditBudgets).spend(workspace, 60)).toBe(true);
    expect(await recheck()).toEqual([expect.stringMatching(/^Hand 1 · Flop: \S+ \S+ \S+ · Pot 20$/)]);
    await ada.http('POST', `/v1/tables/${tableId}/close`);
    await play(tableId, { type: 'fold' });
    expect(await recheck()).toEqual(['Played: Ada, Bo']);
  });

  test("a tournament's one card has the entries, the level, the leaders and the podium, and does not grow", async () => {
    const tableId = await start(ada, { text: 'tournament 100 bounty 20' });
    const names = Array.from({ length: 23 }, (_, index) => `P${String(index).padStart(2, '0')}`);
    const people = await Promise.all(names.map((name) => service.signIn(name, { org: ada.member.org })));
    const card = async () => {
      await sweepAfter(RECHECK_MS);
      return TableCard.parse(platform.cardsOf(tableId).at(-1)?.card);
    };
    expect(await card()).toMatchObject({ standing: 'Nobody has entered yet', buttons: ['join', 'watch'] });
    for (const person of people.slice(0, 2)) await sit(person, tableId, 100);
    expect(await card()).toMatchObject({
      details: 'Hosted by Ada · Entry 100 · Starting stack 1,000 · Bounty 20',
      standing: '2 entries',
      players: [{ name: 'P00' }, { name: 'P01' }],
      buttons: ['join', 'watch', 'start'],
    });
    await Promise.all(people.slice(2).map((person) => sit(person, tableId, 100)));
    expect(await card()).toMatchObject({ standing: '23 entries', players: [] });

    await press(ada, tableId, { button: 'start' });
    await service.get(Director).attend(tableId);
    const prizes = 'Prizes: 1st 810 · 2nd 445 · 3rd 323 · 4 places paid';
    expect(await card()).toMatchObject({
      standing: '23 of 23 players left at 3 tables',
      notes: ['Level 1: blinds 5/10', prizes],
    });

    // Everyone's turn runs out, until a hand has been won.
    const standings = async () => (await ada.http('GET', `/v1/tournaments/${tableId}/standings`)).body.rows;
    while ((await standings())[0].stack === 1000) {
      await clock.advanceTo(clock.nowMs + 40_000);
      await service.get(DeadlineSweep).sweep();
    }
    const [leader] = await standings();
    expect((await card()).notes[1]).toMatch(`Leaders: ${leader.name} 1,005 · `);

    await poker(ada, 'close');
    await service.get(Director).attend(tableId);
    const last = await card();
    const podium = (await standings()).filter(({ place }) => place <= 3).slice(0, 10);
    expect(last).toMatchObject({
      standing: 'This tournament is over.',
      results: podium.map(({ name, place, prize }) => ({
        name,
        place,
        boughtIn: 100,
        cashedOut: prize + 20,
      })),
      notes: ['There were 23 entries, and 4 places were paid. Watch has every place.'],
      buttons: ['watch'],
    });
    expect(platform.shown.filter(({ card }) => card.details.includes('Bounty 20'))).toEqual(
      platform.cardsOf(tableId),
    );
  });

  test("an erased player's name is taken off a free tournament's card", async () => {
    const tableId = await start(ada, { text: 'tournament free' });
    for (const person of [ada, bo]) await sit(person, tableId, 0);
    await poker(ada, 'start');
    await service.get(Director).attend(tableId);
    const standings = async () => (await ada.http('GET', `/v1/tournaments/${tableId}/standings`)).body.rows;
    while ((await standings())[0].stack === 1000) {
      await clock.advanceTo(clock.nowMs + 40_000);
      await service.get(DeadlineSweep).sweep();
    }
    await poker(ada, 'close');
    await service.get(Director).attend(tableId);
    await sweepAfter(RECHECK_MS);
    const named = () =>
      platform
        .cardsOf(tableId)
        .at(-1)
        ?.card.results?.map(({ name }) => name);
    expect(named()).toContain('Bo');
    await service.get(Members).erase(bo.memberId);
    await sweepAfter(0);
    expect(named()).toHaveLength(2);
    expect(named()).not.toContain('Bo');
  });

  test('a platform that is down, then rate-limited, gets the last state when it is ready', async () => {
    const tableId = await start(ada);
    platform.trouble = () => Promise.reject(new Error('down'));
    await sweepAfter(0);
    platform.trouble = () => Promise.reject(new ChatRateLimited(90_000));
    await sweepAfter(1000);
    platform.trouble = async () => {};
    await poker(ada, 'close');
    await sweepAfter(89_999);
    expect(platform.cardsOf(tableId)).toEqual([]);
    await sweepAfter(1);
    expect(platform.cardsOf(tableId)).toMatchObject([
      { card: { standing: 'This table has closed. Nobody played.' } },
    ]);
    expect(await service.sql('SELECT due_at FROM chat_cards WHERE table_id = $1', [tableId])).toEqual([
      { due_at: null },
    ]);
  });

  test('a table whose pod died before adding its card gets it, and a command that made none may come again', async () => {
    async function cutShortAt<Result>(table: string, command: () => Promise<Result>) {
      await service.sql(`ALTER TABLE ${table} ADD CONSTRAINT cut_short CHECK (false) NOT VALID`);
      return command().finally(() => service.sql(`ALTER TABLE ${table} DROP CONSTRAINT cut_short`));
    }
    const tableId = await cutShortAt('chat_cards', () => start(ada, { requestId: 'no card' }));
    await cutShortAt('holdem_tables', () => poker(bo, '', { requestId: 'no table' }));
    await sweepAfter(CUT_SHORT_MS);
    expect(platform.cardsOf(tableId)).toEqual([]);

    await service.get(TableStarter).mend();
    await poker(ada, '', { requestId: 'no card' });
    await poker(bo, '', { requestId: 'no table' });
    await sweepAfter(0);
    expect(platform.cardsOf(tableId)).toHaveLength(1);
    expect([(await tablesOf(ada)).length, (await tablesOf(bo)).length]).toEqual([1, 1]);
  });

  test('a call that hangs holds up no move, and when it lands late it is put right', async () => {
    const tableId = await start(ada);
    let land: (() => void) | undefined;
    platform.trouble = () => {
      platform.trouble = async () => {};
      return new Promise((resolve) => (land = resolve));
    };
    const stuck = sweepAfter(0);
    await eventually(() => land !== undefined);
    await sit(ada, tableId);
    const player = await Player.at(service.url, ada, tableId);
    expect(await player.send('seat', { sittingOut: true })).toBeUndefined();
    await player.disconnect();
    await sweepAfter(0);
    expect(platform.cardsOf(tableId)).toEqual([]);

    await sweepAfter(RECHECK_MS);
    land?.();
    await stuck;
    await sweepAfter(0);
    expect(platform.cardsOf(tableId).map(({ card }) => namesOn(card))).toEqual([['Ada'], [], ['Ada']]);
  });
});
