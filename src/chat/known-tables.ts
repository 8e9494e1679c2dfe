/** A row is dated before it commits. */
const OVERLAP_MS = 10_000;
const READ_ALL_EVERY_MS = 600_000;

/** A pod's copy of a set of tables' ids. It reads only the newcomers, so it keeps a table that has left for a while. */
export class KnownTables {
  private ids = new Set<string>();
  private readAtMs = -Infinity;
  private readAllAtMs = -Infinity;

  /** `read` gives those that came within so many milliseconds, or all for null. */
  constructor(private readonly read: (withinMs: number | null) => Promise<string[]>) {}

  has(id: string): boolean {
    return this.ids.has(id);
  }

  add(id: string): void {
    this.ids.add(id);
  }

  async refresh(): Promise<void> {
    const nowMs = performance.now();
    if (nowMs - this.readAllAtMs > READ_ALL_EVERY_MS) {
      this.ids = new Set(await this.read(null));
      this.readAllAtMs = nowMs;
    } else {
      for (const id of await this.read(nowMs - this.readAtMs + OVERLAP_MS)) this.ids.add(id);
    }
    this.readAtMs = nowMs;
  }
}
