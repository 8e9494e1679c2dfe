import { WebSocket } from 'ws';
import { onMessage } from '../../platform/basics/index.js';
import {
  memberSubject,
  STOMP_PATH,
  tableDestination,
  type Frame,
  type LegalMove,
  type TableVerb,
} from '../../protocol/index.js';

/** As the felt asks for them: from the server alone. */
const HEART_BEATS = '0,10000';
const CONNECT_WITHIN_MS = 30_000;

export interface Account {
  memberId: string;
  token: string;
}

export interface ClientListener {
  received(client: SeatClient, frame: Frame): void;
  lost(client: SeatClient): void;
}

/**
 * One person's connection to one table. It speaks only as much STOMP as the felt does, and relies on the
 * server's sending one frame in each message, so that ten thousand fit in a process beside the server.
 */
export class SeatClient {
  /** Of the newest frame on the present connection. Keeping all of it would slow the generator with garbage. */
  frame: { seq: number; legal: LegalMove[] } | undefined;
  private socket: WebSocket | undefined;

  constructor(
    private readonly url: string,
    readonly account: Account,
    private readonly tableId: string,
    private readonly listener: ClientListener,
  ) {}

  /** Resolves with the table's first frame. */
  connect(): Promise<void> {
    const socket = new WebSocket(this.url.replace(/^http/, 'ws') + STOMP_PATH, ['v12.stomp']);
    this.socket = socket;
    return new Promise((resolve, reject) => {
      const fail = (error: Error): void => {
        clearTimeout(timer);
        socket.terminate();
        reject(error);
      };
      const timer = setTimeout(() => fail(new Error('the table sent no frame in time')), CONNECT_WITHIN_MS);
      socket.on('error', fail);
      const receive = (data: Buffer): void => {
        const text = data.toString();
        const body = text.slice(text.indexOf('\n\n') + 2, -1);
        if (text.startsWith('ERROR')) fail(new Error(body));
        if (!text.startsWith('MESSAGE')) return;
        const frame = JSON.parse(body) as Frame;
        if (frame.type === 'table') this.frame = { seq: frame.seq, legal: frame.you.legal };
        else if (!this.frame) {
          fail(new Error(frame.message));
          return;
        }
        clearTimeout(timer);
        resolve();
        this.listener.received(this, frame);
      };
      socket.on('open', () => {
        onMessage(socket, receive);
        this.greet();
      });
      socket.on('close', () => {
        fail(new Error('the server closed the connection'));
        if (this.socket !== socket || !this.frame) return;
        this.frame = undefined;
        this.listener.lost(this);
      });
    });
  }

  disconnect(): void {
    this.socket?.terminate();
    this.socket = undefined;
    this.frame = undefined;
  }

  send(verb: TableVerb, body: object): void {
    this.write(`SEND\ndestination:${tableDestination(this.tableId, verb)}\n\n${JSON.stringify(body)}\0`);
  }

  private greet(): void {
    const { token, memberId } = this.account;
    this.write(`CONNECT\naccept-version:1.2\nheart-beat:${HEART_BEATS}\nAuthorization:Bearer ${token}\n\n\0`);
    this.write(`SUBSCRIBE\nid:0\ndestination:${memberSubject(memberId)}\n\n\0`);
    this.send('watch', {});
  }

  private write(text: string): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(text);
  }
}
