import type { Digraph } from './digraph.js';

const DAMPING = 0.85;
/** The summed change of all scores at which they count as settled. */
const TOLERANCE = 1e-10;
/** HITS may settle as slowly as a graph likes, so its rounds are bounded by the edges that they pass. */
const HITS_STEPS = 3e8;
const [FEWEST_ROUNDS, MOST_ROUNDS] = [30, 20_000];

/** Unweighted. A dangling node's rank is spread evenly. The ranks sum to 1. */
export function pageRank(graph: Digraph): Float64Array {
  const { size, starts } = graph;
  let ranks = new Float64Array(size).fill(1 / size);
  let next = new Float64Array(size);
  const shares = new Float64Array(size);
  do {
    let passedOn = 0;
    for (let node = 0; node < size; node++) {
      const degree = starts[node + 1] - starts[node];
      if (degree === 0) continue;
      shares[node] = (DAMPING * ranks[node]) / degree;
      passedOn += DAMPING * ranks[node];
    }
    spread(graph, shares, next.fill((1 - passedOn) / size));
    [ranks, next] = [next, ranks];
  } while (distance(ranks, next) > TOLERANCE);
  return ranks;
}

export interface Hits {
  hubs: Float64Array;
  authorities: Float64Array;
  settled: boolean;
}

/** Kleinberg's hubs and authorities, unweighted. Each list sums to 1, or is all 0 where there is no edge. */
export function hits(graph: Digraph): Hits {
  const { size, starts, targets } = graph;
  const hubs = new Float64Array(size).fill(1);
  let authorities = new Float64Array(size);
  let before = new Float64Array(size);
  const rounds = Math.min(MOST_ROUNDS, Math.max(FEWEST_ROUNDS, HITS_STEPS / (targets.length + 2 * size)));
  for (let round = 0; round < rounds; round++) {
    [authorities, before] = [before, authorities];
    spread(graph, hubs, authorities.fill(0));
    normalise(authorities);
    for (let node = 0; node < size; node++) {
      let sum = 0;
      for (let edge = starts[node], end = starts[node + 1]; edge < end; edge++) sum += authorities[targets[edge]];
      hubs[node] = sum;
    }
    normalise(hubs);
    if (distance(authorities, before) <= TOLERANCE) return { hubs, authorities, settled: true };
  }
  return { hubs, authorities, settled: false };
}

/** Adds each node's amount to every node that it links to. */
function spread({ size, starts, targets }: Digraph, amounts: Float64Array, sums: Float64Array): void {
  for (let node = 0; node < size; node++) {
    const amount = amounts[node];
    for (let edge = starts[node], end = starts[node + 1]; edge < end; edge++) sums[targets[edge]] += amount;
  }
}

function normalise(scores: Float64Array): void {
  let sum = 0;
  for (let at = 0; at < scores.length; at++) sum += scores[at];
  // A score that fades for good is cut to 0 before it turns subnormal, which is slow to compute with.
  for (let at = 0; at < scores.length; at++) scores[at] = scores[at] > sum * 1e-100 ? scores[at] / sum : 0;
}

function distance(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += Math.abs(a[at] - b[at]);
  return sum;
}
