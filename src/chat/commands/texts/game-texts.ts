import { formatOf } from '../../../engine/index.js';
import type { Words } from '../../../language/index.js';
import { awaitsStart, sayName, type TableLink, type TableSummary } from '../../../protocol/index.js';
import { seating } from '../../cards/table-card.js';
import { gameText, gameTitle } from '../../wording/index.js';
import { paragraph } from '../replies.js';
import { MAX_LISTED_TABLES } from '../table-finder.js';

export function closingText(t: Words, table: TableSummary): string {
  const { tournament } = table;
  const isFree = tournament?.entry === 0;
  const game = { gameLabel: gameText(t, table) };
  if (!tournament && !formatOf(table).usesWallet) return t('command.close.closing', game);
  if (awaitsStart(table))
    return paragraph(t('command.close.cancelled', game), !isFree && t('command.close.refunded'));
  if (!tournament) return paragraph(t('command.close.closing', game), t('command.close.cashedOut'));
  return paragraph(
    t(tournament.field ? 'command.close.stopped' : 'command.close.stopsAfterHand', game),
    t(isFree ? 'command.close.placed' : 'command.close.placedAndPaid'),
  );
}

export function leavingText(t: Words, table: TableSummary): string {
  return paragraph(t('command.leave.leaving', { gameLabel: gameText(t, table) }), afterLeaving(t, table));
}

function afterLeaving(t: Words, { rules, tournament }: TableSummary): string {
  const isRegistering = tournament?.stage === 'registering';
  if (tournament?.entry === 0)
    return t(isRegistering ? 'command.leave.mayRejoin' : 'command.leave.blindedOff');
  if (!formatOf({ rules }).usesWallet) return t('command.leave.walletUntouched');
  if (!tournament) return t('command.leave.cashedOut');
  return t(isRegistering ? 'command.leave.entryRefunded' : 'command.leave.blindedOffAndPaid');
}

/** "5/10 table, hosted by Ada" */
export function hostedText(t: Words, table: TableSummary): string {
  return t('command.tables.hostedBy', { gameLabel: gameTitle(t, table), host: sayName(t, table.hostName) });
}

export function linksTo(t: Words, tables: TableSummary[]): TableLink[] {
  return tables.slice(0, MAX_LISTED_TABLES).map((table) => {
    const seated = seating(t, table);
    const standing = awaitsStart(table) ? t('command.tables.notStarted', { seated }) : seated;
    return { tableId: table.tableId, label: `${hostedText(t, table)} · ${standing}`, button: 'watch' };
  });
}
