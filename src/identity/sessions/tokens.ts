import { createSecretKey, webcrypto } from 'node:crypto';
import type { KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { createRemoteJWKSet, errors, jwtVerify, SignJWT } from 'jose';
import type { JWTPayload, JWTVerifyGetKey } from 'jose';
import { z } from 'zod';
import { say, type Wording } from '../../language/index.js';
import { Clock, Log, Problem, Settings, UsageError, type LogFields } from '../../platform/index.js';
import { Role } from '../../protocol/index.js';
import { Identifier, type Person } from '../members/member.js';
import { AUTH_SETTINGS } from '../settings.js';
import { LostPeriods } from '../withdrawals/lost-periods.js';

/** A token with an unknown key has the keys read again, but no more often than this. */
const KEYS_COOLDOWN_MS = 1000;
const HMAC = { name: 'HMAC', hash: 'SHA-256' };
const PUBLIC_KEY_ALGORITHMS = [
  'RS256',
  'RS384',
  'RS512',
  'PS256',
  'PS384',
  'PS512',
  'ES256',
  'ES384',
  'ES512',
  'EdDSA',
  'Ed25519',
];

const Claims = z.object({
  sub: Identifier,
  org: Identifier,
  exp: z.number(),
  iat: z.number().optional(),
  name: z.string().optional().catch(undefined),
  email: z.string().optional().catch(undefined),
  email_verified: z.boolean().catch(false),
  roles: z
    .unknown()
    .optional()
    .transform((claimed) => Role.options.filter((role) => [claimed].flat().includes(role))),
});

/** Signs and verifies bearer tokens. Their times are read on the database's clock, like all others. */
@Injectable()
export class Tokens {
  private readonly secret: KeyObject | undefined;
  /** The secrets as WebCrypto takes them, which jose would otherwise work out again for each token. */
  private readonly verifyingKeys: Promise<webcrypto.CryptoKey>[];
  private readonly publicKeys: JWTVerifyGetKey | undefined;
  private readonly issuer: string | undefined;
  private readonly audience: string | undefined;
  private readonly reportKeysAway: (fields: LogFields) => void;

  constructor(
    settings: Settings,
    private readonly clock: Clock,
    private readonly lostPeriods: LostPeriods,
    log: Log,
  ) {
    const { authJwtSecret, authJwtSecretAlso, authJwksUrl, authIssuer, authAudience } =
      settings.of(AUTH_SETTINGS);
    this.secret = authJwtSecret === undefined ? undefined : createSecretKey(authJwtSecret, 'utf8');
    this.verifyingKeys = [authJwtSecret, authJwtSecretAlso]
      .filter((secret) => secret !== undefined)
      .map((secret) => webcrypto.subtle.importKey('raw', Buffer.from(secret), HMAC, false, ['verify']));
    this.publicKeys =
      authJwksUrl === undefined
        ? undefined
        : createRemoteJWKSet(new URL(authJwksUrl), { cooldownDuration: KEYS_COOLDOWN_MS });
    this.issuer = authIssuer;
    this.audience = authAudience;
    this.reportKeysAway = log.throttled('error', 'The keys at AUTH_JWKS_URL cannot be read');
  }

  get canIssue(): boolean {
    return this.secret !== undefined;
  }

  async issue(
    { org, subject, name, verifiedEmail, roles = [] }: Person,
    lifetimeSeconds: number,
  ): Promise<string> {
    if (!this.secret) throw new UsageError('AUTH_JWT_SECRET must be set for Breakroom to issue tokens.');
    const iat = Math.floor(this.clock.nowMs() / 1000);
    const email = verifiedEmail && { email: verifiedEmail, email_verified: true };
    const claims = { sub: subject, org, name, ...email, roles, iss: this.issuer, aud: this.audience };
    return new SignJWT({ ...claims, iat, exp: iat + lifetimeSeconds })
      .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
      .sign(this.secret);
  }

  async verify(token: string): Promise<Person & { roles: Role[]; expiresAtMs: number }> {
    const claims = Claims.safeParse(await this.signedPayload(token));
    if (!claims.success) throw wrongClaim(String(claims.error.issues[0]?.path[0]));
    const { sub, org, name, roles, exp, iat = Infinity, email } = claims.data;
    await this.lostPeriods.requireCaughtUp();
    if (iat < Math.floor(this.lostPeriods.lastEndMs / 1000))
      throw unauthorized(say('problem.token.beforeRestore'));
    const verifiedEmail = claims.data.email_verified ? email : undefined;
    return { org, subject: sub, name, verifiedEmail, roles, expiresAtMs: Math.floor(exp * 1000) };
  }

  private async signedPayload(token: string, [secret, ...others] = this.verifyingKeys): Promise<JWTPayload> {
    const keyFor: JWTVerifyGetKey = (header, parts) =>
      secret && header.alg === 'HS256' ? secret : this.publicKeyFor(header, parts);
    try {
      const { payload } = await jwtVerify(token, keyFor, {
        algorithms: [...(secret ? ['HS256'] : []), ...(this.publicKeys ? PUBLIC_KEY_ALGORITHMS : [])],
        issuer: this.issuer,
        audience: this.audience,
        currentDate: new Date(this.clock.nowMs()),
      });
      return payload;
    } catch (error) {
      if (error instanceof Problem) throw error;
      if (error instanceof errors.JWSSignatureVerificationFailed && others.length > 0)
        return this.signedPayload(token, others);
      if (error instanceof errors.JWTExpired) throw unauthorized(say('problem.token.expired'));
      if (error instanceof errors.JWTClaimValidationFailed) throw wrongClaim(error.claim);
      throw unauthorized(say('problem.token.badSignature'));
    }
  }

  private readonly publicKeyFor: JWTVerifyGetKey = async (header, token) => {
    if (!this.publicKeys) throw new errors.JWKSNoMatchingKey();
    try {
      return await this.publicKeys(header, token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys)
        throw error;
      // The token may well be good, and a 401 would sign its owner out.
      this.reportKeysAway({ error });
      throw new Problem(503, 'unavailable', say('problem.providerAway'));
    }
  };
}

export function unauthorized(why: Wording): Problem {
  return new Problem(401, 'unauthorized', why);
}

function wrongClaim(claim: string): Problem {
  return unauthorized(say('problem.token.badClaim', { claim }));
}
