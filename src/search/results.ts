import { Corpus } from '../corpus/corpus.js';
import { Selection } from '../corpus/selection.js';
import type { Parsed } from '../settings/declare.js';
import type { Database } from '../store/database.js';
import { rounded } from '../text/figures.js';
import { stemmingLanguage } from '../text/stem.js';
import { type Catalogue, catalogueOf } from './catalogue.js';
import type { searchOptions } from './options.js';
import { type OnIndexing, Postings, withDatabase } from './postings.js';
import { parseQuery } from './query.js';
import { rank, type Searched } from './rank.js';
import type { Wording } from './segment.js';
import { type Snippet, snippetOf } from './snippet.js';

export interface SearchResult extends Snippet {
  url: string;
  title: string;
  lang: string;
  concepts: string[];
  /** How well it matches. Scores compare only within one search. */
  score: number;
}

export interface SearchResults {
  query: string;
  /** The pages that pass the filters. */
  searched: number;
  /** Those of them that match. */
  total: number;
  /** The best, up to the limit. */
  results: SearchResult[];
  /** Why there was no page to search. */
  warning?: string;
}

export function resultsOf(
  folder: string,
  query: string,
  { limit, ...filters }: Parsed<typeof searchOptions>,
  onIndexing?: OnIndexing,
): Promise<SearchResults> {
  const clauses = parseQuery(query);
  return Corpus.read(folder, (corpus) => {
    const selection = new Selection(corpus, filters);
    return inTurn(corpus, async (database) => {
      const catalogue = await catalogueOf(corpus, database);
      const searched = searchedOf(catalogue, selection);
      const postings = await Postings.load(database, catalogue.editions);
      await postings.cover(searched.pages, (number) => wordingOf(corpus, number), onIndexing);
      const { pages, scores } = rank(postings, searched, clauses);
      const results = Array.from(pages.subarray(0, limit || pages.length), (number): SearchResult => {
        const { url, title, lang, concepts, text } = corpus.pageOf(corpus.store.pages.get(number));
        const { snippet, marks } = snippetOf(text, lang, clauses);
        // A copy, since a substring keeps the whole text in memory.
        return { url, title, lang, concepts, score: rounded(scores[number]), snippet: structuredClone(snippet), marks };
      });
      const warning = searched.pages.length === 0 ? `nothing to search: ${selection.whyNone}` : undefined;
      return { query, searched: searched.pages.length, total: pages.length, results, warning };
    });
  });
}

/** The latest search of each open crawl, which its readers know by the index that they share. */
const latest = new WeakMap<Database, Promise<unknown>>();

/** Searches take turns, since each may add to their database. */
function inTurn<T>({ store }: Corpus, use: (database: Database) => Promise<T>): Promise<T> {
  const turn = Promise.allSettled([latest.get(store.index)]).then(() => withDatabase(store.folder, use));
  latest.set(store.index, turn);
  return turn;
}

function searchedOf({ traits, kinds }: Catalogue, selection: Selection): Searched {
  const stemming = traits.map((each) => (selection.admits(each) ? stemmingLanguage(each.lang) : ''));
  const languages = [...new Set(stemming)].filter(Boolean);
  const byKind = stemming.map((lang) => languages.indexOf(lang));
  const languageOf = new Int8Array(kinds.map((kind) => byKind[kind]));
  return { pages: kinds.map((_, page) => page).filter((page) => languageOf[page] >= 0), languages, languageOf };
}

function wordingOf({ store: { pages } }: Corpus, number: number): Wording {
  const { record } = pages.get(number);
  return { title: record.title, text: pages.content(record).text, lang: record.lang };
}
