import { DateTime } from 'luxon';
import type { Language, Words } from '../../language/index.js';
import { ENGLISH, wordsIn } from '../../platform/index.js';
import { LeagueGame, WEEKDAYS, type LeagueSchedule } from '../../protocol/index.js';
import { gameOf } from '../commands/game.js';
import { QUOTATION_MARK, takeName } from '../commands/reading/name.js';
import { factsOf, phrase } from '../commands/reading/phrase.js';
import { ask } from '../commands/reading/question.js';
import { plainText, tokensOf } from '../commands/reading/tokens.js';
import { VOCABULARY, type Facts } from '../commands/reading/vocabulary.js';
import { TIME_FACTS, timesOf, type Moment } from '../commands/times.js';

/** The orders that take no more words, by how people say them. */
const PLAIN = {
  help: 'help',
  standings: 'standings?|leaderboard|rankings?',
  game: 'game|play|start(?! (an?|new) )',
  join: 'join',
  leave: 'leave',
  hide: 'hide',
  show: 'show|unhide',
  skip: 'skip',
  unschedule: 'schedule (off|none)|no schedule',
  endSeason: '(end|close|finish|new|next) season',
  askToEnd: 'end|close|stop',
  end: '(end|close|stop) for good',
  organizers: 'organi[sz]ers?',
} as const;

export type LeagueCommand =
  | { type: keyof typeof PLAIN | 'about' }
  | {
      type: 'found';
      name: string;
      table: LeagueGame;
      schedule?: LeagueSchedule;
      ranksLosses: boolean;
      language?: Language;
    }
  | { type: 'language'; language: Language }
  | { type: 'schedule'; schedule: LeagueSchedule }
  /** Its time can be read only beside the date that it moves. */
  | { type: 'move'; when: Facts };

const MAX_LENGTH = 500;
const OPENING =
  /^(?:(?:poker|new|create|start|show|join|leave|end|an?|the|our) )*(?:leagues?|standings?|leaderboard)(?: |$)/;
const BEFORE_NAME = new RegExp(String.raw`(?:\b(?:named|called)\s*)?(?=${QUOTATION_MARK.source})`, 'i');
const FILLER = new Set(['poker', 'league', 'leagues', 'the', 'our', 'me', 'please', 'now', 'thanks']);

type LeagueFacts = Facts & { ranksLosses?: true; founds?: true; reschedules?: true };
const say = phrase<LeagueFacts>;

const WORDS = [
  say('start an? ? leagues?|new', { founds: true }),
  say('start ? leagues?', { founds: true }),
  say('new|create', { founds: true }),
  say('schedule', { reschedules: true }),
  say('with|rank|ranking losses', { ranksLosses: true }),
  ...WEEKDAYS.map((weekday, index) => say(`${weekday}s`, { day: index + 1 })),
  say('on ? .*days', {}),
  say('every|each week', {}),
  say('leagues?|every|each|weekly', {}),
  ...VOCABULARY,
];

const wordsOf = (typed: string): string[] => tokensOf(plainText(typed)).map(({ text }) => text);

export function isLeagueCommand(typed: string): boolean {
  const unquoted = typed.slice(0, MAX_LENGTH).split(QUOTATION_MARK, 1)[0] ?? '';
  return OPENING.test(wordsOf(unquoted).join(' ').replace(/^\/ /, ''));
}

/** Throws a `Question` for what it cannot be sure of. */
export function parseLeagueCommand(typed: string, moment: Moment, t: Words = ENGLISH): LeagueCommand {
  if (typed.length > MAX_LENGTH) ask('command.read.tooLong');
  // Here, whatever is in quotes is a name.
  const { name, rest } = takeName(typed.replace(BEFORE_NAME, ' named '), t);
  const words = wordsOf(rest).filter((word) => !FILLER.has(word) && word !== '/');
  if (name === undefined && !/\bstart\b.*\bleague/.test(plainText(rest))) {
    const order = words.join(' ').replace(/^show (?=standing|leaderboard)/, '');
    if (order === '' || /\bshow\b.*\bleague/.test(plainText(rest))) return { type: 'about' };
    for (const type of Object.keys(PLAIN) as (keyof typeof PLAIN)[])
      if (new RegExp(`^(?:${PLAIN[type]})$`).test(order)) return { type };
  }
  if (words[0] === 'skip') ask('club.ask.skipTakesNoDate', { command: '/poker league skip' });

  const { founds, reschedules, ranksLosses, ...facts } = factsOf<LeagueFacts>(
    tokensOf(plainText(rest), t),
    WORDS,
  );
  const { language } = facts;
  const saysMore = Object.keys(facts).some((fact) => fact !== 'language' && fact !== 'wish');
  if (language && !saysMore && !(founds ?? reschedules ?? ranksLosses ?? name))
    return { type: 'language', language };
  if (facts.verb === 'move' || (reschedules && !founds && name === undefined)) {
    const others = Object.keys(facts).filter((fact) => ![...TIME_FACTS, 'verb', 'wish'].includes(fact));
    if (others.length > 0 || ranksLosses) ask('club.ask.onlyDayAndTime');
    if (facts.verb === 'move') return { type: 'move', when: facts };
    return { type: 'schedule', schedule: scheduleOf(facts, moment) ?? askForDay() };
  }
  if (facts.verb ?? !(founds ?? name ?? facts.day))
    ask('club.ask.howToFound', { command: '/poker league new' });
  if (facts.mode === 'practice' || (facts.bots ?? facts.withBots)) ask('club.ask.noBots');
  if (facts.visibility === 'organization') ask('club.ask.noVisibility');
  const { mode = facts.blinds ? 'cash' : 'tournament' } = facts;
  const table = LeagueGame.parse(gameOf({ ...facts, mode }, moment.zone));
  const schedule = scheduleOf(facts, moment);
  return {
    type: 'found',
    name: name ?? (language ? wordsIn(language) : t)('club.usualName'),
    table,
    schedule,
    ranksLosses: ranksLosses ?? false,
    language,
  };
}

const askForDay = (): never => ask('club.ask.weekdayAndTime', { example: 'every thursday at 17:00' });

function scheduleOf(facts: Facts, moment: Moment): LeagueSchedule | undefined {
  if (!TIME_FACTS.some((fact) => fact in facts)) return undefined;
  if (typeof facts.day !== 'number' || !facts.at) askForDay();
  const { startsAtMs = 0, endsAtMs, lastsMs, zone = 'UTC' } = timesOf(facts, moment);
  const start = DateTime.fromMillis(startsAtMs, { zone });
  const lengthMs = endsAtMs === undefined ? lastsMs : endsAtMs - startsAtMs;
  const minutes = lengthMs && Math.round(lengthMs / 60_000);
  if (minutes !== undefined && (minutes < 5 || minutes > 1440)) ask('club.ask.lengthOutOfRange');
  return {
    weekday: WEEKDAYS[start.weekday - 1] ?? askForDay(),
    time: start.toFormat('HH:mm'),
    zone,
    minutes,
  };
}
