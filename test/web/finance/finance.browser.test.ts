import { readFile } from 'node:fs/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import type { Browser, BrowserContextOptions, Page } from 'playwright-core';
import { Wallet, WalletFault } from '../../../src/wallet/index.js';
import { launchBrowser, seriousAxeFindings } from '../../support/browser/browser.js';
import { useTabs } from '../../support/browser/visits.js';
import { interceptWallet } from '../../support/money/faulty-wallet.js';
import { balanceOf, buyIn, headsUp, leave, openTable } from '../../support/players/game.js';
import { startService, type Person, type Service } from '../../support/service.js';
import { eventually } from '../../support/wait.js';

const PHONE_AT_NIGHT = { viewport: { width: 360, height: 700 }, colorScheme: 'dark' } as const;
const ODD_NAME = '=Zoë <b>1</b>';
const LAST_YEAR = new Date().getFullYear() - 1;
const MAY = `${LAST_YEAR}-05`;

let service: Service;
let browser: Browser;
let leaver: Person;
const openTab = useTabs();

beforeAll(async () => {
  [service, browser] = await Promise.all([startService({ demo: true }), launchBrowser()]);
  const { tableId, firstPerson, secondPerson } = await headsUp(service);
  for (const person of [firstPerson, secondPerson]) await leave(person, tableId);
  leaver = await service.signIn(ODD_NAME);
  interceptWallet(service, async (apply, { subject, direction }) =>
    subject === ODD_NAME && direction === 'credit' ? { outcome: 'conflict' } : apply(),
  );
  const ownTable = await openTable(leaver);
  await buyIn(leaver, ownTable, { buyIn: 700 });
  await leave(leaver, ownTable);
  await eventually(async () => (await service.sql('SELECT FROM holdem_ledger')).length === 5);
}, 180_000);

afterAll(async () => {
  await browser?.close();
  await service?.stop();
});

async function visit(path: string, person?: Person, options: BrowserContextOptions = {}) {
  const tab = await openTab(browser, options);
  await tab.page.goto(`${service.url}${path}${person ? `#token=${person.token}` : ''}`);
  return tab.page;
}

const section = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
const press = (within: Pick<Page, 'getByRole'>, name: string) =>
  within.getByRole('button', { name, exact: true }).click();

async function expectSound(page: Page, name: string) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
  expect(await seriousAxeFindings(page)).toEqual([]);
  expect(await page.evaluate('document.documentElement.scrollWidth <= innerWidth')).toBe(true);
}

async function download(page: Page, button: string) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
}

test('an admin retries a seat, voids a hand, grants chips, sets a limit and erases a person, all in the log', async () => {
  const { firstPerson } = await headsUp(service, { actionSeconds: 300 });
  const gone = await service.signIn('Gone');
  const page = await visit('/admin', await service.signIn('Adele', { roles: ['admin'] }));
  const dialog = page.getByRole('dialog');
  const rowOf = (name: string) => section(page, 'People').getByRole('row', { name });

  await press(page, 'Retry');
  await page.getByText('seat is still waiting').waitFor();
  await press(page, 'Void');
  await press(dialog, 'Void the hand');

  const before = await balanceOf(firstPerson);
  await press(rowOf(firstPerson.name), 'Grant chips');
  await dialog.getByLabel('Chips', { exact: true }).fill('lots');
  await dialog.getByLabel('Reason').fill('Quiz night');
  await press(dialog, 'Grant chips');
  await dialog.getByText('Enter a whole number').waitFor();
  await dialog.getByLabel('Chips', { exact: true }).fill('1.5k');
  await press(dialog, 'Grant chips');
  await page.getByText('was granted 1,500 chips').waitFor();
  expect(await balanceOf(firstPerson)).toBe(before + 1500);
  await press(section(page, 'Grants'), 'Reverse');
  await press(dialog, 'Take the chips back');
  await page.getByText('Of 1,500 chips, 1,500 have been taken back.').waitFor();
  await press(page, 'Grant to everyone');
  await dialog.getByLabel('Chips', { exact: true }).fill('25');
  await dialog.getByLabel('Reason').fill('New year');
  await press(dialog, 'Grant chips');
  await section(page, 'Grants')
    .getByRole('row', { name: /Everyone .* New year/ })
    .waitFor();
  const own = await visit('/your-chips', firstPerson, PHONE_AT_NIGHT);
  await own.getByRole('row', { name: /Grant reversed Quiz night −1,500/ }).waitFor();
  await expectSound(own, 'your-chips');
  const books = await visit('/finance?zone=UTC', await service.signIn('Fin', { roles: ['finance'] }));
  await press(books, 'Show the balance');
  await section(books, 'Balance')
    .getByRole('row', { name: /Grant New year \+25/ })
    .waitFor();
  await expectSound(books, 'finance-balance');

  await page.getByLabel('Largest buy-in').fill('2,500');
  await press(page, 'Save limits');
  await section(page, 'Security log').getByText('Largest buy-in: 2,500').waitFor();
  await section(page, 'People').getByLabel('Find a person').fill(gone.memberId);
  await rowOf('Adele').waitFor({ state: 'detached' });
  expect(JSON.parse((await download(page, 'Export')).text).members).toMatchObject([{ name: 'Gone' }]);
  await press(rowOf('Gone'), 'Erase');
  await press(dialog, 'Erase');
  for (const deed of ['Erase Erased member', 'Void a hand', 'Retry a seat'])
    await section(page, 'Security log').getByRole('cell', { name: deed }).waitFor();
  expect((await gone.http('GET', '/v1/me')).body.code).toBe('deactivated');
  await expectSound(page, 'admin');
}, 180_000);

test('finance ties out, opens a seat, settles one outside, filters, audits and downloads', async () => {
  await service.sql(
    `INSERT INTO holdem_chip_flows SELECT table_id, org, at, member_id, $1, 1, 950, 95, 902500, 1, 95, 1
     FROM holdem_ledger WHERE member_id <> $1 LIMIT 1`,
    [leaver.memberId],
  );
  const page = await visit('/finance?zone=UTC', await service.signIn('Fin', { roles: ['finance'] }));
  await page.getByText('The period ties out.').waitFor();
  await page.getByText('Held.').waitFor();
  await section(page, 'Chips that flow one way').getByText('cost next to nothing').waitFor();
  await press(page, 'Settle outside');
  await page.getByLabel('Reference').fill('PAY-17');
  await expectSound(page, 'settle-outside');
  await press(page, 'Record it');
  await page.getByText('No seat is waiting').waitFor();

  await section(page, 'Seats').getByRole('button', { name: ODD_NAME }).click();
  await page.getByText('Transfer outside:PAY-17').waitFor();
  expect(await page.locator('tr.detail').count()).toBe(2);
  await press(page, 'Run it now');
  await page.getByText('No differences').waitFor();
  await expectSound(page, 'finance');

  await press(section(page, 'People'), ODD_NAME);
  await eventually(async () => (await section(page, 'Seats').getByRole('row').count()) === 2);
  expect((await download(page, 'Export the ledger')).text.match(/'=Zoë <b>1<\/b>,[\d-]+T/g)).toHaveLength(2);
  expect((await download(page, 'Download the statement')).text).toContain('settled outside,-700');

  await press(page, 'Close the month');
  await press(page, 'Close it for good');
  await page.getByRole('dialog').getByText('after it has ended').waitFor();
  await press(page, 'Cancel');
  await page.getByRole('combobox', { name: 'Month' }).selectOption('May');
  await page.getByRole('combobox', { name: 'Year' }).selectOption(String(LAST_YEAR));
  await press(page, 'Close the month');
  await expectSound(page, 'close-month');
  await press(page, 'Close it for good');
  expect((await download(page, `Download ${MAY}`)).text).toContain(`From,${MAY}-01T00:00:00.000Z`);

  await page.getByLabel('Time zone').fill('Mars/Olympus');
  await press(page, 'Show');
  await page.getByRole('alert').getByText('zone: must be').first().waitFor();
  await page.goto(`${service.url}/finance`);
  await page.setViewportSize(PHONE_AT_NIGHT.viewport);
  await page.emulateMedia(PHONE_AT_NIGHT);
  await section(page, 'People').getByRole('table').waitFor();
  await expectSound(page, 'finance-phone');
}, 180_000);

test('finance closes a difference, and sees no old result in place of an audit that could not run', async () => {
  await service.sql('UPDATE wallet.accounts SET balance = balance + 500 WHERE subject = $1', [ODD_NAME]);
  const page = await visit('/finance', await service.signIn('Fin', { roles: ['finance'] }));
  const audit = section(page, 'Audit');
  await press(audit, 'Run it now');
  await audit.getByText(`${ODD_NAME}: The wallet's balance is 500 chips more`).waitFor();
  await press(audit, 'Record a correction');
  await page.getByLabel('Reference').fill('JE-9');
  await expectSound(page, 'correction');
  await press(page, 'Record it');
  await audit.getByRole('cell', { name: 'JE-9' }).waitFor();
  await audit.getByText('No differences').waitFor();

  const wallet = service.get(Wallet);
  const { list } = wallet;
  wallet.list = () =>
    Promise.reject(new WalletFault('status', 'answered 503', 600_000, { code: 'status', httpStatus: 503 }));
  try {
    await eventually(async () => {
      await press(audit, 'Run it now');
      await audit.getByText('The audit could not run').waitFor({ timeout: 4000 });
    });
    expect(await audit.getByText('No differences').count()).toBe(0);
    await expectSound(page, 'audit-failed');
  } finally {
    wallet.list = list;
  }
}, 120_000);

test('a player sets a limit and takes a break, and is kept from the other pages', async () => {
  const page = await visit('/limits', leaver, PHONE_AT_NIGHT);
  await page.getByLabel('Net loss in 24 hours').fill('500');
  await press(page, 'Save limits');
  await page.getByText('Saved.').waitFor();
  await page.getByLabel('Net loss in 24 hours').fill('');
  await press(page, 'Save limits');
  await page.getByText(/stays at 500 until .* becomes no limit/).waitFor();
  await press(page, 'A week');
  await press(page, 'Start the break');
  await page.getByText('You are on a break until').waitFor();
  await expectSound(page, 'limits');

  await page.goto(`${service.url}/finance`);
  await page.getByRole('heading', { name: 'This page needs the finance role' }).waitFor();
}, 120_000);

test('a download has its own name, and is for the zone that the form shows', async () => {
  const page = await visit('/finance?zone=UTC', await service.signIn('Fin', { roles: ['finance'] }));
  const ledger = await download(page, 'Export the ledger');
  await page.getByRole('combobox', { name: 'Month' }).selectOption('January');
  await page.getByLabel('Time zone').fill('Asia/Tokyo');
  const statement = await download(page, 'Download the statement');
  expect([ledger.name, statement.name, /Time zone,(.*)/.exec(statement.text)?.[1]]).toEqual([
    'breakroom-ledger.csv',
    `breakroom-statement-${LAST_YEAR + 1}-01.csv`,
    'Asia/Tokyo',
  ]);
  await page.waitForURL(/zone=Asia%2FTokyo/);
}, 120_000);

test('the limits form sends only what was changed since it was last saved', async () => {
  const person = await service.signIn('Two tabs');
  const page = await visit('/limits', person);
  const save = async (label: string, amount: string) => {
    await page.getByLabel(label).fill(amount);
    await press(page, 'Save limits');
    await page.getByText('Saved.').waitFor();
  };
  await save('Largest buy-in', '500');
  await person.http('PATCH', '/v1/me/limits', { maxBuyIn: 200 });
  await save('Net loss in 7 days', '900');
  expect((await person.http('GET', '/v1/me/limits')).body.own.maxBuyIn).toEqual({ value: 200, next: null });
  expect(await page.getByLabel('Largest buy-in').inputValue()).toBe('200');

  await press(page, '30 days');
  await page.getByRole('dialog').getByText('blinded off').waitFor();
  await expectSound(page, 'break');
  await press(page, 'Start the break');
  await page.getByText('You are on a break until').waitFor();
  expect(await page.getByRole('button', { name: /^A (day|week|year)$/ }).allInnerTexts()).toEqual(['A year']);
}, 120_000);

test('a tournament is named by its entry, and one that was closed unplayed is a refund with no place', async () => {
  const [host, guest] = [await service.signIn('Opens'), await service.signIn('Enters')];
  const tableId = await openTable(host, { mode: 'tournament', entry: 100, nextDealSeconds: 60 });
  for (const person of [host, guest]) await buyIn(person, tableId, { buyIn: 100 });
  for (const order of ['start', 'close']) await host.http('POST', `/v1/tables/${tableId}/${order}`);
  await eventually(async () => (await guest.http('GET', '/v1/me/ledger')).body.rows.length === 2);
  const page = await visit('/lobby', guest);
  await section(page, 'Your ledger').getByRole('link', { name: 'Tournament' }).first().waitFor();
  expect(await section(page, 'Your ledger').locator('td:nth-child(2)').allInnerTexts()).toEqual([
    'Refund from 100-chip Tournament',
    'Entry to 100-chip Tournament',
  ]);
  expect(await section(page, 'Past games').innerText()).not.toContain('place');
  await expectSound(page, 'lobby-refund');
  await section(page, 'Past games').getByRole('link').click();
  await page.getByText('The tournament was cancelled').waitFor();
  await expectSound(page, 'cancelled');
}, 120_000);

test('a signed-out page sends nobody to an admin, who cannot make a link', async () => {
  const page = await visit('/sign-in');
  await page.getByRole('heading', { name: 'You are signed out' }).waitFor();
  expect(await page.getByRole('main').innerText()).not.toContain('admin');
  await expectSound(page, 'signed-out');
}, 120_000);

test('the demo leads to both pages', async () => {
  const page = await visit('/');
  await page.getByRole('textbox', { name: 'Your name' }).fill('Ada');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Finance' }).click();
  await page.getByText('The period ties out.').waitFor();
  await page.goBack();
  await page.getByRole('link', { name: 'Admin' }).click();
  await section(page, 'Security log').getByText('Roles now: admin').waitFor();
}, 120_000);
