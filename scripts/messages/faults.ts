import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { placeholdersOf, type Placeholder } from './placeholders.js';

export type Messages = Map<string, Map<string, Placeholder>>;

/** Reads every catalogue of a language, and adds what is wrong with them to `faults`. */
export function readMessages(folder: string, language: string, faults: string[]): Messages {
  const messages: Messages = new Map();
  const home = join(folder, language);
  for (const file of existsSync(home) ? readdirSync(home).filter((name) => name.endsWith('.json')) : []) {
    const attempt = (where: string, work: () => void): void => {
      try {
        work();
      } catch (error) {
        faults.push(`${language}/${file}: ${where}${(error as Error).message}`);
      }
    };
    attempt('', () => {
      const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(join(home, file)));
      for (const [key, message] of Object.entries(JSON.parse(text) as object)) {
        attempt(`${key}: `, () => {
          if (!key.startsWith(`${basename(file, '.json')}.`)) throw new Error('belongs in another file');
          if (typeof message !== 'string' || message === '') throw new Error('has no text');
          if (text.split(`"${key}":`).length > 2) throw new Error('is there twice');
          messages.set(key, placeholdersOf(message));
        });
      }
    });
  }
  return messages;
}

/** Where a language's messages would fail, or say less than the English ones do. */
export function compare(english: Messages, translated: Messages, language: string): string[] {
  const hasSingular = new Intl.PluralRules(language).resolvedOptions().pluralCategories.includes('one');
  const faults = [...translated.keys()]
    .filter((key) => !english.has(key))
    .map((key) => `${key}: is not in en`);
  for (const [key, wanted] of english) {
    const given = translated.get(key);
    if (!given) faults.push(`${key}: is missing`);
    else faults.push(...differences(wanted, given, hasSingular).map((fault) => `${key}: ${fault}`));
  }
  return faults.map((fault) => `${language}: ${fault}`);
}

function differences(
  wanted: Map<string, Placeholder>,
  given: Map<string, Placeholder>,
  hasSingular: boolean,
): string[] {
  const faults = [];
  for (const [name, { shown, choices }] of wanted) {
    const lacking = [...choices].filter((choice) => !given.get(name)?.choices.has(choice));
    if (shown && !given.get(name)?.shown) faults.push(`does not show {${name}}`);
    if (lacking.length > 0) faults.push(`{${name}} lacks the choice ${lacking.join(', ')}`);
  }
  for (const [name, { kind, choices, plurals }] of given) {
    const original = wanted.get(name);
    const unknown = [...choices].filter((choice) => !original?.choices.has(choice));
    if (!original) faults.push(`{${name}} is not in the English message`);
    else if (kind !== original.kind) faults.push(`{${name}} must be a ${original.kind}`);
    else if (unknown.length > 0) faults.push(`{${name}} is never ${unknown.join(', ')}`);
    if (hasSingular && plurals.some((branches) => !branches.includes('one') && !branches.includes('=1')))
      faults.push(`{${name}} has no singular`);
  }
  return faults;
}
