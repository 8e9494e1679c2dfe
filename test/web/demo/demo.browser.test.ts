import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { wordsIn } from '../../../src/platform/index.js';
import { DAY_MS, readCalendar, wallClock } from '../../leagues/support.js';
import { launchBrowser, seriousAxeFindings } from '../../support/browser/browser.js';
import { picture } from '../../support/browser/felt.js';
import { announced, DESK_AT_NIGHT, expectSound, PHONE, useTabs } from '../../support/browser/visits.js';
import { startBuiltDemo, type BuiltDemo } from '../../support/servers/built-demo.js';
import { httpClient } from '../../support/service.js';
import { eventually } from '../../support/wait.js';
import { allIn, Entrant } from '../../tournaments/entrant.js';

const PHONE_AT_NIGHT = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' } as const;

let demo: BuiltDemo;
let browser: Browser;
const openTab = useTabs();

beforeAll(async () => {
  demo = await startBuiltDemo();
  browser = await launchBrowser();
}, 120_000);

afterAll(async () => {
  await browser?.close();
  await demo?.remove();
});

async function visit(path = '/', options: BrowserContextOptions = {}) {
  const tab = await openTab(browser, options);
  await tab.page.goto(demo.url + path);
  return tab.page;
}

async function type(page: Page, box: string, text: string) {
  await page.getByRole('textbox', { name: box }).fill(text);
  await page.keyboard.press('Enter');
}

async function enter(name: string, options?: BrowserContextOptions) {
  const page = await visit('/', options);
  await type(page, 'Your name', name);
  return page;
}

const say = (page: Page, text: string) => type(page, 'Message', text);
const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name }).click();
const cardOf = (page: Page, stakes: string) =>
  page.getByRole('group', { name: `No-limit hold'em, ${stakes}` });

test('two people go from /poker through a showdown to cashing out', async () => {
  const [ada, bo, cy] = [await enter('Ada'), await enter('Bo', PHONE_AT_NIGHT), await enter('Cy')];
  const players = [ada, bo];
  await say(ada, '/poker 5/10');
  for (const page of players) {
    await cardOf(page, '5/10').getByRole('button', { name: 'Join' }).click();
    await page.getByRole('textbox', { name: 'Chips' }).fill('1000');
    await press(page, 'Buy in for 1,000');
  }
  await cardOf(cy, '5/10').getByText('2 of 10 seats taken').waitFor();

  const stay = (page: Page) =>
    page.getByRole('group', { name: 'Your move' }).getByRole('button', { name: /^(Check|Call 5)$/ });
  // Heads-up the button opens, and from the flop on acts last.
  const button = await eventually(async () => {
    for (const page of players) if (await stay(page).isVisible()) return page;
    return false;
  });
  const bigBlind = button === ada ? bo : ada;
  for (const page of [button, bigBlind, bigBlind, button, bigBlind, button, bigBlind]) {
    const move = await stay(page).elementHandle();
    await move!.click();
    await move!.waitForElementState('hidden');
  }
  // Whoever leaves checks in turn, so this brings the showdown, and no second hand can start under the test.
  await stay(button).waitFor();
  await press(button, 'Leave table');
  await press(button, 'Leave and cash out');
  for (const page of players) {
    await page
      .getByRole('log', { name: 'Announcements' })
      .getByText(/ wins (20|10) with /)
      .first()
      .waitFor();
  }
  await bigBlind.getByRole('log', { name: 'Announcements' }).getByText('cashes out').waitFor();
  await press(bigBlind, 'Leave table');

  const cashedOut = [];
  for (const page of players) {
    cashedOut.push(Number((await page.getByText(/^You cashed out/).innerText()).replace(/\D/g, '')));
  }
  expect([
    [1010, 990],
    [990, 1010],
    [1000, 1000],
  ]).toContainEqual(cashedOut);

  for (const page of players) await page.goBack();
  // Hosting passes on when the host leaves, so whoever left last has it.
  await say(bigBlind, '/poker close');
  const best = Math.max(...cashedOut);
  const row = cardOf(cy, '5/10').getByRole('row', { name: cashedOut[0] === best ? /^Ada/ : /^Bo/ });
  await row.waitFor();
  expect((await row.getByRole('cell').allInnerTexts()).slice(0, 2)).toEqual([
    '1,000',
    best.toLocaleString('en'),
  ]);
  expect(await cardOf(cy, '5/10').innerText()).not.toContain('990');
  const balance = ada.getByText(`Chips in your wallet: ${(9000 + cashedOut[0]).toLocaleString('en')}.`);
  // The wallet is credited a moment after the seat is left.
  await eventually(async () => {
    await say(ada, '/poker balance');
    await balance.first().waitFor({ timeout: 5000 });
  });
}, 240_000);

test('on a phone, a tournament leads from its command through a change of table to the prize', async () => {
  const page = await enter('Tess', { ...PHONE_AT_NIGHT, reducedMotion: 'reduce' });
  await say(page, '/poker tournament 100 3max');
  await page.getByRole('button', { name: 'Join' }).last().click();
  await press(page, 'Register for 100');
  await page.getByText('You are in.').waitFor();
  const address = page.url();
  const tournamentId = address.split('/').at(-1)!;

  const rivals: Entrant[] = [];
  for (const name of ['Uma', 'Vic', 'Wes']) {
    const { body: member } = await httpClient(demo.url)('POST', '/v1/demo/tokens', { name });
    const http = httpClient(demo.url, member.token);
    await http('POST', `/v1/demo/cards/${tournamentId}/presses`, { button: 'join' });
    await http('POST', `/v1/tables/${tournamentId}/seats`, { buyIn: 100 });
    rivals.push(await new Entrant(member, tournamentId).connect(demo.url));
  }
  await press(page, /^Host$/);
  await press(page, 'Start now');
  await page.getByText(/^Your seat is at table [12]\.$/).waitFor();
  const progress = page.getByRole('region', { name: 'The tournament' });
  await progress.getByText('4 of 4').waitFor();
  await expectSound(page, 'field-felt');

  async function playUntil(text: string | RegExp, moves: RegExp) {
    const move = page.getByRole('button', { name: moves, disabled: false }).last();
    await eventually(
      async () => {
        if (await page.getByText(text).first().isVisible()) return;
        await move.click({ timeout: 500 });
        return false;
      },
      { timeoutMs: 300_000 },
    );
  }
  // The cards are not the test's to choose, so she folds until two of the other three have been put out.
  for (const rival of rivals) rival.play(allIn);
  await playUntil('You have been moved to the final table.', /^Fold$/);
  await page.getByRole('heading', { name: 'Final table' }).waitFor();
  await picture(page, 'field-moved');
  expect([page.url(), await page.locator('.seat').count()]).toEqual([address, 3]);

  await playUntil('2 of 4', /^Fold$/);
  await announced(page, /finishes 3rd/);
  const outcome = /^You finished (1st of 4 and won 260|2nd of 4 and won 140)\.$/;
  await playUntil(outcome, /^(Call [\d,]+|Check|Show|Go all-in)$/);
  await page.getByRole('heading', { name: /wins the tournament$/ }).waitFor();
  await page.getByRole('columnheader', { name: 'Won' }).waitFor();
  await expectSound(page, 'field-prize');
  await Promise.all(rivals.map((rival) => rival.disconnect()));

  const prize = Number(/won (\d+)/.exec(await page.getByText(outcome).innerText())![1]);
  await page.getByRole('link', { name: 'Lobby' }).click();
  await page.getByText((9900 + prize).toLocaleString('en'), { exact: true }).waitFor();
}, 600_000);

test('a league is made in chat, plays two games, and has standings, a champion and a calendar', async () => {
  const zone = 'America/New_York';
  const page = await enter('Lia', { ...DESK_AT_NIGHT, timezoneId: zone, reducedMotion: 'reduce' });
  const weekday = new Date(Date.now() + 3 * DAY_MS).toLocaleString('en', { weekday: 'long', timeZone: zone });
  await say(page, `/poker league new "<b>Sharks</b>" every ${weekday} at 5pm free sng`);
  await page
    .getByText(`“<b>Sharks</b>” plays free tournaments on ${weekday}s at 17:00, America/New York`)
    .waitFor();

  const people = [];
  for (const name of ['Max', 'Noor', 'Oleander Featherstonehaugh-Smythe']) {
    const { body: member } = await httpClient(demo.url)('POST', '/v1/demo/tokens', { name });
    people.push({ ...member, name, http: httpClient(demo.url, member.token), points: 0 });
  }
  const cards = page.getByRole('group', { name: '<b>Sharks</b>' });
  for (const game of [0, 1]) {
    await say(page, '/poker league game');
    await cards.nth(game).getByText('It counts for season 1').waitFor();
    const tableId = (await page
      .getByRole('link', { name: 'Take a seat' })
      .nth(game)
      .getAttribute('href'))!.slice(8, 44);
    const entrants = [];
    for (const person of people) {
      await person.http('POST', `/v1/demo/cards/${tableId}/presses`, { button: 'join' });
      await person.http('POST', `/v1/tables/${tableId}/seats`, { buyIn: 0 });
      const entrant = await new Entrant(person, tableId).connect(demo.url);
      entrant.play(allIn);
      entrants.push(entrant);
    }
    await say(page, '/poker start');
    await cards.nth(game).getByText('Standings, season 1:').waitFor({ timeout: 200_000 });
    const { places } = entrants[0].tournament.view.tournament!;
    for (const person of people) {
      const own = places.find(({ memberId }) => memberId === person.memberId)!;
      person.points += 1 + places.filter(({ place }) => place > own.place).length;
    }
    await Promise.all(entrants.map((entrant) => entrant.disconnect()));
  }

  await say(page, '/poker standings');
  const answer = page.getByText('“<b>Sharks</b>”, season 1');
  for (const { name, points } of people)
    expect(await answer.innerText()).toContain(`${name}: ${points} points`);
  await picture(page, 'league-chat');
  await page.getByRole('link', { name: 'Open the league' }).last().click();
  await page.getByRole('img', { name: 'The leaders’ points, from the start to game 2' }).waitFor();
  for (const { name, points } of people) {
    const cells = page.getByRole('row', { name }).getByRole('cell');
    await eventually(async () => expect((await cells.allInnerTexts()).slice(2)).toEqual([`${points}`, '2']));
  }

  await page
    .getByRole('button', { name: /^Skip:/ })
    .nth(1)
    .click();
  await press(page, 'Skip it');
  await page.getByRole('button', { name: /^Put back/ }).waitFor();
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Add to calendar')]);
  const { events, starts } = readCalendar(await readFile(await download.path(), 'utf8'));
  expect(events.map(({ summary }) => summary)).toEqual(['<b>Sharks</b>']);
  expect(new Set(starts.map((at) => wallClock(at, zone)))).toEqual(new Set([`${weekday.slice(0, 3)} 17:00`]));
  expect(Math.round((Date.parse(starts[1]) - Date.parse(starts[0])) / DAY_MS)).toBe(14);

  await press(page, 'End season 1');
  await press(page, 'End it');
  await page.getByText('No such game has ended in this season.').waitFor();
  await page.getByRole('combobox', { name: 'Season' }).selectOption('1');
  await page
    .getByText(/champion of season 1/)
    .first()
    .waitFor();
  await page.getByRole('img', { name: /^The leaders/ }).waitFor();
  await page.getByRole('heading', { level: 1 }).scrollIntoViewIfNeeded();
  await expectSound(page, 'league-desk');
  await page.emulateMedia({ colorScheme: 'light' });
  await page.setViewportSize({ width: 360, height: 640 });
  await expectSound(page, 'league-phone');
}, 600_000);

test('text stays text, a private answer stays private, and the page is accessible', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const welcome = await visit();
  await welcome.getByRole('heading').waitFor();
  expect(await seriousAxeFindings(welcome)).toEqual([]);

  const [eve, dee] = [await enter(markup), await enter('Dee', PHONE_AT_NIGHT)];
  for (const text of ['/poker banana', '/poker 1k/2k', `${markup}${'w'.repeat(200)}`]) await say(eve, text);
  await eve.getByText('I did not understand').waitFor();
  for (const page of [eve, dee]) {
    await cardOf(page, '1,000/2,000').getByText(`Hosted by ${markup}`).waitFor();
    await page.getByText(`${markup}www`).waitFor();
    expect(await page.locator('img[src=x]').count()).toBe(0);
    expect(await page.getByRole('log').evaluate((log) => log.scrollWidth - log.clientWidth)).toBe(0);
    expect(await seriousAxeFindings(page)).toEqual([]);
  }
  expect(await dee.getByText(/banana|did not understand/).count()).toBe(0);
}, 120_000);

test('after picking a name, `next` leads on only within this site', async () => {
  const page = await visit('/?next=/lobby');
  await type(page, 'Your name', 'Ada');
  await page.waitForURL(`${demo.url}/lobby`);

  // The same demo under another name is another origin.
  const elsewhere = `localhost:${new URL(demo.url).port}/lobby`;
  for (const next of [
    `//${elsewhere}`,
    `/\\${elsewhere}`,
    `/\t/${elsewhere}`,
    `http://${elsewhere}`,
    'javascript:0',
  ]) {
    const other = await visit(`/?next=${encodeURIComponent(next)}`);
    await type(other, 'Your name', 'Ada');
    await other.getByRole('textbox', { name: 'Message' }).waitFor();
    await other.close();
  }
}, 120_000);

test('a whole hand is played in the chat alone', async () => {
  const pages = [await enter('Ines', { viewport: { width: 360, height: 640 } }), await enter('Jo')];
  const view = (page: Page) => page.getByRole('region', { name: 'Your view: 3/6 table' });
  const cards = (page: Page, name: string) => view(page).getByRole('list', { name }).getByRole('listitem');
  await say(pages[0], '/poker 3/6');
  for (const page of pages) {
    await cardOf(page, '3/6').getByRole('button', { name: 'Play in chat' }).click();
    await type(page, 'Buy in for', '500');
  }
  const first = await eventually(async () => {
    for (const page of pages)
      if (await view(page).getByText('Your turn: 3 to call.').isVisible()) return page;
    return false;
  });
  const second = pages[1 - pages.indexOf(first)];
  await cards(second, 'Your cards').first().waitFor();
  const own = await cards(first, 'Your cards').allInnerTexts();
  expect(own).toHaveLength(2);
  for (const card of own) expect(await second.locator('body').innerText()).not.toContain(card);

  await type(first, 'Raise to', '20');
  await press(second, 'Call 14');
  await cards(second, 'Board').nth(2).waitFor();
  await expectSound(second, 'demo-view-second');
  await say(second, '/poker bet 30');
  await view(first).getByText('Your turn: 30 to call.').waitFor();
  await expectSound(first, 'demo-view-first');
  await say(first, '/poker check');
  await first.getByText(/a check is not possible with 30 to call/i).waitFor();
  await picture(first, 'demo-view-refusal');
  await press(first, 'Call 30');
  await press(second, /^Check$/);
  await press(first, /^Check$/);
  await cards(second, 'Board').nth(4).waitFor();
  await press(second, 'All in 450');
  await press(first, 'Call 450');

  for (const page of pages) {
    await view(page)
      .getByText(/ wins (1,000|500)$/)
      .first()
      .waitFor();
    expect(new URL(page.url()).pathname).toBe('/');
  }
  await view(second)
    .getByText(`shows ${own.join(' ')}`)
    .waitFor();
  await expectSound(pages[0], 'demo-view-end');
  const thread = first
    .getByRole('group')
    .filter({ hasText: /Hand 1: .* wins (1,000|500) with / })
    .last();
  await thread.getByText('1 notable hand').click();
  await thread.getByText(/^Hand 1: /).scrollIntoViewIfNeeded();
  await expectSound(first, 'demo-thread');
}, 120_000);

test('/poker new leads to the form, whose game gets its card in the conversation', async () => {
  const page = await enter('Nia');
  await say(page, '/poker new');
  await page.getByRole('link', { name: 'Set up a game' }).click();
  await page.getByRole('textbox', { name: 'Ante' }).fill('3');
  await page.getByLabel('Name, if any').fill('By form');
  await page.getByRole('dialog').getByRole('button', { name: 'Start', exact: true }).click();
  await page.getByRole('heading', { name: 'By form' }).waitFor();
  await page.goto(demo.url);
  await page.getByRole('group', { name: 'By form' }).getByText('Ante 3').waitFor();
}, 120_000);

test("the chat follows the browser's language, and a host gives the card another", async () => {
  const [de, ja] = [wordsIn('de-DE'), wordsIn('ja')];
  const options = { ...PHONE, locale: de.locale };
  const chat = await visit('/', options);
  await type(chat, de('demo.welcome.nameField'), 'Jutta');
  await type(chat, de('demo.composer.field'), '/poker 4/8');
  await chat.getByText(de('card.details.host', { host: 'Jutta' })).waitFor();
  await expectSound(chat, 'demo-in-german');

  const card = chat.getByRole('group', { name: '4/8' });
  await card.getByRole('button', { name: de('poker.cardButton', { button: 'watch' }) }).click();
  await press(chat, de('felt.options.title'));
  await press(chat, de('felt.hostControls'));
  await chat.getByRole('combobox', { name: de('page.cardLanguage.label') }).selectOption('ja');
  await press(chat, de('page.cardLanguage.changeButton'));
  await chat.getByText(de('page.cardLanguage.changed')).waitFor();
  await expectSound(chat, 'card-language');
  await chat.goto(demo.url);
  await chat.getByText(ja('card.details.host', { host: 'Jutta' })).waitFor();
});

test("a cash league's organizer chooses Omaha, bomb pots and two boards", async () => {
  const { body: member } = await httpClient(demo.url)('POST', '/v1/demo/tokens', { name: 'Mia' });
  const http = httpClient(demo.url, member.token);
  const { body } = await http('POST', '/v1/leagues', {
    name: 'Bombers',
    conversationId: 'elsewhere',
    table: { mode: 'cash' },
  });
  const page = await visit(`/leagues/${body.leagueId}#token=${member.token}`, PHONE);
  await press(page, 'Name, game and schedule');
  await page.getByRole('combobox', { name: 'Poker' }).selectOption('omaha');
  await page.getByLabel('A bomb pot every so many hands').fill('8');
  await page.getByLabel('Allow running it twice').check();
  await expectSound(page, 'league-terms');
  await press(page, 'Save');
  await page.getByText('Pot-limit Omaha.').waitFor();
  expect((await http('GET', `/v1/leagues/${body.leagueId}`)).body.table).toMatchObject({
    game: 'omaha',
    bombPotEvery: 8,
    allowRunItTwice: true,
  });
}, 120_000);

test('an Omaha bomb pot is played in the chat, and run twice', async () => {
  const pages = [await enter('Kim', PHONE), await enter('Lou', PHONE)];
  const [kim] = pages;
  const card = (page: Page) => page.getByRole('group', { name: 'Pot-limit Omaha, 5/10' });
  await say(kim, '/poker plo 5/10 run it twice, bomb pot every hand');
  for (const page of pages) {
    await card(page).getByRole('button', { name: 'Play in chat' }).click();
    await type(page, 'Buy in for', '200');
    await page.getByText(/\(you\): /).waitFor();
    await say(page, '/poker run it twice');
    await page.getByText('Your all-ins are run twice').waitFor();
  }
  const felt = await enter('Kim', PHONE);
  await card(felt).getByRole('button', { name: 'Join' }).click();
  await felt.locator('.board .card').nth(2).waitFor();
  await expectSound(felt, 'bomb-pot');

  // With one of them sitting out, no second hand takes the boards away.
  await say(kim, '/poker sit out');
  const first = await eventually(async () => {
    for (const page of pages) if (await page.getByText('Your turn.').isVisible()) return page;
    return false;
  });
  const second = pages[1 - pages.indexOf(first)];
  await press(first, 'Bet 40 (pot)');
  await press(second, 'Raise to 160 (pot)');
  await press(first, 'All in 180');
  await press(second, 'Call 20');
  const board = (run: number) => kim.getByRole('list', { name: `Board ${run}` }).getByRole('listitem');
  await board(2).last().waitFor();
  const boards = [await board(1).allInnerTexts(), await board(2).allInnerTexts()];
  expect(boards[1].slice(0, 3)).toEqual(boards[0].slice(0, 3));
  expect(new Set(boards.flat()).size).toBe(7);
  await board(2).last().scrollIntoViewIfNeeded();
  await expectSound(kim, 'demo-two-boards');
}, 120_000);
