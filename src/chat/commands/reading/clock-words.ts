import { durationMs } from './durations.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import { chipsOf } from './stakes.js';
import { isMinutes, timeOf, type TimeOfDay } from './time-words.js';
import type { Token } from './tokens.js';

/** How long people have to think. */
export interface ClockFacts {
  turnSeconds?: number;
  timeBankSeconds?: number;
  slow?: true;
  /** When a slow game's clock runs. */
  clockHours?: [from: TimeOfDay, to: TimeOfDay];
  weekends?: boolean;
}

const say = phrase<ClockFacts>;

/** A hyphen parts a number from its unit, as in "30-second turns". */
const UNITS = { 'secs?|seconds?': 1, 'mins?|minutes?': 60, 'hours?': 3600 };
const TURN = ['turn time|timer|clock', 'shot clock', 'turns?|clock|timer'];
const TIME_BANK = ['time bank', 'timebank|bank'];

/** "20s turns", "turns of 20 seconds" and "turn 20". */
function lasting(labels: string[], fact: 'turnSeconds' | 'timeBankSeconds'): Phrase<ClockFacts>[] {
  const span = ({ text }: Token): ClockFacts => ({ [fact]: durationMs(text) / 1000 });
  return labels.flatMap((label) => [
    ...[`# ${label}`, `# a|per ${label}`, `${label} #`, `${label} of #`].flatMap((pattern) => [
      say(pattern.replace('#', '<duration>'), span),
      ...Object.entries(UNITS).map(([unit, seconds]) =>
        say(pattern.replace('#', `<amount> ${unit}`), (count) => ({ [fact]: chipsOf(count) * seconds })),
      ),
      say(pattern.replace('#', '<amount>'), (count) => (isMinutes(count) ? span(count) : undefined)),
    ]),
    say(`${label} <amount> ? (?!<slash>|<dash>).*`, (count) => ({ [fact]: chipsOf(count) })),
  ]);
}

export const CLOCK_WORDS: Phrase<ClockFacts>[] = [
  say('slow', { slow: true }),
  ...['clock|hours', 'clock|hours from'].flatMap((label) =>
    ['<dash|pause>', 'to|until'].map((stroke) =>
      say(`${label} <clock> ${stroke} <clock>`, (...values) => {
        const [from, to] = values.filter(({ kind }) => kind === 'clock').map(timeOf);
        return from && to && { clockHours: [from, to] };
      }),
    ),
  ),
  say('no|without weekends?', { weekends: false }),
  say('weekdays only', { weekends: false }),
  say('with|including weekends?', { weekends: true }),
  say('weekends too|included', { weekends: true }),

  ...TIME_BANK.map((label) => say(`no|without ${label}`, { timeBankSeconds: 0 })),
  ...lasting(TIME_BANK, 'timeBankSeconds'),
  ...lasting(TURN, 'turnSeconds'),
  say('<duration> to act', ({ text }) => ({ turnSeconds: durationMs(text) / 1000 })),
  ...TIME_BANK.map((label) =>
    say(label, () => ask('command.clock.howLongBank', { example: 'time bank 60s' })),
  ),
  say('turns?|clock|timer', () => ask('command.clock.howLongTurn', { example: '20s turns' })),
];
