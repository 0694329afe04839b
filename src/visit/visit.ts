import { UnreadableError } from '../document/unreadable.js';
import { messageOf } from '../errors.js';
import { Fetcher } from '../fetch/fetcher.js';
import { header, redirectTarget, retryAfter } from '../fetch/headers.js';
import type { Reply } from '../fetch/reply.js';
import { parseRobots } from '../fetch/robots.js';
import { retryRule } from '../frontier/retry.js';
import type { RenderJob, RenderResult } from '../render/job.js';
import { type Download, download } from './download.js';
import { failed, type Lease, type Outcome, type Result, type Visitors, type VisitSettings } from './lease.js';
import { ReplyReader } from './page.js';
import type { LocalSettings } from './threads.js';

interface Surroundings extends LocalSettings {
  render(job: RenderJob): Promise<RenderResult>;
}

/** All the work on one URL that costs CPU or waits on the network. It touches neither the frontier nor the store. */
export async function createVisitor(settings: VisitSettings, surroundings: Surroundings): Promise<Visitors> {
  const fetcher = new Fetcher(settings.network);
  const cache = surroundings.cache ? new (await import('./cache.js')).Cache(surroundings.cache) : undefined;
  const render = (job: RenderJob): Promise<RenderResult> =>
    cache?.through(
      'render',
      job.url,
      () => surroundings.render(job),
      (rendered) => !('failure' in rendered),
    ) ?? surroundings.render(job);
  const reader = await ReplyReader.create(settings, surroundings.plugins, render);

  async function resultOf(lease: Lease, reply: Reply, cookies: string[]): Promise<Result> {
    const { status } = reply;
    if (status === 304 && lease.headers) return { kind: 'unchanged' };
    const target = status >= 300 && status < 400 && redirectTarget(reply, lease.url);
    if (target) return { kind: 'redirect', target };
    if (status < 200 || status >= 300) {
      return { kind: 'failure', reason: `http-${status}`, retryAfter: retryAfter(reply, Date.now()) };
    }
    if (reply.unread) return { kind: 'failure', reason: 'content-type', detail: header(reply, 'content-type') };
    // Half a robots.txt may allow what the whole forbids.
    if (reply.cut && reply.cut !== 'size' && lease.kind === 'robots') return { kind: 'failure', reason: 'short-body' };
    if (reply.cut === 'short' && !lease.lenient) return { kind: 'failure', reason: 'short-body' };
    if (lease.kind === 'robots') return { kind: 'robots', robots: parseRobots(reply.body, settings.network.userAgent) };
    try {
      return await (lease.kind === 'sitemap' ? reader.sitemap(lease, reply) : reader.page(lease, reply, cookies));
    } catch (error) {
      const reason = error instanceof UnreadableError ? 'content-type' : 'unreadable';
      return { kind: 'failure', reason, detail: messageOf(error) };
    }
  }

  return {
    async visit(lease: Lease, onSent?: () => void): Promise<Outcome> {
      const wants = lease.kind === 'page' ? (type: string): boolean => reader.wants(type, lease.url) : undefined;
      const get = (): Promise<Download> => download(fetcher, lease, { onSent, wants });
      const got = await (cache?.through('reply', lease.url, get, lasts) ?? get());
      if ('failure' in got) return failed(got.failure, got.detail);
      return { result: await resultOf(lease, got.reply, got.exchange.cookies), exchange: got.exchange };
    },
    close: async () => fetcher.close(),
  };
}

/** Whether asking again would give the same. A redirect that sets a cookie would not, and cookies are never stored. */
function lasts(got: Download): boolean {
  if ('failure' in got) return false;
  const { reply, exchange } = got;
  return (
    !retryRule(`http-${reply.status}`) && reply.cut !== 'short' && !(reply.status >= 300 && exchange.cookies.length)
  );
}
