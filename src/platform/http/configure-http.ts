import type { NestExpressApplication } from '@nestjs/platform-express';
import type { NextFunction, Request, Response } from 'express';
import helmet from 'helmet';
import { Drain } from '../drain.js';
import { Log } from '../log.js';
import { trustedProxies } from '../network/callers-address.js';
import { Settings } from '../settings/settings.js';
import { followRequests } from '../tracing/requests.js';
import { Tracing } from '../tracing/tracing.js';
import { readBodies } from './bodies.js';
import { KnownParameters } from './known-parameters.js';
import { openApiDocument } from './openapi.js';
import { ProblemFilter } from './problem-filter.js';
import { RequestValidation } from './validation.js';

/** Longer than any load balancer keeps an idle connection, so that it hangs up first. Google's keeps one for 600 s. */
const KEEP_ALIVE_MS = 620_000;
const REQUEST_TIMEOUT_MS = 30_000;

/** What every route has in common: headers, body limits, validation and problem documents. */
export function configureHttp(app: NestExpressApplication): void {
  const server = app.getHttpServer();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.headersTimeout = server.requestTimeout = REQUEST_TIMEOUT_MS;

  const settings = app.get(Settings);
  app.set('trust proxy', trustedProxies(settings));
  app.use(followRequests(app.get(Tracing), app.get(Log)));
  app.use(securityHeaders(settings.publicUrl));
  const drain = app.get(Drain);
  app.use((_request: Request, response: Response, next: NextFunction) => {
    // The client's next request then goes to another pod, instead of racing our hanging up.
    if (drain.hasBegun) response.set('Connection', 'close');
    next();
  });
  app.use('/v1', (_request: Request, response: Response, next: NextFunction) => {
    response.set('Cache-Control', 'no-store');
    next();
  });
  readBodies(app);
  app.useGlobalInterceptors(new KnownParameters());
  app.useGlobalPipes(new RequestValidation());
  app.useGlobalFilters(new ProblemFilter(app.get(Log)));

  let document: object | undefined;
  app
    .getHttpAdapter()
    .getInstance()
    .get('/openapi.json', (_request: unknown, response: Response) => {
      response.json((document ??= openApiDocument(app)));
    });
}

function securityHeaders(publicUrl: string): ReturnType<typeof helmet> {
  const secure = publicUrl.startsWith('https:');
  return helmet({
    strictTransportSecurity: secure && { includeSubDomains: false },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // Older Safari does not count a WebSocket to the same host as 'self'.
        connectSrc: ["'self'", new URL(publicUrl).origin.replace(/^http/, 'ws')],
        imgSrc: ["'self'"],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'self'"],
        ...(secure && { upgradeInsecureRequests: [] }),
      },
    },
  });
}
