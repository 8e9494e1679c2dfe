import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, beforeEach, describe, expect, jest, test } from '@jest/globals';
import { EditBudgets } from '../../../src/chat/cards/edit-budgets.js';
import {
  ChatAdapters,
  ChatPlay,
  ChatRateLimited,
  PokerCommands,
  Replies,
  type ViewReason,
  type ViewSurface,
} from '../../../src/chat/index.js';
import { ChatRefusal } from '../../../src/chat/platforms/adapter.js';
import type { Allowance } from '../../../src/chat/platforms/view-surface.js';
import { LiveViews } from '../../../src/chat/play/live-views.js';
import { TYPING_MS } from '../../../src/chat/play/typed-moves.js';
import { chatCard } from '../../../src/chat/play/view/recent.js';
import { ViewStore } from '../../../src/chat/play/store/view-store.js';
import { DeadlineSweep } from '../../../src/deadlines/index.js';
import { chatWordsFor, Members } from '../../../src/identity/index.js';
import { PSEUDO_LOCALE, type Locale } from '../../../src/language/index.js';
import { ENGLISH } from '../../../src/platform/index.js';
import { PrivateView, sayViewCards } from '../../../src/protocol/index.js';
import { TableFeed, TableStore } from '../../../src/tables/index.js';
import { balanceOf, buyIn, frameOf, openTable } from '../../support/players/game.js';
import { startService, type Person, type Service } from '../../support/service.js';
import { holdClock } from '../../support/time.js';
import { eventually } from '../../support/wait.js';

let service: Service;
let clock: ReturnType<typeof holdClock>;
let ada: Person, bo: Person, cy: Person;
let shown: { to: string; view: PrivateView; reason: ViewReason }[];
let notified: { to: string; text: string }[];
let allowances: Allowance[];
let trouble: Error | undefined;
/** Runs once a view is on its owner's screen, before the platform says so. */
let onScreen: ((view: PrivateView) => Promise<unknown>) | undefined;
/** All that was said outside a view. */
let said: unknown[];

const surface = {
  whenRefused: () => 'Allow messages from Breakroom.',
  followsEveryMove: true,
  allowances: () => allowances,
  async show({ member }, view, reason) {
    if (trouble) throw trouble;
    shown.push({ to: member.id, view: PrivateView.parse(view), reason });
    await onScreen?.(view);
    return 'posted';
  },
  async notify({ member }, text) {
    notified.push({ to: member.id, text });
    return 'posted';
  },
} satisfies ViewSurface as ViewSurface & { followsEveryMove: boolean };

function useService(env = {}) {
  beforeAll(async () => {
    service = await startService({ tickers: false, env: { RATE_LIMITS: 'off', ...env } });
    clock = holdClock(service);
    service.get(ChatAdapters).add({
      platform: 'fake',
      views: surface,
      showCard: async (address, card) => (said.push(card), { address }),
      sendDirect: async (_member, message) => said.push(message) > 0,
    });
  });
  beforeEach(async () => {
    await service.get(LiveViews).idle();
    await service.sql('DELETE FROM chat_views');
    const org = randomUUID();
    [ada, bo, cy] = await Promise.all(['Ada', 'Bo', 'Cy'].map((name) => service.signIn(name, { org })));
    [shown, notified, allowances, trouble, said] = [[], [], [], undefined, []];
    surface.followsEveryMove = true;
    onScreen = undefined;
  });
  afterAll(() => service.stop());
}

const place = ({ member }: Person) => ({
  platform: 'fake',
  workspace: member.org,
  conversation: 'here',
  member,
});

async function answered<T>({ member }: Person, work: Promise<T>) {
  const answer = await service.get(Replies).orApology(work, { t: chatWordsFor(member) });
  said.push(answer);
  await service.get(LiveViews).idle();
  return answer;
}

const poker = (person: Person, text: string, requestId = randomUUID(), conversation = 'here') =>
  answered(
    person,
    service
      .get(PokerCommands)
      .run({ ...place(person), conversation, requestId, text, mentioned: [], cardAddress: 'card' }),
  );
const send = (person: Person, value: string, amount?: string) =>
  answered(person, service.get(ChatPlay).press({ ...place(person), value, amount, origin: '' }));
const shownTo = (person: Person) => shown.filter(({ to }) => to === person.memberId);
const viewOf = (person: Person) => shownTo(person).at(-1)!.view;
const labelsOf = (person: Person) => viewOf(person).buttons.map(({ label }) => label);
const valueOf = (person: Person, label: string) =>
  viewOf(person).buttons.find((each) => each.label.startsWith(label))!.value;
const press = (person: Person, label: string) => send(person, valueOf(person, label));
const seqOf = async (tableId: string) => (await frameOf(ada, tableId)).seq;
const turnAt = async (tableId: string) => (await frameOf(ada, tableId)).view.turn;

/** Lets time pass, and does what every pod does each second. */
async function pass(ms: number) {
  await clock.advanceTo(clock.nowMs + ms);
  await service.get(DeadlineSweep).sweep();
  await service.get(LiveViews).sweep();
  await service.get(LiveViews).idle();
}

async function open(text = '5/10'): Promise<string> {
  await poker(ada, text);
  return (await ada.http('GET', '/v1/tables')).body.tables[0].tableId;
}

/** `first` has the button. */
async function headsUp(text?: string) {
  const tableId = await open(text);
  for (const person of [ada, bo]) await poker(person, 'join 500');
  while (!(await turnAt(tableId))) await pass(1000);
  const [first, second] = viewOf(ada).deadline ? [ada, bo] : [bo, ada];
  return { tableId, first, second };
}

describe('playing in chat', () => {
  useService();

  test('/poker language answers in the new language, and redraws an open view in it', async () => {
    const { first, second } = await headsUp();
    const speaking = (chatLocale: Locale) => ({ ...first, member: { ...first.member, chatLocale } });
    const chosen = async () => (await service.get(Members).byId(first.memberId))?.language;
    expect((await poker(first, 'language'))?.text).toMatch(/follows your chat.*Deutsch \(de\)/);
    expect((await poker(speaking('ja'), '／poker　language　English'))?.text).toContain('is now English');
    expect(await chosen()).toBe('en');

    await service.sql('UPDATE members SET chat_locale = $2 WHERE id = $1', [first.memberId, PSEUDO_LOCALE]);
    const reader = speaking(PSEUDO_LOCALE);
    const answers = [await poker(reader, 'language auto')];
    expect(await chosen()).toBeNull();
    const { title, status, lines, recent, buttons, amount, locale } = viewOf(first);
    expect(locale).toBe(PSEUDO_LOCALE);
    expect(viewOf(second).title).toBe('5/10 table · Hand 1');

    answers.push(await poker(reader, 'raise 1'), await send(reader, 'nonsense'));
    expect(answers[0]?.locale).toBe(PSEUDO_LOCALE);
    expect(answers).not.toContain(null);
    const words = [
      title,
      status,
      lines,
      recent,
      amount?.label,
      buttons.map(({ label }) => label),
      answers.map((answer) => answer?.text),
    ];
    expect(words.join().replace(/Ada|Bo|English/g, '')).not.toMatch(/[a-z]/i);
  });

  test('a hand is played by buttons and words, and hole cards go to their owner alone', async () => {
    const { tableId, first, second } = await headsUp();
    const own = new Map<string, string[]>();
    for (const person of [ada, bo])
      own.set(person.memberId, (await frameOf(person, tableId)).you.cards.map(chatCard));
    expect(viewOf(first)).toMatchObject({
      cards: own.get(first.memberId),
      status: 'Your turn: 5 to call.',
      deadline: (await turnAt(tableId)).deadline,
      amount: { min: 20, max: 500 },
    });
    expect(labelsOf(first)).toEqual([
      'Fold',
      'Call 5',
      'Raise to 20 (½ pot)',
      'Raise to 30 (pot)',
      'All in 500',
    ]);
    expect(labelsOf(second)).toEqual(['Sit out', 'Leave', 'Stop these messages']);

    expect((await send(first, viewOf(first).amount!.value, 'lots'))?.text).toContain('whole number');
    expect(await send(first, viewOf(first).amount!.value, ' $35 ')).toBeNull();
    expect(viewOf(second).recent).toContain(`${first.name} raises to 35`);
    expect((await poker(second, 'call 10'))?.text).toBe('A call costs 25, so nothing was played.');
    expect(await poker(second, 'call')).toBeNull();
    expect(viewOf(second).board).toHaveLength(3);
    await poker(second, 'bet 50');
    await poker(first, 'fold');
    expect(viewOf(first).recent).toEqual([`${first.name} folds`, `${second.name} wins 70`]);
    expect(notified.map(({ to }) => to)).toEqual(
      [first, second, second, first].map(({ memberId }) => memberId),
    );

    const stored = await service.sql('SELECT * FROM chat_views');
    for (const [memberId, cards] of own) {
      const elsewhere = JSON.stringify([
        shown.filter(({ to }) => to !== memberId),
        notified,
        said,
        stored,
        service.logs,
      ]);
      for (const card of cards) expect(elsewhere).not.toContain(card);
    }
    await poker(second, 'show');
    expect(viewOf(first).recent.at(-1)).toContain(own.get(second.memberId)!.join(' '));
  });

  test('Omaha is played to the pot, and run twice by those who agree', async () => {
    const { tableId, first, second } = await headsUp('plo run it twice, bomb pot every 2 hands');
    expect(JSON.stringify(said)).toContain(
      'the 5/10 Omaha table: 10 seats, run it twice, bomb pot every 2 hands',
    );
    expect(viewOf(first).cards).toHaveLength(4);
    expect(viewOf(first).lines).toContainEqual(
      expect.stringContaining('next hand is a bomb pot: everyone antes 20'),
    );
    expect(labelsOf(first)).toEqual(['Fold', 'Call 5', 'Raise to 20 (½ pot)', 'Raise to 30 (pot)']);
    const seq = await seqOf(tableId);
    expect((await poker(first, 'all in'))?.text).toContain('The pot limits you to 30, so nothing was played');
    expect((await poker(first, 'raise 31'))?.text).toContain('30');
    expect(await seqOf(tableId)).toBe(seq);

    await press(second, 'Agree to run it twice');
    expect(labelsOf(second)).toContain('Run it once only');
    expect((await poker(first, 'run it twice'))?.text).toContain('Your all-ins are run twice');
    for (const person of [first, second, first]) expect(await poker(person, 'pot')).toBeNull();
    expect(viewOf(second).status).toBe('Your turn: 180 to call.');
    await poker(second, 'all in');
    await poker(first, 'call');

    const { boards } = (await frameOf(ada, tableId)).view;
    const [one, two] = boards.map((board: string[]) => board.map(chatCard).join(' '));
    expect(sayViewCards(ENGLISH, viewOf(first)).slice(1)).toEqual([`Board 1: ${one}`, `Board 2: ${two}`]);
    expect(viewOf(first).hand).toMatch(/^Board 1: .+ · Board 2: /);
    expect(viewOf(first).recent.join('\n')).toMatch(
      /Run twice[^]+Board 2, river[^]+ on board 1\n[^]+ on board 2$/,
    );
  });

  test('a table that runs every hand once says so', async () => {
    expect((await poker(ada, 'run it twice'))?.text).toContain('type /poker 5/10 run it twice');
    await headsUp();
    expect((await poker(ada, 'run it twice'))?.text).toContain('The 5/10 table runs every hand once.');
  });

  test("a repeated, late or someone else's press plays nothing", async () => {
    const { tableId, first, second } = await headsUp();
    const [call, allIn] = [valueOf(first, 'Call'), valueOf(first, 'All in')];
    expect((await send(second, call))?.text).toContain("someone else's");
    await send(first, call);
    await press(second, 'All in');
    expect(labelsOf(second).join()).not.toContain('Top up');
    const seq = await seqOf(tableId);
    for (const value of [call, allIn])
      expect((await send(first, value))?.text).toContain('That turn is over');
    const stranger = await service.signIn('Eve', { org: 'elsewhere' });
    expect((await send(stranger, call.replace(first.memberId, stranger.memberId)))?.text).toContain(
      'no such table',
    );
    expect(await seqOf(tableId)).toBe(seq);
  });

  test('a typed move answers the prompt that was last shown, however soon, and no other', async () => {
    const { tableId, first, second } = await headsUp();
    const requestId = randomUUID();
    await poker(first, 'call', requestId);
    await poker(second, 'raise 40');
    const seq = await seqOf(tableId);
    expect(await poker(first, 'call', requestId)).toBeNull();
    expect(await seqOf(tableId)).toBe(seq);

    expect(await poker(first, 'call')).toBeNull();
    await poker(second, 'check');
    await poker(first, 'bet 100');
    trouble = new Error('down');
    await poker(second, 'all in');
    await clock.advanceTo(clock.nowMs + 1000);
    trouble = undefined;
    expect((await poker(first, 'call'))?.text).toBe('That turn is over, so nothing was played.');
    expect(shownTo(first).at(-1)).toMatchObject({
      reason: 'asked',
      view: { status: 'Your turn: 360 to call.' },
    });
    expect(await poker(first, 'all in')).toBeNull();
    expect(viewOf(first).board).toHaveLength(5);
  });

  test('a move that overtakes the receipt of its prompt is played', async () => {
    const { tableId, first, second } = await headsUp();
    const reads = jest.spyOn(service.get(ViewStore), 'of');
    let answer: Promise<unknown> | undefined;
    onScreen = async ({ deadline }) => {
      if (deadline === null || answer) return;
      reads.mockClear();
      answer = poker(second, 'check');
      await eventually(() => expect(reads).toHaveBeenCalledWith(second.memberId, [tableId]));
      await Promise.all(reads.mock.results.map(({ value }) => value));
    };
    await press(first, 'Call');
    reads.mockRestore();
    expect(await answer).toBeNull();
    expect(viewOf(second).board).toHaveLength(3);
  });

  test('chips that were typed for a turn that has just run out do not go in on the next', async () => {
    const { tableId, first, second } = await headsUp();
    await press(first, 'Call');
    await pass((await turnAt(tableId)).deadline + 500 - clock.nowMs);
    expect(viewOf(second)).toMatchObject({ board: { length: 3 }, status: 'Your turn.' });
    expect((await poker(second, 'all in'))?.text).toContain('A new turn came just as you typed');
    await pass(TYPING_MS);
    expect(await poker(second, 'bet 40')).toBeNull();
  });

  test('at two tables, a typed move goes to the one that was shown last, unless that has just cut in', async () => {
    const { tableId, first, second } = await headsUp();
    const other = await openTable(first);
    for (const person of [first, second]) await buyIn(person, other, { buyIn: 500 });
    const look = (id: string) => send(first, `open:${first.memberId}:${id}`);
    const call = () => poker(first, 'call', randomUUID(), 'own chat');
    while (!(await turnAt(other))) await pass(1000);
    if ((await turnAt(other)).memberId === second.memberId)
      await send(second, `raise:${second.memberId}:${other}:${await seqOf(other)}:20`);
    await pass(TYPING_MS);
    await look(other);
    expect((await call())?.text).toContain('A new turn came just as you typed');

    await pass(1);
    await look(tableId);
    const seq = await seqOf(other);
    expect(await call()).toBeNull();
    expect([(await turnAt(tableId)).memberId, await seqOf(other)]).toEqual([second.memberId, seq]);
  });

  test('Join offers a view that buys in once, sits out, tops up, stops and leaves', async () => {
    const tableId = await open();
    const offer = await service.get(PokerCommands).press({ ...place(bo), tableId, button: 'join' });
    expect(offer).toMatchObject({ links: [{ button: 'join' }], buttons: [{ label: 'Play here in chat' }] });
    await send(bo, offer.buttons![0].value);
    expect((await send(bo, viewOf(bo).amount!.value, '50'))?.text).toBe(
      'You can bring from 200 to 2,000 chips to this game.',
    );
    const box = viewOf(bo).amount!.value;
    await Promise.all([send(bo, box, '300'), send(bo, box, '300')]);
    expect((await poker(bo, 'join 900'))?.text).toContain('already');
    expect(await balanceOf(bo)).toBe(9700);

    await press(bo, 'Sit out');
    expect(viewOf(bo).status).toBe('You are sitting out.');
    await press(bo, "I'm back");
    await press(bo, 'Top up to 1,000');
    await eventually(() => expect(viewOf(bo).lines).toEqual(['Bo (you): 1,000']));
    await press(bo, 'Stop');
    expect(labelsOf(bo)).toEqual(['Play here in chat']);
    await poker(bo, 'hand');
    await press(bo, 'Leave');
    await eventually(async () => expect(await balanceOf(bo)).toBe(10_000));
    expect((await send(bo, box, '1000'))?.text).toContain('out of date');
    expect(await balanceOf(bo)).toBe(10_000);
  });

  test('someone who may not be written to is told what to do, and is not bought in', async () => {
    await open();
    trouble = new ChatRefusal('blocked');
    expect(await poker(bo, 'join')).toMatchObject({
      text: 'Allow messages from Breakroom. You have not been bought in.',
      links: [{ button: 'join' }],
    });
    trouble = undefined;
    // A slow platform says no only after more than a second of looking.
    const looks = jest.spyOn(service.get(ViewStore), 'find');
    onScreen = async () => {
      await eventually(() => looks.mock.calls.length > 24);
      throw new ChatRefusal('blocked');
    };
    expect((await poker(bo, 'join'))?.text).toContain('You have not been bought in.');
    looks.mockRestore();
    expect(await balanceOf(bo)).toBe(10_000);
    onScreen = undefined;
    await poker(bo, 'join');
    expect(await balanceOf(bo)).toBe(9000);
  });

  test('a move whose news is lost wakes the views of its table, which then sleep again', async () => {
    const { first, second } = await headsUp();
    const wakes = () => service.sql('SELECT FROM chat_view_wakes');
    await pass(0);
    expect(await wakes()).toEqual([]);
    const lost = jest.spyOn(service.get(TableFeed), 'publish').mockReturnValue();
    const unseen = jest.spyOn(service.get(LiveViews), 'showSoon').mockResolvedValue();
    await press(first, 'Call');
    await pass(0);
    await pass(0);
    expect(await wakes()).toEqual([]);
    await press(second, 'Check');
    expect(viewOf(first).board).toEqual([]);
    await pass(0);
    for (const spy of [lost, unseen]) spy.mockRestore();
    expect(viewOf(first).board).toHaveLength(3);
  });

  test('on a platform that is short of calls, a view passes over the moves of others', async () => {
    surface.followsEveryMove = false;
    const { first, second } = await headsUp();
    await press(first, 'Call');
    const count = shownTo(first).length;
    await press(second, 'Check');
    expect(shownTo(first)).toHaveLength(count);
    await press(second, 'Check');
    expect(shownTo(first).slice(count)).toMatchObject([{ reason: 'turn', view: { board: { length: 3 } } }]);
  });

  test('a prompt goes out of an allowance that has nothing left for cards and updates', async () => {
    const { first, second } = await headsUp();
    const workspace = { platform: 'fake', workspace: ada.member.org };
    allowances = [{ key: ada.member.org, perMinute: 30 }];
    while (await service.get(EditBudgets).spend(workspace, 30));
    shown = [shownTo(first).at(-1)!];
    await press(first, 'Call');
    expect(shown.slice(1)).toMatchObject([{ to: second.memberId, reason: 'turn' }]);
    await pass(5000);
    expect(shown.slice(2)).toMatchObject([{ to: first.memberId, reason: 'update' }]);
  });

  test('a prompt that the platform holds up past its turn comes with a whole clock', async () => {
    const { tableId, first, second } = await headsUp();
    allowances = [{ key: 'views', perMinute: 600 }];
    const { startsAt, deadline } = await turnAt(tableId);
    trouble = new ChatRateLimited(deadline - startsAt - 1000);
    await press(first, 'Call');
    trouble = undefined;
    await pass(10_000);
    expect(viewOf(second).deadline).toBeNull();
    await pass(deadline - startsAt - 11_000);
    expect(viewOf(second).deadline).toBe(clock.nowMs + deadline - startsAt);

    trouble = new Error('down');
    await press(second, 'Check');
    trouble = undefined;
    await pass(10_000);
    expect(viewOf(second)).toMatchObject({
      board: { length: 3 },
      deadline: clock.nowMs + deadline - startsAt,
    });
  });

  test('a turn that comes while the platform has asked for a long wait does not run out unseen', async () => {
    const { tableId, first, second } = await headsUp();
    allowances = [{ key: second.memberId, perMinute: 600 }];
    const { startsAt, deadline } = await turnAt(tableId);
    trouble = new ChatRateLimited(deadline - startsAt + 6000);
    await press(second, 'Sit out');
    trouble = undefined;
    await press(first, 'Call');
    while (viewOf(second).deadline === null && clock.nowMs < deadline + 10_000) await pass(2000);
    expect(viewOf(second)).toMatchObject({ status: 'Your turn.', board: [] });
  });

  test.each([
    ['is down', new Error('down'), 0, Infinity],
    ['is down, and the tries use up its allowance', new Error('down'), 0, 1],
    ['never stops saying wait', new ChatRateLimited(5000), 30_000, Infinity],
  ])('when the platform %s, the hand goes on', async (_what, error, extraMs, perMinute) => {
    const { tableId, first, second } = await headsUp();
    surface.followsEveryMove = false;
    allowances = [{ key: tableId, perMinute }];
    trouble = error;
    await press(first, 'Call');
    const { deadline } = await turnAt(tableId);
    while (clock.nowMs < deadline + extraMs - 2000) await pass(2000);
    expect(await turnAt(tableId)).toMatchObject({ memberId: second.memberId, deadline: deadline + extraMs });
    await pass(3000);
    expect((await frameOf(ada, tableId)).view.street).toBe('flop');
  });

  test('an admin turns play in chat off for their organization, in the middle of a hand, and on again', async () => {
    const { tableId, first, second } = await headsUp();
    const admin = await service.signIn('Ora', { org: ada.member.org, roles: ['admin'] });
    const call = valueOf(first, 'Call');
    await admin.http('PUT', '/v1/admin/house-rules', { feltOnly: true });
    shown = [];
    for (const answer of [await send(first, call), await poker(first, 'call'), await poker(cy, 'join')])
      expect(answer).toMatchObject({ text: expect.stringContaining('turned off'), links: [{ tableId }] });
    const offer = await service.get(PokerCommands).press({ ...place(cy), tableId, button: 'join' });
    expect(offer.buttons).toBeUndefined();

    await service.get(ChatPlay).act(first.member, tableId, { type: 'call', seq: await seqOf(tableId) });
    for (const ms of [1000, 1000]) await pass(ms);
    expect(shown.map(({ view }) => view)).toMatchObject(
      Array(2).fill({ cards: [], buttons: [], status: expect.stringContaining('turned off') }),
    );
    expect(await service.get(LiveViews).prompts({ gameId: tableId, memberId: second.memberId })).toBe(false);

    await admin.http('PUT', '/v1/admin/house-rules', {});
    await poker(second, 'hand');
    expect(viewOf(second)).toMatchObject({ cards: { length: 2 }, status: 'Your turn.' });
  });

  test("a view follows its owner from one of a tournament's tables to the next, and to the end", async () => {
    const people = [ada, bo, cy, await service.signIn('Dee', { org: ada.member.org })];
    const gameId = await open('tournament 2 seats');
    for (const person of people) await poker(person, 'join');
    expect(viewOf(cy).status).toContain('You are in the tournament');
    await poker(ada, 'start');
    while ((await service.get(TableStore).load(gameId))!.table.status !== 'closed') {
      await pass(3000);
      for (const person of people) if (viewOf(person).deadline) await poker(person, 'all in');
    }
    await pass(1000);
    const tablesOf = (person: Person) =>
      new Set(
        shownTo(person).flatMap(({ view }) => (view.deadline && /Table \d/.exec(view.title)?.[0]) || []),
      );
    expect(Math.max(...people.map((person) => tablesOf(person).size))).toBeGreaterThan(1);
    expect(new Set(shown.map(({ view }) => view.tableId))).toEqual(new Set([gameId]));
    for (const person of people) {
      expect(viewOf(person)).toMatchObject({
        status: expect.stringMatching(/^You finished [1-4]/),
        buttons: [],
      });
      expect(
        shownTo(person)
          .flatMap(({ view }) => view.recent)
          .join(),
      ).toContain(' wins ');
    }
  });
});

describe('with CHAT_PLAY=off', () => {
  useService({ CHAT_PLAY: 'off' });

  test('no view is offered or sent, and people are pointed to the felt', async () => {
    const tableId = await open();
    const offer = await service.get(PokerCommands).press({ ...place(bo), tableId, button: 'join' });
    expect(offer.buttons).toBeUndefined();
    await ada.http('POST', `/v1/tables/${tableId}/seats`, { buyIn: 500 });
    const answers = [
      await poker(bo, 'join'),
      await poker(ada, 'hand'),
      await poker(ada, 'fold'),
      await send(bo, `open:${bo.memberId}:${tableId}`),
    ];
    for (const answer of answers)
      expect(answer).toMatchObject({ text: expect.stringContaining('turned off'), links: [{ tableId }] });
    await pass(1000);
    expect(shown).toEqual([]);
  });
});
