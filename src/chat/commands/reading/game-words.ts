import { MAX_BOMB_POT_EVERY, type PokerGame } from '../../../protocol/index.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import { countOf } from './stakes.js';
import type { Token } from './tokens.js';

/** Which poker is dealt, and its extras. */
export interface GameFacts {
  game?: PokerGame;
  allowRunItTwice?: boolean;
  bombPotEvery?: number;
  /** They are wanted, perhaps with no word on how often. */
  bombPots?: true;
}

const say = phrase<GameFacts>;

const HOLDEM = "hold'?em|nlhe?|texas";
const OMAHA = 'omaha|plo';
const TWICE = ['run|running it twice', 'run|running twice', 'rit'];
const BOMB_POTS = ['bomb pots?', 'bombpots?|bombs?'];

const onlyHigh = (): never => ask('command.variant.omahaHighOnly');
const howOften = (): never => ask('command.variant.bombPotsByHands', { example: 'bomb pot every 10 hands' });
const every = (amount: Token): GameFacts => ({
  bombPots: true,
  bombPotEvery: countOf(amount, 1, MAX_BOMB_POT_EVERY, 'hands'),
});

export const GAME_WORDS: Phrase<GameFacts>[] = [
  say(`no limit ${OMAHA}`, () => ask('command.variant.omahaIsPotLimit')),
  say(`pot limit ${HOLDEM}`, () => ask('command.variant.holdemIsNoLimit')),
  say(`${OMAHA} hi|high lo|low`, onlyHigh),
  say(`${OMAHA} hi|high <slash> lo|low`, onlyHigh),
  say(`${OMAHA} hilo`, onlyHigh),
  // "plo8" names another game, where "plo 8" and "plo5/10" do not.
  say(`${OMAHA} <amount>`, ({ quote }) => {
    if (!/^\p{L}+[4568]$/u.test(quote)) return undefined;
    return quote.includes('4') ? { game: 'omaha' } : onlyHigh();
  }),
  say(`${OMAHA} hi|high`, { game: 'omaha' }),
  say(OMAHA, { game: 'omaha' }),
  say('pot limit', { game: 'omaha' }),
  say(HOLDEM, { game: 'holdem' }),

  ...TWICE.flatMap((label) => [
    say(`no|without ${label}`, { allowRunItTwice: false }),
    say(`allow ${label}`, { allowRunItTwice: true }),
    say(`${label} allowed`, { allowRunItTwice: true }),
    say(label, { allowRunItTwice: true }),
  ]),

  ...BOMB_POTS.flatMap((label) => [
    say(`no|without ${label}`, { bombPotEvery: 0 }),
    say(`${label} every|each hand`, { bombPots: true, bombPotEvery: 1 }),
    say(`${label} every <amount> hands?`, every),
    say(`${label} every <amount> st|nd|rd|th hand`, every),
    say(`${label} every <amount> ? (?!<slash>|<dash>).*`, every),
    say(`${label} every|each <duration>`, howOften),
    say(`${label} every|each orbit|round|hour`, howOften),
    say(label, { bombPots: true }),
  ]),
];
