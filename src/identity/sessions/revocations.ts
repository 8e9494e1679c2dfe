import { Injectable } from '@nestjs/common';
import { Clock, Database, statement, Ticker } from '../../platform/index.js';
import { ERASED_NAME, type Role } from '../../protocol/index.js';

export interface Revocation {
  /** A member whose status or roles have changed, or the digest of a session that was signed out. */
  readonly key: string;
  /** False for a member who is, or is again, active. */
  readonly shutOut: boolean;
  /** The organization of a member whose name has been erased. */
  readonly erasedFrom: string | null;
  /** Those that a member's groups give them now. */
  readonly groupRoles: readonly Role[];
}

const SINCE = statement<[since: Date], Revocation>(
  'revocations.since',
  `SELECT id::text AS key, status <> 'active' AS "shutOut",
          CASE WHEN status <> 'active' AND name = '${ERASED_NAME}' THEN org END AS "erasedFrom",
          group_roles AS "groupRoles"
   FROM members WHERE status_changed_at > $1
   UNION ALL SELECT digest, true, NULL, '{}' FROM sessions WHERE ended_at > $1`,
);

const POLL_MS = 1000;

/** A change is dated before it commits, and a request may have read the old row just before that. */
const OVERLAP_MS = 30_000;

/** Tells this pod's caches and sockets what any pod has withdrawn. It needs only the database. */
@Injectable()
export class Revocations {
  private readonly listeners: ((revocation: Revocation) => void)[] = [];
  private polledAtMs: number;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    ticker: Ticker,
  ) {
    this.polledAtMs = clock.nowMs();
    ticker.every('look for revocations', POLL_MS, () => this.poll());
  }

  /** A listener hears of each one many times. */
  listen(listener: (revocation: Revocation) => void): void {
    this.listeners.push(listener);
  }

  async poll(): Promise<void> {
    const startedAtMs = this.clock.nowMs();
    for (const revocation of await this.database.run(SINCE, new Date(this.polledAtMs - OVERLAP_MS))) {
      for (const listener of this.listeners) listener(revocation);
    }
    this.polledAtMs = startedAtMs;
  }
}
