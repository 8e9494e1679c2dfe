import type { PokerGame, TableRules, TableSummary } from '../../../src/protocol/index.js';
import { formatStakes } from './amounts.js';
import { t } from './language/current.js';

const SIX_DAYS_MS = 6 * 86_400_000;

export function gameNames(): Record<PokerGame, string> {
  return { holdem: t('page.game.holdem'), omaha: t('poker.game.omaha') };
}

/** A tournament's blinds rise, so it goes by its entry, which is its only buy-in. */
export function tableName(
  rules: Pick<TableRules, 'mode' | 'game' | 'smallBlind' | 'bigBlind' | 'minBuyIn' | 'slow'>,
): string {
  const { mode, game = 'holdem', minBuyIn: entry } = rules;
  if (mode !== 'tournament')
    return t(`page.tableName.${rules.slow ? 'slow' : mode}`, { blinds: formatStakes(rules), game });
  return entry > 0
    ? t('page.tableName.tournament', { entry, game })
    : t('page.tableName.freeTournament', { game });
}

export function gameName({ name, rules }: Pick<TableSummary, 'name' | 'rules'>): string {
  return name ?? tableName(rules);
}

/** For old rows: whoever played before the host changed the stakes knew the table by its first name. */
export function lastingName({ name, rules, openingBlinds }: TableSummary): string {
  if (name !== undefined || !openingBlinds) return gameName({ name, rules });
  return t('page.tableName.laterBlinds', {
    name: tableName({ ...rules, ...openingBlinds }),
    blinds: formatStakes(rules),
  });
}

/** `45 s`, `10 min` or `2 h 30 min` */
export function formatSpan(seconds: number): string {
  const counts = [
    ['hours', Math.floor(seconds / 3600)],
    ['minutes', Math.floor(seconds / 60) % 60],
    ['seconds', seconds % 60],
  ] as const;
  return counts
    .flatMap(([unit, count]) => (count > 0 ? t(`page.short.${unit}`, { count }) : []))
    .join('\u00a0');
}

export function formatWhen(time: string | number): string {
  return t.date(new Date(time).getTime(), { dateStyle: 'medium', timeStyle: 'short' });
}

export function formatTime(timeMs: number): string {
  return t.date(timeMs, { timeStyle: 'short' });
}

/** A time alone if it is today, or else with its date. For `{today, select, true {at {when}} other {on {when}}}`. */
export function moment(timeMs: number): { today: boolean; when: string } {
  const today = new Date(timeMs).toDateString() === new Date().toDateString();
  return { today, when: today ? formatTime(timeMs) : formatWhen(timeMs) };
}

/** "Mon 11:00", of a deadline that is hours or days away. */
export function formatDue(timeMs: number): string {
  return timeMs - Date.now() < SIX_DAYS_MS
    ? t.date(timeMs, { weekday: 'short', hour: 'numeric', minute: '2-digit' })
    : formatWhen(timeMs);
}
