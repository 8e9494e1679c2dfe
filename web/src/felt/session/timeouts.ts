import type { TableEvent } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';

export interface Timeout {
  seq: number;
  text: string;
}

interface Step {
  seq: number;
  handNumber: number;
  events: TableEvent[];
}

/** The player's latest move among `steps`, if the clock made it. `chair` is theirs until a deal says otherwise. */
export function lastTimeout(steps: Step[], memberId: string, chair?: number): Timeout | null {
  let own = chair;
  let timeout: Timeout | null = null;
  for (const { seq, handNumber, events } of steps) {
    for (const event of events) {
      if (event.type === 'handStarted') own = event.seats.find((seat) => seat.memberId === memberId)?.chair;
      if ((event.type !== 'acted' && event.type !== 'mucked') || event.chair !== own) continue;
      const move = event.type === 'acted' ? event.action : 'muck';
      timeout = event.timedOut ? { seq, text: t('felt.notice.timedOut', { move, hand: handNumber }) } : null;
    }
  }
  return timeout;
}
