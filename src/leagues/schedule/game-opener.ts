import { Injectable } from '@nestjs/common';
import { Members } from '../../identity/index.js';
import { say } from '../../language/index.js';
import { LimitStore } from '../../limits/index.js';
import { Gate, Problem, type Transaction } from '../../platform/index.js';
import type { CreateTableRequest } from '../../protocol/index.js';
import { TableAccess, Tables } from '../../tables/index.js';
import { LeagueStore, Overtaken, type League } from '../league-store.js';
import { Roster } from '../roster.js';
import { DateStore } from './date-store.js';

/** The request that opens one of a league's games, at once or for a set time. */
export function requestOf(league: League, startsAtMs?: number): CreateTableRequest {
  const { id: leagueId, conversationId, visibility, game } = league;
  const own = { name: league.name, ...game, conversationId, visibility, leagueId };
  if (startsAtMs === undefined) return { ...own, reminderMinutes: undefined };
  const minutes = league.schedule?.minutes;
  const endsAt = minutes === undefined ? undefined : new Date(startsAtMs + minutes * 60_000).toISOString();
  return { ...own, startsAt: new Date(startsAtMs).toISOString(), endsAt };
}

/** Opens the game of one date. */
@Injectable()
export class GameOpener {
  constructor(
    private readonly leagues: LeagueStore,
    private readonly dates: DateStore,
    private readonly roster: Roster,
    private readonly tables: Tables,
    private readonly access: TableAccess,
    private readonly members: Members,
    private readonly limits: LimitStore,
    private readonly gate: Gate,
  ) {}

  /** Throws `Overtaken`, or a `Problem` if such a game may not be opened. */
  async open(league: League, date: string, startsAtMs: number): Promise<void> {
    const [organizer] = await this.roster.organizers(league.id);
    const host = organizer && (await this.members.byId(organizer.memberId));
    if (!host) throw new Problem(409, 'no_organizer', say('refusal.league.notOpened.no_organizer'));
    const invite = await this.invitationOfRegulars(league);
    await this.tables.open(host, requestOf(league, startsAtMs), async (tx, tableId) => {
      await this.gate.check(tx);
      await this.leagues.holdUnchanged(tx, league);
      if (!(await this.dates.claim(tx, [league.id, date], tableId))) throw new Overtaken();
      await invite(tx, tableId);
    });
  }

  /** For the transaction that opens a game. Its guests are whom a game reminds. */
  async invitationOfRegulars({
    id,
    org,
  }: League): Promise<(tx: Transaction, tableId: string) => Promise<void>> {
    const regulars = await this.members.inOrganization(org, await this.roster.regulars(id));
    const resting = await this.limits.onBreak(regulars);
    const guests = regulars.filter((memberId) => !resting.includes(memberId));
    return (tx, tableId) => this.access.letIn(tx, tableId, guests);
  }
}
