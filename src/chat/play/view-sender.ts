import { createHash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { deadlinesOf } from '../../engine/index.js';
import { Members } from '../../identity/index.js';
import { Clock, Log, type LogFields } from '../../platform/index.js';
import type { PrivateView } from '../../protocol/index.js';
import { TableWriter, type StoredTable } from '../../tables/index.js';
import { EditBudgets } from '../cards/edit-budgets.js';
import { ChatRateLimited, ChatRefusal } from '../platforms/adapter.js';
import { ChatCalls } from '../platforms/chat-calls.js';
import type { Allowance, ViewPlace, ViewReason, ViewSurface } from '../platforms/view-surface.js';
import type { Need } from './needs.js';
import type { DueView } from './store/stored-view.js';
import { ViewHolds } from './store/view-holds.js';
import { ViewStore } from './store/view-store.js';
import { Surfaces } from './surfaces.js';
import { ViewDrawer } from './view/view-drawer.js';

/** Shorter than for a card, since a pod that dies with a view in hand keeps a prompt from its owner for as long. */
const SEND_TIMEOUT_MS = 6000;
export const HOLD_MS = SEND_TIMEOUT_MS + 2000;
const FIRST_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 15_000;
/** A prompt that comes sooner than this after its clock has started was not held up. */
const HELD_UP_AFTER_MS = 2000;
/** A turn with no more than this left may run out before the next sweep has looked at it. */
const NEARLY_OVER_MS = 4000;

export interface Task {
  row: DueView;
  stored: StoredTable;
  need: Need;
  reason: ViewReason;
  surface: ViewSurface;
}

/** A view that is held, paid for and drawn. */
export interface Parcel extends Task {
  place: ViewPlace;
  view: PrivateView;
  allowances: Allowance[];
}

function hashOf(view: PrivateView): string {
  return createHash('sha256')
    .update(JSON.stringify({ ...view, cards: view.cards.length, hand: null }))
    .digest('base64url');
}

/** Takes one view to its platform, within the platform's allowance. */
@Injectable()
export class ViewSender {
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly store: ViewStore,
    private readonly holds: ViewHolds,
    private readonly drawer: ViewDrawer,
    private readonly surfaces: Surfaces,
    private readonly budgets: EditBudgets,
    private readonly members: Members,
    private readonly writer: TableWriter,
    private readonly calls: ChatCalls,
    private readonly clock: Clock,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', 'A private view could not be shown');
  }

  /** Null if there is nothing to send, or not yet. `spent` gathers the allowances that have been found empty. */
  async prepare(task: Task, spent: Set<string>): Promise<Parcel | null> {
    const { row, stored, need, reason, surface } = task;
    const [member, active, allowed] = await Promise.all([
      this.members.byId(row.memberId),
      this.members.inOrganization(stored.org, [row.memberId]),
      this.surfaces.allows(stored.org),
    ]);
    if (!member || active.length === 0) return this.store.forget(row).then(() => null);
    if (!allowed && row.state === 'on') return this.store.mark(row, 'stopped').then(() => null);
    const { workspace, conversation, origin, address } = row;
    const place = { member, workspace, conversation, origin, address };
    const allowances = await surface.allowances(place, reason);
    if (allowances.some(({ key }) => spent.has(`${row.platform} ${key}`))) return this.awaitAllowance(task);

    const view = await this.drawer.draw(member, row, stored, allowed);
    if (!view) return this.store.forget(row).then(() => null);
    if (!(await this.holds.hold(row, HOLD_MS, reason === 'update' ? null : need.promptSeq))) return null;
    if (reason === 'update' && row.wanted === row.drawn && hashOf(view) === row.shown) {
      await this.holds.release(row, need, need.milestone, row.shown);
      return null;
    }
    const empty = await this.budgets.spendAll(
      row.platform,
      allowances,
      reason === 'update' ? 'usual' : 'first',
    );
    if (!empty) return { ...task, place, view, allowances };
    spent.add(`${row.platform} ${empty.key}`);
    await this.holds.putBack(row);
    return this.awaitAllowance(task);
  }

  /** True if the platform took it. */
  async send(parcel: Parcel): Promise<boolean> {
    const { row, need, reason, surface, place, view } = parcel;
    const signal = AbortSignal.timeout(SEND_TIMEOUT_MS);
    let address: string;
    try {
      address = await this.calls.count(row.platform, 'view', surface.show(place, view, reason, signal));
    } catch (error) {
      await this.failed(parcel, error);
      return false;
    }
    // A quiet change does not make this the turn that was shown last.
    await this.holds.noteShown(row, address, reason === 'update' ? null : need.promptSeq);
    if (reason === 'turn') await this.notify(parcel, address, signal);
    await this.holds.release(row, need, need.milestone, hashOf(view));
    const nowMs = this.clock.nowMs();
    if (nowMs - (parcel.stored.table.hand?.turn?.startsAtMs ?? nowMs) > HELD_UP_AFTER_MS)
      await this.giveTime(parcel, nowMs);
    return true;
  }

  /** The prompt is there to be answered by now, so a notification that fails is not tried again. */
  private async notify(
    { row, surface, place, view }: Parcel,
    address: string,
    signal: AbortSignal,
  ): Promise<void> {
    if (!surface.notify) return;
    try {
      const notifying = surface.notify({ ...place, address }, view.notification, signal);
      await this.holds.noteShown(row, await this.calls.count(row.platform, 'view', notifying), null);
    } catch (error) {
      this.report(row, error);
    }
  }

  private async failed(parcel: Parcel, error: unknown): Promise<void> {
    const { row, need, allowances } = parcel;
    this.report(row, error);
    if (error instanceof ChatRefusal) return this.holds.refuse(row);
    if (!(error instanceof ChatRateLimited))
      return this.holds.retry(
        row,
        need,
        row.failures + 1,
        Math.min(FIRST_BACKOFF_MS * 2 ** Math.min(row.failures, 10), MAX_BACKOFF_MS),
      );
    for (const { key } of allowances)
      await this.budgets.pause({ platform: row.platform, workspace: key }, error.retryAfterMs);
    // A view that is held is not looked at, so a turn could run out unseen. Where it can, the allowance does the waiting.
    await this.holds.retry(row, need, 0, allowances.length > 0 ? 0 : error.retryAfterMs);
    await this.keepWaiting(parcel, error.retryAfterMs);
  }

  /** Failed tries use up the allowance too, and no hand waits for a platform that is down. */
  private async awaitAllowance(task: Task): Promise<null> {
    if (task.row.failures === 0) await this.keepWaiting(task);
    return null;
  }

  /** A platform that only makes us wait is not down, so the turn is not left to run out unseen. */
  private async keepWaiting(task: Task, forMs = 0): Promise<void> {
    const untilMs = this.clock.nowMs() + forMs;
    const { actionDeadlineMs } = deadlinesOf(task.stored.table);
    if ((actionDeadlineMs ?? Infinity) - untilMs < NEARLY_OVER_MS) await this.giveTime(task, untilMs);
  }

  private async giveTime({ stored, need: { promptSeq }, reason }: Task, fromMs: number): Promise<void> {
    if (reason !== 'turn' || promptSeq === null) return;
    await this.writer.write(stored.id, () => ({ type: 'giveTime', seq: promptSeq, fromMs }));
  }

  private report({ gameId, memberId, platform }: DueView, error: unknown): void {
    this.reportFailure({ tableId: gameId, memberId, platform, error });
  }
}
