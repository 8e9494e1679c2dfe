import { createHash } from 'node:crypto';
import { Controller, HttpCode, Post, type RawBodyRequest, Req } from '@nestjs/common';
import type { Request } from 'express';
import { z } from 'zod';
import { Public } from '../../../identity/index.js';
import { verbatim } from '../../../language/index.js';
import { Answers, Problem } from '../../../platform/index.js';
import { unauthorized } from '../shared/bearer-tokens.js';
import { MattermostRequests } from './mattermost-requests.js';
import { ButtonPress, DialogSubmission, SlashCommand } from './payloads.js';
import { Seals } from './seals.js';

const WithToken = z.object({ token: z.string() });
const NOT_OURS = 'This is not from a button that Breakroom made for this person or channel.';

@Controller('chat/mattermost')
export class MattermostController {
  constructor(
    private readonly seals: Seals,
    private readonly requests: MattermostRequests,
  ) {}

  @Post('commands')
  @Public()
  @HttpCode(200)
  @Answers(200, "A slash command's private answer, if it has one.")
  @Answers(401, 'The request carries none of MATTERMOST_COMMAND_TOKENS.')
  command(@Req() request: RawBodyRequest<Request>): Promise<object> {
    if (!this.seals.isCommandToken(WithToken.safeParse(request.body).data?.token ?? ''))
      throw unauthorized("The command's token is missing or wrong.");
    const command = SlashCommand.safeParse(request.body).data;
    if (!command) throw new Problem(400, 'invalid_request', verbatim('This is not a slash command.'));
    // Each command has a trigger and a response address of its own, so only a second delivery has this body.
    const requestId = createHash('sha256')
      .update(request.rawBody ?? '')
      .digest('base64url');
    return this.requests.command(command, requestId);
  }

  @Post('presses')
  @Public()
  @HttpCode(200)
  @Answers(200, 'What to show to the person who pressed, if anything.')
  @Answers(401, NOT_OURS)
  press(@Req() request: Request): Promise<object> {
    const press = ButtonPress.safeParse(request.body).data;
    const sealed = press && this.seals.open(press.context.token, press.user_id, press.channel_id);
    if (!press || !sealed) throw unauthorized(NOT_OURS);
    return this.requests.press(press.user_id, press.channel_id, sealed, press.trigger_id);
  }

  @Post('dialogs')
  @Public()
  @HttpCode(200)
  @Answers(200, 'What is wrong with the amount, if anything.')
  @Answers(401, NOT_OURS)
  dialog(@Req() request: Request): Promise<object> {
    const dialog = DialogSubmission.safeParse(request.body).data;
    const does = dialog && this.seals.open(dialog.state, dialog.user_id, dialog.channel_id)?.does;
    if (!dialog || !does || !('value' in does)) throw unauthorized(NOT_OURS);
    return this.requests.amount(dialog.user_id, dialog.channel_id, does, dialog.submission.amount);
  }
}
