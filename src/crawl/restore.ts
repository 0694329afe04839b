import { Flag } from '../store/urls.js';
import { now } from './clock.js';
import type { Parts } from './parts.js';
import { RETRY } from './retries.js';

/** Fills the frontier from the store, with the URLs that an earlier run had to leave for a reason that may have passed. */
export function restore(parts: Parts): void {
  const { corpus, frontier, discovery, budget, queue, admission } = parts;
  const { urls } = corpus.store;
  const { allowPrivate, ignoreRobots, render } = corpus.settings;
  const lifted = [allowPrivate && 'private-address', ignoreRobots && 'robots', admission.hasRoom && 'max-sites'];
  const deferred = queue.defer();
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    if (state === 'queued' || state === 'too-deep') {
      if (!discovery.withinDepth(id)) continue;
      // Its charge was not stored, so it must not pass for a URL that has one.
      if (urls.priority(id) >= RETRY) urls.setPriority(id, RETRY - 1);
      if (state !== 'queued') queue.rank(id);
      else if (urls.priority(id) > deferred) frontier.put(id);
    } else if (state === 'dropped') {
      if (discovery.withinDepth(id) && corpus.settings.exhaustive) queue.rank(id);
    } else if (state === 'skipped') {
      if (urls.has(id, Flag.again) || lifted.includes(urls.reason(id) ?? '')) readmit(parts, id);
    } else if (urls.has(id, Flag.again) && !(render === 'never' && parts.ledger.stored(id)?.record.unrendered)) {
      budget.charge(id, true);
      queue.pin(id, RETRY);
    }
  }
}

/** A seed's redirect has widened the scope, so URLs that were refused before it came may belong after all. */
export function reconsiderScope(parts: Parts): void {
  const { store, progress } = parts.corpus;
  if (!progress.widened) return;
  progress.widened = false;
  for (let id = 0; id < store.urls.size; id++) if (store.urls.reason(id) === 'out-of-scope') readmit(parts, id);
}

function readmit({ corpus, discovery, queue }: Parts, id: number): void {
  const { urls } = corpus.store;
  const isSeed = urls.parent(id) < 0;
  discovery.admit(id, urls.url(id), urls.has(id, Flag.sitemap) ? 'sitemap' : isSeed ? 'seed' : 'link');
  if (urls.state(id) === 'skipped' || !discovery.withinDepth(id)) return;
  if (isSeed) queue.pin(id);
  else queue.rank(id);
}

/** The order of a refresh, after the pages that are there. All of it comes before new links. */
const REVISITS: Record<string, number | undefined> = { listed: 1.4, redirected: 1.3, failed: 1.2, gone: 1.1 };

/**
 * Queues all that has been asked for before, starting with the pages that have changed most often. Links that the
 * crawl itself left waiting stay as they are.
 */
export async function requeuePages(parts: Parts): Promise<void> {
  const { corpus, queue } = parts;
  const { urls, pages } = corpus.store;
  corpus.progress.refreshedAt = now();
  corpus.progress.refreshFloor ??= urls.size;
  queue.floor = corpus.progress.refreshFloor;
  for (let id = 0; id < urls.size; id++) {
    const state = urls.state(id);
    const priority = REVISITS[state];
    if (urls.hops(id) > 0) urls.setHops(id, 0);
    if (priority) queue.pin(id, priority);
    else if (state === 'queued' && id >= queue.floor) queue.rank(id);
    else if (
      state === 'skipped' &&
      (urls.has(id, Flag.again) || ['robots', 'no-sitemap'].includes(urls.reason(id) ?? ''))
    ) {
      readmit(parts, id);
      if (urls.state(id) === 'queued') queue.pin(id, REVISITS.failed);
    }
  }
  for await (const batch of pages.all()) {
    for (const { record } of batch)
      queue.pin(record.id, record.gone ? REVISITS.gone : 2 - 1 / (2 + (record.changes ?? 0)));
  }
}
