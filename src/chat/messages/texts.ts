import { deadlinesOf, formatOf, publicView, type Table } from '../../engine/index.js';
import type { Words } from '../../language/index.js';
import { sayButton, sayName, type PrivateReply } from '../../protocol/index.js';
import { reply } from '../commands/replies.js';
import { gameText } from '../wording/index.js';

// A link is always to the game and never to one of a tournament's tables, which its player may have left by then.

/** A direct message, before it is known in whose language. */
export type Draft = (t: Words) => PrivateReply;

/** Even after a turn has run out, the next hand is worth coming back for. */
export const TURN_USEFUL_FOR_MS = 120_000;

export function joinAt(t: Words, tableId: string, text: string): PrivateReply {
  return reply(text, [{ tableId, label: sayButton(t, 'join'), button: 'join' }]);
}

export function invitationOf(tableId: string, table: Table, inviter: string): Draft {
  const variant = table.rules.game ?? 'holdem';
  return (t) =>
    withTimes(
      table,
      joinAt(
        t,
        tableId,
        t('notice.invited', { inviter: sayName(t, inviter), variant, game: gameAt(t, table) }),
      ),
    );
}

export function moveOf(tableId: string, table: Table): Draft {
  return (t) => withTimes(table, joinAt(t, tableId, t('notice.moved', { game: gameAt(t, table) })));
}

export function cancellationOf(table: Table): Draft {
  const key = formatOf(table).usesWallet ? 'notice.cancelledAndRefunded' : 'notice.cancelled';
  return (t) => reply(t(key, { game: gameAt(t, table) }));
}

export function reminderOf(tableId: string, table: Table, waitMs: number): Draft {
  return (t) =>
    joinAt(t, tableId, t('notice.startsSoon', { game: gameAt(t, table), minutes: minutesOf(waitMs) }));
}

export function startOf(tableId: string, table: Table, number?: number): Draft {
  return (t) => {
    const game = gameAt(t, table);
    const text =
      number === undefined ? t('notice.started', { game }) : t('notice.startedAtTable', { game, number });
    return goTo(t, tableId, text);
  };
}

export function turnOf(tableId: string, table: Table, number?: number): Draft {
  return (t) => {
    const game = gameAt(t, table);
    const text =
      number === undefined ? t('notice.yourTurn', { game }) : t('notice.yourTurnAtTable', { game, number });
    return goTo(t, tableId, text);
  };
}

/** It may be read hours later, so it gives the deadline. */
export function slowTurnOf(tableId: string, table: Table, isReminder = false): Draft {
  const key = isReminder ? 'notice.turnRunningOut' : 'notice.yourTurn';
  const dueAt = deadlinesOf(table).actionDeadlineMs ?? undefined;
  return (t) => ({ ...goTo(t, tableId, t(key, { game: gameAt(t, table) })), dueAt });
}

export function offerOf(tableId: string, table: Table, untilMs: number): Draft {
  const minutes = minutesOf(untilMs - table.changedAtMs);
  return (t) => {
    const game = gameAt(t, table);
    return table.rules.slow
      ? { ...joinAt(t, tableId, t('notice.seatOffered', { game })), dueAt: untilMs }
      : joinAt(t, tableId, t('notice.seatOfferedForMinutes', { game, minutes }));
  };
}

export function gameAt(t: Words, table: Table): string {
  return gameText(
    t,
    publicView(table, () => ''),
  );
}

/** Of a wait that is not yet over. */
function minutesOf(waitMs: number): number {
  return Math.max(1, Math.round(waitMs / 60_000));
}

function withTimes({ start, endsAtMs }: Table, message: PrivateReply): PrivateReply {
  return { ...message, startsAt: start?.atMs, endsAt: endsAtMs ?? undefined };
}

function goTo(t: Words, tableId: string, text: string): PrivateReply {
  return reply(text, [{ tableId, label: t('notice.goToTableButton'), button: 'watch' }]);
}
