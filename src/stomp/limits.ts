// Every bound on a connection. docs/clients/limits.md says what a client sees at each.

/** One frame, from its command to its NUL. It leaves room for a large bearer token. */
export const MAX_FRAME_BYTES = 32 * 1024;
/** One WebSocket message, which may hold several frames. */
export const MAX_MESSAGE_BYTES = 256 * 1024;
export const MAX_SEND_BUFFER_BYTES = 1024 * 1024;
/** The socket is not read while this many frames wait for their turn. */
export const MAX_BACKLOG_FRAMES = 32;

export const FRAMES_PER_SECOND = 50;
export const FRAME_BURST = 300;
/** Counted on each pod by itself. */
export const MAX_CONNECTIONS_PER_MEMBER = 20;
export const MAX_SUBSCRIPTIONS = 8;
export const MAX_WATCHED_TABLES = 256;

export const CONNECT_WITHIN_MS = 10_000;
/** The shortest heart-beat interval that we agree to, in either direction. */
export const MIN_HEART_BEAT_MS = 1000;
/** A client is gone after twice its heart-beat interval and this much more. */
export const HEART_BEAT_SLACK_MS = 1000;
/** A client with no heart-beats, or slower ones, gets a WebSocket ping after this silence, and as long to answer. */
export const PING_AFTER_MS = 30_000;
/** How long a client has to answer our close. */
export const CLOSE_WITHIN_MS = 2000;

/** One timer serves every connection, so the times above are kept to within this step. */
export const TICK_MS = 250;
/** The step once a client is connected, unless it has agreed to heart-beats that are quicker than four of these. */
export const SLOW_TICK_MS = 1000;
