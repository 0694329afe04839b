import type * as comparing from '../compare/compare.js';
import * as crawling from '../crawl/crawl.js';
import type { Seeds } from '../crawl/seeds.js';

// The library's runs, joined to their reports and live views. Those are loaded only when they are wanted.

export interface ReportOptions {
  /** The file to write. By default, `report.html` in the folder. */
  out?: string;
  /** Replace what is already at `out`. */
  force?: boolean;
}

export interface Report {
  file: string;
  /** For a comparison: the harvest curves as an SVG file. Their figures are beside it, in `harvest.csv`. */
  chart?: string;
  /** Rows in the page table. */
  pages: number;
  /** The lowest-scoring pages, which the table had no room for. */
  omitted: number;
}

interface LiveOptions {
  /** Serves a live view on loopback while the crawl runs. Its URL goes to this function, or else to standard error. */
  ui?: boolean | ((url: string) => void);
}

export type CrawlOptions = crawling.CrawlOptions & LiveOptions;
export type ResumeOptions = crawling.ResumeOptions & LiveOptions;

export interface Comparison extends comparing.Comparison {
  /** The HTML report. */
  report: string;
  /** The harvest curves as an SVG file, fit for print. */
  chart: string;
}

/** Writes one self-contained HTML file about a crawl or a comparison. */
export async function report(folder: string, options: ReportOptions = {}): Promise<Report> {
  return (await import('./report.js')).writeReport(folder, options);
}

/**
 * Crawls from the seeds into the folder `out`.
 *
 * @example
 * for await (const page of crawl('https://example.org/', { out: 'java', ontology: 'java', maxPages: 200 })) {
 *   if (page.relevant) console.log(page.url);
 * }
 */
export function crawl(seeds: Seeds, options: CrawlOptions): crawling.Crawl {
  return observed(options, (rest) => crawling.crawl(seeds, rest));
}

/** Carries on with the stored settings and ontology. It first yields the pages that the last reader did not get. */
export function resume(folder: string, options: ResumeOptions = {}): crawling.Crawl {
  return observed(options, (rest) => crawling.resume(folder, rest));
}

/** Revisits the stored pages and follows what is new, on a budget of its own. It yields the new and changed pages. */
export function refresh(folder: string, options: ResumeOptions = {}): crawling.Crawl {
  return observed(options, (rest) => crawling.refresh(folder, rest));
}

/** Runs several strategies under the same limits, judges them alike, and writes a report and a chart of them. */
export async function compare(seeds: Seeds, options: comparing.CompareOptions): Promise<Comparison> {
  return reported(await (await import('../compare/compare.js')).compare(seeds, options));
}

/** Serves the bundled sites on loopback, and compares a focused crawl for "java" with a plain one. */
export async function demo(options: crawling.RunOptions & { out?: string } = {}): Promise<Comparison> {
  return reported(await (await import('../compare/demo.js')).demo(options));
}

async function reported(comparison: comparing.Comparison): Promise<Comparison> {
  const { file, chart } = await report(comparison.folder);
  return { ...comparison, report: file, chart: chart as string };
}

function observed<Options extends crawling.RunOptions & LiveOptions>(
  given: Options,
  start: (options: Omit<Options, 'ui'>) => crawling.Crawl,
): crawling.Crawl {
  const { ui, ...options } = { ...given };
  if (!ui) return start(options);
  const announce = typeof ui === 'function' ? ui : (url: string): void => console.error(`Live view: ${url}`);
  const button = new AbortController();
  const run = start({ ...options, signal: AbortSignal.any([button.signal, given.signal ?? button.signal]) });
  run.observer = async (parts) => (await import('./live.js')).serveLive(parts, announce, () => button.abort());
  return run;
}
