import { Corpus, isKept, type Page } from '../corpus/corpus.js';

/** The stored pages in the order they were fetched, each judged by the final model. */
export async function* pages(folder: string, { all = false }: { all?: boolean } = {}): AsyncGenerator<Page> {
  const corpus = await Corpus.open(folder);
  try {
    await corpus.store.urls.load(false);
    for await (const batch of corpus.store.pages.all()) {
      for (const page of batch) {
        const verdict = corpus.verdictOf(page);
        if (all ? !page.record.noindex : isKept(page.record, verdict)) yield corpus.pageOf(page, verdict);
      }
    }
  } finally {
    await corpus.store.close();
  }
}
