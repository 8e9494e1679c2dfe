import { Body, Controller, Delete, Get, HttpCode, Param, Post, Put } from '@nestjs/common';
import { Caller, type Member } from '../../identity/index.js';
import { languageOf } from '../../language/index.js';
import { Accepted, Answers } from '../../platform/index.js';
import {
  GameTimes,
  GuestList,
  HostRequest,
  Id,
  StakesRequest,
  TableLanguage,
  TalkList,
} from '../../protocol/index.js';
import { GuestLists } from '../access/guest-lists.js';
import { TableAccess } from '../access/table-access.js';
import { TableId } from '../access/table-id.js';
import { TalkStore } from '../talk/talk-store.js';
import { GameNight } from './game-night.js';
import { TableLanguages } from './table-languages.js';
import { Timetable } from './timetable.js';

@Controller('v1/tables/:tableId')
export class GameNightController {
  constructor(
    private readonly night: GameNight,
    private readonly access: TableAccess,
    private readonly talk: TalkStore,
    private readonly timetable: Timetable,
    private readonly lists: GuestLists,
    private readonly languages: TableLanguages,
  ) {}

  @Post('start')
  @HttpCode(202)
  @Answers(202, 'The tournament, or a table with a start time, has begun')
  start(@Caller() member: Member, @TableId() tableId: string): Promise<void> {
    return this.night.order(member, tableId, { type: 'start' });
  }

  @Post('pause')
  @HttpCode(202)
  @Answers(202, 'The hand is finished, and then no other is dealt')
  pause(@Caller() member: Member, @TableId() tableId: string): Promise<void> {
    return this.night.order(member, tableId, { type: 'pause' });
  }

  @Post('resume')
  @HttpCode(202)
  @Answers(202, 'Dealing goes on')
  resume(@Caller() member: Member, @TableId() tableId: string): Promise<void> {
    return this.night.order(member, tableId, { type: 'resume' });
  }

  @Put('stakes')
  @HttpCode(202)
  @Answers(202, 'The stakes hold from the next hand')
  changeStakes(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Body({ schema: StakesRequest }) stakes: StakesRequest,
  ): Promise<void> {
    return this.night.order(member, tableId, { type: 'changeStakes', stakes });
  }

  @Put('times')
  @HttpCode(202)
  @Answers(202, 'The game starts and ends at the new times')
  move(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Body({ schema: GameTimes }) times: GameTimes,
  ): Promise<void> {
    return this.timetable.moveAsHost(member, tableId, times);
  }

  @Get('language')
  @Answers(200, TableLanguage, "The language of the game's card in chat")
  async language(@Caller() member: Member, @TableId() tableId: string): Promise<TableLanguage> {
    return { language: languageOf(await this.languages.seenBy(member, tableId)) };
  }

  @Put('language')
  @HttpCode(202)
  @Answers(202, 'The card is drawn again in that language')
  changeLanguage(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Body({ schema: TableLanguage }) { language }: TableLanguage,
    @Accepted() accepted: string[],
  ): Promise<void> {
    return this.languages.change(member, tableId, { language, accepted });
  }

  @Post('players/:memberId/sit-out')
  @HttpCode(202)
  @Answers(202, 'The player sits out from the next hand')
  sitOut(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Param('memberId', { schema: Id }) memberId: string,
  ): Promise<void> {
    return this.night.order(member, tableId, { type: 'sitOut', memberId });
  }

  @Delete('players/:memberId')
  @HttpCode(202)
  @Answers(202, 'The player is cashed out once their hand is over')
  remove(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Param('memberId', { schema: Id }) memberId: string,
  ): Promise<void> {
    return this.night.order(member, tableId, { type: 'remove', memberId });
  }

  @Delete('invitations/:memberId')
  @HttpCode(202)
  @Answers(202, 'The member may no longer see the table')
  withdrawInvitation(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Param('memberId', { schema: Id }) memberId: string,
  ): Promise<void> {
    return this.night.order(member, tableId, { type: 'withdrawInvitation', memberId });
  }

  @Put('host')
  @HttpCode(202)
  @Answers(202, 'That player is now the host')
  handOver(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Body({ schema: HostRequest }) { memberId }: HostRequest,
  ): Promise<void> {
    return this.night.order(member, tableId, { type: 'handOver', memberId });
  }

  @Post('waiting-list')
  @HttpCode(204)
  @Answers(204, 'The caller is on the waiting list')
  joinWaitingList(@Caller() member: Member, @TableId() tableId: string): Promise<void> {
    return this.night.joinWaitingList(member, tableId);
  }

  @Delete('waiting-list/me')
  @HttpCode(204)
  @Answers(204, 'The caller no longer waits for a chair')
  leaveWaitingList(@Caller() member: Member, @TableId() tableId: string): Promise<void> {
    return this.night.leaveWaitingList(member, tableId);
  }

  @Get('guests')
  @Answers(200, GuestList, 'Who plays, and who else has been invited or has looked in from the card')
  async guests(@Caller() member: Member, @TableId() tableId: string): Promise<GuestList> {
    return this.lists.of(await this.access.requireToWatch(member, tableId));
  }

  @Get('talk')
  @Answers(200, TalkList, 'The latest table talk, oldest first')
  async lines(@Caller() member: Member, @TableId() tableId: string): Promise<TalkList> {
    const { table } = await this.access.requireToWatch(member, tableId);
    return { lines: await this.talk.between(tableId, 0, table.seq) };
  }
}
