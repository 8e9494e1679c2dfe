import { Catch, HttpException } from '@nestjs/common';
import type { ArgumentsHost, ExceptionFilter } from '@nestjs/common';
import type { Request, Response } from 'express';
import { say, verbatim } from '../../language/index.js';
import { DatabaseUnavailable, isUnstorableText } from '../database/errors.js';
import { ON_HOLD, PlayOnHold } from '../database/gate.js';
import type { Log, LogFields } from '../log.js';
import { routeOf } from '../tracing/requests.js';
import { bodyTooLarge } from './bodies.js';
import { Problem, sendProblem } from './problem.js';

/** Renders whatever a request throws as a problem document. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  private readonly reportOutage: (fields: LogFields) => void;

  constructor(private readonly log: Log) {
    this.reportOutage = log.throttled('warn', 'Requests are refused while the database is unavailable');
  }

  catch(error: unknown, host: ArgumentsHost): void {
    const request = host.switchToHttp().getRequest<Request>();
    const response = host.switchToHttp().getResponse<Response>();
    const problem = problemOf(error, request);
    if (error instanceof DatabaseUnavailable) this.reportOutage({ error });
    const route = routeOf(request);
    if (!problem) this.log.error({ error, method: request.method, route }, 'A request failed');
    if (response.writableEnded) return;
    // Half an answer must not look like a whole one.
    if (response.headersSent) response.destroy();
    else sendProblem(response, problem ?? new Problem(500, 'internal', say('problem.internal')));
  }
}

function problemOf(error: unknown, request: Request): Problem | undefined {
  if (error instanceof Problem) return error;
  if (error instanceof PlayOnHold) return new Problem(503, 'unavailable', ON_HOLD);
  if (error instanceof DatabaseUnavailable) {
    return new Problem(503, 'unavailable', say('problem.databaseAway'));
  }
  if (isUnstorableText(error)) return new Problem(400, 'invalid_request', say('problem.nul'));
  if (error instanceof HttpException && error.getStatus() < 500) return frameworkProblem(error, request);
  return undefined;
}

// In our own words, since the framework's repeat parts of the request.
function frameworkProblem(error: HttpException, request: Request): Problem {
  const status = error.getStatus();
  switch (status) {
    case 404:
      return new Problem(status, 'not_found', say('problem.nothingHere'));
    case 413:
      return bodyTooLarge(request);
    case 415:
      return new Problem(status, 'unsupported_media_type', say('problem.notJson'));
  }
  const cause = (error.cause as Error | undefined)?.name;
  if (cause === 'SyntaxError') return new Problem(status, 'invalid_request', say('problem.badJson'));
  if (cause === 'URIError') return new Problem(status, 'invalid_request', say('problem.badEscape'));
  return new Problem(status, 'invalid_request', verbatim(error.message));
}
