import { Controller, HttpCode, Post, Req } from '@nestjs/common';
import type { Request } from 'express';
import { Public } from '../../../identity/index.js';
import { verbatim } from '../../../language/index.js';
import { Answers, Problem } from '../../../platform/index.js';
import { unauthorized } from '../shared/bearer-tokens.js';
import { Activity } from './activity.js';
import { TeamsAuth } from './teams-auth.js';
import { TeamsRequests } from './teams-requests.js';

@Controller('chat/teams')
export class TeamsController {
  constructor(
    private readonly auth: TeamsAuth,
    private readonly requests: TeamsRequests,
  ) {}

  @Post()
  @Public()
  @HttpCode(200)
  @Answers(200, 'The answer to a press, or nothing.')
  @Answers(401, "The request does not carry the Bot Framework's token for this bot and tenant.")
  async receive(@Req() request: Request): Promise<object | undefined> {
    const vouchedUrl = await this.auth.verify(request.headers.authorization);
    const activity = Activity.safeParse(request.body).data;
    if (!activity)
      throw new Problem(400, 'invalid_request', verbatim('This is not a Bot Framework activity.'));
    if (spelling(activity.serviceUrl) !== spelling(vouchedUrl))
      throw unauthorized("The serviceUrl is not the token's.");
    const tenantId = activity.channelData?.tenant?.id ?? activity.conversation.tenantId;
    if (activity.channelId !== 'msteams' || tenantId?.toLowerCase() !== this.auth.tenantId)
      throw unauthorized("This is not from the company's own Teams tenant.");

    const invoked = activity.type === 'invoke' ? activity.name : undefined;
    if (invoked === 'task/fetch' || invoked === 'task/submit') return this.requests.pressForDialog(activity);
    if (invoked === 'adaptiveCard/action') return this.requests.pressInPlace(activity);
    // A message without text is a picture or a file, and no request for a table.
    if (activity.type === 'message' && activity.text?.trim()) this.requests.message(activity);
    return undefined;
  }
}

function spelling(url: string): string {
  return url.toLowerCase().replace(/\/$/, '');
}
