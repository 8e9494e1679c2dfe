import type { FieldTerms, TableOpening, TournamentTerms } from '../../engine/index.js';
import { say } from '../../language/index.js';
import { invalidField } from '../../platform/index.js';
import {
  MAX_CHIPS,
  presetLevels,
  TABLE_DEFAULTS as DEFAULTS,
  type CreateTableRequest,
  type Stakes,
  type TableMode,
  type TableRules,
} from '../../protocol/index.js';
import { endOf, startOf } from './game-times.js';
import { slowRulesOf } from './slow-rules.js';

const MIN_STARTING_BIG_BLINDS = 5;
const MIN_SECONDS_BETWEEN_BREAKS = 10;

const ONLY_IN_MODE: [TableMode, (keyof CreateTableRequest)[]][] = [
  ['practice', ['bots']],
  [
    'tournament',
    [
      'entry',
      'startingStack',
      'speed',
      'levels',
      'levelSeconds',
      'payouts',
      'maxEntries',
      'lateLevels',
      'reEntries',
      'bounty',
      'breakEverySeconds',
      'breakSeconds',
    ],
  ],
];

/** Fills in the defaults, and refuses options that are each valid but make no game together. */
export function openingOf(request: CreateTableRequest, hostId: string, atMs: number): TableOpening {
  for (const [mode, fields] of ONLY_IN_MODE) {
    const stray = fields.find((field) => request.mode !== mode && request[field] !== undefined);
    if (stray) throw invalidField(stray, say('refusal.option.needsMode', { mode }));
  }
  checkStakes(request);
  const bots = botsOf(request);
  const tournament = request.mode === 'tournament' ? termsOf(request) : undefined;
  const field = tournament && fieldTermsOf(request, tournament);
  const { mode, smallBlind, bigBlind, anteKind, allowStraddle, nextDealSeconds, timeBankSeconds } = request;
  const rules: TableRules = {
    mode,
    chairs: Math.min(request.seats, request.maxEntries ?? Infinity),
    smallBlind,
    bigBlind,
    ante: tournament?.levels[0]?.ante ?? request.ante,
    anteKind,
    allowStraddle,
    ...(tournament ? { minBuyIn: tournament.entry, maxBuyIn: tournament.entry } : buyInRangeOf(request)),
    actionSeconds:
      request.actionSeconds ?? (bots ? DEFAULTS.actionSecondsAgainstBots : DEFAULTS.actionSeconds),
    nextDealSeconds,
    ...(timeBankSeconds && { timeBankSeconds }),
    ...slowRulesOf(request),
    ...gameRulesOf(request),
  };
  const start = startOf(request, atMs);
  return {
    hostId,
    rules,
    atMs,
    bots,
    name: request.name,
    start,
    endsAtMs: endOf(request, start?.atMs, atMs),
    ...(field ? { field } : { tournament }),
  };
}

/** `path` is put before the name of a field that is wrong. */
export function checkStakes({ smallBlind, bigBlind, ante }: Stakes, path = ''): void {
  if (smallBlind > bigBlind)
    throw invalidField(`${path}smallBlind`, say('refusal.option.aboveBigBlind', { bigBlind }));
  if (ante > bigBlind) throw invalidField(`${path}ante`, say('refusal.option.aboveBigBlind', { bigBlind }));
}

/** A rule that is as usual is left out, so that such a table is stored as every release can read it. */
function gameRulesOf({
  mode,
  game = 'holdem',
  allowRunItTwice,
  bombPotEvery,
}: CreateTableRequest): Partial<TableRules> {
  if (mode === 'tournament' && allowRunItTwice)
    throw invalidField('allowRunItTwice', say('refusal.option.runItTwiceTournament'));
  if (mode === 'tournament' && bombPotEvery)
    throw invalidField('bombPotEvery', say('refusal.option.bombPotTournament'));
  return {
    ...(game !== 'holdem' && { game }),
    ...(allowRunItTwice && { allowRunItTwice }),
    ...(bombPotEvery && { bombPotEvery }),
  };
}

function buyInRangeOf({ bigBlind, ...request }: CreateTableRequest): { minBuyIn: number; maxBuyIn: number } {
  const minBuyIn =
    request.minBuyIn ?? Math.min(DEFAULTS.minBuyInBigBlinds * bigBlind, request.maxBuyIn ?? MAX_CHIPS);
  const maxBuyIn =
    request.maxBuyIn ?? Math.max(Math.min(DEFAULTS.maxBuyInBigBlinds * bigBlind, MAX_CHIPS), minBuyIn);
  if (maxBuyIn < minBuyIn)
    throw invalidField('maxBuyIn', say('refusal.option.belowLeastBuyIn', { minBuyIn }));
  return { minBuyIn, maxBuyIn };
}

function botsOf({
  mode,
  seats,
  bots = Math.min(DEFAULTS.bots, seats - 1),
}: CreateTableRequest): number | undefined {
  if (mode !== 'practice') return undefined;
  if (bots >= seats) throw invalidField('bots', say('refusal.option.tooManyBots', { seats }));
  return bots;
}

function termsOf(request: CreateTableRequest): TournamentTerms {
  const { bigBlind, speed = 'normal', levels, payouts } = request;
  const startingStack = request.startingStack ?? Math.min(DEFAULTS.startingBigBlinds * bigBlind, MAX_CHIPS);
  if (startingStack < MIN_STARTING_BIG_BLINDS * bigBlind) {
    throw invalidField(
      'startingStack',
      say('refusal.option.stackTooSmall', {
        bigBlinds: MIN_STARTING_BIG_BLINDS,
        chips: MIN_STARTING_BIG_BLINDS * bigBlind,
      }),
    );
  }
  if (levels) checkLevels(levels, request);
  if (payouts) checkPayouts(payouts, request);
  return {
    entry: request.entry ?? DEFAULTS.entry,
    startingStack,
    levels: levels ?? presetLevels(speed, request, request.anteKind),
    levelSeconds: request.levelSeconds ?? DEFAULTS.levelSeconds[speed],
    payouts: payouts ?? null,
  };
}

/** Undefined for a tournament that one table can run by itself. */
function fieldTermsOf(request: CreateTableRequest, terms: TournamentTerms): FieldTerms | undefined {
  const { seats, maxEntries = seats, lateLevels = 0, reEntries = 0, bounty = 0 } = request;
  const { breakEverySeconds = DEFAULTS.breakEverySeconds, breakSeconds = DEFAULTS.breakSeconds } = request;
  if (bounty > terms.entry)
    throw invalidField('bounty', say('refusal.option.bountyAboveEntry', { entry: terms.entry }));
  if (reEntries > 0 && lateLevels === 0)
    throw invalidField('reEntries', say('refusal.option.reEntriesNeedLateEntry'));
  if (breakEverySeconds === 0 && request.breakSeconds !== undefined)
    throw invalidField('breakSeconds', say('refusal.option.breakLengthWithoutBreaks'));
  if (breakEverySeconds > 0 && breakEverySeconds < MIN_SECONDS_BETWEEN_BREAKS)
    throw invalidField(
      'breakEverySeconds',
      say('refusal.option.breaksTooOften', { seconds: MIN_SECONDS_BETWEEN_BREAKS }),
    );
  const wantsBreaks = Boolean(request.breakEverySeconds ?? request.breakSeconds);
  if (maxEntries <= seats && lateLevels === 0 && bounty === 0 && !wantsBreaks) return undefined;
  if (terms.entry * maxEntries > MAX_CHIPS)
    throw invalidField('entry', say('refusal.option.prizePoolTooLarge', { maxEntries, most: MAX_CHIPS }));
  return { ...terms, maxEntries, lateLevels, reEntries, bounty, breakEverySeconds, breakSeconds };
}

function checkLevels(levels: Stakes[], table: Stakes): void {
  levels.forEach((level, index) => {
    const before = levels[index - 1];
    for (const field of ['smallBlind', 'bigBlind', 'ante'] as const) {
      const path = `levels.${index}.${field}`;
      if (before && level[field] < before[field])
        throw invalidField(path, say('refusal.option.levelFalls', { before: before[field] }));
      // A table's ante is 0 when it is not given.
      if (!before && table[field] > 0 && level[field] !== table[field]) {
        throw invalidField(path, say('refusal.option.firstLevelDiffers', { field, amount: table[field] }));
      }
    }
    checkStakes(level, `levels.${index}.`);
  });
}

function checkPayouts(payouts: number[], { seats, maxEntries }: CreateTableRequest): void {
  if (maxEntries !== undefined && payouts.length > maxEntries)
    throw invalidField(
      `payouts.${maxEntries}`,
      say('refusal.option.morePrizesThanEntries', { entries: maxEntries }),
    );
  if (maxEntries === undefined && payouts.length > seats)
    throw invalidField(`payouts.${seats}`, say('refusal.option.morePrizesThanSeats', { seats }));
  const rise = payouts.findIndex((share, index) => share > (payouts[index - 1] ?? share));
  if (rise >= 0) throw invalidField(`payouts.${rise}`, say('refusal.option.prizeRises'));
  const total = payouts.reduce((sum, share) => sum + share);
  if (total !== 100)
    throw invalidField('payouts', say('refusal.option.prizesTotal', { sum: payouts.join(' + '), total }));
}
