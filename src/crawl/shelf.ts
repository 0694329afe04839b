import { type Corpus, count } from '../corpus/corpus.js';
import type { Verdict } from '../relevance/strategy.js';
import type { PageRecord, StoredPage } from '../store/pages.js';
import { Duplicates } from './duplicates.js';

/** Stores pages' records, and keeps the tally and the marks of duplicates true as they change. */
export class Shelf {
  readonly #corpus: Corpus;
  readonly #duplicates: Duplicates;

  constructor(corpus: Corpus) {
    this.#corpus = corpus;
    this.#duplicates = new Duplicates(corpus.store);
  }

  load(): Promise<void> {
    return this.#duplicates.load();
  }

  save(): void {
    this.#duplicates.save();
  }

  /** The page that one is to be marked a duplicate of. Where it is the better copy, the other is marked instead. */
  originalOf(number: number, record: PageRecord): number | undefined {
    const original = this.#duplicates.originalOf(number, record);
    if (!original || !this.#duplicates.outranks(record, original.record)) return original?.number;
    this.amend(original, { duplicateOf: number });
    return undefined;
  }

  /** Stores a page, in place of `before` if it has been stored. */
  put(page: StoredPage, before?: StoredPage): Verdict {
    const { store, progress } = this.#corpus;
    if (before) {
      this.#count(before, -1);
      progress.regroup = true;
    }
    store.pages.put(page);
    return this.#count(page, 1);
  }

  amend(page: StoredPage, changes: Partial<PageRecord>): void {
    this.put({ ...page, record: { ...page.record, ...changes } }, page);
  }

  /** Looks again at the committed duplicates, whose originals may have changed or gone. */
  async regroup(): Promise<void> {
    const { store, progress } = this.#corpus;
    if (!progress.regroup) return;
    for await (const batch of progress.tally.duplicates > 0 ? store.pages.all() : []) {
      for (const { number } of batch.filter(({ record }) => record.duplicateOf !== undefined)) {
        const page = store.pages.get(number);
        const { duplicateOf = number } = page.record;
        const original = store.pages.get(duplicateOf).record;
        if (this.#duplicates.repeats(page.record, original) && !this.#duplicates.outranks(page.record, original))
          continue;
        this.amend(page, { duplicateOf: this.originalOf(number, page.record) });
      }
    }
    progress.regroup = undefined;
  }

  #count(page: StoredPage, by: number): Verdict {
    const { progress } = this.#corpus;
    const verdict = this.#corpus.verdictOf(page);
    count(progress.tally, page.record, verdict, by);
    if (page.record.unrendered) progress.unrendered += by;
    return verdict;
  }
}
