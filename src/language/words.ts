import type { MessageFormatElement } from '@formatjs/icu-messageformat-parser';
import { IntlMessageFormat, type FormatXMLElementFn, type PrimitiveType } from 'intl-messageformat';
import { languageOf, PSEUDO_LOCALE, type Language, type Locale } from './languages.js';
import type { Messages } from './messages.js';
import { accent, PSEUDO_FORMATS } from './pseudo.js';

/** The part before the first dot names the catalogue. */
export type MessageKey = keyof Messages;
export type Namespace = MessageKey extends `${infer Name}.${string}` ? Name : never;
/** The pages get their messages already parsed. */
export type Catalogue = Readonly<Record<string, string | MessageFormatElement[]>>;

/** What a message's placeholders need. `Part` is what may stand beside text, such as a page's elements. */
export type Values<Key extends MessageKey, Part = never> = Messages<Part>[Key];

/** Something to say, before it is known to whom. */
export type Wording = (t: Words) => string;

/** One reader's words. `t('felt.raiseTo', { amount })` gives a message. */
export interface Words {
  <Key extends MessageKey>(key: Key, ...values: Values<Key>): string;
  readonly language: Language;
  readonly locale: Locale;
  /** A message whose values or tags are more than text. */
  parts<Key extends MessageKey, Part>(key: Key, ...values: Values<Key, Part>): (string | Part)[];
  number(value: number, options?: Intl.NumberFormatOptions): string;
  date(timeMs: number, options: Intl.DateTimeFormatOptions): string;
  /** "Ann, Bo, and Cy", unless `options` ask for another kind of list. */
  list(items: readonly string[], options?: Intl.ListFormatOptions): string;
}

export function say<Key extends MessageKey>(key: Key, ...values: Values<Key>): Wording {
  return (t) => t(key, ...values);
}

/** For text that is someone's own, or is meant for a program. */
export function verbatim(text: string): Wording {
  return () => text;
}

/** Each time zone needs its own, and people name the zones. */
const MAX_DATE_FORMATS = 200;

type Given = Record<string, PrimitiveType | FormatXMLElementFn<unknown>>;

/** `catalogueOf` gives the messages of `locale`'s language. `clock` is the reader's own, where it is known. */
export function makeWords(
  locale: Locale,
  catalogueOf: (name: Namespace) => Catalogue,
  clock?: Pick<Intl.DateTimeFormatOptions, 'hourCycle'>,
): Words {
  const formats = locale === PSEUDO_LOCALE ? PSEUDO_FORMATS : locale;
  const numbers = remembered((options) => new Intl.NumberFormat(formats, options as object));
  const dates = remembered(
    (options) => new Intl.DateTimeFormat(formats, { ...clock, ...(options as object) }),
    MAX_DATE_FORMATS,
  );
  const lists = remembered((options) => new Intl.ListFormat(formats, options as object));
  const plurals = remembered((options) => new Intl.PluralRules(formats, options as object));
  const formatters = {
    getNumberFormat: (_locales: unknown, options: unknown) => numbers(options),
    getDateTimeFormat: (_locales: unknown, options: unknown) => dates(options),
    getPluralRules: (_locales: unknown, options: unknown) => plurals(options),
  };
  const messages = remembered((key) => {
    const source = catalogueOf((key as string).split('.')[0] as Namespace)[key as string];
    if (source === undefined) throw new Error(`There is no message ${key as string} in ${locale}.`);
    const message = new IntlMessageFormat(source, formats, undefined, { formatters });
    if (locale === PSEUDO_LOCALE) accent(message.getAst());
    return message;
  });

  const t = (key: string, values: Given = {}): string => {
    const said = Object.entries(values).map(([name, value]) => [
      name,
      typeof value === 'function' ? (value as unknown as Wording)(words) : value,
    ]);
    return messages(key).format(Object.fromEntries(said) as Given) as string;
  };
  const words = Object.assign(t, {
    language: languageOf(locale),
    locale,
    parts: (key: string, values?: Given) => [messages(key).format(values)].flat(),
    number: (value: number, options?: object) => numbers(options).format(value),
    date: (timeMs: number, options: object) => dates(options).format(timeMs),
    list: (items: string[], options?: object) => lists(options).format(items),
  }) as unknown as Words;
  return words;
}

/** Parsing a message or making a formatter costs many times what using it does. */
function remembered<Made>(make: (from: unknown) => Made, most = Infinity): (from: unknown) => Made {
  const made = new Map<string, Made>();
  return (from) => {
    const key = typeof from === 'string' ? from : JSON.stringify(from ?? null);
    const found = made.get(key) ?? make(from);
    if (made.size > most) made.clear();
    made.set(key, found);
    return found;
  };
}
