import type { Corpus } from '../corpus/corpus.js';
import { type Digraph, DigraphBuilder } from '../graph/digraph.js';
import type { Settings } from '../settings/settings.js';
import { loadHosts } from '../store/hosts.js';
import { Flag } from '../store/urls.js';
import { domainPlaceOf, siteOf, targetOf } from '../url/site.js';
import { Nodes } from './nodes.js';
import type { Level } from './options.js';

/** A crawl's link graph at one level. */
export interface Web {
  level: Level;
  nodes: Nodes;
  graph: Digraph;
  /** The node of the first seed that has one; 0 if none has. */
  head: number;
}

const NONE = -1;
const UNKNOWN = -2;

/** What the URLs of one node have in common. Neither the scheme nor `www.` makes a difference. */
const PLACES: Record<Level, (url: string) => string> = {
  page: (url) => siteOf(url) + url.slice(url.indexOf('/', 8)),
  site: siteOf,
  domain: domainPlaceOf,
};

function usualLevel({ rootsOnly, siteDepth, maxSites }: Settings): Level {
  if (rootsOnly) return 'domain';
  return siteDepth !== undefined || maxSites ? 'site' : 'page';
}

export async function webOf(corpus: Corpus, level = usualLevel(corpus.settings)): Promise<Web> {
  const { urls, pages } = corpus.store;
  const reader = await NodeReader.read(corpus, level);
  const builder = new DigraphBuilder(reader.nodes.size);
  for await (const batch of pages.allLinks()) {
    for (const [id, { ids, counts }] of batch) {
      const source = reader.sourceOf(id);
      if (source === NONE) continue;
      for (let at = 0; at < ids.length; at++) {
        const target = reader.nodeOf(ids[at]);
        if (target !== NONE) builder.add(source, target, counts[at]);
      }
    }
  }
  let head = NONE;
  for (let id = 0; id < urls.size && urls.parent(id) < 0 && head === NONE; id++) head = reader.nodeOf(id);
  return { level, nodes: reader.nodes, graph: builder.build(), head: Math.max(0, head) };
}

/** Finds the nodes, and the node that each URL belongs to. They are numbered in an order that a crawl only adds to. */
export class NodeReader {
  readonly nodes: Nodes;
  readonly #corpus: Corpus;
  readonly #level: Level;
  /** Whether every domain found is a node, fetched or not. */
  readonly #ofRoots: boolean;
  readonly #placeOf: (url: string) => string;
  readonly #byPlace = new Map<string, number>();
  readonly #byUrl: Int32Array;
  #byHost: number[] = [];
  /** 1 for the pages whose links count. */
  readonly #counted: Uint8Array;

  private constructor(corpus: Corpus, level: Level) {
    this.nodes = new Nodes(corpus, level);
    this.#corpus = corpus;
    this.#level = level;
    this.#ofRoots = corpus.settings.rootsOnly && level !== 'page';
    this.#placeOf = PLACES[this.#ofRoots ? 'domain' : level];
    this.#byUrl = new Int32Array(corpus.store.urls.size).fill(UNKNOWN);
    this.#counted = new Uint8Array(corpus.store.urls.size);
  }

  static async read(corpus: Corpus, level: Level = usualLevel(corpus.settings)): Promise<NodeReader> {
    const reader = new NodeReader(corpus, level);
    if (reader.#ofRoots) reader.#readRoots();
    await reader.#readPages();
    if (level !== 'page' && !reader.#ofRoots) await reader.#readHosts();
    return reader;
  }

  /** The node that the links stored for a URL start from. */
  sourceOf(id: number): number {
    // A domain that redirects to another stays a node, since its number may be in use, and links to that one.
    const moved = this.#ofRoots && this.#corpus.store.urls.state(id) === 'redirected';
    return moved || this.#counted[id] ? this.nodeOf(id) : NONE;
  }

  /** The node that a link to a URL leads to. */
  nodeOf(id: number): number {
    if (this.#byUrl[id] === UNKNOWN) this.#byUrl[id] = this.#find(id);
    return this.#byUrl[id];
  }

  #find(id: number): number {
    const { urls, pages } = this.#corpus.store;
    const end = this.#ofRoots ? id : pages.destination(id, urls);
    if (this.#level === 'page') return Math.max(NONE, this.#byUrl[end]);
    const host = this.#ofRoots ? NONE : urls.host(end);
    return host >= 0 ? this.#byHost[host] : this.#at(urls.url(end));
  }

  #at(url: string): number {
    return this.#byPlace.get(this.#placeOf(url)) ?? NONE;
  }

  #add(url: string): number {
    const place = this.#placeOf(url);
    let node = this.#byPlace.get(place);
    if (node === undefined) {
      node = this.nodes.add(place, url);
      this.#byPlace.set(place, node);
    }
    return node;
  }

  #readRoots(): void {
    const { urls } = this.#corpus.store;
    for (let id = 0; id < urls.size; id++) if (urls.has(id, Flag.root)) this.#byUrl[id] = this.#add(urls.url(id));
  }

  async #readPages(): Promise<void> {
    const { pages } = this.#corpus.store;
    const firstAt = new Map<string, number>();
    for await (const batch of pages.all()) {
      for (const { number, record } of batch) {
        const node = this.#byUrl[record.id] === UNKNOWN ? this.#add(record.url) : this.#byUrl[record.id];
        this.#byUrl[record.id] = node;
        // A page that was fetched both with and without `www.`, or by both schemes, counts once.
        const place = PLACES.page(record.url);
        const twin = firstAt.get(place);
        if (twin === undefined) firstAt.set(place, number);
        else if (pages.get(twin).record.title === record.title) continue;
        this.#counted[record.id] = 1;
        this.nodes.addPage(node, number);
      }
    }
  }

  async #readHosts(): Promise<void> {
    const { urls, pages, index } = this.#corpus.store;
    const moved: [place: string, node: number][] = [];
    for (let id = 0; id < urls.size; id++) {
      const state = urls.state(id);
      if (state !== 'fetched' && state !== 'redirected') continue;
      const url = urls.url(id);
      if (targetOf(url) !== '/') continue;
      const end = pages.destination(id, urls);
      const place = this.#placeOf(url);
      if (siteOf(url) !== place) continue;
      const node = this.#at(urls.url(end));
      if (!this.#byPlace.has(place)) moved.push([place, node]);
      else if (this.#byPlace.get(place) === node && urls.page(end) >= 0) this.nodes.setFront(node, urls.page(end));
    }
    // A site that has no page, and whose front page redirects, is another name for the site where that ends.
    for (const [place, node] of moved) this.#byPlace.set(place, node);
    this.#byHost = (await loadHosts(index)).map(({ origin }) => this.#at(`${origin}/`));
  }
}
