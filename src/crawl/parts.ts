import { basename } from 'node:path';
import type { Corpus } from '../corpus/corpus.js';
import { badInput, type Warn } from '../errors.js';
import type { Proxies } from '../fetch/reply.js';
import { Frontier } from '../frontier/frontier.js';
import type { Gate } from '../frontier/gate.js';
import { Hosts } from '../frontier/hosts.js';
import { builtInStrategy } from '../relevance/strategies.js';
import type { Focus, Strategy } from '../relevance/strategy.js';
import { isBuiltIn, STRATEGIES } from '../settings/options.js';
import type { Plugin } from '../settings/plugin.js';
import type { Settings } from '../settings/settings.js';
import { version } from '../version.js';
import type { Cache } from '../visit/cache.js';
import type { Visitors, VisitSettings } from '../visit/lease.js';
import { localVisitors } from '../visit/threads.js';
import { Admission } from './admission.js';
import { Budget } from './budget.js';
import { now } from './clock.js';
import { Discovery } from './discovery.js';
import { Ledger } from './ledger.js';
import { Queue } from './queue.js';
import type { Session } from './session.js';
import { Shelf } from './shelf.js';
import { Spellings } from './spellings.js';
import type { Timeline } from './timeline.js';
import { Traps } from './traps.js';
import { Variants } from './variants.js';

/** Terms put to each search form. */
const MOST_QUERIES = 10;

/** What a crawl that is one of a comparison shares with the others, and notes for it. */
export interface Trial {
  cache: Cache;
  gates: Map<string, Gate>;
  timeline: Timeline;
}

/** What a run is given and does not store. */
export interface Supplies {
  session: Session;
  /** As given: files and objects. */
  plugin: (string | Plugin)[];
  /** The same, loaded. */
  plugins: Plugin[];
  proxies: Proxies;
  redis?: string;
  warn: Warn;
  trial?: Trial;
}

/** The working parts of one run. */
export interface Parts extends Supplies {
  corpus: Corpus;
  visitors: Visitors;
  hosts: Hosts;
  frontier: Frontier;
  strategy: Strategy;
  queue: Queue;
  budget: Budget;
  admission: Admission;
  discovery: Discovery;
  shelf: Shelf;
  traps: Traps;
  variants: Variants;
  ledger: Ledger;
}

export function checkStrategy(name: string, plugins: Plugin[]): void {
  const names: string[] = [...STRATEGIES, ...plugins.flatMap((plugin) => Object.keys(plugin.strategies ?? {}))];
  if (!names.includes(name)) throw badInput(`--strategy expects one of ${names.join(', ')}, but got "${name}"`);
}

export async function startVisitors(settings: Settings, focus: Focus, supplies: Supplies): Promise<Visitors> {
  const { timeout, maxBytes, allowPrivate, bandwidth, userAgent = `ontocrawl/${version}` } = settings;
  const visits: VisitSettings = {
    network: { userAgent, timeout, maxBytes, allowPrivate, bandwidth, proxies: supplies.proxies },
    focus,
    sandbox: !settings.noSandbox,
    ignoreRobots: settings.ignoreRobots,
    feeds: settings.sitemaps,
    rootsOnly: settings.rootsOnly,
    htmlOnly: settings.rootsOnly || settings.siteDepth !== undefined,
    queries: settings.searchForms ? queriesOf(focus) : [],
    privateSeeds: settings.privateSeeds,
  };
  const plugins = supplies.plugin.filter((_, at) => supplies.plugins[at].judge || supplies.plugins[at].readers);
  if (!supplies.redis) return localVisitors(visits, { plugins, cache: supplies.trial?.cache.folder });
  if (!plugins.every((plugin) => typeof plugin === 'string')) {
    throw badInput('with --redis, a judge or reader must be in a file, which each worker is started with');
  }
  const { RedisVisitors } = await import('../visit/redis/visitors.js');
  const order = { settings: visits, plugins: plugins.map((file) => basename(file)) };
  return RedisVisitors.start(supplies.redis, order, supplies.warn);
}

/** The topic's own terms first, and those in a wanted language before others. */
function queriesOf({ topic, languages }: Focus): string[] {
  const ranked = (topic?.concepts ?? [])
    .filter(({ role }) => role === 'topic' || role === 'below')
    .flatMap(({ terms, distance }) =>
      terms.map(({ text, lang = '' }, at) => ({
        text,
        rank: distance + Math.sign(at) / 2 - (languages.includes(lang) ? 9 : 0),
      })),
    );
  return [...new Set(ranked.sort((a, b) => a.rank - b.rank).map(({ text }) => text))].slice(0, MOST_QUERIES);
}

/** `budget` replaces the crawl's own, for a refresh. */
export async function assemble(
  corpus: Corpus,
  supplies: Supplies,
  visitors: Visitors,
  budget?: Budget,
): Promise<Parts> {
  const { store, settings, progress } = corpus;
  const { urls } = store;
  const shelf = new Shelf(corpus);
  const { delay, perHost } = settings;
  const politeness = {
    delay,
    perHost,
    lastRun: progress.stoppedAt ?? now(),
    gates: supplies.trial?.gates ?? new Map(),
  };
  const [hosts] = await Promise.all([Hosts.load(store.index, politeness), store.load(), shelf.load()]);
  const frontier = new Frontier(urls, (host) => hosts.gatesOf(hosts.all[host]));
  const strategy = await strategyOf(corpus, supplies.plugins);
  const queue = new Queue(store, frontier, strategy, !settings.exhaustive);
  const admission = new Admission(settings, urls, hosts, supplies.plugins);
  const discovery = new Discovery({ corpus, hosts, admission, queue, strategy });
  const { fetched, failed } = urls.counts.states;
  const shared = {
    ...supplies,
    spellings: new Spellings(corpus, hosts, admission),
    ...{ corpus, visitors, hosts, frontier, strategy, queue, admission, discovery, shelf },
    traps: new Traps(store, hosts),
    variants: new Variants(store, hosts),
    budget: budget ?? new Budget(settings, fetched + failed, () => progress.tally),
  };
  return { ...shared, ledger: new Ledger(shared) };
}

async function strategyOf(corpus: Corpus, plugins: Plugin[]): Promise<Strategy> {
  const name = corpus.settings.strategy;
  const own = plugins.findLast((plugin) => Object.hasOwn(plugin.strategies ?? {}, name))?.strategies?.[name];
  if (!own && isBuiltIn(name)) return builtInStrategy(name, corpus.strategyContext, corpus.judge);
  const strategy = own?.(corpus.strategyContext);
  if (typeof strategy?.score !== 'function')
    throw badInput(`the strategy "${name}" must return an object with score(link)`);
  return strategy;
}
