import { afterEach, describe, expect, test } from '@jest/globals';
import { LANGUAGES, type Locale } from '../../../src/language/index.js';
import { CreateTableRequest } from '../../../src/protocol/index.js';
import { estimateInWords } from '../../../web/src/lobby/estimate.js';
import { labelOf } from '../../../web/src/lobby/number-fields.js';
import { BLANK_FORM, exampleLevels, readForm, type TableForm } from '../../../web/src/lobby/table-request.js';
import { inFormWords } from '../../../web/src/shared/fields.js';
import { speak } from '../../../web/src/shared/language/current.js';

const read = (form: Partial<TableForm>) => readForm({ ...BLANK_FORM, ...form });
const OWN = { mode: 'tournament', speed: 'own' } as const;

test.each(['cash', 'practice', 'tournament'] as const)(
  'the blank %s form sends only what it shows',
  (mode) => {
    const { request } = read({ mode, texts: { bots: '3', entry: '1.5k', minBuyIn: '300' } });
    const { bots, entry, minBuyIn } = CreateTableRequest.parse(request);
    expect({ bots, entry, minBuyIn }).toEqual(
      { cash: { minBuyIn: 300 }, practice: { bots: 3 }, tournament: { entry: 1500 } }[mode],
    );
  },
);

test('Omaha goes with every kind of game, and its extras with all but a tournament', () => {
  const form = { game: 'omaha', allowRunItTwice: true, texts: { bombPotEvery: '8' } } as const;
  expect(read(form).request).toMatchObject({ game: 'omaha', allowRunItTwice: true, bombPotEvery: 8 });
  const { game, allowRunItTwice, bombPotEvery } = read({ ...form, mode: 'tournament' }).request!;
  expect([game, allowRunItTwice, bombPotEvery]).toEqual(['omaha', false, undefined]);
});

test('a schedule and its prizes are read as people type them', () => {
  const levels = ' 10 / 20\r\n\r\n25-50, Ante 5\n1k/2,000/250;2.5k/5k ante 500\n';
  expect(
    read({ ...OWN, levels, payouts: '50%, 30 % / 20', texts: { levelMinutes: '5' } }).request,
  ).toMatchObject({
    smallBlind: 10,
    bigBlind: 20,
    levelSeconds: 300,
    payouts: [50, 30, 20],
    levels: [
      { smallBlind: 10, bigBlind: 20, ante: 0 },
      { smallBlind: 25, bigBlind: 50, ante: 5 },
      { smallBlind: 1000, bigBlind: 2000, ante: 250 },
      { smallBlind: 2500, bigBlind: 5000, ante: 500 },
    ],
  });
});

describe('in other languages', () => {
  afterEach(() => speak('en'));

  test.each<[Locale, string, string, string]>([
    ['de', '1.000/2.000, Ante 250', '50,30,20', '1.440'],
    ['fr', '1\u202f000 / 2 000 ante 250', '50\u00a0%, 30\u00a0%, 20\u00a0%', '1 440'],
    ['ja', '１，０００／２，０００、ａｎｔｅ　２５０', '５０％、３０％、２０％', '１４４０'],
    ['ja', '１０００・２千・２５０', '５０・３０・２０', '1,440'],
    ['en-XA', '1k/2k ÁÑŢÉ 250', '50 30 20', '1440'],
  ])('%s reads the level %j, the prizes %j and %j minutes', (locale, levels, payouts, levelMinutes) => {
    speak(locale);
    expect(read({ ...OWN, levels, payouts, texts: { levelMinutes } }).request).toMatchObject({
      levels: [{ smallBlind: 1000, bigBlind: 2000, ante: 250 }],
      payouts: [50, 30, 20],
      levelSeconds: 86_400,
    });
  });

  test('a decimal comma does not make two prizes', () => {
    speak('de');
    expect(read({ mode: 'tournament', payouts: '62,5 37,5' }).error).toContain('Prizes: ');
  });

  test.each<Locale>([...LANGUAGES, 'en-XA'])('%s reads back what the form starts with', (locale) => {
    speak(locale);
    const { request } = read({ ...OWN, size: 'many', levels: exampleLevels() });
    expect(request?.levels?.map(({ ante }) => ante)).toEqual([0, 0, 5, 10]);
  });
});

const MANY = { mode: 'tournament', size: 'many' } as const;

test('only a tournament of many tables sends their options, and no breaks means no length for them', () => {
  const texts = { entry: '0', maxEntries: '2k', lateLevels: '3', reEntries: '1' };
  const sent = (form: Partial<TableForm>) => CreateTableRequest.parse(read(form).request);
  expect(sent({ ...MANY, texts })).toMatchObject({
    entry: 0,
    maxEntries: 2000,
    lateLevels: 3,
    reEntries: 1,
    breakEverySeconds: 3300,
    breakSeconds: 300,
  });
  expect(sent({ ...MANY, texts: { breakEveryMinutes: '0' } })).toMatchObject({
    breakEverySeconds: 0,
    breakSeconds: undefined,
  });
  expect(JSON.stringify(sent({ mode: 'tournament', texts }))).not.toMatch(
    /maxEntries|late|reEntries|bounty|break/,
  );
});

// With 100 big blinds each, ten players reach a twentieth of their chips at level 10, and 2,000 at level 18.
test.each<[Partial<TableForm>, string]>([
  [{ mode: 'tournament' }, '1 h 40 min with 10 players'],
  [{ mode: 'tournament', speed: 'turbo', texts: { seats: '6' } }, '25 min with 6 players'],
  [{ ...OWN, levels: '50/100', texts: { startingStack: '500', seats: '2' } }, '10 min with 2 players'],
  [
    { ...MANY, texts: { maxEntries: '2000' } },
    '2 h 20 min with 50 players, 2 h 40 min with 200, and 3 h 15 min with 2,000',
  ],
  [
    { ...MANY, texts: { maxEntries: '50', breakEveryMinutes: '0' } },
    '1 h 40 min with 10 players and 2 h 10 min with 50',
  ],
])('%j should last about %s', (form, length) => {
  expect(estimateInWords(read(form).request!).replace(/\s/g, ' ')).toBe(`It should last about ${length}.`);
});

test('a start time is in the browser’s own zone', () => {
  expect(read({ startsAt: '2030-01-02T18:30' }).request?.startsAt).toBe(
    new Date(2030, 0, 2, 18, 30).toISOString(),
  );
});

test.each<[Partial<TableForm>, string]>([
  [{ ...OWN, levels: '5/10\nten/20' }, 'Level 2: '],
  [{ ...OWN, levels: '5/10/1/1' }, 'Level 1: '],
  [{ ...OWN, levels: ' ' }, 'Level 1: '],
  [{ mode: 'tournament', payouts: '62.5 37.5' }, 'Prizes: '],
  [{ texts: { seats: '11' } }, 'Seats: Enter an amount from 2 to 10.'],
  [{ texts: { bigBlind: '' } }, 'Big blind: '],
])('%j is refused by name', (form, start) => {
  expect(read(form).error).toContain(start);
});

test.each([
  ['levels.1.bigBlind: must not fall below 20.', 'Level 2, big blind: must not fall below 20.'],
  [
    'payouts.1: must not be more than the place above it.',
    'Prize 2: must not be more than the place above it.',
  ],
  [
    'maxBuyIn: must not be less than the least buy-in (200).',
    'Most buy-in: must not be less than the least buy-in (200).',
  ],
  [
    'endsAt: muss nach dem Start liegen; seats: zu groß',
    'End time: muss nach dem Start liegen; Seats: zu groß',
  ],
  ['reEntries: レイトエントリーが必要です。', 'Re-entries: レイトエントリーが必要です。'],
  ['newField: the entry is too high: 5.', 'newField: the entry is too high: 5.'],
])('the server’s "%s" is put in the form’s words', (detail, words) => {
  expect(inFormWords(detail, labelOf)).toBe(words);
});
