import { Body, Controller, Get, HttpCode, Post, Query, Res } from '@nestjs/common';
import { ApiExcludeEndpoint } from '@nestjs/swagger';
import type { Response } from 'express';
import { z } from 'zod';
import { Caller, cleanName, Members, Public, type Member } from '../../identity/index.js';
import { Accepted, Answers, Pages } from '../../platform/index.js';
import {
  CardButton,
  ChatViewPressRequest,
  DemoConversation,
  DemoToken,
  MAX_NAME_LENGTH,
  Role,
} from '../../protocol/index.js';
import { TableId } from '../../tables/index.js';
import { DemoChat } from './demo-chat.js';
import { DemoPeople } from './demo-people.js';
import { DemoStore } from './demo-store.js';
import { nameKey } from './names.js';

const MAX_MESSAGE_LENGTH = 2000;
/** A name's key is a token's subject. A few characters grow many times longer in it. */
const MAX_KEY_LENGTH = 255;

const TokenRequest = z.object({
  name: z
    .string()
    .trim()
    .max(MAX_NAME_LENGTH)
    .overwrite(cleanName)
    .refine((name) => nameKey(name) !== '', 'refusal.field.blank')
    .refine((name) => nameKey(name).length <= MAX_KEY_LENGTH, 'refusal.field.tooLong'),
  roles: z.array(Role).default([]),
});

const NewMessage = z.object({
  text: z
    .string()
    .trim()
    .min(1, 'refusal.field.blank')
    .max(MAX_MESSAGE_LENGTH, 'refusal.field.demoMessageTooLong')
    .refine((text) => !text.includes('\0'), 'refusal.field.nul'),
  timeZone: z.string().max(64).optional(),
});

const Pressed = z
  .object({ button: CardButton.default('join'), inChat: z.boolean().default(false) })
  .prefault({});

const PressedInView = ChatViewPressRequest.omit({ conversation: true, locale: true });

const Since = z.object({ after: z.coerce.number().pipe(z.int32().nonnegative()).default(0) });

@Controller()
export class DemoController {
  constructor(
    private readonly chat: DemoChat,
    private readonly people: DemoPeople,
    private readonly store: DemoStore,
    private readonly members: Members,
    private readonly pages: Pages,
  ) {}

  @Get()
  @Public()
  @ApiExcludeEndpoint()
  page(@Res() response: Response): void {
    this.pages.send(response, 'demo.html');
  }

  @Post('v1/demo/tokens')
  @Public()
  @Answers(201, DemoToken, 'A token for the member with this name, whatever its case and spacing.')
  signIn(@Body({ schema: TokenRequest }) { name, roles }: z.infer<typeof TokenRequest>): Promise<DemoToken> {
    return this.people.signIn(name, roles);
  }

  @Get('v1/demo/messages')
  @Answers(200, DemoConversation, 'The latest messages that the caller may see.')
  async read(
    @Caller() member: Member,
    @Accepted() accepted: string[],
    @Query({ schema: Since }) { after }: z.infer<typeof Since>,
  ): Promise<DemoConversation> {
    // Someone who has only opened the page may be invited.
    await this.members.withChatLocale(member, accepted);
    return {
      you: { memberId: member.id, name: member.name },
      people: await this.people.recent(),
      views: this.chat.views.of(member.id),
      ...(await this.store.messagesAfter(member.id, after)),
    };
  }

  @Post('v1/demo/messages')
  @HttpCode(204)
  @Answers(204, 'The message is posted, or the command carried out.')
  async say(
    @Caller() member: Member,
    @Accepted() accepted: string[],
    @Body({ schema: NewMessage }) { text, timeZone }: z.infer<typeof NewMessage>,
  ): Promise<void> {
    return this.chat.say(await this.members.withChatLocale(member, accepted), text, timeZone);
  }

  @Post('v1/demo/cards/:tableId/presses')
  @HttpCode(204)
  @Answers(204, 'The caller may now see the table.')
  async press(
    @Caller() member: Member,
    @Accepted() accepted: string[],
    @TableId() tableId: string,
    @Body({ schema: Pressed }) { button, inChat }: z.infer<typeof Pressed>,
  ): Promise<void> {
    return this.chat.press(await this.members.withChatLocale(member, accepted), tableId, button, inChat);
  }

  @Post('v1/demo/view-presses')
  @HttpCode(204)
  @Answers(204, 'The press is carried out.')
  async pressInView(
    @Caller() member: Member,
    @Accepted() accepted: string[],
    @Body({ schema: PressedInView }) pressed: z.infer<typeof PressedInView>,
  ): Promise<void> {
    return this.chat.pressInView(await this.members.withChatLocale(member, accepted), pressed);
  }
}
