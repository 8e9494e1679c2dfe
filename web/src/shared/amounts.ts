import { readChips, sayAmbiguousAmount } from '../../../src/protocol/index.js';
import { t } from './language/current.js';

const UNITS = [
  [1e12, 'T'],
  [1e9, 'B'],
  [1e6, 'M'],
  [1e3, 'k'],
] as const;
const COMPACT = { notation: 'compact', maximumSignificantDigits: 3 } as const;
/** What a seat has room for. Spanish would pass it with `12,5 mil M`. */
const LONGEST = '9,999,999'.length;

/**
 * For tight places: exact below `exactBelow`, and from there three digits, never rounded up. Players write thousands
 * as `k` wherever they count in thousands. Larger units are the language's own: a German "B" would be 10¹².
 */
export function shortChips(amount: number, exactBelow = 100_000): string {
  const byTenThousands = t.language === 'ja';
  const unit = UNITS.find(([size]) => amount >= size);
  if (!unit || amount < exactBelow || (byTenThousands && amount < 10_000)) return t.number(amount);
  const [size, suffix] = unit;
  const kept = (digits: number): number => amount - (amount % 10 ** (String(amount).length - digits));
  if (t.language === 'en' || (suffix === 'k' && !byTenThousands)) return t.number(kept(3) / size) + suffix;
  const text = t.number(kept(3), COMPACT);
  return text.length > LONGEST ? t.number(kept(2), COMPACT) : text;
}

export function formatStakes(rules: { smallBlind: number; bigBlind: number }): string {
  return `${shortChips(rules.smallBlind)}/${shortChips(rules.bigBlind)}`;
}

export function stakesInWords(stakes: { smallBlind: number; bigBlind: number; ante: number }): string {
  const blinds = formatStakes(stakes);
  return stakes.ante > 0 ? t('page.blindsWithAnte', { blinds, ante: shortChips(stakes.ante) }) : blinds;
}

export interface Range {
  min: number;
  max: number;
}

export type TypedAmount = { amount: number; error?: never } | { amount: null; error: string };

export function readAmount(typed: string, { min, max }: Range): TypedAmount {
  const amount = readChips(typed, t);
  if (amount === 'ambiguous') return { amount: null, error: sayAmbiguousAmount(t, typed) };
  if (typeof amount === 'number' && amount >= min && amount <= max) return { amount };
  if (min === max) return { amount: null, error: t('page.amount.mustBe', { amount: min }) };
  const key = typeof amount === 'number' ? 'page.amount.outOfRange' : 'page.amount.notWhole';
  return { amount: null, error: t(key, { min, max }) };
}
