import type { IncomingHttpHeaders } from 'node:http';
import { Injectable } from '@nestjs/common';
import { parseCookie } from 'cookie';
import type { CookieOptions, Response } from 'express';
import { say } from '../../language/index.js';
import { Problem, Settings } from '../../platform/index.js';
import { FRAME_TOKEN } from '../../protocol/index.js';
import { SIGN_IN_SETTINGS } from '../settings.js';
import { LONGEST_SESSION_MS } from './sessions.js';

// Browsers take a __Host- cookie only from this very host, so a neighbour on the company's domain cannot plant one.
const SESSION = '__Host-breakroom';
const FLOW = '__Host-breakroom-flow-';
const FLOW_LIFETIME_MS = 15 * 60_000;

const STRICTEST: CookieOptions = { httpOnly: true, secure: true, sameSite: 'lax', path: '/' };

/** Our cookies, and the check without which another site could use them. */
@Injectable()
export class Cookies {
  private readonly publicUrl: URL;
  private readonly framed: boolean;
  private readonly sessionOptions: CookieOptions;

  constructor(settings: Settings) {
    this.publicUrl = new URL(settings.publicUrl);
    this.framed = settings.of(SIGN_IN_SETTINGS).frameOrigins !== undefined;
    this.sessionOptions = this.framed ? { ...STRICTEST, sameSite: 'none', partitioned: true } : STRICTEST;
  }

  /**
   * Our own origin is the public one, or the host that was asked, as through a port-forward. A page that
   * frames the felt is not: requests from inside the frame carry our origin.
   */
  requireOwnOrigin({ origin, host }: IncomingHttpHeaders): void {
    const asked = host === undefined ? [] : [`https://${host}`, `${this.publicUrl.protocol}//${host}`];
    if ([this.publicUrl.origin, ...asked].includes(origin ?? '')) return;
    throw new Problem(403, 'foreign_origin', say('problem.foreignOrigin'));
  }

  session(headers: IncomingHttpHeaders): string | undefined {
    return this.secretIn(bearerToken(headers)) ?? read(headers, SESSION);
  }

  /** Safari keeps no cookie in another site's frame, in many versions not even a partitioned one. This stands in. */
  frameToken(secret: string): string | undefined {
    return this.framed ? FRAME_TOKEN + secret : undefined;
  }

  /** The session's secret, if this is a frame's token. */
  secretIn(token: string | undefined): string | undefined {
    return this.framed && token?.startsWith(FRAME_TOKEN) ? token.slice(FRAME_TOKEN.length) : undefined;
  }

  setSession(response: Response, secret: string): void {
    response.cookie(SESSION, secret, { ...this.sessionOptions, maxAge: LONGEST_SESSION_MS });
  }

  clearSession(response: Response): void {
    response.clearCookie(SESSION, this.sessionOptions);
  }

  /** One for each sign-in under way, so that two tabs do not spoil each other's. */
  setFlow(response: Response, state: string, flow: object): void {
    const value = Buffer.from(JSON.stringify(flow)).toString('base64url');
    response.cookie(FLOW + state, value, { ...STRICTEST, maxAge: FLOW_LIFETIME_MS });
  }

  takeFlow(response: Response, state: string): unknown {
    const value = /^[\w-]+$/.test(state) ? read(response.req.headers, FLOW + state) : undefined;
    if (value === undefined) return undefined;
    response.clearCookie(FLOW + state, STRICTEST);
    try {
      return JSON.parse(Buffer.from(value, 'base64url').toString());
    } catch {
      return undefined;
    }
  }
}

export function bearerToken({ authorization = '' }: IncomingHttpHeaders): string | undefined {
  return /^Bearer +(\S+)$/i.exec(authorization)?.[1];
}

function read({ cookie = '' }: IncomingHttpHeaders, name: string): string | undefined {
  return parseCookie(cookie)[name];
}
