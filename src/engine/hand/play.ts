import assert from 'node:assert/strict';
import type { LegalMove } from '../../protocol/index.js';
import { isBettingOver, liveCount, playerAt, potTotal, toCall } from '../betting/betting.js';
import { legalMoves } from '../betting/legality.js';
import { playMove } from '../betting/moves.js';
import type { Move } from '../command.js';
import { refuse, type Refusal } from '../refusal.js';
import { caughtUpAtMs, type Draft } from '../state/draft.js';
import { dealtPlayer, type Hand } from '../state/table.js';
import { variantOf } from '../variants/variants.js';
import { FULL_BOARD } from './dealing.js';
import { awardPots, potViews, returnUncontested } from './payout.js';
import { muck, revealUntilChoice, show } from './showdown.js';
import { dealStreet, runOut } from './streets.js';

/** What the player whose turn it is may do. */
export function movesInTurn(hand: Hand, index: number): LegalMove[] {
  if (hand.street === 'showdown') return [{ type: 'show' }, { type: 'muck' }];
  return legalMoves(hand.betting, index, variantOf(hand).limit);
}

/** Plays a move for the player whose turn it is, or refuses it. `advance` must follow. */
export function play(
  draft: Draft,
  hand: Hand,
  index: number,
  move: Move,
  timedOut: boolean,
): Refusal | undefined {
  if (hand.street === 'showdown') {
    if (move.type === 'show') show(draft, hand, index);
    else if (move.type === 'muck') muck(draft, hand, index, timedOut);
    else return refuse('show_or_muck');
    return undefined;
  }
  if (move.type === 'show' || move.type === 'muck' || move.type === 'reveal') return refuse('not_showdown');

  const { limit } = variantOf(hand);
  const result = playMove(hand.betting, index, move.type === 'raise' ? move : { type: move.type }, limit);
  if (!result.ok) return result.refusal;
  const { betting, action, amount } = result;
  const { stack, bet } = playerAt(betting, index);
  const player = dealtPlayer(draft.table, index);
  hand.betting = betting;
  player.stack = stack;
  draft.events.push({
    type: 'acted',
    chair: player.chair,
    action,
    amount,
    stack,
    bet,
    pot: potTotal(betting),
    allIn: stack === 0,
    timedOut,
  });
  return undefined;
}

/** The move that costs nothing and shows nothing. */
export function playDefault(draft: Draft, hand: Hand, index: number, timedOut: boolean): void {
  const type = hand.street === 'showdown' ? 'muck' : toCall(hand.betting, index) > 0 ? 'fold' : 'check';
  const refusal = play(draft, hand, index, { type }, timedOut);
  assert(!refusal, 'the default move is always legal');
}

/** Whether a player has said in advance that this turn is to be played for them. */
export function isPlayedAtOnce(draft: Draft, hand: Hand, index: number): boolean {
  const { leaving, blindedOff, preferences } = dealtPlayer(draft.table, index);
  // Only a beaten hand has a choice at the showdown, and a slow game does not wait hours for it.
  const mucks = preferences.autoMuck || draft.table.rules.slow !== undefined;
  return leaving || blindedOff || (hand.street === 'showdown' && mucks);
}

/** Carries the hand on until somebody has a choice to make, or it is over. */
export function advance(draft: Draft, hand: Hand): void {
  for (let index = nextChoice(draft, hand); index !== null; index = nextChoice(draft, hand)) {
    if (!isPlayedAtOnce(draft, hand, index)) {
      hand.turn = { index, startsAtMs: caughtUpAtMs(draft) };
      hand.promptSeq = draft.table.seq;
      return;
    }
    playDefault(draft, hand, index, false);
  }
  awardPots(draft, hand);
}

/** Deals and reveals what needs nobody's word. Null when only the pots are left to award. */
function nextChoice(draft: Draft, hand: Hand): number | null {
  if (hand.street === 'showdown') return revealUntilChoice(draft, hand);
  if (hand.betting.toAct !== null) return hand.betting.toAct;
  if (!isBettingOver(hand.betting)) {
    dealStreet(draft, hand);
    return hand.betting.toAct;
  }

  returnUncontested(draft, hand);
  if (liveCount(hand.betting) === 1) return null;
  if (hand.board.length < FULL_BOARD) {
    runOut(draft, hand);
    return null;
  }
  draft.events.push({ type: 'showdownStarted', pots: potViews(hand) });
  hand.street = 'showdown';
  return revealUntilChoice(draft, hand);
}
