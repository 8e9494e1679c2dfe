import type { SeatedFrame, SeatMessage } from '../../../../src/protocol/index.js';
import type { Scene } from '../pacing/scene.js';
import type { Errand } from './courier.js';
import type { PreAction } from './pre-action.js';
import type { Timeout } from './timeouts.js';

export interface SessionState {
  link: 'connecting' | 'live' | 'reconnecting' | 'signedOut' | 'notFound';
  scene: Scene | null;
  /** What has become of the table since the service began to doubt its database. */
  rewind: 'onHold' | 'recovered' | null;
  /** On a tournament's own id: the table that the player was last sent to. */
  seated: SeatedFrame | null;
  preAction: PreAction | null;
  /** Not paced, so that a box is ticked as it is clicked. */
  preferences: SeatMessage;
  /** What the player took from the table, once they have left it. */
  cashedOut: number | null;
  notice: { text: string } | null;
  /** What the player has asked for, while its answer is late. */
  unanswered: Errand | null;
  /** The move that the clock made for the player, until they have seen it. */
  timeout: Timeout | null;
  /** Counts erasures, so that what was fetched with the old names is fetched again. */
  erasures: number;
}

export const CONNECTING: SessionState = {
  link: 'connecting',
  scene: null,
  rewind: null,
  seated: null,
  preAction: null,
  preferences: {},
  cashedOut: null,
  notice: null,
  unanswered: null,
  timeout: null,
  erasures: 0,
};
