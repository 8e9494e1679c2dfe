import {
  ACTION_SECONDS,
  MAX_BOMB_POT_EVERY,
  MAX_CHIPS,
  MAX_ENTRIES,
  MAX_LEVELS,
  MAX_SEATS,
  MIN_SEATS,
  TABLE_DEFAULTS,
  TIME_BANK_SECONDS,
  TURN_HOURS,
} from '../../../src/protocol/index.js';
import type { Field } from '../shared/fields.js';
import { t } from '../shared/language/current.js';

const chips = { min: 1, max: MAX_CHIPS };
const NUMBERS = {
  seats: { initial: MAX_SEATS, min: MIN_SEATS, max: MAX_SEATS },
  bots: { initial: TABLE_DEFAULTS.bots, min: 0, max: MAX_SEATS - 1 },
  entry: { initial: TABLE_DEFAULTS.entry, ...chips, min: 0 },
  startingStack: chips,
  levelMinutes: { min: 1, max: 1440 },
  maxEntries: { initial: 200, min: MIN_SEATS, max: MAX_ENTRIES },
  bounty: { initial: 0, ...chips, min: 0 },
  lateLevels: { initial: 0, min: 0, max: MAX_LEVELS },
  reEntries: { initial: 0, min: 0, max: 100 },
  breakEveryMinutes: { initial: TABLE_DEFAULTS.breakEverySeconds / 60, min: 0, max: 1440 },
  breakMinutes: { initial: TABLE_DEFAULTS.breakSeconds / 60, min: 1, max: 1440 },
  actionSeconds: ACTION_SECONDS,
  timeBankSeconds: { initial: 0, ...TIME_BANK_SECONDS },
  turnHours: { initial: TABLE_DEFAULTS.slow.turnHours, ...TURN_HOURS },
  minBuyIn: chips,
  maxBuyIn: chips,
  bombPotEvery: { min: 0, max: MAX_BOMB_POT_EVERY },
};

export function field(key: keyof typeof NUMBERS): Field {
  return { key, label: t(`lobby.number.${key}`), ...NUMBERS[key] };
}

export function row(...keys: (keyof typeof NUMBERS)[]): Field[] {
  return keys.map(field);
}

/** These have a label that does not fit a refusal, or are asked for in other units than the server's. */
const RENAMED = [
  'name',
  'entry',
  'bounty',
  'reEntries',
  'slow',
  'levels',
  'levelSeconds',
  'breakEverySeconds',
  'breakSeconds',
] as const;

/** What the form calls a field of the API. */
export function labelOf(name: string): string | undefined {
  const [head = '', index, part] = name.split('.');
  const position = Number(index) + 1;
  if (head === 'payouts')
    return index ? t('lobby.refused.prize', { place: position }) : t('lobby.refused.prizes');
  if (head === 'levels' && part) return t('lobby.refused.partOfLevel', { level: position, part });
  if (head === 'levels' && index) return t('lobby.refused.level', { level: position });
  const renamed = RENAMED.find((each) => each === head);
  if (renamed) return t(`lobby.refused.${renamed}`);
  return Object.hasOwn(NUMBERS, head) ? field(head as keyof typeof NUMBERS).label : undefined;
}
