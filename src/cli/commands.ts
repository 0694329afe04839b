import { exportOptions } from '../export/options.js';
import { searchOptions } from '../search/options.js';
import { type Declarations, pick } from '../settings/declare.js';
import { compareOptions, crawlOptions, force, resumeOptions, workerOptions } from '../settings/options.js';
import { text, toggle } from '../settings/values.js';
import { clusterOptions, graphOptions } from '../webspace/options.js';

interface CommandDeclaration {
  usage: string;
  group: string;
  summary: string;
  options: Declarations;
  examples: string[];
  /** Loaded when it is run, so that `--help` stays quick. It is called with the arguments and then the flags. */
  load(): Promise<(...given: never[]) => Promise<void>>;
}

const CRAWL = 'Crawl';
const INSPECT = 'Look into a crawl';
const USE = 'Use a crawl';

const json = { help: 'print the result as JSON', parse: toggle };
const results = { group: crawlOptions.out.group, parse: toggle };
const running = {
  emit: { ...results, help: 'write each on-topic page to standard output as a JSON line' },
  ui: { ...results, help: 'serve a live view on loopback, and print its address' },
  json: { ...results, ...json },
};

/** What is not given again stays as the crawl had it, so the help shows no defaults. */
const again = Object.fromEntries(
  Object.entries(resumeOptions).map(([name, option]) => [
    name,
    { ...option, default: undefined, help: option.help.replace(/ \(default: .*/, '') },
  ]),
);

export const commands: CommandDeclaration[] = [
  {
    usage: 'demo',
    group: CRAWL,
    summary: 'compare a focused crawl for "java" with a plain one, on bundled sites',
    options: { out: { ...pick(crawlOptions, ['out']).out, group: undefined, help: 'keep the crawls here' }, json },
    examples: ['demo'],
    load: async () => (await import('./compare.js')).runDemo,
  },
  {
    usage: 'crawl [seeds...]',
    group: CRAWL,
    summary: 'crawl from seed URLs into a new folder',
    options: { ...crawlOptions, ...running },
    examples: [
      'crawl https://example.org/ --ontology java --out java',
      'crawl example.org --topic "science > biology > animal > bird" --depth 3 --out birds',
      'crawl --seeds sites.txt --lang ru --scope domain --max-pages 50000 --out russian',
    ],
    load: async () => (await import('./crawl.js')).runCrawl,
  },
  {
    usage: 'resume <dir> [logins...]',
    group: CRAWL,
    summary: 'carry on with a crawl, with its stored settings',
    options: { ...again, ...running },
    examples: [
      'resume java',
      'resume java --max-pages 5000',
      'resume wiki https://USER:PASSWORD@example.org/  # a password is never stored',
    ],
    load: async () => (await import('./crawl.js')).runResume,
  },
  {
    usage: 'refresh <dir> [logins...]',
    group: CRAWL,
    summary: 'revisit the stored pages and follow what is new',
    options: { ...again, ...running },
    examples: ['refresh java', 'refresh java --max-pages 200', 'refresh wiki https://USER:PASSWORD@example.org/'],
    load: async () => (await import('./crawl.js')).runRefresh,
  },
  {
    usage: 'compare [seeds...]',
    group: CRAWL,
    summary: 'run several strategies under the same limits and judge them alike',
    options: { ...compareOptions, json: running.json },
    examples: [
      'compare https://example.org/ --ontology java --depth 2 --threads 5 --out study',
      'compare example.org --lang ru --strategy plain,focused --labels good.txt --out study',
    ],
    load: async () => (await import('./compare.js')).runCompare,
  },
  {
    usage: 'worker',
    group: CRAWL,
    summary: 'fetch and analyse pages for crawls on other machines',
    options: workerOptions,
    examples: ['worker --redis redis://queue.example.org:6379 --threads 32'],
    load: async () => (await import('./worker.js')).run,
  },

  {
    usage: 'ontology [file]',
    group: CRAWL,
    summary: 'check an ontology, and show its tree, knowledge paths and terms',
    options: {
      topic: { ...crawlOptions.topic, group: undefined },
      find: { takes: '<words>', help: 'list the concepts with these words in a name', parse: text },
      xml: {
        help: "print the topic's neighbourhood as XML to edit; for a typed path, a draft from WordNet",
        parse: toggle,
      },
      out: { takes: '<file>', help: 'write that XML to a file', parse: text },
      force,
      json,
    },
    examples: [
      'ontology java',
      'ontology thesaurus.rdf --find planet',
      'ontology thesaurus.rdf --topic Exoplanets --out exoplanets.xml',
      'ontology --topic "animal > bird" --out birds.xml',
    ],
    load: async () => (await import('./ontology.js')).run,
  },

  {
    usage: 'status <dir>',
    group: INSPECT,
    summary: 'counts, pages per concept, skips and failures, and why the crawl stopped',
    options: { json },
    examples: ['status java'],
    load: async () => (await import('./status.js')).run,
  },
  {
    usage: 'explain <dir> <url>',
    group: INSPECT,
    summary: 'why a URL was fetched, kept, dropped or never reached',
    options: { json },
    examples: ['explain java https://example.org/coffee'],
    load: async () => (await import('./explain.js')).run,
  },
  {
    usage: 'report <dir>',
    group: INSPECT,
    summary: 'one HTML file with charts and the reason for each verdict, for a crawl or a comparison',
    options: {
      out: { takes: '<file>', help: 'where to write it (default: DIR/report.html)', parse: text },
      force,
      json,
    },
    examples: ['report java', 'report study --out paper/study.html'],
    load: async () => (await import('./report.js')).run,
  },

  {
    usage: 'export <dir>',
    group: USE,
    summary: 'write the on-topic pages out',
    options: exportOptions,
    examples: [
      'export java > java.jsonl',
      'export java --concept bytecode --min-score 0.8 --out bytecode.csv',
      'export russian --lang ru --clean --format markdown --out texts',
      'export java --all --out java.warc.gz',
    ],
    load: async () => (await import('./export.js')).run,
  },
  {
    usage: 'search <dir> <query...>',
    group: USE,
    summary: 'full-text search of the on-topic pages, best first',
    options: { ...searchOptions, json },
    examples: ['search java garbage collection', `search java '"class loader"' --concept bytecode --limit 3`],
    load: async () => (await import('./search.js')).run,
  },
  {
    usage: 'graph <dir>',
    group: USE,
    summary: "the link graph's figures, or the graph itself for Gephi and the like",
    options: { ...graphOptions, json },
    examples: ['graph java', 'graph university --level site --json', 'graph java --format gexf > java.gexf'],
    load: async () => (await import('./graph.js')).run,
  },
  {
    usage: 'cluster <dirs...>',
    group: USE,
    summary: "group organisations' web spaces by the shape of their graphs",
    options: { ...clusterOptions, json },
    examples: ['cluster universities/* --k 4'],
    load: async () => (await import('./cluster.js')).run,
  },
];
