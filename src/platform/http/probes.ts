import type { IncomingMessage, ServerResponse } from 'node:http';
import { Injectable } from '@nestjs/common';
import { verbatim } from '../../language/index.js';
import { Database } from '../database/database.js';
import { statement } from '../database/statement.js';
import { Drain } from '../drain.js';
import { Metrics } from '../metrics.js';
import { Problem, sendProblem } from './problem.js';

const PING = statement('platform.ping', 'SELECT 1');

/** `/healthz`, `/readyz` and `/metrics`. Plain Node, so that they can have a port of their own. */
@Injectable()
export class Probes {
  private ping: Promise<unknown> | undefined;

  constructor(
    private readonly database: Database,
    private readonly drain: Drain,
    private readonly metrics: Metrics,
  ) {}

  /** For a port that anyone may reach. */
  handlePublic(request: IncomingMessage, response: ServerResponse, otherwise: () => void): void {
    if (request.url?.split('?')[0] === '/metrics') otherwise();
    else this.handle(request, response, otherwise);
  }

  handle(request: IncomingMessage, response: ServerResponse, otherwise: () => void): void {
    const reading = request.method === 'GET' || request.method === 'HEAD';
    const answer = reading ? this.answer(request.url ?? '') : undefined;
    if (!answer) {
      otherwise();
      return;
    }
    answer.then(
      ([type, body]) =>
        response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-store' }).end(body),
      (error: unknown) =>
        sendProblem(
          response,
          error instanceof Problem
            ? error
            : new Problem(503, 'unavailable', verbatim('The database is away.')),
        ),
    );
  }

  private answer(url: string): Promise<[type: string, body: string]> | undefined {
    const [path, query] = url.split('?');
    switch (path) {
      case '/healthz':
        return Promise.resolve(['application/json', '{"status":"ok"}']);
      case '/readyz':
        return this.checkReady(new URLSearchParams(query)).then(() => [
          'application/json',
          '{"status":"ready"}',
        ]);
      case '/metrics':
        return this.metrics.render().then((text) => [this.metrics.contentType, text]);
      default:
        return undefined;
    }
  }

  /**
   * Neither Redis nor the wallet counts: play goes on without them. A load balancer should leave the database
   * out as well. All pods lose it at once, and with none ready it would cut their sockets and answer for them.
   */
  private async checkReady(query: URLSearchParams): Promise<void> {
    if (this.drain.hasBegun) throw new Problem(503, 'draining', verbatim('This pod is shutting down.'));
    if (query.get('exclude') === 'database') return;
    // Probes need no token, so however many arrive they share one connection.
    this.ping ??= this.database.run(PING).finally(() => (this.ping = undefined));
    await this.ping;
  }
}
