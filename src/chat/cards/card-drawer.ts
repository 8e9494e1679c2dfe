import assert from 'node:assert';
import { Injectable } from '@nestjs/common';
import { formatOf } from '../../engine/index.js';
import { Members } from '../../identity/index.js';
import type { Words } from '../../language/index.js';
import {
  sayName,
  type CardResult,
  type Standing,
  type TableCard,
  type TableSummary,
} from '../../protocol/index.js';
import { SeatStore } from '../../seats/index.js';
import { Tables, TableStore } from '../../tables/index.js';
import { Standings } from '../../tournaments/index.js';
import { LeagueNotes } from '../leagues/league-notes.js';
import { commaList, wordsOf } from '../wording/index.js';
import { fieldCard, MAX_NAMED } from './field-card.js';
import { streetLine } from './hand-lines.js';
import { named, tableCard } from './table-card.js';

const MAX_NAMED_AS_PLAYING = 30;

function playedText(t: Words, results: CardResult[]): string {
  const names = results.map(({ name }) => sayName(t, name)).sort((a, b) => a.localeCompare(b, t.language));
  return names.length > MAX_NAMED_AS_PLAYING
    ? t('card.note.howManyPlayed', { count: names.length })
    : t('card.note.whoPlayed', { names: commaList(t, names) });
}

/** Reads all that a card shows, as it is now. */
@Injectable()
export class CardDrawer {
  constructor(
    private readonly tables: Tables,
    private readonly store: TableStore,
    private readonly standings: Standings,
    private readonly seats: SeatStore,
    private readonly members: Members,
    private readonly league: LeagueNotes,
  ) {}

  /** In the table's language, unless it is for one `reader` alone. */
  async draw(tableId: string, reader?: Words): Promise<TableCard> {
    const table = await this.tables.summary(tableId);
    assert(table, `the card of table ${tableId} has no table`);
    const t = reader ?? wordsOf(table);
    const { notes, consenting } = await this.league.of({ ...table, locale: t.locale });
    const card = await this.drawGame(t, table, consenting);
    return {
      ...card,
      players: card.players.map((player) => named(t, player)),
      results: card.results?.map((result) => named(t, result)) ?? null,
      notes: [...card.notes, ...notes],
    };
  }

  private async drawGame(t: Words, table: TableSummary, consenting: string[]): Promise<TableCard> {
    const { tableId, tournament } = table;
    if (tournament?.field) {
      const namesNobody = tournament.stage === 'registering' && tournament.entries > MAX_NAMED;
      return fieldCard(t, table, tournament, tournament.field, namesNobody ? [] : await this.best(tableId));
    }
    const hasResults = table.status === 'closed' && formatOf(table).ownStacks;
    const results = hasResults ? await this.cashResults(tableId) : [];
    // The whole conversation reads this, so it ranks nobody's loss unless they have agreed to that.
    const shown = results.filter(({ memberId, net }) => net >= 0 || consenting.includes(memberId));
    const card = tableCard(t, table, shown);
    return shown.length === results.length
      ? card
      : { ...card, notes: [...card.notes, playedText(t, results)] };
  }

  async street(card: TableCard): Promise<string | undefined> {
    const stored = await this.store.load(card.tableId);
    return stored && streetLine(wordsOf(card), stored.table);
  }

  private async best(tournamentId: string): Promise<Standing[]> {
    const stored = await this.store.load(tournamentId);
    assert(stored, 'a table is never deleted');
    return (await this.standings.page(stored, { limit: MAX_NAMED })).rows;
  }

  private async cashResults(tableId: string): Promise<CardResult[]> {
    const results = await this.seats.results(tableId);
    const nameOf = await this.members.names(results.map(({ memberId }) => memberId));
    return results.map(({ memberId, boughtIn, cashedOut }) => ({
      memberId,
      name: nameOf(memberId),
      boughtIn,
      cashedOut,
      net: cashedOut - boughtIn,
    }));
  }
}
