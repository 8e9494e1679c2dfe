import type { Words } from '../../language/index.js';
import {
  MAX_SEATS,
  sayName,
  type CardResult,
  type FieldView,
  type Standing,
  type TableCard,
  type TableSummary,
  type TournamentView,
} from '../../protocol/index.js';
import { fieldTerms } from '../wording/index.js';
import { PODIUM, tableCard } from './table-card.js';

/** A card names everyone only while they would fit at one table. */
export const MAX_NAMED = MAX_SEATS;

/** For a tournament of many tables. `best` is the top of its standings, so the card does not grow with the field. */
export function fieldCard(
  t: Words,
  table: TableSummary,
  tournament: TournamentView,
  field: FieldView,
  best: Standing[],
): TableCard {
  const { stage, entry, entries } = tournament;
  const plain = tableCard(t, table, []);
  const card = { ...plain, details: [plain.details, ...fieldTerms(t, field, 'alone')].join(' · ') };
  if (table.status !== 'closed') {
    const playing = best.filter(({ place }) => place === null);
    const named =
      field.remaining > MAX_NAMED ? [] : playing.map(({ memberId, name }) => ({ memberId, name }));
    const [level = '', ...prizes] = card.notes;
    return {
      ...card,
      players: named.sort((a, b) => a.name.localeCompare(b.name, t.language)),
      notes:
        stage === 'running'
          ? [[level, ...phaseOf(t, field)].join(' · '), ...leaders(t, playing), ...prizes]
          : card.notes,
    };
  }
  if (stage === 'cancelled') return card;
  if (entries <= MAX_NAMED) return { ...card, results: best.flatMap((row) => resultOf(row, entry)) };
  return {
    ...card,
    results: best.flatMap((row) => resultOf(row, entry)).filter(({ place = 0 }) => place <= PODIUM),
    notes: [
      field.pool > 0
        ? t('card.note.paidFieldOver', { entries, paid: field.paidPlaces })
        : t('card.note.freeFieldOver', { entries }),
    ],
    buttons: ['watch'],
  };
}

function phaseOf(t: Words, { registrationOpen, handForHand, break: rest }: FieldView): string[] {
  return [
    registrationOpen && t('card.phase.lateEntry'),
    handForHand && t('card.phase.handForHand'),
    rest !== null && t('card.phase.break'),
  ].filter((phase) => phase !== false);
}

/** Nobody leads while the best stacks are all the same, as at the start. */
function leaders(t: Words, playing: Standing[]): string[] {
  if (playing.every(({ stack }) => stack === playing[0]?.stack)) return [];
  const named = playing.slice(0, PODIUM).map(({ name, stack }) => `${sayName(t, name)} ${t.number(stack)}`);
  return [t('card.note.chipLeaders', { players: named.join(' · ') })];
}

function resultOf({ memberId, name, place, prize, bounties }: Standing, entry: number): CardResult[] {
  const cashedOut = prize + bounties;
  return place === null
    ? []
    : [{ memberId, name, boughtIn: entry, cashedOut, net: cashedOut - entry, place }];
}
