import assert from 'node:assert/strict';
import { allowanceMs, type TableEvent } from '../../protocol/index.js';
import type { Deck } from '../cards/cards.js';
import type { SeatChange } from '../seating/seat-change.js';
import { copyOfPlayer, type Player } from './player.js';
import type { Hand, Table } from './table.js';

/** One commit in the making. The rules change its copy of the table, which a refusal throws away. */
export interface Draft {
  readonly table: Table;
  readonly atMs: number;
  readonly deck: Deck | null;
  readonly events: TableEvent[];
  readonly seatChanges: SeatChange[];
  /** When the felt can begin to show `events`. */
  shownFromMs: number;
}

/** Copies the table, its players and its hand. Whatever lies deeper is read-only, and so can be shared. */
export function draftOf(table: Table, atMs: number, deck: Deck | null): Draft {
  return {
    table: successorOf(table, atMs),
    atMs,
    deck,
    events: [],
    seatChanges: [],
    shownFromMs: Math.max(atMs, table.caughtUpAtMs),
  };
}

// Field by field: with spreads, these copies took as long as all the rules together.

function successorOf(table: Table, atMs: number): Table {
  return {
    seq: table.seq + 1,
    status: table.status,
    closing: table.closing,
    name: table.name,
    hostId: table.hostId,
    rules: table.rules,
    players: copyOfPlayers(table.players),
    hand: table.hand && copyOfHand(table.hand),
    owed: table.owed,
    nextDealAtMs: table.nextDealAtMs,
    changedAtMs: atMs,
    caughtUpAtMs: table.caughtUpAtMs,
    activeAtMs: table.activeAtMs,
    playedMs: table.playedMs,
    quietHands: table.quietHands,
    pausedByHost: table.pausedByHost,
    pausedAtMs: table.pausedAtMs,
    nextStakes: table.nextStakes,
    lastChange: table.lastChange,
    start: table.start,
    endsAtMs: table.endsAtMs,
    waiting: table.waiting,
    offers: table.offers,
    tournament: table.tournament,
    field: table.field,
    playing: table.playing,
  };
}

/** With `map`, a whole hand takes some 4% longer. */
function copyOfPlayers(players: readonly Player[]): Player[] {
  const copies = players.slice();
  players.forEach((player, at) => (copies[at] = copyOfPlayer(player)));
  return copies;
}

function copyOfHand(hand: Hand): Hand {
  return {
    number: hand.number,
    variant: hand.variant,
    bombPot: hand.bombPot,
    shuffle: hand.shuffle,
    button: hand.button,
    smallBlindChair: hand.smallBlindChair,
    bigBlindChair: hand.bigBlindChair,
    chairs: hand.chairs,
    betting: hand.betting,
    street: hand.street,
    board: hand.board,
    secondBoard: hand.secondBoard,
    shown: hand.shown,
    mucked: hand.mucked,
    turn: hand.turn,
    promptSeq: hand.promptSeq,
    awards: hand.awards,
    voided: hand.voided,
  };
}

export function caughtUpAtMs(draft: Draft): number {
  return draft.shownFromMs + allowanceMs(draft.events);
}

export function deckOf(draft: Draft): Deck {
  return draft.deck ?? assert.fail('a hand cannot go on without its deck');
}
