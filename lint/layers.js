import { dirname, join, relative, sep } from 'node:path';

/** The modules of src/, lowest first. Each may import only from the rows above its own, so there are no cycles. */
export const LAYERS = [
  ['language'],
  ['protocol'],
  ['engine', 'platform'],
  ['security-log'],
  ['dealer', 'identity', 'wallet'],
  ['limits', 'scim'],
  ['tables'],
  ['tournaments'],
  ['seats'],
  ['balances'],
  ['leagues', 'history', 'fanout', 'deadlines'],
  ['people'],
  ['stomp', 'chat', 'finance', 'admin'],
  ['retention'],
  ['app'],
  ['cli'],
];

const SOURCE = join(import.meta.dirname, '..', 'src');

/** The files at the top of src/ are the app. The pages are no module, and may use only the lowest two layers. */
function moduleOf(file) {
  const [first, ...rest] = relative(SOURCE, file).split(sep);
  if (first === '..') return null;
  return rest.length === 0 ? 'app' : first;
}

const layerOf = (module) => (module === null ? 2 : LAYERS.findIndex((layer) => layer.includes(module)));

export const layers = {
  meta: {
    type: 'problem',
    messages: {
      unknown: '{{module}} is in no layer: add it to lint/layers.js.',
      upwards:
        '{{from}} may not import {{module}}, which is not below it: see docs/contributors/architecture.md.',
      around: 'Import {{module}} through its index.ts.',
    },
  },
  create(context) {
    const from = moduleOf(context.filename);
    const check = ({ source }) => {
      if (!source?.value?.startsWith('.')) return;
      const module = moduleOf(join(dirname(context.filename), source.value));
      if (module === null || module === from) return;
      const report = (messageId) =>
        context.report({ node: source, messageId, data: { from: from ?? 'A page', module } });
      if (layerOf(module) < 0) report('unknown');
      else if (layerOf(module) >= layerOf(from)) report('upwards');
      else if (module !== 'app' && !source.value.endsWith('/index.js')) report('around');
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};
