import { Body, Controller, HttpCode, Post, Req, UseGuards } from '@nestjs/common';
import type { Request } from 'express';
import { Caller, chatWordsFor, Members, type Member } from '../../../identity/index.js';
import { acceptedLanguages, Answers, noteLanguage } from '../../../platform/index.js';
import {
  ChatAnswer,
  ChatCommandRequest,
  ChatPressRequest,
  ChatViewPressRequest,
} from '../../../protocol/index.js';
import { PokerCommands } from '../../commands/poker-commands.js';
import { Replies } from '../../commands/replies.js';
import { ChatPlay } from '../../play/chat-play.js';
import { AnswerStore } from './answer-store.js';
import { IN_HOUSE } from './settings.js';
import { SignatureGuard } from './signature.guard.js';

@Controller('chat/in-house')
@UseGuards(SignatureGuard)
@Answers(401, "The request lacks the person's token, or the chat server's Breakroom-Signature.")
export class InHouseController {
  constructor(
    private readonly commands: PokerCommands,
    private readonly play: ChatPlay,
    private readonly replies: Replies,
    private readonly members: Members,
    private readonly answers: AnswerStore,
  ) {}

  @Post('commands')
  @HttpCode(200)
  @Answers(200, ChatAnswer, 'What to show to the caller alone.')
  async command(
    @Caller() caller: Member,
    @Req() request: Request,
    @Body({ schema: ChatCommandRequest })
    { conversation, requestId, text, mentions, timeZone, locale }: ChatCommandRequest,
  ): Promise<ChatAnswer> {
    const member = await this.speaking(caller, request, locale);
    const { org } = member;
    const answer = await this.answers.once(
      [member.id, conversation, requestId, text],
      chatWordsFor(member),
      async () =>
        this.commands.run({
          platform: IN_HOUSE,
          workspace: org,
          conversation,
          requestId: `${member.id} ${requestId}`,
          member,
          text,
          mentioned: await Promise.all(mentions.map((person) => this.members.ensure({ ...person, org }))),
          zone: timeZone,
          cardAddress: JSON.stringify({ org, conversation }),
        }),
    );
    return { reply: answer && (await this.replies.signingIn(member, answer)) };
  }

  @Post('presses')
  @HttpCode(200)
  @Answers(200, ChatAnswer, 'What to show to the caller alone, with a link that signs them in.')
  async press(
    @Caller() caller: Member,
    @Req() request: Request,
    @Body({ schema: ChatPressRequest }) { locale, ...pressed }: ChatPressRequest,
  ): Promise<ChatAnswer> {
    const member = await this.speaking(caller, request, locale);
    const answer = await this.commands.press({ ...pressed, platform: IN_HOUSE, member });
    return { reply: await this.replies.signingIn(member, answer) };
  }

  @Post('view-presses')
  @HttpCode(200)
  @Answers(200, ChatAnswer, 'What to show to the caller alone. Their view follows by webhook.')
  async pressInView(
    @Caller() caller: Member,
    @Req() request: Request,
    @Body({ schema: ChatViewPressRequest }) { locale, ...pressed }: ChatViewPressRequest,
  ): Promise<ChatAnswer> {
    const member = await this.speaking(caller, request, locale);
    const answer = await this.play.press({
      ...pressed,
      platform: IN_HOUSE,
      workspace: member.org,
      member,
      origin: '',
    });
    return { reply: answer && (await this.replies.signingIn(member, answer)) };
  }

  /** What is said later, and any refusal of this request, is then in the caller's language. */
  private async speaking(
    caller: Member,
    request: Request,
    locale: string | null | undefined,
  ): Promise<Member> {
    const member = await this.members.withChatLocale(caller, locale ? [locale] : acceptedLanguages(request));
    noteLanguage(request, chatWordsFor(member).language);
    return member;
  }
}
