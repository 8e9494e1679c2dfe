import type { IncomingMessage } from 'node:http';
import proxyAddr from 'proxy-addr';
import type { Settings } from '../settings/settings.js';
import { inRanges } from './address-ranges.js';
import { PROXY_SETTINGS } from './settings.js';

/** Whether an address is that of a proxy whose `X-Forwarded-For` is believed. */
export function trustedProxies(settings: Settings): (address: string) => boolean {
  return inRanges(settings.of(PROXY_SETTINGS).trustedProxies ?? []);
}

/** Reads what Express gives as `request.ip`, for a request that Express never sees. */
export function addressReader(settings: Settings): (request: IncomingMessage) => string {
  const isTrusted = trustedProxies(settings);
  return (request) => proxyAddr(request, isTrusted);
}
