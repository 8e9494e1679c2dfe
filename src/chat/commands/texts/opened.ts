import { DateTime } from 'luxon';
import type { Words } from '../../../language/index.js';
import type { TableSummary } from '../../../protocol/index.js';
import { anteText, fieldTerms, gameText, levelText, ruleTerms, termList } from '../../wording/index.js';
import type { Game } from '../game.js';
import { clockAt, dayOf } from './local-times.js';
import { languageName } from '../reading/language-words.js';
import type { Times } from '../times.js';

/** What a command was taken to mean: "You have opened the 5/10 table: 6 seats, starting in 1 hour 30 minutes." */
export function openedText(t: Words, table: TableSummary, game: Game, ownZone?: string): string {
  const { speed, levelSeconds, breakEverySeconds } = game;
  const { bots = table.players.filter(({ bot }) => bot).length } = game;
  const field = table.tournament?.field;
  const seats = table.rules.chairs;
  const terms = [
    speed === 'turbo' && t('command.opened.term.turbo'),
    levelSeconds && t('command.opened.term.levels', { length: levelText(t, levelSeconds) }),
    field ? t('command.opened.term.seatsPerTable', { seats }) : t('command.opened.term.seats', { seats }),
    ...(field ? fieldTerms(t, field, 'inList') : []),
    ...ruleTerms(t, table.rules, 'inList'),
    ...askedTerms(t, table, game),
    breakEverySeconds === 0 && t('command.opened.term.noBreaks'),
    bots > 0 && t('command.opened.term.bots', { bots }),
    ...timeTerms(t, table, game, ownZone),
  ].filter((term) => typeof term === 'string');
  return t('command.opened.summary', { gameLabel: gameText(t, table), terms: termList(t, terms) });
}

function askedTerms(
  t: Words,
  { rules, tournament }: TableSummary,
  game: Game,
): (string | false | 0 | undefined)[] {
  const shares = game.payouts?.map((share) => t.number(share)).join('/');
  return [
    tournament && game.ante && anteText(t, game.ante, rules.anteKind, 'inList'),
    (game.minBuyIn ?? game.maxBuyIn) &&
      t('command.opened.term.buyIn', { min: rules.minBuyIn, max: rules.maxBuyIn }),
    game.startingStack && t('command.opened.term.startingStack', { chips: game.startingStack }),
    shares && t('command.opened.term.prizes', { shares }),
    game.language && t('command.opened.term.language', { language: languageName(t, game.language) }),
    game.visibility === 'organization' && t('command.opened.term.public'),
    game.visibility === 'invited' && t('command.opened.term.private'),
  ];
}

/** A game's times in the way that they were asked for. The organization's hours may have set or changed its end. */
export function timeTerms(t: Words, table: TableSummary, asked: Times, ownZone = 'UTC'): string[] {
  const { startsAt, endsAt } = table;
  const { startsInMs, lastsMs } = asked;
  const local = (atMs: number): DateTime => {
    const time = DateTime.fromMillis(atMs, { zone: asked.zone ?? ownZone });
    return time.isValid ? time : DateTime.fromMillis(atMs, { zone: 'UTC' });
  };
  const from = local(startsAt ?? Date.parse(table.createdAt));
  const zone = from.toFormat('z');
  const terms = [];
  if (startsAt)
    terms.push(
      startsInMs
        ? t('command.opened.term.startsIn', { wait: spanText(t, 'afterIn', startsInMs) })
        : t('command.opened.term.startsOn', { day: dayOf(from), time: clockAt(from), zone }),
    );
  if (!endsAt) return terms;
  if (lastsMs && Math.abs(endsAt - from.toMillis() - lastsMs) < 60_000)
    return [...terms, t('command.opened.term.lasts', { length: spanText(t, 'afterFor', lastsMs) })];
  const end = local(endsAt);
  const until = end.hasSame(from, 'day')
    ? t('command.opened.term.until', { time: clockAt(end) })
    : t('command.opened.term.untilDay', { day: dayOf(end), time: clockAt(end) });
  return [...terms, startsAt && !startsInMs ? until : t('command.opened.term.withZone', { until, zone })];
}

/** "1 hour 30 minutes". German inflects it by the word before it. */
function spanText(t: Words, form: 'afterIn' | 'afterFor', ms: number): string {
  const minutes = Math.round(ms / 60_000);
  const parts = [
    ['days', Math.floor(minutes / 1440)],
    ['hours', Math.floor(minutes / 60) % 24],
    ['minutes', minutes % 60],
  ] as const;
  return t.list(
    parts.flatMap(([unit, count]) => (count > 0 ? t(`command.opened.${form}.${unit}`, { count }) : [])),
    { type: 'unit', style: 'narrow' },
  );
}
