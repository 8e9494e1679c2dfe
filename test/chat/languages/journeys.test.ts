import { afterAll, afterEach, beforeAll, expect, test } from '@jest/globals';
import { helpText } from '../../../src/chat/commands/texts/help.js';
import { leagueHelpText } from '../../../src/chat/leagues/league-help.js';
import { LANGUAGES, ownName, PSEUDO_LOCALE, type Words } from '../../../src/language/index.js';
import { wordsIn } from '../../../src/platform/index.js';
import { ERASED_NAME, sayButton, UNKNOWN_NAME } from '../../../src/protocol/index.js';
import type { Seen } from '../../support/chat/chat-stand-in.js';
import { personNamed } from '../../support/chat/chat.js';
import type { SlackStandIn } from '../../support/chat/slack.js';
import { buyIn } from '../../support/players/game.js';
import { setStage, type Platform, type Stage } from './stage.js';

let stage: Stage;
beforeAll(async () => void (stage = await setStage()));
afterEach(() => {
  for (const { chat, shown } of stage.platforms) {
    shown.length = 0;
    expect(chat.breaches.splice(0)).toEqual([]);
  }
});
afterAll(() => stage.stop());

const viewOf = ({ chat }: Platform, user: string) => chat.viewsOf(user).at(-1);
const cardIn = ({ chat, channel }: Platform, conversation: string) => chat.cardsIn(channel(conversation))[0];
const wordsOn = ({ text, preview = '', buttons }: Seen) =>
  [text, preview, ...Object.keys(buttons)].join('\n');

/** The values that the help puts into its sentences, which are to be typed. */
function examplesInHelp(): string[] {
  const examples: unknown[] = [];
  const noting = ((_: string, values = {}) => examples.push(...Object.values(values))) as unknown as Words;
  for (const help of [helpText, leagueHelpText]) help(noting);
  return examples.filter((each) => typeof each === 'string');
}

test('in the pseudo-language, no platform is sent a plain word that is not a name or a command', async () => {
  const { service, platforms } = stage;
  const { type, everywhere, until } = stage.on(platforms);
  const t = wordsIn(PSEUDO_LOCALE);
  const dialogs: string[] = [];
  for (const { chat, named } of platforms) {
    for (const user of ['Ada', 'Bo', 'Cy', 'Gus']) chat.locales[user] = PSEUDO_LOCALE;
    // The names that we store for people who have none are in English.
    Object.assign(chat.users, { Ada: named(ERASED_NAME), Bo: named(UNKNOWN_NAME), Cy: named('Сай') });
  }
  const [slack, , mattermost] = platforms;
  mattermost.chat.onCall = (body) => {
    const { title, submit_label: submit, elements } = JSON.parse(body || '{}').dialog ?? {};
    if (title) dialogs.push(title, submit, elements[0].display_name, elements[0].help_text);
  };
  const hasSaid = (words: string) => (platform: Platform) =>
    platform.shown.some(({ text }) => text.includes(words));
  /** Both go all in, again after a split pot. */
  const shoveUntil = (conversation: string, words: string) =>
    until(async (platform) => {
      for (const user of ['Ada', 'Bo'])
        if (viewOf(platform, user)?.buttons[t('play.button.fold')])
          await platform.chat.type(user, platform.channel(conversation), 'all in');
      return cardIn(platform, conversation).text.includes(words);
    });

  await everywhere(async ({ chat, channel, guest }) => {
    chat.users.Gus = guest;
    const asked = { Ada: 'help', Bo: 'league help', Cy: '5/10 "Обед" ante 50', Gus: 'balance' };
    for (const [user, text] of Object.entries(asked)) await chat.type(user, channel(`ask${user}`), text);
  });

  // Nobody looks at this table, so whoever is first to act there is nudged.
  await type('Cy', 'idle', '5/10 300s turns @Bo');
  await until((platform) => cardIn(platform, 'idle'));
  for (const { org } of platforms) {
    const people = await Promise.all(['Сай', UNKNOWN_NAME].map((name) => personNamed(service, name, org)));
    const [{ tableId }] = (await people[0].http('GET', '/v1/tables')).body.tables;
    for (const person of people) await buyIn(person, tableId);
  }

  const options = '6max ante 5 straddle run it twice bomb pot every 9 hands 200s turns time bank 60s public';
  await type('Ada', 'cash', `25/50 ${options} "Обед" for 90 minutes`);
  await until((platform) => cardIn(platform, 'cash'));
  await everywhere((platform) => platform.chat.send('Bo', cardIn(platform, 'cash'), sayButton(t, 'join')));
  const playHere = t('play.button.playHere');
  await everywhere(({ chat }) =>
    chat.send(
      'Bo',
      chat.privateTo('Bo').findLast(({ buttons }) => buttons[playHere])!,
      playHere,
    ),
  );
  await until((platform) => viewOf(platform, 'Bo'));
  for (const typed of ['?', '1500'])
    await everywhere((platform) =>
      platform.chat.send('Bo', viewOf(platform, 'Bo')!, t('play.amountBox.buyIn.submit'), typed),
    );
  await type('Ada', 'cash', 'join 1500');
  await until(hasSaid(t('play.recent.dealt', { hand: 1 })));
  await type('Ada', 'cash', 'close');
  await shoveUntil('cash', t('card.standing.closed'));

  await type(
    'Ada',
    'club',
    'league new "Клуб" 250 re-entry bounty 50 stack 50 300s turns every thursday at 17:00',
  );
  await type('Ada', 'club', 'league game');
  await until((platform) => cardIn(platform, 'club'));
  await everywhere(async ({ chat, channel }) => {
    for (const user of ['Ada', 'Bo']) await chat.type(user, channel('club'), 'join');
    await chat.type('Cy', channel('askCy'), 'language');
  });
  await until(hasSaid(t('card.standing.entries', { entries: 2 })));
  await type('Ada', 'club', 'start');
  await shoveUntil('club', t('card.standing.over'));
  await type('Bo', 'club', 'standings');
  await (slack.chat as SlackStandIn).openHome('Bo');
  await type('Ada', 'club', 'league end season');

  await until(hasSaid(t('club.post.seasonOver', { season: 1, name: 'Клуб' })));
  await until(
    hasSaid(
      t('notice.yourTurn', { game: t('card.gameLabel.live.table', { variant: 'holdem', stakes: '5/10' }) }),
    ),
  );
  await until(hasSaid(t('card.thread.story', { hand: 1, winClauses: '\n' }).split('\n')[0]));
  const home = (slack.chat as SlackStandIn).homes.get('Bo')!;
  expect(home.text).toContain(t('platform.slack.homeHeading.standings'));
  expect(dialogs).not.toEqual([]);

  const typed = [
    ...examplesInHelp(),
    ...LANGUAGES.map((code) => `${ownName(code)} (${code})`),
    'English',
    '/poker help',
  ].sort((a, b) => b.length - a.length);
  // An address, a zone, a playing card, and each platform's own marks for a date.
  const marks =
    /http:\S+|Asia\/\w+|UTC|[AKQJ][♠♥♦♣]|<!date|\{(?:date_short_pretty|time|time_secs)\}|\{\{.*?\}\}/g;
  const texts = [...platforms.flatMap(({ shown }) => shown), home].map(wordsOn);
  const lines = new Set([...texts, ...dialogs].join('\n').replaceAll('\u200b', '').split('\n'));
  const plain = [...lines].filter((line) =>
    /[a-z]/i.test(typed.reduce((rest, each) => rest.replaceAll(each, ''), line.replace(marks, ''))),
  );
  expect(plain).toEqual([]);
}, 120_000);

test("three people play one hand, each in their own language, under a card in the table's", async () => {
  const [slack] = stage.platforms;
  const { type, everywhere, until } = stage.on([slack]);
  const people = { Dora: 'de-DE', Emi: 'ja-JP', Fleur: 'fr-FR' };
  Object.assign(slack.chat.locales, people, { Hein: 'nl-NL' });
  const readBy = ({ shown }: Platform, user?: string) =>
    shown
      .filter(({ onlyFor }) => onlyFor === user)
      .map(wordsOn)
      .join('\n');
  /** The button is drawn by lot, so each makes their move whenever their turn comes. */
  const play = (moves: Record<string, RegExp>, done: (platform: Platform) => unknown) =>
    until(async (platform) => {
      if (done(platform)) return true;
      for (const [user, move] of Object.entries(moves)) {
        const view = viewOf(platform, user);
        const label = Object.keys(view?.buttons ?? {}).find((each) => move.test(each));
        if (label) await platform.chat.send(user, view!, label);
      }
    });

  // Dutch is no language of ours.
  await type('Hein', 'three', '25/50 300s turns in spanish in 2 hours');
  await everywhere(async ({ chat, channel }) => {
    for (const [user, chips] of [
      ['Dora', '1.500'],
      ['Emi', '１千５百'],
      ['Fleur', '1 500'],
    ])
      await chat.type(user, channel('three'), `join ${chips}`);
  });
  await until((platform) => cardIn(platform, 'three')?.text.includes('3 de 10 asientos ocupados'));
  await type('Hein', 'three', 'start');
  await until((platform) => viewOf(platform, 'Dora')?.text.includes('Hand 1'));
  await type('Hein', 'three', 'close');
  await play({ Dora: /^(Call|Check)/, Emi: /^(コール|チェック)/, Fleur: /^(Suivre|Check)/ }, (platform) =>
    viewOf(platform, 'Dora')?.text.includes('Flop'),
  );
  await play({ Dora: /^All-in 1\.450$/, Emi: /^フォールド$/, Fleur: /^Passer$/ }, (platform) =>
    cardIn(platform, 'three').text.includes('Esta mesa se cerró.'),
  );
  await until(
    (platform) => readBy(platform, 'Emi').includes('獲得') && readBy(platform, 'Fleur').includes('gagne'),
  );

  const read = {
    Dora: ['Tisch 25/50 · Hand 1', 'Deine Karten:', 'Du bist dran', 'Dora (du): 1.450', 'Dora gewinnt 150'],
    Emi: ['25/50テーブル · ハンド1', '手札：', 'あなたの番です', 'Emi（あなた）：1,450', 'Dora：150を獲得'],
    Fleur: ['Table 25/50 · Main 1', 'Vos cartes', 'À vous', '(vous)\u00a0: 1\u202f450', 'Dora gagne 150'],
    Hein: ['You have opened the 25/50 table', 'card in Spanish', 'You have started the game.'],
    everyone: ['Organiza Hein · Buy-in de 1000 a 10.000', 'Unirse', 'Dora: +100 (puso 1500, sacó 1600)'],
  };
  for (const [reader, own] of Object.entries(read)) {
    const text = readBy(slack, reader === 'everyone' ? undefined : reader);
    expect(
      Object.values(read)
        .flat()
        .filter((phrase) => text.includes(phrase)),
    ).toEqual(own);
  }
}, 120_000);
