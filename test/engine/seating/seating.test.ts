import { describe, expect, test } from '@jest/globals';
import { buyInTerms, chips, claimOf, dueIntent } from '../../../src/engine/index.js';
import { Game, MINUTE_MS } from '../support/game.js';

const BOARD = '2c 7d 9h Js 3c';

/** A hand in which Ann has the button and the worst cards, and Bo the best. */
const dealt = (seats = 'Ann, Bo, Cy', rules = {}) =>
  new Game(seats, rules).deal('Bo AhAd, Cy KhKd, Ann QhQd', BOARD);
const BUST = 'Ann raises to 1000; Bo calls; Cy folds';

// Ann, Bo and Cy have 1000 each and have just been dealt in. `money` is what happens to seats from there.
// prettier-ignore
test.each([
  { rule: 'who leaves between hands is cashed out at once', play: 'all fold; Cy leaves', money: 'Cy1 cashedOut 1005' },
  { rule: 'who is not in the hand is cashed out at once', play: 'Di joins; Di leaves',
    money: 'Di1 reserved, Di1 seated, Di1 cashedOut 1000' },
  { rule: 'who leaves mid-hand waits for its end', play: 'Ann leaves', money: '' },
  { rule: 'and is then cashed out', play: 'Bo leaves; Ann calls; Cy folds; expire', money: 'Bo1 cashedOut 995' },
  { rule: 'a declined buy-in moves nothing', play: 'Di rebuys 500; Di is declined', money: 'Di1 reserved, Di1 declined wallet' },
  { rule: 'leaving while reserved waits for the wallet', play: 'Di rebuys 500; Di leaves', money: 'Di1 reserved' },
  { rule: 'and refunds its debit', play: 'Di rebuys 500; Di leaves; Di is debited', money: 'Di1 reserved, Di1 refunded 500' },
  { rule: 'a busted seat cashes out 0', play: `${BUST}; expire`, money: 'Ann1 cashedOut 0' },
  { rule: 'a rebuy just before the bust is cashed out', play: `${BUST}; Ann rebuys 500; Ann is debited`,
    money: 'Ann1 cashedOut 0, Ann2 reserved for Ann1, Ann2 seated' },
  { rule: 'a rebuy just after it', play: `${BUST}; expire; Ann rebuys 500; Ann is debited`,
    money: 'Ann1 cashedOut 0, Ann2 reserved for Ann1, Ann2 seated' },
  { rule: 'a rebuy that names no seat', play: `${BUST}; Ann joins`,
    money: 'Ann1 cashedOut 0, Ann2 reserved for Ann1, Ann2 seated' },
  { rule: 'a top-up between hands cashes out at once', play: 'all fold; Bo rebuys 1500',
    money: 'Bo1 cashedOut 995, Bo2 reserved for Bo1' },
  { rule: 'a top-up mid-hand is queued', play: 'Bo rebuys 1500; all fold', money: 'Bo2 reserved for Bo1' },
  { rule: 'and goes ahead after the hand', play: 'Bo rebuys 1500; all fold; expire; Bo is debited',
    money: 'Bo2 reserved for Bo1, Bo1 cashedOut 995, Bo2 seated' },
  { rule: 'a queued top-up is dropped when the stack has outgrown it', play: `Bo rebuys 1500; ${BUST}; expire`,
    money: 'Bo2 reserved for Bo1, Ann1 cashedOut 0, Bo2 declined withdrawn' },
  { rule: 'a queued top-up is dropped on leaving', play: 'Bo rebuys 1500; Bo leaves',
    money: 'Bo2 reserved for Bo1, Bo2 declined withdrawn' },
  { rule: 'a top-up that is with the wallet is never dropped', play: 'all fold; Bo rebuys 1500; Bo leaves; Bo is debited',
    money: 'Bo1 cashedOut 995, Bo2 reserved for Bo1, Bo2 refunded 1500' },
  { rule: 'a debit that comes before the old seat is cashed out is refunded', play: 'Bo rebuys 1500; Bo is debited',
    money: 'Bo2 reserved for Bo1, Bo2 refunded 1500' },
  { rule: 'a second departure is that of a second seat', play: 'all fold; Ann leaves; Ann joins; Ann leaves',
    money: 'Ann1 cashedOut 1000, Ann2 reserved, Ann2 seated, Ann2 cashedOut 1000' },
])('$rule', ({ play, money }) => {
  const game = dealt();
  game.money = [];
  expect(game.play(play).money.join(', ')).toBe(money);
});

// prettier-ignore
test.each([
  { code: 'table_full', ask: () => new Game('Ann', { chairs: 2 }).reserve('Bo', 500).reserve('Cy', 500, { chair: null }) },
  { code: 'chair_taken', ask: () => new Game().reserve('Ann', 500).reserve('Bo', 500, { chair: 0 }) },
  { code: 'no_such_chair', ask: () => new Game('', { chairs: 6 }).reserve('Ann', 500, { chair: 6 }) },
  { code: 'already_seated', ask: () => new Game('Ann').reserve('Ann', 1500) },
  { code: 'already_seated', ask: () => new Game().reserve('Ann', 500).reserve('Ann', 500) },
  { code: 'already_seated', ask: () => dealt().play('Ann raises to 1000').reserve('Ann', 500) },
  { code: 'not_your_seat', ask: () => new Game('Ann, Bo').reserve('Ann', 1500, { replaces: 'Bo1' }) },
  { code: 'not_your_seat', ask: () => new Game('Ann').reserve('Bo', 1500, { replaces: 'Ann1' }) },
  { code: 'no_reservation', ask: () => new Game('Ann').play('Ann is debited') },
  { code: 'no_reservation', ask: () => new Game('Ann').play('Ann leaves; Ann is debited') },
  { code: 'no_reservation', ask: () => new Game('Ann').play('Ann is declined') },
  { code: 'not_seated', ask: () => new Game('Ann').play('Bo leaves') },
  { code: 'not_seated', ask: () => dealt().play('Di folds') },
  { code: 'already_leaving', ask: () => dealt().play('Bo leaves; Bo leaves') },
  { code: 'already_leaving', ask: () => dealt().play('Bo leaves; Bo rebuys 1500') },
  { code: 'table_closed', ask: () => dealt().send({ type: 'close' }).join('Di') },
  { code: 'table_closed', ask: () => dealt().send({ type: 'close' }).send({ type: 'close' }) },
  { code: 'no_hand', ask: () => dealt().foldAround().send({ type: 'void' }) },
])('refusal $#: $code', ({ code, ask }) => {
  expect(ask).toThrow(code);
});

describe('buying in', () => {
  const terms = (game: Game, name: string, lastStack = 0) => buyInTerms(game.table, name, chips(lastStack));

  test('a reservation holds the lowest free chair, and is no seat yet', () => {
    const game = new Game('Ann, Cy').reserve('Jo', 500, { chair: null });
    expect(game.view.heldChairs).toMatchObject([{ chair: 1, memberId: 'Jo', reason: 'wallet', until: null }]);
    expect(game.seat('Jo')).toBeUndefined();
    expect(game.you('Jo')).toMatchObject({ seatId: null, cards: null, pendingBuyIn: 500 });
    expect(claimOf(game.table, 'Jo')).toEqual({ seatId: 'Jo1', status: 'reserved', replaces: null });
  });

  test('an amount out of range is refused with the range', () => {
    const cause = {
      code: 'buy_in_out_of_range',
      min: 200,
      max: 2000,
    };
    for (const buyIn of [199, 2001]) {
      expect(() => new Game('', { minBuyIn: 200 }).reserve('Ann', buyIn)).toThrow(
        expect.objectContaining({ cause }),
      );
    }
  });

  test('winnings cannot be pocketed, even above the maximum', () => {
    const game = dealt().play(`${BUST}; expire`);
    expect(terms(game, 'Di')).toEqual({ min: 1, max: 2000, suggested: 1000, replaces: null });
    expect(terms(game, 'Di', 3000)).toEqual({ min: 3000, max: 3000, suggested: 3000, replaces: null });
    expect(terms(game, 'Bo')).toEqual({ min: 2010, max: 2010, suggested: 2010, replaces: 'Bo1' });
    expect(terms(game, 'Ann', 700)).toMatchObject({ min: 1, replaces: 'Ann1' });
    expect(terms(game.play('Bo rebuys 2010; Bo is declined'), 'Bo').min).toBe(2010);
  });

  test('a queued top-up cannot restore a lost stack above the maximum', () => {
    const game = new Game('Bo, Cy').reserve('Ann', 3000, { lastStack: 3000 }).answer('Ann', 'sit');
    game.deal('Bo AhAd, Cy KhKd, Ann QhQd', BOARD).play(`Ann rebuys 3000; ${BUST}; expire`);
    expect(game.money.at(-1)).toBe('Ann2 declined withdrawn');
  });

  test('a claim follows a top-up through, so that a repeat of it can be recognised', () => {
    const game = dealt().play('Bo rebuys 1500');
    expect(claimOf(game.table, 'Bo')).toEqual({ seatId: 'Bo2', status: 'reserved', replaces: 'Bo1' });
    game.play('all fold; expire; Bo is debited');
    expect(claimOf(game.table, 'Bo')).toEqual({ seatId: 'Bo2', status: 'seated', replaces: 'Bo1' });
  });

  test('a deal waits two seconds for a rebuy, and only once', () => {
    const game = dealt('Ann, Bo, Cy', { nextDealSeconds: 0 }).play('Bo rebuys 1500; all fold; expire');
    expect(game.view.nextDealAt).toBe(game.nowMs + 2000);
    game.play('hand');
    expect(game.view.nextDealAt).toBe(game.nowMs);
  });

  test('a deal does the housekeeping that is still owed', () => {
    const game = dealt().play('Ann leaves; Bo folds').wait(MINUTE_MS);
    game.send({ type: 'deal', shuffle: { keyId: 'k', nonce: 'n' }, commitment: 'c' });
    expect(game.money.at(-1)).toBe('Ann1 cashedOut 1000');
    expect(game.view.handNumber).toBe(2);
  });
});

describe('after a hand', () => {
  test('its last frame still shows a busted seat and a leaver, and their cash-out is due at once', () => {
    const game = dealt().play('Cy leaves; Ann raises to 1000; Bo calls');
    expect(game.stacks()).toBe('Ann 0, Bo 2010, Cy 990');
    expect(game.you('Ann').seatId).toBe('Ann1');
    expect(claimOf(game.table, 'Ann')).toBeNull();
    expect(dueIntent(game.table, game.nowMs)).toBe('expire');
  });

  test('a busted seat stays in view until the next deal, and its chair is held for two minutes', () => {
    const game = dealt().play(`${BUST}; expire`);
    const until = game.nowMs + 2 * MINUTE_MS;
    expect(game.seat('Ann')).toMatchObject({ stack: 0, cards: ['Qh', 'Qd'] });
    expect(game.deal().seat('Ann')).toBeUndefined();
    expect(game.view.heldChairs).toMatchObject([{ memberId: 'Ann', reason: 'rebuy', until }]);
    expect(() => game.join('Di', 1000, 0)).toThrow('chair_taken');
    expect(
      game
        .wait(until - game.nowMs)
        .sweep()
        .join('Di', 1000, 0).view.heldChairs,
    ).toEqual([]);
  });

  test('a declined rebuy holds the chair for two minutes more', () => {
    const game = dealt().play(`${BUST}; Ann rebuys 500`).wait(MINUTE_MS).play('Ann is declined');
    expect(game.view.heldChairs).toMatchObject([{ reason: 'rebuy', until: game.nowMs + 2 * MINUTE_MS }]);
  });

  test('sitting out shows only once the hand has been seen to end', () => {
    const game = new Game('Ann, Bo').play('deal; Ann sits out');
    expect(game.you('Ann').legal).not.toEqual([]);
    expect(game.play('Ann folds').seat('Ann')?.status).toBe('folded');
    expect(game.deal().seat('Ann')?.status).toBe('sittingOut');
    expect(game.view).toMatchObject({ handNumber: 1, nextDealAt: null });
  });
});

describe('leaving and closing', () => {
  test('a leaver checks when it is free, and folds to a bet', () => {
    const game = dealt().play('Cy leaves; Ann calls; Bo calls');
    expect([game.view.street, game.seat('Cy')?.status]).toEqual(['flop', 'active']);
    expect(game.play('Bo bets 10').seat('Cy')?.status).toBe('folded');
  });

  test('closing finishes the hand, cashes everyone out, and refunds a debit that lands later', () => {
    const game = dealt().play('Di rebuys 500; Bo rebuys 1500');
    game.money = [];
    expect(game.send({ type: 'close' }).view).toMatchObject({ status: 'open', closing: true });
    expect(game.play('all fold; expire').view).toMatchObject({ status: 'closed', closing: false, seats: [] });
    expect(game.play('Di is debited').money.join(', ')).toBe(
      'Bo2 declined withdrawn, Ann1 cashedOut 1000, Bo1 cashedOut 995, Cy1 cashedOut 1005, Di1 refunded 500',
    );
  });
});

describe('a hand that cannot go on', () => {
  test('a void gives back every bet and ante, without the deck', () => {
    const game = dealt('Ann, Bo 60, Cy', { ante: 10, anteKind: 'bigBlind' });
    game.play('Ann raises to 100; Bo calls; Cy calls; Cy bets 50').keyMissing = true;
    expect(game.send({ type: 'void' }).stacks()).toBe('Ann 1000, Bo 60, Cy 1000');
    expect(game.events.at(-1)).toMatchObject({ type: 'handEnded', voided: true });
    game.keyMissing = false;
    expect(game.deal().view.handNumber).toBe(2);
  });

  test('a void at the showdown does not return an uncalled bet twice', () => {
    const game = dealt('Ann, Bo 50, Cy 60').play('Ann calls; Bo calls; Cy checks');
    game.play('Bo checks; Cy checks; Ann checks; '.repeat(2)).play('Bo checks; Cy checks; Ann bets 500');
    expect(game.play('Bo calls; Cy folds').view.turn?.memberId).toBe('Ann');
    expect(game.send({ type: 'void' }).stacks()).toBe('Ann 1000, Bo 50, Cy 60');
  });

  test('without the deck people come and go, and the hand stands still', () => {
    const game = dealt();
    game.keyMissing = true;
    expect(game.you('Ann')).toMatchObject({ cards: null, legal: [] });
    expect(() => game.play('Ann folds')).toThrow('deck_missing');
    expect(() => game.play('time out')).toThrow('deck_missing');
    game.play('Di joins; Ann leaves; Bo auto-mucks').send({ type: 'close' });
    expect(game.view.turn?.memberId).toBe('Ann');
    expect(game.send({ type: 'void' }).sweep().view.status).toBe('closed');
  });
});

describe('a top-up that waits for the hand', () => {
  const dropped = (game: Game) => game.events.filter(({ type }) => type === 'topUpDropped');
  const ask = (game: Game, buyIn: number, minStack: number) =>
    game.send({
      type: 'reserve',
      seatId: 'Bo2',
      memberId: 'Bo',
      buyIn: chips(buyIn),
      chair: null,
      replaces: 'Bo1',
      lastStack: chips(0),
      minStack: chips(minStack),
    });

  test('leaves the old stack in play if the hand has left too little to cover it', () => {
    const game = ask(dealt(), 1500, 996).play('all fold; expire');
    expect(game.money.at(-1)).toBe('Bo2 declined withdrawn');
    expect(game.you('Bo').seatId).toBe('Bo1');
    expect(dropped(game)).toMatchObject([{ memberId: 'Bo', reason: 'uncovered' }]);
    expect(ask(dealt(), 1500, 995).play('all fold; expire').money.at(-1)).toBe('Bo1 cashedOut 995');
  });

  test('says why it is dropped', () => {
    const stakes = { smallBlind: 1, bigBlind: 2, ante: 0 };
    const asked = () => dealt().play('Bo rebuys 1500');
    const games = [
      asked().play(`${BUST}; expire`),
      asked()
        .send({ type: 'host', by: asked().table.hostId, order: { type: 'changeStakes', stakes } })
        .play('all fold; expire'),
      asked().send({ type: 'close' }),
      asked().play('Bo leaves'),
    ];
    expect(games.flatMap(dropped)).toMatchObject(
      ['outgrown', 'aboveMaximum', 'closing', 'leaving'].map((reason) => ({ reason })),
    );
  });
});

test('a chair that was offered from the waiting list outlasts a declined buy-in, for its two minutes', () => {
  const game = new Game('Ann, Bo', { chairs: 2 });
  for (const memberId of ['Cy', 'Di']) game.send({ type: 'joinWaitingList', memberId });
  const offer = game.play('Bo leaves').view.heldChairs;
  const tryToSit = () => game.reserve('Cy', 500, { chair: null });
  tryToSit().play('Cy is declined');
  expect(offer).toMatchObject([{ memberId: 'Cy', reason: 'waitingList' }]);
  expect(game.view.heldChairs).toEqual(offer);

  tryToSit()
    .wait(2 * MINUTE_MS)
    .play('Cy is declined');
  expect(game.view.heldChairs).toMatchObject([{ memberId: 'Di' }]);
});
