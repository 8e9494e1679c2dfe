import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import {
  buyInTerms,
  chips,
  claimOf,
  formatOf,
  outOfRange,
  playerOf,
  type Refusal,
  type Table,
} from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { PlayLimits } from '../../limits/index.js';
import { Clock, Ids, keepCause, Log, Problem, type Queryable } from '../../platform/index.js';
import type { BuyInRequest, BuyInTerms, SeatAnswer } from '../../protocol/index.js';
import { House, problemOf, TableAccess, TableStore, TableWriter, type Commit } from '../../tables/index.js';
import { Registration } from '../../tournaments/index.js';
import { BUILT_IN, Wallet } from '../../wallet/index.js';
import { SeatStore, type Seat } from '../seat-store.js';
import { Settlement } from '../settlement/settlement.js';

/** How long a request waits for the wallet before it answers `reserved`. */
const WAIT_FOR_WALLET_MS = 2_000;
const LOOK_EVERY_MS = 100;

export interface BuyIn extends SeatAnswer {
  /** An earlier request made this seat. */
  repeat: boolean;
}

/** Runs in the commit that reserves the chair, so only once the table has taken it and a repeat is known for one. */
type Alongside = (tx: Queryable, commit: Commit, stackBefore: number | undefined) => Promise<void>;

/** Undefined if the member has no seat at the table. */
function stackOf(table: Table, { id }: Member): number | undefined {
  const player = playerOf(table, id);
  return player?.seatId ? player.stack : undefined;
}

function refuseBeyondBalance(buyIn: number, balance: number, stack: number): void {
  const max = balance + stack;
  if (buyIn <= max) return;
  const wording = say('refusal.buyIn.beyondBalance', { max, buyIn });
  throw new Problem(402, 'declined', wording, { max });
}

/** Sitting down and getting up. The seat is committed first, and only then is the wallet asked. */
@Injectable()
export class BuyIns {
  constructor(
    private readonly access: TableAccess,
    private readonly tables: TableStore,
    private readonly writer: TableWriter,
    private readonly registration: Registration,
    private readonly seats: SeatStore,
    private readonly settlement: Settlement,
    private readonly wallet: Wallet,
    private readonly limits: PlayLimits,
    private readonly house: House,
    private readonly clock: Clock,
    private readonly ids: Ids,
    private readonly log: Log,
  ) {}

  async terms(member: Member, tableId: string): Promise<BuyInTerms> {
    const { table } = await this.access.require(member, tableId);
    const terms = buyInTerms(
      table,
      member.id,
      await this.seats.lastStack(tableId, member.id, this.clock.nowMs()),
    );
    if (!formatOf(table).usesWallet) return terms;
    // With no room even for the smallest buy-in, that one is offered, and its refusal says why.
    const largest = await this.limits.largestBuyIn(member, stackOf(table, member) ?? 0);
    const max = Math.max(terms.min, Math.min(terms.max, largest));
    return { ...terms, max, suggested: Math.min(terms.suggested, max) };
  }

  async start(member: Member, tableId: string, request: BuyInRequest): Promise<BuyIn> {
    const { table } = await this.access.require(member, tableId);
    await this.house.admit(member.org, table);
    // A seat that costs nothing has no row.
    if (!formatOf(table).usesWallet) {
      if (table.field) return this.enter(member, tableId, table, request);
      return this.reserveChair(member, tableId, request, 0, (tx) => this.limits.refuseOnBreak(tx, member));
    }
    if (!member.linked && this.wallet.id !== BUILT_IN) {
      const wording = say('refusal.buyIn.notLinked');
      throw new Problem(403, 'not_linked', wording);
    }
    const isTopUp = request.replaces !== undefined && stackOf(table, member) !== undefined;
    const { seatId, repeat } = await (table.field
      ? this.enter(member, tableId, table, request)
      : this.reserveSeat(member, tableId, request, isTopUp));
    const seat = await this.afterWallet(seatId);
    if (seat.declineReason === 'wallet') {
      const wording = isTopUp ? say('refusal.buyIn.topUpDeclined') : say('refusal.buyIn.declined');
      throw new Problem(402, 'declined', wording);
    }
    if (seat.status !== 'reserved' && seat.seatedAt === null) {
      throw new Problem(409, 'buy_in_withdrawn', say('refusal.buyIn.withdrawn'));
    }
    return { seatId, status: seat.status === 'reserved' ? 'reserved' : 'seated', repeat };
  }

  /** The seat is cashed out once its hand is over. Asking again changes nothing. */
  async leave(member: Member, tableId: string): Promise<void> {
    const { table } = await this.access.require(member, tableId);
    const refusal = await (table.field
      ? this.registration.withdraw(tableId, member.id)
      : this.getUp(member, tableId));
    if (refusal && refusal.code !== 'already_leaving') throw problemOf(refusal);
  }

  async leaveEverywhere({ id }: Pick<Member, 'id'>): Promise<void> {
    await this.registration.withdrawEverywhere(id);
    for (const { tableId, memberId } of await this.tables.visitsOf(id)) {
      await this.writer.write(tableId, () => ({ type: 'leaveWaitingList', memberId }));
      await this.writer.write(tableId, () => ({ type: 'leave', memberId }));
    }
  }

  private async getUp(member: Member, tableId: string): Promise<Refusal | null> {
    const outcome = await this.writer.writeFor(member, tableId, () => ({
      type: 'leave',
      memberId: member.id,
    }));
    return outcome.ok ? null : outcome.refusal;
  }

  /** An entry's chair is drawn, and a re-entry replaces nothing, so only the amount is read. */
  private async enter(
    member: Member,
    tournamentId: string,
    table: Table,
    { buyIn }: BuyInRequest,
  ): Promise<BuyIn> {
    const { min: entry } = buyInTerms(table, member.id, chips(0));
    if (buyIn !== entry) throw problemOf(outOfRange(entry, entry));
    const seat = { seatId: this.ids.uuid(), memberId: member.id, buyIn };
    const payer = [this.wallet.id, member.org, member.subject] as const;
    return this.registration.enter(tournamentId, seat.seatId, { member, buyIn }, async (tx) => {
      if (buyIn > 0) await this.seats.reserveEntry(tx, tournamentId, this.clock.nowMs(), seat, ...payer);
    });
  }

  private async reserveSeat(
    member: Member,
    tableId: string,
    request: BuyInRequest,
    isTopUp: boolean,
  ): Promise<BuyIn> {
    const { org, subject } = member;
    const { buyIn } = request;
    // Null also while the wallet is away.
    const balance = isTopUp ? await this.wallet.balance(org, subject) : null;
    // What the old stack must bring, beside what the wallet and the loss limits allow.
    const minStack = isTopUp
      ? Math.max(await this.limits.stackNeededFor(member, buyIn), buyIn - (balance ?? buyIn))
      : 0;
    return this.reserveChair(member, tableId, request, minStack, async (tx, commit, stack) => {
      if (balance !== null && stack !== undefined) refuseBeyondBalance(buyIn, balance, stack);
      const waitsForHand = stackOf(commit.table, member) !== undefined;
      await this.limits.enforce(tx, member, buyIn, waitsForHand ? Math.min(stack ?? 0, minStack) : 0);
      await this.seats.reserve(tx, commit, this.wallet.id, org, subject);
    });
  }

  private async reserveChair(
    member: Member,
    tableId: string,
    request: BuyInRequest,
    minStack: number,
    alongside: Alongside,
  ): Promise<BuyIn> {
    const seatId = this.ids.uuid();
    let stack: number | undefined;
    const outcome = await this.writer.writeFor(
      member,
      tableId,
      async (table) => {
        stack = stackOf(table, member);
        return {
          type: 'reserve',
          seatId,
          memberId: member.id,
          buyIn: chips(request.buyIn),
          chair: request.chair ?? null,
          replaces: request.replaces ?? null,
          lastStack: await this.seats.lastStack(tableId, member.id, this.clock.nowMs()),
          ...(minStack > 0 && { minStack: chips(minStack) }),
        };
      },
      { alongside: (tx, commit) => alongside(tx, commit, stack) },
    );
    const claim = claimOf(outcome.table, member.id);
    const isTheirs = claim && (request.replaces ?? claim.replaces) === claim.replaces;
    if (!outcome.ok && outcome.refusal && !isTheirs) throw problemOf(outcome.refusal);
    assert(claim, 'a buy-in that was taken leaves a claim');
    return { seatId: claim.seatId, status: claim.status, repeat: !outcome.ok };
  }

  /**
   * The attempt may be another pod's, or wait for a rebuy's old credit, so it is the row that is watched. That begins
   * only once this pod's attempt is over, or a rush of entries would keep the database busy with looking.
   */
  private async afterWallet(seatId: string): Promise<Seat> {
    const attempt = keepCause(
      this.settlement.attempt(seatId).then(
        () => true,
        (error: unknown) => {
          this.log.warn({ error, seatId }, 'A buy-in is left to the sweep');
          return true;
        },
      ),
    );
    let waitedMs = 0;
    while (waitedMs < WAIT_FOR_WALLET_MS && !(await Promise.race([attempt, sleep(LOOK_EVERY_MS, false)])))
      waitedMs += LOOK_EVERY_MS;
    for (; ; waitedMs += LOOK_EVERY_MS) {
      const seat = await this.seats.get(seatId);
      if (seat.status !== 'reserved' || waitedMs >= WAIT_FOR_WALLET_MS || seat.waitsForHand) return seat;
      await sleep(LOOK_EVERY_MS);
    }
  }
}
