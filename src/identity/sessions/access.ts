import assert from 'node:assert';
import type { IncomingMessage } from 'node:http';
import { applyDecorators, createParamDecorator, Injectable, SetMetadata } from '@nestjs/common';
import type { CallHandler, CanActivate, ExecutionContext, NestInterceptor } from '@nestjs/common';
import { Reflector } from '@nestjs/core';
import { ApiSecurity } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { from, lastValueFrom, type Observable } from 'rxjs';
import { say } from '../../language/index.js';
import { Answers, keepCause, noteLanguage, Problem, RequestLimits } from '../../platform/index.js';
import type { Role } from '../../protocol/index.js';
import { RoleRequests } from '../../security-log/index.js';
import type { Member } from '../members/member.js';
import { Authenticator } from './authenticator.js';
import { bearerToken } from './cookies.js';
import { unauthorized } from './tokens.js';

/** One key for both decorators, so that a route's own always overrides its controller's. */
const ACCESS = Symbol('access');
type Access = 'public' | 'memberOrNot' | Role;

const callers = new WeakMap<IncomingMessage, Member>();

/** Opens a route or controller to callers without a token. */
export function Public(): MethodDecorator & ClassDecorator {
  return applyDecorators(SetMetadata(ACCESS, 'public'), ApiSecurity({}));
}

/** Like `Public`, but a member's own language counts, and so does their own rate limit. */
export function MemberOrNot(): MethodDecorator & ClassDecorator {
  return applyDecorators(SetMetadata(ACCESS, 'memberOrNot'), ApiSecurity({}));
}

export function RequireRole(role: Role): MethodDecorator & ClassDecorator {
  return applyDecorators(SetMetadata(ACCESS, role), Answers(403, `The caller lacks the ${role} role.`));
}

/** The member whose token or cookie came with the request. */
export const Caller = createParamDecorator((_data: unknown, context: ExecutionContext): Member => {
  const member = callers.get(context.switchToHttp().getRequest());
  assert(member, 'a public route has no caller');
  return member;
});

/** Every route needs a token or a session unless it says otherwise. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly reflector: Reflector,
    private readonly authenticator: Authenticator,
    private readonly limits: RequestLimits,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    // A STOMP connection is authenticated once, by its CONNECT frame.
    if (context.getType() === 'ws') return true;
    const access = accessOf(this.reflector, context);
    const request = context.switchToHttp().getRequest<IncomingMessage>();
    if (access === 'public') {
      this.limits.admitStranger(request);
      return true;
    }

    const member = await this.identify(request).catch((error: unknown) => {
      if (!(error instanceof Problem && error.status === 401)) throw error;
      this.limits.admitStranger(request);
      if (access !== 'memberOrNot') throw error;
    });
    if (!member) return true;
    noteLanguage(request, member.language);
    this.limits.admitMember(member.id);
    if (access === 'memberOrNot') return true;
    if (access !== undefined && !member.roles.includes(access)) {
      throw new Problem(403, 'forbidden', say('problem.needsRole', { role: access }));
    }
    callers.set(request, member);
    return true;
  }

  private async identify(request: IncomingMessage): Promise<Member> {
    const token = bearerToken(request.headers);
    if (token !== undefined) return (await this.authenticator.authenticate(token)).member;
    if (/^Bearer\b/i.test(request.headers.authorization ?? ''))
      throw unauthorized(say('problem.token.malformed'));
    const reading = request.method === 'GET' || request.method === 'HEAD';
    return (await this.authenticator.byCookie(request.headers, reading ? 'read' : 'change')).member;
  }
}

/** Sees to it that whatever needs a role is in the security log before it is answered. */
@Injectable()
export class RoleTrail implements NestInterceptor {
  constructor(
    private readonly reflector: Reflector,
    private readonly requests: RoleRequests,
  ) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const http = context.switchToHttp();
    const request = http.getRequest<Request>();
    const caller = callers.get(request);
    if (!caller || accessOf(this.reflector, context) === undefined) return next.handle();
    const answering = lastValueFrom<unknown>(next.handle()).then(
      async (answer) => {
        await this.requests.succeeded(caller, request, http.getResponse<Response>());
        return answer;
      },
      async (error: unknown) => {
        await this.requests.failed(caller, request, error);
        throw error;
      },
    );
    // A download's handler ends after its answer has.
    return from(keepCause(answering));
  }
}

function accessOf(reflector: Reflector, context: ExecutionContext): Access | undefined {
  return reflector.getAllAndOverride<Access | undefined>(ACCESS, [context.getHandler(), context.getClass()]);
}
