import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Counter } from 'prom-client';
import { Authenticator, Leases, type Authenticated, type Member } from '../../identity/index.js';
import { DatabaseUnavailable, Log, Metrics, Problem, Settings, withCause } from '../../platform/index.js';
import { SecurityLog } from '../../security-log/index.js';
import { DestinationAuthorization } from '../authorization/authorization.js';
import { StompError } from '../codec/frame.js';
import { MAX_CONNECTIONS_PER_MEMBER } from '../limits.js';
import { TableRequests } from '../table-requests.js';
import type { ConnectedClient, ConnectionHost } from './connection.js';
import { Session } from './session.js';
import { wordsForUpgrade } from './upgrade-language.js';

/** Turns a token or a cookie into a session, and counts each member's. */
@Injectable()
export class Sessions implements ConnectionHost {
  readonly rateLimits: boolean;
  private readonly countByMember = new Map<string, number>();
  private readonly drops: Counter<'reason'>;

  constructor(
    private readonly authenticator: Authenticator,
    private readonly leases: Leases,
    private readonly destinations: DestinationAuthorization,
    private readonly requests: TableRequests,
    private readonly log: Log,
    private readonly securityLog: SecurityLog,
    settings: Settings,
    metrics: Metrics,
  ) {
    this.rateLimits = settings.rateLimits;
    this.drops = metrics.counter({
      name: 'breakroom_connections_dropped_total',
      help: 'STOMP connections that this pod ended for a cause.',
      labelNames: ['reason'],
    });
  }

  async connect(
    token: string | undefined,
    write: (frame: string) => void,
    upgrade: IncomingHttpHeaders,
    address: string | undefined,
  ): Promise<ConnectedClient> {
    const authenticated = await this.authenticate(token, upgrade, address);
    const { member, expiresAtMs } = authenticated;
    const t = wordsForUpgrade(upgrade, member.language);
    if (this.rateLimits && (this.countByMember.get(member.id) ?? 0) >= MAX_CONNECTIONS_PER_MEMBER) {
      const message = t('refusal.connection.tooMany', { connections: MAX_CONNECTIONS_PER_MEMBER });
      throw new StompError('too_many_connections', message);
    }
    this.count(member.id, 1);
    const session = new Session(member, t, write, this.destinations, this.requests);
    const lease = this.leases.take(authenticated);
    return {
      t,
      expiresAtMs,
      lease,
      handle: (frame) => session.handle(frame),
      forbidden: () => void this.noteRefusal(member, 'forbidden', address),
      end: () => {
        lease.release();
        this.count(member.id, -1);
        this.requests.forget(session);
      },
    };
  }

  dropped(reason: string, error?: unknown): void {
    this.drops.inc({ reason });
    if (error !== undefined) this.log.error({ error }, 'A STOMP frame could not be handled');
  }

  private async authenticate(
    token: string | undefined,
    upgrade: IncomingHttpHeaders,
    address: string | undefined,
  ): Promise<Authenticated> {
    try {
      if (token === undefined) return await this.authenticator.byCookie(upgrade, 'change');
      return await this.authenticator.authenticate(token);
    } catch (error) {
      const t = wordsForUpgrade(upgrade);
      if (error instanceof Problem && error.status < 500) {
        await this.noteRefusal(null, error.code, address);
        throw new StompError('unauthorized', error.wording(t));
      }
      if (!(error instanceof Problem || error instanceof DatabaseUnavailable)) throw error;
      throw new StompError('unavailable', t('refusal.connection.cannotSignIn'));
    }
  }

  private noteRefusal(member: Member | null, code: string, address: string | undefined): Promise<void> {
    return withCause({ address }, () =>
      this.securityLog.refuse(member, 'refuse_request', { code, via: 'stomp' }),
    );
  }

  private count(memberId: string, change: 1 | -1): void {
    const count = (this.countByMember.get(memberId) ?? 0) + change;
    if (count === 0) this.countByMember.delete(memberId);
    else this.countByMember.set(memberId, count);
  }
}
