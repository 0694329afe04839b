import { type Declarations, omit, pick } from './declare.js';
import type { Plugin } from './plugin.js';
import { commaList, duration, headerText, many, oneOf, size, text, toggle, wholeNumber } from './values.js';

export const STRATEGIES = ['plain', 'keyword', 'focused', 'popular', 'focused-popular'] as const;
export const DEFAULT_MAX_PAGES = 1000;
export const DEFAULT_THREADS = 10;

const TOPIC = 'What to look for';
const REACH = 'Where to go';
const BUDGET = 'When to stop';
const SPEED = 'Speed and politeness';
const NETWORK = 'Network and browser';
const STUDIES = 'Link studies';
const RESULTS = 'Results';

const off = { parse: toggle, default: false };
const list = { parse: many(text), default: [] };

export const force = { help: 'replace what is already at --out', ...off };

export const crawlOptions = {
  out: { group: RESULTS, takes: '<dir>', help: 'the folder for the crawl (required)', parse: text },

  ontology: { group: TOPIC, takes: '<file>', help: 'an ontology file, or a bundled one such as java', parse: text },
  topic: {
    group: TOPIC,
    takes: '<concept...>',
    help: 'a concept of the ontology or, without one, a path: "computer > programming > java"',
    ...list,
  },
  lang: { group: TOPIC, takes: '<codes...>', help: 'keep only these languages: ru,uk', parse: commaList, default: [] },
  strategy: {
    group: TOPIC,
    takes: '<name>',
    help: `${STRATEGIES.join(', ')} (default: focused; plain with neither topic nor language)`,
    parse: text,
  },
  plugin: {
    group: TOPIC,
    takes: '<file...>',
    help: 'a module with your own strategy, judge, URL rules or readers',
    parse: many((given: string | Plugin, name) => (typeof given === 'object' && given ? given : text(given, name))),
    default: [],
  },

  seeds: {
    group: REACH,
    takes: '<file...>',
    help: "a list of URLs, - for standard input, or an earlier crawl's folder",
    ...list,
  },
  depth: {
    group: REACH,
    takes: '<n>',
    help: 'the most links from a seed, by the shortest path',
    parse: wholeNumber(0, 1e6),
  },
  scope: {
    group: REACH,
    takes: '<scope>',
    help: "any, or only the seeds' domain or host",
    parse: oneOf('any', 'domain', 'host'),
    default: 'any',
  },
  include: { group: REACH, takes: '<glob...>', help: 'follow only URLs that match', ...list },
  exclude: { group: REACH, takes: '<glob...>', help: 'never follow URLs that match', ...list },
  tld: { group: REACH, takes: '<list...>', help: 'only these top-level domains: ru,su', parse: commaList, default: [] },
  sitemaps: { group: REACH, help: "also queue what the sites' sitemaps and feeds list", ...off },
  searchForms: { group: REACH, help: "ask the sites' own search forms for the topic", ...off },

  maxPages: {
    group: BUDGET,
    takes: '<n>',
    help: `pages to try in all; 0 for no limit (default: ${DEFAULT_MAX_PAGES}, unless another limit is given)`,
    parse: wholeNumber(0),
  },
  maxRelevant: { group: BUDGET, takes: '<n>', help: 'on-topic pages to find in all', parse: wholeNumber(0) },
  maxTime: { group: BUDGET, takes: '<time>', help: 'how long this run may take: 2h', parse: duration },
  exhaustive: { group: BUDGET, help: 'drop no link, and go on when the topic dries up', ...off },

  threads: {
    group: SPEED,
    takes: '<n>',
    help: `fetches in flight (default: ${DEFAULT_THREADS}; with --redis, all that the workers offer)`,
    parse: wholeNumber(1, 10_000),
  },
  perHost: {
    group: SPEED,
    takes: '<n>',
    help: 'fetches in flight on one host',
    parse: wholeNumber(1, 10_000),
    default: 1,
  },
  delay: {
    group: SPEED,
    takes: '<time>',
    help: 'between the starts of two requests to a host (default: 1s; 0 on loopback)',
    parse: duration,
  },
  bandwidth: {
    group: SPEED,
    takes: '<size>',
    help: 'the most to download in a second, on average: 500kb',
    parse: size,
  },
  ignoreRobots: {
    group: SPEED,
    help: 'lift robots.txt and the robots tags, on sites that you may crawl whole',
    ...off,
  },
  redis: { group: SPEED, takes: '<url>', help: 'hand the visits to `ontocrawl worker` processes', parse: text },

  timeout: { group: NETWORK, takes: '<time>', help: 'for one page in all', parse: duration, default: '30s' },
  maxBytes: {
    group: NETWORK,
    takes: '<size>',
    help: 'cut a longer page; 0 for no limit',
    parse: size,
    default: '20mb',
  },
  render: {
    group: NETWORK,
    takes: '<when>',
    help: 'use a browser: auto, always or never',
    parse: oneOf('auto', 'always', 'never'),
    default: 'auto',
  },
  noSandbox: { group: NETWORK, help: "render even where the browser's sandbox cannot start", ...off },
  allowPrivate: { group: NETWORK, help: 'follow links to private and loopback addresses', ...off },
  proxy: { group: NETWORK, takes: '<url>', help: 'an HTTP proxy (default: the usual proxy variables)', parse: text },
  userAgent: {
    group: NETWORK,
    takes: '<text>',
    help: 'the name that sites see (default: ontocrawl/VERSION)',
    parse: headerText,
  },

  rootsOnly: { group: STUDIES, help: "fetch only domains' front pages, breadth first", ...off },
  maxSites: { group: STUDIES, takes: '<n>', help: 'the most sites to take in', parse: wholeNumber(0) },
  siteDepth: {
    group: STUDIES,
    takes: '<n>',
    help: "the most links from each site's own front page",
    parse: wholeNumber(0, 1e6),
  },
} as const satisfies Declarations;

/** What may change in a crawl's life: nothing that would make its stored pages mean something else. */
export const resumeOptions = pick(crawlOptions, [
  ...(['plugin', 'depth', 'maxPages', 'maxRelevant', 'maxTime', 'maxSites', 'exhaustive'] as const),
  ...(['threads', 'perHost', 'delay', 'bandwidth', 'ignoreRobots', 'redis'] as const),
  ...(['timeout', 'maxBytes', 'render', 'noSandbox', 'allowPrivate', 'proxy', 'userAgent'] as const),
]);

export const compareOptions = {
  ...omit(crawlOptions, ['redis', 'rootsOnly']),
  strategy: {
    group: TOPIC,
    takes: '<names...>',
    help: 'the strategies to compare (default: plain,keyword,focused)',
    parse: commaList,
  },
  labels: { group: RESULTS, takes: '<file>', help: 'judge by this list of on-topic URLs', parse: text },
} as const satisfies Declarations;

export const workerOptions = {
  redis: { takes: '<url>', help: 'the Redis that the crawls use (required)', parse: text },
  threads: { takes: '<n>', help: 'fetches in flight', parse: crawlOptions.threads.parse, default: DEFAULT_THREADS },
  plugin: { takes: '<file...>', help: 'a module with the judge or readers that a crawl uses', ...list },
  noSandbox: { help: crawlOptions.noSandbox.help, ...off },
} as const satisfies Declarations;

export function isBuiltIn(strategy: string): strategy is (typeof STRATEGIES)[number] {
  return STRATEGIES.some((name) => name === strategy);
}
