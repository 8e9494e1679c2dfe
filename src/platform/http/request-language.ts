import type { IncomingMessage } from 'node:http';
import Negotiator from 'negotiator';
import { localeFor, type Language, type Words } from '../../language/index.js';
import { wordsIn } from '../catalogues.js';

const choices = new WeakMap<IncomingMessage, Language | null>();

/** Once it is known who sent a request, their own choice of language counts for its answer. */
export function noteLanguage(request: IncomingMessage, chosen: Language | null): void {
  choices.set(request, chosen);
}

export function chosenLanguage(request: IncomingMessage): Language | null {
  return choices.get(request) ?? null;
}

/** The tags of `Accept-Language`, the most wanted first. */
export function acceptedLanguages(request: Pick<IncomingMessage, 'headers'>): string[] {
  return new Negotiator(request).languages();
}

export function wordsForRequest(request: IncomingMessage): Words {
  return wordsIn(localeFor(chosenLanguage(request), acceptedLanguages(request)));
}
