import { afterAll, beforeAll, describe, expect, test } from '@jest/globals';
import type { Browser } from 'playwright-core';
import { LANGUAGES, PSEUDO_LOCALE, type Locale } from '../../../src/language/index.js';
import { launchBrowser, seriousAxeFindings } from '../../support/browser/browser.js';
import { PHONE } from '../../support/browser/visits.js';
import { startService, type Service } from '../../support/service.js';
import { cutOff } from './cut-off.js';
import { foundCompany, type Company } from './tour/company.js';
import { errorPages, signIn } from './tour/doors.js';
import { fullTable, interruptions, omaha } from './tour/hands.js';
import { demoChat, league, lobby } from './tour/lobby.js';
import { admin, finance, ownPages } from './tour/office.js';
import { afterPlay, beforePlay } from './tour/tables.js';
import { registration, underWay } from './tour/tournaments.js';
import { Tourist, type Check } from './tour/tourist.js';
import { untranslated } from './untranslated.js';

type Legs = Record<string, (tourist: Tourist, company: Company) => Promise<void>>;

/** The felt cannot grow to fit its words. */
const TIGHT: Legs = { fullTable, omaha, interruptions };
const WHOLE: Legs = {
  ...TIGHT,
  beforePlay,
  afterPlay,
  registration,
  underWay,
  lobby,
  league,
  ownPages,
  finance,
  admin,
  signIn,
  errorPages,
  demoChat,
};

/** axe is slow, and what it finds hardly depends on the language. */
const AUDITED = ['de', 'ja'];

/** The soak takes every language everywhere. */
const TOURS: [Locale, Legs, Check[]][] = [[PSEUDO_LOCALE, WHOLE, [untranslated]]];
if (process.env.SOAK) {
  for (const language of LANGUAGES)
    TOURS.push([language, WHOLE, AUDITED.includes(language) ? [cutOff, seriousAxeFindings] : [cutOff]]);
} else TOURS.push(['de', TIGHT, [cutOff]]);

let service: Service;
let browser: Browser;
let company: Company;

beforeAll(async () => {
  [service, browser] = await Promise.all([
    startService({ demo: true, env: { RATE_LIMITS: 'off' } }),
    launchBrowser(),
  ]);
  company = await foundCompany(service);
}, 180_000);

afterAll(() => Promise.all([browser.close(), service.stop()]));

test('the checks find faults that are planted', async () => {
  const page = await browser.newPage(PHONE);
  await page.setContent(`<title>Ţíţļé</title><html lang="de"><body style="font: 16px monospace">
    <p style="width: 500px" title="Tip">Ŵíďé</p>
    <p style="width: 20px; overflow: hidden">Çļíþþéď</p>
    <p style="width: 20px; overflow: hidden">Анна</p>
    <p class="button" style="width: 20px">Šþíļļš</p>
    <p style="width: 20px; overflow-wrap: anywhere">Ɓřóķéñ</p>
    <p>Úñďéř<span style="margin-left: -20px">Over</span></p>
    <input style="width: 20px" placeholder="Ñářřóŵ"><button></button>`);
  expect(await untranslated(page)).toEqual(['"Over" is in no catalogue', '"Tip" is in no catalogue']);
  expect(await cutOff(page)).toEqual([
    'html scrolls sideways',
    'body scrolls sideways',
    '"Çļíþþéď" is cut off by p.',
    '"Šþíļļš" spills out of p.button',
    '"Ɓřóķéñ" is broken across lines',
    '"Úñďéř" overlaps "Over"',
    '"Ñářřóŵ" is cut off by its field',
  ]);
  expect(await seriousAxeFindings(page)).toEqual([expect.stringMatching(/^button-name/)]);
  await page.close();
});

describe.each(TOURS)('in %s, on a small phone', (locale, legs, checks) => {
  test.each(Object.keys(legs))(
    '%s',
    async (leg) => {
      const tourist = new Tourist(browser, service.url, locale, checks);
      try {
        await legs[leg](tourist, company);
      } finally {
        await tourist.leave();
      }
      expect(tourist.faults).toEqual([]);
    },
    300_000,
  );
});
