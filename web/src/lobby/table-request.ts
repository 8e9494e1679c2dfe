import type { Language } from '../../../src/language/index.js';
import {
  parseChips,
  TABLE_DEFAULTS,
  type AnteKind,
  type CreateTableRequest,
  type PokerGame,
  type Stakes,
  type TableMode,
} from '../../../src/protocol/index.js';
import { readFields, STAKES_FIELDS, type Field, type Texts } from '../shared/fields.js';
import { t } from '../shared/language/current.js';
import { field, row } from './number-fields.js';

export interface TableForm {
  mode: TableMode;
  game: PokerGame;
  size: 'one' | 'many';
  speed: 'normal' | 'turbo' | 'own';
  pace: 'live' | 'slow';
  /** When a slow game's clock runs. */
  zone: string;
  from: string;
  to: string;
  weekends: boolean;
  anteKind: AnteKind;
  openToAll: boolean;
  allowStraddle: boolean;
  allowRunItTwice: boolean;
  /** As a `datetime-local` input gives it. */
  startsAt: string;
  endsAt: string;
  name: string;
  /** Of the card in chat. Unless it is chosen, it is the host's. */
  language?: Language;
  levels: string;
  payouts: string;
  texts: Texts;
}

export const BLANK_FORM: TableForm = {
  mode: 'cash',
  game: 'holdem',
  size: 'one',
  speed: 'normal',
  pace: 'live',
  zone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  from: TABLE_DEFAULTS.slow.from,
  to: TABLE_DEFAULTS.slow.to,
  weekends: false,
  anteKind: 'each',
  openToAll: false,
  allowStraddle: false,
  allowRunItTwice: false,
  startsAt: '',
  endsAt: '',
  name: '',
  levels: '',
  payouts: '',
  texts: {},
};

export function isSlow({ mode, pace }: TableForm): boolean {
  return mode === 'cash' && pace === 'slow';
}

/** The rows of numbers that the form asks for: those in plain view, and those under "More options". */
export function fieldsOf(form: TableForm): Record<'main' | 'more', (readonly Field[])[]> {
  const { mode, size, speed } = form;
  const buyIns = row('seats', 'minBuyIn', 'maxBuyIn');
  const clocks = row('actionSeconds', 'timeBankSeconds');
  const bombPots = [{ ...field('bombPotEvery'), whenEmpty: t('lobby.form.neverPlaceholder') }];
  if (isSlow(form)) return { main: [STAKES_FIELDS, row('turnHours')], more: [buyIns, bombPots] };
  if (mode === 'cash') return { main: [STAKES_FIELDS], more: [buyIns, clocks, bombPots] };
  if (mode === 'practice') return { main: [STAKES_FIELDS, row('bots', 'seats')], more: [clocks, bombPots] };
  const many = size === 'many';
  const seats = many ? { ...field('seats'), label: t('lobby.number.seatsPerTable') } : field('seats');
  return {
    main: [
      row('entry', 'startingStack'),
      ...(many ? [row('maxEntries', 'bounty'), row('lateLevels', 'reEntries')] : []),
      ...(speed === 'own' ? [] : [STAKES_FIELDS]),
    ],
    more: [
      [seats, field('levelMinutes')],
      ...(many ? [row('breakEveryMinutes', 'breakMinutes')] : []),
      clocks,
    ],
  };
}

export function exampleLevels(): string {
  const ante = t('lobby.form.levels.anteWord');
  return `5/10\n10/20\n20/40 ${ante} 5\n50/100 ${ante} 10`;
}

/** `10/20`, `10-20 ante 5` or `1k/2k/250`. The reader's own word for an ante does as well. */
function readLevel(line: string): Stakes | null {
  const [smallBlind, bigBlind, ante = 0, ...rest] = line
    .toLowerCase()
    .replace(t('lobby.form.levels.anteWord').toLowerCase(), 'ante')
    // A Japanese keyboard gives ・ and ー for the slash and the hyphen.
    .split(/[,，、/／]?\s*(?:ante|ａｎｔｅ)|[/／・–－ー-]/)
    .map((typed) => parseChips(typed, t));
  return smallBlind && bigBlind && ante !== null && rest.length === 0 ? { smallBlind, bigBlind, ante } : null;
}

/** `50, 30, 20` or `５０％、３０％、２０％`. Null unless each is a whole number. */
function readShares(typed: string): number[] | null {
  const text = typed.normalize('NFKC').replace(/[、・]/g, ';');
  const parts = text.split(/(?:[\s;/%]|,(?!\d)|(?<!\d),)+/).filter(Boolean);
  // In `62,5 37,5` the commas are decimal marks, and in `50,30,20` they part the shares.
  const commasPart = parts.length === 1 || !t.number(0.5).includes(',');
  const shares = commasPart ? parts.flatMap((part) => part.split(',')) : parts;
  return shares.every((share) => /^\d+$/.test(share)) ? shares.map(Number) : null;
}

type Reading = { request: Partial<CreateTableRequest>; error?: never } | { request?: never; error: string };

function readStructure({ speed, levels: levelsText, payouts: payoutsText }: TableForm): Reading {
  const shares = readShares(payoutsText);
  if (!shares) return { error: t('lobby.error.prizes') };
  const payouts = shares.length > 0 ? shares : undefined;
  if (speed !== 'own') return { request: { speed, payouts } };

  const lines = levelsText.split(/[\r\n;；]/).filter((line) => line.trim() !== '');
  const levels = lines.map(readLevel);
  if (lines.length === 0 || levels.includes(null)) {
    const level = levels.indexOf(null) + 1 || 1;
    return { error: t('lobby.error.level', { level, anteWord: t('lobby.form.levels.anteWord') }) };
  }
  return { request: { ...levels[0], levels: levels.filter((level) => level !== null), payouts } };
}

/** Reads what was typed. Whether it makes a sound table is for the server to say. */
export function readForm(form: TableForm): Reading {
  const { mode, anteKind, openToAll, allowStraddle, startsAt } = form;
  const { main, more } = fieldsOf(form);
  const { amounts, error } = readFields([...main, ...more].flat(), form.texts);
  if (error) return { error };
  const structure = mode === 'tournament' ? readStructure(form) : { request: {} };
  if (!structure.request) return structure;

  const start = new Date(startsAt);
  const timed = startsAt !== '' && mode !== 'practice';
  if (timed && Number.isNaN(start.getTime())) return { error: t('lobby.error.startTime') };
  const end = form.endsAt === '' ? undefined : new Date(form.endsAt);
  if (Number.isNaN(end?.getTime())) return { error: t('lobby.error.endTime') };

  const { zone, from, to, weekends } = form;
  if (isSlow(form) && !(from && to)) return { error: t('lobby.error.clock') };

  const { turnHours, levelMinutes, breakEveryMinutes, breakMinutes = 0, ...numbers } = amounts;
  const request: Partial<CreateTableRequest> = {
    ...numbers,
    ...structure.request,
    conversationId: 'lobby',
    mode,
    game: form.game,
    anteKind,
    visibility: openToAll ? 'organization' : 'invited',
    allowStraddle: allowStraddle && mode !== 'tournament',
    allowRunItTwice: form.allowRunItTwice && mode !== 'tournament',
    levelSeconds: levelMinutes && levelMinutes * 60,
    breakEverySeconds: breakEveryMinutes && breakEveryMinutes * 60,
    breakSeconds: breakEveryMinutes ? breakMinutes * 60 : undefined,
    slow: isSlow(form) ? { turnHours, zone, from, to, weekends } : undefined,
    name: form.name.trim() || undefined,
    language: form.language,
    endsAt: end?.toISOString(),
    startsAt: timed ? start.toISOString() : undefined,
  };
  return { request };
}
