import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { Clock, Database, Ids, statement } from '../../../platform/index.js';
import {
  COLUMNS,
  LINGER_MS,
  type Key,
  type StoredView,
  type ViewKey,
  type Whereabouts,
} from './stored-view.js';

const KEPT_MS = 86_400_000;
const MAX_OF_MEMBER = 50;
const LOOK_EVERY_MS = 50;

const ASK = statement<
  [
    ...Key,
    platform: string,
    workspace: string,
    conversation: string,
    origin: string,
    liveUntil: Date,
    nonce: string,
  ]
>(
  'chat.ask_for_view',
  `INSERT INTO chat_views AS own (game_id, table_id, member_id, platform, workspace, conversation, origin, live_until, nonce)
   VALUES ($1, $1, $2, $3, $4, $5, $6, $7, $8)
   ON CONFLICT (member_id, game_id) DO UPDATE
   SET address = CASE WHEN own.platform = $3 THEN own.address END,
       platform = $3, workspace = $4, conversation = $5, origin = $6, state = 'on',
       live_until = greatest(own.live_until, $7), wanted = own.wanted + 1, asked = own.wanted + 1,
       followed_at = now()`,
);

const MARK = statement<[...Key, liveUntil: Date, state: StoredView['state'] | null]>(
  'chat.mark_view',
  `UPDATE chat_views SET wanted = wanted + 1, live_until = greatest(live_until, $3), state = coalesce($4, state),
                         followed_at = now()
   WHERE game_id = $1 AND member_id = $2`,
);

const USE_NONCE = statement<[...Key, nonce: string, next: string, liveUntil: Date], object>(
  'chat.use_view_nonce',
  `UPDATE chat_views SET nonce = $4, live_until = greatest(live_until, $5), followed_at = now()
   WHERE game_id = $1 AND member_id = $2 AND nonce = $3 RETURNING nonce`,
);

const OF_MEMBER = statement<[memberId: string, gameIds: string[]], StoredView>(
  'chat.views_of_member',
  `SELECT ${COLUMNS} FROM chat_views own WHERE member_id = $1 AND game_id = ANY ($2::uuid[])
   ORDER BY prompted_at DESC NULLS LAST LIMIT ${MAX_OF_MEMBER}`,
);

const FIND_LIVE = statement<[...Key, now: Date], { platform: string }>(
  'chat.find_live_view',
  `SELECT platform FROM chat_views WHERE game_id = $1 AND member_id = $2 AND state = 'on' AND live_until > $3`,
);

const LIVE_OF_MEMBER = statement<[memberId: string, now: Date], ViewKey>(
  'chat.live_views_of_member',
  `SELECT game_id AS "gameId", member_id AS "memberId" FROM chat_views
   WHERE member_id = $1 AND state = 'on' AND live_until > $2 LIMIT ${MAX_OF_MEMBER}`,
);

const FORGET = statement<Key>(
  'chat.forget_view',
  'DELETE FROM chat_views WHERE game_id = $1 AND member_id = $2',
);

const FORGET_OLD = statement<[before: Date]>(
  'chat.forget_old_views',
  `DELETE FROM chat_views own
   WHERE live_until < $1 OR EXISTS (SELECT FROM holdem_tables WHERE id = game_id AND closed_at < $1)
      OR EXISTS (SELECT FROM members WHERE id = member_id AND status = 'erased')`,
);

/** Where each player's private view is, and how far it has followed their game. It holds nothing of a view's content. */
@Injectable()
export class ViewStore {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly ids: Ids,
  ) {}

  /** A person has one view of a game, wherever they last asked for it. */
  async ask(
    { gameId, memberId }: ViewKey,
    { platform, workspace, conversation, origin }: Whereabouts,
  ): Promise<void> {
    await this.database.run(
      ASK,
      gameId,
      memberId,
      platform,
      workspace,
      conversation,
      origin,
      this.after(LINGER_MS),
      this.ids.uuid(),
    );
  }

  /** Has it drawn again where it is, if there is one. */
  async mark({ gameId, memberId }: ViewKey, state?: 'stopped'): Promise<void> {
    await this.database.run(MARK, gameId, memberId, this.after(LINGER_MS), state ?? null);
  }

  /** True for the first press that brings this nonce. */
  async useNonce({ gameId, memberId }: ViewKey, nonce: string): Promise<boolean> {
    return (
      (await this.database.run(USE_NONCE, gameId, memberId, nonce, this.ids.uuid(), this.after(LINGER_MS)))
        .length > 0
    );
  }

  /** The one that last showed a turn comes first. */
  of(memberId: string, gameIds: string[]): Promise<StoredView[]> {
    return this.database.run(OF_MEMBER, memberId, gameIds);
  }

  async find({ gameId, memberId }: ViewKey): Promise<StoredView | undefined> {
    return (await this.of(memberId, [gameId]))[0];
  }

  /** Gives the view once it `isSettled`, and otherwise nothing. Any pod may be sending it, so it is the row that is watched. */
  async watch(
    key: ViewKey,
    forMs: number,
    isSettled: (view: StoredView, waitedMs: number) => boolean,
  ): Promise<StoredView | undefined> {
    for (let waitedMs = 0; waitedMs < forMs; waitedMs += LOOK_EVERY_MS) {
      await sleep(LOOK_EVERY_MS);
      const view = await this.find(key);
      if (!view || isSettled(view, waitedMs)) return view;
    }
    return undefined;
  }

  liveOf(memberId: string): Promise<ViewKey[]> {
    return this.database.run(LIVE_OF_MEMBER, memberId, this.after(0));
  }

  async findLive({ gameId, memberId }: ViewKey): Promise<{ platform: string } | undefined> {
    return (await this.database.run(FIND_LIVE, gameId, memberId, this.after(0)))[0];
  }

  async forget({ gameId, memberId }: ViewKey): Promise<void> {
    await this.database.run(FORGET, gameId, memberId);
  }

  async forgetOld(): Promise<void> {
    await this.database.run(FORGET_OLD, this.after(-KEPT_MS));
  }

  private after(ms: number): Date {
    return new Date(this.clock.nowMs() + ms);
  }
}
