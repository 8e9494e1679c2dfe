import { afterAll, expect, test } from '@jest/globals';
import fc from 'fast-check';
import type { Locale } from '../../src/language/index.js';
import { ENGLISH, wordsIn } from '../../src/platform/index.js';
import { MAX_CHIPS, readChips, sayAmbiguousAmount } from '../../src/protocol/index.js';
import { shortChips } from '../../web/src/shared/amounts.js';
import { speak } from '../../web/src/shared/language/current.js';

// prettier-ignore
const LOCALES: Locale[] = [
  'en', 'en-GB', 'en-IN', 'en-ZA', 'en-DE', 'en-CH', 'en-XA', 'de', 'de-AT', 'de-CH', 'fr', 'fr-CA', 'fr-CH', 'fr-LU',
  'es', 'es-MX', 'es-US', 'es-419', 'es-AR', 'pt', 'pt-PT', 'ja',
];

/** Short amounts come up as often as long ones. */
const amounts = fc
  .tuple(
    fc.integer({ min: 0, max: MAX_CHIPS }),
    fc.integer({ min: 0, max: 11 }),
    fc.integer({ min: 0, max: 6 }),
  )
  .map(([amount, dropped, zeros]) => Math.floor(amount / 10 ** (dropped + zeros)) * 10 ** zeros);

afterAll(() => speak('en'));

// prettier-ignore
test.each<[Locale, Record<string, number | string>]>([
  ['en', { '1.000': 'ambiguous', '1,000': 1000, '1,00,000': 100_000, '12,34,567': 1_234_567, '123,45,678': 'not_a_number', '1t': 1e12 }],
  ['en-IN', { '1.5L': 150_000, '2 Cr': 20_000_000 }],
  ['de', { '1.000': 1000, '1,000': 'ambiguous', '1 000': 1000, '1.000,00': 1000, '1,5k': 1500, '1.5k': 1500, '1,250k': 1250 }],
  ['de', { '1.250k': 'ambiguous', '1,25 Mio.': 1_250_000, '2 mrd': 2e9, '12,5': 'not_whole', '1.2.3': 'not_a_number' }],
  ['de-CH', { '1’000': 1000, "10'000.00": 10_000, '1.000': 'ambiguous', '1,250k': 'ambiguous' }],
  ['fr', { '1\u202f000': 1000, '1\u00a0000': 1000, '1\u2009000': 1000, '1.000': 1000, '1,000': 'ambiguous', '2 Md': 2e9 }],
  ['es', { '1.000': 1000, '5 mil': 5000, '2 mil M': 2e9, '1 B': 1e12 }],
  ['es-MX', { '1,000': 1000, '1.000': 'ambiguous' }],
  ['pt', { '1.000': 1000, '1,5 mil': 1500, '2 mi': 2e6 }],
  ['pt-PT', { '1.000': 1000 }],
  ['ja', { '１，０００': 1000, '１、０００': 1000, '１\u3000０００': 1000, '１．５ｋ': 1500, '１。５万': 15_000 }],
  ['ja', { '1万': 10_000, '1.5万': 15_000, '1万5千': 15_000, '1万5000': 15_000, '1万5,000': 15_000, '1万500': 10_500 }],
  ['ja', { 千: 1000, 千五百: 1500, 二十五: 25, '5千万': 5e7, '1,200万': 12e6, '1億2千万': 12e7, '1億2345万6789': 123_456_789 }],
  ['ja', { '1万5': 'ambiguous', '1億5千': 'ambiguous', '1.00001万': 'not_whole' }],
  ['ja', { 万: 'not_a_number', '1万20000': 'not_a_number', '1.5万5千': 'not_a_number', '1万1万': 'not_a_number', '1万k': 'not_a_number' }],
])('%s reads %j', (locale, readings) => {
  const read = Object.keys(readings).map((typed) => [typed, readChips(typed, wordsIn(locale))]);
  expect(Object.fromEntries(read)).toEqual(readings);
});

test.each(LOCALES)('%s reads back what it writes, in full and for short', (locale) => {
  const t = wordsIn(locale);
  speak(locale);
  const readsBack = fc.property(amounts, (amount) => {
    expect(readChips(t.number(amount), t)).toBe(amount);
    const short = readChips(shortChips(amount, 1000), t);
    expect(short).toBeLessThanOrEqual(amount);
    expect(short).toBeGreaterThanOrEqual(amount * 0.9);
  });
  fc.assert(readsBack, { seed: 21, numRuns: 150 });
});

test('an ambiguous amount is explained with its reader’s own marks', () => {
  const advice = (locale: Locale) => sayAmbiguousAmount(wordsIn(locale), '1.000');
  expect(advice('en')).toBe('Write thousands as 1,000 or 1k, since 1.000 could also mean 1.');
  expect(advice('en-DE')).toBe('Write thousands as 1.000 or 1k, since 1,000 could also mean 1.');
  expect(sayAmbiguousAmount(ENGLISH, '1万5')).toContain('“1万5” can be read in two ways');
});
