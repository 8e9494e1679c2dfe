import { MAX_ENTRIES, MAX_LEVELS } from '../../../protocol/index.js';
import { durationMs } from './durations.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import { chipsOf, countOf } from './stakes.js';
import type { Token } from './tokens.js';

/** What only a tournament can have. */
export interface TournamentFacts {
  speed?: 'turbo';
  /** A sit-and-go takes no more people than it has seats. */
  oneTable?: true;
  maxEntries?: number;
  levelSeconds?: number;
  /** Each of these three may be asked for without its number. */
  late?: true;
  lateLevels?: number;
  reEntry?: true;
  reEntries?: number;
  knockout?: true;
  bounty?: number;
  /** The 50 of "50 bounty", which may also be the entry of a tournament with bounties. */
  beforeBounty?: Token;
  breakEverySeconds?: 0;
}

type Said = TournamentFacts & { mode?: 'tournament'; entry?: number };

export const ENTRY = 'entry|buyin';
export const SEATS = 'max|seats?|seater|handed';
export const PEOPLE = 'players?|people';
/** Anything that does not say what the number before it counts. */
export const NO_LABEL = `(?!${SEATS}|${PEOPLE}|${ENTRY}|entries|entrants|buy|chips?|bots?|bounty|re$|reentries|rebuys|min|sec|<slash>|<dash>|<pause>).*`;

const LEVEL_SECONDS = { min: 10, max: 86_400 };
/** More is likelier to be the entry, as in "tournament 100 rebuys". */
const MAX_RE_ENTRIES = 10;
const LATE_ENTRY = 'entry|entries|reg|registration';

function say(pattern: string, meaning: Said | ((...values: Token[]) => Said | undefined)): Phrase<Said> {
  return phrase<Said>(pattern, (...values: Token[]) => {
    const facts = typeof meaning === 'function' ? meaning(...values) : meaning;
    return facts && { mode: 'tournament', ...facts };
  });
}

function levelsOf(duration: string): Said {
  const levelSeconds = Math.round(durationMs(duration) / 1000);
  if (levelSeconds < LEVEL_SECONDS.min || levelSeconds > LEVEL_SECONDS.max)
    ask('command.tournament.levelOutOfRange', { min: LEVEL_SECONDS.min });
  return { levelSeconds };
}

function reEntries(amount: Token): Said {
  if (chipsOf(amount) > MAX_RE_ENTRIES)
    ask('command.tournament.tooManyReEntries', {
      max: MAX_RE_ENTRIES,
      typed: amount.quote,
      asEntry: `entry ${amount.text}`,
    });
  return { reEntries: chipsOf(amount) };
}

const oneReEntry = ({ text }: Token): Said | undefined => (text === '1' ? { reEntries: 1 } : undefined);
const lateLevels = (amount: Token): Said => ({
  lateLevels: countOf(amount, 1, MAX_LEVELS, 'lateLevels'),
});
const bounty = (amount: Token): Said => ({ bounty: chipsOf(amount) });

export const TOURNAMENT_WORDS: Phrase<Said>[] = [
  say('tournament|tourney|mtt', {}),
  say('sng', { oneTable: true }),
  say('sit and|n go', { oneTable: true }),
  say('sit go', { oneTable: true }),
  // By themselves these words ask for no tournament.
  phrase<Said>('one|single table', { oneTable: true }),
  say('turbo', { speed: 'turbo' }),
  say('freeroll', { entry: 0 }),
  say('no breaks?', { breakEverySeconds: 0 }),
  say('<amount> entries|entrants', (amount) => ({ maxEntries: countOf(amount, 2, MAX_ENTRIES, 'entries') })),

  say('<duration> levels?', ({ text }) => levelsOf(text)),
  say('levels of <duration>', ({ text }) => levelsOf(text)),
  say('<amount> min|minutes? levels?', (amount) => levelsOf(`${chipsOf(amount)} min`)),
  say('<amount> sec|seconds? levels?', (amount) => levelsOf(`${chipsOf(amount)} sec`)),
  say('<amount> levels?', ({ text }) => (text.endsWith('m') ? levelsOf(text) : undefined)),

  ...['late', `late ${LATE_ENTRY}`].flatMap((late) => [
    say(`${late} <amount> levels?`, lateLevels),
    say(`${late} for <amount> levels?`, lateLevels),
  ]),
  say(`late ${LATE_ENTRY}`, { late: true }),
  say('late', { late: true }),

  say('<amount> re entries|buys', reEntries),
  say('<amount> reentries|rebuys', reEntries),
  say('<amount> re entry|buy', oneReEntry),
  say('<amount> reentry|rebuy', oneReEntry),
  say('re entry|entries|buys?', { reEntry: true }),
  say('reentry|reentries|rebuys?', { reEntry: true }),

  say(`bounty <amount> ? ${NO_LABEL}`, bounty),
  say('bounty of <amount>', bounty),
  say('<amount> bounty ? (?!of|<amount>).*', (beforeBounty) => ({ beforeBounty })),
  say('bounty|bounties|knockout|ko', { knockout: true }),
];
