import type { HeartBeats } from '../codec/handshake.js';
import { HEART_BEAT_SLACK_MS, PING_AFTER_MS } from '../limits.js';

/**
 * Keeps track of the silence in each direction. It counts ticks instead of reading a clock: a pod that
 * was stalled has not read its sockets either, and must not blame its clients for that.
 */
export class Pulse {
  private sinceHeardMs = 0;
  private sinceSentMs = 0;
  private readonly sendMs: number;
  private readonly receiveMs: number;

  constructor({ sendMs, receiveMs }: HeartBeats) {
    this.sendMs = sendMs;
    // A promise of one heart-beat a day must not keep a dead connection for two.
    this.receiveMs = receiveMs > PING_AFTER_MS ? 0 : receiveMs;
  }

  /** Whether heart-beats have been agreed, in either direction, at less than this interval. */
  isQuickerThan(ms: number): boolean {
    return (this.sendMs || ms) < ms || (this.receiveMs || ms) < ms;
  }

  heard(): void {
    this.sinceHeardMs = 0;
  }

  sent(): void {
    this.sinceSentMs = 0;
  }

  /** Lets one tick pass, and says what is due. */
  tick(tickMs: number): 'gone' | 'ping' | 'beat' | null {
    const { sendMs, receiveMs } = this;
    this.sinceHeardMs += tickMs;
    this.sinceSentMs += tickMs;
    if (this.sinceHeardMs > 2 * (receiveMs || PING_AFTER_MS) + HEART_BEAT_SLACK_MS) return 'gone';
    const overdueMs = this.sinceHeardMs - PING_AFTER_MS;
    if (receiveMs === 0 && overdueMs >= 0 && overdueMs < tickMs) return 'ping';
    // Early rather than late: the next tick might fall just past the interval.
    return sendMs > 0 && this.sinceSentMs + tickMs >= sendMs ? 'beat' : null;
  }
}
