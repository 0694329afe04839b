import type { Postings } from './postings.js';
import { type Clause, keysOf } from './query.js';

// BM25F. A word in the title counts as this many in the text, and once more on its own, since repeats soon saturate.
const SATURATION = 1.2;
const LENGTH_EFFECT = 0.75;
const TITLE_WEIGHT = 4;
const TITLE_BONUS = 1;

/** The pages to search. Rarity and usual length are measured among these, whatever else the index holds. */
export interface Searched {
  pages: Int32Array;
  /** The languages whose rules stem them. */
  languages: string[];
  /** By page: its place in `languages`, or -1 if it is not searched. */
  languageOf: Int8Array;
}

export interface Ranking {
  /** The pages that match, best first. */
  pages: Int32Array;
  /** By page. */
  scores: Float32Array;
}

export function rank(postings: Postings, searched: Searched, clauses: Clause[]): Ranking {
  const size = searched.languageOf.length;
  const scores = new Float32Array(size);
  /** The rarity of the words and phrases that each page holds. */
  const held = new Float32Array(size);
  const phrasesHeld = new Uint16Array(size);
  const titleNorm = lengthNorm(postings.titleLengths, searched.pages);
  const textNorm = lengthNorm(postings.textLengths, searched.pages);
  let asked = 0;
  for (const { text, role } of clauses) {
    const holders: number[] = [];
    const weights: number[] = [];
    for (const { keys, languages } of stemmings(text, searched.languages)) {
      postings.find(keys, (page, inTitle, inText) => {
        if (!languages.has(searched.languageOf[page])) return;
        const title = inTitle / titleNorm(page);
        holders.push(page);
        weights.push(saturated(TITLE_WEIGHT * title + inText / textNorm(page)) + TITLE_BONUS * saturated(title));
      });
    }
    const rarity = Math.log(1 + (searched.pages.length - holders.length + 0.5) / (holders.length + 0.5));
    if (role !== 'hint' && holders.length > 0) asked += rarity;
    holders.forEach((page, at) => {
      scores[page] += rarity * weights[at];
      if (role !== 'hint') held[page] += rarity;
      if (role === 'phrase') phrasesHeld[page]++;
    });
  }
  const phrases = clauses.filter(({ role }) => role === 'phrase').length;
  const pages = searched.pages.filter((page) => held[page] > 0 && phrasesHeld[page] === phrases);
  // A page that repeats one of the words must not outrank those that hold them all.
  for (const page of pages) scores[page] *= (held[page] / asked) ** 2;
  return { pages: pages.sort((a, b) => scores[b] - scores[a] || a - b), scores };
}

function saturated(count: number): number {
  return (count * (SATURATION + 1)) / (count + SATURATION);
}

function lengthNorm(lengths: Int32Array, pages: Int32Array): (page: number) => number {
  const usual = pages.reduce((sum, page) => sum + lengths[page], 0) / pages.length;
  return (page) => 1 - LENGTH_EFFECT + (LENGTH_EFFECT * lengths[page]) / usual;
}

/** A query's language is unknown, so it is stemmed by each page's. Most languages agree on most words. */
function stemmings(text: string, languages: string[]): Iterable<{ keys: number[]; languages: Set<number> }> {
  const distinct = new Map<string, { keys: number[]; languages: Set<number> }>();
  languages.forEach((lang, number) => {
    const keys = keysOf(text, lang);
    const stemming = distinct.get(String(keys)) ?? { keys, languages: new Set() };
    stemming.languages.add(number);
    distinct.set(String(keys), stemming);
  });
  return distinct.values();
}
