import type { Corpus } from '../corpus/corpus.js';
import { Cursor } from '../corpus/link.js';
import type { Hosts } from '../frontier/hosts.js';
import type { Sighting, Strategy, VisitedPage } from '../relevance/strategy.js';
import type { OutLinks } from '../store/pages.js';
import { Flag, UNREACHED, type Urls } from '../store/urls.js';
import { identify, rootOf, type Target } from '../url/identity.js';
import { originOf, siteOf } from '../url/site.js';
import { ANCHOR_START, COUNT, END, FIELDS, HIGH, LOW, type PackedLinks, URL_START } from '../visit/links.js';
import type { Admission } from './admission.js';
import type { Queue } from './queue.js';

/** The skip reasons that a flag of `resume` lifts. */
const LIFTABLE = new Set<string | undefined>(['private-address', 'robots', 'max-sites']);

const NO_LIMIT = UNREACHED - 1;

interface Needs {
  corpus: Corpus;
  hosts: Hosts;
  admission: Admission;
  queue: Queue;
  strategy: Strategy;
}

/**
 * Numbers the URLs that the crawl meets, and queues those that the rules let in.
 *
 * A URL's depth is that of the shortest path known to it, whatever the order in which pages came.
 */
export class Discovery {
  readonly #parts: Needs;
  readonly #urls: Urls;
  readonly #mostDepth: number;
  readonly #cursor: Cursor;
  readonly #sites: string[] = [];

  constructor(parts: Needs) {
    const { settings, store } = parts.corpus;
    this.#parts = parts;
    this.#urls = store.urls;
    this.#mostDepth = settings.depth ?? settings.siteDepth ?? NO_LIMIT;
    this.#cursor = new Cursor(store);
  }

  seed(url: string, trusted: boolean): void {
    const { hosts, admission, corpus } = this.#parts;
    const target = corpus.settings.rootsOnly ? rootOf(url) : identify(url);
    const host = hosts.of(target.url);
    if (trusted && !host.record.trusted) hosts.update(host, { trusted: true });
    admission.widen(target.url);
    const id = this.#idOf(target, 'seed');
    this.#urge(id, 0, -1);
    this.#enterSite(id, -1);
  }

  sitemap(url: string, parent: number): void {
    const isNew = this.#urls.fingerprints.find(...identify(url).fingerprint) < 0;
    if (!isNew) return;
    const id = this.#idOf(identify(url), 'sitemap');
    this.#urls.setFlag(id, Flag.sitemap, true);
    // It stands in for the page that first led to its host, so what it lists is one step below that.
    this.#urge(id, this.#urls.depth(parent), this.#urls.parent(parent));
  }

  /** Numbers a page's links. Those from the returned `firstNew` on were not known before. */
  number({ table, text }: PackedLinks): OutLinks & { firstNew: number } {
    const urls = this.#urls;
    const firstNew = urls.size;
    const ids = new Int32Array(table.length / FIELDS);
    const counts = new Int32Array(ids.length);
    for (let index = 0, at = 0; index < ids.length; index++, at += FIELDS) {
      let id = urls.fingerprints.find(table[at + HIGH], table[at + LOW]);
      if (id < 0) {
        const url = text.slice(table[at + URL_START], table[at + ANCHOR_START]);
        id = this.#idOf({ url, fingerprint: [table[at + HIGH], table[at + LOW]] }, 'link');
      }
      ids[index] = id;
      counts[index] = table[at + COUNT];
    }
    return { ids, counts, firstNew };
  }

  /** Shows the strategy each of a page's links that is still to be fetched, and queues it. */
  follow(from: number, page: VisitedPage, links: PackedLinks, firstNew: number): void {
    const urls = this.#urls;
    const { strategy, queue } = this.#parts;
    const sighting = new LinkOnPage(page, links);
    for (let index = 0; index < page.links.length; index++) {
      const id = page.links[index];
      const state = urls.state(id);
      const waits = state === 'queued' || state === 'dropped' || state === 'too-deep';
      if (strategy.see && (waits || this.#mayReturn(id))) {
        sighting.index = index;
        sighting.first = id >= firstNew;
        strategy.see(this.#cursor.at(id), sighting);
      }
      const shorter = this.#shorten(id, this.#depthAfter(from, id), from);
      if (waits && !shorter && state !== 'too-deep') queue.rank(id);
      if (id >= firstNew) {
        if (urls.parent(id) < 0) urls.setPath(id, urls.depth(id), from);
        this.#enterSite(id, from);
      }
    }
  }

  /** A link that `resume` lets in needs its notes as much as any: with none it would look hopeless. */
  #mayReturn(id: number): boolean {
    const urls = this.#urls;
    return urls.state(id) === 'skipped' && (urls.has(id, Flag.again) || LIFTABLE.has(urls.reason(id)));
  }

  /** Returns the number of the URL that `from` redirects to, which takes its place in the queue. */
  redirect(from: number, target: Target): number {
    const urls = this.#urls;
    const { admission, corpus } = this.#parts;
    const isSitemap = urls.has(from, Flag.sitemap);
    const isSeed = urls.parent(from) < 0 && !isSitemap;
    if (isSeed && !admission.refusal(target.url, 'seed') && admission.widen(target.url)) corpus.progress.widened = true;
    const kind = isSitemap ? 'sitemap' : isSeed ? 'seed' : 'link';
    const firstNew = urls.size;
    const id = this.#idOf(target, kind);
    if (id >= firstNew) {
      corpus.store.notes.copy(from, id);
      urls.setPath(id, UNREACHED, urls.parent(from));
      urls.setFlag(id, Flag.sitemap, isSitemap);
    } else if (isSeed && urls.state(id) === 'skipped') this.admit(id, target.url, kind);
    if (urls.state(id) !== 'fetched') urls.setHops(id, urls.hops(from) + 1);
    const elsewhere = kind === 'link' && this.#leavesSite(from, id);
    this.#urge(id, elsewhere ? UNREACHED : urls.depth(from), urls.parent(from));
    if (id >= firstNew) this.#enterSite(id, from);
    return id;
  }

  /** Applies the rules to a URL that is new or was refused before. One that passes waits for a path short enough. */
  admit(id: number, url: string, kind: 'link' | 'seed' | 'sitemap'): void {
    const { admission, hosts, corpus } = this.#parts;
    const { rootsOnly } = corpus.settings;
    let refusal = admission.refusal(url, kind);
    // A private domain is a node too, or `resume --allow-private` would shift the numbers of those found after it.
    if (!refusal || (rootsOnly && refusal === 'private-address')) {
      if (!admission.takeSite(url)) refusal = 'max-sites';
      else if (rootsOnly) this.#urls.setFlag(id, Flag.root, true);
    }
    if (refusal) this.#urls.setState(id, 'skipped', refusal);
    else {
      this.#urls.setHost(id, hosts.of(url).number);
      this.#urls.setState(id, 'too-deep');
    }
  }

  /** Queues a waiting URL if the depth limit allows it, and keeps it out if not. Returns whether it is queued. */
  withinDepth(id: number): boolean {
    const within = this.#urls.depth(id) <= this.#mostDepth;
    if (within === (this.#urls.state(id) === 'too-deep')) this.#urls.setState(id, within ? 'queued' : 'too-deep');
    return within;
  }

  #idOf({ url, fingerprint }: Target, kind: 'link' | 'seed' | 'sitemap'): number {
    let id = this.#urls.fingerprints.find(fingerprint[0], fingerprint[1]);
    if (id < 0) {
      id = this.#urls.add(url, fingerprint[0], fingerprint[1]);
      this.admit(id, url, kind);
    }
    return id;
  }

  /** For a URL that is to be fetched whatever the strategy thinks of it. */
  #urge(id: number, depth: number, parent: number): void {
    this.#shorten(id, depth, parent);
    if (this.#urls.state(id) === 'dropped') this.#urls.setState(id, 'queued');
    if (this.#urls.state(id) === 'queued') this.#parts.queue.pin(id);
  }

  /** With `--site-depth`, any link to a site brings in its front page, from which its depths are counted. */
  #enterSite(id: number, from: number): void {
    if (this.#parts.corpus.settings.siteDepth === undefined || (from >= 0 && !this.#leavesSite(from, id))) return;
    const front = this.#idOf(identify(`${originOf(this.#urls.url(id))}/`), 'link');
    this.#shorten(front, 0, from);
  }

  #depthAfter(from: number, to: number): number {
    if (this.#leavesSite(from, to)) return UNREACHED;
    if (this.#urls.state(from) === 'redirected') return this.#urls.depth(from);
    return Math.min(UNREACHED, this.#urls.depth(from) + 1);
  }

  /** With `--site-depth`, a step from one site to another is no path. */
  #leavesSite(from: number, to: number): boolean {
    return this.#parts.corpus.settings.siteDepth !== undefined && this.#siteOf(from) !== this.#siteOf(to);
  }

  #siteOf(id: number): string {
    const host = this.#urls.host(id);
    if (host < 0) return siteOf(this.#urls.url(id));
    this.#sites[host] ??= siteOf(`${this.#parts.hosts.all[host].record.origin}/`);
    return this.#sites[host];
  }

  /** Notes a path if it is the shortest so far, and passes the gain on to all that lies below. */
  #shorten(start: number, depth: number, parent: number): boolean {
    const urls = this.#urls;
    if (depth >= urls.depth(start)) return false;
    urls.setPath(start, depth, parent);
    this.#parts.queue.moved(start);
    const shortened = [start];
    for (const id of shortened) {
      const state = urls.state(id);
      if (state === 'queued' || state === 'dropped' || state === 'too-deep') {
        // Thousands may lie below. With no limit their depth hardly bears on their scores, so the sweep can see to those.
        const canWait = id !== start && state === 'queued' && this.#mostDepth === NO_LIMIT;
        if (this.withinDepth(id) && !canWait) this.#parts.queue.rank(id);
      } else if (state !== 'skipped') {
        for (const below of this.#parts.corpus.store.pages.links(id).ids) {
          const depthBelow = this.#depthAfter(id, below);
          if (depthBelow >= urls.depth(below)) continue;
          urls.setPath(below, depthBelow, state === 'redirected' ? urls.parent(id) : id);
          this.#parts.queue.moved(below);
          shortened.push(below);
        }
      }
    }
    return true;
  }
}

class LinkOnPage implements Sighting {
  readonly page: VisitedPage;
  index = 0;
  first = false;
  readonly #links: PackedLinks;

  constructor(page: VisitedPage, links: PackedLinks) {
    this.page = page;
    this.#links = links;
  }

  get url(): string {
    return this.#between(URL_START, ANCHOR_START);
  }

  get anchor(): string {
    return this.#between(ANCHOR_START, END);
  }

  #between(start: number, end: number): string {
    const { table, text } = this.#links;
    return text.slice(table[this.index * FIELDS + start], table[this.index * FIELDS + end]);
  }
}
