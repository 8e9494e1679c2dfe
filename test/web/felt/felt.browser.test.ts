import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import type { Browser, Page, WebSocketRoute } from 'playwright-core';
import { launchBrowser, openPage, seriousAxeFindings } from '../../support/browser/browser.js';
import { armed, button, picture } from '../../support/browser/felt.js';
import { interceptWallet, SILENCE } from '../../support/money/faulty-wallet.js';
import { balanceOf, buyIn, frameOf, openTable } from '../../support/players/game.js';
import { Player } from '../../support/players/player.js';
import { startService, type Person, type Service } from '../../support/service.js';
import { eventually } from '../../support/wait.js';

const PHONE = { width: 360, height: 640 };

let service: Service;
let browser: Browser;
let page: Page;
let errors: string[];
let rival: Player | undefined;

beforeAll(async () => {
  [service, browser] = await Promise.all([startService(), launchBrowser()]);
});

afterEach(async () => {
  await Promise.all([page.close(), rival?.disconnect()]);
  expect(errors).toEqual([]);
});

afterAll(() => Promise.all([browser.close(), service.stop()]));

async function visit(path: string, person?: Person, prepare?: () => unknown) {
  ({ page, errors } = await openPage(browser));
  await prepare?.();
  await page.goto(`${service.url}${path}${person ? `#token=${person.token}` : ''}`);
}

/** A table where Bo is seated, and checks, calls or shows whenever it is his turn. */
async function tableWithRival(options: object = {}) {
  const bo = await service.signIn('Bo');
  const tableId = await openTable(bo, { actionSeconds: 300, ...options });
  const player = await Player.at(service.url, bo, tableId);
  player.onFrame = ({ you }) => {
    const move = you.legal.find(({ type }) => ['check', 'call', 'show'].includes(type));
    // The test may end, and disconnect him, before his last move has its receipt.
    if (move) player.act({ type: move.type }).catch(() => undefined);
  };
  rival = player;
  await buyIn(bo, tableId);
  return { tableId, bo: player };
}

async function tabTo(name: string | RegExp) {
  await armed(page, name);
  await eventually(async () => {
    await page.keyboard.press('Tab');
    return button(page, name).evaluate((element) => element === document.activeElement);
  });
}

async function expectAccessible(name: string) {
  await picture(page, name);
  expect(await seriousAxeFindings(page)).toEqual([]);
}

test('a whole hand is played by keyboard, from sitting down to cashing out', async () => {
  const ann = await service.signIn('Ann');
  const { tableId, bo } = await tableWithRival({ nextDealSeconds: 60 });
  await visit(`/tables/${tableId}`, ann);

  await tabTo('Sit down');
  expect(page.url()).not.toContain('token');
  await page.keyboard.press('Enter');
  await armed(page, 'Buy in for 1,000');
  await page.keyboard.press('Enter');

  await armed(page, 'Check');
  await page.keyboard.press('r');
  await page.keyboard.type('40');
  await page.keyboard.press('Enter');
  await page
    .getByRole('log')
    .getByText(/^Flop: \w+ of \w+, /)
    .waitFor();
  await tabTo('Check');
  await page.keyboard.press('Space');
  for (const street of ['Turn', 'River']) {
    await page.getByRole('log').getByText(`${street}: `).waitFor();
    await armed(page, 'Check');
    await page.keyboard.press('c');
  }

  await page.locator('.result').waitFor();
  expect(bo.frame.view.awards).toMatchObject([{ amount: 80 }]);
  const { stack } = bo.frame.view.seats.find(({ name }) => name === 'Ann')!;
  await tabTo('Leave table');
  await page.keyboard.press('Enter');
  await page.getByText(`You cashed out ${stack.toLocaleString('en')}.`).waitFor();
  await eventually(async () => expect(await balanceOf(ann)).toBe(9000 + stack));
}, 120_000);

test('a move that goes down with its socket is played once, and the hand carries on', async () => {
  const cy = await service.signIn('Cy');
  const { tableId, bo } = await tableWithRival();
  await buyIn(cy, tableId);
  let state: 'about to fail' | 'down' | 'up' = 'about to fail';
  const drop = (socket: WebSocketRoute) => void socket.close({ code: 1001 });
  await visit(`/tables/${tableId}`, cy, () =>
    page.routeWebSocket('**/stomp', (socket) => {
      if (state === 'down') return drop(socket);
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (state === 'up' || !message.toString().includes('.act')) return server.send(message);
        state = 'down';
        drop(socket);
      });
    }),
  );
  const ownCards = () =>
    page.locator('.seat[data-own=true] .card').evaluateAll((cards) => cards.map((card) => card.ariaLabel));

  await armed(page, 'Check');
  const before = await ownCards();
  await button(page, 'Check').click();
  await page.getByText('Reconnecting…').waitFor();
  expect(bo.frame.view.street).toBe('preflop');
  state = 'up';

  await armed(page, 'Bet 10');
  expect(await page.getByText('Reconnecting…').count()).toBe(0);
  expect(await ownCards()).toEqual(before);
  expect(before).toHaveLength(2);
  expect(bo.frame.view).toMatchObject({ street: 'flop', turn: { memberId: cy.memberId } });
});

/** Stands between the page and the service. A socket that is silenced stays open, and carries nothing. */
function faultyNetwork() {
  const sockets: { up: boolean; down: boolean }[] = [];
  const network = {
    reachable: true,
    silence: (ways: object = { up: false, down: false }) => Object.assign(sockets.at(-1)!, ways),
    install: () =>
      page.routeWebSocket('**/stomp', (socket) => {
        if (!network.reachable) return void socket.close({ code: 1001 });
        const carries = { up: true, down: true };
        const server = socket.connectToServer();
        sockets.push(carries);
        socket.onMessage((message) => carries.up && server.send(message));
        server.onMessage((message) => carries.down && socket.send(message));
      }),
  };
  return network;
}

const logLines = () =>
  page
    .getByRole('group', { name: 'What has happened' })
    .locator('li')
    .allTextContents()
    .then((lines) => lines.map((line) => line.trim()));
const talkLines = () =>
  page.getByRole('group', { name: 'What has been said' }).locator('li').allTextContents();

test('on a socket that has gone silent, each control shows as unanswered and then counts once', async () => {
  const lu = await service.signIn('Lu');
  const { tableId, bo } = await tableWithRival();
  await buyIn(lu, tableId);
  const network = faultyNetwork();
  await visit(`/tables/${tableId}`, lu, network.install);

  await armed(page, 'Check');
  network.silence();
  network.reachable = false;
  await button(page, 'Check').click();
  await page.getByText('No answer yet to your check').waitFor({ timeout: 10_000 });
  await picture(page, 'unanswered');
  network.reachable = true;
  await armed(page, 'Bet 10');

  network.silence({ down: false });
  await page.getByLabel('Say something').fill('nice hand');
  await page.keyboard.press('Enter');
  await eventually(async () => expect(await talkLines()).toEqual(['Lu nice hand']));
  await page.getByText('No answer yet').waitFor({ state: 'detached' });

  network.silence();
  await button(page, 'Options').click();
  await page.getByLabel('Sit out from the next hand').check();
  await bo.until(({ view }) => view.seats.some(({ sittingOut }) => sittingOut));
  expect(bo.frames.flatMap(({ talk }) => talk ?? [])).toHaveLength(1);
  expect(await page.getByLabel('Sit out from the next hand').isChecked()).toBe(true);
});

test('whoever timed out while cut off is told, and the log is whole after that and after a reload', async () => {
  const mo = await service.signIn('Mo');
  const { tableId, bo } = await tableWithRival({ actionSeconds: 2, nextDealSeconds: 60 });
  bo.onFrame = ({ you }) => {
    if (you.legal.some(({ type }) => type === 'raise')) void bo.act({ type: 'raise', to: 60 });
  };
  const network = faultyNetwork();
  await visit(`/tables/${tableId}`, mo, network.install);
  await armed(page, 'Sit down');
  network.silence();
  network.reachable = false;
  await buyIn(mo, tableId);
  await bo.until(({ view }) => view.street === 'ended');
  await service.signIn('Bo').then((host) => host.http('DELETE', `/v1/tables/${tableId}/seats/me`));
  await bo.until(({ view }) => view.seats.length === 1);
  network.reachable = true;
  await page.getByText('You are now the host.').waitFor();

  for (const again of [() => undefined, () => page.reload()]) {
    await again();
    await page.getByText('You ran out of time in hand 1, and folded.').waitFor();
    const lines = await logLines();
    expect(lines.slice(lines.indexOf('Hand 1')).filter((line) => /^(Hand|Bo|Mo) /.test(line))).toEqual([
      'Hand 1',
      'Bo posts the small blind, 5',
      'Mo posts the big blind, 10',
      'Bo raises to 60',
      'Mo runs out of time and folds',
      'Bo takes back 50, uncalled',
      'Bo wins 20',
      'Bo cashes out 1,010',
    ]);
    expect(await page.locator('.result').textContent()).toBe('Bo wins 20');
  }
  await picture(page, 'timed-out');
}, 120_000);

test('Leave is sent again when it gets no answer, and a double click on it is one click', async () => {
  const ned = await service.signIn('Ned');
  const tableId = await openTable(ned);
  await buyIn(ned, tableId);
  await visit(`/tables/${tableId}`, ned);
  await button(page, 'Leave table').dblclick();
  await armed(page, 'Sit down');
  expect(await page.locator('.notices p, dialog').allTextContents()).toEqual([]);

  await buyIn(ned, tableId, { buyIn: 1500 });
  await page.route('**/seats/me', () => undefined, { times: 1 });
  await button(page, 'Leave table').click();
  await page.getByText('You cashed out 1,500.').waitFor({ timeout: 15_000 });
});

test('an erased person’s name and words leave a page that is open', async () => {
  const [oz, pia] = [await service.signIn('Oz'), await service.signIn('Pia Quist')];
  const tableId = await openTable(oz, { actionSeconds: 300 });
  await visit(`/tables/${tableId}`, oz);
  await armed(page, 'Sit down');
  await buyIn(pia, tableId);
  rival = await Player.at(service.url, pia, tableId);
  await rival.send('say', { text: 'my own words' });
  await buyIn(oz, tableId);
  await rival.until(({ view }) => view.turn);
  await rival.act({ type: 'raise', to: 1000 });
  // All-in and leaving, so that the erasure itself changes nothing at the table.
  await pia.http('DELETE', `/v1/tables/${tableId}/seats/me`);
  await page.locator('.seat', { hasText: 'Leaving' }).getByText('Pia Quist').waitFor();
  expect(await talkLines()).toEqual(['Pia Quist my own words']);

  const admin = await service.signIn('Root', { roles: ['admin'] });
  expect((await admin.http('POST', `/v1/admin/members/${pia.memberId}/erase`)).status).toBeLessThan(300);
  await eventually(async () => expect(await page.content()).not.toMatch(/Quist|my own words/));
  expect(await logLines()).toContain('Erased member raises to 1,000, all-in');
});

test('an admin who only looks is offered no seat, talk or invitation', async () => {
  const tableId = await openTable(await service.signIn('Ida'), { visibility: 'invited' });
  await visit(`/tables/${tableId}`, await service.signIn('Root', { roles: ['admin'] }));
  await page.getByText('You are looking as an admin.').waitFor();
  const offers = [button(page, 'Sit down'), button(page, 'Invite'), page.getByLabel('Say something')];
  expect(await Promise.all(offers.map((offer) => offer.count()))).toEqual([0, 0, 0]);
  await picture(page, 'only-looking');
});

test('a buy-in waits for a silent wallet, and says so when it is declined', async () => {
  const di = await service.signIn('Di');
  const tableId = await openTable(di, { maxBuyIn: 50_000 });
  await visit(`/tables/${tableId}`, di);
  const mend = interceptWallet(service, async () => SILENCE);
  try {
    await button(page, 'Sit down').click();
    await page.getByLabel('Chips').fill('20k');
    await button(page, 'Buy in for 20,000').click();
    await page.getByText('Waiting for the wallet. Your chair is held').waitFor();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await expectAccessible('waiting-for-wallet');
  } finally {
    mend();
  }
  await page.getByText('Your wallet declined the buy-in').waitFor();
  await armed(page, 'Sit down');
});

test('a host starts a table in the lobby, invites, tops up, sits out and closes it', async () => {
  const [ed, flo] = [await service.signIn('Ed'), await service.signIn('Flo')];
  await visit('/lobby', ed);
  await page.setViewportSize(PHONE);
  await button(page, 'Start a table').click();
  await page.getByRole('textbox', { name: 'Big blind' }).fill('20');
  await expectAccessible('new-table');
  await button(page, 'Start').click();

  await button(page, 'Sit down').click();
  await page.getByLabel('Chips').fill('1 500');
  await expectAccessible('buy-in');
  await button(page, 'Buy in for 1,500').click();
  const tableId = page.url().split('/').at(-1)!;

  await armed(page, 'Invite colleagues');
  await picture(page, 'alone');
  await button(page, 'Invite colleagues').click();
  await page.getByLabel('Find by name').fill('fl');
  await button(page, 'Invite Flo').click();
  await button(page, 'Invited Flo').waitFor();
  await expectAccessible('invite');
  expect((await frameOf(flo, tableId)).view.seats).toMatchObject([{ name: 'Ed', stack: 1500 }]);
  await page.keyboard.press('Escape');

  for (const panel of ['Hand rankings', 'Action log', 'Options']) {
    await button(page, panel).click();
    await expectAccessible(panel);
    await button(page, 'Close').click();
  }

  await button(page, 'Options').click();
  await page.getByLabel('Sit out from the next hand').check();
  await page.getByLabel('Theme').selectOption('dark');
  await button(page, 'Top up').click();
  await page.getByLabel('Chips').fill('2.5k');
  await button(page, 'Buy in for 2,500').click();
  await page.locator('.seat').getByText('2,500').waitFor();

  await button(page, 'Options').click();
  await button(page, 'Host controls').click();
  await button(page, 'Close table').click();
  await button(page, 'Close for everyone').click();
  await page.getByText('You cashed out 2,500.').waitFor();
  await armed(page, 'Go to the lobby');
  await expectAccessible('closed');

  await eventually(async () => expect(await balanceOf(ed)).toBe(10_000));
  await button(page, 'Go to the lobby').click();
  await page.getByRole('cell', { name: '+2,500' }).waitFor();
  expect((await page.locator('.ledger td:last-child').allTextContents()).sort()).toEqual([
    '+1,500',
    '+2,500',
    '−1,500',
    '−2,500',
  ]);
  await expectAccessible('lobby-phone');
  await page.setViewportSize({ width: 1200, height: 800 });
  await picture(page, 'lobby');
}, 180_000);

test('someone signed out, or not invited, is told so', async () => {
  const tableId = await openTable(await service.signIn('Gus'), { visibility: 'invited' });
  await visit(`/tables/${tableId}`);
  await page.getByText('You are signed out').waitFor();
  await expectAccessible('signed-out');

  await page.goto(`${service.url}/tables/${tableId}#token=${(await service.signIn('Hal')).token}`);
  await page.getByText('This table is not open to you').waitFor();
  await expectAccessible('not-invited');
});

test.each([
  {
    code: 'not_linked',
    link: 'Sign in with your company account',
    href: '/v1/sign-in/oidc?next=/tables/ID%3Fjoin',
  },
  { code: 'limit_reached', link: 'Your limits', href: '/limits' },
])('a buy-in refused as $code says why, and links to the way on', async ({ code, link, href }) => {
  const jo = await service.signIn('Jo');
  const tableId = await openTable(jo);
  await visit(`/tables/${tableId}?join`, jo, async () => {
    await page.route('**/seats', (route) =>
      route.fulfill({ status: 403, json: { status: 403, code, detail: 'The reason.' } }),
    );
    await page.route('**/v1/sign-in', (route) => route.fulfill({ json: { method: 'oidc', session: null } }));
  });
  await button(page, 'Buy in for 1,000').click();
  await page.getByRole('alert').getByText('The reason.').waitFor();
  expect(await page.getByRole('link', { name: link }).getAttribute('href')).toBe(href.replace('ID', tableId));
  expect(page.url()).toBe(`${service.url}/tables/${tableId}`);
});

test('the lobby links to the pages of one’s roles, and signs out', async () => {
  await visit('/lobby', await service.signIn('Kim', { roles: ['finance'] }));
  const links = page.getByRole('navigation', { name: 'Account' }).getByRole('link');
  await links.first().waitFor();
  expect(await links.allTextContents()).toEqual(['Your poker', 'Your chips', 'Your limits', 'Finance']);
  await button(page, 'Sign out').click();
  await page.waitForURL('**/sign-in');
  await page.goto(`${service.url}/lobby`);
  await page.getByText('You are signed out').waitFor();
});
