import { describe, expect, test } from '@jest/globals';
import { closeBetting, gatheredPots } from '../../../src/engine/betting/pots.js';
import { problemOf } from '../../../src/tables/index.js';
import { attempt, deal, describeTurn, played } from './script.js';

// Blinds 5/10. Ann has the small blind and Bo the big blind; heads-up, Bo is listed first.
const THREE = 'Ann 500, Bo 500, Cy 500';
const FOUR = `${THREE}, Di 500`;
const LIMPED = 'Cy calls; Ann calls; Bo checks; flop';
const CHECKED = 'Ann checks; Bo checks; Cy checks';

describe('whose turn it is, and what they may do', () => {
  // prettier-ignore
  test.each([
    { rule: 'the seat after the big blind opens', stacks: THREE,
      offered: 'Cy: fold, call 10, raise to 20..500' },
    { rule: 'the big blind keeps the option', stacks: THREE,
      play: 'Cy calls; Ann calls', offered: 'Bo: fold, check, raise to 20..500' },
    { rule: 'the small blind opens the flop, for at least a big blind', stacks: THREE,
      play: LIMPED, offered: 'Ann: fold, check, raise to 10..490' },
    { rule: 'heads-up the button is first before the flop', stacks: 'Bo 500, Ann 500',
      offered: 'Ann: fold, call 5, raise to 20..500' },
    { rule: 'heads-up the button is last after it', stacks: 'Bo 500, Ann 500',
      play: 'Ann calls; Bo checks; flop', offered: 'Bo: fold, check, raise to 10..490' },
    { rule: 'the minimum raise repeats the last raise', stacks: THREE,
      play: 'Cy raises to 35', offered: 'Ann: fold, call 30, raise to 60..500' },
    { rule: 'the minimum starts afresh on each street', stacks: THREE,
      play: 'Cy raises to 100; Ann calls; Bo folds; flop', offered: 'Ann: fold, check, raise to 10..400' },
    { rule: 'an all-in for less is allowed', stacks: 'Ann 55, Bo 500, Cy 500',
      play: 'Cy raises to 40', offered: 'Ann: fold, call 35, raise to 55..55' },
    { rule: 'a short all-in leaves the size of a full raise alone', stacks: 'Ann 55, Bo 500, Cy 500',
      play: 'Cy raises to 40; Ann raises to 55', offered: 'Bo: fold, call 45, raise to 85..500' },
    { rule: 'a short all-in does not reopen the betting', stacks: 'Ann 69, Bo 500, Cy 500',
      play: 'Cy raises to 40; Ann raises to 69; Bo calls', offered: 'Cy: fold, call 29' },
    { rule: 'an all-in for exactly a full raise does', stacks: 'Ann 70, Bo 500, Cy 500',
      play: 'Cy raises to 40; Ann raises to 70; Bo calls', offered: 'Cy: fold, call 30, raise to 100..500' },
    { rule: 'short all-ins that add up to a full raise reopen it', stacks: 'Ann 500, Bo 70, Cy 500, Di 55',
      play: 'Cy raises to 40; Di raises to 55; Ann calls; Bo raises to 70',
      offered: 'Cy: fold, call 30, raise to 100..500' },
    { rule: 'but not for a player who called between them', stacks: 'Ann 500, Bo 70, Cy 500, Di 55',
      play: 'Cy raises to 40; Di raises to 55; Ann calls; Bo raises to 70; Cy calls',
      offered: 'Ann: fold, call 15' },
    { rule: 'a check counts as acting', stacks: 'Ann 500, Bo 14, Cy 500',
      play: `${LIMPED}; Ann checks; Bo bets 4; Cy calls`, offered: 'Ann: fold, call 4' },
    { rule: 'nobody raises when no one else could put in more', stacks: 'Ann 500, Bo 80, Cy 100',
      play: 'Cy raises to 100', offered: 'Ann: fold, call 95' },
    { rule: 'a short stack calls for what it has', stacks: 'Ann 30, Bo 500, Cy 500',
      play: 'Cy raises to 100', offered: 'Ann: fold, call 25' },
    { rule: 'the others owe a short big blind in full', stacks: 'Ann 500, Bo 3, Cy 500',
      offered: 'Cy: fold, call 10, raise to 20..500' },
    { rule: 'the last player with chips still answers a larger bet', stacks: 'Bo 10, Ann 500',
      offered: 'Ann: fold, call 5' },
    { rule: 'but has no turn once every live bet is matched', stacks: 'Bo 4, Ann 500',
      offered: 'betting over' },
    { rule: 'not even the option', stacks: 'Ann 500, Bo 500, Cy 8',
      play: 'Cy calls; Ann folds', offered: 'betting over' },
    { rule: 'a straddle moves the first turn and doubles the minimum', stacks: FOUR, straddle: true,
      offered: 'Di: fold, call 20, raise to 40..500' },
    { rule: 'the straddler keeps the option', stacks: FOUR, straddle: true,
      play: 'Di calls; Ann folds; Bo calls', offered: 'Cy: fold, check, raise to 40..500' },
    { rule: 'the straddle does not outlast the first street', stacks: FOUR, straddle: true,
      play: 'Di calls; Ann folds; Bo calls; Cy checks; flop', offered: 'Bo: fold, check, raise to 10..480' },
    { rule: 'a short straddle is an all-in for less', stacks: 'Ann 500, Bo 500, Cy 14, Di 500', straddle: true,
      offered: 'Di: fold, call 14, raise to 24..500' },
    { rule: "a joiner's blind is live and keeps their place", stacks: FOUR, joiner: 'Di',
      play: 'Cy calls', offered: 'Di: fold, check, raise to 20..500' },
    { rule: 'an ante is no part of a bet', stacks: THREE, ante: 2,
      offered: 'Cy: fold, call 10, raise to 20..498' },
    { rule: 'a walk ends the hand', stacks: THREE, play: 'Cy folds; Ann folds', offered: 'betting over' },
    { rule: 'checks all round end a street', stacks: THREE, play: `${LIMPED}; ${CHECKED}`, offered: 'street over' },
    { rule: 'the river ends the betting', stacks: THREE,
      play: `${LIMPED}; ${CHECKED}; turn; ${CHECKED}; river; ${CHECKED}`, offered: 'betting over' },
    { rule: 'a run-out asks nobody', stacks: 'Bo 50, Ann 500',
      play: 'Ann raises to 50; Bo calls; flop', offered: 'betting over' },
  ])('$rule', (row) => {
    expect(describeTurn(played(row))).toBe(row.offered);
  });
});

// prettier-ignore
test.each([
  { stacks: THREE, move: 'Ann calls', code: 'not_your_turn', says: 'not your turn' },
  { stacks: THREE, move: 'Cy checks', code: 'facing_a_bet', says: '10 to call' },
  { stacks: THREE, play: LIMPED, move: 'Ann calls', code: 'nothing_to_call', says: 'no bet' },
  { stacks: THREE, play: 'Cy raises to 25', move: 'Ann raises to 39',
    code: 'raise_too_small', says: 'A raise must be to at least 40' },
  { stacks: THREE, play: LIMPED, move: 'Ann bets 9', code: 'raise_too_small', says: 'A bet must be at least 10' },
  { stacks: THREE, move: 'Cy raises to 501', code: 'raise_too_large', says: 'at most 500' },
  { stacks: 'Ann 500, Bo 500, Cy 10', move: 'Cy raises to 10', code: 'raise_unaffordable', says: 'whole stack' },
  { stacks: 'Bo 10, Ann 500', move: 'Ann raises to 20', code: 'raise_unanswerable', says: 'no other player' },
  { stacks: 'Ann 55, Bo 500, Cy 500', play: 'Cy raises to 40; Ann raises to 55; Bo calls',
    move: 'Cy raises to 200', code: 'raise_not_reopened', says: 'full raise of 30' },
])('"$move" is refused as $code', (row) => {
  expect(problemOf(attempt(played(row), row.move).refusal!)).toMatchObject({ code: row.code, message: expect.stringContaining(row.says) });
});

test('a move reports its name and the chips that it put in', () => {
  const onTheFlop = played({ stacks: THREE, play: LIMPED });
  expect(attempt(onTheFlop, 'Ann bets 30')).toMatchObject({ action: 'bet', amount: 30 });
  const blind = played({ stacks: THREE, play: 'Cy calls' });
  expect(attempt(blind, 'Ann raises to 30')).toMatchObject({ action: 'raise', amount: 25 });
});

describe('posting', () => {
  const posted = (table) => {
    const { posts, names } = deal(table);
    return posts.map(({ player, kind, amount }) => `${names[player]} ${kind} ${amount}`).join(', ');
  };

  test('a short stack pays its ante before its blind', () => {
    expect(posted({ stacks: 'Ann 2, Bo 8, Cy 500', ante: 3 })).toBe(
      'Ann ante 2, Bo ante 3, Cy ante 3, Bo bigBlind 5',
    );
  });

  test('but its blind before a big-blind ante', () => {
    expect(posted({ stacks: 'Ann 500, Bo 14, Cy 500', bigBlindAnte: 10 })).toBe(
      'Ann smallBlind 5, Bo bigBlind 10, Bo ante 4',
    );
  });

  test('each post carries the amounts that follow from it', () => {
    expect(deal({ stacks: THREE, ante: 1 }).posts.at(-1)).toMatchObject({ stack: 489, bet: 10, pot: 18 });
  });
});

describe('gathering the bets', () => {
  test('an uncalled bet goes back', () => {
    const closed = closeBetting(
      played({ stacks: THREE, play: 'Cy raises to 80; Ann folds; Bo folds' }).betting,
    );
    expect(closed.refunds).toEqual([0, 0, 70]);
    expect(closed.pots).toEqual([{ amount: 25, players: [2] }]);
    expect(closed.betting.players.map(({ stack }) => stack)).toEqual([495, 490, 490]);
  });

  test.each([
    { trimmed: true, pots: [6, 22] },
    { trimmed: false, pots: [8, 20] },
  ])('a short ante contests $pots.0 when trimmed is $trimmed', ({ trimmed, pots }) => {
    const table = { stacks: 'Ann 500, Bo 500, Cy 2', ante: 3, trimmed };
    const { betting } = played({ ...table, play: 'Ann calls; Bo checks; flop; Ann bets 50' });
    expect(gatheredPots(betting)).toEqual([
      { amount: pots[0], players: [0, 1, 2] },
      { amount: pots[1], players: [0, 1] },
    ]);
  });
});
