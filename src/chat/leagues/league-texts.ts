import { DateTime } from 'luxon';
import type { Wording } from '../../language/index.js';
import type { League } from '../../leagues/index.js';
import { ENGLISH } from '../../platform/index.js';
import {
  formatChips,
  ordinal,
  scoreText,
  TABLE_DEFAULTS,
  type Board,
  type LeagueGame,
  type LeagueRow,
  type LeagueSeason,
} from '../../protocol/index.js';
import { counted, omahaText, stakesText } from '../wording.js';

const names = new Intl.ListFormat('en');

export const BOARD_TITLES: Record<Board, string> = { tournaments: 'Tournaments', cash: 'Cash games' };

export function pointsText(board: Board, points: number): string {
  return board === 'cash' ? `${scoreText(board, points)} big blinds` : counted(points, 'point');
}

/** "1st Ada: 12 points" */
export function rowText(board: Board, { rank, name, points }: LeagueRow): string {
  return `${ordinal(rank)} ${name}: ${pointsText(board, points)}`;
}

/** "Champion of season 2: Ada (tournaments).", or nothing if it has none to name. */
export function championsText({ number, champions }: Pick<LeagueSeason, 'number' | 'champions'>): string[] {
  const titles = champions
    .slice(0, 10)
    .map(({ name, board }) => `${name} (${BOARD_TITLES[board].toLowerCase()})`);
  if (titles.length === 0) return [];
  return [`${titles.length > 1 ? 'Champions' : 'Champion'} of season ${number}: ${names.format(titles)}.`];
}

export function seasonOverText(
  { name, endedAt }: League,
  season: Pick<LeagueSeason, 'number' | 'champions'>,
): string {
  const news = endedAt ? `“${name}” has ended.` : `Season ${season.number} of “${name}” is over.`;
  return [news, ...championsText(season)].join(' ');
}

export function missedText({ name, schedule }: League, startsAt: Date, refusal: Wording | null): string {
  const day = DateTime.fromJSDate(startsAt, { zone: schedule?.zone ?? 'utc' }).toFormat('cccc d LLLL', {
    locale: 'en',
  });
  const cause = refusal?.(ENGLISH) ?? 'Breakroom was down until too long after its start.';
  return `“${name}” had no game on ${day}, since it could not be opened. ${cause}`;
}

export function gamesText(game: LeagueGame): string {
  const { mode, entry = TABLE_DEFAULTS.entry } = game;
  if (mode === 'cash') return `${stakesText(game)} ${omahaText(game)}cash games`;
  return `${entry === 0 ? 'free' : `${formatChips(entry)}-chip`} ${omahaText(game)}tournaments`;
}

export function lossesText(ranksLosses: boolean): string {
  return ranksLosses
    ? 'This league ranks losses: its cash standings list those who join even while they are down.'
    : 'Its standings never list someone who is down.';
}
