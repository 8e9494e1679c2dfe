import { type CanActivate, type ExecutionContext, Injectable, type RawBodyRequest } from '@nestjs/common';
import type { Request } from 'express';
import { verbatim } from '../../../language/index.js';
import { Clock, Problem, Settings } from '../../../platform/index.js';
import { IN_HOUSE_SETTINGS } from './settings.js';
import { isSigned } from './signature.js';

/** A token says who the caller is. Only the chat's own server can say that they are in a conversation. */
@Injectable()
export class SignatureGuard implements CanActivate {
  private readonly secrets: string[];

  constructor(
    private readonly clock: Clock,
    settings: Settings,
  ) {
    const { chatWebhookSecret: secret, chatWebhookSecretAlso: also } = settings.of(IN_HOUSE_SETTINGS);
    this.secrets = secret === undefined ? [] : [secret, also].filter((each) => each !== undefined);
  }

  canActivate(context: ExecutionContext): boolean {
    const { headers, rawBody = Buffer.alloc(0) } = context
      .switchToHttp()
      .getRequest<RawBodyRequest<Request>>();
    if (this.secrets.length === 0)
      throw new Problem(401, 'unauthorized', verbatim('No in-house chat is set up here.'));
    // The token is signed too, so that a request which was made for one person serves no other.
    const token = headers.authorization?.replace(/^Bearer +/i, '') ?? '';
    if (
      headers.authorization &&
      this.secrets.some((secret) => isSigned(secret, token, rawBody, headers, this.clock.nowMs()))
    )
      return true;
    throw new Problem(
      401,
      'unauthorized',
      verbatim('Breakroom-Signature is missing, wrong or over five minutes old.'),
    );
  }
}
