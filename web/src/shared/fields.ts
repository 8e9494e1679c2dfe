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

const COMMON_FIELDS = ['smallBlind', 'bigBlind', 'ante', 'startsAt', 'endsAt'] as const;

/**
 * In every language a refusal begins with the API's name for the field at fault, such as `levels.1.bigBlind`. This
 * names it as the form does. `labelOf` knows the form's own fields.
 */
export function inFormWords(detail: string, labelOf?: (name: string) => string | undefined): string {
  return detail.replace(/(?<=^|; )[a-z][\w.]*(?=: )/g, (name) => {
    const common = COMMON_FIELDS.find((each) => each === name);
    return common ? t(`page.field.${common}`) : (labelOf?.(name) ?? name);
  });
}
