import { expect, test } from '@jest/globals';
import { parseCommand } from '../../../src/chat/commands/command.js';
import { helpText } from '../../../src/chat/commands/texts/help.js';
import { parseLanguage } from '../../../src/chat/commands/language-command.js';
import { isLeagueCommand, parseLeagueCommand } from '../../../src/chat/leagues/league-command.js';
import { parsePlay } from '../../../src/chat/play/play-words.js';
import { PSEUDO_LOCALE, type Locale, type Words } from '../../../src/language/index.js';
import { ENGLISH, wordsIn } from '../../../src/platform/index.js';

const moment = { nowMs: Date.parse('2027-01-04T09:00Z'), zone: 'Europe/Berlin' };

/** Someone with the numbers of `locale`, whose questions are in English so that they can be checked. */
const writer = (locale: Locale): Words =>
  Object.assign(ENGLISH.bind(null), ENGLISH, { number: wordsIn(locale).number });
const read = (locale: Locale, text: string) => parseCommand(text, 0, moment, writer(locale));

test.each<[Locale, string, object]>([
  ['de', '1.000/2.000', { smallBlind: 1000, bigBlind: 2000 }],
  ['de', '1,5k/3k', { smallBlind: 1500, bigBlind: 3000 }],
  ['de', '5/10 max 1.000', { maxBuyIn: 1000 }],
  ['de', 'tournament 1,5 Mio.', { entry: 1_500_000 }],
  ['de-CH', '1’000/2’000', { smallBlind: 1000, bigBlind: 2000 }],
  ['pt', 'tournament 2 mil', { entry: 2000 }],
  ['fr', '1 250/2 500', { smallBlind: 1250, bigBlind: 2500 }],
  ['fr', '750/1\u00a0500', { smallBlind: 750, bigBlind: 1500 }],
  ['fr', '5/10 200-1 500 buy-in', { bigBlind: 10, minBuyIn: 200, maxBuyIn: 1500 }],
  ['fr', 'tournament stack 12 500', { entry: undefined, startingStack: 12_500 }],
  ['de', '5/10 ante 5 120s turns', { ante: 5, actionSeconds: 120 }],
  ['fr', 'tournament 1 500 120 second turns', { entry: 1500, actionSeconds: 120 }],
  ['fr', 'tournament at 17:30 250', { entry: 250 }],
  ['ja', '／ｐｏｋｅｒ　５／１０　６ｍａｘ', { smallBlind: 5, bigBlind: 10, seats: 6 }],
  ['ja', '２５・５０', { smallBlind: 25, bigBlind: 50 }],
  ['ja', '２５ー５０', { smallBlind: 25, bigBlind: 50 }],
  ['ja', '5千/1万', { smallBlind: 5000, bigBlind: 10_000 }],
  ['ja', 'tournament １万５千', { entry: 15_000 }],
  ['de', '5/10 „Mittags-Runde“', { name: 'Mittags-Runde' }],
  ['de', '5/10 »Runde«', { name: 'Runde' }],
  ['fr', '5/10 «\u00a0Pause déj\u00a0»', { name: 'Pause déj' }],
  ['ja', '５／１０「金曜ランチ・２」', { name: '金曜ランチ・２' }],
  ['ja', 'ｃａｌｌｅｄ『Turbo』', { name: 'Turbo', mode: undefined }],
  ['ja', '「２５／５０」', { smallBlind: 25, name: undefined }],
  ['en', '5/10 in German', { language: 'de' }],
  ['en', 'tournament in français in 15 minutes', { language: 'fr', startsInMs: 900_000 }],
  ['en', '5/10 in 日本語', { language: 'ja' }],
  ['en', '5/10 language pt', { language: 'pt' }],
  ['en', '5/10 "German"', { name: 'German', language: undefined }],
])('in %s, %j asks for %j', (locale, text, game) => {
  const command = read(locale, text);
  expect(command).toMatchObject({ type: 'open' });
  expect(command).toEqual({ ...command, game: { ...(command as { game: object }).game, ...game } });
});

test.each<[Locale, string, string]>([
  ['de', '1,000/2,000', 'could also mean 1'],
  ['de', '1.250k/2.500k', 'two ways'],
  ['fr', '10/20 400', '“400”'],
  ['ja', '1/2万', 'as in 1万/2万'],
  ['ja', 'tournament 1万5', 'two ways'],
  ['en', 'tournament 2 mil', 'did not understand'],
  ['en', 'deutsch', 'Write “in german”, or type /poker language de.'],
  ['en', '5/10 in italian', 'Español (es)'],
  ['en', '5/10 in german in french', 'Which do you mean'],
  ['en', 'practice in german', '/poker language de'],
])('in %s, %j gets a question', (locale, text, question) => {
  expect(read(locale, text)).toEqual({ type: 'hint', text: expect.stringContaining(question) });
});

test.each<[Locale, string, object | null]>([
  ['de', 'raise 1.000', { type: 'raise', chips: 1000 }],
  ['fr', 'raise 1 000', { type: 'raise', chips: 1000 }],
  ['fr', 'raise 1 500', { type: 'raise', chips: 1500 }],
  ['en', 'raise 20 100', { type: 'hint', text: expect.any(String) }],
  ['ja', 'raise 1万', { type: 'raise', chips: 10_000 }],
  ['ja', 'raise 千', { type: 'raise', chips: 1000 }],
  ['ja', 'ｒａｉｓｅ　１。５万', { type: 'raise', chips: 15_000 }],
  ['ja', 'ｊｏｉｎ　１、０００', { type: 'join', chips: 1000 }],
  ['ja', 'ａｌｌーｉｎ', { type: 'allIn' }],
  ['ja', '「All in」', null],
])('in %s, the move %j is %j', (locale, text, move) => {
  expect(parsePlay(text, writer(locale))).toEqual(move);
});

test.each([
  ['language de', 'de'],
  ['Language: German', 'de'],
  ['language Deutsch', 'de'],
  ['ｌａｎｇｕａｇｅ　日本語', 'ja'],
  ['language allemand', 'de'],
  ['language espanol', 'es'],
  ['language pt-BR', 'pt'],
  ['set my language to "Français" please', 'fr'],
  ['language auto', null],
])('%j chooses %s', (text, language) => {
  expect(parseLanguage(text)).toEqual({ type: 'choose', language });
});

test.each([
  ['language', { type: 'tell' }],
  ['languages?', { type: 'tell' }],
  ['language klingon', { type: 'unknown' }],
  ['language de fr', { type: 'unknown' }],
  ['language de 5/10', { type: 'unknown' }],
  ['"Language club"', null],
  ['5/10 language de', null],
])('%j chooses no language', (text, order) => expect(parseLanguage(text)).toEqual(order));

test.each([
  ['league new 「turbo」 in japanese', { type: 'found', name: 'turbo', language: 'ja' }],
  ['ｓｔａｒｔ　ａ　ｌｅａｇｕｅ', { type: 'found' }],
  ['league new in german', { type: 'found', language: 'de' }],
  ['league in german', { type: 'language', language: 'de' }],
  ['league language fr', { type: 'language', language: 'fr' }],
])('/poker %s', (text, command) => {
  expect(isLeagueCommand(text)).toBe(true);
  expect(parseLeagueCommand(text, moment)).toMatchObject(command);
});

test('what is to be typed stays English in help and questions', () => {
  const t = wordsIn(PSEUDO_LOCALE);
  expect(helpText(t)).toContain('/poker 5/10 in german šéţš');
  expect(parseCommand('time bank', 0, moment, t)).toEqual({
    type: 'hint',
    text: expect.stringMatching(/^[^a-z]+time bank 60s[^a-z]+\/poker help\.$/),
  });
});
