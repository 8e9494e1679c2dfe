import assert from 'node:assert/strict';
import { chips, NO_CHIPS, type Chips } from '../state/chips.js';

export type BettingStreet = 'preflop' | 'flop' | 'turn' | 'river';

export interface Player {
  readonly stack: Chips;
  /** Put in on this street. */
  readonly bet: Chips;
  /** Put in during the hand and counted when pots are cut, `bet` included. */
  readonly committed: Chips;
  /** An ante that goes to the main pot whatever the others put in. */
  readonly dead: Chips;
  readonly folded: boolean;
  /** The bet to match as this player's last move on this street left it. Posting is not acting. */
  readonly actedAt: Chips | null;
}

/** The chips of one hand and whose turn it is. It holds no cards, so a hand can be bet without them. */
export interface Betting {
  /** Clockwise from the first seat after the button, so the button is last. */
  readonly players: readonly Player[];
  readonly street: BettingStreet;
  /** The smallest opening bet. */
  readonly bigBlind: Chips;
  /** Before the flop this is the full big blind even if nobody could post it. */
  readonly betToMatch: Chips;
  /** The size of this street's last full raise. */
  readonly fullRaise: Chips;
  /** An index into `players`, or null once this street's betting is finished. */
  readonly toAct: number | null;
  /** What short or dead blinds left out of the pot. A pot limit counts it before the flop. */
  readonly unposted: Chips;
}

const STREET_AFTER = { preflop: 'flop', flop: 'turn', turn: 'river' } as const;

export function playerAt(betting: Betting, index: number): Player {
  return betting.players[index] ?? noPlayer(index);
}

export function noPlayer(index: number): never {
  assert.fail(`no player ${index}`);
}

export function isAllIn(player: Player): boolean {
  return !player.folded && player.stack === 0;
}

function canBet(player: Player): boolean {
  return !player.folded && player.stack > 0;
}

function canBetCount(players: readonly Player[]): number {
  return players.reduce((count, player) => (canBet(player) ? count + 1 : count), 0);
}

/** How many players have not folded. */
export function liveCount({ players }: Betting): number {
  return players.reduce((count, { folded }) => (folded ? count : count + 1), 0);
}

/** Every chip put in during the hand, this street's bets included. */
export function potTotal(betting: Betting): Chips {
  return chips(betting.players.reduce((total, { committed, dead }) => total + committed + dead, 0));
}

/** What a call would cost this player, in turn or not. */
export function toCall(betting: Betting, index: number): Chips {
  const player = playerAt(betting, index);
  return player.folded ? NO_CHIPS : chips(Math.min(betting.betToMatch - player.bet, player.stack));
}

/** What a pot-sized raise adds to the present bet: the pot as this player's call would leave it. */
export function potAfterCall(betting: Betting, index: number): Chips {
  return chips(potTotal(betting) + betting.unposted + toCall(betting, index));
}

/** The first player, clockwise from `from` and including it, who has a decision to make. */
export function nextToAct(players: readonly Player[], betToMatch: Chips, from: number): number | null {
  for (let step = 0; step < players.length; step++) {
    const index = (from + step) % players.length;
    const player = players[index];
    if (player && canBet(player) && (player.actedAt === null || player.bet < betToMatch))
      return isOpposed(players, player) ? index : null;
  }
  return null;
}

/** The last player with chips has a decision only if there is a bet to call. */
function isOpposed(players: readonly Player[], player: Player): boolean {
  return players.some(
    (other) => other !== player && !other.folded && (other.stack > 0 || other.bet > player.bet),
  );
}

/** True once nobody will bet again in this hand: after the river, or with at most one player able to. */
export function isBettingOver(betting: Betting): boolean {
  return betting.toAct === null && (betting.street === 'river' || canBetCount(betting.players) < 2);
}

/** Gathers the bets and opens the next street. In an all-in run-out, nobody is to act on it. */
export function nextStreet(betting: Betting): Betting {
  assert(betting.toAct === null, 'the street is not finished');
  assert(betting.street !== 'river', 'no street follows the river');
  const players = betting.players.map(({ stack, committed, dead, folded }) => ({
    stack,
    bet: NO_CHIPS,
    committed,
    dead,
    folded,
    actedAt: null,
  }));
  return {
    players,
    street: STREET_AFTER[betting.street],
    bigBlind: betting.bigBlind,
    betToMatch: NO_CHIPS,
    fullRaise: betting.bigBlind,
    toAct: nextToAct(players, NO_CHIPS, 0),
    unposted: NO_CHIPS,
  };
}
