import { type Given, parseOptions } from '../settings/declare.js';
import { searchOptions } from './options.js';
import type { OnIndexing } from './postings.js';
import type { SearchResult, SearchResults } from './results.js';

export type { SearchResult, SearchResults };

export interface SearchOptions extends Given<typeof searchOptions> {
  onIndexing?: OnIndexing;
}

/** Ranked full-text search of a crawl's pages. Those that no search has needed before are indexed first. */
export async function search(folder: string, query: string, options: SearchOptions = {}): Promise<SearchResults> {
  const { onIndexing, ...given } = options;
  const parsed = parseOptions(searchOptions, given);
  return (await import('./results.js')).resultsOf(folder, query, parsed, onIndexing);
}
