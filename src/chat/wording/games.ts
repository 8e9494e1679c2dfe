import type { Words } from '../../language/index.js';
import type { TableSummary } from '../../protocol/index.js';

type Game = Pick<TableSummary, 'rules' | 'tournament' | 'name'>;

/** "5/10" */
export function stakesText(t: Words, blinds: { smallBlind: number; bigBlind: number }): string {
  return `${t.number(blinds.smallBlind)}/${t.number(blinds.bigBlind)}`;
}

/** "5/10 table", with its name if it has one. It is a label, which a translation sets apart and does not inflect. */
export function gameText(t: Words, table: Game): string {
  const game = kindText(t, table);
  return table.name === undefined ? game : t('card.gameLabel.named', { game, name: table.name });
}

function kindText(t: Words, { rules, tournament }: Game): string {
  const variant = rules.game ?? 'holdem';
  if (tournament?.entry === 0) return t('card.gameLabel.freeTournament', { variant });
  if (tournament) return t('card.gameLabel.tournament', { variant, entry: tournament.entry });
  const kind = rules.mode === 'practice' ? 'practiceTable' : 'table';
  const values = { variant, stakes: stakesText(t, rules) };
  return t(`card.gameLabel.${rules.slow ? 'slow' : 'live'}.${kind}`, values);
}

/** As `gameText`, to stand first in a line. */
export function gameTitle(t: Words, table: Game): string {
  const game = kindTitle(t, table);
  return table.name === undefined ? game : t('card.gameLabel.named', { game, name: table.name });
}

function kindTitle(t: Words, { rules, tournament }: Game): string {
  const variant = rules.game ?? 'holdem';
  if (tournament?.entry === 0) return t('play.title.freeTournament', { variant });
  if (tournament) return t('play.title.tournament', { variant, entry: tournament.entry });
  const kind = rules.mode === 'practice' ? 'practiceTable' : 'table';
  return t(`play.title.${rules.slow ? 'slow' : 'live'}.${kind}`, { variant, stakes: stakesText(t, rules) });
}
