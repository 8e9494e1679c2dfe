import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import type { Browser, Page } from 'playwright-core';
import { Members, SignInLinks, type Member } from '../../../src/identity/index.js';
import { launchBrowser, openPage, seriousAxeFindings } from '../../support/browser/browser.js';
import { button, picture } from '../../support/browser/felt.js';
import { startLemonLdap } from '../../support/browser/lemonldap.js';
import { CLIENT, startProvider } from '../../support/browser/sign-in-provider.js';
import { buyIn, openTable } from '../../support/players/game.js';
import { freePort } from '../../support/servers/servers.js';
import { httpClient, startService, type Service } from '../../support/service.js';

const ACCOUNTS = {
  ada: { name: 'Ada Lovelace', company: 'acme', access: { groups: ['staff', 'accounts'] } },
  bo: { name: 'Bo', company: 'acme', email: 'bo@acme.example', email_verified: true },
  cy: { name: 'Cy', company: 'acme', email: 'cy@acme.example', email_verified: false },
  gone: { name: 'Gone', company: 'acme' },
  stray: { name: 'Stray' },
  visitor: { name: 'Visitor', company: 'acme', acct: 1 },
};

let browser: Browser;
let service: Service;
const tabs: Awaited<ReturnType<typeof openPage>>[] = [];

beforeAll(async () => void (browser = await launchBrowser()));
afterEach(async () => {
  const opened = tabs.splice(0);
  await Promise.all(opened.map(({ page }) => page.close()));
  expect(opened.flatMap(({ errors }) => errors)).toEqual([]);
});
afterAll(() => browser.close());

async function visit(address: string) {
  const tab = await openPage(browser);
  tabs.push(tab);
  await tab.page.goto(new URL(address, service.url).href);
  return tab.page;
}

const me = (page: Page) => page.evaluate(async () => (await fetch('/v1/me')).json());
const sees = (page: Page, text: string) => page.getByText(text).first().waitFor();
const linkFor = (member: Member, path = '/lobby') => service.get(SignInLinks).issue(member, path);
const inChat = (name: string, verifiedEmail?: string) =>
  service.get(Members).fromChat({ platform: 'slack', org: 'acme', userId: name, name, verifiedEmail });

async function tableOfHost() {
  const host = await service.signIn('Hostess');
  const tableId = await openTable(host);
  await buyIn(host, tableId);
  return `/tables/${tableId}`;
}

describe('with an identity provider', () => {
  let provider: Awaited<ReturnType<typeof startProvider>> | undefined;
  let providerPort: number;

  beforeAll(async () => {
    providerPort = await freePort();
    service = await startService({
      env: {
        OIDC_ISSUER: `http://localhost:${providerPort}`,
        OIDC_CLIENT_ID: CLIENT.id,
        OIDC_CLIENT_SECRET: CLIENT.secret,
        OIDC_ORG_CLAIM: 'company',
        OIDC_ROLES_CLAIM: 'access.groups',
        OIDC_FINANCE_VALUES: 'accounts',
        ADMINS: 'acme/bo@acme.example, acme/cy@acme.example',
      },
    });
  });
  afterAll(async () => {
    await service.stop();
    provider?.stop();
  });

  const providerUp = async () =>
    (provider ??= await startProvider(providerPort, `${service.url}/v1/sign-in/callback`, ACCOUNTS));
  const begin = (page: Page) => page.getByRole('link', { name: 'Sign in with your company account' }).click();

  async function logIn(page: Page, login: string) {
    await providerUp();
    await begin(page);
    await page.getByLabel('Login').fill(login);
    await page.keyboard.press('Enter');
    await page.waitForURL(`${service.url}/**`);
  }

  test('the service starts while it is down, and a person is back at their table once it is up', async () => {
    const table = await tableOfHost();
    const page = await visit(table);
    await begin(page);
    await sees(page, 'cannot be reached just now');
    expect(await seriousAxeFindings(page)).toEqual([]);

    await logIn(page, 'ada');
    await sees(page, 'Hostess');
    expect(page.url()).toBe(service.url + table);
    expect(await me(page)).toMatchObject({ name: 'Ada Lovelace', roles: ['finance'] });
    const cookies = (await page.context().cookies()).filter(({ name }) => name.includes('breakroom'));
    expect(cookies).toMatchObject([{ httpOnly: true, secure: true, sameSite: 'Lax' }]);

    await service.get(Members).deactivate((await me(page)).memberId);
    await sees(page, 'You are signed out');
    await begin(page);
    await sees(page, 'has been deactivated');
  });

  test('a next that leads elsewhere leads to the lobby, and signing out ends the session', async () => {
    await providerUp();
    const page = await visit(`/v1/sign-in/oidc?next=//localhost:${providerPort}/`);
    await page.getByLabel('Login').fill('gone');
    await page.keyboard.press('Enter');
    await sees(page, 'Your balance');
    await page.goto(`${service.url}/sign-in`);
    await button(page, 'Sign out').click();
    await sees(page, 'You are signed out');
    expect((await me(page)).status).toBe(401);
  });

  test.each([
    ['the provider turns away', 'nobody', 'did not confirm who you are'],
    ['has no organization', 'stray', 'did not say all that Breakroom needs'],
  ])('someone who %s is told so', async (_what, login, words) => {
    const page = await visit('/lobby');
    await logIn(page, login);
    await sees(page, words);
    expect((await me(page)).status).toBe(401);
  });

  test('a guest is turned away, and the provider then asks for another account', async () => {
    const page = await visit('/lobby');
    await logIn(page, 'visitor');
    await sees(page, 'Breakroom is for employees');
    await begin(page);
    await page.getByLabel('Login').waitFor();
  });

  test("the provider's answer counts only in the browser that asked", async () => {
    const first = await visit('/lobby');
    const answered = first.waitForRequest(/\/callback\?/);
    await logIn(first, 'gone');
    const second = await visit((await answered).url());
    await sees(second, 'began in another browser');
    expect((await me(second)).status).toBe(401);
  });

  test('a verified address joins a chat member at once', async () => {
    const chat = await inChat('bobby', 'bo@acme.example');
    const page = await visit(await linkFor(chat, '/sign-in'));
    await sees(page, 'signed in as bobby');
    await logIn(page, 'bo');
    await sees(page, 'Your balance');
    expect(await me(page)).toMatchObject({ memberId: chat.id, name: 'Bo', roles: ['admin'] });
  });

  test('without one, it takes a second link and a yes', async () => {
    const chat = await inChat('cyril', 'cy@acme.example');
    const page = await visit(await linkFor(chat, '/sign-in'));
    await sees(page, 'signed in as cyril');
    await logIn(page, 'cy');
    await sees(page, 'press Join there once more');
    expect((await inChat('cyril')).linked).toBe(false);

    await page.goto(await linkFor(chat));
    await sees(page, 'Did you just press Join yourself?');
    expect(await seriousAxeFindings(page)).toEqual([]);
    await picture(page, 'join-accounts');
    await button(page, 'Yes, join my accounts').click();
    await sees(page, 'Your balance');
    expect(await me(page)).toMatchObject({ memberId: (await inChat('cyril')).id, name: 'Cy', roles: [] });
  });

  test('a used link opens the table for whoever is signed in, and tells others how to get a new one', async () => {
    const [chat, table] = [await inChat('Di'), await tableOfHost()];
    const link = await linkFor(chat, table);
    expect((await fetch(link)).status).toBe(200);
    const owner = await visit(link);
    await sees(owner, 'Hostess');
    await owner.goto(link);
    await sees(owner, 'Hostess');

    const other = await visit(link);
    await sees(other, 'Press Join on a table’s card');
    expect((await me(other)).status).toBe(401);
    await other.goto(await linkFor(chat, table));
    await sees(other, 'Hostess');
  });
});

test('through LemonLDAP::NG, an employee signs in with the role of their group, and someone else does not', async () => {
  const port = await freePort();
  service = await startService({
    env: {
      OIDC_ISSUER: `http://127.0.0.1:${port}/`,
      OIDC_CLIENT_ID: 'breakroom',
      OIDC_CLIENT_SECRET: 'a-secret',
      OIDC_ORG: 'acme',
      OIDC_ROLES_CLAIM: 'groups',
      OIDC_MEMBER_VALUES: 'timelords',
      OIDC_ADMIN_VALUES: 'timelords',
    },
  });
  let provider: Awaited<ReturnType<typeof startLemonLdap>> | undefined;
  async function logIn(user: string) {
    const page = await visit('/lobby');
    // The portal's styles and scripts are a web server's to send, and its form works without them.
    await page.route(`http://127.0.0.1:${port}/static/**`, (route) => route.abort());
    await page.getByRole('link', { name: 'Sign in with your company account' }).click();
    await page.locator('[name=user]').fill(user);
    await page.locator('[name=password]').fill(user);
    await page.keyboard.press('Enter');
    return page;
  }
  try {
    provider = await startLemonLdap(port, `${service.url}/v1/sign-in/callback`);
    const employee = await logIn('dwho');
    await sees(employee, 'Your balance');
    expect(await me(employee)).toMatchObject({ name: 'Doctor Who', roles: ['admin'] });

    const other = await logIn('rtyler');
    await sees(other, 'Breakroom is for employees');
    await picture(other, 'not-an-employee');
    expect(await seriousAxeFindings(other)).toEqual([]);
    expect((await me(other)).status).toBe(401);
    expect(await service.sql('SELECT subject FROM members')).toEqual([{ subject: 'dwho' }]);
  } finally {
    await provider?.stop();
    await service.stop();
  }
});

test('the demo leads to the finance and admin pages with the role that each needs', async () => {
  service = await startService({ demo: true });
  try {
    const page = await visit('/');
    await page.getByRole('textbox', { name: 'Your name' }).fill('Flo');
    await page.keyboard.press('Enter');
    for (const role of ['finance', 'admin']) {
      await page.getByRole('link', { name: role }).click();
      await page.waitForURL(`${service.url}/${role}`);
      const token = await page.evaluate(() => sessionStorage.getItem('breakroom.token'));
      expect((await httpClient(service.url, token!)('GET', '/v1/me')).body).toMatchObject({
        name: 'Flo',
        roles: [role],
      });
      await page.goto(service.url);
    }
    await sees(page, 'Deal your colleagues in');
    await picture(page, 'demo-links');
  } finally {
    await service.stop();
  }
});
