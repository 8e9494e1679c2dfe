import type { Words } from '../../language/index.js';
import { sayNet, type CardResult } from '../../protocol/index.js';

/** For platforms that have no tables: "Ada: +250 (in 1,000, out 1,250)", or "1st Ada: wins 200". */
export function resultText(t: Words, { name, boughtIn, cashedOut, net, place }: CardResult): string {
  if (place === undefined)
    return t('card.result.cash', {
      name,
      net: sayNet(t, net),
      boughtIn,
      cashedOut,
    });
  const placed = { place: t('common.ordinal', { place }), name };
  return cashedOut > 0
    ? t('card.result.paidPlace', { ...placed, prize: cashedOut })
    : t('card.result.unpaidPlace', placed);
}
