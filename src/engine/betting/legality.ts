import type { LegalMove } from '../../protocol/index.js';
import { chips, type Chips } from '../state/chips.js';
import { playerAt, potAfterCall, toCall, type Betting } from './betting.js';

export type BettingMove = { type: 'fold' | 'check' | 'call' } | { type: 'raise'; to: Chips };

export type BettingRefusal =
  | { code: 'not_your_turn' | 'nothing_to_call' | 'raise_unaffordable' | 'raise_unanswerable' }
  /** `amount` is what there is to call, or a full raise. */
  | { code: 'facing_a_bet' | 'raise_not_reopened'; amount: Chips }
  | {
      code: 'raise_too_small' | 'raise_too_large';
      min: Chips;
      max: Chips;
      isBet: boolean;
      isPotLimit: boolean;
    };

/** The most that a player may raise to, were their stack no object. */
export type Limit = (betting: Betting, index: number) => number;

export const noLimit: Limit = () => Infinity;

/** The least raise is allowed even where the pot is smaller than that. */
export const potLimit: Limit = (betting, index) =>
  betting.betToMatch + Math.max(potAfterCall(betting, index), betting.fullRaise);

type Bar = Exclude<BettingRefusal['code'], 'raise_too_small' | 'raise_too_large'>;

/** The terms of a move, or what bars it. The offered moves come from the same two checks. */
function termsOf(betting: Betting, index: number, type: BettingMove['type'], limit: Limit): LegalMove | Bar {
  if (betting.toAct !== index) return 'not_your_turn';
  if (type === 'fold') return { type };
  if (type === 'raise') return raiseTerms(betting, index, limit);
  const terms = checkOrCall(betting, index);
  if (terms.type === type) return terms;
  return type === 'check' ? 'facing_a_bet' : 'nothing_to_call';
}

function checkOrCall(betting: Betting, index: number): LegalMove {
  const amount = toCall(betting, index);
  return amount > 0 ? { type: 'call', amount } : { type: 'check' };
}

function raiseTerms(betting: Betting, index: number, limit: Limit): LegalMove | Bar {
  const { players, betToMatch, fullRaise } = betting;
  const player = playerAt(betting, index);
  const max = Math.min(player.bet + player.stack, limit(betting, index));
  if (max <= betToMatch) return 'raise_unaffordable';
  if (!players.some((other, at) => at !== index && !other.folded && other.bet + other.stack > betToMatch)) {
    return 'raise_unanswerable';
  }
  if (player.actedAt !== null && betToMatch - player.actedAt < fullRaise) return 'raise_not_reopened';
  return { type: 'raise', min: Math.min(betToMatch + fullRaise, max), max };
}

function explain(code: Bar, betting: Betting, index: number): BettingRefusal {
  if (code === 'facing_a_bet') return { code, amount: toCall(betting, index) };
  return code === 'raise_not_reopened' ? { code, amount: betting.fullRaise } : { code };
}

/** Empty unless it is this player's turn. */
export function legalMoves(betting: Betting, index: number, limit: Limit = noLimit): LegalMove[] {
  if (betting.toAct !== index) return [];
  const stay = checkOrCall(betting, index);
  const raise = raiseTerms(betting, index, limit);
  return typeof raise === 'string' ? [{ type: 'fold' }, stay] : [{ type: 'fold' }, stay, raise];
}

/** Null if the move is legal. */
export function refusalOf(
  betting: Betting,
  index: number,
  move: BettingMove,
  limit: Limit,
): BettingRefusal | null {
  const terms = termsOf(betting, index, move.type, limit);
  if (typeof terms === 'string') return explain(terms, betting, index);
  if (terms.type !== 'raise' || move.type !== 'raise') return null;
  if (move.to >= terms.min && move.to <= terms.max) return null;
  return {
    code: move.to < terms.min ? 'raise_too_small' : 'raise_too_large',
    min: chips(terms.min),
    max: chips(terms.max),
    isBet: betting.betToMatch === 0,
    isPotLimit: terms.max === limit(betting, index),
  };
}
