import { readLocale, type Words } from '../../language/index.js';
import { wordsIn } from '../../platform/index.js';

/** The words that go with a table, card, reply or view. One that names no locale that we speak is in English. */
export function wordsOf({ locale }: { locale?: string | null | undefined }): Words {
  return wordsIn(readLocale(locale) ?? 'en');
}

/** The words for whoever sent a request. It may be refused before it is known who they are, so these get better as it goes. */
export class SenderWords {
  t: Words;

  /** `locale` is for a platform whose requests name one. */
  constructor(locale?: string) {
    this.t = wordsOf({ locale });
  }
}
