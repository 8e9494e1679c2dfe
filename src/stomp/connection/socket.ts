import type { Duplex } from 'node:stream';
import { WsAdapter } from '@nestjs/platform-ws';
import { WebSocket } from 'ws';
import { CLOSE_CODES, encodeFrame, encodeHead, StompError } from '../codec/frame.js';
import { MAX_MESSAGE_BYTES } from '../limits.js';

const NOT_UTF8 = 1007;

const WHOLE_TEXT_MESSAGE = 0x81;

/** What comes before an unmasked message's bytes: RFC 6455, section 5.2. */
function messageHeader(length: number): string {
  if (length < 126) return String.fromCharCode(WHOLE_TEXT_MESSAGE, length);
  const [high, low] = [(length >>> 8) & 0xff, length & 0xff];
  if (length < 65_536) return String.fromCharCode(WHOLE_TEXT_MESSAGE, 126, high, low);
  return String.fromCharCode(
    WHOLE_TEXT_MESSAGE,
    127,
    0,
    0,
    0,
    0,
    length >>> 24,
    (length >>> 16) & 0xff,
    high,
    low,
  );
}

export class StompSocket extends WebSocket {
  /** Set by ws once the connection is open. */
  declare private readonly _socket: Duplex;

  /**
   * Sends what the codec has encoded as a text message, in one write. `send` would measure and encode it again, and
   * make two. Without compression ws holds nothing back, so its pings and its close stay in order with these.
   */
  sendBytes(bytes: string): void {
    this._socket.write(messageHeader(bytes.length) + bytes, 'latin1');
  }

  /** Sends the ERROR frame and closes. */
  fail(error: StompError, receipt?: string): void {
    if (this.readyState !== WebSocket.OPEN) return;
    const head = encodeHead('ERROR', {
      message: error.message,
      code: error.code,
      'receipt-id': receipt,
      ...error.headers,
      'content-type': 'text/plain;charset=utf-8',
    });
    this.sendBytes(encodeFrame(head, error.message));
    super.close(CLOSE_CODES[error.code], error.code);
  }

  /** ws closes on a bad message before it tells any listener, so this is the last chance to say why. */
  override close(code?: number, reason?: string | Buffer): void {
    if (code === CLOSE_CODES.frame_too_large) {
      this.fail(new StompError('frame_too_large', `A message may have at most ${MAX_MESSAGE_BYTES} bytes.`));
    } else if (code === NOT_UTF8) {
      this.fail(new StompError('malformed_frame', 'A text message must be UTF-8.'));
    }
    super.close(code, reason);
  }
}

/** Nest's ws adapter, without its JSON messages: each connection reads its own socket. */
export class StompAdapter extends WsAdapter {
  override bindMessageHandlers(): void {
    // The inherited one would run every message through JSON.parse and an rxjs pipeline.
  }

  override bindClientDisconnect(): void {
    // Nest's listener would keep each connection's upgrade request for as long as it is open.
  }

  /** The inherited one logs each client's mistakes as errors of ours. */
  override bindErrorHandler<Server>(server: Server): Server {
    return server;
  }
}
