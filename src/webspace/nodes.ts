import { type Corpus, isKept } from '../corpus/corpus.js';
import { rounded } from '../text/figures.js';
import { siteOf } from '../url/site.js';
import type { Level } from './options.js';

const MOST_CONCEPTS = 10;

export interface NodeVerdict {
  /** The mean of its pages' scores, from 0 to 1; 0 with no page. */
  score: number;
  /** Its on-topic pages, as an export counts them. */
  relevant: number;
  duplicates: number;
  /** Those with most pages first. */
  concepts: string[];
}

/** What a graph's nodes stand for. Titles and verdicts stay in the store until they are asked for. */
export class Nodes {
  /** A page's URL, or the host of a site or domain. */
  readonly names: string[] = [];
  readonly #corpus: Corpus;
  readonly #ofPages: boolean;
  readonly #urls: string[] = [];
  /** The page that gives each node its title: its front page, or else its first. */
  readonly #fronts: number[] = [];
  /** Each node's pages form a list, from its last page backwards. */
  readonly #lastPage: number[] = [];
  readonly #pageBefore: Int32Array;

  constructor(corpus: Corpus, level: Level) {
    this.#corpus = corpus;
    this.#ofPages = level === 'page';
    this.#pageBefore = new Int32Array(corpus.store.pages.size);
  }

  get size(): number {
    return this.names.length;
  }

  add(place: string, url: string): number {
    const port = place.includes(':') ? '' : (/:\d+$/.exec(siteOf(url))?.[0] ?? '');
    this.#urls.push(this.#ofPages ? url : `${url.slice(0, url.indexOf(':'))}://${place}${port}/`);
    this.#fronts.push(-1);
    this.#lastPage.push(-1);
    return this.names.push(this.#ofPages ? url : place) - 1;
  }

  addPage(node: number, page: number): void {
    if (this.#fronts[node] < 0) this.#fronts[node] = page;
    this.#pageBefore[page] = this.#lastPage[node];
    this.#lastPage[node] = page;
  }

  setFront(node: number, page: number): void {
    this.#fronts[node] = page;
  }

  url(node: number): string {
    return this.#urls[node];
  }

  /** A noindex page keeps its place among the links, but none of its words leave the store. */
  title(node: number): string {
    const record = this.#fronts[node] < 0 ? undefined : this.#corpus.store.pages.get(this.#fronts[node]).record;
    return record && !record.noindex ? record.title : '';
  }

  pages(node: number): number[] {
    const pages: number[] = [];
    for (let page = this.#lastPage[node]; page >= 0; page = this.#pageBefore[page]) pages.push(page);
    return pages;
  }

  verdict(node: number): NodeVerdict {
    const pages = this.pages(node);
    const counts = new Map<string, number>();
    let sum = 0;
    let relevant = 0;
    let duplicates = 0;
    for (const page of pages) {
      const stored = this.#corpus.store.pages.get(page);
      const verdict = this.#corpus.verdictOf(stored);
      sum += verdict.score;
      relevant += Number(isKept(stored.record, verdict));
      duplicates += Number(stored.record.duplicateOf !== undefined);
      for (const concept of verdict.concepts) counts.set(concept, (counts.get(concept) ?? 0) + 1);
    }
    const concepts = [...counts].sort((a, b) => b[1] - a[1]).map(([concept]) => concept);
    return {
      score: rounded(sum / (pages.length || 1)),
      relevant,
      duplicates,
      concepts: concepts.slice(0, MOST_CONCEPTS),
    };
  }
}
