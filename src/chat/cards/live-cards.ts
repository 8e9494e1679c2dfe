import { createHash } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Clock, Log, Peers, Queues, Ticker, type JobQueue, type LogFields } from '../../platform/index.js';
import type { TableCard, TableEvent } from '../../protocol/index.js';
import { TableFeed, TableLanguages, Tables, type Commit } from '../../tables/index.js';
import { DirectMessages } from '../messages/direct-messages.js';
import { joinAt } from '../messages/texts.js';
import {
  ADAPTER_TIMEOUT_MS,
  ChatAdapters,
  ChatRateLimited,
  ChatRefusal,
  type CardOutcome,
} from '../platforms/adapter.js';
import { ChatCalls } from '../platforms/chat-calls.js';
import { gameText } from '../wording/index.js';
import { CardDrawer } from './card-drawer.js';
import { CardStore, RECHECK_MS, type HeldCard } from './card-store.js';
import { EditBudgets } from './edit-budgets.js';
import { MAX_NAMED } from './field-card.js';
import { PostedCards } from './posted-cards.js';

/** Changes this close together share one job. */
const COALESCE_MS = 500;
/** In a large tournament someone enters or goes out every second, which would take a workspace's every edit. */
const COALESCE_FIELD_MS = 10_000;
/** By then the next turn's prompt has gone, and the felt has shown the cards. */
const COALESCE_STREET_MS = 2000;
const RETRY_STREET_MS = 5000;
const SWEEP_EVERY_MS = 1000;
/** Few at a time, so that cards never crowd moves out of the database's connections. */
const CARDS_AT_ONCE = 5;
const MAX_BATCHES_PER_SWEEP = 20;
const FIRST_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 30_000;

const CHANGES_THE_CARD = new Set<TableEvent['type']>([
  'seatTaken',
  'seatLeft',
  'tablePaused',
  'tableResumed',
  'tableClosed',
  'stakesChanged',
  'hostChanged',
  'hostStarted',
  'startTimeReached',
  'rescheduled',
  'waitingListJoined',
  'waitingListLeft',
  'chairOffered',
  'tournamentStarted',
  'levelStarted',
  'playerPlaced',
]);

/** Null if the commit changes no card. */
function showWithinMs({ table: { field }, command, events }: Commit): number | null {
  if (events.some(({ type }) => CHANGES_THE_CARD.has(type))) return COALESCE_MS;
  if (command.type === 'deal' || events.some(({ type }) => type === 'streetDealt')) return COALESCE_STREET_MS;
  if (!field || command.type !== 'directed') return null;
  return field.progress.entries > MAX_NAMED ? COALESCE_FIELD_MS : COALESCE_MS;
}

function hashOf(shown: unknown): string {
  return createHash('sha256').update(JSON.stringify(shown)).digest('base64url');
}

/**
 * Keeps each table's card in step with the table. A card is always drawn afresh from the database, so an
 * update that is lost, late or repeated does no harm: jobs only bring forward what the sweep would do.
 */
@Injectable()
export class LiveCards implements OnModuleInit {
  private readonly jobs: JobQueue<{ tableId: string }>;
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly store: CardStore,
    private readonly budgets: EditBudgets,
    private readonly adapters: ChatAdapters,
    private readonly tables: Tables,
    private readonly drawer: CardDrawer,
    private readonly posted: PostedCards,
    private readonly feed: TableFeed,
    private readonly languages: TableLanguages,
    private readonly peers: Peers,
    private readonly ticker: Ticker,
    private readonly clock: Clock,
    private readonly calls: ChatCalls,
    private readonly directMessages: DirectMessages,
    queues: Queues,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', 'A table card could not be shown');
    const handle = async ({ tableId }: { tableId: string }): Promise<'done' | 'failed'> => {
      await store.markDue(tableId);
      return (await this.showBatch()).every(Boolean) ? 'done' : 'failed';
    };
    this.jobs = queues.define('chat-cards', handle, { concurrency: 2 });
  }

  onModuleInit(): void {
    this.feed.onCommit((commit) => this.notice(commit));
    this.languages.onChange((tableId) => this.showSoon(tableId));
    this.peers.inTurns('names on cards', SWEEP_EVERY_MS, () => this.markErased());
    this.peers.inTurns('resting cards', RECHECK_MS, () => this.markMoved());
    this.ticker.every('table cards', SWEEP_EVERY_MS, () => this.showDue());
  }

  showSoon(tableId: string): void {
    this.jobs.add({ tableId });
  }

  async sweep(): Promise<void> {
    await this.markErased();
    await this.markMoved();
    await this.showDue();
  }

  private async markErased(): Promise<void> {
    if (this.adapters.platforms.length > 0) await this.store.markErased();
  }

  private async markMoved(): Promise<void> {
    if (this.adapters.platforms.length > 0) await this.store.markMoved();
  }

  private async showDue(): Promise<void> {
    for (let batch = 0; batch < MAX_BATCHES_PER_SWEEP; batch++) {
      if ((await this.showBatch()).length < CARDS_AT_ONCE) return;
    }
  }

  private notice(commit: Commit): void {
    const delayMs = showWithinMs(commit);
    if (delayMs !== null && this.posted.mayHaveCard(commit)) this.showWithin(commit.id, delayMs);
  }

  private showWithin(tableId: string, delayMs: number): void {
    // A running job would swallow another with its id. This one runs only when its id is out of use.
    const jobId = `${tableId}-${delayMs}-${Math.floor(this.clock.nowMs() / delayMs)}`;
    this.jobs.add({ tableId }, { jobId, delayMs });
  }

  /** Gives false for each card that the platform did not take. */
  private async showBatch(): Promise<boolean[]> {
    const { platforms } = this.adapters;
    const due = platforms.length === 0 ? [] : await this.store.holdDue(platforms, CARDS_AT_ONCE);
    return Promise.all(due.map((held) => this.show(held)));
  }

  private async show(held: HeldCard): Promise<boolean> {
    try {
      return await this.bringUpToDate(held);
    } catch (error) {
      this.reportFailure({ tableId: held.tableId, platform: held.platform, error });
      if (error instanceof ChatRateLimited) {
        if (held.posted) await this.budgets.pause(held, error.retryAfterMs);
        await this.store.retry(held, error.retryAfterMs);
      } else {
        await this.store.retry(held, Math.min(FIRST_BACKOFF_MS * 2 ** held.failures, MAX_BACKOFF_MS));
      }
      return false;
    }
  }

  private async bringUpToDate(held: HeldCard): Promise<boolean> {
    const adapter = this.adapters.get(held.platform);
    const drawn = await this.drawer.draw(held.tableId);
    const street = adapter.canFollow?.(held.address) === false ? undefined : await this.drawer.street(drawn);
    const card = street ? { ...drawn, notes: [street, ...drawn.notes] } : drawn;
    const essence = hashOf(drawn);
    const wanted = street ? `${essence} ${hashOf(street)}` : essence;
    const final = card.status === 'closed';
    if (wanted === held.shown) {
      await this.store.release(held, { address: held.address, shown: wanted, final, inStep: true });
      return true;
    }
    const rank = held.shown?.startsWith(essence) ? 'last' : 'usual';
    // Platforms count posts apart from edits, so a new table never waits behind the others' changes.
    if (held.posted && !(await this.budgets.spend(held, adapter.editsPerMinute, undefined, rank))) {
      if (rank === 'usual') return this.store.putBack(held).then(() => true);
      // A street keeps no place in the line, where it would be drawn again at every sweep.
      await this.store.release(held, { ...held, final, inStep: false });
      this.showWithin(held.tableId, RETRY_STREET_MS);
      return true;
    }
    const { address, stale, refused } = await this.send(held, card);
    if (stale) await this.budgets.refund(held, adapter.editsPerMinute);
    const inTime = await this.store.release(held, {
      address,
      shown: stale ? held.shown : wanted,
      final,
      inStep: !stale,
    });
    // Ours may have landed on top of a newer one.
    if (!inTime) await this.store.retry(held, 0);
    if (refused && !held.posted) await this.tellHost(held.tableId);
    return !refused;
  }

  /** The card may have been the only answer to their command. */
  private async tellHost(tableId: string): Promise<void> {
    const table = await this.tables.summary(tableId);
    if (!table || table.status === 'closed') return;
    this.directMessages.send({
      memberId: table.hostId,
      conversationId: table.conversationId,
      message: (t) => joinAt(t, tableId, t('notice.cardNotPosted', { game: gameText(t, table) })),
    });
  }

  private async send(
    { tableId, platform, address, amending }: HeldCard,
    card: TableCard,
  ): Promise<CardOutcome> {
    const signal = AbortSignal.timeout(ADAPTER_TIMEOUT_MS);
    const showing = this.adapters.get(platform).showCard(address, card, signal, amending);
    try {
      return await this.calls.count(platform, 'card', showing, ({ stale, refused }) =>
        refused ? 'refused' : stale ? null : 'done',
      );
    } catch (error) {
      if (!(error instanceof ChatRefusal)) throw error;
      this.reportFailure({ tableId, platform, error });
      return { address, refused: true };
    }
  }
}
