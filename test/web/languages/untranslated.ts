import type { Page } from 'playwright-core';

/** What is the same in every language. */
const CODES = [
  /\/poker[ \w/:|-]*/g,
  /\b[0-9a-f]{8}[0-9a-f-]*\b/g,
  /\b(UTC|[A-Z][a-z]+\/[\w/ '-]+)/g,
  /\bBreakroom\b|^# breakroom$/g,
];

/** A word of plain Latin letters. One letter alone is a card's rank, or a key. */
const PLAIN_WORD = /(?<![\p{L}\p{M}])[a-z]{2,}(?![\p{L}\p{M}])/iu;

function textsOnPage() {
  const texts = [document.title];
  const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (nodes.nextNode()) {
    // A language goes by its own name.
    if (!nodes.currentNode.parentElement!.closest('code, noscript, option[lang]'))
      texts.push(nodes.currentNode.textContent!);
  }
  for (const name of [
    'alt',
    'aria-description',
    'aria-label',
    'aria-roledescription',
    'aria-valuetext',
    'placeholder',
    'title',
  ]) {
    for (const element of document.querySelectorAll(`[${name}]`)) texts.push(element.getAttribute(name)!);
  }
  return [...new Set(texts)];
}

/** In the pseudo-language, whatever is shown or spoken and came from no catalogue. People must type in another script. */
export async function untranslated(page: Page) {
  return (await page.evaluate(textsOnPage))
    .filter((text) => PLAIN_WORD.test(CODES.reduce((rest, code) => rest.replace(code, ''), text)))
    .map((text) => `"${text}" is in no catalogue`);
}
