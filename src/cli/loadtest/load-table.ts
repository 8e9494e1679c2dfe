import { setTimeout as sleep } from 'node:timers/promises';
import type { Frame, LegalMove, TableEvent } from '../../protocol/index.js';
import { SeatClient, type Account, type ClientListener } from './seat-client.js';
import type { Tally } from './tally.js';

const RETRY_WITHIN_MS = 1_000;
const FOLD_SHARE = 0.25;
const RAISE_SHARE = 0.12;

export interface TablePlan {
  url: string;
  tableId: string;
  /** The players, and any railbirds. */
  accounts: Account[];
  rebuy(account: Account): Promise<unknown>;
}

export interface Pace {
  /** From one move to the next at each table. With 0, a move goes as soon as the last has been delivered. */
  moveEveryMs: number;
  tally: Tally;
}

/** Plays legal poker at one table, one move at a time, and times each until everyone has seen it. */
export class LoadTable implements ClientListener {
  readonly clients: SeatClient[];
  private pace: Pace | undefined;
  private timer: NodeJS.Timeout | undefined;
  private nextMoveAtMs = 0;
  private underWay: { seq: number; sentAtMs: number; tally: Tally; done?: () => void } | undefined;

  constructor(private readonly plan: TablePlan) {
    this.clients = plan.accounts.map((account) => new SeatClient(plan.url, account, plan.tableId, this));
  }

  async connect(): Promise<void> {
    await Promise.all(this.clients.map((client) => client.connect()));
  }

  disconnect(): void {
    void this.rest();
    this.endMove();
    for (const client of this.clients) client.disconnect();
  }

  play(pace: Pace): void {
    this.pace = pace;
    // Tables start at different moments, as real ones would.
    this.nextMoveAtMs = performance.now() + Math.random() * pace.moveEveryMs;
    this.moveIfDue();
  }

  /** Resolves once the move under way, if any, has been delivered. */
  async rest(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.pace = undefined;
    const { underWay } = this;
    if (underWay) await new Promise<void>((resolve) => (underWay.done = resolve));
  }

  received(client: SeatClient, frame: Frame): void {
    const { underWay } = this;
    if (frame.type === 'refused') {
      this.startOver(`move refused: ${frame.code}`);
    } else {
      const { memberId } = client.account;
      if (
        frame.events.some(
          (event) => event.type === 'seatLeft' && event.reason === 'busted' && event.memberId === memberId,
        )
      ) {
        this.plan.rebuy(client.account).catch(() => this.pace?.tally.trouble('rebuy failed'));
      }
      // A rebuy can be committed ahead of the move, which is then still under way.
      if (underWay && frame.seq === underWay.seq + 1 && isNoMove(frame.events)) underWay.seq = frame.seq;
      if (underWay && this.clients.every((each) => (each.frame?.seq ?? Infinity) > underWay.seq)) {
        underWay.tally.move(performance.now() - underWay.sentAtMs);
        this.endMove();
      }
    }
    this.moveIfDue();
  }

  lost(client: SeatClient): void {
    this.startOver('connection lost');
    void this.reconnect(client);
  }

  private endMove(): void {
    this.underWay?.done?.();
    this.underWay = undefined;
  }

  private startOver(trouble: string): void {
    this.pace?.tally.trouble(trouble);
    this.endMove();
    this.nextMoveAtMs = Math.max(this.nextMoveAtMs, performance.now() + RETRY_WITHIN_MS);
  }

  private async reconnect(client: SeatClient): Promise<void> {
    for (;;) {
      await sleep(Math.random() * RETRY_WITHIN_MS);
      if (!this.pace || client.frame) return;
      await client.connect().catch(() => this.pace?.tally.trouble('reconnecting failed'));
    }
  }

  private moveIfDue(): void {
    if (!this.pace || this.underWay || this.timer) return;
    const nowMs = performance.now();
    if (nowMs < this.nextMoveAtMs) {
      this.timer = setTimeout(() => {
        this.timer = undefined;
        this.moveIfDue();
      }, this.nextMoveAtMs - nowMs);
      return;
    }
    for (const client of this.clients) {
      const move = client.frame && choose(client.frame.legal);
      if (!client.frame || !move) continue;
      this.underWay = { seq: client.frame.seq, sentAtMs: nowMs, tally: this.pace.tally };
      this.nextMoveAtMs = Math.max(nowMs, this.nextMoveAtMs + this.pace.moveEveryMs);
      client.send('act', { seq: client.frame.seq, ...move });
      return;
    }
  }
}

/** A frame without events may be a fresh view, which says nothing either way. */
function isNoMove(events: readonly TableEvent[]): boolean {
  return (
    events.length > 0 && !events.some(({ type }) => type === 'acted' || type === 'shown' || type === 'mucked')
  );
}

/** Mostly checks and calls, so that hands reach every street and stacks last. */
function choose(legal: LegalMove[]): { type: string; to?: number } | undefined {
  const stay = legal.find(({ type }) => type === 'check' || type === 'call' || type === 'show');
  if (!stay) return undefined;
  const raise = legal.find((move) => move.type === 'raise');
  const chance = Math.random();
  if (raise && chance < RAISE_SHARE) return { type: 'raise', to: raise.min };
  return { type: stay.type === 'call' && chance > 1 - FOLD_SHARE ? 'fold' : stay.type };
}
