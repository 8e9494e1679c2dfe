/** A view whose owner has no seat follows the table for this long, so that it sees them sit down. */
export const LINGER_MS = 120_000;

export interface ViewKey {
  gameId: string;
  memberId: string;
}

export interface Whereabouts {
  platform: string;
  workspace: string;
  conversation: string;
  origin: string;
}

export interface StoredView extends ViewKey, Whereabouts {
  address: string | null;
  /** `stopped` by its owner, or `refused` by the platform. */
  state: 'on' | 'stopped' | 'refused';
  nonce: string;
  /** Counts the times that it was marked to be drawn. `asked` and `drawn` are earlier values of it. */
  wanted: number;
  asked: number;
  drawn: number;
  /** In a tournament, the table that it last showed. */
  tableId: string;
  milestone: string | null;
  /** A hash of what the platform has, without the hole cards, which a hash would not hide. */
  shown: string | null;
  /** The last turn that its owner was shown. */
  promptTableId: string | null;
  promptSeq: number | null;
  promptedAt: Date | null;
  /** A turn that has gone to the platform, which has yet to say that it has it. */
  sendingSeq: number | null;
  revision: number;
  heldUntil: Date;
  /** Tries in a row that found the platform down. */
  failures: number;
}

export interface DueView extends StoredView {
  /** The table that it is to show. */
  targetId: string;
  /** Its owner is still in a tournament of many tables. */
  entered: boolean;
}

/** How far a view has followed its table. */
export interface Progress {
  seq: number;
  /** Its owner has a seat or an entry, and the game goes on. */
  present: boolean;
}

export type Key = [gameId: string, memberId: string];

export const COLUMNS = `game_id AS "gameId", own.member_id AS "memberId", platform, workspace, conversation, origin, address,
  own.state, nonce, wanted, asked, drawn, own.table_id AS "tableId", milestone, shown, prompt_table_id AS "promptTableId",
  prompt_seq AS "promptSeq", prompted_at AS "promptedAt", sending_seq AS "sendingSeq", revision, held_until AS "heldUntil", failures`;

export const LIVE_UNTIL = (present: string, lingerUntil: string): string =>
  `CASE WHEN ${present} THEN 'infinity' ELSE least(live_until, ${lingerUntil}) END`;
