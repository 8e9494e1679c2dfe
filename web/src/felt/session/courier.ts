import type { Method } from '../../shared/api.js';
import { insist } from './insist.js';
import type { Letter, Outbox } from './outbox.js';
import type { Move } from './pre-action.js';

/** What a player may be waiting to hear about. */
export type Errand = Move['type'] | 'bet' | 'seat' | 'talk' | 'request';

/** Most answers come sooner than this, and then there is nothing to tell. */
const LATE_MS = 500;

/** Sees what the player asks for through to its answer, and tells of the oldest thing whose answer is late. */
export class Courier {
  private readonly requests = new Map<string, Promise<void>>();
  private late: { what: Errand }[] = [];

  constructor(
    private readonly outbox: Outbox,
    private readonly tell: (what: Errand | null) => void,
  ) {}

  /** Over the socket. */
  post(what: Errand, letter: Letter): void {
    const answered = this.expect(what);
    this.outbox.post({
      ...letter,
      settle: (refusal) => {
        answered();
        letter.settle(refusal);
      },
    });
  }

  /** Over HTTP. A second click joins the first. */
  request(method: Method, path: string, body?: object): Promise<void> {
    const key = JSON.stringify([method, path, body]);
    const underWay = this.requests.get(key);
    if (underWay) return underWay;
    const answered = this.expect('request');
    const request = insist(method, path, body).finally(() => {
      this.requests.delete(key);
      answered();
    });
    this.requests.set(key, request);
    return request;
  }

  /** Returns what to call once the answer has come. */
  private expect(what: Errand): () => void {
    const entry = { what };
    const timer = setTimeout(() => this.update([...this.late, entry]), LATE_MS);
    return () => {
      clearTimeout(timer);
      this.update(this.late.filter((other) => other !== entry));
    };
  }

  private update(late: { what: Errand }[]): void {
    this.late = late;
    this.tell(late[0]?.what ?? null);
  }
}
