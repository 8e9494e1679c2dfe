import { join } from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { readFileSync } from 'node:fs';
import { paragraph, reply } from '../../../src/chat/commands/replies.js';
import { helpText } from '../../../src/chat/commands/texts/help.js';
import { parseLeagueCommand } from '../../../src/chat/leagues/league-command.js';
import { fitsButton } from '../../../src/chat/platforms/shared/lines.js';
import { replyMessage } from '../../../src/chat/platforms/slack/blocks.js';
import { parsePlay } from '../../../src/chat/play/play-words.js';
import { termList } from '../../../src/chat/wording/index.js';
import { LANGUAGES, type Language, type Locale } from '../../../src/language/index.js';
import { wordsIn } from '../../../src/platform/index.js';
import { sayButton } from '../../../src/protocol/index.js';
import { Message } from '../../support/chat/slack-blocks.js';

const CATALOGUES = ['card', 'club', 'command', 'notice', 'platform', 'play', 'refusal'];

function messagesIn(language: Language): Record<string, string> {
  const folder = join(import.meta.dirname, '..', '..', '..', 'locales', language);
  const each = CATALOGUES.map((name) => JSON.parse(readFileSync(join(folder, `${name}.json`), 'utf8')));
  return Object.assign({}, ...each);
}

const english = messagesIn('en');

describe.each(LANGUAGES)('%s', (language) => {
  const t = wordsIn(language);
  const say = t as (key: string, values?: object) => string;
  const messages = messagesIn(language);
  const keysLike = (pattern: RegExp) => Object.keys(english).filter((key) => pattern.test(key));

  test('a command in a sentence is as in English', () => {
    const changed = Object.entries(english).filter(([key, source]) =>
      source.match(/\/poker(?: (?:league )?[a-z]+)?/g)?.some((command) => !messages[key].includes(command)),
    );
    expect(changed).toEqual([]);
  });

  test('a button is named as it is labelled', () => {
    const misnamed = Object.entries(english).filter(([key, source]) =>
      source
        .match(/\b(?:Join|Watch)\b(?! the)/g)
        ?.some((name) => !messages[key].includes(sayButton(t, name === 'Join' ? 'join' : 'watch'))),
    );
    expect(misnamed).toEqual([]);
  });

  test('labels fit their buttons, with amounts of six digits', () => {
    const labels = keysLike(/\.(button|link)\.|(Link|Chat|Table)Button$|\.submit$/).flatMap((key) =>
      ['halfPot', 'pot', 'other'].map((size) => say(key, { chips: 100_000, size })),
    );
    expect(labels.length).toBeGreaterThan(90);
    expect([...new Set(labels)].filter((label) => !fitsButton(label))).toEqual([]);
  });

  test("Mattermost's dialog cuts nothing off, and Slack takes the help whole", () => {
    for (const key of keysLike(/\.submit$|chipAmountField/))
      expect(Buffer.byteLength(say(key))).toBeLessThanOrEqual(24);
    for (const key of keysLike(/amountBox.*label/))
      expect(Buffer.byteLength(say(key, { min: 1e9, max: 1e9 }))).toBeLessThanOrEqual(150);
    const { blocks } = Message.parse(replyMessage(reply(helpText(t))));
    expect(blocks.map((block) => (block as { text: { text: string } }).text.text).join('\n')).toBe(
      helpText(t),
    );
  });
});

test.each<Locale>(['en-IN', 'de', 'de-AT', 'de-CH', 'fr', 'fr-CA', 'es', 'es-MX', 'pt', 'pt-PT', 'ja'])(
  'an amount that is shown in %s can be typed back',
  (locale) => {
    const t = wordsIn(locale);
    for (const chips of [40, 1000, 1250, 12_500, 100_200, 1_234_567])
      for (const type of ['raise', 'call', 'join'])
        for (const typed of [t.number(chips), chips])
          expect([typed, parsePlay(`${type} ${typed}`, t)]).toEqual([typed, { type, chips }]);
  },
);

test('terms have no "and" between them, and Japanese sentences no space', () => {
  const terms = ['1445', 'bet', 'dealer'];
  expect(termList(wordsIn('de'), terms)).toBe('1445, bet, dealer');
  expect(termList(wordsIn('es'), terms)).toBe('1445, bet, dealer');
  expect(termList(wordsIn('ja'), terms)).toBe('1445、bet、dealer');
  expect(paragraph('終了します。', false, '返却されます。')).toBe('終了します。返却されます。');
  expect(paragraph('Fertig.', '', 'Weiter.')).toBe('Fertig. Weiter.');
});

test("a league without a name is named in its own language, and not in its founder's", () => {
  const founded = (text: string) => parseLeagueCommand(text, { nowMs: 0 }, wordsIn('fr'));
  expect(founded('league new in german')).toMatchObject({ name: 'Pokerliga' });
  expect(founded('league new')).toMatchObject({ name: 'Ligue de poker' });
});
