import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Corpus, isKept } from '../corpus/corpus.js';
import type { Stop } from '../corpus/progress.js';
import { checkAim } from '../crawl/aim.js';
import { begin, type Plan, plan } from '../crawl/begin.js';
import { Crawl, type RunOptions } from '../crawl/crawl.js';
import { checkStrategy } from '../crawl/parts.js';
import type { Seeds } from '../crawl/seeds.js';
import { Timeline } from '../crawl/timeline.js';
import { badInput, messageOf, type Warn, warnOf } from '../errors.js';
import type { Gate } from '../frontier/gate.js';
import { type Given, parseOptions } from '../settings/declare.js';
import { compareOptions, DEFAULT_THREADS } from '../settings/options.js';
import type { StoredPage } from '../store/pages.js';
import { Store } from '../store/store.js';
import { rounded } from '../text/figures.js';
import { identify } from '../url/identity.js';
import { resolveLink } from '../url/resolve.js';
import { readSeeds } from '../url/seeds.js';
import { Cache } from '../visit/cache.js';

export type CompareOptions = Given<typeof compareOptions> & RunOptions & { out: string };

export interface StrategyResult {
  strategy: string;
  /** Its crawl, which every other command can open. */
  folder: string;
  fetched: number;
  relevant: number;
  harvestRate: number;
  /** Distinct URLs met. */
  linksFound: number;
  /** Modelled from the recorded fetch times and delays, since the strategies share downloads. */
  seconds: number;
  stopped: Stop;
  /** The fetch, counted from 1, at which each on-topic page came: the harvest curve. */
  foundAt: number[];
  /** The on-topic pages that no other strategy found. */
  only: string[];
}

export interface Comparison {
  folder: string;
  /** What said which pages are on topic. */
  judge: 'ontology' | 'language' | 'labels';
  /** The knowledge paths, as labels. */
  paths: string[][];
  secondsAreModelled: true;
  strategies: StrategyResult[];
}

/** Where a comparison's folder keeps its result. */
export const comparisonFile = (folder: string): string => join(folder, 'comparison.json');

/** Runs several strategies under the same limits, and judges them alike. A page is asked for once in all. */
export async function compare(seeds: Seeds, options: CompareOptions): Promise<Comparison> {
  const { signal, onProgress, onWarning, ...given } = options ?? {};
  const { strategy, labels: labelsFile, ...shared } = parseOptions(compareOptions, given);
  // Each strategy's crawl would give the same warnings.
  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) warnOf({ onWarning })(message);
    warned.add(message);
  };
  const common = await plan(seeds, { ...shared, strategy: 'plain', redis: undefined, rootsOnly: false }, warn);
  const { out, focus, settings, supplies } = common;
  const labels = labelsFile === undefined ? undefined : await readLabels(labelsFile, warn);
  if (!focus.topic && focus.languages.length === 0 && !labels) {
    throw badInput('a comparison needs something to judge pages by: give --ontology, --topic, --lang or --labels');
  }
  const names = strategy ?? (focus.topic ? ['plain', 'keyword', 'focused'] : ['plain', 'focused']);
  for (const name of names) await checkTrial(name, common);

  const cache = cacheIn(out);
  const gates = new Map<string, Gate>();
  const results: StrategyResult[] = [];
  const comparison: Comparison = {
    folder: out,
    judge: labels ? 'labels' : focus.topic ? 'ontology' : 'language',
    paths: [],
    secondsAreModelled: true,
    strategies: results,
  };
  try {
    for (const name of names) {
      const folder = join(out, name);
      const trial = { cache, gates, timeline: new Timeline(settings.threads ?? DEFAULT_THREADS, settings.perHost) };
      const own: Plan = {
        ...common,
        out: folder,
        settings: { ...settings, strategy: name },
        supplies: { ...supplies, trial },
      };
      const { fetched, linksFound, stopped, paths } = await new Crawl(() => begin(own), { signal, onProgress }).run();
      const found = await Corpus.read(folder, (corpus) => onTopicPages(corpus, labels));
      comparison.paths = paths;
      results.push({
        strategy: name,
        folder,
        fetched,
        relevant: found.length,
        harvestRate: rounded(found.length / (fetched || 1)),
        linksFound,
        seconds: rounded(trial.timeline.elapsed / 1000),
        stopped,
        foundAt: found.map(({ at }) => at),
        only: found.map(({ url }) => url),
      });
      if (stopped === 'interrupted') break;
    }
  } finally {
    rmSync(cache.folder, { recursive: true, force: true });
  }
  if (labels && results.every(({ relevant }) => relevant === 0)) {
    warn(`No fetched page is listed in ${labelsFile}. Check that its URLs are spelled as the sites link to them.`);
  }
  const finders = new Map<string, number>();
  for (const url of results.flatMap(({ only }) => only)) finders.set(url, (finders.get(url) ?? 0) + 1);
  for (const result of results) result.only = result.only.filter((url) => finders.get(url) === 1);
  writeFileSync(comparisonFile(out), JSON.stringify(comparison));
  return comparison;
}

/** It is deleted afterwards, so it takes a name that nothing of the user's can have. */
function cacheIn(out: string): Cache {
  try {
    mkdirSync(out, { recursive: true });
    return new Cache(mkdtempSync(join(out, 'cache-')));
  } catch (error) {
    throw badInput(`cannot make the folder ${out}: ${messageOf(error)}`);
  }
}

async function checkTrial(name: string, { out, focus, settings, supplies: { plugins } }: Plan): Promise<void> {
  checkStrategy(name, plugins);
  checkAim({ ...settings, strategy: name }, focus.topic !== undefined, plugins);
  if (Store.exists(out) || existsSync(comparisonFile(out)) || (await Store.isTaken(join(out, name)))) {
    throw badInput(`${out} already holds a crawl or a comparison: choose another --out`);
  }
}

async function readLabels(file: string, warn: Warn): Promise<string[]> {
  const labels: string[] = [];
  for await (const batch of readSeeds(file, warn)) for (const url of batch) labels.push(resolveLink(url, url) ?? url);
  return labels;
}

async function onTopicPages(corpus: Corpus, labels: string[] | undefined): Promise<{ url: string; at: number }[]> {
  const { urls, pages } = corpus.store;
  if (labels) await urls.fingerprints.load();
  const ids = labels?.map((url) => urls.fingerprints.find(...identify(url).fingerprint)).filter((id) => id >= 0);
  const labelled = ids && new Set(ids.map((id) => pages.destination(id)));
  const isOnTopic = ({ record, reading }: StoredPage): boolean =>
    labelled?.has(record.id) ?? isKept(record, corpus.judge.fixedVerdict(reading, corpus.contextOf(record)));
  const found: { url: string; at: number }[] = [];
  for await (const batch of pages.all()) {
    for (const page of batch) if (isOnTopic(page)) found.push({ url: page.record.url, at: page.number + 1 });
  }
  return found;
}
