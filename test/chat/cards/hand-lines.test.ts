import { expect, test } from '@jest/globals';
import { handStory, isNotable, streetLine } from '../../../src/chat/cards/hand-lines.js';
import { ENGLISH } from '../../../src/platform/index.js';
import { Game } from '../../engine/support/game.js';

const BOARD = 'Ks Qs Th 4d 3c';
const dealt = (board = BOARD, stacks = 'Ann, Bo') => new Game(stacks).deal('Bo AhAd, Ann 2c7d', board);

test("the card's line changes once a street, whatever is bet and whoever folds", () => {
  const game = new Game('Ann, Bo, Cy', { ante: 1 });
  expect(streetLine(ENGLISH, game.table)).toBeUndefined();
  const lines = [streetLine(ENGLISH, game.deal('Bo AhAd, Cy 9c9d, Ann 2c7d', BOARD).table)];
  const steps = `Ann raises to 30; Bo calls; Cy calls; Bo bets 20; Cy raises to 60; Ann calls; Bo calls; Bo bets 10;
    Cy calls; Ann raises to 50; Bo calls; Cy folds; Bo bets 100; Ann calls; Ann mucks; deal`;
  for (const step of steps.split(/;\s+/)) lines.push(streetLine(ENGLISH, game.play(step).table));
  expect(lines.filter((line, index) => line !== lines[index - 1])).toEqual([
    'Hand 1 · Before the flop',
    'Hand 1 · Flop: K♠ Q♠ 10♥ · Pot 93',
    'Hand 1 · Turn: K♠ Q♠ 10♥ 4♦ · Pot 273',
    'Hand 1 · River: K♠ Q♠ 10♥ 4♦ 3♣ · Pot 383',
    'Hand 1 · Showdown: K♠ Q♠ 10♥ 4♦ 3♣ · Pot 583',
    'Hand 2 · Before the flop',
  ]);
});

test('it promises no hand to a lone player', () => {
  expect(streetLine(ENGLISH, dealt().play('Ann raises to 1000; Bo calls').table)).toBeUndefined();
});

test.each([
  ['a small pot', dealt().play('call down; Ann mucks'), false],
  ['a big bet that nobody calls', dealt().play('Ann raises to 900; Bo folds'), false],
  ['fifty big blinds', dealt().play('Ann raises to 250; call down; Ann mucks'), true],
  ['four of a kind', dealt('As Ac Th 4d 3c').play('call down; Ann mucks'), true],
  ["someone's last chips", dealt(BOARD, 'Ann 40, Bo').play('Ann raises to 40; Bo calls'), true],
])('whether %s is notable', (_, game, notable) => {
  expect([game.view.street, isNotable(game.view)]).toEqual(['ended', notable]);
});

test.each([
  [
    'Ann raises to 1000; Bo calls',
    /^Hand 1: Bo wins 2,000 with A♥ A♦ \(.+\), against 2♣ 7♦\.\nBoard: K♠ Q♠ 10♥ 4♦ 3♣$/,
  ],
  [
    'Ann raises to 250; call down; Ann mucks',
    /^Hand 1: Bo wins 500 with A♥ A♦ \(.+\)\.\nBoard: K♠ Q♠ 10♥ 4♦ 3♣$/,
  ],
  [
    'Ann raises to 250; Bo calls; Bo bets 10; Ann folds',
    /^Hand 1: Bo wins 500 without a showdown\.\nBoard: K♠ Q♠ 10♥$/,
  ],
])('the story of "%s" has only the cards that were shown', (play, story) => {
  expect(handStory(ENGLISH, dealt().play(play).view)).toMatch(story);
});

test('the story of a hand that was run twice has both boards', () => {
  const game = new Game('Ann, Bo', { allowRunItTwice: true });
  for (const memberId of ['Ann', 'Bo'])
    game.send({ type: 'prefer', memberId, preferences: { runItTwice: true } });
  game.deal('Bo AhAd, Ann 2c7d', `${BOARD} 7s 7h 9c Jd 5c`).play('Ann raises to 1000; Bo calls');
  expect(handStory(ENGLISH, game.view).split('\n')).toEqual([
    expect.stringMatching(/Bo wins 1,000 with A♥ A♦ \(.+ on board 1\) and Ann wins 1,000 .+ on board 2\)\.$/),
    'Board 1: K♠ Q♠ 10♥ 4♦ 3♣',
    'Board 2: 7♠ 7♥ 9♣ J♦ 5♣',
  ]);
});

test("the card's line names a bomb pot", () => {
  const game = new Game('Ann, Bo', { bombPotEvery: 2 }).play('hand');
  expect(streetLine(ENGLISH, game.table)).toMatch(/^Hand 2 · Bomb pot/);
  expect(streetLine(ENGLISH, game.deal('Bo AhAd, Ann 2c7d', BOARD).table)).toBe(
    'Hand 2 · Bomb pot · Flop: K♠ Q♠ 10♥ · Pot 40',
  );
});
