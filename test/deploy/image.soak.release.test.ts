import { existsSync } from 'node:fs';
import { chmod, mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { SignJWT } from 'jose';
import { followDockerfile } from '../support/install/dockerfile.js';
import { CHECKOUT, expectAHandToBePlayed, expectTheFelt } from '../support/install/installation.js';
import { spawnProgram, type Spawned } from '../support/servers/process.js';
import { installedProgram, outputOf } from '../support/servers/programs.js';
import { startServers, type Servers } from '../support/servers/servers.js';

const BUILD_TIMEOUT_MS = 600_000;

let folder: string;
let servers: Servers;
let image: Awaited<ReturnType<typeof followDockerfile>>;
const containers: Spawned[] = [];

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'breakroom-image-'));
  await chmod(folder, 0o755);
  servers = await startServers();
  image = await followDockerfile(folder);
}, BUILD_TIMEOUT_MS);
afterAll(async () => {
  await Promise.all(containers.map((container) => container.kill()));
  await servers.stop();
  await rm(folder, { recursive: true });
}, BUILD_TIMEOUT_MS);

/** Starts a service of compose.yaml. Only root can become the image's user, who may write nowhere in it. */
function start(service: { command?: string[]; environment: object }, addresses: object) {
  const [program, ...args] = [...image.entrypoint, ...(service.command ?? image.command)];
  const [uid, gid] = process.getuid?.() === 0 ? image.user!.split(':').map(Number) : [];
  const env = { ...image.env, ...service.environment, ...addresses };
  const container = spawnProgram(program, args, { cwd: image.workdir, env, uid, gid });
  containers.push(container);
  return container;
}

test('the image has no source, no build tool and no root', async () => {
  expect(await readdir(image.workdir)).toEqual([
    'LICENSE',
    'bin',
    'dist',
    'locales',
    'node_modules',
    'package.json',
  ]);
  const tools = ['typescript', 'vite', 'jest', 'eslint'];
  expect(tools.filter((tool) => existsSync(join(image.workdir, 'node_modules', tool)))).toEqual([]);
  expect(image.user).toMatch(/^[1-9]\d*:[1-9]\d*$/);
});

test('started as compose.yaml says, it migrates, plays a hand over two pods, and ends on SIGTERM', async () => {
  const { services } = JSON.parse(
    await outputOf(installedProgram('docker-compose'), ['config', '--format', 'json'], {
      cwd: CHECKOUT,
      env: { HOME: folder },
    }),
  );
  const addresses = {
    DATABASE_URL: await servers.postgres.emptyDatabase(),
    REDIS_URL: servers.redisUrl,
    HOST: '127.0.0.1',
    PORT: '0',
  };
  expect(await start(services.migrate, addresses).exited).toMatchObject({ status: 0, stderr: '' });

  const pods = await Promise.all(
    ['pod-a', 'pod-b'].map(async (name) => {
      const container = start(services[name], addresses);
      const [, url] = await container.printed(/"url":"(http:[^"]+)"/);
      const token = await new SignJWT({ sub: name, org: 'acme' })
        .setProtectedHeader({ alg: 'HS256' })
        .setExpirationTime('1h')
        .sign(Buffer.from(services[name].environment.AUTH_JWT_SECRET));
      return { container, url, token };
    }),
  );
  await expectTheFelt(pods[0].url);
  await expectAHandToBePlayed(pods);

  for (const ended of await Promise.all(pods.map(({ container }) => container.kill('SIGTERM'))))
    expect(ended).toMatchObject({ status: 0, stdout: expect.stringContaining('"signal":"SIGTERM"') });
}, 180_000);
