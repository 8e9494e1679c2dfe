import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Presence } from '../../fanout/index.js';
import { Clock, Peers, Ticker } from '../../platform/index.js';
import { TableFeed, TableStore, type Commit, type StoredTable } from '../../tables/index.js';
import { EditBudgets } from '../cards/edit-budgets.js';
import { Errands } from '../commands/errands.js';
import { ChatAdapters } from '../platforms/adapter.js';
import { DirectMessages, type DirectMessage } from './direct-messages.js';
import { NoticeStore, type Addressee, type Notice } from './notice-store.js';
import { cancellationOf, moveOf, reminderOf, startOf, TURN_USEFUL_FOR_MS, turnOf } from './texts.js';

const SWEEP_EVERY_MS = 1000;
/** A start is noticed at once by the pod that commits it, unless that pod dies. */
const LOOK_FOR_STARTS_EVERY_MS = 15_000;
/** Keeps a sweep that comes a little early from missing its turn. */
const SLACK_MS = 500;
const MAX_MESSAGES_PER_MINUTE = 6000;
const MAX_LOOKED_AT_PER_SWEEP = 200;
/** Any platform may be the one that knows a person, so there is one line for all, at the pace of the slowest. */
const LINE = { platform: '', workspace: 'tournament notices' };

/**
 * Tells the people of a tournament with many tables of its start, and of their turns. They may be thousands, so they
 * stand in one line that all pods serve, and a message is worded only when its turn comes.
 */
@Injectable()
export class TournamentNotices implements OnModuleInit {
  constructor(
    private readonly store: NoticeStore,
    private readonly budgets: EditBudgets,
    private readonly adapters: ChatAdapters,
    private readonly directMessages: DirectMessages,
    private readonly tables: TableStore,
    private readonly presence: Presence,
    private readonly feed: TableFeed,
    private readonly errands: Errands,
    private readonly peers: Peers,
    private readonly ticker: Ticker,
    private readonly clock: Clock,
  ) {}

  onModuleInit(): void {
    this.feed.onCommit((commit) => this.notice(commit));
    this.peers.inTurns('tournament starts', LOOK_FOR_STARTS_EVERY_MS, () => this.lookForStarts());
    this.ticker.every('tournament notices', SWEEP_EVERY_MS, () => this.sweep());
  }

  async lookForStarts(): Promise<void> {
    if (this.adapters.platforms.length > 0) await this.store.addStarts();
  }

  /** Sends a second's worth, unless another pod has. */
  async sweep(): Promise<void> {
    const { platforms } = this.adapters;
    const line = platforms.length === 0 ? [] : await this.store.next(MAX_LOOKED_AT_PER_SWEEP);
    if (line.length === 0 || !(await this.budgets.spend(LINE, 60_000 / SWEEP_EVERY_MS, SLACK_MS))) return;

    const rates = platforms.map((platform) => this.adapters.get(platform).messagesPerMinute ?? Infinity);
    let left = (Math.min(MAX_MESSAGES_PER_MINUTE, ...rates) * SWEEP_EVERY_MS) / 60_000;
    const tournaments = new Map<string, StoredTable | undefined>();
    for (const next of line) {
      if (left < 1) return;
      const { tournamentId: id } = next;
      if (!tournaments.has(id)) tournaments.set(id, await this.tables.load(id));
      if (next.mayWait && (await this.presence.isWatching(id, next.memberId))) await this.store.putLast(next);
      else if (!(await this.spendBehindPrompts())) return;
      else if (await this.tell(next, tournaments.get(id))) left -= 1;
    }
  }

  /** False if some platform needs all that it has for prompts. The line then waits in the database. */
  private async spendBehindPrompts(): Promise<boolean> {
    for (const platform of this.adapters.platforms) {
      const shared = this.adapters.get(platform).sharedWithPrompts;
      if (shared && (await this.budgets.spendAll(platform, [shared], 'last'))) return false;
    }
    return true;
  }

  private notice({ id, table, events, command }: Commit): void {
    if (!table.field || this.adapters.platforms.length === 0) return;
    const by = 'by' in command ? command.by : null;
    for (const event of events) {
      const { type } = event;
      if (type === 'rescheduled' && event.startMoved) this.errands.run(this.store.addNews(id, 'moved', by));
      if (type === 'gameCancelled') this.errands.run(this.store.addNews(id, 'cancelled', by));
      if (type === 'startReminder') this.errands.run(this.store.addNews(id, 'reminder'));
      if (type === 'tournamentStarted') this.errands.run(this.store.addStarts());
    }
  }

  /** False if there is nothing to say any more. */
  private async tell(addressee: Addressee, tournament: StoredTable | undefined): Promise<boolean> {
    const notice = await this.store.take(addressee);
    const told = notice && tournament && messageOf(notice, tournament, this.clock.nowMs());
    if (!told) return false;
    this.directMessages.send({
      memberId: notice.memberId,
      conversationId: tournament.conversationId,
      ...told,
    });
    return true;
  }
}

function messageOf(
  { kind, at, tableNumber }: Notice,
  { id, table }: StoredTable,
  nowMs: number,
): Pick<DirectMessage, 'message' | 'urgentUntilMs'> | undefined {
  if (kind === 'cancelled') return { message: cancellationOf(table) };
  if (table.status === 'closed') return undefined;
  if (kind === 'moved') return { message: moveOf(id, table) };
  if (kind === 'reminder') {
    const waitMs = (table.start?.atMs ?? nowMs) - nowMs;
    return waitMs > 0 ? { message: reminderOf(id, table, waitMs) } : undefined;
  }
  if (tableNumber === null) return undefined;
  if (kind === 'start') return { message: startOf(id, table, tableNumber) };
  const urgentUntilMs = at.getTime() + TURN_USEFUL_FOR_MS;
  return urgentUntilMs > nowMs ? { message: turnOf(id, table, tableNumber), urgentUntilMs } : undefined;
}
