import type { Comparison, StrategyResult } from '../compare/compare.js';
import type { Status } from '../corpus/status.js';
import type { Relation, Role } from '../ontology/topic.js';
import type { Sketch } from '../webspace/sketch.js';

/** All that the page shows. It is written into the file, or sent to the live view, as JSON. */
export interface ReportData {
  version: string;
  /** ISO 8601. */
  madeAt: string;
  /** What was looked for or, failing that, where. */
  title: string;
  seeds: string[];
  moreSeeds: boolean;
  /** Flags that shaped the crawl, as a user would type them. */
  limits: string[];
  ontology?: OntologyView;
  comparison?: { judge: Comparison['judge']; trials: TrialView[] };
  /** One, or one for each strategy of a comparison. */
  crawls: CrawlView[];
  /** Only in the live view. */
  frontier?: { url: string; depth: number; priority: number }[];
}

export interface ConceptView {
  label: string;
  role: Role;
  terms: string[];
  /** By their places in the list, where a parent always comes before its children. */
  parents: [parent: number, relation: Relation][];
}

export interface OntologyView {
  concepts: ConceptView[];
  /** Concepts of the topic, with those that did not fit. */
  total: number;
}

export interface Curve {
  strategy: string;
  /** A character for each fetched page, in order: 1 if it is on topic, else 0. */
  harvest: string;
}

export interface TrialView extends Curve, Omit<StrategyResult, 'folder' | 'foundAt'> {
  /** `only` lists the first of these. */
  onlyCount: number;
}

export interface CrawlView extends Curve {
  status: Status;
  /** Something told pages on topic from the rest. */
  judged: boolean;
  /** The busiest. */
  hosts: [host: string, fetched: number, relevant: number][];
  hostCount: number;
  /** The words that rows name by number. */
  names: string[];
  rows: Row[];
  /** Pages that would have a row if there were room. */
  omitted: number;
  /** The rows are the latest pages, and not the best. */
  latest?: boolean;
  sketch?: Sketch;
}

export type Mark = 'gone' | 'rendered' | 'cut';

/** A page with its explanation. Field names would take more room than the values, so it is a tuple. */
export type Row = [
  /** The fetch that brought it, counted from 1. */
  fetch: number,
  url: string,
  title: string,
  lang: string,
  /** In hundredths. */
  score: number,
  relevant: 0 | 1,
  depth: number,
  /** The fetch of the page that led to it; 0 for none. */
  parent: number,
  concepts: number[],
  /** A name and its hits, in turn. */
  matches: number[],
  /** A name and its part of the score in hundredths, in turn. */
  parts: number[],
  rare?: { duplicateOf?: number; marks?: Mark[] },
];

/** What the live view is sent. Unless it is `whole`, its rows and harvest carry on from the last one. */
export interface Update {
  data: ReportData;
  whole: boolean;
}

/** The live table holds this many of the latest pages. */
export const LIVE_ROWS = 5000;
