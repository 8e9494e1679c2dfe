import type { IncomingMessage, ServerResponse } from 'node:http';
import type { NestExpressApplication } from '@nestjs/platform-express';
import { say } from '../../language/index.js';
import { Problem, sendProblem } from './problem.js';

const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/**
 * The demo gives a token to anyone who asks. Listening on loopback is not enough to keep that private: a web
 * site can point its own name at 127.0.0.1, and only the Host header then gives it away.
 */
export function refuseForeignHosts(app: NestExpressApplication): void {
  const isLocal = (request: IncomingMessage): boolean => LOOPBACK_HOST.test(request.headers.host ?? '');
  app.use((request: IncomingMessage, response: ServerResponse, next: () => void) => {
    if (isLocal(request)) next();
    else sendProblem(response, new Problem(403, 'foreign_host', say('problem.demoIsLocal')));
  });
  app.getHttpServer().prependListener('upgrade', (request, socket) => {
    if (!isLocal(request)) socket.destroy();
  });
}
