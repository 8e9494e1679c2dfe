import type { Words } from '../../language/index.js';
import { ENGLISH } from '../../platform/index.js';
import { gameOf, type Game } from './game.js';
import { takeName } from './reading/name.js';
import { factsOf } from './reading/phrase.js';
import { ask, Question } from './reading/question.js';
import { plainText, tokensOf } from './reading/tokens.js';
import { VOCABULARY, type Facts } from './reading/vocabulary.js';
import { TIME_FACTS, timesOf, type Moment, type Times } from './times.js';

const MAX_COMMAND_LENGTH = 500;
const ASKS_FOR_FORM = /^(?:new|form|options|custom|set ?up)$/;
/** With the id alone, or a table's link. */
const POST_BY_ID = /^\W*post\b.*?([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})/;

/** Tells one of a person's games from another, as in "close tournament" or "leave 5/10". */
export type Which = Pick<Facts, 'mode' | 'game' | 'blinds' | 'name'>;

export type PokerCommand =
  | { type: 'open'; game: Game; group?: true }
  | ({ type: 'leave' | 'close' } & Which)
  | ({ type: 'move'; times: Times } & Which)
  | ({ type: 'post'; tableId?: string } & Which)
  | { type: 'form' | 'invite' | 'tables' | 'balance' | 'start' | 'help' }
  | { type: 'hint'; text: string };

/**
 * Reads what follows `/poker`: the text is cut into tokens, the vocabulary turns those into facts, and the facts
 * must add up to one command. Whatever is left over or could mean two things gets a hint. Each platform marks
 * mentions in its own way, so its adapter takes them out of the text and says how many there were.
 */
export function parseCommand(
  typed: string,
  mentionCount: number,
  moment: Moment = { nowMs: 0 },
  t: Words = ENGLISH,
): PokerCommand {
  try {
    const text = plainText(typed);
    if (text.length > MAX_COMMAND_LENGTH) ask('command.read.tooLong');
    const tableId = POST_BY_ID.exec(text)?.[1];
    if (tableId && mentionCount === 0) return { type: 'post', tableId };
    const { name, rest } = takeName(typed, t);
    const tokens = tokensOf(plainText(rest), t);
    if (tokens[0]?.text === 'help') return { type: 'help' };
    const words = tokens.map((token) => token.text).join(' ');
    if (!name && mentionCount === 0 && ASKS_FOR_FORM.test(words)) return { type: 'form' };
    const facts = { ...factsOf(tokens, VOCABULARY), ...(name && { name }) };
    // "?" or "thanks" asks for no table.
    if (text !== '' && mentionCount === 0 && Object.keys(facts).length === 0) return { type: 'help' };
    return commandOf(facts, mentionCount > 0, moment);
  } catch (error) {
    if (error instanceof Question)
      return {
        type: 'hint',
        text: t('command.read.withHelp', { question: error.wording, command: '/poker help' }),
      };
    throw error;
  }
}

function commandOf(facts: Facts, namesPeople: boolean, moment: Moment): PokerCommand {
  const { verb, group, mode, game, blinds, name, language } = facts;
  if (mode === 'practice' && language)
    ask('command.language.practiceHasNoCard', { command: `/poker language ${language}` });
  if (verb === undefined || (verb === 'start' && blinds))
    return {
      type: 'open',
      game: { ...gameOf(facts, moment.zone), ...timesOf(facts, moment), name, language },
      group,
    };
  if (verb === 'help') return { type: verb };
  if (verb === 'invite') {
    if (group) ask('command.invite.noGroups');
    if (!namesPeople) ask('command.invite.whom', { command: '/poker invite @someone' });
  } else if (namesPeople) ask('command.read.takesNoNames', { command: `/poker ${verb}` });

  const picksGame = verb === 'leave' || verb === 'close' || verb === 'move' || verb === 'post';
  const understood = ['verb', 'wish', 'group', ...(picksGame ? ['mode', 'game', 'blinds', 'name'] : [])];
  if (game === 'holdem') understood.push('game');
  if (verb === 'move') understood.push(...TIME_FACTS);
  if (Object.keys(facts).some((fact) => !understood.includes(fact))) {
    ask('command.read.verbByItself', { command: `/poker ${verb}`, verb });
  }
  if (verb === 'move') {
    const times = timesOf(facts.at ? facts : { ...facts, at: facts.to, to: undefined }, moment);
    if (!Object.values(times).some(Boolean))
      ask('command.move.when', { start: '/poker move to 17:30', end: '/poker move until 14:00' });
    return { type: verb, times, mode, game, blinds, name };
  }
  return picksGame ? { type: verb, mode, game, blinds, name } : { type: verb };
}
