import type { ProblemDocument } from '../../../src/protocol/index.js';
import { t } from './language/current.js';
import { readJson } from './language/read-json.js';
import { authHeaders } from './session.js';

const REQUEST_TIMEOUT_MS = 20_000;
const DOWNLOAD_TIMEOUT_MS = 300_000;

export type Method = 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';

/** A request that failed. `message` is fit to show; `problem.status` is 0 when no answer came. */
export class ApiError extends Error {
  constructor(readonly problem: ProblemDocument) {
    super(problem.detail);
  }
}

function unanswered(status: number): ApiError {
  const detail = t('page.unreachable');
  return new ApiError({ type: 'about:blank', title: detail, status, code: 'unreachable', detail });
}

function isProblem(body: unknown): body is ProblemDocument {
  return typeof body === 'object' && body !== null && 'code' in body && 'detail' in body;
}

interface Received {
  headers: Headers;
  bytes: Blob;
  json: unknown;
}

async function request(method: Method, path: string, body: unknown, signal: AbortSignal): Promise<Received> {
  let response: Response;
  let received: Received;
  try {
    response = await fetch(path, {
      method,
      headers: {
        ...authHeaders(),
        'Accept-Language': t.locale,
        ...(body === undefined ? {} : { 'Content-Type': 'application/json' }),
      },
      body: body === undefined ? null : JSON.stringify(body),
      signal,
    });
    const bytes = await response.blob();
    const isJson = bytes.size > 0 && bytes.type.includes('json');
    received = {
      headers: response.headers,
      bytes,
      json: isJson ? readJson(await bytes.text()) : undefined,
    };
  } catch {
    throw unanswered(0);
  }
  if (response.ok) return received;
  // A proxy in front of the service answers its own errors in HTML.
  throw isProblem(received.json) ? new ApiError(received.json) : unanswered(response.status);
}

/** Calls the service as the person signed in. An answer without a body gives undefined. */
export async function api<Answer = undefined>(
  method: Method,
  path: string,
  body?: unknown,
  signal = AbortSignal.timeout(REQUEST_TIMEOUT_MS),
): Promise<Answer> {
  return (await request(method, path, body, signal)).json as Answer;
}

/** Saves a file under the name that the service gives it. A plain link could not carry the token. */
export async function download(path: string): Promise<void> {
  const { headers, bytes } = await request('GET', path, undefined, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS));
  const link = document.createElement('a');
  link.download = /filename="?([^";]+)/.exec(headers.get('Content-Disposition') ?? '')?.[1] ?? 'breakroom';
  // Without a type, no browser adds an ending of its own to the name.
  link.href = URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIMEOUT_MS);
}

export function failedWith(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.problem.status === status;
}

/** What to tell a person about a failure. */
export function messageOf(error: unknown): string {
  return error instanceof ApiError ? error.message : t('page.failed');
}
