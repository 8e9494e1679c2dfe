import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import { say } from '../../language/index.js';
import { Settings } from '../../platform/index.js';
import { noteCaller, RoleChanges } from '../../security-log/index.js';
import { cleanEmail, type Member, type Person } from '../members/member.js';
import { deactivated, Members } from '../members/members.js';
import { SIGN_IN_SETTINGS } from '../settings.js';
import { Cookies } from './cookies.js';
import { Sessions, type Session } from './sessions.js';
import { Tokens, unauthorized } from './tokens.js';

export interface Authenticated {
  readonly member: Member;
  readonly expiresAtMs: number;
  readonly sessionDigest?: string;
  /** Those of the member's roles that a group gives, and can take away. */
  readonly groupRoles?: Member['roles'];
}

/** Marks a bearer token that is looked up, not verified. No JWT starts like this. */
const STORED_TOKEN = 'breakroom_';

/** Turns credentials into a member with roles. Where they are no good, it throws a 401 `Problem`. */
@Injectable()
export class Authenticator {
  private readonly admins: readonly string[];

  constructor(
    private readonly tokens: Tokens,
    private readonly members: Members,
    private readonly sessions: Sessions,
    private readonly cookies: Cookies,
    private readonly roleChanges: RoleChanges,
    settings: Settings,
  ) {
    this.admins = settings.of(SIGN_IN_SETTINGS).admins ?? [];
  }

  /** Takes the token without the word Bearer. */
  async authenticate(bearerToken: string): Promise<Authenticated> {
    const frameSecret = this.cookies.secretIn(bearerToken);
    if (frameSecret !== undefined) return this.bySession(frameSecret);
    if (bearerToken.startsWith(STORED_TOKEN)) {
      const session = await this.sessions.find(bearerToken.slice(STORED_TOKEN.length), 'bearer');
      if (!session) throw unauthorized(say('problem.token.unknown'));
      return restingOn(session);
    }
    const { expiresAtMs, ...person } = await this.tokens.verify(bearerToken);
    const member = await this.admit(person);
    return { ...withGroupRoles(member, await this.members.groupRolesOf(member.id)), expiresAtMs };
  }

  /** Whatever can change something must come from our own pages, or gets a 403. */
  async byCookie(headers: IncomingHttpHeaders, purpose: 'read' | 'change'): Promise<Authenticated> {
    const secret = this.cookies.session(headers);
    if (secret === undefined) throw unauthorized(say('problem.signIn'));
    if (purpose === 'change') this.cookies.requireOwnOrigin(headers);
    return this.bySession(secret);
  }

  /** For a person whom the caller has verified. */
  async admit(person: Person): Promise<Member> {
    const member = await this.members.ensure(person);
    noteCaller(member);
    if (member.status !== 'active') throw deactivated(401);
    const { roles = [] } = person;
    const all = [...new Set(this.namedAdmin(person) ? [...roles, 'admin' as const] : roles)];
    await this.roleChanges.see({ ...member, roles: all });
    return { ...member, roles: all };
  }

  /** A bearer token for an install that has no secret to sign one with. */
  async storeToken(member: Member, lifetimeSeconds: number): Promise<string> {
    return (
      STORED_TOKEN + (await this.sessions.begin('token', member, { lifetimeMs: lifetimeSeconds * 1000 }))
    );
  }

  private async bySession(secret: string): Promise<Authenticated> {
    const session = await this.sessions.find(secret, 'cookie');
    if (!session) throw unauthorized(say('problem.signedOut'));
    return restingOn(session);
  }

  private namedAdmin({ org, subject, verifiedEmail }: Person): boolean {
    const email = cleanEmail(verifiedEmail);
    return this.admins.some((entry) => {
      const slash = entry.indexOf('/');
      const who = entry.slice(slash + 1).trim();
      return (
        entry.slice(0, slash).trim() === org &&
        (who === subject || (email !== null && cleanEmail(who) === email))
      );
    });
  }
}

function restingOn({ member, groupRoles, endsAtMs, digest }: Session): Authenticated {
  noteCaller(member);
  return { ...withGroupRoles(member, groupRoles), expiresAtMs: endsAtMs, sessionDigest: digest };
}

export function withGroupRoles(
  member: Member,
  groupRoles: Member['roles'],
): Pick<Authenticated, 'member' | 'groupRoles'> {
  return { member: { ...member, roles: [...new Set([...member.roles, ...groupRoles])] }, groupRoles };
}
