import { Injectable } from '@nestjs/common';
import { say } from '../../language/index.js';
import { Clock, Problem, Settings } from '../../platform/index.js';
import type { OtherPerson, SessionRequest, SignInState } from '../../protocol/index.js';
import { Merges } from '../linking/merges.js';
import type { Person } from '../members/member.js';
import { Members } from '../members/members.js';
import { Authenticator, withGroupRoles } from '../sessions/authenticator.js';
import { Sessions, type Session } from '../sessions/sessions.js';
import { Oidc } from './oidc.js';
import { SignInLinks, type Link } from './sign-in-links.js';

/** How long after a company sign-in a chat link can still join the two members. */
const CLAIM_LASTS_MS = 10 * 60_000;

/** How a browser comes by a session. `current` is always the one that it has already, if any. */
@Injectable()
export class SignIn {
  private method: SignInState['method'];

  constructor(
    private readonly authenticator: Authenticator,
    private readonly members: Members,
    private readonly merges: Merges,
    private readonly links: SignInLinks,
    private readonly sessions: Sessions,
    private readonly settings: Settings,
    private readonly clock: Clock,
    oidc: Oidc,
  ) {
    this.method = oidc.enabled ? 'oidc' : null;
  }

  /** Sends those who are signed out to the demo's name picker. */
  offerDemo(): void {
    this.method = 'demo';
  }

  async state(current: Session | undefined): Promise<SignInState> {
    if (!current) return { method: this.method, session: null };
    const { id: memberId, name, roles, linked } = withGroupRoles(current.member, current.groupRoles).member;
    const mustLink = !linked && this.settings.walletUrl !== undefined;
    const claimedId = this.openClaim(current);
    const claimed = claimedId === null ? undefined : await this.members.byId(claimedId);
    const joining = claimed && (await this.merges.mayJoin(claimed.id, memberId)) ? claimed.name : null;
    return { method: this.method, session: { memberId, name, roles, linked, mustLink, joining } };
  }

  /** Uses up a link. Gives a new session's secret, or nothing where the present session will do. */
  async byLink({ code, choice }: SessionRequest, current: Session | undefined): Promise<string | undefined> {
    const link = await this.links.find(code);
    if (!link) throw spentLink();
    const joins = current !== undefined && (await this.completesClaim(link, current));
    // Else anyone could swap a colleague's sign-in for their own, unnoticed, by sending them a link.
    if (
      current &&
      current.member.id !== link.memberId &&
      choice !== 'replace' &&
      !(joins && choice === 'join')
    ) {
      const linkName = (await this.members.names([link.memberId]))(link.memberId);
      const facts: OtherPerson = { linkName, sessionName: current.member.name, mayJoin: joins };
      throw new Problem(409, 'other_person', say('problem.otherPerson'), { ...facts });
    }
    if (!(await this.links.useUp(code))) throw spentLink();

    if (joins && choice === 'join') {
      await this.merges.joinByClaim(link.memberId, current.member);
      // While the merge waits for their chips to come home, they play on as the chat member.
      if ((await this.members.byId(link.memberId))?.status === 'merged') return undefined;
    }
    if (current?.member.id === link.memberId && link.roles.length === 0) return undefined;
    const secret = await this.sessions.begin('link', { id: link.memberId, roles: link.roles });
    if (current) await this.sessions.end(current);
    return secret;
  }

  /**
   * A sign-in made from a chat member's session is half a proof that they are this person: that session may
   * have come from a forwarded link. So it only notes a claim, which a second link must complete.
   */
  async byProvider(
    person: Person,
    current: Session | undefined,
  ): Promise<{ secret: string; claim: 'none' | 'open' | 'refused' }> {
    const member = await this.authenticator.admit(person);
    const fromChat = current?.member.linked === false ? current.member.id : undefined;
    const apart = fromChat !== undefined && !(await this.merges.areOnePerson(fromChat, member.id));
    const claimedMemberId = apart && (await this.merges.mayJoin(fromChat, member.id)) ? fromChat : null;
    const secret = await this.sessions.begin('oidc', member, { claimedMemberId });
    if (current) await this.sessions.end(current);
    if (!apart) return { secret, claim: 'none' };
    return { secret, claim: claimedMemberId === null ? 'refused' : 'open' };
  }

  private async completesClaim({ memberId, createdAt }: Link, session: Session): Promise<boolean> {
    const fresh = this.openClaim(session) === memberId && createdAt.getTime() > session.createdAtMs;
    return fresh && this.merges.mayJoin(memberId, session.member.id);
  }

  private openClaim({ claimedMemberId, createdAtMs }: Session): string | null {
    return this.clock.nowMs() - createdAtMs < CLAIM_LASTS_MS ? claimedMemberId : null;
  }
}

function spentLink(): Problem {
  return new Problem(410, 'link_spent', say('problem.linkSpent'));
}
