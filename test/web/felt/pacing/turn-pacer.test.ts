import { describe, expect, test } from '@jest/globals';
import { allowanceMs, type TableFrame } from '../../../../src/protocol/index.js';
import { textOf } from '../../../../web/src/felt/pacing/narration.js';
import { hasHandAtStake } from '../../../../web/src/felt/pacing/scene.js';
import { TurnPacer, type Viewing } from '../../../../web/src/felt/pacing/turn-pacer.js';
import { choosePreAction, moveFor, stillStands } from '../../../../web/src/felt/session/pre-action.js';
import { Game } from '../../../engine/support/game.js';
import { asBurst, frameOf, framesOf } from '../../support/frames.js';

// Ann has the button, Bo the small blind and Cy the big blind.
function watch(viewer: string, history = 'deal', stacks = 'Ann, Bo, Cy, Di, Ed') {
  const game = new Game(stacks).play(history);
  const pacer = new TurnPacer(frameOf(game, viewer));
  function receive(frames: TableFrame[], viewing: Partial<Viewing> = {}) {
    for (const frame of frames) pacer.receive(frame, { hidden: false, animateDeal: true, ...viewing });
  }
  return {
    game,
    pacer,
    receive,
    frames: (steps: string) => framesOf(game, viewer, steps),
    play: (steps: string, viewing?: Partial<Viewing>) => receive(framesOf(game, viewer, steps), viewing),
    log: () => pacer.scene.log.map(textOf),
  };
}

test('a burst plays one move at a time, and the prompt comes when the server starts the clock', () => {
  const { pacer, receive, frames, log } = watch('Bo');
  const burst = asBurst(frames('Di calls; Ed raises to 40; Ann folds'));
  receive([burst]);

  const seen = [];
  for (let step = 0; step < 4; step++) {
    const { glow, view, prompt } = pacer.scene;
    seen.push([glow, view.pot, log().at(-1), prompt !== null]);
    pacer.step(0.75);
  }
  expect(seen).toEqual([
    [3, 25, 'Di calls 10', false],
    [4, 65, 'Ed raises to 40', false],
    [0, 65, 'Ann folds', false],
    [1, 65, 'Ann folds', true],
  ]);
  expect(allowanceMs(burst.events)).toBe(3 * 750);
});

test('an all-in gives nothing away before the river is shown', () => {
  const { game, pacer, play } = watch('Ann', 'deal; Ann raises to 1000', 'Ann, Bo');
  play('Bo calls');

  const boards = new Set<number>();
  while (pacer.scene.view.board.length < 5) {
    const { view, you } = pacer.scene;
    boards.add(view.board.length);
    expect([view.awards, view.seats.map(({ stack }) => stack)]).toEqual([[], [0, 0]]);
    expect([...view.board, ...you.cards!]).toEqual(expect.arrayContaining(you.hand?.cards ?? []));
    pacer.step(0.75);
  }
  expect([...boards]).toEqual([0, 3, 4]);
  pacer.step(60);
  expect(pacer.scene.view).toEqual(game.view);
});

test('leaving costs no hand once the winner is shown', () => {
  const { pacer, play } = watch('Ann', 'deal; Ann raises to 1000', 'Ann, Bo');
  const atStake = () => hasHandAtStake(pacer.scene.view, pacer.scene.view.seats[0]);
  play('Bo calls');
  while (pacer.scene.view.awards.length === 0) {
    expect(atStake()).toBe(true);
    pacer.step(0.05);
  }
  expect(pacer.scene.view.street).not.toBe('ended');
  expect(atStake()).toBe(false);
});

test('a move hides the prompt at once, and someone sitting down does not bring it back', () => {
  const { pacer, play } = watch('Di');
  pacer.submit();
  play('Flo joins');
  expect([pacer.scene.prompt, pacer.awaitsServer, pacer.scene.view.seats.length]).toEqual([null, true, 6]);
  play('Di calls');
  expect([pacer.scene.view.pot, pacer.awaitsServer]).toEqual([25, false]);
});

test('a refused move is offered again', () => {
  const { pacer } = watch('Di');
  const { prompt } = pacer.scene;
  pacer.submit();
  pacer.reopen();
  expect(pacer.scene.prompt).toEqual(expect.any(String));
  expect(pacer.scene.prompt).toBe(prompt);
});

test('the prompt stays the same one while the table changes around it', () => {
  const { game, pacer, play } = watch('Di');
  const { prompt } = pacer.scene;
  play('Flo joins');
  expect(pacer.scene).toMatchObject({ prompt, seq: game.table.seq });
});

test('the server moving on without the player releases the queue', () => {
  const { pacer, play, log } = watch('Di');
  play('time out');
  expect([pacer.scene.prompt, log()]).toEqual([null, ['Di runs out of time and folds']]);
});

test('a prompt that ran out before it was reached is never offered', () => {
  const { pacer, play, log } = watch('Ed');
  play('Di calls; time out');
  pacer.step(0.75);
  expect([pacer.scene.prompt, log().at(-1)]).toEqual([null, 'Ed runs out of time and folds']);
});

test('a new hand resets the queue and is dealt at once, though the last is still showing', () => {
  const { pacer, play, log } = watch('Ann');
  play('all fold; deal');
  expect(pacer.scene).toMatchObject({ dealing: [2, 3, 4, 0, 1], view: { handNumber: 2, awards: [] } });
  expect(log()).toContain('Cy wins 10');
});

test('one’s hand is named only when the deal is over', () => {
  const { game, pacer, play } = watch('Ann', '');
  play('deal');
  expect(pacer.scene.you.hand).toBeUndefined();
  pacer.step(60);
  expect(pacer.scene.you.hand?.name).toBe(game.you('Ann').hand!.name);
});

test('nothing is dealt on a reconnect', () => {
  const { game, pacer, receive } = watch('Ann', '');
  game.deal();
  receive([{ ...frameOf(game, 'Ann'), events: [] }]);
  expect(pacer.scene).toMatchObject({ dealing: null, you: { cards: game.you('Ann').cards } });
});

test('without the animation, the deal takes no time', () => {
  const { pacer, play } = watch('Di', '');
  play('deal', { animateDeal: false });
  expect(pacer.scene).toMatchObject({ dealing: null, prompt: expect.any(String) });
});

test('a frame that comes twice plays once', () => {
  const { pacer, receive, frames, log } = watch('Ann');
  const [frame] = frames('Di calls');
  receive([frame, frame]);
  pacer.step(60);
  expect(log()).toEqual(['Di calls 10']);
});

test('the last showdown of a closing table stays up for a look', () => {
  const { game, pacer, receive } = watch('Ann', 'deal; Ann raises to 1000', 'Ann, Bo');
  receive(framesOf(game, 'Ann', () => game.send({ type: 'close' }).play('Bo calls; expire')));
  while (pacer.scene.view.street !== 'ended') pacer.step(0.25);
  pacer.step(2);
  expect(pacer.scene.view.seats).toHaveLength(2);
  pacer.step(1);
  expect(pacer.scene.view).toMatchObject({ seats: [], status: 'closed' });
});

describe('the felt skips to the newest view', () => {
  test('after a gap in seq', () => {
    const { game, pacer, receive, frames } = watch('Bo');
    receive(frames('Di calls; Ed calls; Ann calls').toSpliced(1, 1));
    expect(pacer.scene).toMatchObject({ view: game.view, prompt: expect.any(String) });
  });

  test('in a hidden tab', () => {
    const { game, pacer, play, log } = watch('Bo');
    play('Di calls; Ed calls; Ann calls', { hidden: true });
    expect(pacer.scene).toMatchObject({ view: game.view, prompt: expect.any(String) });
    expect(log()).toHaveLength(3);
  });

  test('when play goes on behind a long backlog', () => {
    const { game, pacer, receive, frames, play } = watch('Zed');
    receive([
      asBurst(frames('Di calls; Ed calls; Ann calls; Bo calls; Cy checks; Bo checks; Cy checks; Di checks')),
    ]);
    expect(pacer.scene.view.board).toEqual([]);
    play('Ed checks');
    expect(pacer.scene.view).toEqual(game.view);
  });

  test('but not for the cash-outs that follow a long showdown', () => {
    const { pacer, play } = watch('Zed', 'deal; Di raises to 1000; Ed calls; Ann calls; Bo calls');
    play('Cy calls; expire');
    expect(pacer.scene.view.board).toEqual([]);
  });
});

test.each([
  { viewer: 'Bo', kind: 'match', then: 'Di calls; Ed calls; Ann folds', move: 'call' },
  { viewer: 'Bo', kind: 'match', then: 'Di calls; Ed raises to 40; Ann folds', move: 'cancelled' },
  { viewer: 'Cy', kind: 'match', then: 'Di calls; Ed folds; Ann folds; Bo folds', move: 'check' },
  { viewer: 'Cy', kind: 'match', then: 'Di raises to 20; Ed folds; Ann folds; Bo folds', move: 'cancelled' },
  { viewer: 'Cy', kind: 'checkFold', then: 'Di calls; Ed folds; Ann folds; Bo folds', move: 'check' },
  { viewer: 'Cy', kind: 'checkFold', then: 'Di raises to 20; Ed folds; Ann folds; Bo folds', move: 'fold' },
  { viewer: 'Cy', kind: 'checkFold', then: 'all fold; deal', move: 'cancelled' },
] as const)('pre-action $kind by $viewer, then $then: $move', ({ viewer, kind, then, move }) => {
  const { pacer, play } = watch(viewer);
  const chosen = choosePreAction(kind, pacer.scene);
  play(then);
  pacer.step(60);
  expect(stillStands(chosen, pacer.scene) ? moveFor(chosen, pacer.scene)?.type : 'cancelled').toBe(move);
});
