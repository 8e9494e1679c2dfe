import { isDeepStrictEqual } from 'node:util';
import { ask } from './question.js';
import type { Token } from './tokens.js';

/** Some tokens in a row, and what they say. */
export interface Phrase<Facts> {
  steps: RegExp[];
  /** How many tokens it takes. Any further steps only look ahead. */
  length: number;
  /** Gets the tokens that stood for `<…>`. Undefined leaves them to a later phrase. */
  read: (...values: Token[]) => Facts | undefined;
}

/**
 * `pattern` has one step for each token, with spaces between. A step is a regular expression for a word, such
 * as `bots?`, or for a kind of token, such as `<amount>` or `<slash|dash>`. `<end>` is the end of the command.
 * The steps after a lone `?` must fit too, but leave their tokens to the next phrase.
 */
export function phrase<Facts extends object>(
  pattern: string,
  meaning: Facts | Phrase<Facts>['read'],
): Phrase<Facts> {
  const [taken = ''] = pattern.split(' ? ');
  return {
    length: taken.split(' ').length,
    steps: pattern.split(/ \? | /).map((step) => new RegExp(`^(?:${step.replace(/^<(.*)>$/, '<(?:$1)>')})$`)),
    read: typeof meaning === 'function' ? meaning : () => meaning,
  };
}

/** Reads from left to right, each time with the first phrase that fits. Every token must be part of one. */
export function factsOf<Facts extends object>(tokens: Token[], phrases: Phrase<Facts>[]): Partial<Facts> {
  const known = new Map<string, { value: unknown; quote: string }>();
  for (let rest = tokens; rest[0];) {
    const { facts, length } =
      firstFit(rest, phrases) ?? ask('command.read.notUnderstood', { typed: rest[0].quote });
    const quote = [...new Set(rest.slice(0, length).map((token) => token.quote))].join(' ');
    for (const [name, value] of Object.entries(facts)) {
      const earlier = known.get(name);
      if (earlier && !isDeepStrictEqual(earlier.value, value)) {
        ask('command.read.contradiction', { first: earlier.quote, second: quote });
      }
      known.set(name, { value, quote });
    }
    rest = rest.slice(length);
  }
  return Object.fromEntries([...known].map(([name, { value }]) => [name, value])) as Partial<Facts>;
}

function firstFit<Facts>(tokens: Token[], phrases: Phrase<Facts>[]): { facts: Facts; length: number } | null {
  const names = tokens.map(({ kind, text }) => (kind === 'word' ? text : `<${kind}>`));
  for (const { steps, length, read } of phrases) {
    if (!steps.every((step, at) => step.test(names[at] ?? '<end>'))) continue;
    const facts = read(...tokens.slice(0, length).filter(({ kind }) => kind !== 'word'));
    if (facts) return { facts, length };
  }
  return null;
}
