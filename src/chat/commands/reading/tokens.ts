import type { Words } from '../../../language/index.js';
import { ENGLISH } from '../../../platform/index.js';
import { DURATION } from './durations.js';

const EMOJI_NAME = String.raw`(?<![\p{L}\d]):[\w+-]+:`;
const EMOJI = String.raw`[\p{Extended_Pictographic}\p{Emoji_Modifier}]`;
const MARK = String.raw`[\s*_~\x60\\"'„‚?!¿¡.,;:=。、&\p{Pi}\p{Pf}\p{Ps}\p{Pe}\p{Sc}]`;
const DASH = String.raw`[\p{Pd}−]`;
const BEFORE_NUMBER = String.raw`(?=${MARK}*\d)`;
const SHARE = String.raw`\d{1,3}(?: ?%)?(?![\p{L}\d])`;
const SHARES = [' ?/ ?', ` ?${DASH} ?`, ', ?', ' '].map((stroke) => `${SHARE}(?:${stroke}${SHARE})+`);
export const PRIZES = 'prizes?|payouts?|pays?|paying';
const KANJI = '〇一二三四五六七八九十百千万億兆';
/** "1万5千" */
const IN_KANJI = String.raw`(?=[\d.,]*[${KANJI}])(?:[\d${KANJI}][.,]?)*[\d${KANJI}](?![\p{L}\d])`;
const AREAS = 'africa|america|antarctica|asia|atlantic|australia|europe|indian|pacific|us|canada|etc';

/** What a piece of a command can be. At each place the first that fits is taken. */
const KINDS = {
  zone: String.raw`(?:${AREAS})(?:/\p{L}[\p{L}\d_+-]*(?<![_+-]))+|(?:utc|gmt)(?:[+-]\d\d?(?::[0-5]\d)?)?(?![\p{L}\d])`,
  clock: String.raw`\d{1,2}(?:[:.]\d\d)? ?(?:[ap]\.?m|o'?clock)(?!\p{L})|\d{1,2}:\d\d`,
  /** The 50/30/20 beside "prizes". */
  shares: String.raw`(?<=\b(?:${PRIZES})(?: of)?\W{1,3})(?:${SHARES.join('|')}|${SHARE})|${SHARES[0] ?? ''}(?= (?:${PRIZES})\b(?!\W*\d+ ?[%/]))`,
  // In "5/10 min 200" and "ante 2 min 200", the number is not one of minutes.
  duration: String.raw`(?<!/ ?)(?!(?<=\bante )\d+ min (?!levels?|turns?))(?:${DURATION})`,
  // A space ends a number, unless what follows could not stand alone, as in "1 000".
  amount: String.raw`${IN_KANJI}|(?:(?<!\.)\.)?\d+(?:[.,']\d+| 000(?!\d))*(?:(?: ?(?:[km]|mil|mio)|b)(?!\p{L}))?`,
  slash: String.raw`[/⁄∕]`,
  /** It may be a minus sign, where a `pause` is only ever punctuation or the stroke between two blinds. */
  dash: String.raw`${DASH}(?! )${BEFORE_NUMBER}`,
  pause: `${DASH}${BEFORE_NUMBER}`,
  mention: String.raw`@(?:\p{L}(?:[\p{L}\p{M}\d.-]*[\p{L}\p{M}\d])?)?`,
  word: String.raw`\p{L}[\p{L}\p{M}]*(?:'\p{L}+)?`,
  dressing: `${EMOJI_NAME}|${EMOJI}|${MARK}|${DASH}`,
  other: '.',
};

export type TokenKind = keyof typeof KINDS;

export interface Token {
  kind: TokenKind;
  /** In lower case. */
  text: string;
  /** With whatever it touches, for a question to quote: the "o" of "5/1o" would tell nobody much. */
  quote: string;
  /** Whose way of writing numbers it has. */
  writer: Words;
}

const KIND_NAMES = Object.keys(KINDS) as TokenKind[];
const TOKEN = new RegExp(KIND_NAMES.map((kind) => `(?<${kind}>${KINDS[kind]})`).join('|'), 'gsu');
const OUTER_MARKS = new RegExp(String.raw`^(?:(?!\.\d)${MARK})+|${MARK}+$`, 'gu');
/** "1 500", and that of "750/1 500", but not what follows the blinds in "5/10 200-1000", nor "ante 5 120s turns". */
const SPACED_THOUSANDS =
  /(?:(?<![\d.,:'h]|\/ ?)|(?<=\d{3} ?\/ ?)(?=\d\d? ))[1-9]\d{0,2}(?: \d{3})+(?!\d| ?s(?:ec(?:ond)?s?)?\b)/g;
const MAX_QUOTE_LENGTH = 30;

/** One spelling for what keyboards, phones and chat clients write in many. */
export function plainText(typed: string): string {
  return (
    typed
      // Narrow spaces are how typographers group thousands.
      .replace(/(?<=\d)[\u2009\u202f](?=\d{3}(?!\d))/g, "'")
      // Normalising would turn 10² into 102.
      .replace(/\p{No}/gu, ' $& ')
      .normalize('NFKC')
      .replace(/\p{Default_Ignorable_Code_Point}/gu, '')
      .replaceAll('’', "'")
      // What a Japanese keyboard gives for the keys / - . and the comma.
      .replace(/(?<=\d\s*|\d[k万千]\s*)・(?=\s*\d)/gi, '/')
      .replace(/(?<=[a-z\d])ー(?=[a-z\d])/gi, '-')
      .replace(/(?<=\d)。(?=\d)/g, '.')
      .replace(/(?<=\d)、(?=000)/g, ',')
      .replace(/\s+/g, ' ')
      .trim()
      .toLowerCase()
  );
}

/** Cuts `plainText` into pieces, and drops the marks and emoji that it is dressed in. */
export function tokensOf(plain: string, writer: Words = ENGLISH): Token[] {
  // Those who write a decimal comma also part thousands with a space.
  const text = writer.number(0.5).includes(',')
    ? plain.replace(SPACED_THOUSANDS, (digits) => digits.replaceAll(' ', "'"))
    : plain;
  return [...text.matchAll(TOKEN)].flatMap(({ 0: piece, index, groups = {} }) => {
    const kind = KIND_NAMES.find((name) => groups[name] !== undefined) ?? 'other';
    return kind === 'dressing'
      ? []
      : { kind, text: piece, quote: quoteAt(text, index, piece.length), writer };
  });
}

function quoteAt(text: string, index: number, length: number): string {
  const end = `${text} `.indexOf(' ', index + length);
  const characters = Array.from(text.slice(text.lastIndexOf(' ', index) + 1, end).replace(OUTER_MARKS, ''));
  return characters.slice(0, MAX_QUOTE_LENGTH).join('') + (characters.length > MAX_QUOTE_LENGTH ? '…' : '');
}
