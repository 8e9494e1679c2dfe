import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseCommand } from '../../../src/chat/commands/command.js';
import { MAX_CHIPS } from '../../../src/protocol/index.js';

const TOURNAMENT = { mode: 'tournament', maxEntries: 2000 };
const WITH_BOTS = { ...TOURNAMENT, entry: 0, speed: 'turbo', levelSeconds: 60 };

test.each([
  ['', 5, 10],
  ['  \u00a0', 5, 10],
  ['25/50', 25, 50],
  ['5-10', 5, 10],
  ['5 – 10', 5, 10],
  ['5 / 10', 5, 10],
  ['\u00a05\u00a0/\u202f10\n', 5, 10],
  ['\u200b5/10', 5, 10],
  ['５／１０', 5, 10],
  ['$5/$10', 5, 10],
  ['5€/10€', 5, 10],
  ['$5.00/$10.00', 5, 10],
  ['1k/2k', 1000, 2000],
  ['1K / 2K', 1000, 2000],
  ['500/1k', 500, 1000],
  ['1.1k/2.25k', 1100, 2250],
  ['500k/1M', 500_000, 1_000_000],
  ['1,000/2,000', 1000, 2000],
  ['1\u202f000/2\u202f000', 1000, 2000],
  ['1 000/2 000', 1000, 2000],
  ['1.250/2.500', 1250, 2500],
  ['*10/20*', 10, 20],
  ['_10_/_20_', 10, 20],
  ['`10/20`', 10, 20],
  ['‘10/20’', 10, 20],
  ['«10/20»', 10, 20],
  ['10/20?', 10, 20],
  ['10/20…', 10, 20],
  ['½', 1, 2],
  ['10/20 ♠️ :tada:', 10, 20],
  ['10/20 please', 10, 20],
  ['/poker 10/20', 10, 20],
  ['start 10/20', 10, 20],
  ['Let’s play no-limit hold’em at 10/20, anyone?', 10, 20],
  ['start a new game', 5, 10],
])('%j starts a table at %d/%d', (text, smallBlind, bigBlind) => {
  expect(parseCommand(text, 0)).toEqual({ type: 'open', game: { smallBlind, bigBlind } });
});

test.each(['1,000/2,000  ', '1,000/2,000 with  ,   and ', ' , 1k/2k', '1k/2k,  & '])(
  'the words between mentions are passed over in %j',
  (text) => {
    expect(parseCommand(text, 2)).toEqual({ type: 'open', game: { smallBlind: 1000, bigBlind: 2000 } });
  },
);

test.each(['tables', 'balance', 'leave', 'start', 'close', 'help'])(
  '%s is understood in any case',
  (type) => {
    expect(parseCommand(` ${type.toUpperCase()}\u00a0`, 0)).toEqual({ type });
  },
);

test.each([
  ['Practice', { mode: 'practice' }],
  ['practice bots now', { mode: 'practice' }],
  ['practise 3 bots', { mode: 'practice', bots: 3 }],
  ['practice 25/50 against 1 bot', { mode: 'practice', smallBlind: 25, bigBlind: 50, bots: 1 }],
  ['TOURNAMENT', { ...TOURNAMENT }],
  ['tourney $1,000', { ...TOURNAMENT, entry: 1000 }],
  ['tournament 1.5k, turbo', { ...TOURNAMENT, entry: 1500, speed: 'turbo' }],
  ['turbo tournament buy-in 50', { ...TOURNAMENT, entry: 50, speed: 'turbo' }],
  ['turbo', { ...TOURNAMENT, speed: 'turbo' }],
  ['tournament entry: 20 in 15 minutes', { ...TOURNAMENT, entry: 20, startsInMs: 900_000 }],
  ['tournament in 5m 200', { ...TOURNAMENT, entry: 200, startsInMs: 300_000 }],
  ['tournament buy in 5m', { ...TOURNAMENT, entry: 5_000_000 }],
  ['25/50 in an hour', { smallBlind: 25, bigBlind: 50, startsInMs: 3_600_000 }],
  ['in 1.5h', { startsInMs: 5_400_000 }],
  ['5/10 6max', { seats: 6 }],
  ['6-max 25-50', { smallBlind: 25, bigBlind: 50, seats: 6 }],
  ['5/10 - 6 seats', { seats: 6 }],
  ['tournament for 8 players 250', { ...TOURNAMENT, entry: 250, maxEntries: 8 }],
  ['5/10 for 8 players', { seats: 8 }],
  ['3 bots', { mode: 'practice', bots: 3 }],
  ['with bots', { mode: 'practice' }],
  ['tournament free', { ...TOURNAMENT, entry: 0 }],
  ['tournament 0', { ...TOURNAMENT, entry: 0 }],
  ['freeroll', { ...TOURNAMENT, entry: 0 }],
  ['tournament, free entry, up to 50 people', { ...TOURNAMENT, entry: 0, maxEntries: 50 }],
  ['tournament 250 6max 1,000 entries', { ...TOURNAMENT, entry: 250, seats: 6, maxEntries: 1000 }],
  ['tournament 1b', { ...TOURNAMENT, entry: 1e9, maxEntries: 1000 }],
  ['sng', { ...TOURNAMENT, maxEntries: 10 }],
  ['sit & go 6max', { ...TOURNAMENT, seats: 6, maxEntries: 6 }],
  ['tournament 200 one table', { ...TOURNAMENT, entry: 200, maxEntries: 10 }],
  ['one table 6max', { seats: 6 }],
  ['single-table tournament', { ...TOURNAMENT, maxEntries: 10 }],
  ['tournament 250 5 minute levels', { ...TOURNAMENT, entry: 250, levelSeconds: 300 }],
  ['tournament 250 5-minute levels', { ...TOURNAMENT, entry: 250, levelSeconds: 300 }],
  ['tournament 5m levels, no breaks', { ...TOURNAMENT, levelSeconds: 300, breakEverySeconds: 0 }],
  ['tournament late entry 250', { ...TOURNAMENT, entry: 250, lateLevels: 3 }],
  ['tournament late registration for 5 levels', { ...TOURNAMENT, lateLevels: 5 }],
  ['tournament 250 re-entry', { ...TOURNAMENT, entry: 250, lateLevels: 3, reEntries: 1 }],
  ['tournament 250 2 re-entries late 4 levels', { ...TOURNAMENT, entry: 250, lateLevels: 4, reEntries: 2 }],
  ['tournament 200 bounty 25', { ...TOURNAMENT, entry: 200, bounty: 25 }],
  ['tournament 200 with a 25 bounty', { ...TOURNAMENT, entry: 200, bounty: 25 }],
  ['bounty tournament 200', { ...TOURNAMENT, entry: 200, bounty: 100 }],
  ['tournament bounty 50 players', { ...TOURNAMENT, bounty: 50, maxEntries: 50 }],
  ['tournament 50 bots', { ...WITH_BOTS, bots: 50 }],
  ['tournament bots', { ...WITH_BOTS, bots: 49 }],
  ['tournament with bots', { ...WITH_BOTS, bots: 49 }],
  ['free tournament 5 bots 10 second levels', { ...TOURNAMENT, entry: 0, bots: 5, levelSeconds: 10 }],
  ['tournament 250 buy-in in 1 hour and 30 minutes', { ...TOURNAMENT, entry: 250, startsInMs: 5_400_000 }],
  ['tournament 100 in 1h 30m', { ...TOURNAMENT, entry: 100, startsInMs: 5_400_000 }],
  ['in half an hour', { startsInMs: 1_800_000 }],
  ['in 2 days and 3 hours', { startsInMs: 183_600_000 }],
])('%j asks for %j', (text, game) => {
  expect(parseCommand(text, 0)).toEqual({ type: 'open', game: { smallBlind: 5, bigBlind: 10, ...game } });
});

test.each(['@channel', '@here', '@'])('a table opens with %s, which invites nobody', (group) => {
  const game = { smallBlind: 25, bigBlind: 50 };
  expect(parseCommand(`25/50 ${group}`, 0)).toEqual({ type: 'open', game, group: true });
});

test.each(['?', 'thanks!', '👍', 'and', 'table', 'help with tournaments'])(
  '%j gets the help, and no table',
  (text) => {
    expect(parseCommand(text, 0)).toEqual({ type: 'help' });
  },
);

test('invite needs someone to invite', () => {
  expect(parseCommand('Invite  and ', 2)).toEqual({ type: 'invite' });
  expect(parseCommand('invite', 0)).toEqual({ type: 'hint', text: expect.stringContaining('whom') });
});

test.each([
  ['banana', 0, 'did not understand “banana”'],
  ['5/10 *someday*', 0, 'did not understand “someday”'],
  ['5/10x', 0, 'did not understand “5/10x”'],
  ['5', 0, 'did not understand “5”'],
  ['5/10/20', 0, 'did not understand “5/10/20”'],
  ['-5/10', 0, 'did not understand “-5/10”'],
  ['constructor', 0, 'did not understand'],
  ['x'.repeat(400), 0, `“${'x'.repeat(30)}…”`],
  ['10/20 400', 0, '“400”'],
  ['10/20\u00a0400', 0, '“400”'],
  ['1 100/200', 0, '“1”'],
  ['5 10', 0, '“5” and “10”'],
  ['5/10²', 0, '“2”'],
  ['5/10 25/50', 0, 'both “5/10” and “25/50”'],
  ['5/10 buy-in 400', 0, 'picks a buy-in'],
  ['5/10 11max', 0, '2 to 10 seats'],
  ['5-6 players', 0, '“players”'],
  ['tournament 8 250', 0, '“8” and “250”'],
  ['tournament 8 turbo 250', 0, 'both “8” and “250”'],
  ['tournament for 6', 0, '6 seats, or an entry'],
  ['tournament 30m', 0, 'minutes or millions'],
  ['tournament 30 m', 0, 'minutes or millions'],
  ['tournament 30 min', 0, 'in 30 min'],
  ['tournament in 1h 30', 0, 'minutes or the entry'],
  ['tournament in 1h 30 turbo', 0, 'minutes or the entry'],
  ['tournament @ 5 turbo', 0, 'as a wait'],
  ['tournament in 30', 0, 'as a wait'],
  ['tournament 5pm', 0, 'Which time zone'],
  ['tournament @ 5', 0, 'as a wait'],
  ['tournament no turbo', 0, '“no”'],
  ['practice in 5 minutes', 0, 'at once'],
  ['practice 6max 6 bots', 0, 'none for you'],
  ['start tournament', 0, 'by itself'],
  ['invite @channel', 1, 'one by one'],
  ['.05/.10', 0, 'whole chips'],
  ['$0.25/$0.50', 0, 'whole chips'],
  ['1,5/3', 0, 'whole chips'],
  ['10/5', 0, 'small blind comes first'],
  ['0/10', 0, 'at least 1'],
  ['0.5/1', 0, 'whole chips'],
  ['1.000/2.000', 0, 'could also mean 1'],
  ['1.0005k/2k', 0, 'whole chips'],
  ['1/2k', 0, 'both blinds'],
  [`1/${'9'.repeat(400)}`, 0, 'too high'],
  ['x'.repeat(501), 0, 'too long'],
  ['5/10 @nobody', 1, 'could not find “@nobody”'],
  ['practice 10 bots', 0, '1 to 9 bots'],
  ['practice tournament', 0, 'Which do you mean'],
  ['tournament 5/10', 0, 'takes an entry'],
  ['tournament 2.5', 0, 'whole chips'],
  ['tournament -5', 0, 'did not understand'],
  ['free', 0, '/poker tournament free or /poker practice'],
  ['tournament free 250', 0, 'what is “250”'],
  ['tournament 100 50 bots', 0, 'Bots have no wallet'],
  ['cash 3 bots', 0, 'Bots have no wallet'],
  ['tournament 101 bots', 0, '1 to 100 bots'],
  ['sng 10 bots', 0, 'none for you'],
  ['sng 20 players', 0, 'too few for 20'],
  ['tournament 2,001 players', 0, '2 to 2,000 players'],
  ['5/10 20 players', 0, '2 to 10 seats'],
  ['tournament 200 bounty', 0, 'the entry or the bounty'],
  ['tournament bounty 200', 0, 'at most 100'],
  ['freeroll knockout', 0, 'has none'],
  ['tournament 100 rebuys', 0, 'If “100” is the entry'],
  ['tournament 5 second levels', 0, 'from 10 seconds'],
  ['5/10 late entry', 0, 'no blinds'],
  ['tournament at 17:00', 0, 'Which time zone'],
  ['5/10 in 31 days', 0, '30 days'],
  ['close', 1, 'takes no names'],
])('%j gets a hint', (text, mentions, hint) => {
  expect(parseCommand(text, mentions)).toEqual({ type: 'hint', text: expect.stringContaining(hint) });
});

test('whatever is typed, only playable stakes start a table', () => {
  const amount = fc.string({ unit: fc.constantFrom(...'00112599,.k $'), minLength: 1, maxLength: 4 });
  let started = 0;
  fc.assert(
    fc.property(amount, amount, (small, big) => {
      const command = parseCommand(`${small}/${big}`, 0);
      if (command.type !== 'open') return command.type === 'hint';
      started++;
      const { smallBlind, bigBlind } = command.game;
      const whole = Number.isInteger(smallBlind) && Number.isInteger(bigBlind);
      return whole && smallBlind >= 1 && smallBlind <= bigBlind && bigBlind <= MAX_CHIPS;
    }),
    { seed: 5, numRuns: 3000 },
  );
  expect(started).toBeGreaterThan(100);
});
