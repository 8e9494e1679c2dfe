import assert from 'node:assert';
import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { createParamDecorator, Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { LostPeriods } from '../identity/index.js';
import { verbatim } from '../language/index.js';
import { Problem, Settings } from '../platform/index.js';
import { noteCaller } from '../security-log/index.js';
import { SCIM_SETTINGS } from './settings.js';

const orgs = new WeakMap<IncomingMessage, string>();

/** The organization whose token came with the request. */
export const Org = createParamDecorator((_data: unknown, context: ExecutionContext): string => {
  const org = orgs.get(context.switchToHttp().getRequest());
  assert(org, 'a SCIM route has no guard');
  return org;
});

/** Tokens are compared as digests, so the time that it takes says nothing of them. */
const digestOf = (token: string): string => createHash('sha256').update(token).digest('hex');

@Injectable()
export class ScimGuard implements CanActivate {
  private readonly orgByDigest: ReadonlyMap<string, string>;

  constructor(
    settings: Settings,
    private readonly lostPeriods: LostPeriods,
  ) {
    const pairs = settings.of(SCIM_SETTINGS).scimTokens ?? [];
    this.orgByDigest = new Map(pairs.map(({ org, token }) => [digestOf(token), org]));
  }

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<IncomingMessage>();
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    const org = this.orgByDigest.get(digestOf(token ?? ''));
    if (org === undefined)
      throw new Problem(
        401,
        'unauthorized',
        verbatim('Send a token of SCIM_TOKENS as "Authorization: Bearer …".'),
      );
    noteCaller({ org });
    await this.lostPeriods.requireCaughtUp();
    orgs.set(request, org);
    return true;
  }
}
