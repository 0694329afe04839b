import { Judge, type PageContext } from '../relevance/judge.js';
import type { Focus, StrategyContext, Verdict } from '../relevance/strategy.js';
import type { Settings } from '../settings/settings.js';
import type { Access } from '../store/folder.js';
import type { PageRecord, StoredPage } from '../store/pages.js';
import { Store } from '../store/store.js';
import { rounded } from '../text/figures.js';
import { Cursor } from './link.js';
import { emptyTally, type Progress, type Tally } from './progress.js';

/** A fetched page, as the library hands it out and as a line of a JSONL export holds it. */
export interface Page extends Verdict {
  /** The final URL that was fetched. */
  url: string;
  title: string;
  /** The main text. */
  text: string;
  /** ISO 639-1 where there is one; `und` for a page with no prose. */
  lang: string;
  /** Links from a seed, by the shortest path. */
  depth: number;
  /** The page before it on that path; null for a seed. */
  foundOn: string | null;
  /** ISO 8601. */
  fetchedAt: string;
  /** The earlier page that has the same text. */
  duplicateOf?: string;
  /** The page is not whole, because of the size limit, the time limit or a reply that ended early. */
  cut?: 'size' | 'time' | 'short';
  /** The text is what a browser made of the page. */
  rendered?: boolean;
  /** A refresh no longer found it. */
  gone?: boolean;
}

/** A store together with what its crawl looked for and has learned. */
export class Corpus {
  readonly store: Store;
  readonly focus: Focus;
  readonly progress: Progress;
  settings: Settings;
  #judge: Judge | undefined;

  constructor(store: Store, settings: Settings, focus: Focus) {
    this.store = store;
    this.settings = settings;
    this.focus = focus;
    const fresh = { tally: emptyTally(), seconds: 0, bytes: 0, undelivered: [], unrendered: 0 };
    this.progress = store.index.getJson('!progress') ?? fresh;
  }

  /** Opens the folder, which no other process can use until it is closed. The URL table is not loaded. */
  static async open(folder: string, access: Access = 'read'): Promise<Corpus> {
    const store = await Store.open(folder, access);
    return new Corpus(store, store.index.getJson('!settings') as Settings, store.index.getJson('!focus') as Focus);
  }

  /** Opens the folder for as long as `read` takes. */
  static async read<T>(folder: string, read: (corpus: Corpus) => T | Promise<T>): Promise<T> {
    const corpus = await Corpus.open(folder);
    try {
      await corpus.store.urls.load(false);
      return await read(corpus);
    } finally {
      await corpus.store.close();
    }
  }

  get judge(): Judge {
    this.#judge ??= new Judge(this.focus, this.saved('judge'));
    return this.#judge;
  }

  saved(model: 'judge' | 'strategy'): Uint8Array | undefined {
    const bytes = this.store.index.get(`!${model}`);
    return bytes && new Uint8Array(bytes);
  }

  get strategyContext(): StrategyContext {
    const { pages } = this.store;
    return {
      focus: this.focus,
      saved: this.saved('strategy'),
      depth: this.settings.depth,
      linksOf(id: number): Uint32Array {
        const { ids } = pages.links(id);
        return new Uint32Array(ids.buffer, ids.byteOffset, ids.length);
      },
      link: (id) => new Cursor(this.store, id),
    };
  }

  contextOf({ id, url, lang }: PageRecord): PageContext {
    return { id, parent: this.store.urls.parent(id), url, lang };
  }

  /** By all that has been learned so far. */
  verdictOf({ record, reading }: StoredPage): Verdict {
    const verdict = this.judge.verdict(reading, this.contextOf(record));
    if (record.judged === undefined) return verdict;
    return {
      relevant: this.judge.wants(record.lang) && record.judged >= 0.5,
      score: record.judged,
      concepts: verdict.concepts,
    };
  }

  pageOf(page: StoredPage, verdict = this.verdictOf(page), text = this.store.pages.content(page.record).text): Page {
    const { urls, pages } = this.store;
    const { id, url, title, lang, fetchedAt, duplicateOf, cut, rendered, gone } = page.record;
    const parent = urls.parent(id);
    return {
      url,
      title,
      text,
      lang,
      relevant: verdict.relevant,
      score: rounded(verdict.score),
      concepts: verdict.concepts,
      depth: urls.depth(id),
      foundOn: parent < 0 ? null : urls.url(parent),
      fetchedAt: new Date(fetchedAt).toISOString(),
      ...(duplicateOf !== undefined && { duplicateOf: pages.get(duplicateOf).record.url }),
      ...(cut && { cut }),
      ...(rendered && { rendered }),
      ...(gone && { gone }),
    };
  }
}

/** Whether a page belongs to the corpus proper, which is what an export holds by default. */
export function isKept({ noindex, duplicateOf }: PageRecord, { relevant }: Verdict): boolean {
  return relevant && !noindex && duplicateOf === undefined;
}

/** `by` is 1, or -1 to take a page out again. */
export function count(tally: Tally, record: PageRecord, verdict: Verdict, by = 1): void {
  bump(tally.languages, record.lang, by);
  if (record.duplicateOf !== undefined) tally.duplicates += by;
  if (!isKept(record, verdict)) return;
  tally.relevant += by;
  for (const concept of verdict.concepts) bump(tally.concepts, concept, by);
}

function bump(counts: Record<string, number>, key: string, by: number): void {
  // A concept may well be called "constructor".
  counts[key] = (Object.hasOwn(counts, key) ? counts[key] : 0) + by;
}
