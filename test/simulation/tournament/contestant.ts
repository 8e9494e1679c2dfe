import type { INestApplicationContext } from '@nestjs/common';
import { Fanout, type Watcher } from '../../../src/fanout/index.js';
import type { Member } from '../../../src/identity/index.js';
import { ENGLISH } from '../../../src/platform/index.js';
import type { ActMessage, TableFrame, TournamentFrame } from '../../../src/protocol/index.js';
import { BuyIns } from '../../../src/seats/index.js';
import { TablePlay } from '../../../src/tables/index.js';
import type { Cluster } from '../cluster.js';
import type { Pod } from '../pod.js';

const DOUBLE_CLICK_ODDS = 0.1;

export interface Habits {
  entersAfterMs: number;
  /** How often they go all in when they can. */
  boldness: number;
  /** How often they leave, each time that they look up. */
  leaveOdds: number;
  /** Whether each frame of the tournament's own is checked too. They are the same for everyone. */
  checksAll: boolean;
}

/** One member in a tournament. They know only what their frames have told them, and follow them from table to table. */
export class Contestant {
  /** The newest of the tournament's frames, and of their table's. */
  overview: TableFrame | undefined;
  frame: TableFrame | undefined;
  tableId: string | undefined;
  private connection: { pod: Pod; hangUps: number | undefined; watcher: Watcher } | undefined;
  private wantsIn = false;
  private answeredSeq = -1;
  private readonly absentOdds: number;

  constructor(
    private readonly cluster: Cluster,
    private readonly member: Member,
    private readonly tournamentId: string,
    private readonly habits: Habits,
  ) {
    const { chance, scheduler } = this.world;
    this.absentOdds = chance.pick([0, 0, 0, 0.1]);
    scheduler.after(habits.entersAfterMs, null, () => {
      this.wantsIn = true;
      this.lookUp();
    });
  }

  private get world() {
    return this.cluster.world;
  }

  /** Every so often they see whether they are still connected, and try again what has failed. */
  private lookUp() {
    const { cluster, connection, member, tournamentId } = this;
    const { chance, scheduler } = this.world;
    scheduler.after(chance.between(500, 1_500), null, () => this.lookUp());
    const isCut =
      connection?.pod.state === 'dead' || connection?.hangUps !== cluster.hangUps.get(connection?.pod as Pod);
    if (!connection || isCut || chance.odds(0.005)) this.connect();
    if (this.wantsIn) return this.enter();
    if (this.overview?.view.status === 'closed') return;
    if (chance.odds(this.habits.leaveOdds))
      return this.send('leaves', (app) => app.get(BuyIns).leave(member, tournamentId));
    const { frame } = this;
    if (frame?.you.away)
      this.send('is back', (app) => app.get(TablePlay).prefer(member, frame.tableId, { sittingOut: false }));
    this.answeredSeq = -1;
    this.consider();
  }

  private enter() {
    const { member, tournamentId, world } = this;
    this.send('enters', async (app) => {
      const buyIns = app.get(BuyIns);
      try {
        const { min: buyIn } = await buyIns.terms(member, tournamentId);
        const { status, repeat } = await buyIns.start(member, tournamentId, { buyIn });
        world.count(`entry: ${repeat ? 'repeat' : this.tableId ? `again, ${status}` : status}`);
        this.wantsIn = false;
      } catch (error) {
        if ((error as { status: number }).status < 500) this.wantsIn = false;
        throw error;
      }
    });
  }

  private connect() {
    const { cluster, world, member, connection: old } = this;
    if (cluster.ready.length === 0) return;
    if (old) world.scheduler.after(0, old.pod, () => old.pod.app!.get(Fanout).drop(old.watcher));
    const sentSeqs = new Map<string, number>();
    let arrivesAtMs = 0;
    const send = (shared: string, own = '') => {
      const json = shared + own;
      const frame: TournamentFrame = JSON.parse(json);
      world.witness(json);
      world.count('frame');
      if (frame.type === 'table' && (this.habits.checksAll || frame.tableId !== this.tournamentId)) {
        cluster.record.checkFrame(member.id, frame, sentSeqs.get(frame.tableId));
        sentSeqs.set(frame.tableId, frame.seq);
      }
      // A connection keeps its frames in order.
      arrivesAtMs = Math.max(arrivesAtMs + 0.001, world.scheduler.nowMs + world.latencyMs());
      world.scheduler.after(arrivesAtMs - world.scheduler.nowMs, null, () => {
        if (this.connection === connection) this.receive(frame);
      });
    };
    const pod = world.chance.pick(cluster.ready);
    const connection = { pod, hangUps: cluster.hangUps.get(pod), watcher: { member, t: ENGLISH, send } };
    this.connection = connection;
    this.frame = undefined;
    this.watch(this.tournamentId);
  }

  private watch(tableId: string) {
    const connection = this.connection!;
    this.cluster.request(connection.pod, `${this.member.name} watches ${tableId}`, (app) =>
      app
        .get(Fanout)
        .watch(connection.watcher, tableId)
        .catch((error) => {
          app.get(Fanout).drop(connection.watcher);
          if (this.connection === connection) this.connection = undefined;
          throw error;
        }),
    );
  }

  private receive(frame: TournamentFrame) {
    const { world, member } = this;
    if (frame.type === 'seated') {
      this.tableId = frame.tableId;
      this.answeredSeq = -1;
      this.watch(frame.tableId);
    }
    if (frame.type !== 'table') return;
    if (frame.tableId === this.tournamentId) this.overview = frame;
    if (frame.tableId !== this.tableId) return;
    this.frame = frame;
    const isOut = frame.events.some((event) => event.type === 'playerPlaced' && event.memberId === member.id);
    if (isOut && this.overview?.view.tournament!.field!.registrationOpen && world.chance.odds(0.7))
      this.wantsIn = true;
    this.consider();
  }

  /** Answers the prompt that they see now, even if the table has moved on by then. */
  private consider() {
    const { cluster, world, member, frame } = this;
    if (!frame || frame.view.turn?.memberId !== member.id || frame.seq === this.answeredSeq) return;
    const { chance, scheduler } = world;
    const { tableId, seq, view } = frame;
    this.answeredSeq = seq;
    const message = this.choose(frame);
    const isLate = chance.odds(this.absentOdds);
    const thinkMs = isLate
      ? view.turn!.deadline - world.nowMs + chance.between(-500, 1_200)
      : chance.between(10, 150);
    scheduler.after(Math.max(0, thinkMs), null, () =>
      this.send(`sends ${message.type} for #${seq} of ${tableId}`, async (app) => {
        const refusal = await app.get(TablePlay).act(member, tableId, message);
        if (refusal) world.count(`refused: ${refusal.code}`);
        else cluster.record.checkAccepted(member.id, tableId, message);
      }),
    );
  }

  private choose({ seq, you: { legal } }: TableFrame): ActMessage {
    const find = (...types: string[]) =>
      types.flatMap((type) => legal.filter((move) => move.type === type))[0];
    const isBold = this.world.chance.odds(this.habits.boldness);
    const move = isBold ? find('raise', 'call', 'check', 'show') : find('check', 'fold', 'show');
    return move.type === 'raise' ? { seq, type: 'raise', to: move.max } : { seq, type: move.type };
  }

  /** To their own pod, and now and then to a second one at the same moment. */
  private send(what: string, work: (app: INestApplicationContext) => Promise<unknown>) {
    const { cluster, world, connection } = this;
    if (!connection) return;
    const pods = [connection.pod];
    if (cluster.ready.length > 0 && world.chance.odds(DOUBLE_CLICK_ODDS))
      pods.push(world.chance.pick(cluster.ready));
    for (const pod of pods) cluster.request(pod, `${this.member.name} ${what}`, work);
  }
}
