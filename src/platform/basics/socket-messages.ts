import type { WebSocket } from 'ws';

/**
 * Listens to an open socket. ws gathers each message in a list that it made after the last. That list has grown old
 * while the player thought, so it would carry the message into the old generation though nothing refers to either.
 * This empties and reuses it. The list is private to ws, whose version is pinned for that reason.
 */
export function onMessage(socket: WebSocket, listener: (message: Buffer) => void): void {
  const { _receiver: receiver } = socket as unknown as { _receiver: { _fragments: Buffer[] } };
  const fragments = receiver._fragments;
  socket.on('message', (message: Buffer) => {
    fragments.length = 0;
    receiver._fragments = fragments;
    listener(message);
  });
}
