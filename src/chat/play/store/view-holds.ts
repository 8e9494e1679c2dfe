import { Injectable } from '@nestjs/common';
import { Clock, Database, statement } from '../../../platform/index.js';
import {
  LINGER_MS,
  LIVE_UNTIL,
  type DueView,
  type Key,
  type Progress,
  type StoredView,
} from './stored-view.js';
import { ViewStore } from './view-store.js';

// One pod at a time holds a view, and only if nobody has since it was read, so an old state never overtakes a new one.
const HOLD = statement<[...Key, revision: number, until: Date, sendingSeq: number | null], object>(
  'chat.hold_view',
  `UPDATE chat_views SET held_until = $4, sending_seq = $5, revision = revision + 1
   WHERE game_id = $1 AND member_id = $2 AND revision = $3 RETURNING revision`,
);

const HELD = 'game_id = $1 AND member_id = $2 AND revision = $3 + 1';

const NOTE_SHOWN = statement<
  [
    ...Key,
    revision: number,
    platform: string,
    address: string,
    tableId: string,
    promptSeq: number | null,
    now: Date,
  ]
>(
  'chat.note_view_shown',
  `UPDATE chat_views
   SET address = CASE WHEN platform = $4 THEN $5 END,
       prompted_at = CASE WHEN $7::integer IS NULL THEN prompted_at ELSE $8 END, sending_seq = NULL,
       prompt_table_id = CASE WHEN $7 IS NULL THEN prompt_table_id ELSE $6 END, prompt_seq = coalesce($7, prompt_seq)
   WHERE ${HELD}`,
);

const RELEASE = statement<
  [
    ...Key,
    revision: number,
    drawn: number,
    tableId: string,
    seq: number,
    milestone: string,
    shown: string,
    present: boolean,
    lingerUntil: Date,
    entered: boolean,
  ],
  object
>(
  'chat.release_view',
  `UPDATE chat_views
   SET drawn = $4, table_id = $5, seen_seq = $6, milestone = $7, shown = $8, live_until = ${LIVE_UNTIL('$9', '$10')},
       seen_entered = $11, failures = 0, held_until = 'epoch', revision = revision + 1,
       followed_at = CASE WHEN table_id = $5 THEN followed_at ELSE now() END
   WHERE ${HELD} RETURNING revision`,
);

const PUT_BACK = statement<[...Key, revision: number]>(
  'chat.put_back_view',
  `UPDATE chat_views SET held_until = 'epoch', sending_seq = NULL, revision = revision + 1 WHERE ${HELD}`,
);

// A call that failed may still have gone through, so the view is sent again whatever the table does.
const RETRY = statement<
  [...Key, revision: number, at: Date, present: boolean, lingerUntil: Date, failures: number]
>(
  'chat.retry_view',
  `UPDATE chat_views SET wanted = wanted + 1, failures = $7, held_until = $4, revision = revision + 1,
                         sending_seq = NULL, live_until = ${LIVE_UNTIL('$5', '$6')}
   WHERE ${HELD}`,
);

// Someone who has asked again meanwhile may have put things right, and gets another try.
const REFUSE = statement<[...Key, revision: number, asked: number, now: Date]>(
  'chat.refuse_view',
  `UPDATE chat_views SET held_until = 'epoch', revision = revision + 1, address = NULL, sending_seq = NULL,
                         state = CASE WHEN asked = $4 THEN 'refused' ELSE state END,
                         live_until = CASE WHEN asked = $4 THEN $5 ELSE live_until END
   WHERE ${HELD}`,
);

/** A pod's hold on a view while it sends it, and each way in which that can end. */
@Injectable()
export class ViewHolds {
  constructor(
    private readonly store: ViewStore,
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async hold(
    { gameId, memberId, revision }: StoredView,
    forMs: number,
    sendingSeq: number | null,
  ): Promise<boolean> {
    return (
      (await this.database.run(HOLD, gameId, memberId, revision, this.after(forMs), sendingSeq)).length > 0
    );
  }

  async noteShown(held: DueView, address: string, promptSeq: number | null): Promise<void> {
    const { gameId, memberId, revision, platform, targetId } = held;
    await this.database.run(
      NOTE_SHOWN,
      gameId,
      memberId,
      revision,
      platform,
      address,
      targetId,
      promptSeq,
      this.after(0),
    );
  }

  async release(held: DueView, { seq, present }: Progress, milestone: string, shown: string): Promise<void> {
    const { gameId, memberId, revision, wanted, targetId } = held;
    const inTime = await this.database.run(
      RELEASE,
      gameId,
      memberId,
      revision,
      wanted,
      targetId,
      seq,
      milestone,
      shown,
      present,
      this.after(LINGER_MS),
      held.entered,
    );
    // Ours may have landed on top of a newer one.
    if (inTime.length === 0) await this.store.mark(held);
  }

  async putBack({ gameId, memberId, revision }: StoredView): Promise<void> {
    await this.database.run(PUT_BACK, gameId, memberId, revision);
  }

  async retry(
    { gameId, memberId, revision }: StoredView,
    { present }: Progress,
    failures: number,
    waitMs: number,
  ): Promise<void> {
    await this.database.run(
      RETRY,
      gameId,
      memberId,
      revision,
      this.after(waitMs),
      present,
      this.after(LINGER_MS),
      failures,
    );
  }

  async refuse({ gameId, memberId, revision, asked }: StoredView): Promise<void> {
    await this.database.run(REFUSE, gameId, memberId, revision, asked, this.after(0));
  }

  private after(ms: number): Date {
    return new Date(this.clock.nowMs() + ms);
  }
}
