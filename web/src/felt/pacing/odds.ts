import type { Equities, StreetEquities } from '../../../../src/protocol/index.js';
import { t } from '../../shared/language/current.js';
import { holdsCards, type Scene } from './scene.js';

export type Shares = StreetEquities['shares'];

/** The shares for just the cards on show. There are none until the last hand has been turned up. */
export function sharesOnShow({ view, runOut }: Scene, equities: Equities | undefined): Shares {
  if (runOut === null || view.seats.some((seat) => holdsCards(seat) && !seat.cards)) return [];
  const board = (view.boards?.[runOut - 1] ?? view.board).join();
  return equities?.streets.find((street) => street.board.join() === board)?.shares ?? [];
}

/** Rounded, but never to a certainty that is none. */
export function percentText(percent: number): string {
  if (percent > 0 && percent < 1) return t('felt.odds.under', { share: 0.01 });
  if (percent > 99 && percent < 100) return t('felt.odds.over', { share: 0.99 });
  return t.number(Math.round(percent) / 100, { style: 'percent' });
}

/** "Chances: Ann 82%, Bo 18%." */
export function sharesInWords({ view }: Scene, shares: Shares): string {
  const each = shares.map(({ chair, percent }) => {
    const name =
      view.seats.find((seat) => seat.chair === chair)?.name ?? t('felt.seat.number', { seat: chair + 1 });
    return `${name} ${percentText(percent)}`;
  });
  return t('felt.odds.spoken', { shares: t.list(each, { style: 'narrow' }) });
}
