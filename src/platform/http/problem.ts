import { STATUS_CODES } from 'node:http';
import type { ServerResponse } from 'node:http';
import type { Wording, Words } from '../../language/index.js';
import type { ProblemDocument } from '../../protocol/index.js';
import { ENGLISH } from '../catalogues.js';
import { wordsForRequest } from './request-language.js';
import { isScim, SCIM_MEDIA_TYPE, scimError } from './scim-dialect.js';

/** A problem in one reader's words. */
export interface ToldProblem {
  status: number;
  code: string;
  detail: string;
  extra: Record<string, unknown>;
}

/** A refusal that the caller may read. Programs go by `code`; `wording` is for people, and `message` is its English. */
export class Problem extends Error {
  override readonly name = 'Problem';

  /** @param extra More members for the document, which may be functions of the reader's words. `retryAfterSeconds` also sets the Retry-After header. */
  constructor(
    readonly status: number,
    readonly code: string,
    readonly wording: Wording,
    readonly extra: Readonly<Record<string, unknown>> = {},
  ) {
    super(wording(ENGLISH));
  }

  toldIn(t: Words): ToldProblem {
    const members = Object.entries(this.extra).map(
      ([name, value]) => [name, typeof value === 'function' ? (value as Wording)(t) : value] as const,
    );
    return {
      status: this.status,
      code: this.code,
      detail: this.wording(t),
      extra: Object.fromEntries(members),
    };
  }
}

export interface FieldFault {
  field: string;
  message: string;
}

/** A 400 that names each wrong field, in its `detail` and in `errors`. */
export function invalidFields(find: (t: Words) => FieldFault[]): Problem {
  // Finding them can mean parsing the request again, and the message, the detail and `errors` all ask.
  const found = new Map<Words, FieldFault[]>();
  const faults = (t: Words): FieldFault[] => {
    const own = found.get(t) ?? find(t);
    found.set(t, own);
    return own;
  };
  const wording: Wording = (t) =>
    faults(t)
      .map(({ field, message }) => `${field}: ${message}`)
      .join('; ');
  return new Problem(400, 'invalid_request', wording, { errors: faults });
}

export function invalidField(field: string, fault: Wording): Problem {
  return invalidFields((t) => [{ field, message: fault(t) }]);
}

const codes = new WeakMap<ServerResponse, string>();

/** The code of the problem that was sent, if one was. */
export function problemCodeOf(response: ServerResponse): string | undefined {
  return codes.get(response);
}

/** Answers with an RFC 9457 document, or under SCIM's path with its own. */
export function sendProblem(response: ServerResponse, problem: Problem): void {
  const t = isScim(response.req) ? ENGLISH : wordsForRequest(response.req);
  const { status, code, detail, extra } = problem.toldIn(t);
  codes.set(response, code);
  const title = STATUS_CODES[status] ?? 'Error';
  const document: ProblemDocument = { ...extra, type: 'about:blank', title, status, code, detail };
  const retryAfterSeconds = extra.retryAfterSeconds ?? (status === 503 ? 1 : undefined);
  if (typeof retryAfterSeconds === 'number') response.setHeader('Retry-After', Math.ceil(retryAfterSeconds));
  if (status === 401) response.setHeader('WWW-Authenticate', 'Bearer');
  response.removeHeader('Content-Disposition');
  response.removeHeader('Content-Encoding');
  response.removeHeader('Content-Length');
  const [type, body] = isScim(response.req)
    ? [SCIM_MEDIA_TYPE, scimError(status, detail, extra.scimType)]
    : ['application/problem+json', document];
  // Words that come from no catalogue are the same for every reader, and so are not in this one's language.
  if (t.language === 'en' || detail !== problem.message) response.setHeader('Content-Language', t.locale);
  response.writeHead(status, { 'Content-Type': type, 'Cache-Control': 'no-store' });
  response.end(JSON.stringify(body));
}
