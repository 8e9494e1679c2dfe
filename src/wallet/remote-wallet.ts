import { z } from 'zod';
import { causeHeaders, readRetryAfter, reasonOf, type Clock } from '../platform/index.js';
import {
  AccountPage,
  Balance,
  ListedTransfer,
  Reversed,
  TransferDone,
  type GrantReversal,
  type TransferPage,
  type WalletTrouble,
} from '../protocol/index.js';
import {
  unknownAfter,
  Wallet,
  WalletFault,
  type Grant,
  type Transfer,
  type TransferAnswer,
  type TransferFilter,
} from './wallet.js';

/** A page waits for this answer. */
const BALANCE_TIMEOUT_MS = 1_500;
const LISTING_TIMEOUT_MS = 30_000;
const MAX_ANSWER_BYTES = 32 * 1024 * 1024;
const MAX_RETRY_AFTER_MS = 3_600_000;

const TOKEN_REFUSED = [401, 403];
const NO_SUCH_ROUTE = [404, 405, 501];

const Declined = z.object({ code: z.string().regex(/^[\w .-]{1,100}$/) });

// A company's wallet lists other products' transfers too, and those may have any shape.
const Listing = z.object({
  transfers: z
    .array(z.looseObject({ idempotencyKey: z.unknown().optional() }))
    .transform((all) => all.filter(({ idempotencyKey }) => String(idempotencyKey).startsWith('holdem:')))
    .pipe(z.array(ListedTransfer.refine(({ at }) => !Number.isNaN(Date.parse(at))))),
  next: z.union([z.string(), z.int().transform(String)]).nullish(),
});

export interface RemoteWalletOptions {
  id: string;
  url: string;
  token: string | undefined;
  /** Tried when the wallet refuses the first, so that either side may change first. */
  otherToken?: string | undefined;
  timeoutMs: number;
}

interface Reply {
  status: number;
  /** Undefined if it is not JSON. */
  body: unknown;
  retryAfterMs: number | undefined;
}

/** A wallet that is another service. Each method makes one call: trying again is the caller's business. */
export class RemoteWallet extends Wallet {
  readonly id: string;

  constructor(
    private readonly options: RemoteWalletOptions,
    private readonly clock: Clock,
  ) {
    super();
    this.id = options.id;
  }

  transfer(transfer: Transfer): Promise<TransferAnswer> {
    return this.post('/v1/transfers', transfer).then(answerOf).catch(unknownAfter);
  }

  // Never as a credit: only `breakroom wallet` has this route, so no admin can make company money.
  grant(grant: Grant): Promise<TransferAnswer> {
    return this.post('/v1/grants', grant)
      .then((reply): TransferAnswer =>
        NO_SUCH_ROUTE.includes(reply.status) ? { outcome: 'declined', code: 'no_grants' } : answerOf(reply),
      )
      .catch(unknownAfter);
  }

  async reverseGrant(reversal: GrantReversal): Promise<number | null> {
    const request = {
      method: 'POST',
      headers: { 'Content-Type': 'application/json' },
      body: JSON.stringify(reversal),
    };
    const reply = this.call('/v1/grants/reversals', this.options.timeoutMs, request);
    return (await readOrNull(Reversed, reply))?.reversed ?? null;
  }

  // Only `breakroom wallet` has this route too. Accounts are joined in no wallet but the one in our own database.
  history(
    org: string,
    subject: string,
    _earlier: readonly string[],
    cursor?: string,
  ): Promise<AccountPage | null> {
    const query = cursor === undefined ? '' : `?cursor=${encodeURIComponent(cursor)}`;
    return readOrNull(
      AccountPage,
      this.call(`/v1/entries/${accountPath(org, subject)}${query}`, BALANCE_TIMEOUT_MS),
    );
  }

  async balance(org: string, subject: string): Promise<number | null> {
    const reply = this.call(`/v1/balances/${accountPath(org, subject)}`, BALANCE_TIMEOUT_MS);
    return (await readOrNull(Balance, reply))?.balance ?? null;
  }

  async list({ org, from, to, idempotencyKey }: TransferFilter, cursor?: string): Promise<TransferPage> {
    const query = Object.entries({
      org,
      from: from?.toISOString(),
      to: to?.toISOString(),
      idempotencyKey,
      cursor,
    })
      .flatMap(([name, value]) => (value === undefined ? [] : `${name}=${encodeURIComponent(value)}`))
      .join('&');
    const timeoutMs = idempotencyKey === undefined ? LISTING_TIMEOUT_MS : this.options.timeoutMs;
    const { transfers, next = null } = read(Listing, await this.call(`/v1/transfers?${query}`, timeoutMs));
    if (next === cursor)
      throw new WalletFault('bad_answer', 'gave the same page again', undefined, { code: 'same_page' });
    return { transfers, next: next === '' ? null : next };
  }

  private post(path: string, { idempotencyKey, ...body }: Grant): Promise<Reply> {
    return this.call(path, this.options.timeoutMs, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'Idempotency-Key': idempotencyKey },
      body: JSON.stringify(body),
    });
  }

  private async call(
    path: string,
    timeoutMs: number,
    request: { method?: string; headers?: Record<string, string>; body?: string } = {},
  ): Promise<Reply> {
    const { url, token, otherToken } = this.options;
    const signal = AbortSignal.timeout(timeoutMs);
    const send = (bearer: string | undefined): Promise<Response> =>
      fetch(url + path, {
        ...request,
        headers: {
          ...causeHeaders(),
          ...request.headers,
          ...(bearer !== undefined && { Authorization: `Bearer ${bearer}` }),
        },
        // A redirect would turn the POST into a GET, whose 200 might pass for an answer.
        redirect: 'manual',
        signal,
      });
    try {
      let response = await send(token);
      if (TOKEN_REFUSED.includes(response.status) && otherToken !== undefined) {
        await response.body?.cancel();
        response = await send(otherToken);
      }
      const retryAfter = response.headers.get('retry-after');
      const retryAfterMs = readRetryAfter(retryAfter, this.clock.nowMs(), MAX_RETRY_AFTER_MS);
      return { status: response.status, body: await jsonOf(response), retryAfterMs };
    } catch (error) {
      if (signal.aborted)
        throw new WalletFault('timeout', `did not answer within ${timeoutMs} ms`, undefined, {
          code: 'timeout',
          ms: timeoutMs,
        });
      // Only the network's own reason: what fetch says of a bad address or header repeats the secret in it.
      const { cause } = error as Error;
      const quote = reasonOf(cause ?? 'WALLET_URL or WALLET_TOKEN is malformed');
      const trouble: WalletTrouble =
        cause === undefined ? { code: 'bad_settings' } : { code: 'unreachable', quote };
      throw new WalletFault('unreachable', `could not be reached: ${quote}`, undefined, trouble);
    }
  }
}

function accountPath(org: string, subject: string): string {
  return `${encodeURIComponent(org)}/${encodeURIComponent(subject)}`;
}

async function readOrNull<T>(schema: z.ZodType<T>, reply: Promise<Reply>): Promise<T | null> {
  try {
    return read(schema, await reply);
  } catch (error) {
    if (error instanceof WalletFault) return null;
    throw error;
  }
}

function answerOf(reply: Reply): TransferAnswer {
  // A 402 or 422 that is not JSON came from something in between, which cannot speak for the wallet.
  if (reply.body !== undefined) {
    if (reply.status === 422) return { outcome: 'conflict' };
    if (reply.status === 402)
      return { outcome: 'declined', code: Declined.safeParse(reply.body).data?.code ?? 'declined' };
  }
  return { outcome: 'done', transferId: read(TransferDone, reply).transferId };
}

function read<T>(schema: z.ZodType<T>, { status, body, retryAfterMs }: Reply): T {
  if (status !== 200 && status !== 201)
    throw new WalletFault('status', `answered ${status}`, retryAfterMs, {
      code: 'status',
      httpStatus: status,
    });
  if (body === undefined)
    throw new WalletFault('bad_answer', `answered ${status} without JSON`, retryAfterMs, {
      code: 'not_json',
      httpStatus: status,
    });
  const { data, error } = schema.safeParse(body);
  if (!error) return data;
  const field = error.issues[0]?.path.findLast((part) => typeof part === 'string') ?? 'body';
  throw new WalletFault('bad_answer', `answered ${status} without a valid ${field}`, retryAfterMs, {
    code: 'bad_field',
    httpStatus: status,
    field,
  });
}

async function jsonOf(response: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    return undefined;
  }
}
