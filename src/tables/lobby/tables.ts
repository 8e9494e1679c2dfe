import { Injectable } from '@nestjs/common';
import { isHost, memberIdsOf, openTable, publicView, type TableOpening } from '../../engine/index.js';
import type { Member } from '../../identity/index.js';
import { languageOf, say } from '../../language/index.js';
import {
  Clock,
  Database,
  Ids,
  lockNames,
  Log,
  Problem,
  Settings,
  type Queryable,
  type Transaction,
} from '../../platform/index.js';
import {
  feltPath,
  type CreatedTable,
  type CreateTableRequest,
  type TableSummary,
} from '../../protocol/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { TableAccess } from '../access/table-access.js';
import { sharedLocaleOf, TableLanguages, type LanguageWish } from '../hosting/table-languages.js';
import { House } from '../house/house.js';
import { checkStakesAllowed, endWithinHours, outsideHours } from '../house/rules.js';
import { PlayerNames } from '../player-names.js';
import { TableStore } from '../table-store.js';
import type { StoredTable } from '../writing/commit.js';
import { problemOf } from '../writing/refusal-problem.js';
import { logOpening } from '../writing/table-life.js';
import { TableWriter, type Outcome } from '../writing/table-writer.js';
import { checkLeagueMode, linkToLeague } from './league-link.js';
import { openingBlindsOf } from './opening-blinds.js';
import { openingOf } from './table-options.js';

const MAX_OPEN_TABLES_PER_MEMBER = 50;
const MAX_LISTED_TABLES = 100;

/** More work for the transaction that opens a table. If it throws, no table is opened. */
type Alongside = (tx: Transaction, tableId: string) => Promise<void>;

/** Opening, finding and closing tables. */
@Injectable()
export class Tables {
  constructor(
    private readonly store: TableStore,
    private readonly access: TableAccess,
    private readonly writer: TableWriter,
    private readonly names: PlayerNames,
    private readonly languages: TableLanguages,
    private readonly securityLog: SecurityLog,
    private readonly settings: Settings,
    private readonly db: Database,
    private readonly clock: Clock,
    private readonly ids: Ids,
    private readonly house: House,
    private readonly log: Log,
  ) {}

  /** Seats nobody but bots. */
  async create(
    host: Member,
    request: CreateTableRequest & LanguageWish,
    alongside?: Alongside,
  ): Promise<CreatedTable> {
    if (!this.settings.rateLimits) return this.open(host, request, alongside);
    return this.open(host, request, async (tx, tableId) => {
      await this.checkTableLimit(tx, host);
      await alongside?.(tx, tableId);
    });
  }

  /** The same, however many the host has open. */
  async open(
    host: Member,
    request: CreateTableRequest & LanguageWish,
    alongside?: Alongside,
  ): Promise<CreatedTable> {
    const { conversationId, visibility, leagueId } = request;
    const { opening, askedEndMs } = await this.check(host, request);
    const id = this.ids.uuid();
    const createdAt = new Date(opening.atMs);
    const stored = { id, org: host.org, conversationId, visibility, createdAt, table: openTable(opening) };
    const followsLeague = leagueId !== undefined && request.language === undefined;
    const locale = followsLeague ? null : sharedLocaleOf(host, request);
    const save = (db: Queryable): Promise<void> => this.store.open(stored, opening, askedEndMs, locale, db);
    if (!alongside && leagueId === undefined) await save(this.db);
    else {
      await this.db.transaction(async (tx) => {
        await save(tx);
        await alongside?.(tx, id);
        if (leagueId !== undefined) await linkToLeague(tx, host, id, leagueId);
      });
    }
    logOpening(this.log, stored);
    return { tableId: id, url: this.urlOf(id) };
  }

  /** Gives what `open` would open, or throws what it would refuse the options with. */
  async check(
    host: Member,
    request: CreateTableRequest,
  ): Promise<{ opening: TableOpening; askedEndMs: number | null }> {
    if (request.leagueId !== undefined) checkLeagueMode(request.mode);
    const terms = openingOf(request, host.id, this.clock.nowMs());
    const rules = await this.house.rulesOf(host.org);
    checkStakesAllowed(rules, terms.rules);
    const askedEndMs = terms.endsAtMs ?? null;
    const endsAtMs = endWithinHours(rules, terms.start?.atMs ?? terms.atMs, askedEndMs) ?? undefined;
    if (terms.rules.slow && endsAtMs !== terms.endsAtMs) throw outsideHours(rules.hours, 'slowGame');
    return { opening: { ...terms, endsAtMs }, askedEndMs };
  }

  /** The open tables that a member may see, newest first. However many there are, the member's own are among them. */
  async openTo(member: Member, conversationId: string | null = null): Promise<TableSummary[]> {
    return this.summarise(await this.store.openTo(member, MAX_LISTED_TABLES, conversationId));
  }

  /** Checks nobody's access: it is for the table's own conversation. */
  async summary(tableId: string): Promise<TableSummary | undefined> {
    const stored = await this.store.load(tableId);
    return stored && (await this.summarise([stored]))[0];
  }

  /** In the order of the ids. */
  async summaries(tableIds: string[]): Promise<TableSummary[]> {
    return this.summarise(await this.store.loadAll(tableIds));
  }

  /** The present hand is finished, and then everyone is cashed out. Closing again changes nothing. */
  async close(member: Member, tableId: string): Promise<void> {
    const intent = { type: 'close', by: member.id } as const;
    if (member.roles.includes('admin')) {
      await this.access.requireInOrganization(member, tableId);
      await this.securityLog.record(member, 'close_table', { tableId }, async () =>
        refuseAtPlayingTable(await this.writer.write(tableId, () => intent)),
      );
      return;
    }
    await this.access.require(member, tableId);
    const outcome = await this.writer.writeFor(member, tableId, (table) =>
      isHost(table, member.id) ? intent : null,
    );
    refuseAtPlayingTable(outcome);
    if (!isHost(outcome.table, member.id)) throw new Problem(403, 'not_host', say('refusal.host.close'));
  }

  /** The count includes the table that the transaction is opening. */
  private async checkTableLimit(tx: Queryable, host: Member): Promise<void> {
    const limit = MAX_OPEN_TABLES_PER_MEMBER;
    await lockNames(tx, `tables of ${host.id}`);
    if ((await this.store.countOpenedBy(tx, host)) <= limit) return;
    throw new Problem(429, 'too_many_tables', say('refusal.tooManyTables', { limit }), { limit });
  }

  private async summarise(tables: StoredTable[]): Promise<TableSummary[]> {
    const nameOf = await this.names.of(tables.flatMap(({ table }) => memberIdsOf(table)));
    const ids = tables.map(({ id }) => id);
    const openings = await openingBlindsOf(this.db, ids);
    const localeOf = await this.languages.of(ids);
    return tables.map(({ id, conversationId, createdAt, table }) => {
      const view = publicView(table, nameOf);
      const { status, rules, hostId, seats, heldChairs, name, startsAt, endsAt, waitingList, tournament } =
        view;
      const opening = openings.get(id);
      const unchanged = opening?.smallBlind === rules.smallBlind && opening.bigBlind === rules.bigBlind;
      return {
        tableId: id,
        name,
        url: this.urlOf(id),
        conversationId,
        language: languageOf(localeOf(id)),
        locale: localeOf(id),
        status,
        rules,
        openingBlinds: tournament || unchanged ? undefined : opening,
        hostId,
        hostName: nameOf(hostId),
        players: seats.map(({ memberId, name, stack, bot }) => ({ memberId, name, stack, bot })),
        heldChairs,
        startsAt,
        endsAt,
        waiting: waitingList?.length,
        tournament,
        createdAt: createdAt.toISOString(),
      };
    });
  }

  private urlOf(tableId: string): string {
    return this.settings.publicUrl + feltPath(tableId);
  }
}

function refuseAtPlayingTable(outcome: Outcome): void {
  if (!outcome.ok && outcome.refusal?.code === 'ask_the_tournament') throw problemOf(outcome.refusal);
}
