import { say, type Wording, type Words } from '../../language/index.js';
import { ENGLISH } from '../../platform/index.js';
import { MAX_CHIPS } from '../../protocol/index.js';
import { QUOTATION_MARK } from '../commands/reading/name.js';
import { ask, Question } from '../commands/reading/question.js';
import { chipsOf } from '../commands/reading/stakes.js';
import { plainText, tokensOf } from '../commands/reading/tokens.js';

const MAX_LENGTH = 100;

export interface TypedMove {
  type: 'fold' | 'check' | 'call' | 'raise' | 'pot' | 'allIn' | 'show' | 'muck';
  /** A raise's total for the street, or what the person takes a call to cost. */
  chips?: number;
}

export type PlayCommand =
  | TypedMove
  | { type: 'join'; chips?: number }
  | { type: 'topUp'; chips?: number }
  | { type: 'hand' | 'sitOut' | 'sitIn' | 'runTwice' | 'runOnce' }
  | { type: 'hint'; text: string };

/** Each is matched against the whole command, with `#` for an amount and `?` for anything but a word. */
const PHRASES: [RegExp, Exclude<PlayCommand['type'], 'hint'>][] = [
  [/^(?:join(?: in| game| table| tournament)?|sit down|deal me in)(?:(?: with| for)? #)?$/, 'join'],
  [/^(?:re ?buy|top ?up)(?:(?: to| for)? #)?$/, 'topUp'],
  [/^(?:hand|cards)$/, 'hand'],
  [/^sit ?out$/, 'sitOut'],
  [/^(?:back|sit (?:back )?in)$/, 'sitIn'],
  [/^run (?:it )?twice$/, 'runTwice'],
  [/^run (?:it )?once$/, 'runOnce'],
  [/^fold$/, 'fold'],
  [/^check$/, 'check'],
  [/^call(?: #)?$/, 'call'],
  [/^(?:raise(?: to)?|bet) #$/, 'raise'],
  [/^(?:raise |bet )?pot$/, 'pot'],
  [/^(?:(?:go |raise |bet )?all ?in|shove)$/, 'allIn'],
  [/^show$/, 'show'],
  [/^muck$/, 'muck'],
];

const FILLER = /^(?:i|i'?m|i'll|am|my|the|please|pls|chips?)$/;

const HINTS: [RegExp, Wording][] = [
  [/^(?:raise|bet)\b/, say('play.hint.raise', { command: '/poker raise 40' })],
  [
    /^(?:join|re ?buy|top ?up)\b/,
    say('play.hint.join', { command: '/poker join', withChips: '/poker join 500' }),
  ],
  [
    /^(?:(?:fold|call|muck)\b|check (?:\?|fold|call|raise))/,
    say('play.hint.oneMove', { command: '/poker call' }),
  ],
];

/** Reads what follows `/poker`. Null if it is not about playing a hand. A move is never guessed at. */
export function parsePlay(typed: string, t: Words = ENGLISH): PlayCommand | null {
  // What stands in quotes is the name of a new game.
  if (typed.length > MAX_LENGTH || QUOTATION_MARK.test(typed)) return null;
  const tokens = tokensOf(plainText(typed), t).filter(({ text }) => !FILLER.test(text));
  const shape = tokens
    .map(({ kind, text }) => (kind === 'word' ? text : kind === 'amount' ? '#' : '?'))
    .join(' ');
  const type = PHRASES.find(([pattern]) => pattern.test(shape))?.[1];
  if (!type) {
    const hint = HINTS.find(([pattern]) => pattern.test(shape))?.[1];
    return hint ? { type: 'hint', text: hint(t) } : null;
  }
  const amount = tokens.find(({ kind }) => kind === 'amount');
  if (!amount) return { type };
  try {
    const chips = chipsOf(amount);
    return chips > MAX_CHIPS ? ask('command.amount.tooManyChips') : { type, chips };
  } catch (error) {
    if (error instanceof Question) return { type: 'hint', text: error.wording(t) };
    throw error;
  }
}
