import { DatabaseUnavailable, statement, type Queryable } from '../../platform/index.js';
import { UNKNOWN_NAME, Id } from '../../protocol/index.js';

const NAMES = statement<[ids: string[]], { id: string; name: string }>(
  'members.names',
  `SELECT id, name FROM members WHERE id = ANY ($1::uuid[])`,
);

/** A name that is used this late in its life is read again with the next that must be. */
const AGEING_SHARE = 2 / 3;
const MAX_AGEING = 200;

interface Entry {
  name: string;
  /** Whole, so that renewing it allocates nothing. */
  readAtSeconds: number;
}

/** Every frame needs its players' names. A busy pod renews many tables' in one query, before they are too old. */
export class NameCache {
  /** In the order of their first reading. */
  private readonly entries = new Map<string, Entry>();
  private ageing = new Set<string>();

  constructor(
    private readonly db: Queryable,
    private readonly limits: { max: number; ttlMs: number },
  ) {}

  /** While the database is away, old names will do. */
  async of(ids: readonly string[]): Promise<(id: string) => string> {
    const [nowSeconds, ttlSeconds] = [seconds(), this.limits.ttlMs / 1000];
    const known = new Map<string, Entry>();
    const due: string[] = [];
    for (const id of ids) {
      const entry = this.entries.get(id);
      if (entry) known.set(id, entry);
      const ageSeconds = nowSeconds - (entry?.readAtSeconds ?? -Infinity);
      if (ageSeconds >= ttlSeconds) due.push(id);
      else if (ageSeconds >= ttlSeconds * AGEING_SHARE) this.ageing.add(id);
    }
    if (due.length > 0 || this.ageing.size >= MAX_AGEING) {
      try {
        for (const { id, name } of await this.read(due)) known.set(id, this.note(id, name));
      } catch (error) {
        if (!(error instanceof DatabaseUnavailable) || ids.some((id) => !known.has(id))) throw error;
      }
    }
    return (id) => (known.get(id) ?? this.entries.get(id))?.name ?? UNKNOWN_NAME;
  }

  note(id: string, name: string): Entry {
    const entry = this.entries.get(id) ?? { name, readAtSeconds: 0 };
    if (entry.name !== name) entry.name = name;
    entry.readAtSeconds = seconds();
    this.entries.set(id, entry);
    if (this.entries.size > this.limits.max) this.forget(this.entries.keys().next().value ?? '');
    return entry;
  }

  forget(id: string): void {
    this.entries.delete(id);
  }

  clear(): void {
    this.entries.clear();
  }

  private async read(due: string[]): Promise<{ id: string; name: string }[]> {
    const wellFormed = due.filter((id) => Id.safeParse(id).success);
    const ids = [...wellFormed, ...this.ageing];
    this.ageing = new Set();
    return ids.length === 0 ? [] : this.db.run(NAMES, ids);
  }
}

function seconds(): number {
  return Math.floor(performance.now() / 1000);
}
