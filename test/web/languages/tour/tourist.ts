import { join } from 'node:path';
import type { Browser, Locator, Page, Request } from 'playwright-core';
import type { Locale, Words } from '../../../../src/language/index.js';
import { wordsIn } from '../../../../src/platform/index.js';
import type { Game } from '../../../engine/support/game.js';
import { openPage } from '../../../support/browser/browser.js';
import { stageFelt } from '../../../support/browser/staged-felt.js';
import { PHONE } from '../../../support/browser/visits.js';
import { eventually } from '../../../support/wait.js';

/** Gives what is wrong with a page as it stands. */
export type Check = (page: Page) => Promise<string[]>;

/** Someone with a small phone, who reads one language and has every screen checked. */
export class Tourist {
  readonly t: Words;
  readonly faults: string[] = [];
  page!: Page;
  private errors: string[] = [];
  private readonly unanswered = new Set<Request>();

  constructor(
    private readonly browser: Browser,
    private readonly url: string,
    private readonly locale: Locale,
    private readonly checks: Check[],
  ) {
    this.t = wordsIn(locale);
  }

  private get options() {
    return { ...PHONE, locale: this.locale, reducedMotion: 'reduce' } as const;
  }

  private async adopt({ page, errors }: { page: Page; errors: string[] }) {
    await this.leave();
    [this.page, this.errors] = [page, errors];
    page.on('request', (request) => this.unanswered.add(request));
    page.on('requestfinished', (request) => this.unanswered.delete(request));
    page.on('requestfailed', (request) => this.unanswered.delete(request));
    page.on('domcontentloaded', () => this.unanswered.clear());
  }

  /** A tab in which nobody is signed in, and no route is staged. */
  async newTab() {
    await this.adopt(await openPage(this.browser, this.options));
    return this.page;
  }

  async visit(path: string, person?: { token: string }) {
    if (!this.page) await this.newTab();
    await this.page.goto(`${this.url}${path}${person ? `#token=${person.token}` : ''}`);
  }

  async stage(game: Game, viewer: string, names: Record<string, string>) {
    const felt = await stageFelt(this.browser, this.url, game, viewer, { ...this.options, names });
    await this.adopt(felt);
    // The felt skips ahead in a hidden tab.
    await felt.page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
    return felt;
  }

  async leave() {
    this.faults.push(...this.errors.splice(0));
    await this.page?.close();
    this.unanswered.clear();
  }

  get dialog() {
    return this.page.locator('dialog[open]').last();
  }

  /** The first that can be pressed, in the topmost dialog if there is one. */
  async press(name: string) {
    const within = (await this.dialog.count()) > 0 ? this.dialog : this.page;
    await within.getByRole('button', { name, exact: true }).first().click();
  }

  choose(name: string) {
    return this.page.getByRole('radio', { name, exact: true }).check();
  }

  /** Checks the screen, once it shows `sign` and has all that it asked for. */
  async stop(name: string, sign?: string | Locator) {
    const shown = typeof sign === 'string' ? this.page.getByText(sign) : sign;
    await shown?.filter({ visible: true }).first().waitFor();
    await eventually(async () => {
      const wasQuiet = this.unanswered.size === 0;
      await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
      return wasQuiet && this.unanswered.size === 0;
    });
    const folder = process.env.SCREENSHOTS;
    if (folder) {
      const fullPage = (await this.dialog.count()) === 0;
      await this.page.screenshot({ path: join(folder, `${this.locale}-${name}.png`), fullPage });
    }
    for (const check of this.checks)
      this.faults.push(...(await check(this.page)).map((fault) => `${name}: ${fault}`));
  }

  /** Opens a dialog by a button, checks it and whatever `inside` leads to, and closes it. */
  async look(name: string, opener: string | Locator, inside?: () => Promise<unknown>) {
    const before = await this.page.locator('dialog[open] > header h2').allTextContents();
    await (typeof opener === 'string' ? this.press(opener) : opener.first().click());
    await eventually(async () => {
      const title = (await this.page.locator('dialog[open] > header h2').allTextContents()).at(-1);
      return title !== undefined && !before.includes(title);
    });
    await this.stop(name);
    await inside?.();
    if ((await this.dialog.count()) > 0) await this.dialog.locator('> header button').click();
  }
}
