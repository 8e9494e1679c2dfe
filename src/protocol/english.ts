import type { EventOf } from './stomp/events.js';
import type { TableRules } from './stomp/frames.js';

const GROUPED = new Intl.NumberFormat('en');
const SIGNED = new Intl.NumberFormat('en', { signDisplay: 'exceptZero' });
const ORDINALS = new Intl.PluralRules('en', { type: 'ordinal' });
const ORDINAL_ENDINGS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };

export function formatChips(amount: number): string {
  return GROUPED.format(amount);
}

/** Chips won or lost, as a chat card shows them. */
export function formatNet(amount: number): string {
  return SIGNED.format(amount);
}

export function ordinal(place: number): string {
  return `${place}${ORDINAL_ENDINGS[ORDINALS.select(place)] ?? 'th'}`;
}

/** "Starts … · Ends …", or nothing. `when` writes a time in its reader's own zone. */
export function timesLine(
  { startsAt, endsAt, dueAt }: { startsAt?: number | null; endsAt?: number; dueAt?: number },
  when: (atMs: number) => string,
): string {
  return [
    startsAt && `Starts ${when(startsAt)}`,
    endsAt && `Ends ${when(endsAt)}`,
    dueAt && `You have until ${when(dueAt)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** "raises to 40", to follow a name. */
export function moveInWords({ action, amount, bet, allIn, timedOut }: EventOf<'acted'>): string {
  const text = {
    fold: 'folds',
    check: 'checks',
    call: `calls ${formatChips(amount)}`,
    bet: `bets ${formatChips(bet)}`,
    raise: `raises to ${formatChips(bet)}`,
  }[action];
  return `${timedOut ? 'runs out of time and ' : ''}${text}${allIn ? ', all-in' : ''}`;
}

/** What a table plays beside its ordinary hands. */
export function extrasInWords({ allowRunItTwice, bombPotEvery }: TableRules): string[] {
  const often = bombPotEvery === 1 ? 'hand' : `${formatChips(bombPotEvery ?? 0)} hands`;
  return [...(allowRunItTwice ? ['run it twice'] : []), ...(bombPotEvery ? [`bomb pot every ${often}`] : [])];
}

export function bombPotInWords({ ante }: { ante: number }): string {
  return `The next hand is a bomb pot: everyone antes ${formatChips(ante)}, and betting starts on the flop`;
}

export const RUN_TWICE_IN_WORDS = 'Run twice: each board plays for half the pot';

/** "Turn", or "Board 2, turn". */
export function streetInWords({ street, run }: EventOf<'streetDealt'>): string {
  return run ? `Board ${run}, ${street}` : { flop: 'Flop', turn: 'Turn', river: 'River' }[street];
}

/** Which pot was won and on which board, to follow "wins 40". The whole main pot goes without saying. */
export function potInWords({ index, run }: EventOf<'potAwarded'>): string {
  return `${index > 0 ? ` from side pot ${index}` : ''}${run ? ` on board ${run}` : ''}`;
}
