import { MAX_CHIPS, parseChips, readChips, sayAmbiguousAmount } from '../../../protocol/index.js';
import { ask, Question } from './question.js';
import type { Token } from './tokens.js';

export interface Blinds {
  smallBlind: number;
  bigBlind: number;
}

type Counted = 'seats' | 'players' | 'entries' | 'bots' | 'hands' | 'lateLevels';

export function chipsOf({ text, quote, writer }: Token): number {
  const amount = readChips(text, writer);
  if (amount === 'ambiguous') throw new Question((t) => sayAmbiguousAmount(t, text));
  if (amount === 'not_whole') ask('command.amount.notWhole', { typed: quote });
  if (amount === 'not_a_number') ask('command.read.notUnderstood', { typed: quote });
  return amount;
}

export function blindsOf(small: Token, big: Token): Blinds {
  const [smallBlind, bigBlind] = [chipsOf(small), chipsOf(big)];
  if (smallBlind < 1) ask('command.amount.smallBlindTooLow');
  if (bigBlind > MAX_CHIPS) ask('command.amount.blindsTooHigh');
  if (smallBlind > bigBlind) ask('command.amount.smallBlindFirst');
  // "1/2k" more likely means 1k/2k than what it says, while "500/1k" can only mean what it says.
  const suffix = /\p{L}+$/u.exec(big.text)?.[0];
  if (
    suffix &&
    /\d$/.test(small.text) &&
    (parseChips(small.text + suffix, small.writer) ?? Infinity) <= bigBlind
  ) {
    ask('command.amount.suffixOnBoth', { suffix, example: `1${suffix}/2${suffix}` });
  }
  return { smallBlind, bigBlind };
}

export function countOf(token: Token, min: number, max: number, what: Counted): number {
  const value = chipsOf(token);
  return value >= min && value <= max ? value : ask(`command.choose.${what}`, { min, max });
}

export function entryOf(token: Token): number {
  const entry = chipsOf(token);
  return entry > MAX_CHIPS ? ask('command.amount.entryTooHigh') : entry;
}
