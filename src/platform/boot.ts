import { createServer } from 'node:http';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { DynamicModule, Type } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import type { NestExpressApplication } from '@nestjs/platform-express';
import type { DestinationStream } from 'pino';
import { verbatim } from '../language/index.js';
import { Clock } from './clock.js';
import { checkSchema } from './database/check-schema.js';
import { Pool } from './database/pool.js';
import { DATABASE_SETTINGS, serverPoolOptions } from './database/settings.js';
import { Drain } from './drain.js';
import type { EmbeddedDatabase } from './embedded/embedded-database.js';
import { configureHttp } from './http/configure-http.js';
import { refuseForeignHosts } from './http/loopback-only.js';
import { BUILT_PAGES } from './http/pages.js';
import { Port } from './http/port.js';
import { Probes } from './http/probes.js';
import { Problem, sendProblem } from './http/problem.js';
import { Log, nestLogger } from './log.js';
import { Metrics } from './metrics.js';
import { useOutboundProxy } from './network/outbound.js';
import { PlatformModule, type Foundation } from './platform.module.js';
import { postgresBackend, redisBackend } from './queues/backends.js';
import { Queues } from './queues/queues.js';
import { RedisConnections } from './queues/redis-connections.js';
import { REDIS_SETTINGS } from './queues/redis-settings.js';
import {
  checkSettings,
  declaredGroups,
  readSettings,
  type Environment,
  type SettingsGroup,
} from './settings/group.js';
import { localUrl, PROCESS_SETTINGS, Settings } from './settings/settings.js';
import { Ticker } from './ticker.js';
import { giveRequestId } from './tracing/requests.js';
import { Tracing } from './tracing/tracing.js';

export interface BootOptions {
  readonly env: Environment;
  readonly modules: readonly (Type | DynamicModule)[];
  /** Opens the database that stands in for PostgreSQL and Redis. It is closed when the app stops. */
  readonly embedded?: () => Promise<EmbeddedDatabase>;
  /** Serves the demo's files, and only to this machine. */
  readonly demo?: boolean;
  /** False leaves all repeating work to be run by hand. */
  readonly tickers?: boolean;
  readonly logTo?: DestinationStream;
  readonly pagesFolder?: string;
  /** Called once the providers exist, before any init hook. */
  readonly configure?: (app: NestExpressApplication) => void;
}

export interface RunningApp {
  /** Where it listens, which need not be the public address. */
  readonly url: string;
  readonly nest: NestExpressApplication;
  stop(): Promise<void>;
}

type Defer = (close: () => unknown) => void;

const TIDY_INTERVAL_MS = 300_000;
const PING_REDIS_EVERY_MS = 1000;
const INHERIT_JOBS_EVERY_MS = 10_000;

/** How long a shutdown waits for requests and sockets before it hangs up on them. */
const HANG_UP_AFTER_MS = 10_000;

/** Starts an app. Whatever it opens is closed in the reverse order, by `stop` or when the boot fails. */
export async function boot(options: BootOptions): Promise<RunningApp> {
  const deferred: (() => unknown)[] = [];
  const closeAll = async (): Promise<void> => {
    try {
      await deferred.pop()?.();
    } finally {
      if (deferred.length > 0) await closeAll();
    }
  };
  try {
    const started = await start(options, (close) => deferred.push(close));
    let stopped: Promise<void> | undefined;
    return { ...started, stop: () => (stopped ??= closeAll()) };
  } catch (error) {
    await closeAll().catch(() => undefined);
    throw error;
  }
}

/** Boots modules for a command, which serves nobody. It usually runs inside a pod, whose own ports are taken. */
export function bootAside(env: Environment, ...modules: Type[]): Promise<RunningApp> {
  const aside = { HOST: '127.0.0.1', PORT: '0', OPS_PORT: undefined, DRAIN_SECONDS: '0' };
  return boot({ env: { ...env, ...aside }, modules, tickers: false, logTo: process.stderr });
}

async function start(options: BootOptions, defer: Defer): Promise<Omit<RunningApp, 'stop'>> {
  const { env } = options;
  const unused: SettingsGroup[] = options.embedded ? [DATABASE_SETTINGS, REDIS_SETTINGS] : [];
  checkSettings(
    env,
    declaredGroups().filter((group) => !unused.includes(group)),
  );
  await useOutboundProxy(env);
  const { host, port: wantedPort, opsPort: wantedOpsPort, logLevel } = readSettings(env, PROCESS_SETTINGS);
  const bind = async (number: number): Promise<Port> => {
    const bound = await Port.bind(host, number);
    defer(() => bound.close());
    return bound;
  };
  const port = await bind(wantedPort);
  const opsPort =
    wantedOpsPort === undefined || wantedOpsPort === port.number ? undefined : await bind(wantedOpsPort);

  const embedded = await options.embedded?.();
  defer(() => embedded?.close());
  const log = new Log(logLevel, options.logTo, options.demo === true || options.logTo === process.stderr);
  const foundation = await openFoundation(
    options,
    { settings: new Settings(env, port.number), log },
    embedded,
    defer,
  );

  const nest = await NestFactory.create<NestExpressApplication>(
    { imports: [PlatformModule.on(foundation), ...options.modules] },
    new ExpressAdapter(),
    // eslint-disable-next-line @typescript-eslint/no-unsafe-class-instance-assignment -- Nest types its options as a class
    { logger: nestLogger(log), abortOnError: false, bodyParser: false, rawBody: true },
  );
  const [probes, ticker] = [nest.get(Probes), nest.get(Ticker)];
  defer(async () => {
    await Promise.all([ticker.stop(), foundation.queues.stop()]);
    const impatience = setTimeout(() => port.hangUp(), HANG_UP_AFTER_MS);
    await nest.close().finally(() => clearTimeout(impatience));
  });
  nest.use(giveRequestId);
  if (options.demo) refuseForeignHosts(nest);
  if (options.demo === true || wantedOpsPort === port.number) nest.use(probes.handle.bind(probes));
  else if (!opsPort) nest.use(probes.handlePublic.bind(probes));
  configureHttp(nest);
  options.configure?.(nest);
  await nest.init();

  await opsPort?.serve(
    createServer((request, response) =>
      giveRequestId(request, response, () => serveProbes(probes, request, response)),
    ),
  );
  await port.serve(nest.getHttpServer());
  foundation.queues.start();
  if (embedded) ticker.every('tidy the embedded database', TIDY_INTERVAL_MS, () => embedded.tidy());
  const { redis, queues, drain } = foundation;
  if (redis) ticker.every('ping Redis', PING_REDIS_EVERY_MS, () => redis.ping());
  if (redis) ticker.every('inherit jobs', INHERIT_JOBS_EVERY_MS, () => queues.inherit());
  if (options.tickers ?? true) ticker.start();
  defer(() => drain.run());

  const url = localUrl(host, port.number);
  log.info({ url, opsUrl: opsPort && localUrl(host, opsPort.number) }, 'Breakroom is listening');
  return { url, nest };
}

async function openFoundation(
  { env, demo = false, pagesFolder = BUILT_PAGES }: BootOptions,
  { settings, log }: Pick<Foundation, 'settings' | 'log'>,
  embedded: EmbeddedDatabase | undefined,
  defer: Defer,
): Promise<Foundation> {
  const tracing = await Tracing.open(env, log);
  defer(() => tracing.close());
  const pool = new Pool(embedded?.poolOptions ?? serverPoolOptions(env));
  defer(() => pool.close());
  await checkSchema(pool);
  if (pool.protection === 'unchecked')
    log.warn({}, "The database's certificate is not checked. Set DATABASE_CA_FILE, or sslmode=verify-full");
  const clock = new Clock();
  await clock.synchronise(pool);

  let redis: RedisConnections | undefined;
  defer(() => redis?.close());
  const backend = embedded
    ? postgresBackend(embedded.queuePool)
    : redisBackend((redis = await RedisConnections.of(pool, env, log)));
  const metrics = new Metrics();
  redis?.measure(metrics);
  // The embedded service has no other pod for its clients to go to.
  const drain = new Drain(embedded ? 0 : settings.of(PROCESS_SETTINGS).drainSeconds * 1000);
  const queues = new Queues(backend, log, metrics, tracing);
  defer(() => queues.stop());
  return {
    settings,
    log,
    metrics,
    tracing,
    pool,
    clock,
    drain,
    queues,
    redis,
    pages: { folder: pagesFolder, withDemo: demo },
  };
}

function serveProbes(probes: Probes, request: IncomingMessage, response: ServerResponse): void {
  probes.handle(request, response, () => {
    sendProblem(
      response,
      new Problem(404, 'not_found', verbatim('This port serves /healthz, /readyz and /metrics.')),
    );
  });
}
