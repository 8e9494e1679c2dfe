import type { BettingRefusal } from '../../../engine/index.js';
import type { Unit } from './unit.js';

/** Why a move is illegal, in the history's own unit. Null for a move out of turn, of which the caller knows more. */
export function bettingFault(refusal: BettingRefusal, unit: Unit): string | null {
  const must = 'isBet' in refusal && refusal.isBet ? 'a bet must be' : 'a raise must be to';
  switch (refusal.code) {
    case 'not_your_turn':
      return null;
    case 'facing_a_bet':
      return `a check is not possible with ${unit.toAmount(refusal.amount)} to call`;
    case 'nothing_to_call':
      return 'there is no bet to call';
    case 'raise_unaffordable':
      return 'a raise is not possible, because a call already takes the whole stack';
    case 'raise_unanswerable':
      return 'a raise is not allowed, because no other player could put in more';
    case 'raise_not_reopened':
      return `an all-in for less than a full raise of ${unit.toAmount(refusal.amount)} does not reopen the betting`;
    case 'raise_too_small':
      return `${must} at least ${unit.toAmount(refusal.min)}`;
    case 'raise_too_large':
      return `${must} at most ${unit.toAmount(refusal.max)}${refusal.isPotLimit ? ', which is the pot limit' : ''}`;
  }
}
