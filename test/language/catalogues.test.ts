import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from '@jest/globals';
import { compare, readMessages } from '../../scripts/messages/faults.js';

const ROOT = join(import.meta.dirname, '..', '..');
const scratch = mkdtempSync(join(tmpdir(), 'catalogues-'));
afterAll(() => rmSync(scratch, { recursive: true }));

const ENGLISH =
  '{who, select, you {You have} other {{name} has}} <b>{count, plural, one {# chip} other {# chips}}</b>';
const GERMAN =
  '{who, select, you {Du hast} other {{name} hat}} <b>{count, plural, one {# Chip} other {# Chips}}</b>';

function faultsOf(file: string | Buffer, language = 'de'): string[] {
  const folder = mkdtempSync(join(scratch, 'locales-'));
  for (const [name, text] of [
    ['en', catalogue(ENGLISH)],
    [language, file],
  ] as [string, string][]) {
    mkdirSync(join(folder, name));
    writeFileSync(join(folder, name, 'felt.json'), text);
  }
  const faults: string[] = [];
  const [english, translated] = ['en', language].map((name) => readMessages(folder, name, faults));
  return [...faults, ...compare(english!, translated!, language)];
}

function catalogue(message: unknown): string {
  return JSON.stringify({ 'felt.stack': message }, null, 2);
}

test('a sound translation passes, also as Windows saves it', () => {
  expect(faultsOf(catalogue(GERMAN))).toEqual([]);
  expect(faultsOf(`\uFEFF${catalogue(GERMAN).replaceAll('\n', '\r\n')}`)).toEqual([]);
  expect(
    faultsOf(catalogue('{who, select, you {あなた} other {{name}}}：<b>{count, number}</b>'), 'ja'),
  ).toEqual([]);
});

test.each([
  ['is missing', '{}'],
  ['has no text', catalogue('')],
  ['JSON', catalogue(GERMAN).slice(0, -1)],
  ['utf-8', Buffer.from(catalogue(`${GERMAN} für`), 'latin1')],
  ['UNCLOSED_TAG', catalogue(GERMAN.replace('</b>', ''))],
  ['MISSING_OTHER_CLAUSE', catalogue(GERMAN.replace('other {# Chips}', ''))],
  ['{Name} is not in the English message', catalogue(GERMAN.replace('{name}', '{Name}'))],
  ['does not show {name}', catalogue(GERMAN.replace('{name}', "d'{name}'"))],
  ['{who} lacks the choice you', catalogue(GERMAN.replace('you', 'du'))],
  ['{name} must be a text', catalogue(GERMAN.replace('{name}', '{name, number}'))],
  ['{count} has no singular', catalogue(GERMAN.replace('one {# Chip}', ''))],
  ['is there twice', `{"felt.stack": "x", ${catalogue(GERMAN).slice(1)}`],
  ['felt.other: is not in en', JSON.stringify({ 'felt.stack': GERMAN, 'felt.other': 'x' })],
])('the build is told: %s', (fault, file) => {
  expect(faultsOf(file).join('\n')).toContain(fault);
});

test('every message is used', () => {
  const source = ['src', 'web/src']
    .flatMap((folder) =>
      readdirSync(join(ROOT, folder), { recursive: true }).map((file) => join(ROOT, folder, String(file))),
    )
    .filter((file) => /(?<!\.d)\.tsx?$/.test(file))
    .map((file) => readFileSync(file, 'utf8'))
    .join();
  const named = new Set([...source.matchAll(/['"](\w+\.[\w.-]+)['"]/g)].map(([, key]) => key));
  const starts = [...source.matchAll(/`(\w+\.[\w.-]*)\$\{/g)].map(([, start]) => start!);
  const keys = [...readMessages(join(ROOT, 'locales'), 'en', []).keys()];
  expect(keys.length).toBeGreaterThan(0);
  expect(keys.filter((key) => !named.has(key) && !starts.some((start) => key.startsWith(start)))).toEqual([]);
});
