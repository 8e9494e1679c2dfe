import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { parse } from '@formatjs/icu-messageformat-parser';
import { expect, test } from '@jest/globals';
import type { Page } from 'playwright-core';
import { LANGUAGES, type Language } from '../../../src/language/index.js';
import { Ids, wordsIn } from '../../../src/platform/index.js';
import { armed, button } from '../../support/browser/felt.js';
import { useSite } from '../../support/browser/visits.js';
import { buyIn, frameOf, openTable } from '../../support/players/game.js';
import { eventually } from '../../support/wait.js';

const site = useSite();

const MAX_SCRIPT_BYTES = 150_000;
const ROOT = new URL('../../../', import.meta.url);
const CATALOGUES = readdirSync(new URL('locales/en', ROOT)).map((file) => file.replace('.json', ''));

const sourceOf = (language: Language, name: string) =>
  readFileSync(new URL(`locales/${language}/${name}.json`, ROOT), 'utf8');

const fetchedBy = (page: Page) =>
  page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));

async function scriptsOf(page: Page) {
  const paths = (await fetchedBy(page))
    .map((url) => new URL(url).pathname)
    .filter((path) => path.endsWith('.js'));
  return [...new Set(paths)].map((path) => ({ path, code: readFileSync(new URL(`dist/web${path}`, ROOT)) }));
}

/** Each catalogue that a page has fetched, such as `de/felt`. A built file's name does not tell its language. */
async function cataloguesOf(page: Page) {
  const found = [];
  for (const { path, code } of await scriptsOf(page)) {
    const name = CATALOGUES.find((each) => path.startsWith(`/assets/${each}-`) && code.includes(`"${each}.`));
    if (!name) continue;
    const built = await import(`data:text/javascript;base64,${code.toString('base64')}`);
    const isIn = (language: Language) =>
      Object.entries<string>(JSON.parse(sourceOf(language, name))).every(
        ([key, message]) => JSON.stringify(built.default[key]) === JSON.stringify(parse(message)),
      );
    found.push(`${LANGUAGES.find(isIn)}/${name}`);
  }
  return found.sort();
}

const READERS = [
  {
    language: 'de',
    typed: { tooMuch: '1.500', buyIn: '1.000' },
    buyInRefused: 'Dein eigenes Limit pro Buy-in liegt bei 1.200 Chips.',
    talkRefused: 'Du wurdest in diesem Spiel von Host oder Admin stummgeschaltet.',
    log: ['Kenji erhöht auf 40', 'Anke callt 30', 'Chloé gewinnt 120 und hält einen Flush bis zum Ass'],
  },
  {
    language: 'fr',
    typed: { tooMuch: '1 500', buyIn: '1 000' },
    buyInRefused: 'Vous avez limité votre cave à 1 200 jetons.',
    talkRefused: 'L’hôte ou un admin a mis vos messages en sourdine dans cette partie.',
    log: ['Kenji relance à 40', 'Anke suit pour 30', 'Chloé gagne 120 avec une couleur à l’as'],
  },
  {
    language: 'ja',
    typed: { tooMuch: '１，５００', buyIn: '１０００' },
    buyInRefused: '自分で設定したバイインの上限は1,200チップです。',
    talkRefused: 'このゲームでは、ホストまたは管理者によってミュートされています。',
    log: ['Kenji：40にレイズ', 'Anke：コール 30', 'Chloé：120を獲得（Aハイフラッシュ）'],
  },
] as const;

test('three people with three languages play one hand, and each reads it in their own', async () => {
  // The same cards in every run.
  site.service.get(Ids).nonce = () => '19'.repeat(16);
  const host = await site.service.signIn('Hana', { roles: ['admin'] });
  const people = await Promise.all(['Anke', 'Chloé', 'Kenji'].map((name) => site.service.signIn(name)));
  const startsAt = new Date(Date.now() + 3_600_000).toISOString();
  const tableId = await openTable(host, {
    name: 'Someone',
    seats: 3,
    actionSeconds: 300,
    nextDealSeconds: 60,
    startsAt,
  });
  const path = `/tables/${tableId}`;

  const anke = await site.visit(path, people[0], { locale: 'de-DE' });
  const chloe = await site.visit(path, people[1], { locale: 'en-US' });
  await button(chloe, 'Options').click();
  await chloe.getByLabel('Your language').selectOption('Français');
  await button(chloe, 'Change language').click();
  await people[2].http('PUT', '/v1/me/language', { chosen: 'ja' });
  const kenji = await site.visit(path, people[2], { locale: 'es-ES' });
  const pages = [anke, chloe, kenji];

  for (const [index, { language, typed, buyInRefused, talkRefused }] of READERS.entries()) {
    const [page, t] = [pages[index], wordsIn(language)];
    await button(page, t('felt.offer.sitDown')).click();
    const chips = page.getByRole('textbox', { name: t('felt.buyIn.chips') });
    await chips.fill(typed.tooMuch);
    // A limit that the open form knows nothing of.
    await people[index].http('PATCH', '/v1/me/limits', { maxBuyIn: 1200 });
    await chips.press('Enter');
    await page.getByRole('alert').getByText(buyInRefused).waitFor();
    await chips.fill(typed.buyIn);
    await chips.press('Enter');
    await chips.waitFor({ state: 'detached' });

    await host.http('PUT', `/v1/tables/${tableId}/mutes/${people[index].memberId}`);
    await page.getByPlaceholder(t('felt.talk.placeholder')).fill('👋');
    await page.keyboard.press('Enter');
    await page.getByText(talkRefused).waitFor();
    // The felt skips ahead in a hidden tab.
    await page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  }
  const view = async () => (await frameOf(host, tableId)).view;
  expect((await view()).seats).toMatchObject([{ stack: 1000 }, { stack: 1000 }, { stack: 1000 }]);

  await host.http('POST', `/v1/tables/${tableId}/start`);
  await button(anke, 'Call 10').click();
  await button(chloe, 'Suivre 5').click();
  await armed(kenji, 'チェック');
  await kenji.getByRole('textbox', { name: wordsIn('ja')('felt.sizer.amount'), exact: true }).fill('４０');
  await button(kenji, 'レイズ 40').click();
  // Everyone calls, checks or shows from here on.
  await eventually(
    async () => {
      for (const page of pages) {
        const stay = page.locator('.move[data-column=stay]:enabled');
        if (await stay.isVisible()) await stay.click();
      }
      return (await view()).nextDealAt !== null;
    },
    { timeoutMs: 120_000 },
  );

  for (const [index, { language, log }] of READERS.entries()) {
    const page = pages[index];
    await page.locator('.result').waitFor();
    const lines = await page.locator('.sidebar .log li').allTextContents();
    expect(lines.map((line) => line.trim())).toEqual(expect.arrayContaining([...log]));
    expect(await page.locator('html').getAttribute('lang')).toMatch(new RegExp(`^${language}`));
    expect(await cataloguesOf(page)).toEqual(
      ['common', 'felt', 'page', 'poker'].map((name) => `${language}/${name}`),
    );
  }

  // The stand-in for a name is translated. A game that happens to be named like one is not.
  await host.http('POST', `/v1/admin/members/${people[2].memberId}/erase`);
  await anke.locator('.sidebar').getByText('Gelöschtes Mitglied erhöht auf 40').waitFor();
  expect(await anke.getByRole('heading', { level: 1 }).textContent()).toBe('Someone');
}, 240_000);

/** The language whose catalogues weigh the most. */
function heaviest(names: string[]) {
  const bytesIn = (language: Language) =>
    names.reduce((sum, name) => sum + gzipSync(sourceOf(language, name)).length, 0);
  return LANGUAGES.toSorted((a, b) => bytesIn(b) - bytesIn(a))[0];
}

test.each([
  { felt: 'a table', options: {}, catalogues: ['common', 'felt', 'page', 'poker'] },
  {
    felt: 'a tournament',
    options: { mode: 'tournament', entry: 1000, maxEntries: 50 },
    catalogues: ['common', 'felt', 'field', 'page', 'poker'],
  },
])(
  'the felt of $felt loads at most 150 KB of gzipped JavaScript with its words, and nothing from elsewhere',
  async ({ options, catalogues }) => {
    const people = await Promise.all(['Ivy', 'Jo'].map((name) => site.service.signIn(name)));
    const tableId = await openTable(people[0], options);
    for (const person of people) await buyIn(person, tableId);
    await people[0].http('POST', `/v1/tables/${tableId}/start`);
    const language = heaviest(catalogues);
    const page = await site.visit(`/tables/${tableId}`, people[0], { locale: language });
    await page.locator('.seat .card').first().waitFor();

    expect(await cataloguesOf(page)).toEqual(catalogues.map((name) => `${language}/${name}`));
    const bytes = (await scriptsOf(page)).reduce((sum, { code }) => sum + gzipSync(code).length, 0);
    expect(bytes).toBeGreaterThan(MAX_SCRIPT_BYTES / 2);
    expect(bytes).toBeLessThanOrEqual(MAX_SCRIPT_BYTES);
    expect((await fetchedBy(page)).filter((url) => !url.startsWith(site.service.url))).toEqual([]);
  },
);
