import { parseChips } from '../../../protocol/index.js';
import { durationMs } from './durations.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import type { Token } from './tokens.js';
import { NO_LABEL } from './tournament-words.js';

export interface TimeOfDay {
  hour: number;
  minute: number;
  /** Such as 5:30, which is the afternoon to most people and the morning to some. */
  eitherHalf: boolean;
}

/** When a game starts and ends, as it was said. */
export interface TimeFacts {
  startsInMs?: number;
  at?: TimeOfDay;
  /** A number is a weekday, with Monday as 1. */
  day?: 'today' | 'tonight' | 'tomorrow' | number;
  until?: TimeOfDay;
  /** The end of "from 12:00 to 13:00", and the start of "move the game to 13:00". */
  to?: TimeOfDay;
  lastsMs?: number;
  zone?: string;
}

const MIN_SPAN_MS = 60_000;
export const MAX_SPAN_MS = 30 * 86_400_000;

const WEEKDAYS = [
  'mon(?:day)?',
  'tue(?:s|sday)?',
  'wed(?:nesday)?',
  'thu(?:rs?|rsday)?',
  'fri(?:day)?',
  'sat(?:urday)?',
  'sun(?:day)?',
];
const UNTIL = 'until|till?|ending|ends?';
const NAMED_TIMES = { 'noon|midday': 12, midnight: 0 };
const TIME_OF_DAY = /^(\d\d?)(?:[:.h](\d\d))? ?(?:([ap])\.?m\.?|(o'?clock))?$/;

function spanOf(
  { text }: Token,
  refusal: 'command.time.waitOutOfRange' | 'command.time.lengthOutOfRange',
): number {
  const ms = durationMs(text);
  return ms < MIN_SPAN_MS || ms > MAX_SPAN_MS ? ask(refusal) : ms;
}

export function timeOf({ text, quote }: Token): TimeOfDay {
  const [, hours, minutes, half, oClock] = TIME_OF_DAY.exec(text) ?? [];
  // A bare number may as well be an entry or a blind.
  if (hours === undefined || !(minutes ?? half ?? oClock)) return askForTime();
  const [hour, minute] = [Number(hours), Number(minutes ?? 0)];
  if (minute > 59 || hour > (half ? 12 : 23) || (half && hour === 0))
    ask('command.time.noTimeOfDay', { typed: quote });
  if (half) return { hour: (hour % 12) + (half === 'p' ? 12 : 0), minute, eitherHalf: false };
  return { hour, minute, eitherHalf: !hours.startsWith('0') && hour <= 12 };
}

const askForTime = (): never =>
  ask('command.time.howToWrite', { as24Hours: 'at 17:00', as12Hours: 'at 5pm', asWait: 'in 30 minutes' });
export const isMinutes = ({ text }: Token): boolean => /^\d+(?:[.,]\d\d?)? ?m$/.test(text);
export const isUpTo = ({ text, writer }: Token, max: number): boolean =>
  (parseChips(text, writer) ?? Infinity) <= max;
const delay = (wait: Token): TimeFacts => ({
  startsInMs: spanOf(wait, 'command.time.waitOutOfRange'),
});
const length = (span: Token): TimeFacts => ({
  lastsMs: spanOf(span, 'command.time.lengthOutOfRange'),
});
const at = (time: Token): TimeFacts => ({ at: timeOf(time) });
const until = (time: Token): TimeFacts => ({ until: timeOf(time) });
const say = phrase<TimeFacts>;

export const TIME_WORDS: Phrase<TimeFacts>[] = [
  say(`in|for <duration> <amount> ${NO_LABEL}`, (wait, amount) =>
    /h[a-z]*$/.test(wait.text) && isUpTo(amount, 59)
      ? ask('command.time.minutesOrEntry', {
          typed: amount.quote,
          asMinutes: `${amount.text} minutes`,
          asEntry: `entry ${amount.text}`,
        })
      : undefined,
  ),
  say('in <duration>', delay),
  say('in <amount>', (wait) => (isMinutes(wait) ? delay(wait) : askForTime())),
  say('for|lasting <duration> ? (?!levels?$).*', length),
  say('for|lasting <amount> ? (?!levels?$).*', (span) => (isMinutes(span) ? length(span) : undefined)),
  say('<duration>', ({ text }) =>
    ask('command.time.waitOrLength', { typed: text, asWait: `in ${text}`, asLength: `for ${text}` }),
  ),

  ...['', 'at|from '].map((before) =>
    say(`${before}<clock> <dash|pause> <clock>`, (from, _stroke, to) => ({ ...at(from), ...until(to) })),
  ),
  say('at|from <clock|amount|duration>', at),
  say('<clock>', at),
  say(`${UNTIL} <clock|amount|duration>`, until),
  say('to <clock|amount|duration>', (time) => ({ to: timeOf(time) })),
  say('ending|ends? at <clock|amount|duration>', until),
  say('<mention> <clock>', (sign, time) => (sign.text === '@' ? at(time) : undefined)),
  say(`<mention> <amount> ${NO_LABEL}`, (sign, hour) =>
    sign.text === '@' && isUpTo(hour, 24) ? askForTime() : undefined,
  ),
  ...Object.entries(NAMED_TIMES).flatMap(([word, hour]) => {
    const time = { hour, minute: 0, eitherHalf: false };
    return [
      say(`at|from ${word}`, { at: time }),
      say(word, { at: time }),
      say(`to ${word}`, { to: time }),
      say(`${UNTIL} ${word}`, { until: time }),
    ];
  }),

  ...(['today', 'tonight', 'tomorrow'] as const).map((day) => say(day, { day })),
  say('this evening', { day: 'tonight' }),
  ...WEEKDAYS.flatMap((name, index) => [
    say(name, { day: index + 1 }),
    say(`on|this ${name}`, { day: index + 1 }),
    say(`next ${name}`, () => ask('command.time.nextIsAmbiguous', { typed: 'Next' })),
  ]),
  say('starting|starts|to', {}),

  say('<zone> time', ({ text }) => ({ zone: text })),
  say('<zone>', ({ text }) => ({ zone: text })),
  say('[ecmp][sd]?t|[cew]es?t|bst|ist|jst|ae[sd]t', () => ask('command.time.zoneByCity')),
];
