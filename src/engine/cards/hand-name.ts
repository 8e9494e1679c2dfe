import poker from '../../../locales/en/poker.json' with { type: 'json' };
import { makeWords } from '../../language/index.js';
import { sayHand, type NamedHand } from '../../protocol/index.js';
import { cardText, rankOf, suitOf, type Card } from './cards.js';
import { HandEvaluator } from './hand-evaluator.js';
import { CATEGORIES, RANK_COUNT, unpack, type Category, type RankSet } from './strength.js';

const ENGLISH = makeWords('en', () => poker);

/** A name depends on no more than the category and the two weightiest ranks. */
const names = new Map<number, string>();

function highestRank(set: RankSet): number {
  return 31 - Math.clz32(set);
}

function appendDescending(ranks: number[], set: RankSet): void {
  for (let rest = set; rest !== 0; rest ^= 1 << highestRank(rest)) ranks.push(highestRank(rest));
}

/** The hand's ranks, weightiest first. */
function ranksOf(category: Category, main: RankSet, kickers: RankSet): number[] {
  if (category === 'straight' || category === 'straightFlush') {
    return [0, 1, 2, 3, 4].map((below) => (highestRank(main) - below + RANK_COUNT) % RANK_COUNT);
  }
  const ranks: number[] = [];
  appendDescending(ranks, main);
  appendDescending(ranks, kickers);
  return ranks;
}

function englishName(category: Category, [first = 0, second = 0]: number[], cards: string[]): string {
  const key = (CATEGORIES.indexOf(category) * RANK_COUNT + first) * RANK_COUNT + second;
  let name = names.get(key);
  if (name === undefined) names.set(key, (name = sayHand(ENGLISH, { cards })));
  return name;
}

/** The cards that may play, and how many of one rank. */
function candidates(category: Category, cards: readonly Card[]): { pool: readonly Card[]; perRank: number } {
  if (category !== 'flush' && category !== 'straightFlush') {
    return { pool: cards, perRank: category === 'straight' ? 1 : 4 };
  }
  const pool = cards.filter((card) => cards.filter((other) => suitOf(other) === suitOf(card)).length >= 5);
  return { pool, perRank: 1 };
}

/** Names the best hand in two to seven cards, and lists the five (or fewer) that play, weightiest first. */
export function nameHand(cards: readonly Card[]): NamedHand {
  const { category, main, kickers } = unpack(HandEvaluator.rank(cards));
  const ranks = ranksOf(category, main, kickers);
  const { pool, perRank } = candidates(category, cards);
  const best: string[] = [];
  for (const rank of ranks) {
    const end = Math.min(5, best.length + perRank);
    for (const card of pool) if (rankOf(card) === rank && best.length < end) best.push(cardText(card));
  }
  return { name: englishName(category, ranks, best), cards: best };
}
