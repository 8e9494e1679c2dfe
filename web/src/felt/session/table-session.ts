import type { SeatMessage } from '../../../../src/protocol/index.js';
import { api, messageOf, type Method } from '../../shared/api.js';
import { t } from '../../shared/language/current.js';
import { Store } from '../../shared/store.js';
import { DealChecks } from '../deal-check/deal-checks.js';
import type { Scene } from '../pacing/scene.js';
import { TableTalk } from '../talk/table-talk.js';
import { Connection } from './connection.js';
import { Courier } from './courier.js';
import { OwnNews } from './own-news.js';
import { Playback } from './playback.js';
import {
  choosePreAction,
  moveFor,
  stillStands,
  whyDropped,
  type Move,
  type PreAction,
} from './pre-action.js';
import { CONNECTING } from './session-state.js';
import { TableFeed } from './table-feed.js';

/** What one person does at one table. */
export class TableSession {
  readonly state = new Store(CONNECTING);
  readonly deals: DealChecks;
  readonly talk: TableTalk;
  readonly feed: TableFeed;
  private readonly playback = new Playback((scene) => this.show(scene));
  private readonly news: OwnNews;
  private readonly courier: Courier;
  private revealedHand = 0;

  constructor(
    readonly tableId: string,
    readonly memberId: string,
    readonly connection = new Connection(memberId),
  ) {
    this.deals = new DealChecks(memberId, (hand) => api<unknown>('GET', this.path(`hands/${hand}/proof`)));
    this.talk = new TableTalk(memberId, (text) => this.say(text));
    this.news = new OwnNews(memberId, this.state);
    this.feed = new TableFeed(this, this.playback, this.news);
    this.courier = new Courier(this.feed.outbox, (unanswered) => this.state.update({ unanswered }));
  }

  /** The time on the server's clock, whatever this device's says. */
  readonly serverNow = (): number => performance.now() + this.feed.clockOffsetMs;

  /** The address of one of this table's routes. */
  path(route: string): string {
    return `/v1/tables/${this.tableId}/${route}`;
  }

  /** Calls a route that is safe to repeat, until it answers. */
  request(method: Method, route: string, body?: object): Promise<void> {
    return this.courier.request(method, this.path(route), body);
  }

  /** Success shows in the next frame, so only a failure needs telling. */
  ask(method: Method, route: string): void {
    this.request(method, route).catch((error: unknown) => this.notify(messageOf(error)));
  }

  /** Answers the prompt of frame `seq`, which is the one that the player was looking at. */
  act(move: Move, seq: number): void {
    const { pacer } = this.playback;
    if (!pacer?.scene.prompt) return;
    const opensBetting = move.type === 'raise' && pacer.scene.view.seats.every(({ bet }) => bet === 0);
    pacer.submit();
    this.dismissTimeout();
    this.state.update({ scene: pacer.scene, preAction: null });
    // Its seq makes sure that it plays at most once.
    this.courier.post(opensBetting ? 'bet' : move.type, {
      verb: 'act',
      body: { ...move, seq },
      stillWanted: () => pacer.awaitsServer,
      settle: (refusal) => {
        if (!refusal) return;
        // A stale move is one that the hand has passed, which the felt shows anyway.
        if (refusal.code !== 'stale') this.notify(refusal.message);
        this.playback.update(() => pacer.reopen());
      },
    });
  }

  reveal({ seq, view: { handNumber } }: Scene): void {
    if (this.revealedHand === handNumber) return;
    this.revealedHand = handNumber;
    const overtaken = (): boolean => this.feed.newest?.view.handNumber !== handNumber;
    this.courier.post('reveal', {
      verb: 'act',
      body: { seq, type: 'reveal' },
      stillWanted: () => !overtaken() && !!this.feed.newest?.you.legal.some(({ type }) => type === 'reveal'),
      onDropped: () => {
        // A try on the lost socket may have arrived.
        if (overtaken()) this.notify(t('felt.notice.revealLate', { hand: handNumber }));
      },
      settle: (refusal) => {
        if (!refusal) return;
        this.revealedHand = 0;
        this.notify(refusal.message);
      },
    });
  }

  /** Even an empty change says "I am back". */
  changeSeat(change: SeatMessage): void {
    this.dismissTimeout();
    this.state.update({ preferences: { ...this.state.get().preferences, ...change } });
    this.courier.post('seat', {
      verb: 'seat',
      body: change,
      settle: (refusal) => {
        if (!refusal) return;
        this.notify(refusal.message);
        this.state.update({ preferences: this.feed.preferences() });
      },
    });
  }

  dismissTimeout(): void {
    this.news.dismissTimeoutsUpTo(this.feed.newest?.seq ?? 0);
  }

  setPreAction(kind: PreAction['kind'] | null): void {
    const { scene } = this.state.get();
    this.state.update({ preAction: kind && scene && choosePreAction(kind, scene) });
  }

  notify(text: string | null): void {
    this.news.tell(text);
  }

  /** Its seq lets the server know a line that it has heard already. */
  private say(text: string): void {
    this.courier.post('talk', {
      verb: 'say',
      body: { text, seq: this.feed.newest?.seq },
      settle: (refusal) => {
        if (refusal) this.talk.refuse(text, refusal.message);
      },
    });
  }

  /** Plays the ticked pre-action if its turn has come, or drops it if it no longer stands. */
  private show(scene: Scene): void {
    const chosen = this.state.get().preAction;
    const standing = chosen && stillStands(chosen, scene) ? chosen : null;
    const move = standing && scene.prompt ? moveFor(standing, scene) : null;
    const preAction = scene.prompt ? null : standing;
    const why = chosen && !preAction && !move ? whyDropped(chosen, scene) : null;
    if (why) this.notify(why);
    if (move) this.act(move, scene.seq);
    else this.state.update({ scene, preAction });
  }
}
