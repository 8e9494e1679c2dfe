import type { LegalMove } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import type { Scene } from '../pacing/scene.js';

/** The server calls the opening bet a raise too, but players do not. */
function opensBetting({ view }: Scene): boolean {
  return view.seats.every(({ bet }) => bet === 0);
}

export function raiseLabel(scene: Scene, to: number | null): string {
  const amount = to === null ? '…' : t.number(to);
  return opensBetting(scene) ? t('felt.button.bet', { amount }) : t('felt.button.raise', { amount });
}

function describe(move: LegalMove, scene: Scene): string {
  if (move.type === 'call') return t('felt.may.call', { amount: move.amount });
  if (move.type !== 'raise') return t(`felt.may.${move.type}`);
  const { min, max } = move;
  const range = max === min ? 'exact' : scene.view.rules.game === 'omaha' ? 'capped' : 'open';
  return t(opensBetting(scene) ? 'felt.may.bet' : 'felt.may.raise', { range, min, max });
}

/** "You may fold, call 10, or raise to 20 or more." */
export function describeMoves(scene: Scene): string {
  const moves = scene.you.legal.map((move) => describe(move, scene));
  return t('felt.may.sentence', { moves: t.list(moves, { type: 'disjunction' }) });
}
