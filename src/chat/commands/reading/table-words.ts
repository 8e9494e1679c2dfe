import { MAX_CHIPS, MAX_SEATS } from '../../../protocol/index.js';
import { phrase, type Phrase } from './phrase.js';
import { ask } from './question.js';
import { chipsOf } from './stakes.js';
import { isMinutes, isUpTo } from './time-words.js';
import { PRIZES, type Token } from './tokens.js';

export interface Size {
  count: number;
  inBigBlinds: boolean;
}

/** A table's chips and company, beyond its blinds and seats. */
export interface TableFacts {
  ante?: number;
  /** Without its amount, it is as large as the big blind. */
  anteKind?: 'bigBlind';
  allowStraddle?: boolean;
  minBuyIn?: Size;
  maxBuyIn?: Size;
  startingStack?: Size;
  payouts?: number[];
  visibility?: 'invited' | 'organization';
}

const say = phrase<TableFacts & { mode?: 'tournament' }>;

const BUY_IN = ['buyins?', 'buy ins?'];
const STACK = ['starting stacks?|chips', 'stacks?'];
const BIG_ANTE = ['bb|bba ante', 'big blind ante'];
const EVERYONE = 'everyone|everybody|anyone|all|company|organi[sz]ation';
const STROKE = '<slash|dash|pause>';
// A label takes the number after it. That is safe, since a label that is left without one is not understood.
const NO_NUMBER = '(?!<amount>|of$).*';
const NO_STROKE = '(?!<slash>|<dash>).*';

function sizeOf(token: Token, inBigBlinds: boolean): Size {
  const count = chipsOf(token);
  return count >= 1 && count <= MAX_CHIPS
    ? { count, inBigBlinds }
    : ask('command.table.unplayableAmount', { typed: token.quote });
}

/** The phrase with `#` in big blinds, and then in chips. */
function sized(pattern: string, meaning: (...sizes: Size[]) => TableFacts | undefined): Phrase<TableFacts>[] {
  const [taken = '', ahead = '(?!<slash>).*'] = pattern.split(' ? ');
  const read =
    (inBigBlinds: boolean) =>
    (...values: Token[]): TableFacts | undefined =>
      meaning(...values.filter(({ kind }) => kind === 'amount').map((amount) => sizeOf(amount, inBigBlinds)));
  const unit = '<amount> bbs?';
  return [
    // "40bb-100bb" and "40-100bb"
    ...[taken.replaceAll('#', unit), taken.replace(/#(?!.*#)/, unit).replace('#', '<amount>')].flatMap(
      (steps) => [
        say(`${steps} ? ante`, (...values) =>
          !steps.endsWith(unit) || values.at(-1)?.quote.includes('bb')
            ? undefined
            : ask('command.table.bbUnitOrAnte', { typed: 'bb', asUnit: '100bb', asAnte: 'big blind ante' }),
        ),
        say(`${steps} ? ${ahead}`, read(true)),
      ],
    ),
    say(`${taken.replaceAll('#', '<amount>')} ? ${ahead}`, read(false)),
  ];
}

function payoutsOf({ text }: Token): TableFacts & { mode: 'tournament' } {
  const payouts = (text.match(/\d+/g) ?? []).map(Number);
  const falls = payouts.every((share, index) => share > 0 && share <= (payouts[index - 1] ?? share));
  if (!falls || payouts.reduce((sum, share) => sum + share) !== 100)
    ask('command.table.prizesAddUp', { example: 'prizes 50/30/20' });
  if (payouts.length > MAX_SEATS) ask('command.table.tooManyPrizes', { max: MAX_SEATS });
  return { mode: 'tournament', payouts };
}

const ante = (amount: Token): TableFacts => ({ ante: chipsOf(amount) });
const bigAnte = (amount: Token): TableFacts => ({ ...ante(amount), anteKind: 'bigBlind' });
const range = (minBuyIn: Size, maxBuyIn: Size): TableFacts => ({ minBuyIn, maxBuyIn });
const stack = (startingStack: Size): TableFacts => ({ startingStack });

export const TABLE_WORDS: Phrase<TableFacts>[] = [
  say('no antes?', { ante: 0 }),
  ...[...BIG_ANTE, 'bba'].flatMap((label) => [
    say(`${label} of <amount>`, bigAnte),
    say(`${label} <amount> ? ${NO_STROKE}`, bigAnte),
    say(label, { anteKind: 'bigBlind' }),
  ]),
  say('antes? of <amount>', ante),
  say(`antes? <amount> ? ${NO_STROKE}`, ante),
  say(`<amount> antes? ? ${NO_NUMBER}`, ante),
  say('antes?', () => ask('command.table.howMuchAnte', { command: '/poker 5/10 ante 2' })),

  say('no|without straddles?|straddling', { allowStraddle: false }),
  say('straddles?|straddling off', { allowStraddle: false }),
  say('allow straddles?|straddling', { allowStraddle: true }),
  say('straddles?|straddling allowed|on ? (?!mon|tue|wed|thu|fri|sat|sun).*', { allowStraddle: true }),
  say('straddles?|straddling', { allowStraddle: true }),

  ...BUY_IN.flatMap((label) => [
    ...['', ' of|from|between'].flatMap((before) =>
      [STROKE, 'to'].flatMap((stroke) => sized(`${label}${before} # ${stroke} #`, range)),
    ),
    ...sized(`${label} between # and #`, range),
    ...sized(`# <dash|pause> # ${label} ? (?!<amount>|of$|from$|between$|min|max).*`, range),
    say(`${label} ? min|max|minimum|maximum`, {}),
    ...sized(`min|minimum ${label} #`, (minBuyIn) => ({ minBuyIn })),
    ...sized(`max|maximum ${label} #`, (maxBuyIn) => ({ maxBuyIn })),
  ]),
  say('max|maximum <amount> ? (?!players?$|people$|bbs?$).*', (amount) =>
    isUpTo(amount, MAX_SEATS)
      ? ask('command.table.seatsOrBuyIn', {
          count: chipsOf(amount),
          asSeats: `${amount.text}max`,
          asBuyIn: `max buy-in ${amount.text}`,
        })
      : undefined,
  ),
  ...sized('min|minimum #', (minBuyIn) => ({ minBuyIn })),
  ...sized('max|maximum # ? (?!players?$|people$|<slash>).*', (maxBuyIn) => ({ maxBuyIn })),

  ...STACK.flatMap((label) => [
    say(`<amount> ${label} <amount>`, (before, after) =>
      !isMinutes(before) && chipsOf(before) > chipsOf(after)
        ? ask('command.table.whichStack', {
            first: before.quote,
            second: after.quote,
            example: 'entry 100 stack 5000',
          })
        : undefined,
    ),
    ...sized(`${label} of #`, stack),
    ...sized(`${label} #`, stack),
    ...sized(`# ${label} ? ${NO_NUMBER}`, stack),
  ]),

  say(`${PRIZES} <shares>`, payoutsOf),
  say(`${PRIZES} of <shares>`, payoutsOf),
  say(`<shares> ${PRIZES}`, payoutsOf),
  say('winner takes? all', { mode: 'tournament', payouts: [100] }),
  say(PRIZES, () => ask('command.table.prizesInPercent', { example: 'prizes 50/30/20' })),

  say(`open|visible to ${EVERYONE}`, { visibility: 'organization' }),
  say('open|visible to the company|organi[sz]ation', { visibility: 'organization' }),
  say('public', { visibility: 'organization' }),
  say('invite|invitation|invited only', { visibility: 'invited' }),
  say('private', { visibility: 'invited' }),
];
