import { resolve } from 'node:path';
import { badInput } from '../errors.js';
import { groupsOf, mean } from '../graph/groups.js';
import { type Given, parseOptions } from '../settings/declare.js';
import { many, text } from '../settings/values.js';
import { rounded } from '../text/figures.js';
import type { GraphFigures, Shape, SpaceFigures } from './figures.js';
import { graph } from './graph.js';
import { clusterOptions } from './options.js';

export type ClusterOptions = Given<typeof clusterOptions>;

export interface Organisation extends Pick<GraphFigures & SpaceFigures, 'cutShort' | 'warnings' | 'shape'> {
  folder: string;
  head: string;
  sites: number;
  /** An index into `groups`. */
  group: number;
}

export interface Clustering {
  k: number;
  seed: number;
  /** In the order of their first members. `members` are folders. */
  groups: { members: string[]; means: Shape }[];
  /** In the order given. */
  crawls: Organisation[];
}

export async function cluster(given: readonly string[], options: ClusterOptions = {}): Promise<Clustering> {
  const { k, seed } = parseOptions(clusterOptions, options);
  // A folder that is named twice would weigh twice.
  const folders = [...new Map(many(text)(given, 'cluster').map((folder) => [resolve(folder), folder])).values()];
  if (folders.length < k) {
    throw badInput(
      `--k ${k} needs at least ${k} crawls, but got ${folders.length}: give more crawls, or a smaller --k`,
    );
  }
  const crawls: Organisation[] = [];
  for (const folder of folders) crawls.push(await organisationOf(folder));
  const points = crawls.map(({ shape }) => Object.values(shape));
  const distinct = new Set(points.map(String)).size;
  if (distinct < k) {
    const shapes = distinct === 1 ? 'all have the same shape' : `have only ${distinct} distinct shapes`;
    throw badInput(`the crawls ${shapes}, which is too few for --k ${k}: try --k ${distinct}`);
  }
  const labels = await groupsOf(points, k, seed);
  const order = [...new Set(labels)];
  for (const [at, crawl] of crawls.entries()) crawl.group = order.indexOf(labels[at]);
  const groups = order.map((_, group) => {
    const members = crawls.filter((crawl) => crawl.group === group);
    return { members: members.map(({ folder }) => folder), means: meansOf(members.map(({ shape }) => shape)) };
  });
  return { k, seed, groups, crawls };
}

async function organisationOf(folder: string): Promise<Organisation> {
  const { head, nodes, shape, cutShort, warnings, cliquesExact } = await graph(folder, { level: 'site', top: 1 });
  if (!head || !shape)
    throw badInput(`the crawl in ${folder} has no page, so it has no shape: leave it out, or resume it`);
  if (!cliquesExact)
    warnings.push(`the clique search in ${folder} stopped at its limit, so its share is a lower bound`);
  return { folder, head, sites: nodes, group: 0, shape, cutShort, warnings };
}

function meansOf(shapes: Shape[]): Shape {
  const means = { ...shapes[0] };
  for (const name of Object.keys(means) as (keyof Shape)[]) {
    means[name] = rounded(mean(shapes.map((shape) => shape[name])));
  }
  return means;
}
