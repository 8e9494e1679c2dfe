import type { Words } from '../../../language/index.js';
import type { TableSummary } from '../../../protocol/index.js';
import { stakesText } from '../../wording/index.js';

type Game = Pick<TableSummary, 'rules' | 'tournament' | 'name'>;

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
