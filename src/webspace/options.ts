import type { Declarations } from '../settings/declare.js';
import { force } from '../settings/options.js';
import { oneOf, text, wholeNumber } from '../settings/values.js';

export const FORMATS = ['gexf', 'graphml', 'edges', 'nodes'] as const;
export type GraphFormat = (typeof FORMATS)[number];
export const hasWeights = (format: GraphFormat): boolean => format === 'gexf' || format === 'graphml';
export type Level = 'page' | 'site' | 'domain';

export const graphOptions = {
  level: {
    takes: '<level>',
    help: 'what a node is: page, site or domain (default: domain with --roots-only, site with --site-depth or --max-sites, else page)',
    parse: oneOf<Level>('page', 'site', 'domain'),
  },
  top: {
    takes: '<n>',
    help: 'the length of each list; 0 for no limit (default: 10, and 10000 in JSON)',
    parse: wholeNumber(0),
  },
  format: { takes: '<format>', help: `export the graph: ${FORMATS.join(', ')}`, parse: oneOf(...FORMATS) },
  out: { takes: '<file>', help: 'export to this file, and print the figures', parse: text },
  force,
  node: { takes: '<n>', help: 'print the URL of the node with this number', parse: wholeNumber(0) },
} as const satisfies Declarations;

export const clusterOptions = {
  k: { takes: '<n>', help: 'how many groups to form', parse: wholeNumber(1), default: 4 },
  seed: { takes: '<n>', help: 'for the random starts of k-means', parse: wholeNumber(0, 1e6), default: 1 },
} as const satisfies Declarations;
