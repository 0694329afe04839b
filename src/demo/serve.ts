import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buildSite } from './site.js';

const SITES = ['portal', 'code', 'islands', 'coffee', 'ru', 'zh'];

export interface Demo {
  /** The portal's front page, from which every other page can be reached. */
  seeds: string[];
  close(): Promise<void>;
}

/** Serves the bundled sites on loopback, each on a free port of its own. */
export async function serveDemo(): Promise<Demo> {
  const sources = await Promise.all(
    SITES.map((name) => readFile(new URL(`../../fixtures/${name}.txt`, import.meta.url), 'utf8')),
  );
  const servers = SITES.map(() => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const origins = new Map(
    servers.map((server, i) => [SITES[i], `http://127.0.0.1:${(server.address() as AddressInfo).port}`]),
  );
  for (const [i, server] of servers.entries()) {
    const pages = buildSite(sources[i], origins);
    server.on('request', (request, response) => {
      const page = pages.get(request.url ?? '');
      response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
    });
  }
  return {
    seeds: [`${origins.get('portal')}/`],
    async close() {
      const closed = servers.map((server) => once(server, 'close'));
      for (const server of servers) server.close().closeAllConnections();
      await Promise.all(closed);
    },
  };
}
