import { expect, test } from '@jest/globals';
import { pathOf, ticksOver } from '../../../../web/src/shared/chart/chart.js';
import { scenesOf } from '../../../../web/src/felt/history/replay.js';
import { textOf } from '../../../../web/src/felt/pacing/narration.js';
import { Game } from '../../../engine/support/game.js';

test('a past hand is stepped through from its deal to its result, whoever sits there now', () => {
  const game = new Game('Ann, Bo, Cy')
    .deal('Bo 7c2d, Cy KdKh, Ann AhAd', 'As Qd 9h 4c 3s')
    .play('Ann raises to 1000; Bo folds; Cy calls');
  const players = game.view.seats.map(({ chair, memberId, name }) => ({ chair, memberId, name }));
  const hand = {
    handNumber: 1,
    startedAt: '',
    players,
    events: game.handEvents,
    you: { chair: 1, cards: ['7c', '2d'] },
  };

  const scenes = scenesOf(hand, new Game('Di, Ed').deal().view);
  expect(
    scenes.map(({ view, log }) =>
      [...textOf(log.at(-1)!).split(' ', 2), view.pot, view.board.length].join(' '),
    ),
  ).toEqual([
    'Your cards 15 0',
    'Ann raises 1015 0',
    'Bo folds 1015 0',
    'Cy calls 2005 0',
    'Cy shows 2005 0',
    'Ann shows 2005 0',
    'Flop 2005 3',
    'Turn 2005 4',
    'River 2005 5',
    'Ann wins 0 5',
  ]);
  expect(scenes[3].view.seats.map(({ cards }) => cards)).toEqual([null, null, null]);
  expect(scenes.at(-1)).toMatchObject({ you: { cards: ['7c', '2d'] }, view: { seats: game.view.seats } });
});

test.each([
  [1000, 1000, [1000, 1001]],
  [985, 1015, [980, 990, 1000, 1010, 1020]],
  [0, 1000, [0, 200, 400, 600, 800, 1000]],
  [0, 2600, [0, 1000, 2000, 3000]],
])('the chart’s scale for stacks from %d to %d is round, and holds them', (lowest, highest, ticks) => {
  expect(ticksOver(lowest, highest)).toEqual(ticks);
});

test('a line on the chart breaks where its player was away', () => {
  expect(pathOf([0, 1, 2, 4], [500, 1000, null, 0], [0, 1000])).toBe('M0 50h0L25 0M100 100h0');
});
