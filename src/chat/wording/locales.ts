import { readLocale, type Words } from '../../language/index.js';
import { wordsIn } from '../../platform/index.js';

/** The words that go with a table, card, reply or view. One that names no locale that we speak is in English. */
export function wordsOf({ locale }: { locale?: string | null | undefined }): Words {
  return wordsIn(readLocale(locale) ?? 'en');
}
