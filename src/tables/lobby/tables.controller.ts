import { Body, Controller, Get, Header, HttpCode, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Caller, type Member } from '../../identity/index.js';
import { Accepted, Answers } from '../../platform/index.js';
import {
  CreatedTable,
  CreateTableRequest,
  InviteRequest,
  OwnAccess,
  TableFrame,
  TableList,
  WithdrawnInvitations,
} from '../../protocol/index.js';
import { Invitations } from '../access/invitations.js';
import { TableAccess } from '../access/table-access.js';
import { TableId } from '../access/table-id.js';
import { TableFrames } from '../table-frames.js';
import { Tables } from './tables.js';

@Controller('v1/tables')
export class TablesController {
  constructor(
    private readonly tables: Tables,
    private readonly access: TableAccess,
    private readonly invitations: Invitations,
    private readonly frames: TableFrames,
  ) {}

  @Post()
  @Answers(201, CreatedTable, 'The new table, with nobody seated')
  async create(
    @Caller() member: Member,
    @Body({ schema: CreateTableRequest }) request: CreateTableRequest,
    @Accepted() accepted: string[],
    @Req() { body }: Request,
  ): Promise<CreatedTable> {
    const created = await this.tables.create(member, { ...request, accepted });
    const ignored = Object.keys(body as object).filter(
      (key) => !Object.hasOwn(CreateTableRequest.shape, key),
    );
    return ignored.length > 0 ? { ...created, ignored } : created;
  }

  @Get()
  @Answers(200, TableList, 'The open tables that the caller may see, newest first')
  async list(@Caller() member: Member): Promise<TableList> {
    return { tables: await this.tables.openTo(member) };
  }

  @Get(':tableId')
  @Header('Content-Type', 'application/json')
  @Answers(200, TableFrame, "The caller's frame, without events")
  async frame(@Caller() member: Member, @TableId() tableId: string): Promise<string> {
    const { table } = await this.access.requireToWatch(member, tableId);
    const frameFor = await this.frames.of(tableId, { table, events: [] });
    return frameFor(member.id);
  }

  @Get(':tableId/access')
  @Answers(200, OwnAccess, 'Whether the caller sees the table only as an admin')
  async ownAccess(@Caller() member: Member, @TableId() tableId: string): Promise<OwnAccess> {
    if (await this.access.find(member, tableId)) return { onlyLooking: false };
    await this.access.requireToWatch(member, tableId);
    return { onlyLooking: true };
  }

  @Post(':tableId/invitations')
  @HttpCode(204)
  @Answers(204, 'The members may now see the table, unless the host has withdrawn their invitation')
  async invite(
    @Caller() member: Member,
    @TableId() tableId: string,
    @Body({ schema: InviteRequest }) request: InviteRequest,
  ): Promise<void> {
    await this.invitations.invite(member, tableId, request.memberIds);
  }

  @Get(':tableId/invitations/withdrawn')
  @Answers(200, WithdrawnInvitations, 'The members whom only the host can invite again')
  async withdrawn(@Caller() member: Member, @TableId() tableId: string): Promise<WithdrawnInvitations> {
    await this.access.requireToWatch(member, tableId);
    return { memberIds: await this.access.withdrawnFrom(tableId) };
  }

  @Post(':tableId/close')
  @HttpCode(202)
  @Answers(202, 'The hand is finished, and then everyone is cashed out')
  close(@Caller() member: Member, @TableId() tableId: string): Promise<void> {
    return this.tables.close(member, tableId);
  }
}
