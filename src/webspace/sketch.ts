import type { Corpus } from '../corpus/corpus.js';
import { type Direction, type Distribution, degreesOf, distributionOf, powerLaw } from '../graph/degrees.js';
import { best, targetsOf } from '../graph/digraph.js';
import { pageRank } from '../graph/ranks.js';
import type { Level } from './options.js';
import { webOf } from './web.js';

/** As much of a graph as a picture can show. */
export interface Sketch {
  level: Level;
  /** Best first. `relevance` is from 0 to 1. */
  nodes: { label: string; url: string; relevance: number; pageRank: number }[];
  /** Indexes into `nodes`. */
  edges: [from: number, to: number][];
  totalNodes: number;
  totalEdges: number;
  /** Of the whole graph, degree 0 included. */
  degrees: Record<Direction, Distribution>;
  /** Of the power law that fits the total degrees. */
  exponent?: number;
}

/** The `most` nodes with the highest PageRank, at the level that suits the crawl. The URL table must be loaded. */
export async function sketchOf(corpus: Corpus, most: number): Promise<Sketch> {
  const { level, nodes, graph } = await webOf(corpus);
  const ranks = pageRank(graph);
  const top = best(ranks, most);
  const indexes = new Map(top.map((node, index) => [node, index]));
  const edges: Sketch['edges'] = [];
  for (const [node, from] of indexes) {
    for (const target of targetsOf(graph, node)) {
      const to = indexes.get(target);
      if (to !== undefined) edges.push([from, to]);
    }
  }
  const degrees = degreesOf(graph);
  const total = distributionOf(degrees.total);
  return {
    level,
    nodes: top.map((node) => ({
      label: (level === 'page' && nodes.title(node)) || nodes.names[node],
      url: nodes.url(node),
      relevance: nodes.verdict(node).score,
      pageRank: ranks[node],
    })),
    edges,
    totalNodes: graph.size,
    totalEdges: graph.targets.length,
    degrees: { in: distributionOf(degrees.in), out: distributionOf(degrees.out), total },
    exponent: powerLaw(total)?.exponent,
  };
}
