import { Injectable } from '@nestjs/common';
import { chatWordsFor, Members } from '../../identity/index.js';
import type { Words } from '../../language/index.js';
import { Clock, Ids, Log, Queues, type JobQueue, type LogFields } from '../../platform/index.js';
import type { PrivateReply } from '../../protocol/index.js';
import { Errands } from '../commands/errands.js';
import { Replies } from '../commands/replies.js';
import { ADAPTER_TIMEOUT_MS, ChatAdapters, ChatRateLimited, ChatRefusal } from '../platforms/adapter.js';
import { ChatCalls } from '../platforms/chat-calls.js';

export interface DirectMessage {
  memberId: string;
  /** The table's. Its platform is tried first. */
  conversationId: string;
  /** It is given its reader's words. */
  message: (t: Words) => PrivateReply | Promise<PrivateReply>;
  /**
   * Set on a message that is of use only until then. Its links sign the member in, which saves a press. Any
   * other may be read hours later, so it has buttons instead.
   */
  urgentUntilMs?: number;
}

type Job = Omit<DirectMessage, 'message'> & {
  message: PrivateReply;
  id: string;
  untilMs: number;
  failures: number;
};

const PATIENCE_MS = 600_000;
const FIRST_BACKOFF_MS = 1000;

/** Messages to one person, sent in the background. They are a courtesy, and are lost if Redis is. */
@Injectable()
export class DirectMessages {
  private readonly jobs: JobQueue<Job>;
  private readonly reportFailure: (fields: LogFields) => void;

  constructor(
    private readonly adapters: ChatAdapters,
    private readonly members: Members,
    private readonly replies: Replies,
    private readonly clock: Clock,
    private readonly calls: ChatCalls,
    private readonly ids: Ids,
    private readonly errands: Errands,
    queues: Queues,
    log: Log,
  ) {
    this.reportFailure = log.throttled('warn', 'A direct message could not be sent');
    this.jobs = queues.define('chat-direct', (job: Job) => this.attempt(job), {
      concurrency: 4,
      inherit: async (job) => ((await members.byId(job.memberId)) ? { ...job, id: ids.uuid() } : undefined),
    });
  }

  send({ memberId, ...direct }: DirectMessage): void {
    this.sendToEach([memberId], direct);
  }

  sendToEach(memberIds: readonly string[], direct: Omit<DirectMessage, 'memberId'>): void {
    if (this.adapters.platforms.length > 0) this.errands.run(this.enqueue(memberIds, direct));
  }

  /** A job holds finished words, so that a pod of any release can send it. */
  private async enqueue(
    memberIds: readonly string[],
    { message: draft, ...direct }: Omit<DirectMessage, 'memberId'>,
  ): Promise<void> {
    const untilMs = direct.urgentUntilMs ?? this.clock.nowMs() + PATIENCE_MS;
    const worded = new Map<Words, PrivateReply>();
    for (const member of await this.members.byIds(memberIds)) {
      const t = chatWordsFor(member);
      const message = worded.get(t) ?? { ...(await draft(t)), locale: t.locale };
      worded.set(t, message);
      this.jobs.add({ ...direct, memberId: member.id, message, id: this.ids.uuid(), untilMs, failures: 0 });
    }
  }

  // The queue's own retries know nothing of Retry-After, or of a message that has gone stale.
  private async attempt(job: Job): Promise<'done' | 'failed'> {
    if (this.clock.nowMs() > job.untilMs) return 'failed';
    try {
      return await this.deliver(job);
    } catch (error) {
      this.reportFailure({ memberId: job.memberId, error });
      const delayMs =
        error instanceof ChatRateLimited ? error.retryAfterMs : FIRST_BACKOFF_MS * 2 ** job.failures;
      this.jobs.add({ ...job, failures: job.failures + 1 }, { delayMs });
      return 'failed';
    }
  }

  private async deliver({
    id,
    memberId,
    conversationId,
    message,
    urgentUntilMs,
  }: Job): Promise<'done' | 'failed'> {
    const member = await this.members.byId(memberId);
    if (!member || (await this.members.inOrganization(member.org, [memberId])).length === 0) return 'done';
    const finished = urgentUntilMs === undefined ? message : await this.replies.signingIn(member, message);
    const home = this.adapters.platformOf(conversationId);
    let refused = false;
    for (const platform of new Set([...(home ? [home] : []), ...this.adapters.platforms])) {
      const signal = AbortSignal.timeout(ADAPTER_TIMEOUT_MS);
      const sending = this.adapters
        .get(platform)
        .sendDirect(member, finished, signal, { id, conversationId });
      try {
        if (await this.calls.count(platform, 'message', sending, (sent) => (sent ? 'done' : null)))
          return 'done';
      } catch (error) {
        if (!(error instanceof ChatRefusal)) throw error;
        this.reportFailure({ memberId, platform, error });
        refused = true;
      }
    }
    return refused ? 'failed' : 'done';
  }
}
