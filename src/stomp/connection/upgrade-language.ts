import type { IncomingHttpHeaders } from 'node:http';
import { localeFor, type Language, type Words } from '../../language/index.js';
import { acceptedLanguages, wordsIn } from '../../platform/index.js';

/** As for an HTTP answer. Connections of one locale share what this gives. */
export function wordsForUpgrade(headers: IncomingHttpHeaders, chosen: Language | null = null): Words {
  return wordsIn(localeFor(chosen, acceptedLanguages({ headers })));
}
