import {
  createRemoteJWKSet,
  errors,
  jwtVerify,
  type JWK,
  type JWTPayload,
  type JWTVerifyOptions,
} from 'jose';
import { LRUCache } from 'lru-cache';
import { verbatim } from '../../../language/index.js';
import { Problem, type Clock, type LogFields } from '../../../platform/index.js';

const CLOCK_TOLERANCE_SECONDS = 300;
const RENEW_EARLY_MS = 300_000;
/** Microsoft asks for the keys to be read at least daily. An unknown key has them read at once. */
const KEYS_FRESH_FOR_MS = 12 * 3_600_000;

export function unauthorized(detail: string): Problem {
  return new Problem(401, 'unauthorized', verbatim(detail));
}

/** The published keys with which a platform signs a token for each of its requests. */
export class PlatformKeys {
  private readonly keys: ReturnType<typeof createRemoteJWKSet>;

  constructor(
    url: string,
    private readonly clock: Clock,
    private readonly reportFailure: (fields: LogFields) => void,
  ) {
    this.keys = createRemoteJWKSet(new URL(url), { cacheMaxAge: KEYS_FRESH_FOR_MS });
  }

  /** Throws a 401 `Problem` for a bad token, and a 503 while the keys cannot be read. */
  async verify(
    authorization: string,
    expected: Pick<JWTVerifyOptions, 'issuer' | 'audience'>,
  ): Promise<{ claims: JWTPayload; key: JWK | undefined }> {
    const token = /^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '';
    const { payload, protectedHeader } = await jwtVerify(token, this.keys, {
      ...expected,
      algorithms: ['RS256'],
      requiredClaims: ['exp'],
      clockTolerance: CLOCK_TOLERANCE_SECONDS,
      currentDate: new Date(this.clock.nowMs()),
    }).catch((error: unknown) => {
      const { JOSEError, JWKSInvalid, JWKSTimeout } = errors;
      const keysAway = error instanceof JWKSInvalid || error instanceof JWKSTimeout;
      if (error instanceof JOSEError && error.code !== JOSEError.code && !keysAway)
        throw unauthorized('The token is missing, wrong or expired.');
      this.reportFailure({ error });
      throw new Problem(503, 'unavailable', verbatim('The token cannot be checked just now.'));
    });
    return { claims: payload, key: this.keys.jwks()?.keys.find(({ kid }) => kid === protectedHeader.kid) };
  }
}

export interface Grant {
  access_token: string;
  expires_in?: number | undefined;
}

/** Our own token for a platform, which is asked for again shortly before it runs out. */
export class AccessToken {
  private readonly cache: LRUCache<'token', string>;

  constructor(clock: Clock, request: () => Promise<Grant>) {
    this.cache = new LRUCache({
      max: 1,
      perf: { now: () => clock.nowMs() },
      ttlResolution: 0,
      ignoreFetchAbort: true,
      fetchMethod: async (_key, _stale, { options }) => {
        const { access_token, expires_in = 0 } = await request();
        options.ttl = Math.max(1, expires_in * 1000 - RENEW_EARLY_MS);
        return access_token;
      },
    });
  }

  get(): Promise<string> {
    return this.cache.forceFetch('token');
  }

  forget(): void {
    this.cache.clear();
  }
}
