import type { INestApplicationContext } from '@nestjs/common';
import type { HostOrder } from '../../src/engine/index.js';
import { Fanout, type Watcher } from '../../src/fanout/index.js';
import type { Member } from '../../src/identity/index.js';
import { ENGLISH } from '../../src/platform/index.js';
import type {
  ActMessage,
  Frame,
  LegalMove,
  SeatMessage,
  TableFrame,
  TableView,
} from '../../src/protocol/index.js';
import { BuyIns } from '../../src/seats/index.js';
import { GameNight, TablePlay, TableTalk } from '../../src/tables/index.js';
import type { Cluster } from './cluster.js';
import type { Pod } from './pod.js';

const DOUBLE_CLICK_ODDS = 0.15;

/** One member at one table. They know only what their frames have told them. */
export class Visitor {
  /** The newest that has reached them. */
  frame: TableFrame | undefined;
  /** False once they only watch. */
  playing = true;
  /** They want to go home, so they answer at once, often go all in, and do nothing else. */
  hurried = false;
  /** True once the host has withdrawn their invitation, and they have heard. */
  shutOut = false;
  private connection: { pod: Pod; watcher: Watcher; hangUps?: number } | undefined;
  private lastMove: ActMessage | undefined;
  private thinking = false;
  private hasLooked = false;
  private hasChosenRuns = false;
  private readonly absentOdds: number;

  constructor(
    private readonly cluster: Cluster,
    readonly member: Member,
    readonly tableId: string,
  ) {
    this.absentOdds = this.world.chance.pick([0, 0.03, 0.15]);
    this.lookUp();
  }

  private get world() {
    return this.cluster.world;
  }

  /** Every so often they see whether they are still connected, and may do something. */
  private lookUp() {
    const { chance, scheduler } = this.world;
    scheduler.after(
      this.frame && this.hasLooked ? chance.between(100, 1_500) : chance.between(50, 150),
      null,
      () => this.lookUp(),
    );
    if (this.shutOut) return;
    const { pod, hangUps } = this.connection ?? {};
    if (!pod || pod.state === 'dead' || this.cluster.hangUps.get(pod) !== hangUps) return this.connect();
    if (!this.frame) return;
    const isFirstLook = !this.hasLooked;
    this.hasLooked = true;
    if (!this.playing) return;
    const { you, view, seq } = this.frame;
    if (view.status === 'closed' && chance.odds(0.97)) return;
    this.consider();
    if (this.hurried && !view.pausedByHost && !you.satOutBy) return;
    const takesEntries = !view.tournament || view.tournament.stage === 'registering';
    const isSeatless = you.seatId === null && you.pendingBuyIn === undefined;
    if (takesEntries && isSeatless && chance.odds(isFirstLook ? 0.9 : 0.5)) return this.buyIn();
    if (you.satOutBy && chance.odds(0.7)) return this.prefer();
    const isCalled = view.tournament && (view.pausedByHost || (takesEntries && view.startsAt !== undefined));
    const isReady = (view.tournament?.readyUntil?.[this.member.id] ?? 0) > this.world.nowMs;
    if (isCalled && !isSeatless && !isReady && chance.odds(0.7)) return this.prefer();
    if (view.hostId === this.member.id) this.host(view);

    const whims = {
      nothing() {},
      reconnect: () => this.connect(),
      topUp: () => this.buyIn(),
      leave: () => this.send('leaves', (app) => app.get(BuyIns).leave(this.member, this.tableId)),
      prefer: () => this.prefer(),
      repeatOldMove: () => this.lastMove && this.act(this.lastMove),
      moveUnasked: () => this.act({ seq: seq + chance.integer(0, 1), type: chance.pick(['fold', 'call']) }),
      callTheClock: () => view.turn && this.act({ seq, type: 'timeout' }),
      talk: () => this.send('talks', (app) => app.get(TableTalk).say(this.member, this.tableId, 'Nice hand')),
      queue: () =>
        this.send('queues', (app) => app.get(GameNight).joinWaitingList(this.member, this.tableId)),
    };
    whims[
      chance.weighted({
        nothing: 30,
        reconnect: 1,
        topUp: 2,
        leave: 1,
        prefer: 2,
        repeatOldMove: 2,
        moveUnasked: 2,
        callTheClock: 3,
        talk: 1,
        queue: isSeatless ? 20 : 0,
      })
    ]();
  }

  /** Gives orders at random, allowed or not. */
  private host({ tournament, pausedByHost, seats, heldChairs }: TableView) {
    const { chance } = this.world;
    const give = (order: HostOrder) =>
      this.send(`orders ${order.type}`, (app) => app.get(GameNight).order(this.member, this.tableId, order));
    if (pausedByHost) return give({ type: 'resume' });
    const mayStart = tournament?.stage === 'registering' && tournament.entries >= 2;
    if (mayStart && chance.odds(0.8)) return give({ type: 'start' });
    const people = [...seats, ...heldChairs];
    if (people.length === 0 || !chance.odds(0.6)) return;
    const type = chance.weighted({
      start: 1,
      pause: 2,
      changeStakes: 8,
      sitOut: 8,
      remove: 2,
      withdrawInvitation: 1,
      handOver: 2,
    });
    if (type === 'start' || type === 'pause') return give({ type });
    if (type === 'changeStakes') {
      const bigBlind = chance.pick([4, 10, 20, 22, 60]);
      return give({ type, stakes: { smallBlind: bigBlind / 2, bigBlind, ante: chance.pick([0, 0, 2]) } });
    }
    const slow = type === 'sitOut' ? seats.find(({ timedOut }) => timedOut) : undefined;
    give({ type, memberId: (slow ?? chance.pick(people)).memberId });
  }

  private connect() {
    const { cluster, world, member, tableId, connection: old } = this;
    if (cluster.ready.length === 0) return;
    if (old) world.scheduler.after(0, old.pod, () => old.pod.app!.get(Fanout).drop(old.watcher));
    let sentSeq: number | undefined;
    let arrivesAtMs = 0;
    const send = (shared: string, own = '') => {
      const json = shared + own;
      const frame: Frame = JSON.parse(json);
      world.witness(json);
      if (frame.type === 'refused') return void (this.shutOut = true);
      world.count('frame');
      cluster.record.checkFrame(member.id, frame, sentSeq);
      sentSeq = frame.seq;
      // A connection keeps its frames in order.
      arrivesAtMs = Math.max(arrivesAtMs + 0.001, world.scheduler.nowMs + world.latencyMs());
      world.scheduler.after(arrivesAtMs - world.scheduler.nowMs, null, () => {
        if (this.connection === connection) this.receive(frame);
      });
    };
    const pod = world.chance.pick(cluster.ready);
    const connection = { pod, watcher: { member, t: ENGLISH, send }, hangUps: cluster.hangUps.get(pod) };
    this.connection = connection;
    cluster.request(connection.pod, `${member.name} watches ${tableId}`, (app) =>
      app
        .get(Fanout)
        .watch(connection.watcher, tableId)
        .then((maySee) => (this.shutOut ||= !maySee))
        .catch((error) => {
          app.get(Fanout).drop(connection.watcher);
          if (this.connection === connection) this.connection = undefined;
          throw error;
        }),
    );
  }

  private receive(frame: TableFrame) {
    this.frame = frame;
    if (frame.you.seatId && frame.view.rules.allowRunItTwice && !this.hasChosenRuns) {
      this.hasChosenRuns = true;
      if (this.world.chance.odds(0.9)) this.prefer({ runItTwice: true });
    }
    this.consider();
  }

  /** Answers the prompt that they see now, even if the table has moved on by then. */
  private consider() {
    const { chance, scheduler, nowMs } = this.world;
    const { seq, you, view } = this.frame!;
    if (this.thinking || !this.playing || you.legal.length === 0) return;
    if (!view.turn && !chance.odds(0.1)) return;
    const move = this.choose(seq, you.legal);
    // Someone who is late moves at about the moment when the sweeps find their turn expired.
    const late = view.turn && !this.hurried && chance.odds(this.absentOdds);
    const thinkMs = late
      ? view.turn!.deadline - nowMs + chance.between(-500, 1_200)
      : chance.between(20, this.hurried ? 40 : 400);
    this.thinking = true;
    scheduler.after(Math.max(0, thinkMs), null, () => {
      this.thinking = false;
      this.act((this.lastMove = move));
      if (this.frame!.seq > seq && late) this.consider();
    });
  }

  private choose(seq: number, legal: LegalMove[]): ActMessage {
    const { chance } = this.world;
    const passive = legal.find(({ type }) => type === 'check' || type === 'call');
    const raise = legal.find((move) => move.type === 'raise');
    if (this.hurried && raise && chance.odds(0.5)) return { seq, type: 'raise', to: raise.max };
    const move = passive && chance.odds(0.4) ? passive : chance.pick(legal);
    if (move.type !== 'raise') return { seq, type: move.type };
    return { seq, type: 'raise', to: chance.pick([move.min, move.min, move.max]) };
  }

  private act(message: ActMessage) {
    const { cluster, world, member, tableId } = this;
    const what = `sends ${message.type}${'to' in message ? ` to ${message.to}` : ''} for #${message.seq}`;
    this.send(what, async (app) => {
      const refusal = await app.get(TablePlay).act(member, tableId, message);
      if (!refusal) return cluster.record.checkAccepted(member.id, tableId, message);
      world.count(`refused: ${refusal.code}`);
      world.note(`${member.name} is refused: ${refusal.code}`);
    });
  }

  private prefer(chosen?: SeatMessage) {
    const { chance } = this.world;
    const preferences = chosen ?? {
      sittingOut: chance.odds(0.15),
      [chance.pick(['waitForBigBlind', 'straddle', 'autoMuck'])]: chance.odds(0.5),
    };
    this.send(`prefers ${JSON.stringify(preferences)}`, (app) =>
      app.get(TablePlay).prefer(this.member, this.tableId, preferences),
    );
  }

  private buyIn() {
    const { member, tableId, world } = this;
    const share = world.chance.pick([0, 0, 0.5, 1]);
    this.cluster.request(
      this.connection!.pod,
      `${member.name} asks the terms of ${tableId}`,
      (app) => app.get(BuyIns).terms(member, tableId),
      ({ min, max, replaces }) => {
        const request = { buyIn: Math.round(min + share * (max - min)), replaces: replaces ?? undefined };
        this.send(`buys in for ${request.buyIn}`, async (app) => {
          const { status, repeat } = await app.get(BuyIns).start(member, tableId, request);
          world.count(`buy-in: ${repeat ? 'repeat' : replaces ? `rebuy ${status}` : status}`);
        });
      },
    );
  }

  /** To their own pod, and now and then to a second one at the same moment. */
  private send(what: string, work: (app: INestApplicationContext) => Promise<unknown>) {
    const { cluster, world, connection } = this;
    if (!connection) return;
    const pods = [connection.pod];
    if (cluster.ready.length > 0 && world.chance.odds(DOUBLE_CLICK_ODDS)) {
      world.count('double click');
      pods.push(world.chance.pick(cluster.ready));
    }
    for (const pod of pods) cluster.request(pod, `${this.member.name} at ${this.tableId} ${what}`, work);
  }
}
