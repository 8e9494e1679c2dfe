// `npm run pictures` takes the manual's pictures again, from a real game in the built demo. It needs a Japanese font.
import { writeFile } from 'node:fs/promises';
import type { BrowserContextOptions, Page } from 'playwright-core';
import type { TableFrame } from '../src/protocol/index.js';
import { launchBrowser, openPage } from '../test/support/browser/browser.js';
import { armed } from '../test/support/browser/felt.js';
import { Player } from '../test/support/players/player.js';
import { startBuiltDemo } from '../test/support/servers/built-demo.js';

const NAMES = ['Ada', 'Mateo', 'Priya', 'Jonas', 'Yuki', 'Kofi'];
const BUY_INS = [1500, 1200, 2000, 850, 1640, 1000];
const MAX_HANDS = 300;

const demo = await startBuiltDemo();
const browser = await launchBrowser();
const connected: Player[] = [];

async function call(token: string, method: string, path: string, body?: object) {
  const answer = await fetch(`${demo.url}/v1${path}`, {
    method,
    headers: { 'Content-Type': 'application/json', ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });
  const text = await answer.text();
  if (!answer.ok) throw new Error(`${method} ${path} answered ${answer.status}: ${text}`);
  return text && JSON.parse(text);
}

async function colleague(name: string) {
  const { token, memberId } = await call('', 'POST', '/demo/tokens', { name });
  const post = (path: string, body = {}) => call(token, 'POST', path, body);
  return { token, memberId, post, say: (text: string) => post('/demo/messages', { text }) };
}
type Colleague = Awaited<ReturnType<typeof colleague>>;

async function open(host: Colleague, terms: object): Promise<string> {
  return (await host.post('/tables', { conversationId: 'team', visibility: 'organization', ...terms }))
    .tableId;
}

async function visit(path: string, width: number, height: number, options: BrowserContextOptions) {
  const viewport = { width, height };
  const { page } = await openPage(browser, { viewport, reducedMotion: 'reduce', ...options });
  await page.goto(demo.url + path);
  return page;
}

/** Saves the pages side by side. WebP is far smaller than PNG, and Chromium's own call writes it. */
async function save(name: string, ...pages: Page[]) {
  const shots = await Promise.all(pages.map((page) => page.screenshot()));
  const images = shots.map((shot) => `<img src="data:image/png;base64,${shot.toString('base64')}">`);
  const width = pages.reduce((sum, page) => sum + page.viewportSize()!.width, 0);
  const { page } = await openPage(browser, { viewport: { width, height: pages[0].viewportSize()!.height } });
  await page.setContent(`<body style="display: flex; margin: 0">${images.join('')}`);
  const chromium = await page.context().newCDPSession(page);
  const { data } = await chromium.send('Page.captureScreenshot', { format: 'webp', quality: 90 });
  await writeFile(new URL(`../docs/images/${name}.webp`, import.meta.url), data, 'base64');
  await Promise.all([page, ...pages].map((each) => each.close()));
}

async function chat([ada, mateo, priya, jonas, yuki]: Colleague[]) {
  await priya.say('The release is out. Cards, anyone?');
  await mateo.say('/poker 10/20 6max');
  const [{ tableId }] = (await call(mateo.token, 'GET', '/tables')).tables;
  for (const [index, each] of [mateo, priya, jonas, yuki].entries()) {
    await each.post(`/demo/cards/${tableId}/presses`);
    await each.post(`/tables/${tableId}/seats`, { buyIn: BUY_INS[index] });
  }
  await yuki.say('Two chairs left. Ada, you owe me a rematch');

  const page = await visit(`/#token=${ada.token}`, 848, 636, { colorScheme: 'light' });
  await page.getByText('4 of 6 seats taken').waitFor();
  await save('chat', page);
  await ada.post(`/demo/cards/${tableId}/presses`);
}

/** The deck cannot be chosen, so hands are folded until Ada flops top pair with big cards, and faces a bet. */
async function playToAGoodHand(players: Player[]) {
  const [ada] = players;
  const rank = (card: string) => '23456789TJQKA'.indexOf(card[0]);
  const isGood = ({ you, view }: TableFrame) =>
    you.cards!.every((card) => rank(card) >= rank('J')) &&
    (view.board.length === 0 || you.cards!.map(rank).includes(Math.max(...view.board.map(rank))));

  while (ada.frame.view.handNumber < MAX_HANDS) {
    const frame = await ada.until(({ view }) => view.turn);
    await Promise.all(players.map((each) => each.until(({ seq }) => seq >= frame.seq)));
    const player = players.find((each) => each.offered('fold'))!;
    const flopped = frame.view.board.length > 0;
    const facesBet = player.offered('call');

    if (!frame.you.cards || !isGood(frame) || players.indexOf(player) > 3) await player.act({ type: 'fold' });
    else if (player === ada && flopped && facesBet) return;
    else if (player === ada && !flopped) await ada.act({ type: 'raise', to: 35 });
    else if (player !== ada && flopped && !facesBet) await player.act({ type: 'raise', to: 90 });
    else await player.act({ type: facesBet ? 'call' : 'check' });
    await ada.until(({ seq }) => seq > frame.seq);
  }
  throw new Error(`No good hand came in ${MAX_HANDS}.`);
}

async function felt(team: Colleague[]) {
  const [ada] = team;
  const tableId = await open(ada, {
    smallBlind: 5,
    bigBlind: 10,
    seats: 6,
    nextDealSeconds: 0,
  });
  for (const [index, each] of team.entries()) {
    await each.post(`/tables/${tableId}/seats`, { buyIn: BUY_INS[index] });
    connected.push(await Player.at(demo.url, each, tableId));
  }
  await playToAGoodHand(connected);
  await connected[5].send('say', { text: 'Ada has gone very quiet' });
  await connected[0].send('say', { text: 'Just counting my chips' });

  const path = `/tables/${tableId}#token=${ada.token}`;
  const pages = await Promise.all([
    visit(path, 1200, 750, { colorScheme: 'dark' }),
    visit(path, 390, 750, { colorScheme: 'light' }),
  ]);
  for (const page of pages) await armed(page, 'Call 90');
  await pages[0].getByText('Just counting my chips').first().waitFor();
  await save('felt', ...pages);

  const phones = await Promise.all([
    visit(path, 360, 640, { colorScheme: 'light', locale: 'de-DE' }),
    visit(path, 360, 640, { colorScheme: 'dark', locale: 'ja-JP' }),
  ]);
  for (const page of phones) await armed(page, /\D90$/);
  await save('languages', ...phones);
}

async function lobby([ada, , priya, jonas, yuki, kofi]: Colleague[]) {
  const tableId = await open(priya, {
    name: 'Friday cup',
    mode: 'tournament',
    entry: 500,
    maxEntries: 200,
    smallBlind: 25,
    bigBlind: 50,
  });
  for (const each of [priya, jonas, kofi]) await each.post(`/tables/${tableId}/seats`, { buyIn: 500 });
  const headsUp = await open(yuki, { game: 'omaha', smallBlind: 1, bigBlind: 2, seats: 2 });
  await yuki.post(`/tables/${headsUp}/seats`, { buyIn: 200 });

  const page = await visit(`/lobby#token=${ada.token}`, 800, 600, { colorScheme: 'dark' });
  await page.locator('.table-cards > li').nth(3).waitFor();
  await save('lobby', page);
}

try {
  const team = [];
  for (const name of NAMES) team.push(await colleague(name));
  await chat(team);
  await felt(team);
  await lobby(team);
} finally {
  await Promise.all(connected.map((player) => player.disconnect()));
  await browser.close();
  await demo.remove();
}
