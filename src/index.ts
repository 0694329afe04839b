/// <reference types="node" preserve="true" />
export type { CompareOptions, StrategyResult } from './compare/compare.js';
export type { Page } from './corpus/corpus.js';
export type { Explanation } from './corpus/explain.js';
export type { Stop } from './corpus/progress.js';
export type { Status } from './corpus/status.js';
export type { Crawl, RunOptions } from './crawl/crawl.js';
export type { Summary } from './crawl/run.js';
export { type WorkerOptions, worker } from './crawl/worker.js';
export type { Block, Document, DocumentReader, Source } from './document/document.js';
export { type ErrorCode, OntocrawlError } from './errors.js';
export { type ExportOptions, type ExportSummary, exportPages, exportPages as export } from './export/export.js';
export { type PageFilters, pages } from './export/pages.js';
export type { OntologyDescription, OntologyOptions } from './ontology/describe.js';
export type {
  Link,
  Sighting,
  Strategy,
  StrategyContext,
  StrategyFactory,
  Verdict,
  VisitedPage,
} from './relevance/strategy.js';
export {
  type Comparison,
  type CrawlOptions,
  compare,
  crawl,
  demo,
  type Report,
  type ReportOptions,
  type ResumeOptions,
  refresh,
  report,
  resume,
} from './report/runs.js';
export { type SearchOptions, type SearchResult, type SearchResults, search } from './search/search.js';
export type { PageJudge, Plugin, UrlRule } from './settings/plugin.js';
export type { Clustering, ClusterOptions, Organisation } from './webspace/cluster.js';
export type { Degrees, GraphFigures, Ranked, Shape, SpaceFigures } from './webspace/figures.js';
export type { GraphOptions } from './webspace/graph.js';

// These load their code when they are first called, so that a crawl can start its thread before it loads anything.

/** How a crawl stands, whether it has stopped or is still running. */
export const status: typeof import('./corpus/status.js').status = async (...given) =>
  (await import('./corpus/status.js')).status(...given);

/** Why a URL was fetched, kept, dropped or never reached. */
export const explain: typeof import('./corpus/explain.js').explain = async (...given) =>
  (await import('./corpus/explain.js')).explain(...given);

/** Checks an ontology (a file, a bundled name, or with neither a typed path) and describes it and its topic. */
export const ontology: typeof import('./ontology/describe.js').ontology = async (...given) =>
  (await import('./ontology/describe.js')).ontology(...given);

/** The figures of a crawl's link graph. With `out`, the graph is exported to that file too. */
export const graph: typeof import('./webspace/graph.js').graph = async (...given) =>
  (await import('./webspace/graph.js')).graph(...given);

/** The URL of the node that the exports give this number. */
export const graphNode: typeof import('./webspace/graph.js').graphNode = async (...given) =>
  (await import('./webspace/graph.js')).graphNode(...given);

/** The text of a crawl's link graph in one of the export formats, in pieces. */
export const exportGraph: typeof import('./webspace/graph.js').exportGraph = async function* (...given) {
  yield* (await import('./webspace/graph.js')).exportGraph(...given);
};

/** Groups organisations, one crawl each, by the shape of their site graphs. */
export const cluster: typeof import('./webspace/cluster.js').cluster = async (...given) =>
  (await import('./webspace/cluster.js')).cluster(...given);
