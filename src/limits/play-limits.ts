import { Injectable } from '@nestjs/common';
import type { Member } from '../identity/index.js';
import { say, type Wording } from '../language/index.js';
import { Clock, Database, Problem, statement, type Queryable } from '../platform/index.js';
import { LimitKind, type OwnLimits } from '../protocol/index.js';
import { DAY_MS, LimitStore } from './limit-store.js';

// A seat that has not left its table may yet lose all that it bought. Losses under a name that the
// person had before two accounts were joined are theirs too.
const LOST = statement<
  [memberId: string, dayStart: Date, weekStart: Date, exceptSeatId: string | null],
  OwnLimits['lost']
>(
  'limits.lost',
  `SELECT coalesce(sum(buy_in - coalesce(cash_out, 0)) FILTER (WHERE left_at IS NULL OR left_at > $2), 0) AS day,
          coalesce(sum(buy_in - coalesce(cash_out, 0)), 0) AS week
   FROM holdem_seats
   WHERE member_id = ANY ((SELECT ids_of_person($1))::uuid[]) AND (left_at IS NULL OR left_at > $3)
     AND status <> 'declined' AND id IS DISTINCT FROM $4`,
);

const WITH_LIMITS = statement<[memberIds: string[]], { id: string }>(
  'limits.with_limits',
  `SELECT DISTINCT member_id AS id FROM holdem_limits WHERE member_id = ANY ($1::uuid[])`,
);

/** The most that one more buy-in may be, and the limit that makes it so. */
interface Room {
  chips: number;
  kind: LimitKind;
  whose: 'own' | 'organization';
  limit: number;
}

/** Holds buy-ins to the limits, and keeps those on a break from playing. */
@Injectable()
export class PlayLimits {
  constructor(
    private readonly store: LimitStore,
    private readonly db: Database,
    private readonly clock: Clock,
  ) {}

  async of(
    { id, org }: Pick<Member, 'id' | 'org'>,
    db: Queryable = this.db,
    exceptSeatId: string | null = null,
  ): Promise<OwnLimits> {
    const { limits: own, breakUntilMs } = await this.store.read({ org, memberId: id }, db);
    const { limits: organization } = await this.store.read({ org, memberId: null }, db);
    const daysAgo = (days: number): Date => new Date(this.clock.nowMs() - days * DAY_MS);
    const [lost = { day: 0, week: 0 }] = await db.run(LOST, id, daysAgo(1), daysAgo(7), exceptSeatId);
    const breakUntil = breakUntilMs === null ? null : new Date(breakUntilMs).toISOString();
    return { own, organization, breakUntil, lost };
  }

  /** `returned` is the stack that a top-up cashes out, which then no longer counts as lost. */
  async largestBuyIn(member: Member, returned: number): Promise<number> {
    return roomOf(await this.of(member), returned)?.chips ?? Infinity;
  }

  /** The least stack that must be cashed out for a top-up to stay within the loss limits. */
  async stackNeededFor(member: Member, buyIn: number): Promise<number> {
    const rooms = roomsOf(await this.of(member), 0).filter(({ kind }) => kind !== 'maxBuyIn');
    return Math.max(0, ...rooms.map(({ chips }) => buyIn - chips));
  }

  /** Whether a seat that is reserved already is within the limits as they are now. */
  async allows(
    member: Pick<Member, 'id' | 'org'>,
    seatId: string,
    buyIn: number,
    returned: number,
  ): Promise<boolean> {
    return buyIn <= (roomOf(await this.of(member, this.db, seatId), returned)?.chips ?? Infinity);
  }

  /** Belongs in the commit that lets them play, which then either sees a new break or is sent away by it. */
  async refuseOnBreak(tx: Queryable, { org, id }: Member): Promise<void> {
    await this.store.lock(tx, { org, memberId: id });
    const problem = problemWith(await this.of({ org, id }, tx), 0, 0);
    if (problem) throw problem;
  }

  /** Belongs in the transaction that reserves the seat, before its row is written. Of two at once, the second waits and then counts the first. */
  async enforce(tx: Queryable, member: Member, buyIn: number, returned: number): Promise<void> {
    await this.store.lock(tx, { org: member.org, memberId: member.id });
    const problem = problemWith(await this.of(member, tx), buyIn, returned);
    if (problem) throw problem;
  }

  /**
   * The same for many people of one organization at once, reading further only for those whom a limit might bar.
   * Gives the refusals by member id. Only a break bars a buy-in of 0.
   */
  async refusals(
    tx: Queryable,
    buyIns: readonly { member: Member; buyIn: number }[],
  ): Promise<Map<string, Problem>> {
    const refusals = new Map<string, Problem>();
    const [first] = buyIns;
    if (!first) return refusals;
    const { org } = first.member;
    const memberIds = buyIns.map(({ member }) => member.id);
    // In one order, so that two pods cannot deadlock.
    for (const memberId of memberIds.toSorted()) await this.store.lock(tx, { org, memberId });
    const withLimits = (await tx.run(WITH_LIMITS, memberIds)).map(({ id }) => id);
    const { maxBuyIn, dailyLoss, weeklyLoss } = (await this.store.read({ org, memberId: null }, tx)).limits;
    const countsLosses = dailyLoss.value !== null || weeklyLoss.value !== null;
    for (const { member, buyIn } of buyIns) {
      const mayBeBarred =
        withLimits.includes(member.id) || (buyIn > 0 && countsLosses) || buyIn > (maxBuyIn.value ?? Infinity);
      const problem = mayBeBarred && problemWith(await this.of(member, tx), buyIn, 0);
      if (problem) refusals.set(member.id, problem);
    }
    return refusals;
  }
}

function problemWith(limits: OwnLimits, buyIn: number, returned: number): Problem | undefined {
  const { breakUntil } = limits;
  if (breakUntil !== null) {
    const until: Wording = (t) =>
      t.date(Date.parse(breakUntil), { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });
    return new Problem(403, 'on_break', say('refusal.limit.onBreak', { until }), { breakUntil });
  }
  const room = roomOf(limits, returned);
  if (!room || buyIn <= room.chips) return undefined;
  const { chips, kind, whose, limit } = room;
  const wording = say(`refusal.limit.${kind}`, { whose, limit, chips });
  return new Problem(403, 'limit_reached', wording, { limit: kind, max: chips });
}

/** A room is negative where more has been lost than the limit allows. */
function roomsOf(limits: OwnLimits, returned: number): Room[] {
  const { day, week } = limits.lost;
  const used = { maxBuyIn: 0, dailyLoss: day - returned, weeklyLoss: week - returned };
  return (['organization', 'own'] as const).flatMap((whose) =>
    LimitKind.options.flatMap((kind) => {
      const limit = limits[whose][kind].value;
      return limit === null ? [] : { chips: limit - used[kind], kind, whose, limit };
    }),
  );
}

function roomOf(limits: OwnLimits, returned: number): Room | undefined {
  const [least] = roomsOf(limits, returned).sort((a, b) => a.chips - b.chips);
  return least && { ...least, chips: Math.max(0, least.chips) };
}
