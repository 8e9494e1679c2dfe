import type { FieldView, OwnEntry, TournamentView } from '../../../../src/protocol/index.js';
import { shortChips } from '../../shared/amounts.js';
import { t } from '../../shared/language/current.js';

export type Fact = [label: string, value: string];

/** How an entry that is out has done. Its place can still fall while others may enter. */
export function outcomeOf({ place, prize, bounties }: OwnEntry, { entries, field }: TournamentView): string {
  const won = prize > 0 ? (bounties > 0 ? 'both' : 'prize') : bounties > 0 ? 'bounties' : 'nothing';
  const key = field?.registrationOpen ? 'field.own.outSoFar' : 'field.own.finished';
  return t(key, { place: place ?? entries, entries, won, prize, bounties });
}

/** Whether the prizes were shared by stacks. Someone who wins by playing gets the whole first prize. */
export function wasSharedOut({ stage, places, prizes }: TournamentView): boolean {
  return stage === 'finished' && (places[0]?.prize ?? 0) !== (prizes[0] ?? 0);
}

/** How the field stands. A free tournament has no prizes to tell of. */
export function factsOf(tournament: TournamentView, field: FieldView): Fact[] {
  const { stage, entries, startingStack } = tournament;
  const { remaining, averageStack, pool, paidPlaces, nextPrize } = field;
  if (stage === 'running') {
    const next =
      nextPrize && `${shortChips(nextPrize.prize)} · ${t('common.ordinal', { place: nextPrize.place })}`;
    return [
      [t('field.fact.playersLeft'), t('field.fact.leftOfEntries', { left: remaining, entries })],
      [t('field.fact.averageStack'), shortChips(averageStack)],
      pool > 0 && next ? [t('field.fact.nextPrize'), next] : [t('field.fact.tables'), t.number(field.tables)],
    ];
  }
  const size: Fact = [t('field.fact.entries'), t.number(entries)];
  if (pool === 0) return [size, [t('field.fact.startingStack'), shortChips(startingStack)]];
  const paid: Fact = wasSharedOut(tournament)
    ? [t('field.fact.endedLabel'), t('field.fact.endedEarly')]
    : [t('field.fact.placesPaid'), t.number(paidPlaces)];
  return [size, [t('field.fact.prizePool'), shortChips(pool)], paid];
}

/** What a change to the field means to someone at a table. */
export function newsOf(before: FieldView, after: FieldView): string | null {
  if (after.break && !before.break) return t('field.news.break');
  if (after.handForHand && !before.handForHand) {
    return t('field.news.handForHand');
  }
  return before.registrationOpen && !after.registrationOpen && before.tables > 0 && after.tables > 0
    ? t('field.news.registrationClosed')
    : null;
}
