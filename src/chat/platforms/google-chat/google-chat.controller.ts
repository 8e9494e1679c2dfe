import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Public } from '../../../identity/index.js';
import { verbatim } from '../../../language/index.js';
import { Answers, Problem } from '../../../platform/index.js';
import { ChatEvent } from './events.js';
import { GoogleAuth } from './google-auth.js';
import { GoogleChatRequests } from './google-chat-requests.js';

@Controller('chat/google')
export class GoogleChatController {
  constructor(
    private readonly auth: GoogleAuth,
    private readonly requests: GoogleChatRequests,
  ) {}

  @Post()
  @Public()
  @HttpCode(200)
  @Answers(200, 'An empty object. Any answer follows through the Chat API.')
  @Answers(401, "The request does not carry Google's token for this Chat app.")
  async receive(@Req() request: Request): Promise<object> {
    await this.auth.verify(request.headers.authorization);
    const event = ChatEvent.safeParse(request.body).data;
    if (!event)
      throw new Problem(
        400,
        'invalid_request',
        verbatim("This is not a Workspace add-on's event from Chat."),
      );
    this.requests.receive(event);
    return {};
  }
}
