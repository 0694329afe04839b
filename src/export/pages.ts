import { Corpus, type Page } from '../corpus/corpus.js';
import { type Given, parseOptions } from '../settings/declare.js';
import { pageOptions } from './options.js';

export type PageFilters = Given<typeof pageOptions>;

/** The stored pages in the order they were fetched, each judged by the final model. */
export async function* pages(folder: string, filters: PageFilters = {}): AsyncGenerator<Page> {
  const options = parseOptions(pageOptions, filters);
  const { Extract } = await import('./extract.js');
  const corpus = await Corpus.open(folder);
  try {
    await corpus.store.urls.load(false);
    for await (const { page } of new Extract(corpus, options).entries()) yield page;
  } finally {
    await corpus.store.close();
  }
}
