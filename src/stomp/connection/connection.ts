import type { IncomingHttpHeaders } from 'node:http';
import { WebSocket } from 'ws';
import type { Words } from '../../language/index.js';
import { Allowance, onMessage } from '../../platform/index.js';
import { FrameReader } from '../codec/frame-reader.js';
import { encodeFrame, encodeHead, StompError, type ClientFrame } from '../codec/frame.js';
import { CONNECTED_FRAME, readHandshake } from '../codec/handshake.js';
import {
  CONNECT_WITHIN_MS,
  FRAME_BURST,
  FRAMES_PER_SECOND,
  MAX_BACKLOG_FRAMES,
  MAX_SEND_BUFFER_BYTES,
  SLOW_TICK_MS,
  TICK_MS,
} from '../limits.js';
import { Pulse } from './pulse.js';
import type { StompSocket } from './socket.js';
import { wordsForUpgrade } from './upgrade-language.js';

const NORMAL_CLOSURE = 1000;
const GOING_AWAY = 1001;
const NO_HEADERS: IncomingHttpHeaders = {};
const FRAME_RATE = { perSecond: FRAMES_PER_SECOND, burst: FRAME_BURST };

/** What a connection serves once its CONNECT has been accepted. */
export interface ConnectedClient {
  /** For the errors that a person can meet. */
  readonly t: Words;
  readonly expiresAtMs: number;
  /** It is revoked once they have signed out or been deactivated. */
  readonly lease?: { readonly revoked: boolean };
  handle(frame: ClientFrame): Promise<void>;
  /** They asked for a destination that is not theirs. */
  forbidden(): void;
  /** Called once, after the last `handle` has settled. */
  end(): void;
}

export interface ConnectionHost {
  readonly rateLimits: boolean;
  connect(
    token: string | undefined,
    write: (frame: string) => void,
    upgrade: IncomingHttpHeaders,
    address: string | undefined,
  ): Promise<ConnectedClient>;
  /** Told of each connection that we end for a cause. `error` is set when the fault is ours. */
  dropped(reason: string, error?: unknown): void;
}

/** One socket: it handles the frames in order, and holds the client to the bounds. */
export class Connection {
  private readonly reader = new FrameReader();
  private readonly backlog: (() => Promise<void> | void)[] = [];
  private working = false;
  private reading = true;
  private paused = false;
  private client: ConnectedClient | null = null;
  private pulse: Pulse | null = null;
  private ageMs = 0;
  private tickMs = TICK_MS;
  private readonly frameAllowance = new Allowance(FRAME_RATE, 0);
  private announceEnd: (() => void) | null = null;
  /** Settles when the socket has closed and its last frame has been dealt with. */
  readonly ended = new Promise<void>((resolve) => (this.announceEnd = resolve));

  constructor(
    private readonly socket: StompSocket,
    private readonly host: ConnectionHost,
    private upgrade: IncomingHttpHeaders = NO_HEADERS,
    private readonly address?: string,
  ) {
    onMessage(socket, (chunk) => this.receive(chunk));
    socket.on('pong', () => this.pulse?.heard());
    socket.on('error', () => host.dropped('bad_websocket_message'));
    // A move sent just before the tab closed still counts, so the backlog is worked off first.
    socket.on('close', () => void this.work());
  }

  /** Every connection gets these, so one at which nothing is due reads as few objects as it can. */
  tick(nowMs: number): void {
    const { client, pulse } = this;
    this.ageMs += this.tickMs;
    // While we do not read, the silence is ours.
    if (this.paused) pulse?.heard();
    const due = pulse?.tick(this.tickMs);
    if (due === null && client && nowMs < client.expiresAtMs && !client.lease?.revoked) return;
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (!client) {
      if (this.ageMs > CONNECT_WITHIN_MS) {
        this.fail(new StompError('timed_out', `CONNECT must be done within ${CONNECT_WITHIN_MS} ms.`));
      }
    } else if (nowMs >= client.expiresAtMs) {
      this.fail(new StompError('token_expired', client.t('refusal.connection.tokenExpired')));
    } else if (client.lease?.revoked)
      this.fail(new StompError('unauthorized', client.t('refusal.connection.signedOut')));
    else if (due === 'gone')
      this.fail(new StompError('timed_out', client.t('refusal.connection.noHeartBeat')));
    else if (due === 'ping') this.socket.ping();
    else if (due === 'beat') this.write('\n');
  }

  /** True once, if it can do with fewer ticks. From then on they must be `SLOW_TICK_MS` apart. */
  slowDown(): boolean {
    if (this.tickMs === SLOW_TICK_MS || !this.pulse || this.pulse.isQuickerThan(4 * SLOW_TICK_MS))
      return false;
    this.tickMs = SLOW_TICK_MS;
    return true;
  }

  /** Answers the frames that have arrived, then tells the client to connect elsewhere. */
  goAway(): void {
    this.finishWith(() => this.socket.close(GOING_AWAY, 'going_away'));
  }

  private receive(chunk: Buffer): void {
    if (!this.reading) return;
    this.pulse?.heard();
    try {
      for (const frame of this.reader.read(chunk)) {
        if (this.host.rateLimits && this.frameAllowance.spend(this.ageMs) > 0) {
          const message = `Send at most ${FRAMES_PER_SECOND} frames a second.`;
          this.fail(new StompError('rate_limited', message), frame.headers.get('receipt'));
          return;
        }
        this.backlog.push(() => this.answer(frame));
      }
    } catch (error) {
      this.finishWith(() => this.fail(error, this.reader.receipt));
      return;
    }
    if (this.backlog.length >= MAX_BACKLOG_FRAMES) {
      this.paused = true;
      this.socket.pause();
    }
    void this.work();
  }

  private finishWith(lastStep: () => void): void {
    this.reading = false;
    this.backlog.push(lastStep);
    void this.work();
  }

  private async work(): Promise<void> {
    if (this.working) return;
    this.working = true;
    for (let step = this.backlog.shift(); step; step = this.backlog.shift()) await step();
    this.working = false;
    if (this.socket.readyState === WebSocket.CLOSED) {
      this.client?.end();
      this.client = null;
      this.announceEnd?.();
    } else if (this.paused) {
      this.paused = false;
      this.socket.resume();
    }
  }

  private async answer(frame: ClientFrame): Promise<void> {
    const receipt = frame.headers.get('receipt');
    try {
      if (!this.client) {
        await this.connect(frame);
        return;
      }
      await this.client.handle(frame);
      if (receipt !== undefined) this.write(encodeFrame(encodeHead('RECEIPT', { 'receipt-id': receipt })));
      if (frame.command === 'DISCONNECT') {
        this.abandonBacklog();
        this.socket.close(NORMAL_CLOSURE);
      }
    } catch (error) {
      this.fail(error, receipt);
    }
  }

  private async connect(frame: ClientFrame): Promise<void> {
    const { token, heartBeats } = readHandshake(frame);
    this.client = await this.host.connect(token, (bytes) => this.write(bytes), this.upgrade, this.address);
    this.upgrade = NO_HEADERS;
    this.pulse = new Pulse(heartBeats);
    this.write(CONNECTED_FRAME);
  }

  private write(bytes: string): void {
    if (this.socket.readyState !== WebSocket.OPEN) return;
    if (this.socket.bufferedAmount > MAX_SEND_BUFFER_BYTES) {
      // An ERROR would only queue up behind what the client is not reading.
      this.abandonBacklog();
      this.socket.terminate();
      this.host.dropped('slow_reader');
      return;
    }
    this.socket.sendBytes(bytes);
    this.pulse?.sent();
  }

  private fail(error: unknown, receipt?: string): void {
    this.abandonBacklog();
    if (error instanceof StompError) {
      this.socket.fail(error, receipt);
      this.host.dropped(error.code);
      if (error.code === 'forbidden') this.client?.forbidden();
    } else {
      const t = this.client?.t ?? wordsForUpgrade(this.upgrade);
      this.socket.fail(new StompError('internal', t('problem.internal')), receipt);
      this.host.dropped('internal', error);
    }
  }

  private abandonBacklog(): void {
    this.reading = false;
    this.backlog.length = 0;
  }
}
