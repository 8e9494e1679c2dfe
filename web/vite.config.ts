import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from '@formatjs/icu-messageformat-parser';
import { defineConfig, type Plugin } from 'vite';
import { compression } from 'vite-plugin-compression2';

const entries = ['index.html', 'demo.html'].map((file) => join(import.meta.dirname, file));

/** Messages are parsed here, so that no page carries the parser. */
const parsedCatalogues: Plugin = {
  name: 'parsed-catalogues',
  enforce: 'pre',
  transform: {
    filter: { id: /\/locales\/[^/]+\/[^/]+\.json$/ },
    handler(json) {
      const messages = Object.entries(JSON.parse(json) as Record<string, string>);
      return JSON.stringify(Object.fromEntries(messages.map(([key, message]) => [key, parse(message)])));
    },
  },
};

export default defineConfig({
  // The service sends these in place of the originals, so that no pod spends time compressing.
  plugins: [
    parsedCatalogues,
    compression({ include: /\.(js|css)$/, algorithms: ['gzip', 'brotliCompress'] }),
  ],
  resolve: {
    alias: [
      {
        find: /^@formatjs\/icu-messageformat-parser$/,
        replacement: fileURLToPath(import.meta.resolve('@formatjs/icu-messageformat-parser/no-parser.js')),
      },
    ],
  },
  json: { namedExports: false },
  build: {
    // The oldest that docs/contributors/pages.md names. Syntax and CSS are lowered to these, and missing APIs are not.
    target: ['chrome111', 'edge111', 'firefox128', 'safari16.4', 'ios16.4'],
    outDir: '../dist/web',
    emptyOutDir: true,
    // The notices that minifying takes out. The bill of materials reads them too.
    license: { fileName: 'licenses.json' },
    // Every asset is a file of our own, so the Content-Security-Policy need allow no data: URLs.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      checks: { bundlerTimings: false },
      input: entries.filter((entry) => existsSync(entry)),
      // Otherwise a page that takes one constant from the protocol would carry every schema, and zod.
      treeshake: { moduleSideEffects: (id) => !/[\\/]src[\\/]protocol[\\/]/.test(id) },
    },
  },
});
