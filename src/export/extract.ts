import type { Corpus, Page } from '../corpus/corpus.js';
import { Selection, traitsOf } from '../corpus/selection.js';
import type { Block } from '../document/document.js';
import { blocksOf } from '../document/outline.js';
import type { Parsed } from '../settings/declare.js';
import type { Content } from '../store/content.js';
import type { Cleaner } from './clean.js';
import type { pageOptions } from './options.js';

/** A page with all that any format needs of it. */
export interface Entry {
  /** Its place in the order of fetching, from 0. */
  number: number;
  page: Page;
  /** Of `page.text`. */
  blocks: Block[];
  content: Content;
}

/** One pass over the pages that the filters choose. */
export class Extract {
  readonly #corpus: Corpus;
  readonly #selection: Selection;
  readonly #clean: boolean;
  cleaner: Cleaner | undefined;
  #admitted = false;

  constructor(corpus: Corpus, filters: Parsed<typeof pageOptions>) {
    this.#corpus = corpus;
    this.#selection = new Selection(corpus, filters);
    this.#clean = filters.clean;
  }

  async *entries(signal?: AbortSignal): AsyncGenerator<Entry> {
    const corpus = this.#corpus;
    if (this.#clean) {
      const asked = this.#selection.languages;
      this.cleaner = new (await import('./clean.js')).Cleaner(asked.length > 0 ? asked : corpus.focus.languages);
    }
    for await (const batch of corpus.store.pages.all()) {
      for (const stored of batch) {
        signal?.throwIfAborted();
        const verdict = corpus.verdictOf(stored);
        if (!this.#selection.admits(traitsOf(stored.record, verdict), verdict.score)) continue;
        this.#admitted = true;
        const content = corpus.store.pages.content(stored.record);
        const whole = { text: content.text, blocks: blocksOf(content.outline), lang: stored.record.lang };
        const { text, blocks, lang } = this.cleaner?.clean(whole) ?? whole;
        if (this.cleaner && text === '') continue;
        yield { number: stored.number, page: { ...corpus.pageOf(stored, verdict, text), lang }, blocks, content };
      }
    }
  }

  get whyNone(): string {
    return this.#admitted ? '--clean left no paragraph on any page' : this.#selection.whyNone;
  }
}
