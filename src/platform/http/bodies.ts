import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import { say } from '../../language/index.js';
import { MAX_JSON_DEPTH, nestsTooDeeply } from '../json-depth.js';
import { Problem, sendProblem } from './problem.js';
import { isScim, MAX_SCIM_BODY_BYTES, SCIM_MEDIA_TYPE, SCIM_PATH } from './scim-dialect.js';

export const MAX_BODY_BYTES = 100 * 1024;

const limitOf = (request: Request): number => (isScim(request) ? MAX_SCIM_BODY_BYTES : MAX_BODY_BYTES);

export function bodyTooLarge(request: Request): Problem {
  return new Problem(413, 'too_large', say('problem.bodyTooLarge', { bytes: limitOf(request) }));
}

/** Parses JSON and forms, within the limits on size and nesting. */
export function readBodies(app: NestExpressApplication): void {
  app.use(refuseLargeBodies);
  app.use(SCIM_PATH, (_request: Request, response: Response, next: NextFunction) => {
    response.type(SCIM_MEDIA_TYPE).set('Cache-Control', 'no-store');
    next();
  });
  app.useBodyParser('json', {
    limit: MAX_SCIM_BODY_BYTES,
    type: (request) => isScim(request) && Boolean((request as Request).is(['json', SCIM_MEDIA_TYPE])),
  });
  app.useBodyParser('json', { limit: MAX_BODY_BYTES });
  app.useBodyParser('urlencoded', { limit: MAX_BODY_BYTES, extended: false });
  app.use(refuseDeepBodies);
}

/** The parsers hold the same limit, but they answer only once the whole body has come, which may be never. */
function refuseLargeBodies(request: Request, response: Response, next: NextFunction): void {
  if (Number(request.headers['content-length']) > limitOf(request)) {
    sendProblem(response, bodyTooLarge(request));
    return;
  }
  if (
    request.headers['transfer-encoding'] !== undefined &&
    request.is(['json', 'urlencoded', SCIM_MEDIA_TYPE])
  ) {
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > limitOf(request) && !response.headersSent) sendProblem(response, bodyTooLarge(request));
    });
  }
  next();
}

function refuseDeepBodies(request: Request, response: Response, next: NextFunction): void {
  if (nestsTooDeeply(request.body)) {
    const detail = say('problem.bodyTooDeep', { levels: MAX_JSON_DEPTH });
    sendProblem(response, new Problem(400, 'invalid_request', detail));
  } else next();
}
