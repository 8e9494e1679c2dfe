import type { Words } from '../language/index.js';

/** `ambiguous` is for what its reader could mean in two ways, such as `1.000` in London. */
export type AmountFault = 'not_a_number' | 'not_whole' | 'ambiguous';
type Reading = number | AmountFault;

/** Players everywhere write these. */
const SUFFIX_ZEROS = { k: 3, m: 6, b: 9 };
const KANJI_DIGITS = '〇一二三四五六七八九';
const KANJI_ZEROS = Object.entries({ 兆: 12, 億: 8, 万: 4, 千: 3, 百: 2, 十: 1 });

// These two read a number whose decimal mark is the point. Other readers' points and commas are swapped first.
/** Thousands come in threes, or as in India, with one kind of mark between them and another before any decimals. */
const GROUPED =
  /^(?<whole>[1-9]\d{0,2}(?<mark>[,.' ])(?:\d{3}(?:\k<mark>\d{3})*|(?<=^\d\d?,)(?:\d\d,)+\d{3}))(?:(?!\k<mark>)[.,](?<fraction>\d*))?$/;
const UNGROUPED = /^(?<whole>\d*)(?:[.,](?<fraction>\d*))?$/;

/** Reads whole chips as this reader types them: `1,200`, `1.200`, `1 200`, `$1200`, `1.2k`, `1,2 Mio.`, `1万2千`. */
export function readChips(typed: string, t: Words): Reading {
  // Normalising would turn 10² into 102.
  if (/\p{No}/u.test(typed)) return 'not_a_number';
  const text = plain(typed)
    .replace(/^\p{Sc}|\p{Sc}$/u, '')
    .trim();
  const [, digits = '', suffix = ''] = /^([\d.,' ]*)(.*)$/.exec(text) ?? [];
  const zeros = suffix === '' ? 0 : suffixesOf(t).get(bare(suffix));
  return zeros === undefined ? readKanji(text, 0, KANJI_ZEROS, t) : readDigits(digits.trim(), zeros, t);
}

/** For those who need not say what is wrong. */
export function parseChips(typed: string, t: Words): number | null {
  const amount = readChips(typed, t);
  return typeof amount === 'number' ? amount : null;
}

/** What to tell someone whose amount was `ambiguous`. */
export function sayAmbiguousAmount(t: Words, typed: string): string {
  return /\p{L}/u.test(typed)
    ? t('poker.amount.twoReadings', { typed: typed.trim() })
    : t('poker.amount.thousandOrOne', { thousand: 1000, one: t.number(1, { minimumFractionDigits: 3 }) });
}

function plain(typed: string): string {
  return typed
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/[’‘ʼ]/g, "'")
    .replaceAll('、', ',')
    .replaceAll('。', '.')
    .replace(/[〇一二三四五六七八九]/g, (digit) => String(KANJI_DIGITS.indexOf(digit)))
    .replace(/\s+/g, ' ')
    .trim();
}

function bare(suffix: string): string {
  return suffix.replace(/ |\.$/g, '');
}

/** With the reader's own short forms, which win: a Spanish `B` has twelve zeros. */
function suffixesOf(t: Words): Map<string, number> {
  const suffixes = new Map(Object.entries(SUFFIX_ZEROS));
  for (let zeros = 12; zeros >= 3; zeros--) {
    const [, shown, suffix] =
      /^1(0*)(\D+)$/.exec(plain(t.number(10 ** zeros, { notation: 'compact' }))) ?? [];
    if (suffix) suffixes.set(bare(suffix), zeros - (shown?.length ?? 0));
  }
  return suffixes;
}

/** The number, times ten to the power of `zeros`. */
function readDigits(digits: string, zeros: number, t: Words): Reading {
  const swaps = t.number(0.5).includes(',');
  const text = swaps ? digits.replace(/[.,]/g, (mark) => (mark === '.' ? ',' : '.')) : digits;
  if (zeros === 0 && /^(?:\d{1,3}\.000|\d{4,}[.,]000)$/.test(text)) return 'ambiguous';
  // Suffixes come from English, and often bring its marks along: 1.250k is two amounts in Berlin.
  if (zeros > 0 && /^[1-9]\d{0,2},\d{3}$/.test(text) && !t.number(1e6).includes(',')) return 'ambiguous';

  // Before a suffix a single decimal mark is just that: 1.250k is 1,250 in London.
  const isDecimal = zeros > 0 && /^\d*\.\d+$/.test(text);
  const parts = ((isDecimal ? null : GROUPED.exec(text)) ?? UNGROUPED.exec(text))?.groups;
  if (!parts || !/\d/.test(text)) return 'not_a_number';
  const { whole = '', fraction = '' } = parts;
  // Shifting digits keeps 1.1k exact, where multiplying would not.
  if (/[1-9]/.test(fraction.slice(zeros))) return 'not_whole';
  return Number(whole.replace(/\D/g, '') + fraction.slice(0, zeros).padEnd(zeros, '0'));
}

/** So many of the greatest unit, and then less than one of it: `1億2千万`, `1万5000`. */
function readKanji(text: string, zeros: number, units: typeof KANJI_ZEROS, t: Words): Reading {
  const [greatest, ...smaller] = units;
  if (!greatest) return readDigits(text, zeros, t);
  const [unit, unitZeros] = greatest;
  const at = text.indexOf(unit);
  if (at < 0) return readKanji(text, zeros, smaller, t);

  const count = text.slice(0, at).trim() || (unitZeros < 4 ? '1' : '');
  const rest = text.slice(at + 1).trim();
  const head = readKanji(count, zeros + unitZeros, smaller, t);
  if (typeof head !== 'number' || rest === '') return head;
  const tail = readKanji(rest, zeros, smaller, t);
  if (typeof tail !== 'number') return tail;
  const size = 10 ** (zeros + unitZeros);
  if (head % size !== 0 || tail >= size) return 'not_a_number';
  // In speech the last unit is dropped: 1万5 is 15,000, and 1億5千 is 150 million.
  const clipped = unitZeros > 4 ? !/[億万]/.test(rest) : unitZeros > 2 && /^[1-9]$/.test(rest);
  return clipped ? 'ambiguous' : head + tail;
}
