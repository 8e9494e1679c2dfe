import { Injectable, type OnModuleInit } from '@nestjs/common';
import type { Histogram } from 'prom-client';
import type { Table } from '../engine/index.js';
import { say } from '../language/index.js';
import { Clock, Gate, Log, Metrics, Peers, Ticker, type LogFields } from '../platform/index.js';
import { refusedFrame, type WatchMessage } from '../protocol/index.js';
import {
  ActionLog,
  Moderation,
  TableAccess,
  TableFeed,
  TableFrames,
  TableQueues,
  TableStore,
  TableWriter,
  type Step,
} from '../tables/index.js';
import { EntryStore } from '../tournaments/index.js';
import { Audience, type Stage, type Watcher } from './audience.js';
import { FieldAudience } from './field-audience.js';
import { Presence } from './presence.js';
import { commitsChannel, Relay } from './relay.js';
import { SpotChecks } from './spot-checks.js';

const CATCH_UP_EVERY_MS = 1_000;
const MAX_WAITING_DELIVERIES = 1_000;

interface Arrival {
  watcher: Watcher;
  /** The watcher's tables. Once it has been dropped, it has another set or none. */
  wanted: Set<string>;
  wishes: WatchMessage;
}

/** Those who wait to watch one table. They share a turn in its queue, so a crowd holds up its news no longer than one would. */
interface Party {
  arrivals: Arrival[];
  /** Whether each may see it. */
  admitted: Promise<boolean[]>;
}

/** Brings each commit, made here or on another pod, to the members who watch its table here. */
@Injectable()
export class Fanout implements OnModuleInit {
  private readonly audiences = new Map<string, Audience>();
  private readonly tablesOf = new Map<Watcher, Set<string>>();
  private readonly parties = new Map<string, Party>();
  private readonly queues = new TableQueues(MAX_WAITING_DELIVERIES);
  private readonly checks: SpotChecks<Audience>;
  private readonly deliverySeconds: Histogram;
  private readonly reportMissed: (fields: LogFields) => void;

  constructor(
    private readonly access: TableAccess,
    private readonly tables: TableStore,
    private readonly writer: TableWriter,
    private readonly frames: TableFrames,
    private readonly actions: ActionLog,
    private readonly moderation: Moderation,
    private readonly entries: EntryStore,
    private readonly feed: TableFeed,
    private readonly relay: Relay,
    private readonly presence: Presence,
    private readonly ticker: Ticker,
    private readonly clock: Clock,
    private readonly gate: Gate,
    peers: Peers,
    metrics: Metrics,
    log: Log,
  ) {
    this.checks = new SpotChecks(peers);
    const report = log.throttled('warn', 'Frames are left to the next catch-up');
    this.reportMissed = (fields) => {
      this.checks.beWary();
      report(fields);
    };
    this.deliverySeconds = metrics.histogram({
      name: 'breakroom_delivery_seconds',
      help: "From a change being decided, on any pod, to its frames being written to this pod's sockets.",
      buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10],
    });
  }

  onModuleInit(): void {
    this.feed.onCommit((commit) => {
      this.relay.publish(commit);
      this.deliver(commit.id, commit);
    });
    this.relay.onStep((tableId, step) => {
      this.writer.noteSeq(tableId, step.table.seq);
      this.deliver(tableId, step);
    });
    this.relay.onInterruption(() => this.checks.beWary());
    this.moderation.onRemoval(({ tableId, lineId }) => {
      void this.inTurn(tableId, (audience) => audience.tellOfRemovedLine(lineId));
    });
    this.gate.onRewind(() => {
      for (const watcher of this.tablesOf.keys()) this.drop(watcher);
    });
    this.gate.onChange(() => {
      if (this.audiences.size > 0) this.checks.beWary();
      for (const tableId of this.audiences.keys())
        void this.inTurn(tableId, (audience) => audience.greetAll());
    });
    this.ticker.every('catch-up', CATCH_UP_EVERY_MS, () => this.catchUp());
  }

  /** Sends the present frame, and later ones as they come. False if the member may not see the table. */
  async watch(watcher: Watcher, tableId: string, wishes: WatchMessage = {}): Promise<boolean> {
    const wanted = this.tablesOf.get(watcher) ?? new Set();
    this.tablesOf.set(watcher, wanted);
    const party = this.parties.get(tableId) ?? this.formParty(tableId);
    const place = party.arrivals.push({ watcher, wanted, wishes }) - 1;
    return (await party.admitted)[place] === true;
  }

  unwatch(watcher: Watcher, tableId: string): void {
    this.tablesOf.get(watcher)?.delete(tableId);
    const watchers = this.audiences.get(tableId)?.watchers;
    if (!watchers?.delete(watcher)) return;
    this.presence.depart(tableId, watcher.member.id);
    if (watchers.size > 0) return;
    this.audiences.delete(tableId);
    this.relay.unsubscribe(commitsChannel(tableId));
  }

  /** Forgets a watcher whose connection has ended. */
  drop(watcher: Watcher): void {
    for (const tableId of this.tablesOf.get(watcher) ?? []) this.unwatch(watcher, tableId);
    this.tablesOf.delete(watcher);
  }

  /** Heals news lost between a commit and its delivery, and keeps play going while Redis is down. */
  async catchUp(): Promise<void> {
    if (this.gate.isShut) return;
    for (const [id, audience] of this.audiences) {
      if (audience instanceof FieldAudience) void this.inTurn(id, () => audience.flush());
    }
    await this.compare(this.checks.next(this.audiences), (audience, seq) =>
      this.checks.noteOvertaken(audience, seq),
    ).catch((error: unknown) => {
      this.checks.beWary();
      throw error;
    });
  }

  /** Someone who has left a table may still be in its log or talk, so each of the organization's is told. */
  tellOfErasure(org: string, memberId: string): void {
    for (const [tableId, { watchers }] of this.audiences) {
      const [watcher] = watchers;
      if (watcher?.member.org !== org) continue;
      void this.inTurn(tableId, (audience) => audience.greetAll([memberId]));
    }
  }

  private async compare(
    audiences: ReadonlyMap<string, Audience>,
    onBehind?: (audience: Audience, seq: number) => void,
  ): Promise<void> {
    if (audiences.size === 0 || this.gate.isShut) return;
    const behind = await this.tables.ahead([...audiences].map(([id, { seq }]) => ({ id, seq })));
    await Promise.all(
      behind.map(({ id, seq }) =>
        this.inTurn(id, async (audience) => {
          // At a busy table, the news has usually come the ordinary way meanwhile.
          if (audience.seq >= seq) return;
          onBehind?.(audience, seq);
          const stored = await this.tables.load(id);
          if (stored) await audience.catchUpTo(stored.table);
        }),
      ),
    );
  }

  private formParty(tableId: string): Party {
    const arrivals: Arrival[] = [];
    const close = (): void => {
      if (this.parties.get(tableId) === party) this.parties.delete(tableId);
    };
    // The table is read in its queue, so a commit is either part of what is read or delivered after it.
    const admitted = this.queues.run(tableId, () => {
      close();
      return this.admit(tableId, arrivals);
    });
    const party = { arrivals, admitted: admitted.finally(close) };
    this.parties.set(tableId, party);
    return party;
  }

  private async admit(tableId: string, arrivals: Arrival[]): Promise<boolean[]> {
    const found = await Promise.all(
      arrivals.map(({ watcher }) => this.access.findToWatch(watcher.member, tableId)),
    );
    const admitted = found.map((stored) => stored !== undefined);
    // A newer reading may be past the withdrawal of someone whom an older one let in.
    const [oldest] = found.flatMap((stored) => stored?.table ?? []).sort((a, b) => a.seq - b.seq);
    if (!oldest) return admitted;
    if (!this.gate.isShut) await this.audiences.get(tableId)?.catchUpTo(oldest);
    const joining = arrivals.filter(
      ({ watcher, wanted }, place) => admitted[place] && this.tablesOf.get(watcher) === wanted,
    );
    if (joining.length === 0) return admitted;
    const audience = this.audiences.get(tableId) ?? this.gather(tableId, oldest);
    for (const { watcher, wanted, wishes } of joining) {
      if (!wanted.has(tableId)) this.presence.arrive(tableId, watcher.member.id);
      audience.watchers.add(watcher);
      audience.takingTalkFrames[wishes.talkFrames ? 'add' : 'delete'](watcher);
      wanted.add(tableId);
    }
    await audience.greet(joining.map(({ watcher }) => watcher));
    return admitted;
  }

  private gather(tableId: string, table: Table): Audience {
    const stage: Stage = {
      stepsBetween: (from, to) => this.actions.stepsBetween(tableId, from, to),
      framesOf: (step, retractions) => this.frames.piecesOf(tableId, step, retractions),
      talkFrameOf: (step, retractions) => this.frames.ofTalk(tableId, step, retractions),
      checkAccess: (watcher) => this.checkAccess(watcher, tableId),
      delivered: (step) =>
        this.deliverySeconds.observe(Math.max(0, this.clock.nowMs() - step.table.changedAtMs) / 1000),
    };
    const audience = table.field
      ? new FieldAudience(tableId, table, stage, this.entries, this.clock)
      : new Audience(table, stage);
    this.audiences.set(tableId, audience);
    // What another pod published between our read and the subscription would wait for the next catch-up.
    this.relay
      .subscribe(commitsChannel(tableId))
      .then((subscribed) =>
        subscribed ? this.compare(new Map([[tableId, audience]])) : this.checks.beWary(),
      )
      .catch((error: unknown) => this.reportMissed({ error, tableId }));
    return audience;
  }

  private async checkAccess(watcher: Watcher, tableId: string): Promise<void> {
    if (await this.access.findToWatch(watcher.member, tableId)) return;
    this.unwatch(watcher, tableId);
    const wording = say('refusal.invitationWithdrawn');
    watcher.send(JSON.stringify(refusedFrame(watcher.t, { tableId, seq: null, code: 'not_found', wording })));
  }

  /** While play is on hold, a step may not follow from what has been shown. */
  private deliver(tableId: string, step: Step): void {
    const watched = this.audiences.get(tableId);
    if (watched) watched.heardSeq = Math.max(watched.heardSeq, step.table.seq);
    if (!this.gate.isShut) void this.inTurn(tableId, (audience) => audience.show(step));
  }

  private async inTurn(tableId: string, work: (audience: Audience) => Promise<void>): Promise<void> {
    try {
      await this.queues.run(tableId, async () => {
        const audience = this.audiences.get(tableId);
        if (audience) await work(audience);
      });
    } catch (error) {
      this.reportMissed({ error, tableId });
    }
  }
}
