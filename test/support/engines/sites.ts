import { once } from 'node:events';
import { createServer as createHttpServer } from 'node:http';
import { createServer as createHttpsServer } from 'node:https';
import { connect, type AddressInfo, type Server, type Socket } from 'node:net';
import { createServer as createTlsServer } from 'node:tls';
import { spawnProgram } from '../servers/process.js';
import { findProgram } from '../servers/servers.js';
import { startService } from '../service.js';
import { PHONE } from './engine.js';

async function selfSigned() {
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost -keyout -';
  const { stdout } = await spawnProgram(findProgram(['openssl'], 'openssl'), request.split(' ')).exited;
  return { key: stdout, cert: stdout };
}

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/**
 * The service behind https, without which WebKit keeps no secure cookie, even from loopback. Beside it are a chat on
 * another site, which frames the address in `?show=`, and a proxy that leads nowhere.
 */
export async function startSites() {
  const certificate = await selfSigned();
  const sockets = new Set<Socket>();
  let isCut = false;

  const ingress = createTlsServer(certificate, (outer) => {
    if (isCut) return void outer.destroy();
    const inner = connect(Number(new URL(service.url).port), '127.0.0.1');
    for (const [from, to] of [
      [outer, inner],
      [inner, outer],
    ]) {
      from.setNoDelay().pipe(to);
      from.on('error', () => to.destroy());
    }
    sockets.add(outer.on('close', () => (sockets.delete(outer), inner.destroy())));
  });
  const chat = createHttpsServer(certificate, (request, response) => {
    const source = new URL(request.url!, 'https://unused').searchParams.get('show');
    response
      .writeHead(200, { 'Content-Type': 'text/html' })
      .end(
        `<!doctype html><iframe width="${PHONE.width}" height="${PHONE.height}" src="${source}"></iframe>`,
      );
  });
  const deadEnd = createHttpServer((_request, response) => response.writeHead(502).end());

  const url = `https://127.0.0.1:${await listen(ingress)}`;
  const chatUrl = `https://localhost:${await listen(chat)}`;
  const proxy = `127.0.0.1:${await listen(deadEnd)}`;
  const service = await startService({ env: { PUBLIC_URL: url, FRAME_ORIGINS: chatUrl } });

  function cut() {
    isCut = true;
    for (const socket of sockets) socket.destroy();
  }

  return {
    service,
    url,
    chatUrl,
    proxy,
    /** Drops every browser's connection to the service, and takes no new one until `mend`. */
    cut,
    mend: () => void (isCut = false),
    async stop() {
      cut();
      for (const server of [ingress, chat, deadEnd]) server.close();
      await service.stop();
    },
  };
}
