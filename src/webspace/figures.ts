import { CLIQUE_STEPS, cliques } from '../graph/cliques.js';
import { largestStrongComponent } from '../graph/components.js';
import { type Direction, type Distribution, degreesOf, distributionOf, powerLaw } from '../graph/degrees.js';
import { best, sourceOf } from '../graph/digraph.js';
import { hits, pageRank } from '../graph/ranks.js';
import { rounded } from '../text/figures.js';
import type { Coverage } from './coverage.js';
import type { Level } from './options.js';
import type { Web } from './web.js';

export interface Ranked {
  /** A page's URL, or the host of a site or domain. */
  node: string;
  score: number;
}

export interface Degrees {
  distribution: Distribution;
  /** Of the power law that fits the degrees from `from` on; null where there are too few degrees to fit one. */
  exponent: number | null;
  from: number | null;
}

export interface GraphFigures extends Coverage {
  level: Level;
  nodes: number;
  /** Distinct pairs, with no self-loops. */
  edges: number;
  largestStrongComponent: number;
  /** Nodes that link to no other. */
  dangling: number;
  pageRank: Ranked[];
  hubs: Ranked[];
  authorities: Ranked[];
  /** If not, hubs and authorities were still changing when their rounds were spent. */
  hitsSettled: boolean;
  degrees: Record<Direction, Degrees>;
}

/** Figures that compare organisations of any size. */
export interface Shape {
  /** The head site's PageRank over the best other site's; 1 where there is no other. */
  headRatio: number;
  linksPerSite: number;
  cliqueShare: number;
  strongComponentShare: number;
  danglingShare: number;
}

/** What site and domain level add. */
export interface SpaceFigures {
  /** Hyperlinks between nodes, repeats counted. */
  links: number;
  maxClique: number;
  /** Maximal cliques of three or more. */
  cliques: number;
  /** If not, the search stopped at `cliqueStepLimit`, and `maxClique` and `cliques` are lower bounds. */
  cliquesExact: boolean;
  cliqueStepLimit: number;
  /** The first seed's node; null in an empty graph. */
  head: string | null;
  shape: Shape;
  /** By falling PageRank. `name` is the front page's title. */
  sites: { key: number; node: string; name: string; url: string; pages: number; in: number; out: number }[];
  /** Heaviest first. */
  arcs: { from: string; to: string; links: number }[];
  members: { largestStrongComponent: string[]; dangling: string[]; maxClique: string[] };
}

/** No list is longer than `most`. */
export function figuresOf(web: Web, coverage: Coverage, most: number): GraphFigures & Partial<SpaceFigures> {
  const { level, graph, nodes } = web;
  const ranks = pageRank(graph);
  const { hubs, authorities, settled } = hits(graph);
  const degrees = degreesOf(graph);
  const strong = largestStrongComponent(graph);
  const dangling = degrees.out.map((_, node) => node).filter((node) => degrees.out[node] === 0);
  const ranked = (scores: Float64Array): Ranked[] =>
    best(scores, most).map((node) => ({ node: nodes.names[node], score: scores[node] }));
  return {
    level,
    ...coverage,
    nodes: graph.size,
    edges: graph.targets.length,
    largestStrongComponent: strong.length,
    dangling: dangling.length,
    ...(level !== 'page' && spaceOf(web, { ranks, degrees, strong, dangling }, most)),
    pageRank: ranked(ranks),
    hubs: ranked(hubs),
    authorities: ranked(authorities),
    hitsSettled: settled,
    degrees: { in: fitted(degrees.in), out: fitted(degrees.out), total: fitted(degrees.total) },
  };
}

function fitted(degrees: Int32Array): Degrees {
  const distribution = distributionOf(degrees);
  const law = powerLaw(distribution);
  return { exponent: law ? rounded(law.exponent) : null, from: law?.from ?? null, distribution };
}

interface Measures {
  ranks: Float64Array;
  degrees: Record<Direction, Int32Array>;
  strong: Int32Array;
  dangling: Int32Array;
}

function spaceOf(web: Web, { ranks, degrees, strong, dangling }: Measures, most: number): SpaceFigures {
  const { graph, nodes, head } = web;
  const { largest, count, exact } = cliques(graph);
  const links = graph.weights.reduce((sum, weight) => sum + weight, 0);
  const rival = best(ranks, 2).find((node) => node !== head);
  const perSite = (amount: number): number => rounded(amount / (graph.size || 1));
  const named = (list: Int32Array | number[]): string[] => Array.from(list.slice(0, most), (node) => nodes.names[node]);
  return {
    links,
    maxClique: largest.length,
    cliques: count,
    cliquesExact: exact,
    cliqueStepLimit: CLIQUE_STEPS,
    head: nodes.names[head] ?? null,
    shape: {
      headRatio: rival === undefined ? 1 : rounded(ranks[head] / ranks[rival]),
      linksPerSite: perSite(links),
      cliqueShare: perSite(largest.length),
      strongComponentShare: perSite(strong.length),
      danglingShare: perSite(dangling.length),
    },
    sites: best(ranks, most).map((key) => ({
      key,
      node: nodes.names[key],
      name: nodes.title(key),
      url: nodes.url(key),
      pages: nodes.pages(key).length,
      in: degrees.in[key],
      out: degrees.out[key],
    })),
    arcs: best(graph.weights, most).map((edge) => ({
      from: nodes.names[sourceOf(graph, edge)],
      to: nodes.names[graph.targets[edge]],
      links: graph.weights[edge],
    })),
    members: { largestStrongComponent: named(strong), dangling: named(dangling), maxClique: named(largest) },
  };
}
