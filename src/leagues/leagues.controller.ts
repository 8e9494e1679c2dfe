import { Body, Controller, Get, HttpCode, Param, Patch, Post, Put, Query, Req, Res } from '@nestjs/common';
import type { Request, Response } from 'express';
import { Caller, type Member } from '../identity/index.js';
import { Accepted, Answers, Wanted, wordsForRequest } from '../platform/index.js';
import {
  BoardQuery,
  ChangeDateRequest,
  ChangeLeagueRequest,
  CreatedLeague,
  CreatedTable,
  CreateLeagueRequest,
  EndSeasonRequest,
  Id,
  LeagueChoices,
  LeagueDate,
  LeagueDetails,
  LeagueList,
  LeagueRace,
  LeagueStandings,
  LeagueStandingsQuery,
} from '../protocol/index.js';
import type { League } from './league-store.js';
import { leagueNotFound, Leagues } from './leagues.js';
import { Organizing } from './organizing.js';
import { LeagueBoards } from './standings/league-boards.js';

@Controller('v1/leagues')
export class LeaguesController {
  constructor(
    private readonly leagues: Leagues,
    private readonly organizing: Organizing,
    private readonly boards: LeagueBoards,
  ) {}

  @Post()
  @Answers(201, CreatedLeague, 'The new league, which the caller organizes')
  async create(
    @Caller() member: Member,
    @Body({ schema: CreateLeagueRequest }) request: CreateLeagueRequest,
    @Accepted() accepted: string[],
  ): Promise<CreatedLeague> {
    const { id } = await this.organizing.found(member, { ...request, accepted });
    return { leagueId: id, url: this.leagues.urlOf(id) };
  }

  @Get()
  @Answers(200, LeagueList, 'The leagues that the caller may see')
  async list(@Caller() member: Member): Promise<LeagueList> {
    return { leagues: await this.leagues.list(member) };
  }

  @Get(':leagueId')
  @Answers(200, LeagueDetails, 'Its schedule, next dates, organizers and seasons')
  async details(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Req() request: Request,
  ): Promise<LeagueDetails> {
    return this.leagues.details(member, await this.league(member, id), wordsForRequest(request));
  }

  @Patch(':leagueId')
  @HttpCode(204)
  @Answers(204, 'It is changed. A game that is open follows a new schedule')
  async change(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Body({ schema: ChangeLeagueRequest }) request: ChangeLeagueRequest,
    @Accepted() accepted: string[],
  ): Promise<void> {
    await this.organizing.change(member, await this.league(member, id), { ...request, accepted });
  }

  @Put(':leagueId/dates/:date')
  @HttpCode(204)
  @Answers(204, 'The date is skipped, moved or put back')
  async changeDate(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Param('date', { schema: LeagueDate.shape.date }) date: string,
    @Body({ schema: ChangeDateRequest }) request: ChangeDateRequest,
  ): Promise<void> {
    await this.organizing.changeDate(member, await this.league(member, id), date, request);
  }

  @Post(':leagueId/end-season')
  @HttpCode(204)
  @Answers(204, 'The season has its champions, and the next has begun')
  async endSeason(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Body({ schema: EndSeasonRequest }) { season }: EndSeasonRequest,
  ): Promise<void> {
    await this.organizing.endSeason(member, await this.league(member, id), season);
  }

  @Post(':leagueId/end')
  @HttpCode(204)
  @Answers(204, 'The league opens no more games, and stays readable')
  async end(@Caller() member: Member, @Param('leagueId') id: string): Promise<void> {
    await this.organizing.end(member, await this.league(member, id));
  }

  @Post(':leagueId/games')
  @Answers(201, CreatedTable, "A game with the league's options, which the caller hosts")
  async openGame(@Caller() member: Member, @Param('leagueId') id: string): Promise<CreatedTable> {
    return this.leagues.openGame(member, await this.league(member, id));
  }

  @Patch(':leagueId/me')
  @HttpCode(204)
  @Answers(204, 'The caller has joined or left, and is hidden or shown')
  async choose(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Body({ schema: LeagueChoices }) choices: LeagueChoices,
  ): Promise<void> {
    await this.leagues.choose(member, await this.league(member, id), choices);
  }

  @Get(':leagueId/standings')
  @Answers(200, LeagueStandings, 'One board of one season, best first')
  async standings(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Query({ schema: LeagueStandingsQuery }) query: LeagueStandingsQuery,
    @Wanted() wanted: AbortSignal,
  ): Promise<LeagueStandings> {
    return this.boards.page(await this.league(member, id), member, query, wanted);
  }

  @Get(':leagueId/standings.csv')
  @Answers(200, 'The same rows, unpaged, as CSV in UTF-8')
  async csv(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Query({ schema: BoardQuery }) query: BoardQuery,
    @Wanted() wanted: AbortSignal,
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.boards.csv(await this.league(member, id), query, wanted);
    response.attachment(`breakroom-standings-${query.board}.csv`).send(text);
  }

  @Get(':leagueId/race')
  @Answers(200, LeagueRace, "The leaders' scores after each game of a season")
  async race(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Query({ schema: BoardQuery }) query: BoardQuery,
    @Wanted() wanted: AbortSignal,
  ): Promise<LeagueRace> {
    return this.boards.race(await this.league(member, id), query, wanted);
  }

  @Get(':leagueId/calendar.ics')
  @Answers(200, 'The games to come, as iCalendar')
  async calendar(
    @Caller() member: Member,
    @Param('leagueId') id: string,
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.leagues.calendar(await this.league(member, id));
    response.attachment('breakroom-league.ics').send(text);
  }

  private league(member: Member, text: string): Promise<League> {
    const id = Id.safeParse(text);
    if (!id.success) throw leagueNotFound();
    return this.leagues.require(member, id.data);
  }
}
