/// <reference types="node" preserve="true" />
export type { CompareOptions, StrategyResult } from './compare/compare.js';
export type { Page } from './corpus/corpus.js';
export { type Explanation, explain } from './corpus/explain.js';
export type { Stop } from './corpus/progress.js';
export { type Status, status } from './corpus/status.js';
export type { Crawl, RunOptions, Summary } from './crawl/crawl.js';
export { type WorkerOptions, worker } from './crawl/worker.js';
export type { Block, Document, DocumentReader, Source } from './document/document.js';
export { type ErrorCode, OntocrawlError } from './errors.js';
export { type ExportOptions, type ExportSummary, exportPages, exportPages as export } from './export/export.js';
export { type PageFilters, pages } from './export/pages.js';
export { type OntologyDescription, type OntologyOptions, ontology } from './ontology/describe.js';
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
export { type Clustering, type ClusterOptions, cluster, type Organisation } from './webspace/cluster.js';
export type { Degrees, GraphFigures, Ranked, Shape, SpaceFigures } from './webspace/figures.js';
export { exportGraph, type GraphOptions, graph, graphNode } from './webspace/graph.js';
