import { statusOf } from '../corpus/status.js';
import type { Observed } from '../crawl/run.js';
import { rounded } from '../text/figures.js';
import { LIVE_ROWS, type ReportData, type Row, type Update } from './data.js';
import { briefOf, crawlView } from './gather.js';
import { Survey } from './survey.js';

/** The most milliseconds that one look at new pages takes from the crawl. */
const SLICE = 40;
const HEAD = 10;
/** A larger crawl is not judged anew for the last update, so that it ends at once. */
const QUICK_TO_GATHER = 10_000;

/** What the live view shows of a running crawl. It reads each page once, and only while somebody watches. */
export class Feed {
  readonly #run: Observed;
  readonly #brief: Omit<ReportData, 'crawls'>;
  readonly #survey: Survey;
  #rows: Row[] = [];

  constructor(run: Observed) {
    this.#run = run;
    this.#brief = briefOf(run.corpus);
    this.#survey = new Survey(run.corpus);
  }

  /** The pages that have been looked at. */
  get seen(): number {
    return this.#survey.size;
  }

  advance(): void {
    const { pages } = this.#run.corpus.store;
    for (const until = performance.now() + SLICE; this.seen < pages.size && performance.now() < until; ) {
      const page = pages.get(this.seen);
      const shown = this.#survey.add(page) >= 0;
      if (shown && page.number >= pages.size - LIVE_ROWS) this.#rows.push(this.#survey.rowOf(page));
    }
    this.#rows = this.#rows.slice(-LIVE_ROWS);
  }

  /** For a watcher who has the first `from` pages. */
  since(from: number, running = true): Update {
    const { corpus, frontier } = this.#run;
    const { urls, pages } = corpus.store;
    const rows = this.#rows.filter(([fetch]) => fetch > from);
    const view = this.#survey.view(statusOf(corpus, running), rows, Math.max(0, pages.size - LIVE_ROWS), from);
    const head = frontier
      .head(HEAD)
      .map((id) => ({ url: urls.url(id), depth: urls.depth(id), priority: rounded(Math.min(1, urls.priority(id))) }));
    return { data: { ...this.#brief, crawls: [{ ...view, latest: true }], frontier: head }, whole: from === 0 };
  }

  /** Once the crawl has ended: the very report, where that is quick to make. */
  async last(): Promise<Update> {
    const { corpus } = this.#run;
    this.advance();
    const update = this.since(0, false);
    if (corpus.progress.stopped && corpus.store.pages.size <= QUICK_TO_GATHER) {
      update.data.crawls = [await crawlView(corpus)];
    }
    return update;
  }
}
