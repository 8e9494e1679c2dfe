export const CLIENT_COMMANDS = [
  'CONNECT',
  'STOMP',
  'SEND',
  'SUBSCRIBE',
  'UNSUBSCRIBE',
  'ACK',
  'NACK',
  'BEGIN',
  'COMMIT',
  'ABORT',
  'DISCONNECT',
] as const;
export type ClientCommand = (typeof CLIENT_COMMANDS)[number];

export interface ClientFrame {
  command: ClientCommand;
  headers: ReadonlyMap<string, string>;
  body: Buffer;
}

/** Why a connection is ended, and the WebSocket close code that goes with it. */
export const CLOSE_CODES = {
  malformed_frame: 1002,
  unsupported: 1002,
  frame_too_large: 1009,
  unauthorized: 1008,
  token_expired: 1008,
  forbidden: 1008,
  timed_out: 1008,
  rate_limited: 1008,
  too_many_connections: 1008,
  too_many_subscriptions: 1008,
  internal: 1011,
  unavailable: 1013,
} as const;

/** Becomes an ERROR frame, the last on its connection. The message never quotes a header, which may be a token. */
export class StompError extends Error {
  constructor(
    readonly code: keyof typeof CLOSE_CODES,
    message: string,
    readonly headers: Readonly<Record<string, string>> = {},
  ) {
    super(message);
  }
}

const ESCAPES = new Map([
  ['\\', '\\\\'],
  ['\r', '\\r'],
  ['\n', '\\n'],
  [':', '\\c'],
]);
const UNESCAPES = new Map([...ESCAPES].map(([plain, escaped]) => [escaped, plain]));

function escapeHeader(text: string): string {
  return text.replace(/[\\\r\n:]/g, (plain) => ESCAPES.get(plain) ?? plain);
}

export function unescapeHeader(text: string): string {
  return text.replace(/\\.?/gs, (escaped) => {
    const plain = UNESCAPES.get(escaped);
    if (plain === undefined) throw new StompError('malformed_frame', 'A header holds an unknown escape.');
    return plain;
  });
}

export function requiredHeader(frame: ClientFrame, name: string): string {
  const value = frame.headers.get(name);
  if (!value) throw new StompError('malformed_frame', `${frame.command} needs the header ${name}.`);
  return value;
}

/** Text in UTF-8, as one character for each byte. A socket takes that with a plain copy, and needs no buffer. */
function bytesOf(text: string): string {
  return Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString('latin1');
}

/** The bytes of a frame's command and headers. Headers whose value is undefined are left out. */
export function encodeHead(command: string, headers: Readonly<Record<string, string | undefined>>): string {
  const lines = [command];
  for (const [name, value] of Object.entries(headers)) {
    if (value !== undefined) lines.push(`${escapeHeader(name)}:${escapeHeader(value)}`);
  }
  return bytesOf([...lines, ''].join('\n'));
}

/** The watchers of a table get their frames one after another, and all of those begin alike. */
let lastBody = { text: '', bytes: '' };

/**
 * A frame's bytes. It takes the head apart from the body, so that a subscription encodes its headers only once, and
 * `rest` apart from that, so that a body which many frames begin with is encoded only once too.
 */
export function encodeFrame(head: string, body = '', rest = ''): string {
  if (body !== lastBody.text) lastBody = { text: body, bytes: bytesOf(body) };
  const bytes = lastBody.bytes + bytesOf(rest);
  return bytes ? `${head}content-length:${bytes.length}\n\n${bytes}\0` : `${head}\n\0`;
}
