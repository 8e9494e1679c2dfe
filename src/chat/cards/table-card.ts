import type { Words } from '../../language/index.js';
import {
  awaitsStart,
  MAX_SEATS,
  sayName,
  type CardButton,
  type CardResult,
  type TableCard,
  type TableSummary,
  type TournamentView,
} from '../../protocol/index.js';
import { anteText, levelText, resultText, ruleTerms, stakesText, termList } from '../wording/index.js';

/** A long game can have seen any number of people, and platforms limit a message's size. */
const MAX_RESULTS = 50;
export const PODIUM = 3;

/** Stacks are left out: they change with every bet, and platforms allow few edits. */
export function tableCard(t: Words, table: TableSummary, cashResults: CardResult[]): TableCard {
  const { tableId, status, rules, name, hostName, players, tournament } = table;
  const kind = kindOf(t, table);
  const details = [
    ...(name === undefined ? [] : [kind]),
    t('card.details.host', { host: sayName(t, hostName) }),
    ...priceOf(t, table),
    ...ruleTerms(t, rules, 'alone'),
  ];
  const heading = { tableId, status, title: name ?? kind, details: details.join(' · '), locale: t.locale };
  if (status === 'closed') {
    const results = tournament ? placings(tournament) : cashResults;
    const unlisted = results.length - MAX_RESULTS;
    return {
      ...heading,
      standing: ending(t, table, results),
      players: [],
      notes: unlisted > 0 ? [t('card.note.resultsLeftOut', { count: unlisted })] : [],
      startsAt: null,
      buttons: [],
      results: results.slice(0, MAX_RESULTS),
    };
  }
  return {
    ...heading,
    standing: seating(t, table),
    players: players.map(({ memberId, name }) => ({ memberId, name })),
    notes: tournament ? tournamentNotes(t, table, tournament) : [],
    startsAt: table.startsAt ?? null,
    endsAt: table.endsAt,
    buttons: buttonsOf(table),
    results: null,
  };
}

export function named<Person extends { name: string }>(t: Words, person: Person): Person {
  return { ...person, name: sayName(t, person.name) };
}

function kindOf(t: Words, { rules, tournament }: TableSummary): string {
  const variant = rules.game ?? 'holdem';
  if (tournament) return t('card.title.tournament', { variant });
  const mode = rules.mode === 'practice' ? 'practice' : 'cash';
  return t(`card.title.${rules.slow ? 'slow' : 'live'}.${mode}`, { variant, stakes: stakesText(t, rules) });
}

function priceOf(t: Words, { rules, tournament }: TableSummary): string[] {
  if (!tournament) return [t('card.details.buyIn', { min: rules.minBuyIn, max: rules.maxBuyIn })];
  const { entry, startingStack } = tournament;
  return [
    entry > 0 ? t('card.details.entry', { entry }) : t('card.details.freeEntry'),
    t('card.details.startingStack', { stack: startingStack }),
  ];
}

/** "10 of 10 seats taken, 2 waiting, paused" */
export function seating(t: Words, table: TableSummary): string {
  const { status, waiting } = table;
  return termList(t, [
    ...headcount(t, table),
    ...(waiting ? [t('card.standing.term.waitingList', { count: waiting })] : []),
    ...(status === 'paused' ? [t('card.standing.term.paused')] : []),
  ]);
}

function headcount(t: Words, { players, rules: { chairs: seats }, tournament }: TableSummary): string[] {
  if (tournament?.stage === 'running') {
    const { remaining = players.length, tables = 1 } = tournament.field ?? {};
    const left = { remaining, entries: tournament.entries };
    return [
      tables > 1
        ? t('card.standing.playersLeftAtTables', { ...left, tables })
        : t('card.standing.playersLeft', left),
    ];
  }
  if (tournament?.field) return [t('card.standing.entries', { entries: tournament.entries })];
  if (players.length > 0) return [t('card.standing.seatsTaken', { taken: players.length, seats })];
  return [t('card.standing.empty'), ...(seats < MAX_SEATS ? [t('card.standing.term.seats', { seats })] : [])];
}

function buttonsOf(table: TableSummary): CardButton[] {
  // Join stays on a running tournament: it is also how an entrant gets back to their seat.
  const count = table.tournament?.field ? table.tournament.entries : table.players.length;
  return awaitsStart(table) && count >= 2 ? ['join', 'watch', 'start'] : ['join', 'watch'];
}

function tournamentNotes(t: Words, { rules, startsAt }: TableSummary, tournament: TournamentView): string[] {
  const { stage, level, levelSeconds, prizes, field } = tournament;
  const ante = rules.ante > 0 ? [anteText(t, rules.ante, 'each', 'inList')] : [];
  const blinds = termList(t, [stakesText(t, rules), ...ante]);
  const paid = prizes
    .slice(0, field && PODIUM)
    .flatMap((prize, index) => (prize > 0 ? t('card.note.prizeForPlace', { place: index + 1, prize }) : []));
  if (field && field.pool > 0 && field.paidPlaces > PODIUM)
    paid.push(t('card.note.placesPaid', { count: field.paidPlaces }));
  const out =
    tournament.entries > MAX_SEATS ? [] : placings(tournament).map((each) => resultText(t, named(t, each)));
  const rising = startsAt === undefined ? 'card.note.blindsRiseOnceHostStarts' : 'card.note.blindsRise';
  return [
    stage === 'running'
      ? t('card.note.level', { level, blinds })
      : t(rising, { blinds, length: levelText(t, levelSeconds) }),
    ...(paid.length > 0 ? [t('card.note.prizes', { prizes: paid.join(' · ') })] : []),
    ...(out.length > 0 ? [t('card.note.knockedOut', { players: out.join(' · ') })] : []),
  ];
}

function placings({ places, entry }: TournamentView): CardResult[] {
  return places.map(({ memberId, name, place, prize }) => ({
    memberId,
    name,
    boughtIn: entry,
    cashedOut: prize,
    net: prize - entry,
    place,
  }));
}

function ending(t: Words, { tournament }: TableSummary, results: CardResult[]): string {
  if (!tournament) return t(results.length > 0 ? 'card.standing.closed' : 'card.standing.closedUnplayed');
  if (tournament.stage !== 'cancelled') return t('card.standing.over');
  return t(tournament.entry > 0 ? 'card.standing.cancelledAndRefunded' : 'card.standing.cancelled');
}
