import { readFileSync } from 'node:fs';
import { LRUCache } from 'lru-cache';
import { languageOf, makeWords, type Catalogue, type Locale, type Words } from '../language/index.js';
import { PACKAGE_ROOT } from './basics/package.js';

/** Each request can name another region. */
const MAX_LOCALES = 50;

const catalogues = new Map<string, Catalogue>();
const readers = new LRUCache<Locale, Words>({
  max: MAX_LOCALES,
  memoMethod: (locale) => makeWords(locale, (name) => catalogue(`${languageOf(locale)}/${name}`)),
});

export function wordsIn(locale: Locale): Words {
  return readers.memo(locale);
}

/** For logs, the command line, and the English fields of the protocol. */
export const ENGLISH = wordsIn('en');

function catalogue(name: string): Catalogue {
  const file = new URL(`locales/${name}.json`, PACKAGE_ROOT);
  const found =
    catalogues.get(name) ?? (JSON.parse(new TextDecoder().decode(readFileSync(file))) as Catalogue);
  catalogues.set(name, found);
  return found;
}
