import {
  ACTION_SECONDS,
  MAX_CHIPS,
  TIME_BANK_SECONDS,
  TURN_HOURS,
  type CreateTableRequest,
  type SlowRequest,
} from '../../protocol/index.js';
import { ask } from './reading/question.js';
import type { Size } from './reading/table-words.js';
import type { TimeOfDay } from './reading/time-words.js';
import type { Facts } from './reading/vocabulary.js';
import { zoneOf } from './times.js';

type Options<Key extends keyof CreateTableRequest> = Partial<Pick<CreateTableRequest, Key>>;
type ChipOptions = Options<
  'ante' | 'anteKind' | 'allowStraddle' | 'minBuyIn' | 'maxBuyIn' | 'startingStack' | 'payouts'
>;
type ClockOptions = Options<'actionSeconds' | 'timeBankSeconds' | 'slow'>;

type DealOptions = Options<'game' | 'allowRunItTwice' | 'bombPotEvery'>;

export type GameOptions = DealOptions & ChipOptions & ClockOptions & Options<'visibility'>;

const HOUR_SECONDS = 3600;
const USUAL_BOMB_POT_EVERY = 10;

/** What a command says beyond the kind of game, its stakes and its times. */
export function optionsOf(facts: Facts, bigBlind: number, ownZone: string | undefined): GameOptions {
  return {
    ...dealOptionsOf(facts),
    ...chipOptionsOf(facts, bigBlind),
    ...clockOptionsOf(facts, ownZone),
    visibility: facts.visibility,
  };
}

function dealOptionsOf(facts: Facts): DealOptions {
  const { mode, game, allowRunItTwice, bombPots, bombPotEvery = bombPots && USUAL_BOMB_POT_EVERY } = facts;
  if (bombPots && !bombPotEvery) ask('command.option.bombPotsOrNot');
  if (mode === 'tournament' && allowRunItTwice) ask('command.option.tournamentRunsOnce');
  if (mode === 'tournament' && bombPots) ask('command.option.tournamentHasNoBombPots');
  return { game: game === 'omaha' ? game : undefined, allowRunItTwice, bombPotEvery };
}

function chipOptionsOf(facts: Facts, bigBlind: number): ChipOptions {
  const { anteKind, ante = anteKind && bigBlind, allowStraddle, payouts } = facts;
  if (ante && ante > bigBlind) ask('command.option.anteTooHigh', { bigBlind });
  const chipsIn = (size: Size | undefined): number | undefined => {
    const chips = size && size.count * (size.inBigBlinds ? bigBlind : 1);
    if (chips && chips > MAX_CHIPS) ask('command.amount.tooManyChips');
    return chips && chips < bigBlind
      ? ask('command.option.lessThanBigBlind', { chips, example: `${chips}bb` })
      : chips;
  };
  if (facts.mode === 'tournament') {
    if (facts.minBuyIn ?? facts.maxBuyIn)
      ask('command.option.tournamentHasOneEntry', { command: '/poker tournament 100' });
    if (allowStraddle) ask('command.option.tournamentHasNoStraddle');
    return { ante, anteKind, startingStack: chipsIn(facts.startingStack), payouts };
  }
  if (facts.startingStack) ask('command.option.stackOnlyInTournament', { example: 'buy-in 200-1000' });
  const [minBuyIn, maxBuyIn] = [chipsIn(facts.minBuyIn), chipsIn(facts.maxBuyIn)];
  if (minBuyIn && maxBuyIn && minBuyIn > maxBuyIn)
    ask('command.option.leastBuyInFirst', { example: 'buy-in 200-1000' });
  return { ante, anteKind, allowStraddle, minBuyIn, maxBuyIn };
}

function clockOptionsOf(facts: Facts, ownZone: string | undefined): ClockOptions {
  const { turnSeconds, timeBankSeconds } = facts;
  if (facts.slow ?? (turnSeconds ?? 0) >= HOUR_SECONDS) return { slow: slowOf(facts, ownZone) };
  if (facts.clockHours ?? facts.weekends !== undefined)
    ask('command.option.hoursOnlyWhenSlow', { word: 'slow' });
  if (!isWithin(turnSeconds, ACTION_SECONDS))
    ask('command.option.turnOutOfRange', { min: ACTION_SECONDS.min, max: ACTION_SECONDS.max });
  if (!isWithin(timeBankSeconds, TIME_BANK_SECONDS))
    ask('command.option.bankOutOfRange', { max: TIME_BANK_SECONDS.max });
  return { actionSeconds: turnSeconds, timeBankSeconds };
}

function slowOf(facts: Facts, ownZone: string | undefined): SlowRequest {
  const { mode, turnSeconds, clockHours, weekends } = facts;
  if (mode === 'tournament') ask('command.option.tournamentNeverSlow');
  if (facts.timeBankSeconds) ask('command.option.slowHasNoBank');
  if (facts.until ?? facts.to)
    ask('command.option.clockHoursOrEnd', { asClock: 'clock 08:00-20:00', asEnd: 'for 5 days' });
  const turnHours = turnSeconds && turnSeconds / HOUR_SECONDS;
  if (!isWithin(turnHours, TURN_HOURS))
    ask('command.option.slowTurnOutOfRange', {
      min: TURN_HOURS.min,
      max: TURN_HOURS.max,
      example: '2 hour turns',
    });
  const [from, to] = clockHours?.map(timeText) ?? [];
  if (from && to && to <= from && clockHours?.[1].eitherHalf)
    ask('command.option.hoursAmbiguous', { example: 'clock 09:00-17:00' });
  const zone =
    zoneOf(facts.zone, ownZone) ??
    ask('command.option.slowNeedsZone', { command: '/poker slow Europe/Berlin' });
  if (/^utc[+-]/.test(zone)) ask('command.option.slowZoneByCity');
  return { zone, turnHours, from, to, weekends };
}

function isWithin(value: number | undefined, { min, max }: { min: number; max: number }): boolean {
  return value === undefined || (Number.isInteger(value) && value >= min && value <= max);
}

function timeText({ hour, minute }: TimeOfDay): string {
  return [hour, minute].map((part) => String(part).padStart(2, '0')).join(':');
}
