import { type Corpus, count, isKept } from '../corpus/corpus.js';
import { explainPage } from '../corpus/explain.js';
import { emptyTally } from '../corpus/progress.js';
import type { Status } from '../corpus/status.js';
import type { StoredPage } from '../store/pages.js';
import { hostOf } from '../url/site.js';
import type { CrawlView, Row } from './data.js';

const MOST_HOSTS = 200;
const MOST_BROKEN = 200;
const MOST_MATCHES = 8;
const LONGEST_TITLE = 200;
/** Redirects and sitemaps between a page and the page that led to it. */
const MOST_BETWEEN = 32;

/** Sums up a crawl's pages one at a time and in order, so that it serves a running crawl as well as a stored one. */
export class Survey {
  readonly tally = emptyTally();
  readonly #corpus: Corpus;
  readonly #harvest: number[] = [];
  readonly #hosts = new Map<string, [fetched: number, relevant: number]>();
  readonly #names = new Map<string, number>();
  #judged: boolean;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
    this.#judged = corpus.focus.topic !== undefined || corpus.focus.languages.length > 0;
  }

  get size(): number {
    return this.#harvest.length;
  }

  /** Returns how much the page deserves a row: below 0 if it may not be shown. */
  add(page: StoredPage): number {
    const { record } = page;
    const verdict = this.#corpus.verdictOf(page);
    const kept = Number(isKept(record, verdict));
    count(this.tally, record, verdict);
    this.#harvest.push(kept);
    this.#judged ||= record.judged !== undefined;
    const host = hostOf(record.url);
    const [fetched, relevant] = this.#hosts.get(host) ?? [0, 0];
    this.#hosts.set(host, [fetched + 1, relevant + kept]);
    return record.noindex ? -1 : kept + verdict.score;
  }

  rowOf(page: StoredPage): Row {
    const { id, url, duplicateOf } = page.record;
    const { title, lang, score, relevant, concepts, matches, parts } = explainPage(this.#corpus, page);
    const row: Row = [
      page.number + 1,
      url,
      title.length > LONGEST_TITLE ? `${title.slice(0, LONGEST_TITLE)}…` : title,
      lang,
      Math.round(score * 100),
      relevant ? 1 : 0,
      this.#corpus.store.urls.depth(id),
      this.#parentOf(id) + 1,
      concepts.map((concept) => this.#numberOf(concept)),
      matches.slice(0, MOST_MATCHES).flatMap(({ concept, hits }) => [this.#numberOf(concept), hits]),
      Object.entries(parts).flatMap(([name, value]) =>
        Math.abs(value) < 0.005 ? [] : [this.#numberOf(name), Math.round(value * 100)],
      ),
    ];
    const marks = (['gone', 'rendered', 'cut'] as const).filter((mark) => page.record[mark]);
    if (duplicateOf !== undefined) row[11] = { duplicateOf: duplicateOf + 1 };
    if (marks.length > 0) row[11] = { ...row[11], marks };
    return row;
  }

  /** The harvest starts after the first `from` pages. */
  view(status: Status, rows: Row[], omitted: number, from = 0): CrawlView {
    const hosts = [...this.#hosts].sort(([, a], [, b]) => b[0] - a[0]).slice(0, MOST_HOSTS);
    const brokenLinks = status.brokenLinks.slice(0, MOST_BROKEN).map((link) => ({ ...link, on: link.on.slice(0, 1) }));
    return {
      strategy: status.strategy,
      harvest: this.#harvest.slice(from).join(''),
      // The drawn ontology shows which concepts have no page.
      status: { ...status, brokenLinks, conceptsWithoutPages: [] },
      judged: this.#judged,
      hosts: hosts.map(([host, counts]) => [host, ...counts]),
      hostCount: this.#hosts.size,
      names: [...this.#names.keys()],
      rows,
      omitted,
    };
  }

  #parentOf(id: number): number {
    const { urls } = this.#corpus.store;
    for (let at = urls.parent(id), steps = 0; at >= 0 && steps < MOST_BETWEEN; at = urls.parent(at), steps++) {
      if (urls.page(at) >= 0) return urls.page(at);
    }
    return -1;
  }

  #numberOf(name: string): number {
    const number = this.#names.get(name) ?? this.#names.size;
    this.#names.set(name, number);
    return number;
  }
}
