import type { Words } from '../../language/index.js';
import type { CardText } from '../values.js';

export type HandKind =
  | 'highCard'
  | 'pair'
  | 'twoPair'
  | 'trips'
  | 'straight'
  | 'flush'
  | 'fullHouse'
  | 'quads'
  | 'straightFlush'
  | 'royalFlush';

/** All that a hand's name depends on. A rank is a card's first letter. */
export interface HandCodes {
  kind: HandKind;
  rank: string;
  /** The lower of two pairs, or the pair of a full house. */
  second?: string;
}

/** The cards that play, weightiest first, as in a `NamedHand`. */
interface BestCards {
  cards: readonly CardText[];
}

const RANKS_DOWNWARDS = 'AKQJT98765432A';

/** Languages inflect a rank by the hand that it is in: "paire d'as", "full aux as", "quinte à l'as". */
const RANK_FORMS = {
  highCard: 'ofHighCard',
  pair: 'ofPairTripsOrQuads',
  twoPair: 'ofTwoPairOrFullHouse',
  trips: 'ofPairTripsOrQuads',
  straight: 'ofStraightOrFlush',
  flush: 'ofStraightOrFlush',
  fullHouse: 'ofTwoPairOrFullHouse',
  quads: 'ofPairTripsOrQuads',
  straightFlush: 'ofStraightOrFlush',
  royalFlush: 'ofStraightOrFlush',
} as const;

export function handCodes({ cards }: BestCards): HandCodes {
  const ranks = cards.map((card) => card.charAt(0)).join('');
  const rank = ranks.charAt(0);
  const alike = ranks.lastIndexOf(rank) + 1;
  if (alike === 4) return { kind: 'quads', rank };
  if (alike > 1) {
    const second = ranks[alike + 1];
    if (second && second === ranks[alike])
      return { kind: alike === 3 ? 'fullHouse' : 'twoPair', rank, second };
    return { kind: alike === 3 ? 'trips' : 'pair', rank };
  }
  if (cards.length < 5) return { kind: 'highCard', rank };
  const suited = cards.every((card) => card[1] === cards[0]?.[1]);
  if (!RANKS_DOWNWARDS.includes(ranks)) return { kind: suited ? 'flush' : 'highCard', rank };
  if (!suited) return { kind: 'straight', rank };
  return { kind: rank === 'A' ? 'royalFlush' : 'straightFlush', rank };
}

/** "Pair of kings" */
export function sayHand(t: Words, hand: BestCards | HandCodes): string {
  const { kind, ...ranks } = inflected(t, hand);
  return t(`poker.hand.${kind}`, ranks);
}

/** "a pair of kings", as a value in a message such as "Ann wins with {hand}". */
export function sayHandMidSentence(t: Words, hand: BestCards | HandCodes): string {
  const { kind, ...ranks } = inflected(t, hand);
  return t(`poker.handMidSentence.${kind}`, ranks);
}

/** As a screen reader should say it: "queen of hearts". */
export function sayCard(t: Words, card: CardText): string {
  return t('poker.card', { rank: t('poker.rank.ofCard', { rank: card.charAt(0) }), suit: card.charAt(1) });
}

function inflected(t: Words, hand: BestCards | HandCodes): Required<HandCodes> {
  const { kind, rank, second } = 'kind' in hand ? hand : handCodes(hand);
  const form = (code: string): string => t(`poker.rank.${RANK_FORMS[kind]}`, { rank: code });
  return { kind, rank: form(rank), second: second ? form(second) : '' };
}
