import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { layers } from './lint/layers.js';

const NO_FORWARD_REF = { name: '@nestjs/common', importNames: ['forwardRef'], message: 'Break the cycle.' };
const NO_PACKAGES = {
  regex: '^(?!\\.|zod$|node:assert|node:crypto$)',
  message: 'The rules are pure: no framework and no I/O.',
};
const NO_CHANCE = {
  selector: 'ImportSpecifier[imported.name=/^random/]',
  message: 'Chance arrives as an argument.',
};
const NO_KIND_OF_TABLE = {
  selector:
    'MemberExpression[property.name=/^(mode|tournament)$/], ObjectPattern > Property[key.name=/^(mode|tournament)$/], ImportDeclaration[importKind=value][source.value=/formats.(?!formats?\\.js|js$)/]',
  message: 'Ask formatOf(table), not which kind of table it is.',
};
const NO_ENGLISH = [
  // But for a command, and the product's name.
  'JSXElement[openingElement.name.name!=code] > JSXText[value=/[A-Za-z]{2}/]:not([value=/^\\W*breakroom\\s*$/i])',
  'JSXFragment > JSXText[value=/[A-Za-z]{2}/]',
  'JSXAttribute[name.name=/^(alt|aria-(label|description|roledescription|valuetext)|label|placeholder|title)$/] > Literal[value=/[A-Za-z]{2}/]',
].map((selector) => ({ selector, message: 'Words for people belong in a catalogue.' }));
const NO_EARLY_WORDS = {
  selector: 'CallExpression[callee.name=/^(t|rich)$/]:not(:function *)',
  message: 'The catalogues may not have arrived when a module is loaded.',
};

export default tseslint.config(
  { ignores: ['dist', 'coverage', 'src/language/messages.d.ts'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  { files: ['{test,bench,scripts}/**/*.ts'], extends: [tseslint.configs.recommended] },
  {
    files: ['{src,migrations,web}/**/*.{ts,tsx}'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { breakroom: { rules: { layers } } },
    rules: {
      'breakroom/layers': 'error',
      'no-restricted-imports': ['error', { paths: [NO_FORWARD_REF] }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    files: ['src/{protocol,engine}/**'],
    rules: {
      'no-restricted-imports': ['error', { patterns: [NO_PACKAGES] }],
      'no-restricted-globals': ['error', 'Date', 'performance', 'process', 'setTimeout', 'setInterval'],
      'no-restricted-properties': ['error', { object: 'Math', property: 'random' }],
      'no-restricted-syntax': ['error', NO_CHANCE],
    },
  },
  {
    files: ['src/engine/**'],
    // The last three only make, copy and store a table.
    ignores: ['src/engine/formats/**', 'src/engine/state/{opening,draft,snapshot}.ts'],
    rules: { 'no-restricted-syntax': ['error', NO_CHANCE, NO_KIND_OF_TABLE] },
  },
  {
    files: ['web/**/*.{ts,tsx}'],
    extends: [reactHooks.configs.flat.recommended],
    languageOptions: { globals: globals.browser },
    rules: { 'no-restricted-syntax': ['error', ...NO_ENGLISH, NO_EARLY_WORDS] },
  },
);
