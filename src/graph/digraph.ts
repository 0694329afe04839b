/** A directed graph with no self-loops and no repeated edges. Node `n` has the edges from `starts[n]` to `starts[n + 1]`. */
export interface Digraph {
  size: number;
  starts: Int32Array;
  targets: Int32Array;
  /** The links that each edge stands for. */
  weights: Int32Array;
}

/** Gathers links in any order. It takes least memory when a node's links come together. */
export class DigraphBuilder {
  readonly #size: number;
  /** Target and weight, in runs that each have one source. */
  #pairs = new Int32Array(1024);
  #length = 0;
  readonly #runStarts: number[] = [];
  /** Each node's runs form a list, from its last run backwards. */
  readonly #lastRun: Int32Array;
  readonly #runBefore: number[] = [];
  #source = -1;

  constructor(size: number) {
    this.#size = size;
    this.#lastRun = new Int32Array(size).fill(-1);
  }

  add(source: number, target: number, weight = 1): void {
    if (source === target) return;
    if (source !== this.#source) {
      this.#source = source;
      this.#runBefore.push(this.#lastRun[source]);
      this.#lastRun[source] = this.#runStarts.push(this.#length) - 1;
    }
    if (this.#length === this.#pairs.length) {
      const larger = new Int32Array(this.#length * 2);
      larger.set(this.#pairs);
      this.#pairs = larger;
    }
    this.#pairs[this.#length++] = target;
    this.#pairs[this.#length++] = weight;
  }

  build(): Digraph {
    const size = this.#size;
    const pairs = this.#pairs;
    const starts = new Int32Array(size + 1);
    const targets = new Int32Array(this.#length / 2);
    const weights = new Int32Array(targets.length);
    const lastEdgeTo = new Int32Array(size).fill(-1);
    let edges = 0;
    for (let node = 0; node < size; node++) {
      for (let run = this.#lastRun[node]; run >= 0; run = this.#runBefore[run]) {
        const end = this.#runStarts[run + 1] ?? this.#length;
        for (let at = this.#runStarts[run]; at < end; at += 2) {
          const target = pairs[at];
          if (lastEdgeTo[target] < starts[node]) {
            lastEdgeTo[target] = edges;
            targets[edges++] = target;
          }
          weights[lastEdgeTo[target]] += pairs[at + 1];
        }
      }
      starts[node + 1] = edges;
    }
    return { size, starts, targets: targets.subarray(0, edges), weights: weights.subarray(0, edges) };
  }
}

export function targetsOf({ starts, targets }: Digraph, node: number): Int32Array {
  return targets.subarray(starts[node], starts[node + 1]);
}

/** The indexes of the `most` highest scores, best first; of equals, the lowest index first. */
export function best(scores: Float64Array | Int32Array, most: number): number[] {
  const least = most < scores.length ? scores.toSorted()[scores.length - most] : Number.NEGATIVE_INFINITY;
  const above: number[] = [];
  const equal: number[] = [];
  for (let at = 0; at < scores.length; at++) {
    if (scores[at] > least) above.push(at);
    else if (scores[at] === least && equal.length < most) equal.push(at);
  }
  return [...above.sort((a, b) => scores[b] - scores[a]), ...equal].slice(0, most);
}

export function sourceOf({ size, starts }: Digraph, edge: number): number {
  let [low, high] = [0, size - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (starts[middle + 1] > edge) high = middle;
    else low = middle + 1;
  }
  return low;
}
