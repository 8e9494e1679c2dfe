import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';
import { Log, Peers, Ticker, type LogFields } from '../../platform/index.js';
import { TableFeed, TableStore, type StoredTable } from '../../tables/index.js';
import { KnownTables } from '../known-tables.js';
import { needOf } from './needs.js';
import { DueViews } from './store/due-views.js';
import type { DueView, Progress, ViewKey } from './store/stored-view.js';
import { ViewStore } from './store/view-store.js';
import { Surfaces } from './surfaces.js';
import { ViewSender, type Task } from './view-sender.js';

const SWEEP_EVERY_MS = 1000;
const FORGET_EVERY_MS = 600_000;
/** Of one platform, on one pod. Half of it is kept for prompts. */
const MAX_UNDER_WAY = 100;
const ORDER = { turn: 0, asked: 1, update: 2 };

/**
 * Keeps each private view in step with its table. The sweep finds every view that is behind from the database alone,
 * and a commit on this pod only brings that forward. No view goes through Redis.
 */
@Injectable()
export class LiveViews implements OnModuleInit, OnModuleDestroy {
  /** Spares a query for each move at the tables that nobody plays from chat. */
  private readonly followed = new KnownTables((withinMs) => this.dueViews.followedTables(withinMs));
  /** The tables that are being looked at, and whether each has changed again meanwhile. */
  private readonly looking = new Map<string, boolean>();
  private readonly underWay = new Map<string, number>();
  private readonly running = new Set<Promise<void>>();
  private readonly reportFailure: (fields: LogFields) => void;
  private stopping = false;

  constructor(
    private readonly store: ViewStore,
    private readonly dueViews: DueViews,
    private readonly sender: ViewSender,
    private readonly surfaces: Surfaces,
    private readonly tables: TableStore,
    private readonly feed: TableFeed,
    private readonly peers: Peers,
    private readonly ticker: Ticker,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', 'A private view is left to the next sweep');
  }

  onModuleInit(): void {
    this.feed.onCommit(({ id }) => {
      if (this.followed.has(id)) this.lookAt(id);
    });
    this.ticker.every('tables with private views', SWEEP_EVERY_MS, () => this.follow());
    this.peers.inTurns('private views', SWEEP_EVERY_MS, () => this.startDue());
    this.peers.inTurns('old private views', FORGET_EVERY_MS, () => this.store.forgetOld());
  }

  async onModuleDestroy(): Promise<void> {
    this.stopping = true;
    await this.idle();
  }

  /** It does not wait for any platform, so a slow one holds up nobody else. */
  async sweep(): Promise<void> {
    await this.follow();
    await this.startDue();
  }

  /** For a view that has just been marked. */
  async showSoon(key: ViewKey): Promise<void> {
    const view = await this.store.find(key);
    if (view) this.lookAt(view.tableId);
  }

  /** Whether a view tells this player of their turns. */
  async prompts(key: ViewKey): Promise<boolean> {
    const view = await this.store.findLive(key);
    return view !== undefined && this.surfaces.of(view.platform) !== undefined;
  }

  /** Resolves when this pod has nothing left in hand. */
  async idle(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running);
  }

  private async follow(): Promise<void> {
    if (this.surfaces.platforms.length > 0) await this.followed.refresh();
  }

  private async startDue(): Promise<void> {
    const { platforms } = this.surfaces;
    if (platforms.length > 0) await this.start(await this.dueViews.due(platforms));
  }

  private lookAt(tableId: string): void {
    if (this.stopping) return;
    this.followed.add(tableId);
    const isBusy = this.looking.has(tableId);
    this.looking.set(tableId, isBusy);
    if (isBusy) return;
    this.run(tableId, async () => {
      try {
        await this.start(await this.dueViews.due(this.surfaces.platforms, tableId));
      } finally {
        const again = this.looking.get(tableId);
        this.looking.delete(tableId);
        if (again) this.lookAt(tableId);
      }
    });
  }

  private async start(rows: DueView[]): Promise<void> {
    const spent = new Set<string>();
    for (const task of await this.tasksOf(rows)) {
      const { platform, targetId } = task.row;
      if (this.count(platform, 0) >= MAX_UNDER_WAY / (task.reason === 'update' ? 2 : 1)) continue;
      const parcel = await this.sender
        .prepare(task, spent)
        .catch((error: unknown) => this.reportFailure({ tableId: targetId, error }));
      if (!parcel) continue;
      this.count(platform, 1);
      this.run(targetId, async () => {
        // The table may have moved on while the view was held.
        if (await this.sender.send(parcel).finally(() => this.count(platform, -1))) this.lookAt(targetId);
      });
    }
  }

  /** Prompts first, and among those the turn that runs out first. */
  private async tasksOf(rows: DueView[]): Promise<Task[]> {
    const tables = new Map<string, StoredTable | undefined>();
    const tasks: Task[] = [];
    const unchanged: (DueView & Progress)[] = [];
    for (const row of rows) {
      const tableId = row.targetId;
      if (!tables.has(tableId)) tables.set(tableId, await this.load(tableId));
      const [stored, surface] = [tables.get(tableId), this.surfaces.of(row.platform)];
      if (!stored || !surface) continue;
      const need = needOf(row, stored.table, surface.followsEveryMove);
      if (need.reason) tasks.push({ row, stored, need, reason: need.reason, surface });
      else unchanged.push({ ...row, ...need });
    }
    await this.dueViews.passOver(unchanged);
    return tasks.sort((a, b) => ORDER[a.reason] - ORDER[b.reason]);
  }

  /** One table that cannot be read must not keep the prompts from all the others. */
  private load(tableId: string): Promise<StoredTable | undefined> {
    return this.tables.load(tableId).catch((error: unknown) => {
      this.reportFailure({ tableId, error });
      return undefined;
    });
  }

  private count(platform: string, change: number): number {
    const count = (this.underWay.get(platform) ?? 0) + change;
    this.underWay.set(platform, count);
    return count;
  }

  private run(tableId: string, work: () => Promise<void>): void {
    const running = work()
      .catch((error: unknown) => this.reportFailure({ tableId, error }))
      .finally(() => this.running.delete(running));
    this.running.add(running);
  }
}
