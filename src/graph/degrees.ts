import type { Digraph } from './digraph.js';

export type Direction = 'in' | 'out' | 'total';

/** How many nodes have each degree, by rising degree. */
export type Distribution = [degree: number, count: number][];

/** `P(k) ~ k^-exponent` for the degrees from `from` on. */
export interface PowerLaw {
  exponent: number;
  from: number;
}

/** A tail with fewer nodes fits any law. */
const SMALLEST_TAIL = 50;
const MOST_STARTS = 100;
const STEEPEST = 20;

export function degreesOf({ size, starts, targets }: Digraph): Record<Direction, Int32Array> {
  const into = new Int32Array(size);
  for (let edge = 0; edge < targets.length; edge++) into[targets[edge]]++;
  const out = into.map((_, node) => starts[node + 1] - starts[node]);
  return { in: into, out, total: into.map((degree, node) => degree + out[node]) };
}

export function distributionOf(degrees: Int32Array): Distribution {
  const counts = new Map<number, number>();
  for (const degree of degrees) counts.set(degree, (counts.get(degree) ?? 0) + 1);
  return [...counts].sort((a, b) => a[0] - b[0]);
}

/**
 * The discrete maximum-likelihood fit, on the tail that it fits best by the Kolmogorov-Smirnov distance (the method of
 * Clauset, Shalizi and Newman). There is none with fewer than two degrees above 0.
 */
export function powerLaw(distribution: Distribution): PowerLaw | undefined {
  const positive = distribution.filter(([degree]) => degree > 0);
  let best: PowerLaw | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (let start = 0; start < Math.min(MOST_STARTS, positive.length - 1); start++) {
    const tail = positive.slice(start);
    const nodes = tail.reduce((sum, [, count]) => sum + count, 0);
    if (start > 0 && nodes < SMALLEST_TAIL) break;
    const [[from]] = tail;
    const meanLog = tail.reduce((sum, [degree, count]) => sum + count * Math.log(degree), 0) / nodes;
    const exponent = minimum((guess) => guess * meanLog + Math.log(zeta(guess, from)), 1, STEEPEST);
    const whole = zeta(exponent, from);
    let left = nodes;
    let gap = 0;
    for (const [degree, count] of tail) {
      const expected = zeta(exponent, degree) / whole;
      const expectedAbove = expected - degree ** -exponent / whole;
      gap = Math.max(gap, Math.abs(left / nodes - expected), Math.abs((left - count) / nodes - expectedAbove));
      left -= count;
    }
    if (gap < least) [best, least] = [{ exponent, from }, gap];
  }
  return best;
}

/** The sum of `k^-power` from `from` on: ten terms, and the Euler-Maclaurin formula for the rest. */
function zeta(power: number, from: number): number {
  const rest = from + 10;
  let sum = rest ** -power * (rest / (power - 1) + 0.5 + power / (12 * rest));
  for (let k = from; k < rest; k++) sum += k ** -power;
  return sum;
}

/** Where a convex function is least. */
function minimum(cost: (at: number) => number, from: number, to: number): number {
  let [low, high] = [from, to];
  while (high - low > 1e-6) {
    const third = (high - low) / 3;
    if (cost(low + third) < cost(high - third)) high -= third;
    else low += third;
  }
  return (low + high) / 2;
}
