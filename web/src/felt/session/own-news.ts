import type { EventOf, TableEvent } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import type { Store } from '../../shared/store.js';
import type { SessionState } from './session-state.js';
import type { Timeout } from './timeouts.js';

/** What to tell a player of an event that is about them. `left` is how their last seat ended, if they have none. */
function newsOf(event: TableEvent, left: EventOf<'seatLeft'> | null): string | null {
  switch (event.type) {
    case 'playerSatOut':
      return t('felt.notice.satOut');
    case 'playerRemoved':
      return t('felt.notice.removed');
    case 'hostChanged':
      return t('felt.notice.nowHost');
    case 'topUpDropped':
      return event.reason === 'leaving' ? null : t(`felt.topUpOff.${event.reason}`);
    case 'chairReleased':
      if (event.reason !== 'declined') return null;
      return left?.reason === 'rebuy'
        ? t('felt.notice.topUpDeclined', { chips: left.stack })
        : t('felt.notice.buyInDeclined');
    default:
      return null;
  }
}

/** Tells the player what has happened to them. */
export class OwnNews {
  private left: EventOf<'seatLeft'> | null = null;
  /** A timeout up to this commit is no news. */
  private heededSeq = 0;

  constructor(
    private readonly memberId: string,
    private readonly state: Store<SessionState>,
  ) {}

  tell(text: string | null): void {
    this.state.update({ notice: text === null ? null : { text } });
  }

  note(event: TableEvent): void {
    if (!('memberId' in event) || event.memberId !== this.memberId) return;
    const news = newsOf(event, this.left);
    if (news) this.tell(news);
    if (event.type !== 'seatTaken' && event.type !== 'seatLeft') return;
    this.left = event.type === 'seatLeft' ? event : null;
    this.state.update({ cashedOut: this.left?.stack ?? null });
  }

  noteTimeout(timeout: Timeout | null): void {
    if (timeout && timeout.seq > this.heededSeq) this.state.update({ timeout });
  }

  dismissTimeoutsUpTo(seq: number): void {
    this.heededSeq = seq;
    this.state.update({ timeout: null });
  }
}
