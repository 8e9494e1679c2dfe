import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import type { Response } from 'express';
import { Caller, type Member } from '../identity/index.js';
import { Answers, sendDownload, Wanted } from '../platform/index.js';
import {
  DealProof,
  GameSummary,
  HandExportQuery,
  HandList,
  HandListQuery,
  HandNumber,
  PastHand,
} from '../protocol/index.js';
import { TableAccess, TableId } from '../tables/index.js';
import { HandHistory } from './hand-history.js';

const TEXT_TYPE = 'text/plain; charset=utf-8';

const Hand = (): ParameterDecorator => Param('handNumber', { schema: HandNumber });

@Controller('v1/tables/:tableId')
export class HistoryController {
  constructor(
    private readonly history: HandHistory,
    private readonly access: TableAccess,
  ) {}

  @Get('hands')
  @Answers(200, HandList, "Finished hands, newest first. Of a tournament of many tables, the caller's own")
  list(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Query({ schema: HandListQuery }) query: HandListQuery,
    @Wanted() wanted: AbortSignal,
  ): Promise<HandList> {
    return this.history.list(member, tableId, query.cursor, wanted);
  }

  @Get('hands.phhs')
  @Answers(200, 'Every finished hand as PHH, with ???? for cards that the caller did not see')
  async phhs(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Query({ schema: HandExportQuery }) { hands }: HandExportQuery,
    @Wanted() wanted: AbortSignal,
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.history.phhs(member, tableId, hands, wanted);
    await sendDownload(response, await this.fileName(member, tableId, 'hands', 'phhs'), TEXT_TYPE, text);
  }

  @Get('hands/:handNumber.phh')
  @Answers(200, 'One finished hand as PHH')
  async phh(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Hand() handNumber: number,
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.history.phh(member, tableId, handNumber);
    const name = await this.fileName(member, tableId, `hand-${handNumber}`, 'phh');
    response.attachment(name).type(TEXT_TYPE).send(text);
  }

  @Get('hands.txt')
  @Answers(200, "Every finished hand in PokerStars' text format, with only the cards that the caller saw")
  async allPokerStars(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Query({ schema: HandExportQuery }) { hands }: HandExportQuery,
    @Wanted() wanted: AbortSignal,
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.history.allPokerStars(member, tableId, hands, wanted);
    await sendDownload(response, await this.fileName(member, tableId, 'hands', 'txt'), TEXT_TYPE, text);
  }

  @Get('hands/:handNumber.txt')
  @Answers(200, "One finished hand in PokerStars' text format")
  async pokerStars(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Hand() handNumber: number,
    @Res() response: Response,
  ): Promise<void> {
    const text = await this.history.pokerStars(member, tableId, handNumber);
    const name = await this.fileName(member, tableId, `hand-${handNumber}`, 'txt');
    response.attachment(name).type(TEXT_TYPE).send(text);
  }

  @Get('hands/:handNumber')
  @Answers(200, PastHand, 'One finished hand, as the caller could see it')
  hand(@Caller() member: Member, @TableId() tableId: string, @Hand() handNumber: number): Promise<PastHand> {
    return this.history.hand(member, tableId, handNumber);
  }

  @Get('hands/:handNumber/proof')
  @Answers(
    200,
    DealProof,
    "What the caller needs to check the cards that they saw against the deal's commitment",
  )
  proof(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Hand() handNumber: number,
  ): Promise<DealProof> {
    return this.history.proof(member, tableId, handNumber);
  }

  @Get('summary')
  @Answers(200, GameSummary, "Each player's result, and their stacks over the game")
  summary(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Wanted() wanted: AbortSignal,
  ): Promise<GameSummary> {
    return this.history.summary(member, tableId, wanted);
  }

  /** It has the day on which the table opened, and enough of its id to tell that day's tables apart. */
  private async fileName(member: Member, tableId: string, what: string, ending: string): Promise<string> {
    const { createdAt } = await this.access.requireToWatch(member, tableId);
    return `breakroom-${what}-${createdAt.toISOString().slice(0, 10)}-${tableId.slice(0, 8)}.${ending}`;
  }
}
