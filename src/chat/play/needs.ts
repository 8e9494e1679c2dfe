import { deadlinesOf, playerOf, type Table } from '../../engine/index.js';
import type { ViewReason } from '../platforms/view-surface.js';
import type { DueView, Progress } from './store/stored-view.js';

/** What a table's state means for one view. */
export interface Need extends Progress {
  /** Null if nothing is to be sent. */
  reason: ViewReason | null;
  /** Set when it is the owner's turn. */
  promptSeq: number | null;
  /** Changes whenever something has happened that the owner must see. */
  milestone: string;
}

/** The prompt that the member has to answer now, if any. */
export function promptOf(table: Table, memberId: string): number | null {
  const { hand } = table;
  return hand?.turn && hand.turn.index === playerOf(table, memberId)?.handIndex ? hand.promptSeq : null;
}

export function needOf(view: DueView, table: Table, followsEveryMove: boolean): Need {
  const isOn = view.state === 'on';
  const isAtTable = playerOf(table, view.memberId) !== undefined && table.status !== 'closed';
  const promptSeq = isOn ? promptOf(table, view.memberId) : null;
  const milestone = JSON.stringify([
    view.targetId,
    view.entered,
    table.status === 'closed',
    isAtTable && standingAt(table, view.memberId),
  ]);
  const reasonOf = (): ViewReason | null => {
    if (view.asked > view.drawn) return 'asked';
    if (promptSeq !== null && (promptSeq !== view.promptSeq || view.targetId !== view.promptTableId))
      return 'turn';
    if (view.wanted > view.drawn) return 'update';
    return isOn && (milestone !== view.milestone || (followsEveryMove && isAtTable)) ? 'update' : null;
  };
  return {
    reason: reasonOf(),
    promptSeq,
    milestone,
    seq: table.seq,
    present: isOn && (isAtTable || view.entered),
  };
}

function standingAt(table: Table, memberId: string): unknown[] {
  const { hand } = table;
  const player = playerOf(table, memberId);
  const prompt = promptOf(table, memberId);
  return [
    table.status,
    hand ? hand.number - (hand.street === 'ended' ? 0 : 1) : null,
    prompt,
    prompt !== null && deadlinesOf(table).actionDeadlineMs,
    player?.seatId,
    player?.reservation?.seatId,
    player?.leaving,
    player?.preferences.sittingOut,
    player?.timeoutsInARow,
    player?.preferences.runItTwice,
  ];
}
