import { performance } from 'node:perf_hooks';
import type { Fetcher } from '../fetch/fetcher.js';
import { headers } from '../fetch/headers.js';
import type { Failure, FetchHooks, Reply } from '../fetch/reply.js';
import { ROBOTS_MAX_BYTES } from '../fetch/robots.js';
import type { Exchange, Lease } from './lease.js';

export type Download = Failure | { reply: Reply; exchange: Exchange };

/** The sizes that the protocols set, whatever the limit for pages is. */
const MAX_BYTES = { page: undefined, robots: ROBOTS_MAX_BYTES, sitemap: 50 * 1024 ** 2 };

export async function download(fetcher: Fetcher, lease: Lease, hooks: FetchHooks): Promise<Download> {
  const start = performance.now();
  const idle = performance.nodeTiming.idleTime;
  const request = { url: lease.url, headers: lease.headers, trusted: lease.trusted, maxBytes: MAX_BYTES[lease.kind] };
  const reply = await fetcher.fetch(request, hooks);
  if ('failure' in reply) return reply;
  const exchange = {
    bytes: reply.raw.length,
    elapsed: performance.now() - start,
    // While this thread worked on other pages, the reply may have been waiting for it.
    latency: Math.min(reply.latency, performance.nodeTiming.idleTime - idle),
    address: reply.address,
    cookies: headers(reply, 'set-cookie'),
  };
  return { reply: { ...reply, headers: withoutCookies(reply.headers) }, exchange };
}

function withoutCookies(pairs: string[]): string[] {
  return pairs.filter((_, at) => !/^set-cookie/i.test(pairs[at & ~1]));
}
