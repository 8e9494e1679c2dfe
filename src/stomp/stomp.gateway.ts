import type { IncomingMessage } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { OnModuleDestroy } from '@nestjs/common';
import { type OnGatewayConnection, type OnGatewayInit, WebSocketGateway } from '@nestjs/websockets';
import type { WebSocketServer } from 'ws';
import { addressReader, Clock, Drain, Gate, Metrics, requestIdOf, Settings } from '../platform/index.js';
import { STOMP_PATH } from '../protocol/index.js';
import { chooseSubprotocol } from './codec/handshake.js';
import { Connection } from './connection/connection.js';
import { Rota } from './connection/rota.js';
import { Sessions } from './connection/sessions.js';
import { StompSocket } from './connection/socket.js';
import { CLOSE_WITHIN_MS, MAX_MESSAGE_BYTES, SLOW_TICK_MS, TICK_MS } from './limits.js';

/** Each tick is taken in this many turns. Going through ten thousand connections at once would delay moves. */
const TURNS_PER_TICK = 10;
const TURN_MS = TICK_MS / TURNS_PER_TICK;

@WebSocketGateway({
  path: STOMP_PATH,
  WebSocket: StompSocket,
  handleProtocols: chooseSubprotocol,
  perMessageDeflate: false,
  maxPayload: MAX_MESSAGE_BYTES,
  closeTimeout: CLOSE_WITHIN_MS,
})
export class StompGateway implements OnGatewayInit, OnGatewayConnection, OnModuleDestroy {
  private readonly connections = new Rota<Connection>(SLOW_TICK_MS / TURN_MS, TURNS_PER_TICK);
  // Not a Ticker: the bounds on a connection hold even where repeating work is run by hand.
  private readonly timer = setInterval(() => this.tick(), TURN_MS).unref();
  private tickedToMs = performance.now();
  private readonly addressOf: (upgrade: IncomingMessage) => string;

  constructor(
    private readonly sessions: Sessions,
    private readonly clock: Clock,
    private readonly drain: Drain,
    metrics: Metrics,
    gate: Gate,
    settings: Settings,
  ) {
    this.addressOf = addressReader(settings);
    metrics.reading(
      'breakroom_connections',
      'Open STOMP connections on this pod.',
      () => this.connections.size,
    );
    drain.during((durationMs) => this.letGo(durationMs));
    // The sequence never falls on a connection, so each is made anew.
    gate.onRewind(() => {
      for (const connection of this.connections.all()) connection.goAway();
    });
  }

  afterInit(server: WebSocketServer): void {
    server.on('headers', (headers, request) => headers.push(`X-Request-Id: ${requestIdOf(request)}`));
  }

  handleConnection(socket: StompSocket, upgrade: IncomingMessage): void {
    const connection = new Connection(socket, this.sessions, upgrade.headers, this.addressOf(upgrade));
    this.connections.add(connection);
    void connection.ended.then(() => this.connections.delete(connection));
    if (this.drain.hasBegun) connection.goAway();
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** One by one, so that they do not all land on the other pods at once. */
  private async letGo(durationMs: number): Promise<void> {
    const open = this.connections.all();
    const startMs = performance.now();
    for (const [index, connection] of open.entries()) {
      const waitMs = startMs + (durationMs * (index + 1)) / (open.length + 1) - performance.now();
      if (waitMs > 0) await sleep(waitMs);
      connection.goAway();
    }
    // Nest cuts off whatever is left, so a connection that is stuck behind the database gets only so long.
    const ended = Promise.all(this.connections.all().map((connection) => connection.ended));
    await Promise.race([ended, sleep(2 * CLOSE_WITHIN_MS, undefined, { ref: false })]);
  }

  /** A late timer makes up the turns that it missed, but no more than a tick's: a stall is not the clients' silence. */
  private tick(): void {
    const [nowMs, monotonicMs] = [this.clock.nowMs(), performance.now()];
    this.tickedToMs = Math.max(this.tickedToMs, monotonicMs - TICK_MS);
    for (; this.tickedToMs + TURN_MS <= monotonicMs; this.tickedToMs += TURN_MS) {
      for (const connection of this.connections.nextShare()) {
        connection.tick(nowMs);
        if (connection.slowDown()) this.connections.visitOnceARound(connection);
      }
    }
  }
}
