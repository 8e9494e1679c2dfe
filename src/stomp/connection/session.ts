import type { Watcher } from '../../fanout/index.js';
import type { Member } from '../../identity/index.js';
import type { Words } from '../../language/index.js';
import { refusedFrame } from '../../protocol/index.js';
import type { DestinationAuthorization } from '../authorization/authorization.js';
import { encodeFrame, encodeHead, requiredHeader, StompError, type ClientFrame } from '../codec/frame.js';
import { MAX_SUBSCRIPTIONS } from '../limits.js';
import type { TableRequests } from '../table-requests.js';

/** A member's side of one connection: what they subscribe to, and what their frames ask for. */
export class Session implements Watcher {
  /** The encoded head of each subscription's MESSAGE frames, by subscription id. */
  private readonly subscriptions = new Map<string, string>();
  private messageCount = 0;

  constructor(
    readonly member: Member,
    readonly t: Words,
    private readonly write: (frame: string) => void,
    private readonly destinations: DestinationAuthorization,
    private readonly requests: TableRequests,
  ) {}

  send(json: string, rest?: string): void {
    for (const head of this.subscriptions.values()) {
      this.write(encodeFrame(`${head}message-id:${++this.messageCount}\n`, json, rest));
    }
  }

  async handle(frame: ClientFrame): Promise<void> {
    if (frame.headers.has('transaction')) throw noTransactions();
    switch (frame.command) {
      case 'SEND': {
        const address = this.destinations.authorizeSend(requiredHeader(frame, 'destination'));
        const refusal = await this.requests.carryOut(this, address, frame.body);
        if (refusal) this.send(JSON.stringify(refusedFrame(this.t, refusal)));
        return;
      }
      case 'SUBSCRIBE':
        this.subscribe(frame);
        return;
      case 'UNSUBSCRIBE':
        this.subscriptions.delete(requiredHeader(frame, 'id'));
        return;
      case 'DISCONNECT':
        return;
      case 'CONNECT':
      case 'STOMP':
        throw new StompError('malformed_frame', 'This connection is already connected.');
      case 'ACK':
      case 'NACK':
        throw onlyAutoAck();
      case 'BEGIN':
      case 'COMMIT':
      case 'ABORT':
        throw noTransactions();
    }
  }

  private subscribe(frame: ClientFrame): void {
    const destination = requiredHeader(frame, 'destination');
    this.destinations.authorizeSubscribe(this.member.id, destination);
    const id = requiredHeader(frame, 'id');
    if ((frame.headers.get('ack') ?? 'auto') !== 'auto') throw onlyAutoAck();
    if (this.subscriptions.has(id))
      throw new StompError('malformed_frame', 'That subscription id is in use.');
    if (this.subscriptions.size >= MAX_SUBSCRIPTIONS) {
      const message = `A connection may have at most ${MAX_SUBSCRIPTIONS} subscriptions.`;
      throw new StompError('too_many_subscriptions', message);
    }
    const head = encodeHead('MESSAGE', { subscription: id, destination, 'content-type': 'application/json' });
    this.subscriptions.set(id, head);
  }
}

function noTransactions(): StompError {
  return new StompError('unsupported', 'Transactions are not supported.');
}

function onlyAutoAck(): StompError {
  return new StompError('unsupported', 'The only ack mode is auto.');
}
