import { expect, test } from '@jest/globals';
import { decodeTable, encodeTable } from '../../../src/engine/index.js';
import { allowanceMs } from '../../../src/protocol/index.js';
import { Game } from '../support/game.js';

const OMAHA = { game: 'omaha', smallBlind: 100, bigBlind: 200, maxBuyIn: 50_000 } as const;
const DEEP = 'Ann 9000, Bo 9000, Cy 9000, Di 9000';

function offer(game: Game) {
  // What is offered must outlast the snapshot.
  game.table = decodeTable(encodeTable(game.table));
  const name = game.view.turn!.memberId;
  const { toCall, legal, raiseSizes } = game.you(name);
  const { min, max } = legal.find((move) => move.type === 'raise')!;
  expect(raiseSizes).toContainEqual({ size: 'pot', to: max });
  return `${name}: call ${toCall}, raise to ${min}..${max}`;
}

// Blinds 100/200. In the first hand Ann has the button, Bo the small blind and Cy the big blind.
// prettier-ignore
test.each([
  { rule: 'a player calls, and then raises by the pot', play: 'deal', then: 'Di: call 200, raise to 400..700' },
  { rule: "the player's own bet is in the pot", play: 'deal; Di raises to 700; Ann folds', then: 'Bo: call 600, raise to 1200..2300' },
  { rule: 'a dead small blind counts in full', play: 'hand; Cy leaves; deal', then: 'Ann: call 200, raise to 400..700' },
  { rule: 'so does a short small blind', seats: 'Ann 9000, Bo 30, Cy 9000, Di 9000', play: 'deal', then: 'Di: call 200, raise to 400..700' },
  { rule: 'so does a short big blind', seats: 'Ann 9000, Bo 9000, Cy 100, Di 9000', play: 'deal', then: 'Di: call 200, raise to 400..700' },
  { rule: 'they count for every raise before the flop', seats: 'Ann 9000, Bo 30, Cy 9000, Di 9000', play: 'deal; Di raises to 700',
    then: 'Ann: call 700, raise to 1200..2400' },
  { rule: 'from the flop on, only real chips count', seats: 'Ann 9000, Bo 30, Cy 9000, Di 9000', play: 'deal; Di calls; Ann folds; Cy checks',
    then: 'Cy: call 0, raise to 200..430' },
  { rule: 'a straddle is the present bet', rules: { allowStraddle: true }, play: 'Di straddles; deal', then: 'Ann: call 400, raise to 800..1500' },
  { rule: 'an ante counts', rules: { ante: 200, anteKind: 'bigBlind' as const }, play: 'deal', then: 'Di: call 200, raise to 400..900' },
  { rule: "a newcomer's post counts", play: 'hand; Ed joins; deal', then: 'Ed: call 0, raise to 400..700' },
  { rule: 'the stack caps it', seats: 'Ann 9000, Bo 9000, Cy 9000, Di 650', play: 'deal', then: 'Di: call 200, raise to 400..650' },
])('$rule', ({ seats = DEEP, rules, play, then }) => {
  expect(offer(new Game(seats, { ...OMAHA, ...rules }).play(play))).toBe(then);
});

test.each([701, 9000])('a raise to %d is refused with the most that is allowed', (to) => {
  expect(() => new Game(DEEP, OMAHA).play(`deal; Di raises to ${to}`)).toThrow(
    expect.objectContaining({
      cause: { code: 'raise_too_large', min: 400, max: 700, isBet: false, isPotLimit: true },
    }),
  );
});

test('a hand is two hole cards and three of the board, and the award names those five', () => {
  const game = new Game('Ann, Bo', { game: 'omaha' }).deal('Bo AhAcKdQs, Ann 3h4h9c9d', '2h 7h Th Jh 5c');
  expect(game.you('Bo').cards).toEqual(['Ah', 'Ac', 'Kd', 'Qs']);
  game.callDown();
  expect(game.seat('Bo')?.cards).toHaveLength(4);
  expect(game.you('Bo').hand?.name).toBe('Pair of aces');
  expect(game.view.awards[0].winners).toMatchObject([
    { chair: 0, hand: { name: 'Flush, jack high', cards: ['Jh', 'Th', '7h', '4h', '3h'] } },
  ]);
});

test('the deal says its layout, and the first clock allows for its extra cards', () => {
  const [holdem, omaha] = [new Game('Ann, Bo').deal(), new Game('Ann, Bo', { game: 'omaha' }).deal()];
  expect(omaha.eventsOf('handStarted')[0].game).toBe('omaha');
  expect(omaha.eventsOf('cardsDealt')[0].holeCards).toBe(4);
  expect(allowanceMs(omaha.events)).toBeGreaterThan(allowanceMs(holdem.events));
});

test.each([
  [1, {}],
  [2, { game: 'omaha' as const }],
  [2, { allowRunItTwice: true as const }],
  [2, { bombPotEvery: 5 }],
])('a table is stored in format %d with %j', (format, rules) => {
  expect(JSON.parse(encodeTable(new Game('', rules).table)).format).toBe(format);
});
