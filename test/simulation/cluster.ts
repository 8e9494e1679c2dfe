import type { INestApplicationContext } from '@nestjs/common';
import { Gate } from '../../src/platform/index.js';
import { Cards } from './checks/cards.js';
import { checkHistory } from './checks/history.js';
import { Record } from './checks/record.js';
import { keepBusy } from './edges/busy.js';
import { CONNECTION_CUT } from './edges/database.js';
import type { Postgres } from './edges/postgres.js';
import { Redis } from './edges/redis.js';
import { CompanyWallet } from './edges/wallet.js';
import type { Plant } from './plants.js';
import { Pod } from './pod.js';
import type { World } from './world/world.js';

/** The pods, and what they share. */
export class Cluster {
  readonly wallet: CompanyWallet;
  readonly redis: Redis;
  readonly cards: Cards;
  readonly record: Record;
  readonly pods = new Set<Pod>();
  /** How often each pod has closed all its sockets, as its gateway does after a recovery. */
  readonly hangUps = new Map<Pod, number>();
  /** Whether other tables, which are not simulated, keep the pods' commits waiting for a shared statement. */
  isBusy = false;
  /** Every table is closed for good, and only seats are left to settle. */
  isClosingTime = false;
  private started = 0;

  constructor(
    readonly world: World,
    readonly postgres: Postgres,
    readonly plant: Plant,
  ) {
    this.wallet = new CompanyWallet(world, () => this.record.noteTransfer());
    this.cards = new Cards(world);
    this.redis = new Redis(world, (channel, text) => this.cards.inspectMessage(channel, text));
    this.record = new Record(world, postgres, this.wallet, this.cards);
  }

  /** Those that have booted. One may be paused, which nobody outside can tell. */
  get ready() {
    return [...this.pods].filter((pod) => pod.app);
  }

  get isOnHold() {
    return this.ready.length === 0 || this.ready.some((pod) => pod.app!.get(Gate).isShut);
  }

  /** The last checks, once everything has come to rest. */
  atEnd() {
    this.record.atEnd();
    for (const commits of this.record.commits.values())
      checkHistory(this.world, this.cards, commits, this.plant);
  }

  startPod(delayMs: number) {
    const { world } = this;
    const pod = new Pod(`pod ${++this.started}`, this);
    this.pods.add(pod);
    world.scheduler.after(delayMs, pod, () => {
      pod.boot().then(
        () => this.welcome(pod),
        (error) => {
          // TypeORM's first queries pass on a lost connection as it is.
          if (error.message === CONNECTION_CUT) world.note(`boot: ${error.message}`);
          else world.noteError('boot', error);
          this.crash(pod);
        },
      );
    });
  }

  private welcome(pod: Pod) {
    const { world, hangUps } = this;
    world.note('is ready');
    hangUps.set(pod, 0);
    pod.app!.get(Gate).onRewind(() => hangUps.set(pod, hangUps.get(pod)! + 1));
    if (this.isBusy) keepBusy(pod.app!, world.chance);
  }

  /** Like SIGKILL: no more of its code runs. Another pod takes its place. */
  crash(pod: Pod) {
    pod.state = 'dead';
    this.world.noteAway(pod, Infinity);
    if (this.pods.delete(pod))
      this.startPod(this.world.chance.between(200, this.world.chance.pick([1_000, 1_000, 4_000])));
  }

  /** Sends a person's request to a pod. `answered` may never be called. */
  request<Answer>(
    pod: Pod,
    what: string,
    work: (app: INestApplicationContext) => Promise<Answer>,
    answered?: (answer: Answer) => void,
  ) {
    const { world } = this;
    world.scheduler.after(world.latencyMs(), pod, () => {
      world.note(what);
      work(pod.app!).then(answered, (error) => {
        world.count(`refused: ${error.code ?? error.name}`);
        world.noteError(what, error);
      });
    });
  }
}
