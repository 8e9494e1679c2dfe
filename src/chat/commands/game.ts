import {
  DEFAULT_BLINDS,
  MAX_CHIPS,
  MAX_ENTRIES,
  MAX_SEATS,
  MIN_SEATS,
  TABLE_DEFAULTS,
  type CreateTableRequest,
} from '../../protocol/index.js';
import { optionsOf, type GameOptions } from './game-options.js';
import { ask } from './reading/question.js';
import { chipsOf, countOf, entryOf, type Blinds } from './reading/stakes.js';
import type { Facts } from './reading/vocabulary.js';
import type { Times } from './times.js';

/** The game that a command asks for. What it leaves out has the defaults of the HTTP API. */
export type Game = Blinds &
  Times &
  GameOptions &
  Pick<Facts, 'name' | 'language' | 'mode' | 'seats' | 'breakEverySeconds'> &
  Pick<
    CreateTableRequest,
    'bots' | 'entry' | 'speed' | 'levelSeconds' | 'maxEntries' | 'lateLevels' | 'reEntries' | 'bounty'
  >;

const USUAL_LATE_LEVELS = 3;
/** With one person, they make a field of fifty. */
const USUAL_TOURNAMENT_BOTS = 49;
const MAX_TOURNAMENT_BOTS = 100;
/** Whoever plays a field of bots wants to see it through. */
const PACE_WITH_BOTS = { speed: 'turbo', levelSeconds: 60 } as const;

export function gameOf(facts: Facts, ownZone?: string): Game {
  const game = facts.mode === 'tournament' ? tournamentOf(facts) : tableOf(facts);
  const { maxEntries = Infinity } = game;
  if ((facts.payouts?.length ?? 0) > maxEntries)
    ask('command.game.morePrizesThanEntries', { entries: maxEntries });
  return { ...game, ...optionsOf(facts, game.bigBlind, ownZone) };
}

function tableOf(facts: Facts): Game {
  const { blinds = DEFAULT_BLINDS, entry, loose, people } = facts;
  if (loose) {
    ask('command.game.looseNumber', { typed: loose.quote, asSeats: '6max' });
  }
  if (entry === 0)
    ask('command.game.howToPlayFree', { tournament: '/poker tournament free', practice: '/poker practice' });
  if (entry) ask('command.game.entryOnlyInTournament', { example: 'buy-in 200-1000' });
  const wantsBots = Boolean(facts.bots ?? facts.withBots);
  const { mode = wantsBots ? 'practice' : undefined } = facts;
  if (mode === 'cash' && wantsBots) ask('command.game.noBotsForCash');
  if (mode === 'practice' && (facts.startsInMs ?? facts.at)) ask('command.game.practiceStartsAtOnce');

  const seats = people ? countOf(people, MIN_SEATS, MAX_SEATS, 'seats') : facts.seats;
  if (facts.seats && seats && facts.seats !== seats)
    ask('command.game.whichSeats', { seats: facts.seats, other: seats });
  const bots = facts.bots && countOf(facts.bots, 1, MAX_SEATS - 1, 'bots');
  if (bots && seats && bots >= seats) ask('command.game.botsFillSeats', { bots, seats });
  return { ...blinds, mode, seats, bots };
}

function tournamentOf(facts: Facts): Game {
  const { mode, blinds, loose, seats, speed, levelSeconds, breakEverySeconds } = facts;
  if (blinds) ask('command.game.tournamentHasNoBlinds', { command: '/poker tournament 100 turbo' });
  if (loose && facts.entry !== undefined)
    ask('command.game.numberBesideEntry', { entry: facts.entry, typed: loose.quote, asSeats: '6max' });
  const named = loose ? entryOf(loose) : facts.entry;
  const wantsBots = Boolean(facts.bots ?? facts.withBots);
  if (wantsBots && named) ask('command.game.botsMakeItFree');
  const entry = wantsBots ? 0 : named;

  const { reEntries = facts.reEntry && 1 } = facts;
  const { lateLevels = facts.late || reEntries ? USUAL_LATE_LEVELS : undefined } = facts;
  const maxEntries = maxEntriesOf(facts, entry ?? TABLE_DEFAULTS.entry);
  const bots = wantsBots ? botsOf(facts, maxEntries) : undefined;
  const pace = wantsBots && !speed && !levelSeconds ? PACE_WITH_BOTS : { speed, levelSeconds };
  const terms = { entry, bounty: bountyOf(facts, entry), maxEntries, lateLevels, reEntries };
  return { ...DEFAULT_BLINDS, mode, seats, bots, breakEverySeconds, ...pace, ...terms };
}

/** Everyone who joins, as far as all their entries together can still be one amount. */
function maxEntriesOf({ people, maxEntries, oneTable, seats = MAX_SEATS }: Facts, entry: number): number {
  const wanted = people ? countOf(people, 2, MAX_ENTRIES, 'players') : maxEntries;
  if (maxEntries && wanted && maxEntries !== wanted)
    ask('command.game.whichEntries', { entries: maxEntries, other: wanted });
  if (oneTable && wanted && wanted > seats) ask('command.game.oneTableTooSmall', { seats, players: wanted });
  if (oneTable) return wanted ?? seats;
  return wanted ?? Math.max(seats, Math.min(MAX_ENTRIES, Math.floor(MAX_CHIPS / entry)));
}

function botsOf({ bots: typed }: Facts, maxEntries: number): number {
  if (!typed) return Math.min(USUAL_TOURNAMENT_BOTS, maxEntries - 1);
  const bots = countOf(typed, 1, MAX_TOURNAMENT_BOTS, 'bots');
  return bots < maxEntries ? bots : ask('command.game.botsFillEntries', { bots, entries: maxEntries });
}

function bountyOf({ bounty, beforeBounty, knockout }: Facts, named: number | undefined): number | undefined {
  if (beforeBounty && (named === undefined || bounty !== undefined)) {
    const { quote, text } = beforeBounty;
    ask('command.game.entryOrBounty', { typed: quote, asEntry: `entry ${text}`, asBounty: `bounty ${text}` });
  }
  const entry = named ?? TABLE_DEFAULTS.entry;
  const wanted = beforeBounty ? chipsOf(beforeBounty) : (bounty ?? (knockout && Math.ceil(entry / 2)));
  if (wanted === undefined) return undefined;
  if (entry === 0) ask('command.game.freeHasNoBounty');
  if (wanted > entry) ask('command.game.bountyTooHigh', { max: entry });
  return wanted;
}
