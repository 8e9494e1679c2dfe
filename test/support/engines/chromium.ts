import { readFile } from 'node:fs/promises';
import type { Frame } from 'playwright-core';
import { launchBrowser, openPage } from '../browser/browser.js';
import { DESK, PATIENCE_MS, type Launch } from './engine.js';

export const launchChromium: Launch = async (proxy) => {
  const browser = await launchBrowser([`--proxy-server=${proxy}`]);
  const { page, errors } = await openPage(browser, {
    viewport: DESK,
    ignoreHTTPSErrors: true,
    reducedMotion: 'reduce',
  });
  page.setDefaultTimeout(PATIENCE_MS);
  let frame: Frame = page.mainFrame();
  const find = (xpath: string) => frame.locator(`xpath=${xpath}`).first();

  return {
    async goto(url) {
      frame = page.mainFrame();
      await page.goto(url, { waitUntil: 'commit' });
    },
    async enterFrame() {
      frame = (await (await page.waitForSelector('iframe')).contentFrame())!;
    },
    evaluate: (expression) => frame.evaluate(expression),
    // Playwright cannot aim a click into another site's frame in the headless shell.
    click: (xpath) => (frame === page.mainFrame() ? find(xpath).click() : find(xpath).press('Enter')),
    async type(xpath, text) {
      await find(xpath).selectText();
      await find(xpath).pressSequentially(text);
    },
    choose: async (xpath, label) => void (await find(xpath).selectOption({ label })),
    async download(xpath) {
      const [file] = await Promise.all([page.waitForEvent('download'), find(xpath).click()]);
      return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
    },
    resize: (size) => page.setViewportSize(size),
    screenshot: () => page.screenshot(),
    takeErrors: () => errors.splice(0),
    close: () => browser.close(),
  };
};
