import { afterAll, afterEach, beforeAll, describe, expect, test } from '@jest/globals';
import { SignInLinks } from '../../../src/identity/index.js';
import { codeOf } from '../../identity/visitor.js';
import { launchChromium } from '../../support/engines/chromium.js';
import type { Tab } from '../../support/engines/engine.js';
import { launchFirefox } from '../../support/engines/firefox.js';
import { control, field, personAt } from '../../support/engines/person.js';
import { startSites } from '../../support/engines/sites.js';
import { launchWebKit } from '../../support/engines/webkit.js';
import { balanceOf, buyIn, openTable } from '../../support/players/game.js';
import { Player } from '../../support/players/player.js';
import { httpClient, type Person } from '../../support/service.js';
import { eventually } from '../../support/wait.js';

const LIMIT_MS = 240_000;
const OWN_CARDS = `[...document.querySelectorAll('.seat[data-own=true] .card')].map((card) => card.ariaLabel)`;
const NOTE_REQUESTS = `void ((send) => {
  window.requested = [];
  window.fetch = (path, options) => (requested.push(path), send(path, options));
})(fetch)`;
const FRAME_HAS_TOKEN = `sessionStorage.getItem('breakroom.token') !== null`;

let sites: Awaited<ReturnType<typeof startSites>>;
beforeAll(async () => void (sites = await startSites()), LIMIT_MS);
afterAll(() => sites.stop());

const linkFor = ({ member }: Person, path: string) =>
  sites.service.get(SignInLinks).issue(member, path, member.roles);

describe('a frame', () => {
  const useLink = async (framed: boolean) =>
    fetch(`${sites.service.url}/v1/sign-in/session`, {
      method: 'POST',
      headers: { origin: sites.url, 'content-type': 'application/json' },
      body: JSON.stringify({
        code: codeOf(await linkFor(await sites.service.signIn('Ed'), '/lobby')),
        framed,
      }),
    });

  test('is allowed only to the listed site, and never of the admin page', async () => {
    const ancestorsOf = async (path: string) =>
      /frame-ancestors ([^;]*)/.exec(
        (await sites.service.http('GET', path)).headers.get('content-security-policy')!,
      )![1];
    expect([await ancestorsOf('/lobby'), await ancestorsOf('/admin')]).toEqual([
      `'self' ${sites.chatUrl}`,
      "'self'",
    ]);
  });

  test('alone is given a token, which can make no link and ends on signing out', async () => {
    const unframed = await useLink(false);
    expect(unframed.status).toBe(204);
    expect(unframed.headers.get('set-cookie')).toMatch(/HttpOnly; Secure; Partitioned; SameSite=None/);

    const { token } = await (await useLink(true)).json();
    const http = httpClient(sites.service.url, token);
    expect((await http('GET', '/v1/me')).body.name).toBe('Ed');
    expect((await http('POST', '/v1/sign-in/links', {})).status).toBe(403);
    const headers = { origin: sites.url, authorization: `Bearer ${token}` };
    await fetch(`${sites.service.url}/v1/sign-in/session`, { method: 'DELETE', headers });
    expect((await http('GET', '/v1/me')).status).toBe(401);
  });
});

describe.each([
  { engine: 'Chromium', launch: launchChromium, framesKeepCookies: true },
  { engine: 'Firefox', launch: launchFirefox, framesKeepCookies: true },
  { engine: 'WebKit', launch: launchWebKit, framesKeepCookies: false },
])('in $engine', ({ engine, launch, framesKeepCookies }) => {
  let tab: Tab;
  let you: ReturnType<typeof personAt>;
  let rival: Player | undefined;
  let companies = 0;

  beforeAll(async () => {
    tab = await launch(sites.proxy);
    you = personAt(tab, engine);
  }, LIMIT_MS);

  afterEach(async () => {
    sites.mend();
    await rival?.disconnect();
    rival = undefined;
    // So that the next person's link does not ask whether to switch.
    await tab.evaluate(`fetch('/v1/sign-in/session', { method: 'DELETE' }).then(() => null)`);
    expect(tab.takeErrors()).toEqual([]);
  }, LIMIT_MS);

  afterAll(() => tab?.close(), LIMIT_MS);

  /** A company of its own, in which Bo is seated, and checks, calls or shows whenever it is his turn. */
  async function company() {
    const org = `${engine.toLowerCase()}-${++companies}`;
    const ann = await sites.service.signIn('Ann', { org });
    const host = await sites.service.signIn('Bo', { org });
    const tableId = await openTable(host, { actionSeconds: 300, nextDealSeconds: 60 });
    const bo = (rival = await Player.at(sites.service.url, host, tableId));
    bo.onFrame = ({ you: { legal } }) => {
      const move = legal.find(({ type }) => ['check', 'call', 'show'].includes(type));
      // The test may end, and disconnect him, before his last move has its receipt.
      if (move) bo.act({ type: move.type }).catch(() => undefined);
    };
    await buyIn(host, tableId);
    return { org, ann, bo, tableId, table: `/tables/${tableId}` };
  }

  test(
    'a link signs a person in, by a cookie that no script can read',
    async () => {
      const { ann } = await company();
      await tab.goto(await linkFor(ann, '/lobby'));
      await you.see('Your balance');
      await you.see('10,000');
      expect(await tab.evaluate('[location.href, document.cookie, sessionStorage.length]')).toEqual([
        `${sites.url}/lobby`,
        '',
        0,
      ]);
      await you.findItSound('lobby');

      await you.press('Sign out');
      await you.see('You are signed out');
      expect(await tab.evaluate(`fetch('/v1/me').then(({ status }) => status)`)).toBe(401);
    },
    LIMIT_MS,
  );

  test(
    'a hand is played to its showdown, across a lost connection',
    async () => {
      const { ann, bo, table } = await company();
      await tab.goto(await linkFor(ann, table));
      await you.press('Sit down');
      await you.type(field('Chips'), '800');
      await you.press('Buy in for 800');

      await you.find(control('Check'));
      const cards = await tab.evaluate<string[]>(OWN_CARDS);
      expect(cards).toEqual([expect.stringMatching(/ of /), expect.stringMatching(/ of /)]);
      // A muted phone must tell the turn too.
      expect(await tab.evaluate('document.title')).toContain('Your turn');
      await you.type(field('Amount'), '40\n');
      await you.find(control('Bet 10'));
      await you.findItSound('felt');

      await tab.evaluate(NOTE_REQUESTS);
      sites.cut();
      await you.see('Reconnecting…');
      await bo.send('say', { text: 'Still there?' });
      // After a few failed sockets it only asks whether the service is back, or Firefox would hold back the next.
      await you.waitFor(`requested.includes('/v1/sign-in')`);
      sites.mend();
      await you.see('Still there?');
      expect(await tab.evaluate(OWN_CARDS)).toEqual(cards);

      for (const street of ['Flop', 'Turn', 'River']) {
        await you.see(`${street}: `);
        await you.press('Check');
      }
      await you.find('//*[@class="result"]');
      const { awards, seats } = bo.frame.view;
      expect(awards).toMatchObject([
        {
          amount: 80,
          winners: expect.arrayContaining([expect.objectContaining({ hand: expect.anything() })]),
        },
      ]);
      const { stack } = seats.find(({ name }) => name === 'Ann')!;
      await you.press('Leave table');
      await you.see(`You cashed out ${stack}.`);
      await eventually(async () => expect(await balanceOf(ann)).toBe(9200 + stack));
    },
    LIMIT_MS,
  );

  test(
    `another site frames the felt, which signs in by ${framesKeepCookies ? 'a partitioned cookie' : 'a token'}`,
    async () => {
      const { ann, bo, tableId, table } = await company();
      await buyIn(ann, tableId);
      await tab.goto(`${sites.chatUrl}/?show=${encodeURIComponent(await linkFor(ann, table))}`);
      await tab.enterFrame();
      await you.find(control('Check'));
      expect(await tab.evaluate(FRAME_HAS_TOKEN)).toBe(!framesKeepCookies);
      await you.findItSound('framed');
      await you.press('Raise to 20');
      await bo.until(({ view }) => view.street === 'flop' && view.pot === 40);
    },
    LIMIT_MS,
  );

  test(
    'finance sees a month’s figures, and downloads the statement of the month that it chooses',
    async () => {
      const { org } = await company();
      const fin = await sites.service.signIn('Fin', { org, roles: ['finance'] });
      const [{ at }] = (await fin.http('GET', '/v1/finance/ledger')).body.rows;
      const [year, month] = [at.slice(0, 4), at.slice(0, 7)];
      await tab.goto(await linkFor(fin, `/finance?zone=UTC&from=${month}-01`));
      await you.see('The period ties out.');
      await you.find('//dt[.="+ Buy-ins"]/../dd[.="1,000"]');
      await you.findItSound('finance');

      async function statementOf(monthName: string, yearName: string) {
        await tab.choose(field('Month'), monthName);
        await tab.choose(field('Year'), yearName);
        await you.find(control('Download the statement'));
        return tab.download(control('Download the statement'));
      }
      const earlier = await statementOf('May', String(year - 1));
      expect(earlier.name).toBe(`breakroom-statement-${year - 1}-05.csv`);
      expect(earlier.text).not.toContain('Bo,');
      const present = await statementOf(
        new Date(at).toLocaleString('en', { month: 'long', timeZone: 'UTC' }),
        year,
      );
      expect(present.name).toBe(`breakroom-statement-${month}.csv`);
      expect(present.text).toMatch(/Bo,.*\b1000\b/);
      await you.picture('statement');
    },
    LIMIT_MS,
  );
});
