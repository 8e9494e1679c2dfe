import { Body, Controller, Get, HttpCode, Post, Put, Query } from '@nestjs/common';
import { Caller, type Member } from '../identity/index.js';
import { say } from '../language/index.js';
import { Answers, Problem } from '../platform/index.js';
import {
  AnnouncementRequest,
  CoHostsRequest,
  OwnEntry,
  StandingsPage,
  StandingsQuery,
  TournamentDetails,
} from '../protocol/index.js';
import { GameNight, TableAccess, TableId, TableTalk, type StoredTable } from '../tables/index.js';
import { Standings } from './standings.js';

const STATUS_OF_REFUSED_LINE: Record<string, number> = {
  invalid_request: 400,
  muted: 403,
  not_host: 403,
  not_found: 404,
  talking_too_fast: 429,
};

@Controller('v1/tournaments/:tableId')
export class TournamentsController {
  constructor(
    private readonly access: TableAccess,
    private readonly standings: Standings,
    private readonly night: GameNight,
    private readonly talk: TableTalk,
  ) {}

  @Get()
  @Answers(200, TournamentDetails, 'Its stage, prizes, tables and schedule')
  async details(@Caller() member: Member, @TableId() id: string): Promise<TournamentDetails> {
    return this.standings.details(await this.tournament(member, id));
  }

  @Get('me')
  @Answers(200, OwnEntry, 'Where the caller sits, or where they finished')
  async own(@Caller() member: Member, @TableId() id: string): Promise<OwnEntry> {
    return this.standings.own(await this.tournament(member, id), member.id);
  }

  @Get('standings')
  @Answers(200, StandingsPage, 'A row for each entry, best first')
  async page(
    @Caller() member: Member,
    @TableId() id: string,
    @Query({ schema: StandingsQuery }) query: StandingsQuery,
  ): Promise<StandingsPage> {
    return this.standings.page(await this.tournament(member, id), query);
  }

  @Put('co-hosts')
  @HttpCode(202)
  @Answers(202, 'These members may now give the orders of the host, and no others')
  async nameCoHosts(
    @Caller() member: Member,
    @TableId() id: string,
    @Body({ schema: CoHostsRequest }) { memberIds }: CoHostsRequest,
  ): Promise<void> {
    await this.tournament(member, id);
    await this.night.order(member, id, { type: 'nameCoHosts', memberIds });
  }

  @Post('announcements')
  @HttpCode(202)
  @Answers(202, 'The line goes to everyone who watches the tournament')
  async announce(
    @Caller() member: Member,
    @TableId() id: string,
    @Body({ schema: AnnouncementRequest }) { text }: AnnouncementRequest,
  ): Promise<void> {
    await this.tournament(member, id);
    const refused = await this.talk.say(member, id, text);
    if (refused)
      throw new Problem(STATUS_OF_REFUSED_LINE[refused.code] ?? 409, refused.code, refused.wording);
  }

  private async tournament(member: Member, id: string): Promise<StoredTable> {
    const stored = await this.access.findToWatch(member, id);
    if (stored && (stored.table.field ?? stored.table.tournament)) return stored;
    throw new Problem(404, 'not_found', say('refusal.noSuchTournament'));
  }
}
