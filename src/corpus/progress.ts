/** Why a run ended. */
export type Stop =
  'finished' | 'pruned' | 'dried-up' | 'max-pages' | 'max-relevant' | 'max-time' | 'hosts-paused' | 'interrupted';

/** Counts over the stored pages, by their verdicts. */
export interface Tally {
  relevant: number;
  duplicates: number;
  /** Of all pages. */
  languages: Record<string, number>;
  /** On-topic pages by concept label. */
  concepts: Record<string, number>;
}

export interface BrokenLink {
  url: string;
  reason: string;
  /** Pages that hold the link. */
  on: string[];
}

/** How far a crawl has come. It is stored with every commit. */
export interface Progress {
  /** By each page's verdict on arrival, until `settle` judges them all by the latest model. */
  tally: Tally;
  /** Missing while a run is under way, and after one was killed. */
  stopped?: Stop;
  /** Milliseconds since 1970. */
  stoppedAt?: number;
  /** Of all runs together. */
  seconds: number;
  bytes: number;
  /** The numbers of the stored pages that the crawl has yet to hand to its reader. */
  undelivered: number[];
  /** Pages that need a browser and had to do without. */
  unrendered: number;
  /** The scope has grown since URLs were last refused by it. */
  widened?: boolean;
  /** Stored pages have changed, so their duplicates need another look. */
  regroup?: boolean;
  /** When the last refresh began. */
  refreshedAt?: number;
  /** The first URL that an unfinished refresh found. The next one takes up the links from there on. */
  refreshFloor?: number;
}

/** What only `settle` finds out. */
export interface Findings {
  learnedWords: string[];
  brokenLinks: BrokenLink[];
}

export function emptyTally(): Tally {
  return { relevant: 0, duplicates: 0, languages: {}, concepts: {} };
}
