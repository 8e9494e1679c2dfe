import { Controller, HttpCode, Post, type RawBodyRequest, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Public } from '../../../identity/index.js';
import { verbatim } from '../../../language/index.js';
import { Answers, Problem } from '../../../platform/index.js';
import { Challenge, SlashCommand } from './payloads.js';
import { SlackApi } from './slack-api.js';
import { SlackInbox } from './slack-inbox.js';

@Controller('chat/slack')
export class SlackController {
  constructor(
    private readonly api: SlackApi,
    private readonly inbox: SlackInbox,
  ) {}

  @Post()
  @Public()
  @HttpCode(200)
  @Answers(200, "A slash command's private answer, a challenge's echo, or nothing.")
  @Answers(401, 'The request does not carry a fresh signature from Slack.')
  async receive(
    @Req() { headers, rawBody = Buffer.alloc(0) }: RawBodyRequest<Request>,
  ): Promise<object | undefined> {
    if (!this.api.configured) throw new Problem(401, 'unauthorized', verbatim('Slack is not set up here.'));
    if (!this.api.isSigned(headers, rawBody))
      throw new Problem(
        401,
        'unauthorized',
        verbatim("Slack's signature is missing, wrong or over five minutes old."),
      );

    if (headers['content-type']?.startsWith('application/json')) {
      const payload = jsonOf(rawBody.toString());
      this.inbox.event(payload);
      return Challenge.safeParse(payload).data;
    }
    const form = Object.fromEntries(new URLSearchParams(rawBody.toString()));
    // Slack checks our certificate now and then.
    if (form.ssl_check !== undefined) return undefined;
    if (form.payload !== undefined) {
      this.inbox.interaction(jsonOf(form.payload));
      return undefined;
    }
    const command = SlashCommand.safeParse(form);
    if (!command.success) throw notUnderstood();
    return this.inbox.command(command.data, rawBody);
  }
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw notUnderstood();
  }
}

function notUnderstood(): Problem {
  return new Problem(
    400,
    'invalid_request',
    verbatim('This is not a slash command, an interaction or an event.'),
  );
}
