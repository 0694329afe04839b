import type { Corpus } from '../corpus/corpus.js';
import { Cursor } from '../corpus/link.js';
import { isHostTrouble } from '../corpus/wording.js';
import { isPlaceholder } from '../document/placeholder.js';
import type { Warn } from '../errors.js';
import { retryRule } from '../frontier/retry.js';
import type { Strategy, Verdict, VisitedPage } from '../relevance/strategy.js';
import { decodeContent } from '../store/content.js';
import { keyOf } from '../store/database.js';
import { MOST_HOPS, type PageRecord, type StoredPage } from '../store/pages.js';
import { Flag } from '../store/urls.js';
import { rootOf, type Target } from '../url/identity.js';
import { domainPlaceOf } from '../url/site.js';
import type { ListingResult, PageResult } from '../visit/lease.js';
import type { Budget } from './budget.js';
import type { Discovery } from './discovery.js';
import type { Queue } from './queue.js';
import type { Shelf } from './shelf.js';
import type { Spellings } from './spellings.js';
import type { Traps } from './traps.js';
import type { Variants } from './variants.js';

interface Needs {
  corpus: Corpus;
  discovery: Discovery;
  shelf: Shelf;
  traps: Traps;
  variants: Variants;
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
  readonly #parts: Needs;
  readonly #warned = new Set<string>();
  /** Stored pages that this run has found gone, and those of them that redirect. */
  readonly #gone = new Set<number>();
  readonly #moved = new Set<number>();

  constructor(parts: Needs) {
    this.#parts = parts;
  }

  /** The page that an earlier visit stored for a URL. */
  stored(id: number): StoredPage | undefined {
    const { urls, pages } = this.#parts.corpus.store;
    return urls.page(id) < 0 ? undefined : pages.get(urls.page(id));
  }

  page(id: number, url: string, result: PageResult): void {
    const { corpus, discovery, shelf, traps, variants, strategy, queue } = this.#parts;
    const { urls, pages } = corpus.store;
    const { facts, reading } = result;
    const before = this.stored(id);
    if (before && result.unrendered && before.record.rendered) return this.unchanged(id);
    const same = before !== undefined && String(before.record.digest) === String(facts.digest);
    if (before && !same && this.#standsIn(result, before)) return this.#vanish(id);
    const number = before?.number ?? pages.size;
    const record: PageRecord = {
      ...facts,
      id,
      url,
      fetchedAt: Date.now(),
      content: pages.contents.put(result.content, before?.record.content),
      changes: before && (before.record.changes ?? 0) + Number(!same),
      unrendered: this.#wantsBrowser(result) || undefined,
    };
    record.duplicateOf = shelf.originalOf(number, record);
    if (!same && record.duplicateOf === undefined) corpus.judge.learn(reading.page, corpus.contextOf(record));
    const verdict = shelf.put({ number, record, reading: reading.page }, before);
    if (!same && !record.noindex) corpus.progress.undelivered.push(number);
    this.#note(id, before ? (same ? 'unchanged' : 'changed') : 'new');
    urls.setHops(id, 0);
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
    if (!before) strategy.learn?.(new Cursor(corpus.store, id), visited);
    if (!before && !result.unrendered) variants.note(record);
    // Shells are all alike, but the pages in them are not.
    for (const link of before || result.unrendered ? [] : traps.note(record, result.likeness, out.ids, firstNew)) {
      if (urls.reason(link) !== 'trap') continue;
      urls.setState(link, 'queued');
      queue.rank(link);
    }
    discovery.follow(id, visited, links, firstNew);
    queue.sweep(verdict.relevant);
  }

  listing(id: number, url: string, { reading, links, sitemaps }: ListingResult): void {
    const { corpus, discovery, budget } = this.#parts;
    budget.refund(id);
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
    if (before.record.gone) this.#parts.shelf.amend(before, { gone: undefined });
    this.#note(id, 'unchanged');
    this.#parts.corpus.store.urls.setHops(id, 0);
    this.#end(id, 'fetched', undefined, before.record.unrendered);
  }

  redirect(id: number, to: Target): void {
    const { corpus, discovery, budget, queue, traps } = this.#parts;
    const { urls, pages } = corpus.store;
    // In a crawl of roots, a redirect to another domain leads to its root, as a link does.
    const target =
      corpus.settings.rootsOnly && domainPlaceOf(to.url) !== domainPlaceOf(urls.url(id)) ? rootOf(to.url) : to;
    if (urls.hops(id) >= MOST_HOPS) return this.fail(id, 'redirect-loop');
    const known = urls.fingerprints.find(...target.fingerprint);
    // A page that has moved keeps its text until the new place is fetched, and is no redirect in the graph.
    if (urls.page(id) >= 0 && known !== id) {
      const to = discovery.redirect(id, target);
      // It may be a detour that sets a cookie and comes back.
      if (urls.state(to) === 'redirected') queue.pin(to);
      this.#moved.add(id);
      return this.#vanish(id);
    }
    budget.refund(id);
    const isDetour = known >= 0 && urls.hops(id) > urls.hops(known) && this.#moved.delete(known);
    if (known >= 0 && (isDetour || pages.destination(known) === id)) {
      // Back where the hops began. That is a loop, unless one of them set a cookie or another spelling of the URL.
      urls.setUrl(known, target.url);
      urls.setHops(known, urls.hops(id) + 1);
      if (known !== id) this.#redirected(id, known);
      if (urls.page(known) < 0) urls.setState(known, 'queued');
      queue.pin(known);
    } else {
      const to = discovery.redirect(id, target);
      if (known < 0) traps.passOn(id, to);
      this.#redirected(id, to);
    }
  }

  /** `again`: the cause may pass, so `resume` tries once more. */
  fail(id: number, reason: string, detail?: string, again = false): void {
    const { urls, index } = this.#parts.corpus.store;
    if (urls.has(id, Flag.sitemap)) this.skip(id, 'no-sitemap', again);
    else if (urls.page(id) < 0) {
      if (retryRule(reason)?.strike && this.#respell(id)) return;
      if (detail) index.put(keyOf('e', id), Buffer.from(detail));
      this.#end(id, 'failed', reason, again);
      this.#parts.strategy.miss?.(new Cursor(this.#parts.corpus.store, id));
    } else if (reason === 'http-404' || reason === 'http-410') this.#vanish(id, reason);
    else {
      this.#missed(id, reason);
      this.#end(id, 'fetched', undefined, again);
    }
  }

  /** The URL was refused without a request, so it costs nothing. A page stored for it stays. */
  skip(id: number, reason: string, again = false): void {
    const { corpus, budget } = this.#parts;
    if (corpus.store.urls.page(id) >= 0) {
      this.#missed(id, reason);
      return budget.keep(id);
    }
    if (isHostTrouble(reason) && this.#respell(id)) return;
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

  #vanish(id: number, reason?: string): void {
    this.#parts.shelf.amend(this.stored(id) as StoredPage, { gone: true });
    this.#note(id, 'gone');
    this.#end(id, 'fetched', reason);
  }

  /** Whether a reply is only an error page or a parking page where a real one used to be. */
  #standsIn({ facts, content, unrendered }: PageResult, { record }: StoredPage): boolean {
    if (unrendered || !isPlaceholder(facts.title, decodeContent(content).text)) return false;
    return !isPlaceholder(record.title, this.#parts.corpus.store.pages.content(record).text);
  }

  #note(id: number, change: keyof Changes): void {
    if (this.#gone.delete(id)) this.changes.gone--;
    if (change === 'gone') this.#gone.add(id);
    this.changes[change]++;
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

  #wantsBrowser({ unrendered }: PageResult): boolean {
    if (unrendered && unrendered.reason !== 'render') this.#warnOnce(unrendered.reason, unrendered.detail);
    return unrendered !== undefined;
  }

  #missed(id: number, reason: string): void {
    const url = this.#parts.corpus.store.urls.url(id);
    this.#warnOnce(
      `missed ${reason}`,
      `pages such as ${url} could not be revisited (${reason}), and stay as they were`,
    );
  }

  #warnOnce(about: string, message: string): void {
    if (!this.#warned.has(about)) this.#parts.warn(message);
    this.#warned.add(about);
  }
}
