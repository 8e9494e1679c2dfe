import type { Wording, Words } from '../../language/index.js';
import type { RefusedFrame } from '../stomp/frames.js';

/** A `refused` frame, before it is known who will read it. */
export interface Refused extends Omit<RefusedFrame, 'type' | 'message'> {
  wording: Wording;
}

export function refusedFrame(t: Words, { wording, ...facts }: Refused): RefusedFrame {
  return { type: 'refused', ...facts, message: wording(t) };
}
