import { isBettingOver, nextStreet } from '../../../src/engine/betting/betting.js';
import { legalMoves } from '../../../src/engine/betting/legality.js';
import { playMove } from '../../../src/engine/betting/moves.js';
import { openBetting } from '../../../src/engine/betting/posting.js';
import { parseCard } from '../../../src/engine/cards/cards.js';
import { chips } from '../../../src/engine/state/chips.js';

export const cards = (text) => text.split(' ').map(parseCard);

/** Blinds are 5/10. `stacks` lists the players from the seat after the button, so the button is last. */
export function deal({ stacks, ante = 0, bigBlindAnte = 0, trimmed = false, straddle = false, joiner = '' }) {
  const seats = stacks.split(', ').map((seat) => seat.split(' '));
  const names = seats.map(([name]) => name);
  const [small, big] = seats.length === 2 ? [1, 0] : [0, 1];
  const opened = openBetting({
    stacks: seats.map(([, stack]) => chips(Number(stack))),
    bigBlind: chips(10),
    antes: {
      amounts: names.map((_, player) => chips(ante + (player === big ? bigBlindAnte : 0))),
      trimmed,
      afterBlinds: bigBlindAnte > 0,
    },
    blinds: [
      { player: small, kind: 'smallBlind', amount: 5 },
      { player: big, kind: 'bigBlind', amount: 10 },
      ...(straddle ? [{ player: 2, kind: 'straddle', amount: 20 }] : []),
      ...(joiner ? [{ player: names.indexOf(joiner), kind: 'entry', amount: 10 }] : []),
    ],
    firstToAct: (big + (straddle ? 2 : 1)) % names.length,
  });
  return { ...opened, names };
}

/** Tries a move such as "Ann raises to 40". */
export function attempt({ betting, names }, sentence) {
  const [name, verb, ...rest] = sentence.split(' ');
  const type = { folds: 'fold', checks: 'check', calls: 'call', bets: 'raise', raises: 'raise' }[verb];
  return playMove(betting, names.indexOf(name), { type, to: Number(rest.at(-1)) });
}

/** Deals and plays `play`, whose steps are moves or the name of the next street. */
export function played({ play = '', ...table }) {
  const hand = deal(table);
  for (const step of play.split('; ').filter(Boolean)) {
    const result = step.includes(' ') ? attempt(hand, step) : { ok: true, betting: nextStreet(hand.betting) };
    if (!result.ok) throw new Error(`${step}: ${result.refusal.code}`);
    hand.betting = result.betting;
  }
  return hand;
}

export function describeTurn({ betting, names }) {
  if (betting.toAct === null) return isBettingOver(betting) ? 'betting over' : 'street over';
  const moves = legalMoves(betting, betting.toAct).map((move) => {
    if (move.type === 'raise') return `raise to ${move.min}..${move.max}`;
    return move.type === 'call' ? `call ${move.amount}` : move.type;
  });
  return `${names[betting.toAct]}: ${moves.join(', ')}`;
}
