import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OntocrawlError } from '../errors.js';
import { rounded } from '../text/figures.js';
import { Corpus } from './corpus.js';
import type { Findings, Stop } from './progress.js';

export interface Status extends Findings {
  folder: string;
  strategy: string;
  /** The knowledge paths, as labels. */
  paths: string[][];
  /** Why the last run ended. `killed` means that it had no chance to say. */
  stopped: Stop | 'running' | 'killed';
  /** Pages that count against `--max-pages`: those fetched and those that failed. */
  tried: number;
  fetched: number;
  /** On topic, without duplicates: what an export holds. */
  relevant: number;
  harvestRate: number;
  duplicates: number;
  failed: number;
  /** Distinct URLs met. */
  linksFound: number;
  queued: number;
  /** Pages that need a browser and had to do without. */
  unrendered: number;
  seconds: number;
  bytes: number;
  /** Fetched pages by language. */
  languages: Record<string, number>;
  /** On-topic pages by concept. */
  concepts: Record<string, number>;
  /** The topic's concepts that no page is about. */
  conceptsWithoutPages: string[];
  /** URLs that were not requested, by reason. */
  skipped: Record<string, number>;
  /** URLs that gave no page, by reason. */
  failures: Record<string, number>;
}

export async function status(folder: string): Promise<Status> {
  let corpus: Corpus;
  try {
    corpus = await Corpus.open(folder);
  } catch (error) {
    const posted = error instanceof OntocrawlError && error.code === 'in-use' && postedStatus(folder);
    if (posted) return { ...posted, folder };
    throw error;
  }
  try {
    return statusOf(corpus);
  } finally {
    await corpus.store.close();
  }
}

export function statusOf({ store, settings, focus, progress }: Corpus, running = false): Status {
  const { states, reasons, size } = store.urls.counts;
  const { tally } = progress;
  const byReason = (state: string): [string, number][] =>
    reasons.filter((entry) => entry.state === state).map(({ reason, count }) => [reason, count]);
  const concepts = focus.topic?.concepts ?? [];
  const labels = new Map(concepts.map(({ id, label }) => [id, label]));
  const covered = concepts.filter(({ role }) => role === 'topic' || role === 'below').map(({ label }) => label);
  return {
    folder: store.folder,
    strategy: settings.strategy,
    paths: focus.topic?.paths.map((path) => path.map((id) => labels.get(id) ?? id)) ?? [],
    stopped: running ? 'running' : (progress.stopped ?? 'killed'),
    tried: states.fetched + states.failed,
    fetched: store.pages.size,
    relevant: tally.relevant,
    harvestRate: rounded(tally.relevant / (store.pages.size || 1)),
    duplicates: tally.duplicates,
    failed: states.failed,
    linksFound: size,
    queued: states.queued,
    unrendered: progress.unrendered,
    seconds: rounded(progress.seconds),
    bytes: progress.bytes,
    languages: ranked(Object.entries(tally.languages)),
    concepts: ranked(Object.entries(tally.concepts)),
    conceptsWithoutPages: covered.filter((label) => !(tally.concepts[label] > 0)),
    skipped: ranked([['hopeless', states.dropped], ['too-deep', states['too-deep']], ...byReason('skipped')]),
    failures: ranked(byReason('failed')),
    ...(store.index.getJson<Findings>('!findings') ?? { learnedWords: [], brokenLinks: [] }),
  };
}

function ranked(counts: [string, number][]): Record<string, number> {
  return Object.fromEntries(counts.filter(([, count]) => count > 0).sort((a, b) => b[1] - a[1]));
}

// Only one process can open a store, so a running crawl posts its status in a file beside it.
const fileOf = (folder: string): string => join(folder, 'running.json');

export function postStatus(current: Status): void {
  const file = fileOf(current.folder);
  try {
    writeFileSync(`${file}.part`, JSON.stringify(current));
    renameSync(`${file}.part`, file);
  } catch {
    // If the disk is full, the next commit says so.
  }
}

export function withdrawStatus(folder: string): void {
  rmSync(fileOf(folder), { force: true });
}

function postedStatus(folder: string): Status | undefined {
  try {
    return JSON.parse(readFileSync(fileOf(folder), 'utf8'));
  } catch {
    return undefined;
  }
}
