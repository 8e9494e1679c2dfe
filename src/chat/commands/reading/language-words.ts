import { LANGUAGES, ownName, type Language, type Words } from '../../../language/index.js';
import { commaList } from '../../wording/index.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import { plainText } from './tokens.js';

export interface LanguageFacts {
  /** Of what the whole conversation reads. */
  language?: Language;
}

/** "German" to an English reader, and "allemand" to a French one. */
export function languageName({ language: reader }: Pick<Words, 'language'>, language: Language): string {
  return new Intl.DisplayNames(reader, { type: 'language' }).of(language) ?? language;
}

/** "English (en), Deutsch (de)", and so on. */
export function languageChoices(t: Words): string {
  return commaList(
    t,
    LANGUAGES.map((code) => t('command.language.choice', { name: ownName(code), code })),
  );
}

/** As each of our languages calls it, with its accents and without. */
function namesOf(language: Language): string[] {
  const names = LANGUAGES.map((reader) => plainText(languageName({ language: reader }, language)));
  return [...new Set(names.flatMap((name) => [name, name.normalize('NFD').replace(/\p{M}/gu, '')]))];
}

const NAMES = LANGUAGES.map((language) => ({ language, names: namesOf(language) }));

/** `word` is `plainText`: a name or a code. */
export function languageCalled(word: string): Language | undefined {
  return NAMES.find(({ language, names }) => word === language || names.includes(word))?.language;
}

const say = phrase<LanguageFacts>;

export const LANGUAGE_WORDS: Phrase<LanguageFacts>[] = [
  ...NAMES.flatMap(({ language, names }) => [
    say(`in|language ${[language, ...names].join('|')}`, { language }),
    say(names.join('|'), () =>
      ask('command.language.forCardOrYou', {
        forCard: `in ${names[0] ?? language}`,
        forYou: `/poker language ${language}`,
      }),
    ),
  ]),
  say('language', () => ask('command.language.unknown', { choices: languageChoices })),
  say('in ? [^<]+', () =>
    ask('command.language.waitOrLanguage', {
      asWait: 'in 30 minutes',
      asLanguage: 'in german',
      choices: languageChoices,
    }),
  ),
];
