import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch, type Frame } from 'puppeteer-core';
import { findProgram } from '../servers/servers.js';
import { eventually } from '../wait.js';
import { DESK, PATIENCE_MS, type Launch } from './engine.js';

/** Beyond Puppeteer's own, which turn off updates, telemetry and safe browsing. */
const PREFERENCES = {
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  'network.proxy.failover_direct': false,
  'network.proxy.allow_bypass': false,
  'dom.push.connection.enabled': false,
  'browser.region.update.enabled': false,
  'browser.region.network.url': '',
  'services.settings.server': 'data:,#remote-settings-dummy/v1',
  // Puppeteer lets every cookie through. This is what people have: a jar for each site.
  'browser.contentblocking.features.standard': 'cookieBehavior5',
  'network.cookie.cookieBehavior': 5,
  // These only save work.
  'ui.prefersReducedMotion': 1,
  'layout.frame_rate': 10,
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
  'browser.download.alwaysOpenPanel': false,
};

/** Firefox reports this as an error of the page, which no script can catch. */
const LOST_SOCKET = /connection to .*wss:/;

function throughProxy(proxy: string) {
  const [host, port] = proxy.split(':');
  return {
    'network.proxy.type': 1,
    'network.proxy.http': host,
    'network.proxy.http_port': Number(port),
    'network.proxy.ssl': host,
    'network.proxy.ssl_port': Number(port),
  };
}

/** A stock Firefox, over WebDriver BiDi. Playwright's own BiDi needs commands that the ESR does not have. */
export const launchFirefox: Launch = async (proxy) => {
  const executablePath = findProgram(['firefox-esr', 'firefox'], 'firefox-esr');
  const home = await mkdtemp(join(tmpdir(), 'breakroom-firefox-'));
  const downloads = await mkdtemp(join(home, 'downloads-'));
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    acceptInsecureCerts: true,
    defaultViewport: DESK,
    networkEnabled: false,
    timeout: 2 * PATIENCE_MS,
    extraPrefsFirefox: {
      ...PREFERENCES,
      ...throughProxy(proxy),
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
    },
    // Without the last, a release build ignores `services.settings.server`.
    env: { PATH: process.env.PATH, HOME: home, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
  });
  const [page] = await browser.pages();
  page.setDefaultTimeout(PATIENCE_MS);
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error)));
  let frame: Frame = page.mainFrame();
  const find = async (xpath: string) => (await frame.$(`xpath/${xpath}`))!;

  return {
    async goto(url) {
      frame = page.mainFrame();
      // The sign-in page moves on by itself, and Puppeteer would take that for a failure to load.
      const left = await page.evaluate(
        (to) => (setTimeout(() => location.assign(to)), performance.timeOrigin),
        url,
      );
      await eventually(async () => (await page.evaluate('performance.timeOrigin')) !== left, {
        timeoutMs: PATIENCE_MS,
        intervalMs: 150,
      });
    },
    async enterFrame() {
      frame = await page.waitForFrame((each) => each !== page.mainFrame());
    },
    evaluate: <Value>(expression: string) => frame.evaluate(expression) as Promise<Value>,
    click: async (xpath) => (await find(xpath)).click(),
    async type(xpath, text) {
      const field = await find(xpath);
      await field.evaluate((input) => (input as HTMLInputElement).select());
      await field.type(text);
    },
    async choose(xpath, option) {
      const value = await (
        await find(`${xpath}/option[.="${option}"]`)
      ).evaluate((each) => (each as HTMLOptionElement).value);
      await (await find(xpath)).select(value);
    },
    async download(xpath) {
      const before = await readdir(downloads);
      await (await find(xpath)).click();
      // An empty file holds the name while the parts arrive beside it.
      return eventually(
        async () => {
          const [name, ...parts] = (await readdir(downloads)).filter((each) => !before.includes(each));
          const text = await readFile(join(downloads, name), 'utf8');
          return parts.length === 0 && !name.endsWith('.part') && text !== '' && { name, text };
        },
        { timeoutMs: PATIENCE_MS },
      );
    },
    resize: (size) => page.setViewport(size),
    screenshot: async () => Buffer.from(await page.screenshot({ captureBeyondViewport: false })),
    takeErrors: () => errors.splice(0).filter((error) => !LOST_SOCKET.test(error)),
    close: () => browser.close().finally(() => rm(home, { recursive: true, force: true })),
  };
};
