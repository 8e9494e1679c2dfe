import { DEFAULT_BLINDS, MAX_CHIPS, type Stakes } from '../../../src/protocol/index.js';
import { readAmount, type Range } from './amounts.js';
import { t } from './language/current.js';

/** A whole number in a form. One without an `initial` value may be left empty, for the server to choose. */
export interface Field extends Range {
  key: string;
  label: string;
  initial?: number;
  /** What leaving it empty means, unless that is the usual value. */
  whenEmpty?: string;
}

/** What has been typed, by key. */
export type Texts = Partial<Record<string, string>>;

function stakesField<Key extends keyof Stakes>(key: Key, initial: number, min: number): Field & { key: Key } {
  const name: keyof Stakes = key;
  return {
    key,
    get label() {
      return t(`page.field.${name}`);
    },
    initial,
    min,
    max: MAX_CHIPS,
  };
}

export const STAKES_FIELDS = [
  stakesField('smallBlind', DEFAULT_BLINDS.smallBlind, 1),
  stakesField('bigBlind', DEFAULT_BLINDS.bigBlind, 1),
  stakesField('ante', 0, 0),
];

export function textOf(field: Field, texts: Texts): string {
  return texts[field.key] ?? String(field.initial ?? '');
}

/** The amounts by key, and what is wrong with the first that cannot be read. */
export function readFields(
  fields: readonly Field[],
  texts: Texts,
): { amounts: Record<string, number>; error?: string } {
  const amounts: Record<string, number> = {};
  for (const field of fields) {
    const text = textOf(field, texts);
    if (field.initial === undefined && text.trim() === '') continue;
    const { amount, error } = readAmount(text, field);
    if (amount === null) return { amounts, error: t('page.field.error', { label: field.label, error }) };
    amounts[field.key] = amount;
  }
  return { amounts };
}

const WIRE_NAMES: Record<string, string> = {
  bombPotEvery: 'bomb pots',
  endsAt: 'end time',
  lateLevels: 'levels of late entry',
  maxBuyIn: 'most buy-in',
  maxEntries: 'most entries',
  minBuyIn: 'least buy-in',
  payouts: 'prizes',
  reEntries: 're-entries',
  startsAt: 'start time',
};

/** The server names a field as its API does, such as `levels.1.bigBlind`. This names it as the form does. */
export function inFormWords(detail: string): string {
  const text = detail
    .replace(/^levels\.(\d+)\./, (_, index: string) => `level ${Number(index) + 1}, `)
    .replace(/^payouts\.(\d+)/, (_, index: string) => `prize ${Number(index) + 1}`)
    .replace(
      /^payouts|\b[a-z]+(?:[A-Z][a-z]+)+/g,
      (name) => WIRE_NAMES[name] ?? name.replace(/[A-Z]/g, ' $&').toLowerCase(),
    );
  return text.charAt(0).toUpperCase() + text.slice(1);
}
