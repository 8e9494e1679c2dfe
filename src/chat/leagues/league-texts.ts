import { DateTime } from 'luxon';
import type { Language, Words } from '../../language/index.js';
import type { League, News } from '../../leagues/index.js';
import {
  sayName,
  saySchedule,
  sayScore,
  TABLE_DEFAULTS,
  type Board,
  type LeagueDetails,
  type LeagueGame,
  type LeagueRow,
  type LeagueSeason,
} from '../../protocol/index.js';
import { dayOf } from '../commands/texts/local-times.js';
import { languageName } from '../commands/reading/language-words.js';
import { paragraph } from '../commands/replies.js';
import { stakesText } from '../wording/index.js';

const MAX_CHAMPIONS_NAMED = 10;

type Season = Pick<LeagueSeason, 'number' | 'champions'>;

export function pointsText(t: Words, board: Board, points: number): string {
  return board === 'cash'
    ? t('club.score.bigBlinds', { count: Math.abs(points), signed: sayScore(t, board, points) })
    : t('club.score.points', { points });
}

/** "1st Ada: 12 points" */
export function rowText(t: Words, board: Board, { rank, name, points }: LeagueRow): string {
  return t('club.standings.row', {
    place: t('common.ordinal', { place: rank }),
    name: sayName(t, name),
    score: pointsText(t, board, points),
  });
}

/** "Champion of season 2: Ada (tournaments).", or nothing if it has none to name. */
export function championsText(t: Words, { number, champions }: Season): string[] {
  const titles = champions
    .slice(0, MAX_CHAMPIONS_NAMED)
    .map(({ name, board }) => t('club.champion.ofBoard', { name: sayName(t, name), board }));
  if (titles.length === 0) return [];
  return [t('club.champion.ofSeason', { count: titles.length, season: number, names: t.list(titles) })];
}

export function seasonOverText(t: Words, { name, endedAt }: League, season: Season): string {
  const news = endedAt
    ? t('club.post.ended', { name })
    : t('club.post.seasonOver', { season: season.number, name });
  return paragraph(news, ...championsText(t, season));
}

export function missedText(
  t: Words,
  { name, schedule }: League,
  { startsAt, refusal }: News & { type: 'gameMissed' },
): string {
  const day = dayOf(DateTime.fromJSDate(startsAt, { zone: schedule?.zone ?? 'utc' }));
  return paragraph(t('club.post.missed', { name, day }), refusal?.(t) ?? t('club.post.wasDown'));
}

/** What a league plays, and when. */
export function playsText(t: Words, { name, table, schedule, ended }: LeagueDetails): string {
  if (ended) return t('club.about.ended', { name });
  const games = gamesText(t, table);
  if (!schedule) return t('club.about.unscheduled', { name, games });
  const values = { name, games, schedule: saySchedule(t, schedule) };
  return schedule.minutes
    ? t('club.about.scheduledWithLength', { ...values, minutes: schedule.minutes })
    : t('club.about.scheduled', values);
}

function gamesText(t: Words, table: LeagueGame): string {
  const { mode, game: variant = 'holdem', entry = TABLE_DEFAULTS.entry } = table;
  if (mode === 'cash') return t('club.about.games.cash', { variant, stakes: stakesText(t, table) });
  return entry === 0
    ? t('club.about.games.free', { variant })
    : t('club.about.games.paid', { variant, entry });
}

export function languageText(t: Words, language: Language): string {
  return t('club.about.language', { language: languageName(t, language) });
}

export function lossesText(t: Words, ranksLosses: boolean): string {
  return t(ranksLosses ? 'club.about.ranksLosses' : 'club.about.hidesLosses');
}
