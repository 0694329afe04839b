import type { Corpus } from '../corpus/corpus.js';
import { type Digraph, DigraphBuilder, type OnLink } from '../graph/digraph.js';
import type { Settings } from '../settings/settings.js';
import { Fingerprints } from '../store/fingerprints.js';
import { loadHosts } from '../store/hosts.js';
import type { OutLinks } from '../store/pages.js';
import { Flag } from '../store/urls.js';
import { fingerprintOf } from '../url/identity.js';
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

/** Edges have weights at site and domain level, and at page level only if they are `weighted`, which doubles their size. */
export async function webOf(corpus: Corpus, level = usualLevel(corpus.settings), weighted = false): Promise<Web> {
  const { urls, pages } = corpus.store;
  const reader = await NodeReader.read(corpus, level);
  const builder = new DigraphBuilder(reader.nodes.size, weighted || level !== 'page');
  for (const onLink of [builder.count, builder.add]) {
    for await (const batch of pages.allLinks()) for (const links of batch) reader.readLinks(links.from, links, onLink);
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
  /** Of sites and domains. */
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

  /** Gives the links that are stored for a URL as links between nodes. */
  readLinks(id: number, { ids, counts }: OutLinks, onLink: OnLink): void {
    // A domain that redirects to another stays a node, since its number may be in use, and links to that one.
    const moved = this.#ofRoots && this.#corpus.store.urls.state(id) === 'redirected';
    const source = moved || this.#counted[id] ? this.nodeOf(id) : NONE;
    if (source === NONE) return;
    for (let at = 0; at < ids.length; at++) {
      const target = this.nodeOf(ids[at]);
      if (target !== NONE) onLink(source, target, counts[at]);
    }
  }

  /** The node that a link to a URL leads to. */
  nodeOf(id: number): number {
    if (this.#byUrl[id] === UNKNOWN) this.#byUrl[id] = this.#find(id);
    return this.#byUrl[id];
  }

  #find(id: number): number {
    const { urls, pages } = this.#corpus.store;
    const end = this.#ofRoots ? id : pages.destination(id);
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
    const { pages, index } = this.#corpus.store;
    // Numbers the pages' places in memory, in a tenth of the room that their text would take. It is never saved.
    const places = new Fingerprints(index, '');
    const firstAt = new Int32Array(pages.size);
    for await (const batch of pages.all()) {
      for (const { number, record } of batch) {
        const { id, url, title } = record;
        const fingerprint = fingerprintOf(PLACES.page(url));
        let place = places.find(...fingerprint);
        if (place < 0) {
          place = places.add(...fingerprint);
          firstAt[place] = number;
          if (this.#level === 'page') this.nodes.add(url, url);
        }
        if (this.#byUrl[id] === UNKNOWN) this.#byUrl[id] = this.#level === 'page' ? place : this.#add(url);
        // A page that was fetched both with and without `www.`, or by both schemes, counts once.
        if (firstAt[place] !== number && pages.get(firstAt[place]).record.title === title) continue;
        this.#counted[id] = 1;
        this.nodes.addPage(this.#byUrl[id], number);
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
      const end = pages.destination(id);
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
