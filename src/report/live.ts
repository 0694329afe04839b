import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Observed } from '../crawl/run.js';
import { messageOf } from '../errors.js';
import type { Update } from './data.js';
import { Feed } from './feed.js';
import { htmlOf } from './page.js';

const INTERVAL = 500;
/** How long a watcher has to take the last update. */
const FAREWELL = 2000;

const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
};

/** Serves the live view on a free loopback port. Returns what tells the watchers of the end and closes it. */
export async function serveLive(
  run: Observed,
  announce: (url: string) => void,
  stop: () => void,
): Promise<() => Promise<void>> {
  const secret = `/${randomBytes(16).toString('hex')}/`;
  const feed = new Feed(run);
  /** How many pages each has been sent. */
  const watchers = new Map<ServerResponse, number>();

  function answer(request: IncomingMessage, response: ServerResponse): void {
    const reply = (status: number, type: string, body?: string): void => {
      response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` });
      if (body !== undefined) response.end(body);
    };
    switch (routeOf(request, secret)) {
      case 'GET ':
        feed.advance();
        return reply(200, 'text/html', htmlOf(feed.since(0).data));
      case 'GET events':
        reply(200, 'text/event-stream');
        watchers.set(response, 0);
        return void response.on('close', () => watchers.delete(response));
      case 'POST stop':
        stop();
        return reply(202, 'text/plain', 'Stopping.\n');
      default:
        return reply(403, 'text/plain', 'Open the whole address that ontocrawl printed when the crawl began.\n');
    }
  }

  function broadcast(): void {
    if (watchers.size > 0) feed.advance();
    for (const [response, from] of watchers) {
      if (response.writableNeedDrain) continue;
      response.write(eventOf(feed.since(from)));
      watchers.set(response, feed.seen);
    }
  }

  // A fault in the view must not cost the crawl.
  async function guarded(work: () => void | Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      run.warn(`the live view failed: ${messageOf(error)}`);
      server.closeAllConnections();
    }
  }

  const server = createServer((request, response) => guarded(() => answer(request, response))).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  announce(`http://127.0.0.1:${(server.address() as AddressInfo).port}${secret}`);
  const ticker = setInterval(() => guarded(broadcast), INTERVAL).unref();

  return async () => {
    clearInterval(ticker);
    server.close();
    await guarded(async () => {
      if (watchers.size === 0) return;
      const event = eventOf(await feed.last());
      const signal = AbortSignal.timeout(FAREWELL);
      await Promise.allSettled([...watchers.keys()].map((response) => once(response.end(event), 'close', { signal })));
    });
    server.closeAllConnections();
  };
}

/** The method and the path after the secret, for a request that comes from the view itself. */
function routeOf(
  { method, url = '', headers: { host = '', origin } }: IncomingMessage,
  secret: string,
): string | undefined {
  // Another name is some site's, pointed at this machine. Another port is a tunnel's.
  if (!/^(127\.0\.0\.1|localhost):\d+$/.test(host)) return undefined;
  if (origin === undefined ? method !== 'GET' : origin !== `http://${host}`) return undefined;
  const given = Buffer.alloc(secret.length);
  given.write(url);
  return timingSafeEqual(given, Buffer.from(secret)) ? `${method} ${url.slice(secret.length)}` : undefined;
}

function eventOf(update: Update): string {
  return `data: ${JSON.stringify(update)}\n\n`;
}
