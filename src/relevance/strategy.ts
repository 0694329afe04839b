import type { Topic } from '../ontology/topic.js';

/** What a crawl looks for. Plain data: it is stored, and sent to workers. */
export interface Focus {
  topic?: Topic;
  /** ISO 639-1 codes; empty for any language. */
  languages: string[];
  /** Words that WordNet adds to a thin English ontology. */
  related: string[];
  /** Words that WordNet only mentions together with the topic. */
  associated?: string[];
  /** Words of the senses that the topic's name has and the knowledge path rules out. */
  rivals?: string[];
  /** Ids of the path concepts that a page must stand under, as Java in Java → database. */
  qualifiers?: string[];
  /** The topic's name alone does not say which sense is meant. */
  ambiguous?: boolean;
}

/** A URL that the crawl knows. The object is a cursor that the crawl reuses: keep its `id`, never the object. */
export interface Link {
  /** URLs are numbered from 0 as they are found. */
  readonly id: number;
  /** Read from the store, so it costs microseconds: prefer notes. */
  readonly url: string;
  /** The number of its host. */
  readonly host: number;
  readonly depth: number;
  /** The id of the page that leads to it by the shortest path, or -1 for a seed. */
  readonly parent: number;
  /** There are 20 slots. Notes start at 0, hold whole numbers up to 65,535, and survive a restart. */
  note(slot: number): number;
  setNote(slot: number, value: number): void;
}

/** What a visit found out about a page. Plain data. */
export interface Reading {
  /** All that the judge needs to know of the page. Stored with it. */
  page: Uint8Array;
  /** All that strategies need to know of the page's links, in their order. Not stored. */
  links: Uint32Array;
}

export interface Verdict {
  relevant: boolean;
  /** From 0 to 1. */
  score: number;
  /** Labels of the concepts that the page is about, the strongest first. */
  concepts: string[];
}

/** A page that has just been fetched. */
export interface VisitedPage {
  url: string;
  title: string;
  lang: string;
  reading: Reading;
  verdict: Verdict;
  /** The ids of its links, in their order. */
  links: Uint32Array;
}

/** One link as one page holds it. Reused like a `Link`. */
export interface Sighting {
  readonly page: VisitedPage;
  /** The link's place in `page.links`. */
  readonly index: number;
  readonly url: string;
  readonly anchor: string;
  /** The crawl did not know this URL before. */
  readonly first: boolean;
}

/** Decides what to fetch next. It runs on the coordinator, so every method must be quick. */
export interface Strategy {
  /** From 0 to 1; the best is fetched first, and of equals the shallowest. Asked again as the crawl goes on. */
  score(link: Link): number;
  /** `link` has led to `page`. Called before the page's own links are seen. */
  learn?(link: Link, page: VisitedPage): void;
  /** `link` was tried and led to no page. */
  miss?(link: Link): void;
  /** A page holds `link`, which is not fetched yet. The place to take notes. */
  see?(link: Link, sighting: Sighting): void;
  /** Not worth a fetch. A dropped link comes back if this changes. */
  hopeless?(link: Link): boolean;
  /** The crawl is unlikely to find more. */
  driedUp?(): boolean;
  /** The named parts of a link's score. */
  explain?(link: Link): Record<string, number>;
  /** What was learned, to be handed back as `saved` on resume. */
  save?(): Uint8Array;
}

export interface StrategyContext {
  focus: Focus;
  saved?: Uint8Array;
  /** The depth limit, if there is one. The links of a page at this depth are not followed. */
  depth?: number;
  /** The ids that a fetched page links to. Read from the store. */
  linksOf(id: number): Uint32Array;
  /** A fresh cursor on any known URL. */
  link(id: number): Link;
}

export type StrategyFactory = (context: StrategyContext) => Strategy;
