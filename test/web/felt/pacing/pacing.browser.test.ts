import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { Game } from '../../../engine/support/game.js';
import { launchBrowser, seriousAxeFindings } from '../../../support/browser/browser.js';
import { armed, button, picture, recordFlights } from '../../../support/browser/felt.js';
import { stageFelt } from '../../../support/browser/staged-felt.js';
import { startService, type Service } from '../../../support/service.js';
import { eventually } from '../../../support/wait.js';
import { asBurst, frameOf, framesOf, TABLE_ID } from '../../support/frames.js';

let service: Service;
let browser: Browser;
let felt: Awaited<ReturnType<typeof stageFelt>>;

beforeAll(async () => {
  [service, browser] = await Promise.all([startService(), launchBrowser()]);
});

afterEach(async () => {
  await felt.page.close();
  expect(felt.errors).toEqual([]);
});

afterAll(() => Promise.all([browser.close(), service.stop()]));

async function stage(game: Game, viewer: string, options?: BrowserContextOptions) {
  felt = await stageFelt(browser, service.url, game, viewer, options);
  return { ...felt, play: (history: string) => felt.push(...framesOf(game, viewer, history)) };
}

test('a burst of moves appears one at a time, with the controls only after it', async () => {
  const game = new Game('Ann, Bo, Cy, Di, Ed').deal();
  const { page, push, moves } = await stage(game, 'Bo');
  // The page's timers move only when the test says so, so a slow machine cannot run two steps together.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  const shown = async () => [
    await page.locator('.seat[data-acting=true] .seat-name').textContent(),
    await page.locator('.pot').textContent(),
    await page.getByRole('log').locator('p').last().textContent(),
    await page.locator('.move').count(),
  ];

  const burst = asBurst(framesOf(game, 'Bo', 'Di calls; Ed raises to 40; Ann folds'));
  push(burst);
  for (const expected of [
    ['Di', 'Pot 25', 'Di calls 10.', 0],
    ['Ed', 'Pot 65', 'Ed raises to 40.', 0],
    ['Ann', 'Pot 65', 'Ann folds.', 0],
  ]) {
    await eventually(async () => expect(await shown()).toEqual(expected));
    await page.clock.runFor(760);
  }
  await eventually(async () =>
    expect(await shown()).toEqual(['Bo', 'Pot 65', 'You may fold, call 35, or raise to 70 or more.', 3]),
  );
  await eventually(async () => expect(await page.title()).toContain('Your turn'));

  await page.clock.runFor(350);
  await button(page, 'Fold').click({ force: true });
  await page.keyboard.press('f');
  await page.clock.runFor(100);
  await button(page, 'Call 35').dblclick();
  await eventually(() => expect(moves).toEqual([{ type: 'call', seq: burst.seq }]));
});

test('the deal is animated in dealing order, in the second hand too, and not on a reconnect', async () => {
  const game = new Game('Ann, Bo, Cy');
  const { page, play, dropSocket } = await stage(game, 'Ann');
  const flights = await recordFlights(page);
  const dealtTo = (...seats: string[]) =>
    [...seats, ...seats].map((seat, index) => ({ seat, delayMs: 90 * index, durationMs: 200 }));

  play('deal');
  await armed(page, 'Fold');
  expect(await flights()).toEqual(dealtTo('Bo', 'Cy', 'Ann'));

  play('all fold; Cy reveals; deal; Bo folds; Cy calls');
  await armed(page, 'Check');
  expect(await flights()).toEqual(dealtTo('Cy', 'Ann', 'Bo'));

  game.play('Ann folds; deal');
  await dropSocket();
  await page.getByRole('banner').getByText('Hand 3').waitFor();
  expect(await flights()).toEqual([]);
});

test.each(['reduced motion', 'the setting'])('%s makes the deal instant', async (cause) => {
  const reducedMotion = cause === 'reduced motion' ? 'reduce' : 'no-preference';
  const { page, play } = await stage(new Game('Ann, Bo, Cy'), 'Ann', { reducedMotion });
  if (cause === 'the setting') {
    await button(page, 'Options').click();
    await page.getByLabel('Animate the deal').uncheck();
    await page.keyboard.press('Escape');
  }
  const flights = await recordFlights(page);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);

  play('deal');
  await button(page, 'Fold').waitFor();
  expect(await page.locator('.seat[data-own=true] .card[role=img]').count()).toBe(2);
  expect(await flights()).toEqual([]);
});

test.each([
  { choice: 'Show', history: 'Ann shows', type: 'show', faceUp: 4, mucked: 0 },
  { choice: 'Muck', history: 'Ann mucks', type: 'muck', faceUp: 2, mucked: 1 },
])(
  'a beaten player may $type, and the winning five are lit and named',
  async ({ choice, history, type, faceUp, mucked }) => {
    const game = new Game('Ann, Bo').deal('Bo AhAd, Ann 7c2d', 'As Kd 9h 4c 3s').callDown();
    const { page, play, moves } = await stage(game, 'Ann', { reducedMotion: 'reduce' });
    await button(page, choice).click();
    await eventually(() => expect(moves).toEqual([{ type, seq: game.table.seq }]));

    play(history);
    await page.locator('.result', { hasText: 'Bo wins 20' }).getByText(game.you('Bo').hand!.name).waitFor();
    const lit = await page
      .locator('[data-emphasis=winning]')
      .evaluateAll((cards) => cards.map((card) => card.ariaLabel));
    expect(lit.sort().join(', ')).toBe(
      '9 of hearts, ace of diamonds, ace of hearts, ace of spades, king of diamonds',
    );
    expect(await page.locator('[data-shown=true] .card').count()).toBe(faceUp);
    expect(await page.locator('.seat').getByText('Mucked').count()).toBe(mucked);

    if (!mucked) return;
    await button(page, 'Reveal my cards').click();
    await eventually(() => expect(moves.at(-1)).toEqual({ type: 'reveal', seq: game.table.seq }));
  },
);

test('a bet is read as typed, a refusal reopens the turn, and costly moves are asked about', async () => {
  const game = new Game('Ann 2000, Bo 2000').play('deal; Ann calls');
  const { page, refusals, moves } = await stage(game, 'Bo', { viewport: { width: 360, height: 640 } });
  const { seq } = game.table;
  const refusal = {
    type: 'refused',
    tableId: TABLE_ID,
    seq,
    code: 'slow_down',
    message: 'Slow down.',
  } as const;
  refusals.push(refusal, refusal);
  const amount = page.getByRole('textbox', { name: 'Amount' });

  await amount.fill('3k');
  await page.getByText('Enter an amount from 20 to 2,000.').waitFor();
  await picture(page, 'out-of-range');
  await amount.press('Enter');
  await amount.fill('1.2k');
  await button(page, 'Raise to 1,200').click();
  await page.getByText('Slow down.').waitFor();

  await button(page, 'Max').click();
  await amount.press('Enter');
  await page.getByRole('dialog', { name: 'Go all-in?' }).waitFor();
  await button(page, 'Cancel').click();
  await button(page, 'Raise to 2,000').click();
  await button(page, 'Go all-in').click();

  await button(page, 'Fold').click();
  await picture(page, 'question');
  expect(await seriousAxeFindings(page)).toEqual([]);
  await button(page, 'Check instead').click();
  await eventually(() =>
    expect(moves).toEqual([
      { type: 'raise', to: 1200, seq },
      { type: 'raise', to: 2000, seq },
      { type: 'check', seq },
    ]),
  );
});

test('the Enter that ends an input method’s composing sends neither talk nor a bet', async () => {
  const { page, moves } = await stage(new Game('Ann, Bo, Cy').deal(), 'Ann', {
    viewport: { width: 1440, height: 900 },
  });
  const devTools = await page.context().newCDPSession(page);
  async function compose(label: string, text: string) {
    const input = page.getByRole('textbox', { name: label });
    await input.focus();
    await devTools.send('Input.imeSetComposition', { text, selectionStart: 2, selectionEnd: 2 });
    await page.keyboard.press('Enter');
    const left = await input.inputValue();
    await devTools.send('Input.insertText', { text });
    return left;
  }
  await armed(page, 'Fold');

  expect(await compose('Say something', 'やあ')).toBe('やあ');
  await compose('Amount', '４０');
  await armed(page, 'Raise to 40');
  expect(moves).toEqual([]);
  await page.keyboard.press('Enter');
  await eventually(() => expect(moves).toMatchObject([{ type: 'raise', to: 40 }]));
});

test('a pre-action is cancelled by a raise, and played when the price stands', async () => {
  const game = new Game('Ann, Bo, Cy, Di').deal();
  const { page, play, moves } = await stage(game, 'Bo');
  await page.getByRole('checkbox', { name: 'Call 5' }).check();
  await picture(page, 'pre-action');
  play('Di raises to 30');
  const dearer = page.getByRole('checkbox', { name: 'Call 25' });
  expect(await dearer.isChecked()).toBe(false);
  await page.getByText('The bet has changed, so “Call 5” is no longer ticked.').waitFor();
  await dearer.check();
  play('Ann folds');
  await eventually(() => expect(moves).toEqual([{ type: 'call', seq: game.table.seq }]));
});

test('a move that finds the table unavailable is sent again', async () => {
  const game = new Game('Ann, Bo').deal();
  const { page, refusals, moves } = await stage(game, 'Ann');
  refusals.push({
    type: 'refused',
    tableId: TABLE_ID,
    seq: null,
    code: 'unavailable',
    message: 'Try again.',
  });
  await button(page, 'Call 5').click();
  await eventually(() => expect(moves).toEqual(Array(2).fill({ type: 'call', seq: game.table.seq })));
});

test('a player is told that play is on hold, and then that their hand was voided', async () => {
  const { page, push, play } = await stage(new Game('Ann, Bo').deal(), 'Ann');
  const restored = new Game('Ann, Bo').deal();
  play('Ann calls; Bo checks; Bo checks; Ann checks');
  const shown = { ...frameOf(restored, 'Ann'), events: [] };
  push({ ...shown, onHold: true });
  await page.getByRole('status').getByText('Play is on hold').waitFor();
  await picture(page, 'on-hold');

  const view = {
    ...shown.view,
    status: 'closed' as const,
    street: 'ended' as const,
    seats: [],
    pot: 0,
    turn: null,
  };
  push({ ...shown, recovered: true, view, you: { seatId: null, cards: null, legal: [] } });
  await page.getByRole('status').getByText('Any hand in play was voided').waitFor();
  await page.getByText('Everyone has been cashed out.').waitFor();
  await picture(page, 'recovered');
  await button(page, 'OK').click();
  await page.getByText('Any hand in play was voided').waitFor({ state: 'detached' });
});

test('a move on a silent socket is on a new one within two seconds', async () => {
  const game = new Game('Ann, Bo').deal();
  const { page, moves, silenceSocket } = await stage(game, 'Ann');
  await armed(page, 'Call 5');
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  silenceSocket();
  await button(page, 'Call 5').click();
  await page.clock.runFor(500);
  await page.getByText('No answer yet to your call').waitFor();
  await page.clock.runFor(1000);
  await page.getByText('Reconnecting…').waitFor();
  await page.clock.runFor(500);
  await eventually(() => expect(moves).toEqual([{ type: 'call', seq: game.table.seq }]));
});

test('a player is told when the next deal has overtaken their reveal', async () => {
  const game = new Game('Ann, Bo').play('deal; Ann folds');
  const { page, moves, silenceSocket, dropSocket } = await stage(game, 'Bo');
  await armed(page, 'Reveal my cards');
  silenceSocket();
  game.deal();
  await button(page, 'Reveal my cards').click();
  await dropSocket();
  await page.getByText('your cards from hand 1 may not have been shown').waitFor({ timeout: 10_000 });
  expect(moves).toEqual([]);
});

test('a new host is not told that the old host’s pause was theirs', async () => {
  const game = new Game('Ann, Bo');
  const { page, push } = await stage(game, 'Bo');
  const frame = frameOf(game, 'Bo');
  push({ ...frame, view: { ...frame.view, status: 'paused', pausedByHost: true, hostId: 'Bo' } });
  await armed(page, 'Resume');
  expect(await page.locator('.dock-note').textContent()).toBe(
    'The game and its clocks are paused until you resume.',
  );
});

test('a busted player still sees the hand that beat them, and is offered a rebuy', async () => {
  const game = new Game('Ann, Bo')
    .deal('Bo AhAd, Ann 7c2d', 'As Kd 9h 4c 3s')
    .play('Ann raises to 1000; Bo calls');
  const { page, play } = await stage(game, 'Ann');
  play('expire');
  await armed(page, 'Rebuy');
  expect(await page.locator('[data-shown=true] .card').count()).toBe(4);
  expect(await page.locator('.result').textContent()).toContain('Bo wins 2,000');
});

test('a seated player’s screen stays awake, and their turn comes with a sound and a notification', async () => {
  const { page, play } = await stage(new Game('Bo'), 'Ann', { reducedMotion: 'reduce' });
  // A headless browser has no screen, speaker or notifications, so these note what is asked of them.
  const asked = await page.evaluateHandle(() => {
    const calls = new Set<string>();
    document.hasFocus = () => false;
    Object.assign(navigator.wakeLock, {
      // As Safari does, it refuses unless the person is touching the page.
      async request() {
        if (!(window.event instanceof UIEvent)) throw new DOMException('No gesture', 'NotAllowedError');
        calls.add('wake lock');
        return Object.assign(new EventTarget(), { release: () => undefined });
      },
    });
    Object.assign(OscillatorNode.prototype, { start: () => calls.add('sound'), stop: () => undefined });
    Object.assign(window, {
      Notification: class {
        static requestPermission = async () => 'granted';
        constructor(title: string) {
          calls.add(title);
        }
        close = () => calls.add('dismissed');
      },
    });
    return calls;
  });
  const calls = () => asked.evaluate((set) => [...set].sort().join(', '));
  await button(page, 'Options').click();
  await page.getByLabel('Notification on my turn').click();
  await page.keyboard.press('Escape');
  expect(await calls()).toBe('');

  play('Ann joins; deal');
  await button(page, 'Fold').click();
  await eventually(async () => expect(await calls()).toBe('Your turn, dismissed, sound, wake lock'));
});

test('the clock counts down the turn, and then the time bank', async () => {
  const game = new Game('Ann, Bo', { actionSeconds: 100, timeBankSeconds: 300 }).deal();
  const { page, push } = await stage(game, 'Ann', { reducedMotion: 'reduce' });
  const seconds = async (name: string) =>
    Number(await page.getByRole('timer', { name, exact: true }).textContent());
  await page.getByText('300 s banked').waitFor();
  expect(await seconds('Seconds left')).toBeLessThanOrEqual(100);

  push({ ...frameOf(game.wait(150_000), 'Ann'), events: [] });
  await page.getByText('using your time bank').waitFor();
  expect(await seconds('Seconds left in the time bank')).toBeGreaterThan(150);
  expect(await seconds('Seconds left in the time bank')).toBeLessThan(255);
});
