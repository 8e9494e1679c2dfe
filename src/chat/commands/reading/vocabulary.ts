import { MAX_SEATS, MIN_SEATS } from '../../../protocol/index.js';
import { CLOCK_WORDS, type ClockFacts } from './clock-words.js';
import { GAME_WORDS, type GameFacts } from './game-words.js';
import { LANGUAGE_WORDS, type LanguageFacts } from './language-words.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import { blindsOf, chipsOf, countOf, entryOf, type Blinds } from './stakes.js';
import { TABLE_WORDS, type TableFacts } from './table-words.js';
import { isMinutes, isUpTo, TIME_WORDS, type TimeFacts } from './time-words.js';
import type { Token } from './tokens.js';
import {
  ENTRY,
  NO_LABEL,
  PEOPLE,
  SEATS,
  TOURNAMENT_WORDS,
  type TournamentFacts,
} from './tournament-words.js';

const VERBS = ['tables', 'balance', 'leave', 'start', 'close', 'move', 'post', 'invite', 'help'] as const;

/** All that a command can say, in whatever order. */
export interface Facts extends TournamentFacts, TimeFacts, TableFacts, ClockFacts, GameFacts, LanguageFacts {
  verb?: (typeof VERBS)[number];
  mode?: 'cash' | 'practice' | 'tournament';
  blinds?: Blinds;
  entry?: number;
  /** A number with no word to say what it counts. */
  loose?: Token;
  seats?: number;
  /** The seats of a table, or the most entries that a tournament takes. */
  people?: Token;
  withBots?: true;
  bots?: Token;
  name?: string;
  /** Something like `@channel`, whose people we cannot list. */
  group?: true;
  /** Words that ask for a table without saying which, such as "new game". */
  wish?: true;
}

/** Slack's and Teams' adapters leave a bare `@` where a channel or a group was mentioned. */
const GROUP = /^@(?:channel|here|everyone|all|team)?$/;

const blinds = (small: Token, _stroke: Token, big: Token): Facts => ({ blinds: blindsOf(small, big) });
const entry = (amount: Token): Facts => ({ entry: entryOf(amount) });
const seats = (amount: Token): Facts => ({ seats: countOf(amount, MIN_SEATS, MAX_SEATS, 'seats') });
const say = phrase<Facts>;

/** The first that fits is taken, so a phrase stands above any shorter one that it begins with. */
export const VOCABULARY: Phrase<Facts>[] = [
  ...GAME_WORDS,
  ...TABLE_WORDS,
  ...CLOCK_WORDS,
  say('start an?|new', { wish: true }),
  say('move|reschedule|postpone to', { verb: 'move' }),
  say('postpone until|till?', { verb: 'move' }),
  say('reschedule|postpone', { verb: 'move' }),
  say('cancel', { verb: 'close' }),
  ...VERBS.map((verb) => say(verb, { verb })),
  say('cash out', { verb: 'leave' }),

  say('cash', { mode: 'cash' }),
  say('practi[cs]e', { mode: 'practice' }),
  say('bots', { withBots: true }),
  say('<amount> bots?', (bots) => ({ bots })),
  ...TOURNAMENT_WORDS,
  say(`free ${ENTRY}`, { entry: 0 }),
  say('free', { entry: 0 }),

  say('<amount> <slash|dash|pause> <amount>', blinds),
  say('at|for <amount> <slash> <amount>', blinds),

  say(`<amount> ${SEATS}`, seats),
  say(`for <amount> ${SEATS}`, seats),
  ...['', 'for ', 'max ', 'up to '].map((before) =>
    say(`${before}<amount> ${PEOPLE}`, (people) => ({ people })),
  ),
  say('seats <amount> ? (?!<slash>|<dash>).*', seats),
  say('heads up', { seats: 2 }),
  say('headsup|hu', { seats: 2 }),
  say('for <amount>', (amount) =>
    isUpTo(amount, MAX_SEATS) ? ask('command.read.seatsOrEntry', { count: chipsOf(amount) }) : undefined,
  ),

  say(`${ENTRY} <amount>`, entry),
  say(`${ENTRY} of <amount>`, entry),
  say('buy in <amount>', entry),
  say('buy in of <amount>', entry),
  say(`<amount> ${ENTRY}|chips?`, entry),
  say('<amount> buy in', entry),

  ...TIME_WORDS,
  ...LANGUAGE_WORDS,
  say(`<amount> <amount> ${NO_LABEL}`, (first, second) =>
    ask('command.read.twoLooseNumbers', {
      first: first.quote,
      second: second.quote,
      asEntry: 'entry 250',
      asSeats: '8max',
    }),
  ),
  say('<amount>', (loose) =>
    isMinutes(loose)
      ? ask('command.read.minutesOrMillions', {
          typed: loose.quote,
          asWait: `in ${loose.text}`,
          asEntry: `entry ${loose.text}`,
        })
      : { loose },
  ),

  say('<mention>', ({ text, quote }) =>
    GROUP.test(text) ? { group: true } : ask('command.read.unknownPerson', { typed: quote }),
  ),

  say('<slash> poker', {}),
  say('no limit', {}),
  say('thank you', {}),
  say('new|game|play|poker|anyone|anybody|please|pls|plz|nl', { wish: true }),
  say(
    "an?|the|table|list|now|my|me|us|let'?s|with|and|for|against|vs|blinds|stakes|chips|normal|hi|hey|thanks|thx",
    {},
  ),
  say('<pause>', {}),
];
