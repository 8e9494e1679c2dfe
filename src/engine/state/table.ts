import type { EventOf, PotAward, Stakes, Street, TableRules, TableStatus } from '../../protocol/index.js';
import { noPlayer, potTotal, type Betting } from '../betting/betting.js';
import type { Card } from '../cards/cards.js';
import type { Shuffle } from '../command.js';
import type { Field } from '../formats/field/field.js';
import type { Playing } from '../formats/field/playing-table.js';
import type { Tournament } from '../formats/tournament/tournament.js';
import type { VariantName } from '../variants/variants.js';
import { chips, NO_CHIPS, type Chips } from './chips.js';
import type { Player } from './player.js';

export type ClosingReason = EventOf<'tableClosed'>['reason'];

/** `startsAtMs` is when the felt will have shown what came before. */
export interface Turn {
  readonly index: number;
  readonly startsAtMs: number;
  /** How far `startsAtMs` has been put off for a prompt that was held up. */
  readonly givenMs?: number;
}

/** The present or last hand. Its lists run clockwise from the seat after the button. It holds no hidden card. */
export interface Hand {
  readonly number: number;
  readonly variant: VariantName;
  /** If so, nobody has the small blind, and `bigBlindChair` only says where the next big blind moves on from. */
  readonly bombPot: boolean;
  readonly shuffle: Shuffle;
  readonly button: number;
  readonly smallBlindChair: number | null;
  readonly bigBlindChair: number;
  readonly chairs: readonly number[];
  betting: Betting;
  street: Street;
  board: readonly Card[];
  /** With the shared cards, in a hand that was run twice. */
  secondBoard: readonly Card[] | null;
  shown: readonly (readonly Card[] | null)[];
  /** The indexes of those who mucked. */
  mucked: readonly number[];
  turn: Turn | null;
  /** The commit that began the present turn, or ended the hand. A move from an older frame is stale. */
  promptSeq: number;
  awards: readonly PotAward[];
  voided: boolean;
}

export interface StartTime {
  readonly atMs: number;
  /** Null once the reminder has been given, or if there is to be none. */
  readonly remindAtMs: number | null;
}

/** A free chair that is kept for someone from the waiting list. */
export interface Offer {
  readonly chair: number;
  readonly memberId: string;
  readonly untilMs: number;
}

/** The last change of stakes that a hand was dealt at. */
export interface StakesChange {
  /** Each amount as it was before it last moved. */
  readonly from: Stakes;
  readonly to: Stakes;
  /** That of the first such hand. Null while the only one has been a bomb pot. */
  readonly bigBlindChair: number | null;
}

export interface Table {
  readonly seq: number;
  status: TableStatus;
  /** Set while the table waits to close. */
  closing: ClosingReason | null;
  /** What its host called the game. */
  readonly name: string | null;
  hostId: string;
  rules: TableRules;
  /** In chair order. */
  players: readonly Player[];
  hand: Hand | null;
  /** The chips that seats have brought to the table, less those that they have taken off it. */
  owed: Chips;
  /** As planned. A rebuy may hold the deal up a little longer. */
  nextDealAtMs: number | null;
  readonly changedAtMs: number;
  /** When the felt will have shown every event so far. */
  caughtUpAtMs: number;
  /** When a person last did anything here. */
  activeAtMs: number;
  /** A clock that runs only while hands are being dealt. */
  playedMs: number;
  /** Hands dealt since a seated player last did anything. */
  quietHands: number;
  pausedByHost: boolean;
  /** When the host paused, if that is known. */
  pausedAtMs: number | null;
  /** Set by the host, and waiting for the end of the hand or of the orbit. */
  nextStakes: Stakes | null;
  lastChange: StakesChange | null;
  /** Null once it has come. */
  start: StartTime | null;
  /** No hand is dealt from this time on. */
  endsAtMs: number | null;
  /** Member ids, next in line first. */
  waiting: readonly string[];
  offers: readonly Offer[];
  /** At most one of these is set: for a tournament of one table, one that has tables of its own, and one of those. */
  tournament: Tournament | null;
  field: Field | null;
  playing: Playing | null;
}

/** The host, or a co-host. */
export function isHost({ hostId, field }: Table, memberId: string): boolean {
  return memberId === hostId || field?.coHostIds.includes(memberId) === true;
}

export function runningHand({ hand }: Table): Hand | null {
  return hand && hand.street !== 'ended' ? hand : null;
}

export function isHandRunning(table: Table): boolean {
  return runningHand(table) !== null;
}

export function isInRunningHand(table: Table, player: Player): boolean {
  return player.handIndex !== null && isHandRunning(table);
}

export function isBusted(table: Table, player: Player): boolean {
  return player.seatId !== null && player.stack === 0 && !isInRunningHand(table, player);
}

/** Closing or closed. */
export function isWindingUp(table: Table): boolean {
  return table.closing !== null || table.status === 'closed';
}

export function seatedPlayers(table: Table): Player[] {
  return table.players.filter(({ seatId }) => seatId !== null);
}

/** The chairs that nobody has, or has been offered. */
export function freeChairs({ rules, players, offers }: Table): number[] {
  const taken = [...players, ...offers].map(({ chair }) => chair);
  return Array.from({ length: rules.chairs }, (_, chair) => chair).filter((chair) => !taken.includes(chair));
}

export function playerOf(table: Table, memberId: string): Player | undefined {
  return table.players.find((player) => player.memberId === memberId);
}

/** Everyone dealt in stays at the table until the hand is over. */
export function dealtPlayer(table: Table, index: number): Player {
  return table.players.find((player) => player.handIndex === index) ?? noPlayer(index);
}

export function chairAt(hand: Hand, index: number): number {
  return hand.chairs[index] ?? noPlayer(index);
}

export function shuffleOf(table: Table): Shuffle | null {
  return table.hand?.shuffle ?? null;
}

export function stacksOf(table: Table): { seatId: string; memberId: string; stack: Chips }[] {
  const stacks = [];
  for (const { seatId, memberId, stack } of table.players) {
    if (seatId !== null) stacks.push({ seatId, memberId, stack });
  }
  return stacks;
}

export function potOf(table: Table): Chips {
  const hand = runningHand(table);
  return hand ? potTotal(hand.betting) : NO_CHIPS;
}

export function chipsOnTable(table: Table): Chips {
  return chips(potOf(table) + table.players.reduce((total, { stack }) => total + stack, 0));
}
