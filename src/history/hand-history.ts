import { Injectable } from '@nestjs/common';
import { Dealer } from '../dealer/index.js';
import { sealOf } from '../engine/index.js';
import { idsOfPerson, type Member } from '../identity/index.js';
import { say } from '../language/index.js';
import { Database, giveWay, Problem } from '../platform/index.js';
import {
  boardsOf,
  type DealProof,
  type GameSummary,
  type HandExportQuery,
  type HandList,
  type HandSummary,
  type PastHand,
} from '../protocol/index.js';
import { PlayerNames, TableAccess, type StoredTable } from '../tables/index.js';
import { GameSummaries } from './game-summaries.js';
import { HandLog } from './hand-log.js';
import { eventsOf, resultsOf, type LoggedHand } from './logged-hand.js';
import { phhOf } from './phh-export.js';
import { venueOf } from './pokerstars/heading.js';
import { pokerStarsOf } from './pokerstars/pokerstars-export.js';
import { asSeenBy, seenPositions } from './seen-cards.js';
import { TournamentLog } from './tournament-log.js';
import { TournamentSummary } from './tournament-summary.js';

const HANDS_PER_PAGE = 25;

/** Finished hands, each as its reader could see it: the public events, and their own cards from the deck. */
@Injectable()
export class HandHistory {
  constructor(
    private readonly access: TableAccess,
    private readonly log: HandLog,
    private readonly summaries: GameSummaries,
    private readonly tournamentLog: TournamentLog,
    private readonly tournamentSummary: TournamentSummary,
    private readonly dealer: Dealer,
    private readonly names: PlayerNames,
    private readonly db: Database,
  ) {}

  /** Newest first, from the hand that `cursor` names. */
  async list(
    member: Member,
    tableId: string,
    cursor: number | undefined,
    wanted: AbortSignal,
  ): Promise<HandList> {
    const stored = await this.access.requireToWatch(member, tableId);
    if (stored.table.field) return this.listOwn(await this.idsOf(member), tableId, cursor, wanted);
    const last = Math.min(cursor ?? Infinity, lastHandNumberOf(stored));
    const first = Math.max(1, last - HANDS_PER_PAGE + 1);
    const hands = (await this.log.numbered(tableId, first, last)).toReversed();
    const ownIds = await this.idsOf(member);
    return {
      hands: await Promise.all(hands.map(async (hand) => summaryOf(hand, await this.seenBy(ownIds, hand)))),
      next: first > 1 && hands.length > 0 ? String(first - 1) : null,
    };
  }

  async hand(member: Member, tableId: string, handNumber: number): Promise<PastHand> {
    return this.seenBy(await this.idsOf(member), await this.find(member, tableId, handNumber));
  }

  async phh(member: Member, tableId: string, handNumber: number): Promise<string> {
    const hand = await this.find(member, tableId, handNumber);
    if (hand.end.voided) throw new Problem(409, 'hand_voided', say('refusal.hand.voidedInPhh'));
    return phhOf(hand, await this.seenBy(await this.idsOf(member), hand));
  }

  /** Access is checked before the first piece is asked for. Voided hands are left out. */
  async phhs(
    member: Member,
    tableId: string,
    which: HandExportQuery['hands'],
    wanted: AbortSignal,
  ): Promise<AsyncIterable<string>> {
    return this.phhSections(
      member,
      await this.access.requireToWatch(member, tableId),
      which === 'own',
      wanted,
    );
  }

  async pokerStars(member: Member, tableId: string, handNumber: number): Promise<string> {
    const stored = await this.access.requireToWatch(member, tableId);
    const hand = await this.log.require(tableId, handNumber);
    if (hand.end.voided) throw new Problem(409, 'hand_voided', say('refusal.hand.voidedInPokerStars'));
    const venue = venueOf(await this.gameOf(member, stored), tableId, stored.table.playing?.number);
    return pokerStarsOf(hand, await this.seenBy(await this.idsOf(member), hand), venue);
  }

  /** The same hands as `phhs`. */
  async allPokerStars(
    member: Member,
    tableId: string,
    which: HandExportQuery['hands'],
    wanted: AbortSignal,
  ): Promise<AsyncIterable<string>> {
    return this.pokerStarsHands(
      member,
      await this.access.requireToWatch(member, tableId),
      which === 'own',
      wanted,
    );
  }

  async proof(member: Member, tableId: string, handNumber: number): Promise<DealProof> {
    const hand = await this.find(member, tableId, handNumber);
    const openings = this.dealer.openingsOf(hand.shuffle);
    if (!openings) throw new Problem(410, 'deal_key_gone', say('refusal.hand.keyGone'));
    const seen = seenPositions(hand, await this.idsOf(member));
    return {
      seals: openings.map(sealOf),
      openings: openings.filter(({ position }) => seen.includes(position)),
    };
  }

  async summary(member: Member, tableId: string, wanted: AbortSignal): Promise<GameSummary> {
    // Every viewer asks in the same instant, so each takes a turn between moves.
    await giveWay();
    const stored = await this.access.requireToWatch(member, tableId);
    if (stored.table.field) return this.tournamentSummary.of(stored, await this.idsOf(member), wanted);
    return this.summaries.of(stored, wanted);
  }

  /** A person's hands in a tournament, from table to table. The cursor counts them. */
  private async listOwn(
    ownIds: string[],
    tournamentId: string,
    cursor: number | undefined,
    wanted: AbortSignal,
  ): Promise<HandList> {
    const dealt = await this.tournamentLog.dealtTo(
      tournamentId,
      ownIds,
      cursor ?? null,
      HANDS_PER_PAGE,
      wanted,
    );
    const hands: HandSummary[] = [];
    for (const { tableId, tableNumber, handNumber } of dealt) {
      const [hand] = await this.log.numbered(tableId, handNumber, handNumber);
      if (hand) hands.push({ tableId, tableNumber, ...summaryOf(hand, await this.seenBy(ownIds, hand)) });
    }
    const first = dealt.at(-1)?.index ?? 1;
    return { hands, next: first > 1 ? String(first - 1) : null };
  }

  /** Each table numbers its own hands, so a tournament's sections are counted. */
  private async *phhSections(
    member: Member,
    stored: StoredTable,
    onlyOwn: boolean,
    wanted: AbortSignal,
  ): AsyncGenerator<string> {
    let count = 0;
    for await (const { hand, seen, tableNumber } of this.exported(member, stored, onlyOwn, wanted)) {
      const section = stored.table.field ? ++count : hand.start.handNumber;
      yield `${phhOf(hand, seen, { section, tableNumber })}\n`;
    }
  }

  private async *pokerStarsHands(
    member: Member,
    stored: StoredTable,
    onlyOwn: boolean,
    wanted: AbortSignal,
  ): AsyncGenerator<string> {
    const game = await this.gameOf(member, stored);
    for await (const { hand, seen, tableId, tableNumber } of this.exported(member, stored, onlyOwn, wanted)) {
      yield pokerStarsOf(hand, seen, venueOf(game, tableId, tableNumber));
    }
  }

  /** A tournament's come table by table. */
  private async *exported(
    member: Member,
    { id, table }: StoredTable,
    onlyOwn: boolean,
    wanted: AbortSignal,
  ): AsyncGenerator<{ hand: LoggedHand; seen: PastHand; tableId: string; tableNumber: number | undefined }> {
    const ownIds = await this.idsOf(member);
    const tables = table.field
      ? await this.tournamentLog.tables(id, onlyOwn ? ownIds : null, wanted)
      : [{ tableId: id, tableNumber: table.playing?.number, seq: table.seq }];
    for (const { tableId, tableNumber, seq } of tables) {
      for await (const hand of this.log.all(tableId, seq, wanted)) {
        const isOwn = hand.start.seats.some(({ memberId }) => ownIds.includes(memberId));
        if (hand.end.voided || (onlyOwn && !isOwn)) continue;
        yield { hand, seen: await this.seenBy(ownIds, hand), tableId, tableNumber };
      }
    }
  }

  private async find(member: Member, tableId: string, handNumber: number): Promise<LoggedHand> {
    await this.access.requireToWatch(member, tableId);
    return this.log.require(tableId, handNumber);
  }

  /** The tournament that a playing table is part of, or else the table itself. */
  private async gameOf(member: Member, stored: StoredTable): Promise<StoredTable> {
    const { playing } = stored.table;
    return playing ? this.access.requireToWatch(member, playing.tournamentId) : stored;
  }

  /** The member's own id comes first, for a hand that they were dealt into under two names. */
  private async idsOf({ id }: Member): Promise<string[]> {
    return [...new Set([id, ...(await idsOfPerson(this.db, id))])];
  }

  private async seenBy(ownIds: readonly string[], hand: LoggedHand): Promise<PastHand> {
    const nameOf = await this.names.of(hand.start.seats.map(({ memberId }) => memberId));
    return asSeenBy(ownIds, hand, () => this.dealer.deckOf(hand.shuffle), nameOf);
  }
}

function lastHandNumberOf({ table }: StoredTable): number {
  return table.hand?.number ?? 0;
}

function summaryOf(hand: LoggedHand, { handNumber, startedAt, players, you }: PastHand): HandSummary {
  const shares = eventsOf(hand.events, 'potAwarded').flatMap(({ winners }) => winners);
  const winners = players.flatMap(({ chair, name }) => {
    const won = shares.filter((share) => share.chair === chair);
    const amount = won.reduce((total, share) => total + share.amount, 0);
    const shown = won[0]?.hand;
    return won[0] ? { name, amount, hand: shown?.name ?? null, handCards: shown?.cards } : [];
  });
  const own = resultsOf(hand).find(({ chair }) => chair === you?.chair);
  const { game, bombPot } = hand.start;
  const boards = boardsOf(hand.events);
  return {
    handNumber,
    startedAt,
    voided: hand.end.voided,
    ...(game && { game }),
    ...(bombPot && { bombPot }),
    board: boards[0],
    ...(boards.length > 1 && { boards }),
    winners,
    you: you && own ? { cards: you.cards, net: own.after - own.before } : null,
  };
}
