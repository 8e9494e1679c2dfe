import type { Words } from '../../../language/index.js';
import { GameName, MAX_GAME_NAME_LENGTH } from '../../../protocol/index.js';
import { factsOf } from './phrase.js';
import { ask, Question } from './question.js';
import { plainText, tokensOf } from './tokens.js';
import { VOCABULARY } from './vocabulary.js';

// Keyboards pair their quotes in every way. A single one counts only at the edge of a word, since it is also an apostrophe.
const DOUBLE = '"“”„‟«»‹›＂「」｢｣『』〝〟';
export const QUOTATION_MARK = new RegExp(`[${DOUBLE}]`);
const SINGLE = "'‘’‚";
const QUOTED = new RegExp(
  String.raw`((?:\b(?:named|called|name:?)|ｎａｍｅ[ｄ：]?|ｃａｌｌｅｄ)\s*)?(?:[${DOUBLE}]([^${DOUBLE}]*)[${DOUBLE}]|(?<!\S)[${SINGLE}](.+?)[${SINGLE}](?![\p{L}\d]))`,
  'gisu',
);

/** Takes a game's name out of a command, as it was typed. Quotes round a command's own words are only marks. */
export function takeName(typed: string, t: Words): { name: string | undefined; rest: string } {
  const names: string[] = [];
  const rest = typed.replace(QUOTED, (piece, label?: string, double?: string, single?: string) => {
    const words = (double ?? single ?? '').replace(/\s+/g, ' ');
    const isWholeCommand = piece === typed.trim() && /\d\s*\/\s*\d/.test(plainText(words));
    if (label === undefined && (isWholeCommand || readsAsTerms(words, t))) return piece;
    names.push(words);
    return ' ';
  });
  if (names.length > 1) ask('command.name.onlyOne');
  if (names[0]?.trim() === '') ask('command.name.empty');
  const { data: name, error } = GameName.optional().safeParse(names[0]);
  if (error) ask('command.name.invalid', { max: MAX_GAME_NAME_LENGTH });
  return { name, rest };
}

/** "turbo" and "10/20" do. "Friday tournament", "Table 1" and "The Game" do not. */
function readsAsTerms(words: string, t: Words): boolean {
  const tokens = tokensOf(plainText(words), t);
  if (tokens.every(({ kind }) => kind !== 'word')) return true;
  try {
    const facts = factsOf(tokens, VOCABULARY);
    if (facts.loose ?? (facts.day && !facts.at)) return false;
    return tokens.length === 1 || Object.keys(facts).some((fact) => fact !== 'wish');
  } catch (error) {
    if (error instanceof Question) return false;
    throw error;
  }
}
