import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from '@jest/globals';
import { seriousAxeFindings } from '../browser/browser.js';
import { eventually } from '../wait.js';
import { DESK, PATIENCE_MS, PHONE, type Tab } from './engine.js';

/** A button or link that takes clicks. A move's button has a hint below its name. */
export const control = (name: string) =>
  `//*[self::button or self::a][normalize-space()="${name}" or span="${name}" or @aria-label="${name}"]` +
  '[not(@disabled or @aria-disabled="true")]';

export const field = (label: string) =>
  `//*[self::input or self::select][@aria-label="${label}" or parent::label[normalize-space(text())="${label}"]]` +
  '[not(ancestor-or-self::*[@disabled])]';

/** Sideways scrolling, and fields with type so small that an iPhone would zoom in on them. */
const LAYOUT_FAULTS = `[
  ...[document.documentElement].filter((page) => page.scrollWidth > page.clientWidth),
  ...[...document.querySelectorAll('select, textarea, input:not([type=range], [type=checkbox], [type=radio])')]
    .filter((each) => parseFloat(getComputedStyle(each).fontSize) < 16),
].map((each) => each.cloneNode().outerHTML)`;

/** What a person does with a tab. Each step waits until the page is ready for it. */
export function personAt(tab: Tab, engine: string) {
  const until = <Value>(check: () => Promise<Value>) =>
    eventually(check, { timeoutMs: PATIENCE_MS, intervalMs: 150 }).catch(async (cause: unknown) => {
      const text = await tab.evaluate<string>('location.href + "\\n" + document.body.innerText');
      throw new Error(`${String(cause)}\nThe page shows ${text}\n${tab.takeErrors().join('\n')}`);
    });

  const waitFor = (condition: string) =>
    until(async () => {
      if (!(await tab.evaluate(condition))) throw new Error(`Never true: ${condition}`);
    });

  const find = (xpath: string) =>
    waitFor(
      `document.evaluate(${JSON.stringify(xpath)}, document, null, XPathResult.BOOLEAN_TYPE).booleanValue`,
    );

  /** Keeps a picture of each size, if SCREENSHOTS names a folder. */
  async function picture(name: string) {
    const folder = process.env.SCREENSHOTS;
    if (!folder) return;
    for (const size of [PHONE, DESK]) {
      await tab.resize(size);
      await tab.evaluate('new Promise((resolve) => setTimeout(resolve, 1000))');
      await writeFile(join(folder, `${engine}-${name}-${size.width}.png`), await tab.screenshot());
    }
  }

  return {
    waitFor,
    find,
    picture,
    see: (text: string) =>
      waitFor(`document.body.innerText.toLowerCase().includes(${JSON.stringify(text.toLowerCase())})`),
    async press(name: string) {
      await find(control(name));
      await tab.click(control(name));
    },
    async type(xpath: string, text: string) {
      await find(xpath);
      await tab.type(xpath, text);
    },
    async findItSound(name: string) {
      await picture(name);
      expect([...(await seriousAxeFindings(tab)), ...(await tab.evaluate<string[]>(LAYOUT_FAULTS))]).toEqual(
        [],
      );
    },
  };
}
