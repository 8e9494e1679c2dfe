import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { HandEvaluator } from '../../src/engine/cards/hand-evaluator.js';
import { nameHand } from '../../src/engine/cards/hand-name.js';
import { categoryOf } from '../../src/engine/cards/strength.js';
import { makeWords } from '../../src/language/index.js';
import { ENGLISH } from '../../src/platform/index.js';
import {
  handCodes,
  MAX_GAME_NAME_LENGTH,
  MAX_TALK_LENGTH,
  sayHand,
  sayHandMidSentence,
} from '../../src/protocol/index.js';

test.each([
  ['Ks Kh', 'a pair of kings'],
  ['As Ks', 'high card, ace'],
  ['6s 6h 6d Ks 2c', 'three of a kind, sixes'],
  ['Ks Kh 7d 7s 2c', 'two pair, kings and sevens'],
  ['5s 4h 3d 2s Ac', 'a straight, five high'],
  ['As 6s 4s 3s 2h', 'high card, ace'],
  ['7s 7h 7d Ks Kc', 'a full house, sevens full of kings'],
  ['5s 4s 3s 2s As', 'a straight flush, five high'],
  ['As Ks Qs Js Ts', 'a royal flush'],
])('%s is %s', (cards, words) =>
  expect(sayHandMidSentence(ENGLISH, { cards: cards.split(' ') })).toBe(words),
);

test('the cards that play tell a reader the hand that the engine found', () => {
  // Few ranks or few suits make the rare hands common.
  const decks = [52, 26, 20].map((size) => Array.from({ length: size }, (_, card) => card));
  decks.push(decks[0]!.filter((card) => card % 4 === 0 || card > 43));
  const hands = fc.oneof(...decks.map((deck) => fc.shuffledSubarray(deck, { minLength: 2, maxLength: 7 })));
  const seen = new Set<string>();
  const agrees = fc.property(hands, (cards) => {
    const hand = nameHand(cards as never);
    const { kind } = handCodes(hand);
    seen.add(kind.replace('royal', 'straight'));
    expect(kind.replace('royal', 'straight')).toBe(categoryOf(HandEvaluator.rank(cards as never)));
    expect(sayHand(ENGLISH, hand)).toBe(hand.name);
  });
  fc.assert(agrees, { seed: 21, numRuns: 3000 });
  expect(seen.size).toBe(9);
});

test('a language can inflect a rank by the hand that it is in', () => {
  const t = makeWords('fr', () => ({
    'poker.hand.pair': 'Paire {rank}',
    'poker.hand.fullHouse': 'Full aux {rank} par les {second}',
    'poker.rank.ofPairTripsOrQuads': '{rank, select, K {de rois} other {d’as}}',
    'poker.rank.ofTwoPairOrFullHouse': '{rank, select, K {rois} other {sept}}',
  }));
  expect(sayHand(t, { cards: ['As', 'Ah'] })).toBe('Paire d’as');
  expect(sayHand(t, { cards: ['Ks', 'Kh', 'Kd', '7s', '7c'] })).toBe('Full aux rois par les sept');
});

// A schema's message can have no placeholder.
test('a field’s message states the bound that its schema has', () => {
  expect(ENGLISH('refusal.field.nameTooLong')).toContain(` ${MAX_GAME_NAME_LENGTH} `);
  expect(ENGLISH('refusal.field.talkTooLong')).toContain(` ${MAX_TALK_LENGTH} `);
});
