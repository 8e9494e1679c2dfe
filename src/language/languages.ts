/** Each has a folder in locales/. */
export const LANGUAGES = ['en', 'de', 'fr', 'es', 'pt', 'ja'] as const;
export type Language = (typeof LANGUAGES)[number];

/** A language, perhaps with the region whose numbers and dates its reader is used to: `de`, or `de-CH`. */
export type Locale = Language | `${Language}-${string}`;

/** English with every letter changed, which shows up any text that is in no catalogue. */
export const PSEUDO_LOCALE = 'en-XA';

/** As BCP 47 and POSIX write them, in any case. A script and any extension do not matter to us. */
const TAG = /^(?<language>[a-z]{2,3})(?:[-_][a-z]{4})?(?:[-_](?<region>[a-z]{2}|\d{3}))?(?![a-z\d])/i;

/** Undefined for a language that we do not speak. */
export function readLocale(tag: string | null | undefined): Locale | undefined {
  const parts = TAG.exec(tag?.trim() ?? '')?.groups;
  const language = LANGUAGES.find((each) => each === parts?.language?.toLowerCase());
  return language && parts?.region ? `${language}-${parts.region.toUpperCase()}` : language;
}

export function languageOf(locale: Locale): Language {
  return locale.split('-')[0] as Language;
}

/** A person's own choice wins. Failing that, it is the first that we speak of those their browser or chat gives. */
export function localeFor(chosen: Language | null, given: readonly (string | null | undefined)[]): Locale {
  const locales = given.flatMap((tag) => readLocale(tag) ?? []);
  return locales.find((locale) => chosen === null || languageOf(locale) === chosen) ?? chosen ?? 'en';
}

/** "Deutsch", in that language itself, so that its readers can find it. */
export function ownName(language: Language): string {
  const name = new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
  return name.charAt(0).toLocaleUpperCase(language) + name.slice(1);
}
