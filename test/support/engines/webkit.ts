import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pRetry from 'p-retry';
import { spawnProgram } from '../servers/process.js';
import { findProgram, freePort } from '../servers/servers.js';
import { eventually } from '../wait.js';
import { DESK, PATIENCE_MS, type Launch, type Size, type Tab } from './engine.js';

const ELEMENT = 'element-6066-11e4-a52e-4f735466cecf';
const ENTER = '\uE007';

/** Tracking prevention is on, as in Safari, so another site's frame gets no cookies. */
const BROWSER_FLAGS = ['--automation', '--enable-itp'];

/** There is no GPU, sound card or desktop, and looking for them is slow. */
const BARE_MACHINE = {
  WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  WEBKIT_DISABLE_DMABUF_RENDERER: '1',
  WEBKIT_SKIA_ENABLE_CPU_RENDERING: '1',
  NO_AT_BRIDGE: '1',
  GSETTINGS_BACKEND: 'memory',
  DBUS_SESSION_BUS_ADDRESS: 'disabled:',
};

/** The browser would ask where to save in a window that no driver reaches, so the file is taken as it leaves the page. */
const CATCH_DOWNLOAD = `{
  const { createObjectURL } = URL;
  let blob;
  URL.createObjectURL = (given) => createObjectURL((blob = given));
  window.downloaded = new Promise((resolve) => {
    HTMLAnchorElement.prototype.click = async function () {
      resolve({ name: this.download, text: await blob.text() });
    };
  });
}`;

/** Classic WebDriver has no console, so a page's errors are known only from its first script of ours on. */
const WATCH_FOR_ERRORS = `if (!window.seenErrors) {
  window.seenErrors = [];
  for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation'])
    addEventListener(type, (event) => seenErrors.push(String(event.message ?? event.reason ?? event.violatedDirective)));
}`;

function webDriver(url: string) {
  return async <Value>(method: string, path: string, body?: object): Promise<Value> => {
    const response = await fetch(url + path, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    if (!response.ok)
      throw new Error(
        `${method} ${path} ${JSON.stringify(body)?.slice(0, 200)}: ${value.error} ${value.message}`,
      );
    return value;
  };
}

/** On a busy machine a start can fail. Nothing of ours has been loaded by then, so trying again hides no fault. */
export const launchWebKit: Launch = (proxy) =>
  pRetry(() => start(proxy), { retries: 2, onFailedAttempt: ({ error }) => console.warn(error.message) });

/** WebKitGTK on a screen of its own. Playwright drives only its own build of WebKit, so this speaks classic WebDriver. */
const start: Launch = async (proxy) => {
  const [xvfb, webKit] = [
    findProgram(['Xvfb'], 'xvfb'),
    findProgram(['WebKitWebDriver'], 'webkit2gtk-driver'),
  ];
  const home = await mkdtemp(join(tmpdir(), 'breakroom-webkit-'));
  await mkdir(join(home, '.config/gtk-3.0'), { recursive: true });
  await writeFile(join(home, '.config/gtk-3.0/settings.ini'), '[Settings]\ngtk-enable-animations=false\n');
  // Else the toolbar keeps the window wider than a phone.
  await writeFile(join(home, '.config/gtk-3.0/gtk.css'), '* { min-width: 0; padding: 0; margin: 0; }');

  const screen = spawnProgram(
    xvfb,
    '-displayfd 1 -screen 0 1400x1000x24 -nolisten tcp -extension GLX'.split(' '),
  );
  const [, display] = await screen.printed(/^(\d+)$/m);
  const port = await freePort();
  const driver = spawnProgram(webKit, [`--port=${port}`, '--host=127.0.0.1'], {
    env: { ...BARE_MACHINE, HOME: home, DISPLAY: `:${display}` },
  });
  // The browser ends with its screen.
  async function stop() {
    await Promise.all([screen.kill('SIGTERM'), driver.kill()]);
    await rm(home, { recursive: true, force: true });
  }

  try {
    const url = `http://127.0.0.1:${port}`;
    await eventually(() => webDriver(url)('GET', '/status'), { timeoutMs: PATIENCE_MS });
    const alwaysMatch = {
      acceptInsecureCerts: true,
      timeouts: { script: PATIENCE_MS },
      proxy: { proxyType: 'manual', httpProxy: proxy, sslProxy: proxy, noProxy: ['localhost', '127.0.0.1'] },
      'webkitgtk:browserOptions': { args: BROWSER_FLAGS },
    };
    const { sessionId } = await webDriver(url)<{ sessionId: string }>('POST', '/session', {
      capabilities: { alwaysMatch },
    });
    const tab = tabOf(webDriver(`${url}/session/${sessionId}`), stop);
    await tab.resize(DESK);
    return tab;
  } catch (error) {
    await stop();
    throw new Error(`WebKit did not start: ${error}\n${driver.output.stderr}`, { cause: error });
  }
};

function tabOf(call: ReturnType<typeof webDriver>, stop: () => Promise<void>): Tab {
  const errors: string[] = [];
  async function evaluate<Value>(expression: string) {
    const script = `${WATCH_FOR_ERRORS} return (async () => [await (${expression}), seenErrors.splice(0)])()`;
    const [value, seen] = await call<[Value, string[]]>('POST', '/execute/sync', { script, args: [] });
    errors.push(...seen);
    return value;
  }
  const find = (value: string) =>
    eventually(() => call<Record<string, string>>('POST', '/element', { using: 'xpath', value }), {
      timeoutMs: PATIENCE_MS,
      intervalMs: 100,
    });
  const act = async (xpath: string, action: string, body = {}) =>
    void (await call('POST', `/element/${(await find(xpath))[ELEMENT]}/${action}`, body));

  return {
    goto: (url) => call('POST', '/url', { url }),
    enterFrame: async () => call('POST', '/frame', { id: await find('//iframe') }),
    evaluate,
    click: (xpath) => act(xpath, 'click'),
    async type(xpath, text) {
      await act(xpath, 'click');
      await evaluate('document.activeElement.select()');
      await act(xpath, 'value', { text: text.replaceAll('\n', ENTER) });
    },
    choose: (xpath, option) => act(`${xpath}/option[.="${option}"]`, 'click'),
    async download(xpath) {
      await evaluate(`(() => ${CATCH_DOWNLOAD})()`);
      await act(xpath, 'click');
      return evaluate('downloaded');
    },
    async resize({ width, height }: Size) {
      const toolbar = await evaluate<number>('outerHeight - innerHeight');
      await call('POST', '/window/rect', { width, height: height + toolbar });
    },
    async screenshot() {
      // It is taken at the next paint, which a page at rest never has.
      await evaluate('void document.body.animate({ opacity: [1, 0.999] }, 2000)');
      return Buffer.from(await call<string>('GET', '/screenshot'), 'base64');
    },
    takeErrors: () => errors.splice(0),
    close: () => call<void>('DELETE', '').finally(stop),
  };
}
