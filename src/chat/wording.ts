import {
  extrasInWords,
  formatChips,
  formatNet,
  MAX_ENTRIES,
  ordinal,
  paceText,
  TABLE_DEFAULTS,
  type CardResult,
  type FieldView,
  type TableRules,
  type TableSummary,
} from '../protocol/index.js';
import type { Blinds } from './commands/reading/stakes.js';

export function stakesText({ smallBlind, bigBlind }: Blinds): string {
  return `${formatChips(smallBlind)}/${formatChips(bigBlind)}`;
}

/** "5/10 table", to follow "the" or "a", with its name if it has one. */
export function gameText(table: Pick<TableSummary, 'rules' | 'tournament' | 'name'>): string {
  return kindText(table) + (table.name === undefined ? '' : ` “${table.name}”`);
}

function kindText({ rules, tournament }: Pick<TableSummary, 'rules' | 'tournament'>): string {
  const game = omahaText(rules);
  if (tournament?.entry === 0) return `free ${game}tournament`;
  if (tournament) return `${formatChips(tournament.entry)}-chip ${game}tournament`;
  return `${rules.slow ? 'slow ' : ''}${stakesText(rules)} ${game}${rules.mode === 'practice' ? 'practice table' : 'table'}`;
}

/** To stand before "table" or "tournament". Hold'em goes without saying. */
export function omahaText({ game }: Pick<TableRules, 'game'>): string {
  return game === 'omaha' ? 'Omaha ' : '';
}

export function variantText({ game }: Pick<TableRules, 'game'>): string {
  return game === 'omaha' ? 'pot-limit Omaha' : "no-limit hold'em";
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What sets a table's play apart from the usual. */
export function ruleTerms(rules: TableRules): string[] {
  const { mode, ante, anteKind, allowStraddle, actionSeconds, timeBankSeconds = 0 } = rules;
  const usualSeconds =
    mode === 'practice' ? TABLE_DEFAULTS.actionSecondsAgainstBots : TABLE_DEFAULTS.actionSeconds;
  return [
    // A tournament's ante goes with its level.
    ante > 0 && mode !== 'tournament' && anteText(ante, anteKind),
    allowStraddle && 'straddles allowed',
    ...extrasInWords(rules),
    paceText(rules) ?? (actionSeconds !== usualSeconds && `${actionSeconds}-second turns`),
    timeBankSeconds > 0 && `${timeBankSeconds}-second time bank`,
  ].filter((term) => term !== false);
}

function anteText(ante: number, kind: TableRules['anteKind']): string {
  return `${kind === 'bigBlind' ? 'big blind ' : ''}ante ${formatChips(ante)}`;
}

/** What sets a tournament of many tables apart from the usual. */
export function fieldTerms({ maxEntries, lateLevels, reEntries, bounty }: FieldView): string[] {
  return [
    maxEntries < MAX_ENTRIES && `up to ${formatChips(maxEntries)} entries`,
    bounty > 0 && `bounty ${formatChips(bounty)}`,
    lateLevels > 0 && `late entry for ${counted(lateLevels, 'level')}`,
    reEntries > 0 && counted(reEntries, 're-entry', 're-entries'),
  ].filter((term) => term !== false);
}

export function levelText(seconds: number): string {
  return seconds % 60 === 0 || seconds > 600 ? `${Math.round(seconds / 60)} min` : `${seconds} s`;
}

/** "10 minutes", of a wait that is not yet over. */
export function minutesText(ms: number): string {
  const count = Math.round(ms / 60_000);
  return count > 1 ? `${count} minutes` : 'a minute';
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${formatChips(count)} ${count === 1 ? noun : plural}`;
}

/** For platforms that have no tables: "Ada: +250 (in 1,000, out 1,250)", or "1st Ada: wins 200". */
export function resultText({ name, boughtIn, cashedOut, net, place }: CardResult): string {
  if (place !== undefined)
    return `${ordinal(place)} ${name}${cashedOut > 0 ? `: wins ${formatChips(cashedOut)}` : ''}`;
  return `${name}: ${formatNet(net)} (in ${formatChips(boughtIn)}, out ${formatChips(cashedOut)})`;
}
