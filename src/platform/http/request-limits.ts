import type { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import type { Request } from 'express';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import { say } from '../../language/index.js';
import { Allowance, type Rate } from '../allowance.js';
import { Settings } from '../settings/settings.js';
import { Problem } from './problem.js';

export const MEMBER_RATE: Rate = { perSecond: 50, burst: 300 };
/** A whole office may sign in from one address. */
export const ADDRESS_RATE: Rate = { perSecond: 100, burst: 1000 };
const MAX_CALLERS_REMEMBERED = 50_000;

/**
 * A chat platform calls for all its customers from a few addresses, so a limit on those would let a stranger
 * shut our people out. Its requests are signed, and count against the member who is named in them.
 */
const FROM_CHAT_PLATFORM = /^\/chat\//i;

/** How often one caller may ask, counted on each pod by itself. Past that, these throw a 429. */
@Injectable()
export class RequestLimits {
  private readonly members = new Callers(MEMBER_RATE);
  private readonly addresses = new Callers(ADDRESS_RATE);

  constructor(private readonly settings: Settings) {}

  admitMember(memberId: string): void {
    if (this.settings.rateLimits) this.members.admit(memberId);
  }

  /** For a request with no valid credentials. Members are never held back by what else their address sends. */
  admitStranger(request: IncomingMessage): void {
    if (!this.settings.rateLimits || FROM_CHAT_PLATFORM.test(request.url ?? '')) return;
    this.addresses.admit(networkOf((request as Partial<Request>).ip ?? request.socket.remoteAddress ?? ''));
  }
}

class Callers {
  // With `max`, room for all of them would be taken at the start.
  private readonly allowances = new LRUCache<string, Allowance>({
    maxSize: MAX_CALLERS_REMEMBERED,
    sizeCalculation: () => 1,
  });

  constructor(private readonly rate: Rate) {}

  admit(caller: string): void {
    const nowMs = performance.now();
    const allowance = this.allowances.get(caller) ?? new Allowance(this.rate, nowMs);
    this.allowances.set(caller, allowance);
    const waitSeconds = allowance.spend(nowMs);
    if (waitSeconds === 0) return;
    throw new Problem(429, 'rate_limited', say('problem.tooManyRequests', { most: this.rate.perSecond }), {
      retryAfterSeconds: Math.ceil(waitSeconds),
    });
  }
}

/** One IPv6 subscriber has a whole /64 to choose addresses from. Some proxies add a port to an IPv4 address. */
function networkOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address.replace(/:\d+$/, '');
  const ip = ipaddr.process(address);
  return ip instanceof ipaddr.IPv6 ? ip.parts.slice(0, 4).join(':') : ip.toString();
}
