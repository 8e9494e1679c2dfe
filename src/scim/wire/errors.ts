import type { z } from 'zod';
import { verbatim } from '../../language/index.js';
import { Problem } from '../../platform/index.js';

type ScimType = 'invalidFilter' | 'invalidPath' | 'invalidSyntax' | 'invalidValue' | 'noTarget';

const MAX_DETAIL_LENGTH = 300;

export function invalid(scimType: ScimType, detail: string): Problem {
  return new Problem(400, 'invalid_request', verbatim(detail.slice(0, MAX_DETAIL_LENGTH)), { scimType });
}

export function taken(kind: string, attribute: string): Problem {
  return new Problem(409, 'taken', verbatim(`Another ${kind} has this ${attribute}.`), {
    scimType: 'uniqueness',
  });
}

export function notFound(kind: string): Problem {
  return new Problem(404, 'not_found', verbatim(`There is no such ${kind}.`));
}

export function parsed<T>(schema: z.ZodType<T>, value: unknown, scimType: ScimType = 'invalidValue'): T {
  if (typeof value !== 'object' || Array.isArray(value))
    throw invalid('invalidSyntax', 'Send a JSON object, with Content-Type: application/scim+json.');
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const faults = result.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw invalid(scimType, faults.join('; '));
}
