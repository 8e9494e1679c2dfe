import type { Words } from '../../language/index.js';
import type { EventOf, PotAward } from '../stomp/events.js';
import type { NamedHand } from '../values.js';
import { sayHandMidSentence } from './hands.js';

// Lines of an action log, without a full stop. A name goes in as it is given, so the caller isolates its script.

/** "Ann raises to 40" */
export function sayMove(
  t: Words,
  name: string,
  { action, amount, bet, allIn, timedOut }: EventOf<'acted'>,
): string {
  const values = { name, amount: action === 'call' ? amount : bet, allIn, timedOut };
  return t(`poker.move.${action}`, values);
}

/** "Ann shows a pair of kings", or "Ann shows" while the board is incomplete. */
export function sayShown(t: Words, name: string, hand: NamedHand | null): string {
  return t('poker.shows', { name, named: hand !== null, hand: hand ? sayHandMidSentence(t, hand) : '' });
}

/** "Ann wins 40 from side pot 1 on board 2 with a pair of kings". The whole main pot goes without saying. */
export function sayPotWon(
  t: Words,
  name: string,
  { index, run }: Pick<PotAward, 'index' | 'run'>,
  { amount, hand }: { amount: number; hand?: NamedHand | null },
): string {
  return t('poker.wins', {
    name,
    amount,
    side: index > 0,
    pot: index,
    twice: run !== undefined,
    run: run ?? 1,
    shown: Boolean(hand),
    hand: hand ? sayHandMidSentence(t, hand) : '',
  });
}

/** "Turn", or "Board 2, turn". */
export function sayStreet(t: Words, { street, run }: Pick<EventOf<'streetDealt'>, 'street' | 'run'>): string {
  return run ? t('poker.streetOfBoard', { run, street }) : t('poker.street', { street });
}

/** Chips won or lost: "+40". */
export function sayNet(t: Words, amount: number): string {
  return t.number(amount, { signDisplay: 'exceptZero' });
}
