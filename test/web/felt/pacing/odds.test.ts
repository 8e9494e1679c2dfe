import { expect, test } from '@jest/globals';
import { sharedCount } from '../../../../web/src/felt/pacing/boards.js';
import { textOf } from '../../../../web/src/felt/pacing/narration.js';
import { percentText, sharesOnShow } from '../../../../web/src/felt/pacing/odds.js';
import { openingScene, play } from '../../../../web/src/felt/pacing/scene.js';
import { Game } from '../../../engine/support/game.js';
import { frameOf } from '../../support/frames.js';

const FLOP = 'Kh 7d 2c';
const PERCENTS = {
  [FLOP]: 9,
  [`${FLOP} 3s`]: 5,
  [`${FLOP} 3s As`]: 100,
  [`${FLOP} 4s`]: 4,
  [`${FLOP} 4s 9d`]: 0,
};
const EQUITIES = {
  streets: Object.entries(PERCENTS).map(([board, percent]) => ({
    board: board.split(' '),
    shares: [{ chair: 0, percent }],
  })),
};

/** The scene after each event of an all-in on the flop. */
function allIn(runItTwice: boolean) {
  const game = new Game('Ann, Bo', { allowRunItTwice: true });
  for (const memberId of ['Ann', 'Bo']) game.send({ type: 'prefer', memberId, preferences: { runItTwice } });
  game.deal('Bo KdKs, Ann AhAd', `${FLOP} 3s As 4s 9d`).play('Ann calls; Bo checks; Bo bets 990');
  let scene = openingScene(frameOf(game, 'Ann'));
  const frame = frameOf(game.play('Ann calls'), 'Ann');
  return frame.events.map((event) => (scene = play(scene, { event, frame })));
}

test.each([
  { twice: false, odds: [9, 5, 100] },
  { twice: true, odds: [9, 9, 5, 100, 9, 4, 0] },
])('the odds follow the cards on show, once every hand is up (run twice: $twice)', ({ twice, odds }) => {
  const shown = allIn(twice).flatMap((scene) => sharesOnShow(scene, EQUITIES));
  expect(shown.map(({ percent }) => percent)).toEqual(odds);
});

test('two boards are told in turn, and one’s hand on each is not named before its river', () => {
  const scenes = allIn(true);
  expect(scenes.at(-1)!.log.slice(3).map(textOf)).toEqual([
    'Run twice: each board plays for half the pot',
    'Board 1, turn',
    'Board 1, river',
    'Now the second board',
    'Board 2, turn',
    'Board 2, river',
    expect.stringMatching(/^Ann wins 1,000 on board 1 with three/),
    expect.stringMatching(/^Bo wins 1,000 on board 2 with three/),
  ]);
  for (const { view, you } of scenes.filter(({ view }) => view.boards)) {
    expect(sharedCount(view.boards!)).toBe(3);
    expect(you.hands).toHaveLength(view.boards!.filter(({ length }) => length === 5).length);
  }
});

test('a slim chance is not rounded away', () => {
  expect([0, 0.2, 49.6, 99.8, 100].map(percentText)).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
});
