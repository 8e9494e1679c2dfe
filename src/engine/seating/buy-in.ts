import type { BuyInTerms, TableRules } from '../../protocol/index.js';
import type { Intent } from '../command.js';
import { formatOf, isLocked } from '../formats/formats.js';
import { refuse, type Refusal } from '../refusal.js';
import { chips, type Chips } from '../state/chips.js';
import type { Draft } from '../state/draft.js';
import { newPlayer, seatToReplace, type Player } from '../state/player.js';
import { freeChairs, isBusted, isInRunningHand, isWindingUp, playerOf, type Table } from '../state/table.js';
import { cashOut, holdChair, releaseChair } from './departures.js';
import { noteReturn } from './idleness.js';
import { offerTo } from './waiting-list.js';

type Reserve = Extract<Intent, { type: 'reserve' }>;

export interface Claim {
  seatId: string;
  status: 'seated' | 'reserved';
  replaces: string | null;
}

const SUGGESTED_BIG_BLINDS = 100;

export function usualBuyIn({ minBuyIn, maxBuyIn, bigBlind }: TableRules): Chips {
  return chips(Math.min(maxBuyIn, Math.max(minBuyIn, SUGGESTED_BIG_BLINDS * bigBlind)));
}

/** The buy-in that a member has already made. A busted seat is none: its owner's next one is a rebuy. */
export function claimOf(table: Table, memberId: string): Claim | null {
  const player = playerOf(table, memberId);
  if (!player) return null;
  if (player.reservation) {
    return { seatId: player.reservation.seatId, status: 'reserved', replaces: seatToReplace(player) };
  }
  if (player.seatId === null || isBusted(table, player)) return null;
  return { seatId: player.seatId, status: 'seated', replaces: player.replaces };
}

/** `lastStack` counts only for a member who has no chair: of the others the table knows better. */
export function buyInTerms(table: Table, memberId: string, lastStack: Chips): BuyInTerms {
  const { minBuyIn, maxBuyIn } = table.rules;
  const entry = formatOf(table).entry?.(table).price;
  if (entry !== undefined) return { min: entry, max: entry, suggested: entry, replaces: null };
  const player = playerOf(table, memberId);
  const replaces = player ? seatToReplace(player) : null;
  const had = player && replaces !== null ? (player.hold ?? player).stack : lastStack;
  const min = Math.max(minBuyIn, had);
  const max = Math.max(maxBuyIn, had);
  return { min, max, suggested: Math.max(min, usualBuyIn(table.rules)), replaces };
}

export function reserve(draft: Draft, request: Reserve): Refusal | undefined {
  const { table } = draft;
  if (isWindingUp(table)) return refuse('table_closed');
  if (isLocked(table)) return refuse('tournament_started');
  const known = playerOf(table, request.memberId);
  const place = known ? (rebuyRefusal(table, known, request) ?? known) : findChair(table, request);
  if ('code' in place) return place;

  const { min, max, replaces } = buyInTerms(table, request.memberId, request.lastStack);
  if (request.buyIn < min || request.buyIn > max) return outOfRange(min, max);

  if (!known) table.players = [...table.players, place].sort((a, b) => a.chair - b.chair);
  const { seatId, memberId, buyIn, minStack } = request;
  const offer = offerTo(table, memberId);
  table.offers = table.offers.filter((other) => other !== offer);
  place.reservation = {
    seatId,
    buyIn,
    sinceMs: draft.atMs,
    ...(minStack !== undefined && { minStack }),
    ...(offer && { offeredUntilMs: offer.untilMs }),
  };
  place.activeAtPlayedMs = table.playedMs;
  table.activeAtMs = draft.atMs;
  if (place.seatId !== null && !isInRunningHand(table, place)) {
    cashOut(draft, place, place.stack === 0 ? 'busted' : 'rebuy');
  }
  draft.seatChanges.push({ type: 'reserved', seatId, memberId, chair: place.chair, buyIn, replaces });
  const waitsForWallet = place.seatId === null && formatOf(table).usesWallet;
  if (waitsForWallet) draft.events.push({ type: 'chairReserved', chair: place.chair, memberId });
  return undefined;
}

export function outOfRange(min: number, max: number): Refusal {
  return { code: 'buy_in_out_of_range', min: chips(min), max: chips(max) };
}

function rebuyRefusal(table: Table, player: Player, { replaces }: Reserve): Refusal | undefined {
  if (player.reservation || !formatOf(table).ownStacks) return refuse('already_seated');
  if (replaces === null && claimOf(table, player.memberId)) return refuse('already_seated');
  if (replaces !== null && replaces !== seatToReplace(player)) return refuse('not_your_seat');
  return player.leaving || player.removed ? refuse('already_leaving') : undefined;
}

function findChair(table: Table, { memberId, chair, replaces }: Reserve): Player | Refusal {
  if (replaces !== null) return refuse('not_your_seat');
  if (chair !== null && (chair < 0 || chair >= table.rules.chairs)) return refuse('no_such_chair');
  const offer = offerTo(table, memberId);
  const free = offer ? [offer.chair, ...freeChairs(table)] : freeChairs(table);
  if (free[0] === undefined) return refuse('table_full');
  if (chair !== null && !free.includes(chair)) return refuse('chair_taken');
  return newPlayer(chair ?? free[0], memberId);
}

function reserverOf(table: Table, seatId: string): Player | undefined {
  return table.players.find((player) => player.reservation?.seatId === seatId);
}

/** The wallet has taken the money, so this never refuses a reservation: it seats it or refunds it. */
export function sit(draft: Draft, seatId: string): Refusal | undefined {
  const { table } = draft;
  const player = reserverOf(table, seatId);
  if (!player?.reservation) return refuse('no_reservation');
  const { buyIn } = player.reservation;
  player.reservation = null;

  if (player.seatId !== null || player.leaving || isWindingUp(table) || isLocked(table)) {
    draft.seatChanges.push({ type: 'refunded', seatId, amount: buyIn });
    if (player.seatId === null) releaseChair(draft, player, 'withdrawn');
    return undefined;
  }

  player.seatId = seatId;
  player.replaces = player.hold?.seatId ?? null;
  const stack = formatOf(table).entry?.(table).stack ?? buyIn;
  player.stack = stack;
  player.hold = null;
  player.handIndex = null;
  table.owed = chips(table.owed + stack);
  draft.seatChanges.push({ type: 'seated', seatId });
  const { chair, memberId, replaces } = player;
  draft.events.push({ type: 'seatTaken', chair, memberId, stack, rebuy: replaces !== null });
  noteReturn(draft, player);
  return undefined;
}

export function decline(draft: Draft, seatId: string): Refusal | undefined {
  const player = reserverOf(draft.table, seatId);
  if (!player?.reservation) return refuse('no_reservation');
  const { offeredUntilMs: untilMs = 0 } = player.reservation;
  player.reservation = null;
  draft.seatChanges.push({ type: 'declined', seatId, reason: 'wallet' });
  const { chair, memberId } = player;
  if (player.seatId !== null) {
    draft.events.push({ type: 'topUpDropped', chair, memberId, reason: 'uncovered' });
    return undefined;
  }

  const mayTryAgain = !player.leaving && !isWindingUp(draft.table);
  if (player.hold && mayTryAgain) {
    holdChair(draft, player, player.hold.seatId, player.hold.stack);
    draft.events.push({ type: 'chairReleased', chair, memberId, reason: 'declined' });
  } else {
    releaseChair(draft, player, 'declined');
    if (mayTryAgain && untilMs > draft.atMs)
      draft.table.offers = [...draft.table.offers, { chair, memberId, untilMs }];
  }
  return undefined;
}
