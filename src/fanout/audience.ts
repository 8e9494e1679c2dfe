import type { Table } from '../engine/index.js';
import type { Member } from '../identity/index.js';
import type { Words } from '../language/index.js';
import { withNameAndEnd, type FramePieces, type Retractions, type Step } from '../tables/index.js';

/** One connection's interest in tables. */
export interface Watcher {
  member: Member;
  /** For refusals. Every other frame is the same in all languages. */
  t: Words;
  /** A frame is `json` followed by `rest`, which is the part that is the watcher's own. */
  send(json: string, rest?: string): void;
}

/** What an audience needs done for its table. */
export interface Stage {
  stepsBetween(from: Table, to: Table): Promise<Step[]>;
  framesOf(step: Step, retractions?: Retractions): Promise<FramePieces>;
  talkFrameOf(step: Step, retractions?: Retractions): Promise<string>;
  /** Ends the watch, unless the member may still see the table. */
  checkAccess(watcher: Watcher): Promise<void>;
  delivered(step: Step): void;
}

/**
 * The watchers of one table on this pod, and the last state that they were sent. News may come twice, late
 * or not at all; they get each step once and in order. Calls must not overlap.
 */
export class Audience {
  readonly watchers = new Set<Watcher>();
  /** Those who have asked to be spared the view when only the talk changes. */
  readonly takingTalkFrames = new WeakSet<Watcher>();
  /** The newest commit whose news has come, whether or not it has been shown yet. */
  heardSeq = 0;

  constructor(
    protected shown: Table,
    private readonly stage: Stage,
  ) {}

  get seq(): number {
    return this.shown.seq;
  }

  async show(step: Step): Promise<void> {
    if (step.table.seq === this.seq + 1) await this.send(this.completed(step));
    else await this.catchUpTo(step.table);
  }

  async catchUpTo(table: Table): Promise<void> {
    if (table.seq <= this.seq) return;
    for (const step of await this.stage.stepsBetween(this.shown, table)) await this.send(step);
  }

  /** Sends newcomers the present frame. */
  async greet(newcomers: Watcher[]): Promise<void> {
    const { shared, ownOf } = await this.stage.framesOf({ table: this.shown, events: [] });
    for (const watcher of newcomers) watcher.send(shared, ownOf(watcher.member.id));
  }

  /** Sends the present frame again, with word of any whom the watchers' pages are to forget. */
  async greetAll(erasedIds: string[] = []): Promise<void> {
    const { shared, ownOf } = await this.stage.framesOf({ table: this.shown, events: [] }, { erasedIds });
    for (const watcher of this.watchers) watcher.send(shared, ownOf(watcher.member.id));
  }

  tellOfRemovedLine(lineId: string): Promise<void> {
    return this.sendAll({ table: this.shown, events: [] }, this.hasSentView(), { removedTalk: [lineId] });
  }

  protected deliver(step: Step): Promise<void> {
    const { table, events } = step;
    const isOnlyTalk = events.length > 0 && events.every(({ type }) => type === 'said');
    return this.sendAll(step, isOnlyTalk && table.seq === this.seq + 1 && this.hasSentView());
  }

  /** Whether the watchers have the view of the last state. */
  protected hasSentView(): boolean {
    return true;
  }

  private async sendAll(step: Step, isSameView: boolean, retractions?: Retractions): Promise<void> {
    const isSpared = (watcher: Watcher): boolean => isSameView && this.takingTalkFrames.has(watcher);
    const watchers = [...this.watchers];
    const brief = watchers.some(isSpared) ? await this.stage.talkFrameOf(step, retractions) : undefined;
    const full = watchers.every(isSpared) ? undefined : await this.stage.framesOf(step, retractions);
    for (const watcher of this.watchers) {
      if (brief !== undefined && isSpared(watcher)) watcher.send(brief);
      else if (full) watcher.send(full.shared, full.ownOf(watcher.member.id));
    }
  }

  private completed(step: Step): Step {
    if (step.events.some(({ type }) => type === 'rescheduled')) return step;
    return { ...step, table: withNameAndEnd(step.table, this.shown) };
  }

  private async send(step: Step): Promise<void> {
    for (const watcher of this.inDoubtAfter(step)) await this.stage.checkAccess(watcher);
    await this.deliver(step);
    this.shown = step.table;
    this.stage.delivered(step);
  }

  /** Those who may have lost their invitation. A step that skips commits may have skipped that news too. */
  private inDoubtAfter({ table, events }: Step): Watcher[] {
    if (table.seq > this.seq + 1) return [...this.watchers];
    return events.flatMap((event) =>
      event.type === 'invitationWithdrawn'
        ? [...this.watchers].filter(({ member }) => member.id === event.memberId)
        : [],
    );
  }
}
