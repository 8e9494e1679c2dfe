import { Injectable, type OnModuleInit } from '@nestjs/common';
import { memberIdsOf, publicView } from '../../engine/index.js';
import { Clock, Log, Queues, type JobQueue, type LogFields } from '../../platform/index.js';
import type { HandNote } from '../../protocol/index.js';
import { PlayerNames, TableFeed, TableLanguages, type Commit } from '../../tables/index.js';
import { Errands } from '../commands/errands.js';
import { ADAPTER_TIMEOUT_MS, ChatAdapters, ChatRateLimited } from '../platforms/adapter.js';
import { ChatCalls } from '../platforms/chat-calls.js';
import { wordsOf } from '../wording/index.js';
import { EditBudgets } from './edit-budgets.js';
import { handStory, isNotable } from './hand-lines.js';
import { PostedCards } from './posted-cards.js';

type Job = HandNote & { untilMs: number };

const WAIT_FOR_ALLOWANCE_MS = 5000;
/** After this it is no longer news. */
const PATIENCE_MS = 300_000;

/** Tells of each notable hand in a thread under the card. Like a direct message, it is lost if Redis is. */
@Injectable()
export class HandThreads implements OnModuleInit {
  private readonly jobs: JobQueue<Job>;
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly feed: TableFeed,
    private readonly cards: PostedCards,
    private readonly adapters: ChatAdapters,
    private readonly budgets: EditBudgets,
    private readonly names: PlayerNames,
    private readonly languages: TableLanguages,
    private readonly calls: ChatCalls,
    private readonly errands: Errands,
    private readonly clock: Clock,
    queues: Queues,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', "A hand could not be told in its card's thread");
    this.jobs = queues.define('chat-threads', (job: Job) => this.attempt(job), { concurrency: 2 });
  }

  onModuleInit(): void {
    this.feed.onCommit((commit) => {
      const hasEnded = commit.events.some((event) => event.type === 'handEnded' && !event.voided);
      if (hasEnded && this.cards.mayHaveCard(commit) && isNotable(publicView(commit.table, () => '')))
        this.errands.run(this.note(commit));
    });
  }

  private async note({ id: tableId, table }: Commit): Promise<void> {
    const view = publicView(table, await this.names.of(memberIdsOf(table)));
    const locale = (await this.languages.of([tableId]))(tableId);
    const note = { tableId, handNumber: view.handNumber, text: handStory(wordsOf({ locale }), view), locale };
    // The felt shows the hand first.
    const delayMs = table.caughtUpAtMs - table.changedAtMs;
    this.jobs.add({ ...note, untilMs: this.clock.nowMs() + PATIENCE_MS }, { delayMs });
  }

  private async attempt({ untilMs, ...note }: Job): Promise<'done' | 'failed'> {
    const { tableId } = note;
    const [card] = await this.cards.placesOf(tableId);
    if (!card?.posted || !this.adapters.platforms.includes(card.platform)) return 'done';
    const adapter = this.adapters.get(card.platform);
    if (!adapter.postInThread || adapter.canFollow?.(card.address) === false) return 'done';
    if (this.clock.nowMs() > untilMs) return 'failed';
    if (!(await this.budgets.spend(card, adapter.editsPerMinute, undefined, 'last'))) {
      this.jobs.add({ ...note, untilMs }, { delayMs: WAIT_FOR_ALLOWANCE_MS });
      return 'done';
    }
    try {
      const signal = AbortSignal.timeout(ADAPTER_TIMEOUT_MS);
      await this.calls.count(card.platform, 'message', adapter.postInThread(card.address, note, signal));
      return 'done';
    } catch (error) {
      this.reportFailure({ tableId, platform: card.platform, error });
      // After any other failure it may have gone through, and twice is worse than never.
      if (error instanceof ChatRateLimited)
        this.jobs.add({ ...note, untilMs }, { delayMs: error.retryAfterMs });
      return 'failed';
    }
  }
}
