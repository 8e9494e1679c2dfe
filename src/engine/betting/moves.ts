import { chips, NO_CHIPS, type Chips } from '../state/chips.js';
import { nextToAct, playerAt, toCall, type Betting, type Player } from './betting.js';
import { noLimit, refusalOf, type BettingMove, type BettingRefusal, type Limit } from './legality.js';

export type MoveResult =
  | {
      ok: true;
      betting: Betting;
      /** The first raise of a street without blinds is a `bet`. */
      action: BettingMove['type'] | 'bet';
      /** The chips that the move put in. */
      amount: Chips;
    }
  | { ok: false; refusal: BettingRefusal };

export function playMove(
  betting: Betting,
  index: number,
  move: BettingMove,
  limit: Limit = noLimit,
): MoveResult {
  const refusal = refusalOf(betting, index, move, limit);
  if (refusal) return { ok: false, refusal };

  const player = playerAt(betting, index);
  let { betToMatch, fullRaise } = betting;
  let amount = NO_CHIPS;
  if (move.type === 'call') amount = toCall(betting, index);
  if (move.type === 'raise') {
    amount = chips(move.to - player.bet);
    fullRaise = chips(Math.max(fullRaise, move.to - betToMatch));
    betToMatch = move.to;
  }
  const moved: Player = {
    stack: chips(player.stack - amount),
    bet: chips(player.bet + amount),
    committed: chips(player.committed + amount),
    dead: player.dead,
    folded: move.type === 'fold',
    actedAt: betToMatch,
  };
  const players = betting.players.slice();
  players[index] = moved;
  const toAct = nextToAct(players, betToMatch, index + 1);
  const { street, bigBlind, unposted } = betting;
  return {
    ok: true,
    betting: { players, street, bigBlind, betToMatch, fullRaise, toAct, unposted },
    action: move.type === 'raise' && betting.betToMatch === 0 ? 'bet' : move.type,
    amount,
  };
}
