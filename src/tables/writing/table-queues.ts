import { say } from '../../language/index.js';
import { Problem } from '../../platform/index.js';

interface Line {
  last: Promise<unknown>;
  length: number;
}

/** Runs the work for each table one piece at a time, in order, while different tables go side by side. */
export class TableQueues {
  private lines = new Map<string, Line>();

  constructor(private readonly maxLength: number) {}

  run<Result>(tableId: string, work: () => Promise<Result>): Promise<Result> {
    const line = this.lines.get(tableId) ?? { last: Promise.resolve(), length: 0 };
    if (line.length >= this.maxLength) return Promise.reject(tableBusy());
    const result = line.last.then(work);
    const leave = (): void => {
      if (--line.length > 0) return;
      this.lines.delete(tableId);
      // A map's outgrown storage points to its next, so one that has grown old keeps every later write's garbage alive.
      if (this.lines.size === 0) this.lines = new Map();
    };
    line.length++;
    line.last = result.then(leave, leave);
    this.lines.set(tableId, line);
    return result;
  }

  /** Resolves when nothing is running or waiting. */
  async idle(): Promise<void> {
    while (this.lines.size > 0) await Promise.all([...this.lines.values()].map((line) => line.last));
  }
}

export function tableBusy(): Problem {
  return new Problem(503, 'table_busy', say('refusal.tableBusy'));
}
