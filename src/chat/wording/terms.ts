import type { Words } from '../../language/index.js';
import {
  MAX_ENTRIES,
  sayPace,
  TABLE_DEFAULTS,
  type FieldView,
  type TableRules,
} from '../../protocol/index.js';

/** A term stands `alone` on a card, as "Ante 5", and `inList` in a sentence, as "ante 5". */
export type TermForm = 'alone' | 'inList';

/** What sets a table's play apart from the usual. */
export function ruleTerms(t: Words, rules: TableRules, form: TermForm): string[] {
  const { mode, ante, anteKind, allowStraddle, actionSeconds, timeBankSeconds = 0, bombPotEvery } = rules;
  const usualSeconds =
    mode === 'practice' ? TABLE_DEFAULTS.actionSecondsAgainstBots : TABLE_DEFAULTS.actionSeconds;
  return [
    // A tournament's ante goes with its level.
    ante > 0 && mode !== 'tournament' && anteText(t, ante, anteKind, form),
    allowStraddle && t(`card.term.${form}.straddles`),
    rules.allowRunItTwice === true && t(`card.term.${form}.runItTwice`),
    bombPotEvery !== undefined && t(`card.term.${form}.bombPots`, { hands: bombPotEvery }),
    sayPace(t, rules) ?? (actionSeconds !== usualSeconds && t('card.term.turns', { seconds: actionSeconds })),
    timeBankSeconds > 0 && t('card.term.timeBank', { seconds: timeBankSeconds }),
  ].filter((term) => term !== false);
}

export function anteText(t: Words, ante: number, kind: TableRules['anteKind'], form: TermForm): string {
  return t(`card.term.${form}.ante`, { ante, kind });
}

/** What sets a tournament of many tables apart from the usual. */
export function fieldTerms(t: Words, field: FieldView, form: TermForm): string[] {
  const { maxEntries, lateLevels, reEntries, bounty } = field;
  return [
    maxEntries < MAX_ENTRIES && t(`card.term.${form}.maxEntries`, { entries: maxEntries }),
    bounty > 0 && t(`card.term.${form}.bounty`, { bounty }),
    lateLevels > 0 && t(`card.term.${form}.lateEntry`, { levels: lateLevels }),
    reEntries > 0 && t('card.term.reEntries', { count: reEntries }),
  ].filter((term) => term !== false);
}

/** "10 min" */
export function levelText(t: Words, seconds: number): string {
  return seconds % 60 === 0 || seconds > 600
    ? t('card.levelLength.minutes', { minutes: Math.round(seconds / 60) })
    : t('card.levelLength.seconds', { seconds });
}

/** "6 seats, ante 5, paused". `Intl` has no such list: even its shortest has an "and" in German and Spanish. */
export function termList(t: Words, [first = '', ...rest]: readonly string[]): string {
  return rest.reduce((terms, next) => t('card.term.followedBy', { terms, next }), first);
}

/** "Ann, Bo, Cy" */
export function commaList(t: Words, items: readonly string[]): string {
  return t.list(items, { type: 'conjunction', style: 'narrow' });
}
