import { type Corpus, count } from '../corpus/corpus.js';
import { Cursor } from '../corpus/link.js';
import type { Warn } from '../errors.js';
import { retryRule } from '../frontier/retry.js';
import type { Strategy, Verdict, VisitedPage } from '../relevance/strategy.js';
import { keyOf } from '../store/database.js';
import { MOST_HOPS, type PageRecord, type StoredPage } from '../store/pages.js';
import { Flag } from '../store/urls.js';
import { rootOf, type Target } from '../url/identity.js';
import { domainPlaceOf } from '../url/site.js';
import type { ListingResult, PageResult } from '../visit/lease.js';
import type { Budget } from './budget.js';
import type { Discovery } from './discovery.js';
import type { Duplicates } from './duplicates.js';
import type { Queue } from './queue.js';
import type { Spellings } from './spellings.js';

interface Parts {
  corpus: Corpus;
  discovery: Discovery;
  duplicates: Duplicates;
  queue: Queue;
  budget: Budget;
  spellings: Spellings;
  strategy: Strategy;
  warn: Warn;
}

/** What a run did to the stored pages. */
export interface Changes {
  new: number;
  changed: number;
  unchanged: number;
  gone: number;
}

const NO_VERDICT: Verdict = { relevant: false, score: 0, concepts: [] };

/** Writes down how each URL ended. Every method leaves the store's next commit whole. */
export class Ledger {
  readonly changes: Changes = { new: 0, changed: 0, unchanged: 0, gone: 0 };
  readonly #parts: Parts;
  readonly #warned = new Set<string>();

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** The page that an earlier visit stored for a URL. */
  stored(id: number): StoredPage | undefined {
    const { urls, pages } = this.#parts.corpus.store;
    return urls.page(id) < 0 ? undefined : pages.get(urls.page(id));
  }

  page(id: number, url: string, result: PageResult): void {
    const { corpus, discovery, duplicates, strategy, queue } = this.#parts;
    const { urls, pages } = corpus.store;
    const { facts, reading } = result;
    const before = this.stored(id);
    if (before && result.unrendered && before.record.rendered) return this.unchanged(id);
    const same = before !== undefined && String(before.record.digest) === String(facts.digest);
    const number = before?.number ?? pages.size;
    const record: PageRecord = {
      ...facts,
      id,
      url,
      fetchedAt: Date.now(),
      content: pages.putContent(result.content, before?.record.content),
      duplicateOf: duplicates.originalOf(number, facts),
      changes: before && (before.record.changes ?? 0) + Number(!same),
      unrendered: this.#wantsBrowser(result) || undefined,
    };
    const page = { number, record, reading: reading.page };
    if (before) this.#uncount(before);
    if (!same && record.duplicateOf === undefined) corpus.judge.learn(reading.page, corpus.contextOf(record));
    const verdict = corpus.verdictOf(page);
    pages.put(page);
    count(corpus.progress.tally, record, verdict);
    corpus.progress.unrendered += Number(record.unrendered === true);
    if (!same && !record.noindex) corpus.progress.undelivered.push(number);
    this.changes[before ? (same ? 'unchanged' : 'changed') : 'new']++;
    urls.setPage(id, number);
    this.#end(id, 'fetched', undefined, result.unrendered !== undefined || (facts.cut ?? 'size') !== 'size');

    // In a study of domains with a topic, only seeds and on-topic sites are expanded.
    const expands = !corpus.settings.rootsOnly || verdict.relevant || urls.parent(id) < 0;
    const links = expands ? result.links : { table: new Int32Array(), text: '' };
    const { firstNew, ...out } = discovery.number(links);
    pages.putLinks(id, out);
    const visited = {
      url,
      title: facts.title,
      lang: facts.lang,
      reading,
      verdict,
      links: new Uint32Array(out.ids.buffer),
    };
    if (!before) strategy.learn?.(new Cursor(urls, id), visited);
    discovery.follow(id, visited, links, firstNew);
    queue.sweep();
  }

  listing(id: number, url: string, { reading, links, sitemaps }: ListingResult): void {
    const { corpus, discovery } = this.#parts;
    this.#end(id, 'listed');
    const { firstNew, ...out } = discovery.number(links);
    corpus.store.pages.putLinks(id, out);
    const page: VisitedPage = {
      url,
      title: '',
      lang: 'und',
      reading,
      verdict: NO_VERDICT,
      links: new Uint32Array(out.ids.buffer),
    };
    discovery.follow(id, page, links, firstNew);
    for (const sitemap of sitemaps) discovery.sitemap(sitemap, id);
  }

  unchanged(id: number): void {
    const before = this.stored(id);
    if (!before) return this.fail(id, 'http-304');
    if (before.record.gone)
      this.#parts.corpus.store.pages.put({ ...before, record: { ...before.record, gone: undefined } });
    this.changes.unchanged++;
    this.#end(id, 'fetched', undefined, before.record.unrendered);
  }

  redirect(id: number, to: Target): void {
    const { corpus, discovery, budget, queue } = this.#parts;
    const { urls, pages } = corpus.store;
    // In a crawl of roots, a redirect to another domain leads to its root, as a link does.
    const target =
      corpus.settings.rootsOnly && domainPlaceOf(to.url) !== domainPlaceOf(urls.url(id)) ? rootOf(to.url) : to;
    if (urls.hops(id) >= MOST_HOPS) return this.fail(id, 'redirect-loop');
    const known = urls.fingerprints.find(...target.fingerprint);
    // A page that has moved keeps its text until the new place is fetched, and is no redirect in the graph.
    if (urls.page(id) >= 0 && known !== id) {
      discovery.redirect(id, target);
      return this.#vanish(id);
    }
    budget.refund(id);
    if (known >= 0 && pages.destination(known, urls) === id) {
      // Back where the hops began. That is a loop, unless one of them set a cookie or another spelling of the URL.
      urls.setUrl(known, target.url);
      urls.setHops(known, urls.hops(id) + 1);
      if (known !== id) this.#redirected(id, known);
      if (urls.page(known) < 0) urls.setState(known, 'queued');
      queue.pin(known);
    } else this.#redirected(id, discovery.redirect(id, target));
  }

  /** `again`: the cause may pass, so `resume` tries once more. */
  fail(id: number, reason: string, detail?: string, again = false): void {
    const { urls, index } = this.#parts.corpus.store;
    if (urls.has(id, Flag.sitemap)) this.skip(id, 'no-sitemap', again);
    else if (urls.page(id) < 0) {
      if (retryRule(reason)?.strike && this.#respell(id)) return;
      if (detail) index.put(keyOf('e', id), Buffer.from(detail));
      this.#end(id, 'failed', reason, again);
    } else if (reason === 'http-404' || reason === 'http-410') this.#vanish(id);
    else this.#end(id, 'fetched', undefined, again);
  }

  /** The URL was refused without a request, so it costs nothing. A page stored for it stays. */
  skip(id: number, reason: string, again = false): void {
    const { corpus, budget } = this.#parts;
    if (corpus.store.urls.page(id) >= 0) return budget.keep(id);
    if (/^host-|^robots-unavailable/.test(reason) && this.#respell(id)) return;
    budget.refund(id);
    this.#end(id, 'skipped', reason, again);
  }

  /** Returns whether the URL is queued again, under another spelling. */
  #respell(id: number): boolean {
    const { corpus, spellings, budget, queue } = this.#parts;
    if (!spellings.change(id)) return false;
    budget.refund(id);
    corpus.store.urls.setState(id, 'queued');
    queue.pin(id);
    return true;
  }

  #redirected(id: number, to: number): void {
    this.#parts.corpus.store.pages.putLinks(id, { ids: Int32Array.of(to), counts: Int32Array.of(1) });
    this.#end(id, 'redirected');
  }

  #vanish(id: number): void {
    const before = this.stored(id) as StoredPage;
    this.#parts.corpus.store.pages.put({ ...before, record: { ...before.record, gone: true } });
    this.changes.gone++;
    this.#end(id, 'fetched');
  }

  #end(
    id: number,
    state: 'fetched' | 'failed' | 'skipped' | 'redirected' | 'listed',
    reason?: string,
    again = false,
  ): void {
    const { corpus, budget } = this.#parts;
    corpus.store.urls.setState(id, state, reason);
    corpus.store.urls.setFlag(id, Flag.again, again);
    budget.keep(id);
  }

  #uncount(page: StoredPage): void {
    const { corpus } = this.#parts;
    count(corpus.progress.tally, page.record, corpus.verdictOf(page), -1);
    corpus.progress.unrendered -= Number(page.record.unrendered === true);
  }

  #wantsBrowser({ unrendered }: PageResult): boolean {
    if (unrendered && unrendered.reason !== 'render' && !this.#warned.has(unrendered.reason)) {
      this.#warned.add(unrendered.reason);
      this.#parts.warn(unrendered.detail);
    }
    return unrendered !== undefined;
  }
}
