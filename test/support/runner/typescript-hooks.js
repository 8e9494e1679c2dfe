import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transformFileSync } from '@swc/core';

const SWC = {
  sourceMaps: 'inline',
  jsc: {
    target: 'es2023',
    experimental: { keepImportAttributes: true },
    parser: { syntax: 'typescript', decorators: true },
    transform: { legacyDecorator: true, decoratorMetadata: true, verbatimModuleSyntax: true },
  },
};

/** The runner makes these global, and has no module for them. */
const JEST_GLOBALS = `data:text/javascript,export const
  { afterAll, afterEach, beforeAll, beforeEach, describe, expect, jest, test } = globalThis`.replace(
  '\n',
  '',
);

const isTypeScript = (url = '') => /\.ts(\?|$)/.test(url);

export function resolve(specifier, context, next) {
  if (specifier === '@jest/globals') return next(JEST_GLOBALS, context);
  if (!isTypeScript(context.parentURL) || !specifier.startsWith('.')) return next(specifier, context);
  const source = new URL(specifier.replace(/\.js$/, '.ts'), context.parentURL);
  return next(existsSync(source) ? source.href : specifier, context);
}

export function load(url, context, next) {
  if (!isTypeScript(url)) return next(url, context);
  return { format: 'module', source: transformFileSync(fileURLToPath(url), SWC).code, shortCircuit: true };
}
