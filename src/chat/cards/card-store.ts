import { Injectable } from '@nestjs/common';
import { Clock, Database, statement } from '../../platform/index.js';
import { ADAPTER_TIMEOUT_MS } from '../platforms/adapter.js';

/** An open table's card is compared with the table this often, in case the news of a change was lost. */
export const RECHECK_MS = 30_000;
/** While its table stands still, a card is drawn only this often, for what no commit changes: names, and a league's season. */
export const REST_MS = 600_000;
/** A pod that dies with a card in hand keeps the others from it for this long. */
const HOLD_MS = 2 * ADAPTER_TIMEOUT_MS;
/** About a day of trying. After that a card waits for its table to change. */
const MAX_FAILURES = 3000;
const NAMES_CACHED_MS = 35_000;

export interface HeldCard {
  tableId: string;
  platform: string;
  workspace: string;
  address: string;
  /** From then on, showing it is an edit. */
  posted: boolean;
  /** A hash of the card as the platform has it. Null if it has none, or we cannot know what it has. */
  shown: string | null;
  /** It had its last word, and is drawn again only to take a name off it. */
  amending: boolean;
  failures: number;
  dueAt: Date;
  heldUntil: Date;
  recheckAt: Date;
  /** Its table's, from before it is drawn. Null if the card also shows the play at other tables. */
  seq: number | null;
}

const FIND = statement<[platform: string, tableId: string], object>(
  'chat.find_card',
  'SELECT platform FROM chat_cards WHERE platform = $1 AND table_id = $2',
);

const MARK_DUE = statement<[tableId: string, now: Date]>(
  'chat.mark_card_due',
  'UPDATE chat_cards SET due_at = $2 WHERE table_id = $1 AND (due_at > $2 OR due_at IS NULL)',
);

// One that has only just begun its rest is left alone: at a table in play, most moves change no card.
const MARK_MOVED = statement<[now: Date, restingUntil: Date]>(
  'chat.mark_cards_of_moved',
  `UPDATE chat_cards SET due_at = $1 WHERE table_id = ANY (ARRAY (
     SELECT table_id FROM chat_cards
     WHERE due_at > $1 AND due_at <= $2 AND resting_seq <> (SELECT action_seq FROM holdem_tables WHERE id = table_id)
     FOR UPDATE SKIP LOCKED))`,
);

// An erasure is noted as dealt with only once no pod can still have the name in its cache, which $2 says.
const MARK_ERASED = statement<[now: Date, settledBefore: Date]>(
  'chat.mark_cards_of_erased',
  `WITH erased AS (
     SELECT id, status_changed_at AS at FROM members
     WHERE status = 'erased' AND status_changed_at IS NOT NULL
       AND NOT EXISTS (SELECT FROM chat_erasures WHERE (member_id, erased_at) = (id, status_changed_at))
   ), noted AS (
     INSERT INTO chat_erasures (member_id, erased_at) SELECT id, at FROM erased WHERE at < $2 ON CONFLICT DO NOTHING
   ), named AS (
     SELECT unnest(ids_of_person(id)) AS id FROM erased
   ), marked AS (
     SELECT table_id FROM chat_cards
     WHERE EXISTS (SELECT FROM erased) AND (due_at > $1 OR due_at IS NULL) AND table_id IN (
       SELECT table_id FROM holdem_seats JOIN named ON named.id = member_id
       UNION SELECT tournament_id FROM holdem_entries JOIN named ON named.id = member_id
       UNION SELECT game_id FROM holdem_results JOIN named ON named.id = member_id
       UNION SELECT game.id FROM holdem_tables game WHERE league_id IN (
         SELECT league_id FROM holdem_tables WHERE id IN (
           SELECT game_id FROM holdem_results JOIN named ON named.id = member_id
           UNION SELECT table_id FROM holdem_seats JOIN named ON named.id = member_id))
       UNION SELECT game.id FROM holdem_tables game JOIN named ON named.id = created_by)
     ORDER BY table_id FOR UPDATE
   )
   UPDATE chat_cards card SET due_at = $1, amending = amending OR (due_at IS NULL AND failures = 0)
   FROM marked WHERE card.table_id = marked.table_id`,
);

// One pod at a time holds a card, or an old state could overtake a new one. The next check is set here, before
// the table is read, so that a change which is marked meanwhile stays marked.
const HOLD_DUE = statement<
  [platforms: string[], now: Date, heldUntil: Date, recheckAt: Date, limit: number],
  HeldCard
>(
  'chat.hold_due_cards',
  `WITH due AS MATERIALIZED (
     SELECT table_id, due_at FROM chat_cards card
     WHERE platform = ANY ($1::text[]) AND due_at <= $2 AND held_until <= $2
       AND NOT (posted AND EXISTS (
         SELECT FROM chat_budgets
         WHERE (platform, workspace) = (card.platform, card.workspace) AND next_edit_at > $2))
     ORDER BY due_at LIMIT $5 FOR UPDATE SKIP LOCKED
   )
   UPDATE chat_cards card SET held_until = $3, due_at = $4, resting_seq = NULL
   FROM due WHERE card.table_id = due.table_id
   RETURNING card.table_id AS "tableId", platform, workspace, address, posted, shown, amending, failures,
             due.due_at AS "dueAt", held_until AS "heldUntil", card.due_at AS "recheckAt",
             (SELECT action_seq FROM holdem_tables WHERE id = card.table_id
                AND NOT EXISTS (SELECT FROM holdem_tables WHERE parent_id = card.table_id)) AS seq`,
);

// It keeps its place in the line.
const PUT_BACK = statement<[tableId: string, heldUntil: Date, dueAt: Date]>(
  'chat.put_back_card',
  `UPDATE chat_cards SET held_until = 'epoch', due_at = $3 WHERE table_id = $1 AND held_until = $2`,
);

// A card that was marked while it was held, as it is when someone presses it, is looked at once more: a last one too.
const RELEASE = statement<
  [
    tableId: string,
    heldUntil: Date,
    address: string,
    shown: string | null,
    final: boolean,
    recheckAt: Date,
    restingSeq: number | null,
    restingUntil: Date,
  ],
  object
>(
  'chat.release_card',
  `UPDATE chat_cards
   SET address = $3, shown = $4, posted = true, failures = 0, held_until = 'epoch', resting_seq = $7,
       due_at = CASE WHEN due_at <> $6 THEN due_at WHEN $5 THEN NULL WHEN $7::integer IS NULL THEN $6 ELSE $8 END
   WHERE table_id = $1 AND held_until = $2 RETURNING platform`,
);

// A call that failed may still have gone through, so what the platform shows is no longer known. This also takes
// the card from any later holder, whose release then fails and leaves it to be sent once more.
const RETRY = statement<[tableId: string, at: Date]>(
  'chat.retry_card',
  `UPDATE chat_cards SET shown = NULL, failures = failures + 1, held_until = $2,
                         due_at = CASE WHEN failures < ${MAX_FAILURES} THEN $2::timestamptz END
   WHERE table_id = $1`,
);

/** Where each table's card is, what it shows, and when it is next to be looked at. */
@Injectable()
export class CardStore {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  async has(platform: string, tableId: string): Promise<boolean> {
    return (await this.database.run(FIND, platform, tableId)).length > 0;
  }

  async markDue(tableId: string): Promise<void> {
    await this.database.run(MARK_DUE, tableId, this.after(0));
  }

  /** Marks the resting cards whose tables have moved on. */
  async markMoved(): Promise<void> {
    await this.database.run(MARK_MOVED, this.after(0), this.after(REST_MS - RECHECK_MS));
  }

  /** Marks each card that may name someone who has been erased, however long ago its table closed. */
  async markErased(): Promise<void> {
    await this.database.run(MARK_ERASED, this.after(0), this.after(-NAMES_CACHED_MS));
  }

  holdDue(platforms: string[], limit: number): Promise<HeldCard[]> {
    return this.database.run(
      HOLD_DUE,
      platforms,
      this.after(0),
      this.after(HOLD_MS),
      this.after(RECHECK_MS),
      limit,
    );
  }

  /** False if the hold had run out and another pod has had the card since. */
  async release(
    held: HeldCard,
    {
      address,
      shown,
      final,
      inStep,
    }: { address: string; shown: string | null; final: boolean; inStep: boolean },
  ): Promise<boolean> {
    const { tableId, heldUntil, recheckAt, seq } = held;
    const rest = [inStep ? seq : null, this.after(REST_MS)] as const;
    return (
      (await this.database.run(RELEASE, tableId, heldUntil, address, shown, final, recheckAt, ...rest))
        .length > 0
    );
  }

  async putBack({ tableId, heldUntil, dueAt }: HeldCard): Promise<void> {
    await this.database.run(PUT_BACK, tableId, heldUntil, dueAt);
  }

  async retry(held: HeldCard, waitMs: number): Promise<void> {
    await this.database.run(RETRY, held.tableId, this.after(waitMs));
  }

  private after(ms: number): Date {
    return new Date(this.clock.nowMs() + ms);
  }
}
