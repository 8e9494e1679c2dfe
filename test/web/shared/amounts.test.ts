import { afterEach, describe, expect, test } from '@jest/globals';
import { LANGUAGES, type Locale } from '../../../src/language/index.js';
import { ENGLISH } from '../../../src/platform/index.js';
import { MAX_CHIPS, parseChips } from '../../../src/protocol/index.js';
import { readAmount, shortChips } from '../../../web/src/shared/amounts.js';
import { speak } from '../../../web/src/shared/language/current.js';

test.each([
  '1200',
  '1,200',
  '1.200',
  '1 200',
  ' 1\u00a0200 ',
  '1’200',
  '1.2k',
  '1,2K',
  '1.2 k',
  '$1,200',
  '1200.00',
  '1.200,00',
  '1200 €',
  '１２００',
])('%j is 1200', (typed) => expect(parseChips(typed, ENGLISH)).toBe(1200));

test.each([
  ['1.1k', 1100],
  ['4.35k', 4350],
  ['.5k', 500],
  ['1.250k', 1250],
  ['1,250k', 1_250_000],
  ['2.5m', 2_500_000],
  ['1.000.000', 1_000_000],
])('%j is %d', (typed, amount) => expect(parseChips(typed, ENGLISH)).toBe(amount));

test.each(['', 'k', '.', 'all', '-40', '12.5', '12,5', '1.2345k', '1e3', '0x10', '1,20,0', '40 chips'])(
  '%j is no amount',
  (typed) => expect(parseChips(typed, ENGLISH)).toBeNull(),
);

test.each(['10 20', '1 2 3', "1'2", '1,200 400', '10²', '1.000'])('%j is not run together', (typed) =>
  expect(parseChips(typed, ENGLISH)).toBeNull(),
);

test.each([
  ['19', 'Enter an amount from 20 to 1,970.'],
  ['2k', 'Enter an amount from 20 to 1,970.'],
  ['9'.repeat(400), 'Enter an amount from 20 to 1,970.'],
  ['20.5', 'Enter a whole number from 20 to 1,970.'],
  ['1.000', 'Write thousands as 1,000 or 1k, since 1.000 could also mean 1.'],
  ['20', undefined],
  ['1.97k', undefined],
])('an amount out of range says what the range is (%#)', (typed, error) => {
  expect(readAmount(typed, { min: 20, max: 1970 }).error).toBe(error);
});

test.each([
  [99_999, '99,999'],
  [999_999, '999k'],
  [1_259_999, '1.25M'],
  [MAX_CHIPS, '1T'],
])('%d is shortened to %s', (amount, text) => expect(shortChips(amount)).toBe(text));

describe('in other languages', () => {
  afterEach(() => speak('en'));

  test.each<[Locale, number, string]>([
    ['en-GB', 1_259_999_999, '1.25B'],
    ['de', 99_999, '99.999'],
    ['de', 999_999, '999k'],
    ['de', 1_259_999, '1,25 Mio.'],
    ['de', 1_259_999_999, '1,25 Mrd.'],
    ['fr', 999_999_999, '999 M'],
    ['es', 125_999, '125k'],
    ['ja', 999_999, '99.9万'],
    ['ja', 1_259_999_999, '12.5億'],
  ])('%s shortens %d to %s', (locale, amount, text) => {
    speak(locale);
    expect(shortChips(amount).replace(/\s/g, ' ')).toBe(text);
  });

  test('Japanese has no unit below ten thousand, so it drops no digits there', () => {
    speak('ja');
    expect(shortChips(1259, 1000)).toBe('1,259');
  });

  test.each(LANGUAGES)('no stack in %s is longer than the longest exact one', (language) => {
    speak(language);
    for (let amount = 12; amount <= MAX_CHIPS; amount = amount * 10 + 9)
      expect(shortChips(amount).length).toBeLessThanOrEqual('9,999,999'.length);
  });
});
