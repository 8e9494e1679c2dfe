import limitTo, { type LimitFunction } from 'p-limit';
import { say } from '../language/index.js';
import { giveWay } from './giving-way.js';
import { Problem } from './http/problem.js';

const MAX_WAITING = 100;

interface Job<Value> {
  readonly value: Promise<Value>;
  readonly unwanted: AbortController;
  askers: number;
}

interface Terms {
  readonly atOnce: number;
  /** Only where the key fixes the answer. Otherwise work that has begun may lack what the newcomer has just written. */
  readonly joinsLate?: boolean;
}

/** Work that takes turns, is done once for all who wait for the same, and ends when the last of them has left. */
export class SharedWork<Value> {
  private readonly turns: LimitFunction;
  private readonly joinable = new Map<string, Job<Value>>();

  constructor(private readonly terms: Terms) {
    this.turns = limitTo(terms.atOnce);
  }

  /** All get the same value, which they must not change. An asker without a signal never leaves. */
  async run(
    wanted: AbortSignal | undefined,
    key: string,
    work: (wanted: AbortSignal) => Promise<Value>,
  ): Promise<Value> {
    wanted?.throwIfAborted();
    const job = this.joinable.get(key) ?? this.enqueue(key, work);
    const leave = (): void => {
      if (--job.askers > 0) return;
      this.close(key, job);
      job.unwanted.abort();
    };
    job.askers += 1;
    wanted?.addEventListener('abort', leave);
    try {
      return await job.value;
    } finally {
      // Or all their answers would be written in one turn of the event loop.
      await giveWay();
      wanted?.removeEventListener('abort', leave);
      wanted?.throwIfAborted();
    }
  }

  private enqueue(key: string, work: (wanted: AbortSignal) => Promise<Value>): Job<Value> {
    if (this.turns.pendingCount >= MAX_WAITING) throw tooManyReports(MAX_WAITING);
    const unwanted = new AbortController();
    const value = this.turns(() => {
      unwanted.signal.throwIfAborted();
      if (!this.terms.joinsLate) this.close(key, job);
      return work(unwanted.signal).finally(() => this.close(key, job));
    });
    const job: Job<Value> = { value, unwanted, askers: 0 };
    this.joinable.set(key, job);
    return job;
  }

  private close(key: string, job: Job<Value>): void {
    if (this.joinable.get(key) === job) this.joinable.delete(key);
  }
}

export function tooManyReports(limit: number): Problem {
  const detail = say('problem.tooManyReports', { limit });
  return new Problem(503, 'too_many_reports', detail, { limit, retryAfterSeconds: 5 });
}
