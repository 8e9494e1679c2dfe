// In a browser a page fetches its catalogues. Tests that call a page's code directly get all the English ones.
import { readdirSync, readFileSync } from 'node:fs';
import type { Namespace } from '../../../src/language/index.js';
import { learn } from '../../../web/src/shared/language/current.js';

const folder = new URL('../../../locales/en/', import.meta.url);
for (const file of readdirSync(folder))
  learn(file.replace('.json', '') as Namespace, JSON.parse(readFileSync(new URL(file, folder), 'utf8')));
