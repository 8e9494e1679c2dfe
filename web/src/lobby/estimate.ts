import {
  DEFAULT_BLINDS,
  levelsOf,
  MAX_SEATS,
  presetLevels,
  TABLE_DEFAULTS,
  type CreateTableRequest,
} from '../../../src/protocol/index.js';
import { t } from '../shared/language/current.js';
import { formatSpan } from '../shared/words.js';

/** The organizers' rule of thumb: play ends in the level at which all the chips come to this many big blinds. */
const BIG_BLINDS_AT_THE_END = 20;
const ROUNDED_TO_SECONDS = 300;
const SMALLER_FIELDS = [10, 50, 200];

type Request = Partial<CreateTableRequest>;

/** About how long a tournament of that many entries takes, breaks included. */
export function estimateSeconds(request: Request, entries: number): number {
  const { smallBlind, bigBlind } = { ...DEFAULT_BLINDS, ...request };
  const {
    speed = 'normal',
    levels = presetLevels(speed, { smallBlind, bigBlind, ante: 0 }, 'each'),
    startingStack = TABLE_DEFAULTS.startingBigBlinds * bigBlind,
    levelSeconds = TABLE_DEFAULTS.levelSeconds[speed],
    breakEverySeconds = 0,
    breakSeconds = 0,
  } = request;
  const last = levelsOf({ levels, startingStack }, entries).findIndex(
    (level) => level.bigBlind * BIG_BLINDS_AT_THE_END >= entries * startingStack,
  );
  const played = (last + 1) * levelSeconds;
  const breaks = breakEverySeconds > 0 ? Math.ceil(played / breakEverySeconds) - 1 : 0;
  return Math.ceil((played + breaks * breakSeconds) / ROUNDED_TO_SECONDS) * ROUNDED_TO_SECONDS;
}

/** Nobody knows how many will come, so it also tells of smaller fields. */
export function estimateInWords(request: Request): string {
  const most = request.maxEntries ?? request.seats ?? MAX_SEATS;
  const sizes = [...SMALLER_FIELDS.filter((size) => size * 2 <= most).slice(-2), most];
  const lengths = sizes.map((players, index) =>
    t(index === 0 ? 'lobby.estimate.firstLength' : 'lobby.estimate.furtherLength', {
      duration: formatSpan(estimateSeconds(request, players)),
      players,
    }),
  );
  return t('lobby.estimate', { lengths: t.list(lengths) });
}
