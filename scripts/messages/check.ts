// Checks the catalogues of the languages named, or of all, and writes the types of the messages' values.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { LANGUAGES } from '../../src/language/languages.js';
import { compare, readMessages, type Messages } from './faults.js';
import type { Kind } from './placeholders.js';

const ROOT = join(import.meta.dirname, '..', '..');
const LOCALES = join(ROOT, 'locales');

/** Text is never a number, which would skip its reader's way of writing numbers. */
const TYPES: Record<Kind, string> = {
  text: 'string | ([Part] extends [never] ? Wording : Part)',
  choice: 'string | boolean',
  number: 'number',
  time: 'number',
  tag: '[Part] extends [never] ? never : (inside: Part[]) => Part',
};

function typesOf(english: Messages): string {
  const lines = [...english].map(([key, placeholders]) => {
    const values = [...placeholders].map(([name, { kind }]) => `${name}: ${TYPES[kind]}`).join('; ');
    return `  '${key}': [${values && `values: { ${values} }`}];\n`;
  });
  return `// Written by \`npm run messages\` from locales/en.
import type { Wording } from './words.js';
export interface Messages<Part = never> {\n${lines.join('')}}\n`;
}

const faults: string[] = [];
const english = readMessages(LOCALES, 'en', faults);
writeFileSync(join(ROOT, 'src/language/messages.d.ts'), typesOf(english));
for (const language of process.argv.length > 2 ? process.argv.slice(2) : LANGUAGES) {
  const messages = language === 'en' ? english : readMessages(LOCALES, language, faults);
  faults.push(...compare(english, messages, language));
}
if (faults.length > 0) {
  console.error(faults.join('\n'));
  process.exit(1);
}
