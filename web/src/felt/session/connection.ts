import { Client } from '@stomp/stompjs';
import {
  memberSubject,
  STOMP_PATH,
  tableDestination,
  type TableVerb,
  type TalkFrame,
  type TournamentFrame,
  type WatchMessage,
} from '../../../../src/protocol/index.js';
import { api, ApiError, failedWith } from '../../shared/api.js';
import { readJson } from '../../shared/language/read-json.js';
import { authHeaders } from '../../shared/session.js';

const FIRST_RETRY_MS = 400;
const LONGEST_RETRY_MS = 5000;
const FIRST_PATIENCE_MS = 1500;
const LONGEST_PATIENCE_MS = 10_000;
/** Firefox holds back a new socket for longer after each that failed, up to a minute. It does not do so with requests. */
const SOCKETS_BEFORE_ASKING = 3;
/** Two that are missed end the socket, which leaves most of a usual turn. */
const SERVER_HEARTBEAT_MS = 3000;

export interface ConnectionListener {
  onFrame: (frame: TournamentFrame | TalkFrame) => void;
  onLost: () => void;
  onSignedOut: () => void;
}

/** Random, so that everyone who was on a pod that stopped does not come back in the same instant. */
export function retryDelayMs(failures: number): number {
  return Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS) * (0.25 + 0.75 * Math.random());
}

/** How long an answer may take. It grows, so that a service which is only slow is not buried in repeats. */
export function patienceMs(silences: number): number {
  return Math.min(FIRST_PATIENCE_MS * 2 ** silences, LONGEST_PATIENCE_MS);
}

async function serviceAnswers(withinMs: number): Promise<boolean> {
  try {
    await api('GET', '/v1/sign-in', undefined, AbortSignal.timeout(withinMs));
    return true;
  } catch (error) {
    return error instanceof ApiError && error.problem.code !== 'unreachable';
  }
}

/** Watches a page's tables, over as many sockets as it takes. */
export class Connection {
  private readonly client = new Client();
  private readonly listeners = new Map<string, ConnectionListener>();
  private failures = 0;
  private silences = 0;
  private receipts = 0;
  /** One for each frame on this socket that awaits its receipt. */
  private readonly silenceTimers = new Set<number>();
  private retryTimer: number | undefined;

  constructor(private readonly memberId: string) {
    this.configure(this.client);
  }

  /** The first table opens the socket. */
  join(tableId: string, listener: ConnectionListener): void {
    if (this.listeners.size === 0) this.activate();
    this.listeners.set(tableId, listener);
    this.watch(tableId);
  }

  /** The last table closes the socket. */
  leave(tableId: string): void {
    if (!this.listeners.delete(tableId)) return;
    if (this.listeners.size === 0) this.close();
    else if (this.client.connected) this.publish(tableId, 'unwatch', {}, {});
  }

  /** A socket can stay open and carry nothing, so one that gives no receipt in time is replaced. */
  send(tableId: string, verb: TableVerb, body: object, onReceipt: () => void): void {
    if (!this.client.connected) return;
    const receipt = String(++this.receipts);
    const sentAtMs = performance.now();
    const timer = window.setTimeout(() => this.abandonSocket(), patienceMs(this.silences));
    this.silenceTimers.add(timer);
    this.client.watchForReceipt(receipt, () => {
      clearTimeout(timer);
      this.silenceTimers.delete(timer);
      if (performance.now() - sentAtMs < FIRST_PATIENCE_MS) this.silences = 0;
      onReceipt();
    });
    this.publish(tableId, verb, body, { receipt });
  }

  /** Asks for the present frame, and those after it. */
  watch(tableId: string): void {
    if (this.client.connected)
      this.publish(tableId, 'watch', { talkFrames: true } satisfies WatchMessage, {});
  }

  private close(): void {
    clearTimeout(this.retryTimer);
    this.forgetReceipts();
    void this.client.deactivate();
  }

  private configure(client: Client): void {
    client.brokerURL = location.origin.replace(/^http/, 'ws') + STOMP_PATH;
    Object.assign(client.connectHeaders, { host: location.hostname }, authHeaders());
    client.heartbeatIncoming = SERVER_HEARTBEAT_MS;
    // Browsers slow the timers of a hidden tab to one a minute, so it could not keep such a promise.
    client.heartbeatOutgoing = 0;
    client.discardWebsocketOnCommFailure = true;
    // The library's own delays have no jitter.
    client.reconnectDelay = 0;
    client.onConnect = () => this.subscribe();
    client.onWebSocketClose = () => void this.reconnect();
    client.onStompError = () => void this.checkSignIn();
  }

  private activate(): void {
    this.client.connectionTimeout = patienceMs(this.failures + 1);
    this.client.activate();
  }

  private publish(tableId: string, verb: TableVerb, body: object, headers: Record<string, string>): void {
    const destination = tableDestination(tableId, verb);
    this.client.publish({ destination, body: JSON.stringify(body), headers });
  }

  private subscribe(): void {
    this.client.subscribe(memberSubject(this.memberId), ({ body }) => {
      const frame = readJson(body) as TournamentFrame | TalkFrame;
      if (frame.type === 'table') this.failures = 0;
      this.listeners.get(frame.type === 'seated' ? frame.tournamentId : frame.tableId)?.onFrame(frame);
    });
    for (const tableId of this.listeners.keys()) this.watch(tableId);
  }

  private abandonSocket(): void {
    this.silences++;
    this.client.forceDisconnect();
  }

  private forgetReceipts(): void {
    for (const timer of this.silenceTimers) clearTimeout(timer);
    this.silenceTimers.clear();
  }

  private async reconnect(): Promise<void> {
    this.forgetReceipts();
    await this.client.deactivate({ force: true });
    if (this.listeners.size === 0) return;
    for (const listener of this.listeners.values()) listener.onLost();
    this.retryLater();
  }

  private retryLater(): void {
    clearTimeout(this.retryTimer);
    this.retryTimer = window.setTimeout(() => void this.retry(), retryDelayMs(this.failures++));
  }

  private async retry(): Promise<void> {
    const timer = this.retryTimer;
    const worthTrying =
      this.failures <= SOCKETS_BEFORE_ASKING || (await serviceAnswers(patienceMs(this.failures)));
    if (timer !== this.retryTimer || this.listeners.size === 0) return;
    if (worthTrying) this.activate();
    else this.retryLater();
  }

  /** An ERROR frame has many causes. Only a sign-in that has run out is not cured by trying again. */
  private async checkSignIn(): Promise<void> {
    try {
      await api('GET', '/v1/me');
    } catch (error) {
      if (failedWith(error, 401)) for (const listener of this.listeners.values()) listener.onSignedOut();
    }
  }
}
