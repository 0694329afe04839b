/** A directed graph with no self-loops and no repeated edges. Node `n` has the edges from `starts[n]` to `starts[n + 1]`. */
export interface Digraph {
  size: number;
  starts: Int32Array;
  targets: Int32Array;
  /** The links that each edge stands for. Empty unless the graph was built as `weighted`. */
  weights: Int32Array;
}

export type OnLink = (source: number, target: number, weight?: number) => void;

/** Goes through a graph's links twice, in any order: first to `count` them and then to `add` them. So it holds them once. */
export class DigraphBuilder {
  readonly #weighted: boolean;
  /** By node: its links while they are counted, and then the place for its next one. */
  readonly #next: Int32Array;
  #graph: Digraph | undefined;

  constructor(size: number, weighted = false) {
    this.#weighted = weighted;
    this.#next = new Int32Array(size);
  }

  readonly count: OnLink = (source, target) => {
    if (source !== target) this.#next[source]++;
  };

  readonly add: OnLink = (source, target, weight = 1) => {
    if (source === target) return;
    const { targets, weights } = this.#graph ?? this.#allocate();
    const at = this.#next[source]++;
    targets[at] = target;
    if (this.#weighted) weights[at] = weight;
  };

  /** Merges repeated links, in place. */
  build(): Digraph {
    const { size, starts, targets, weights } = this.#graph ?? this.#allocate();
    const lastEdgeTo = new Int32Array(size).fill(-1);
    let edges = 0;
    for (let node = 0, at = 0; node < size; node++) {
      for (const end = starts[node + 1]; at < end; at++) {
        const target = targets[at];
        if (lastEdgeTo[target] < starts[node]) {
          if (this.#weighted) weights[edges] = weights[at];
          lastEdgeTo[target] = edges;
          targets[edges++] = target;
        } else if (this.#weighted) weights[lastEdgeTo[target]] += weights[at];
      }
      starts[node + 1] = edges;
    }
    return { size, starts, targets: targets.subarray(0, edges), weights: weights.subarray(0, edges) };
  }

  #allocate(): Digraph {
    const size = this.#next.length;
    const starts = new Int32Array(size + 1);
    for (let node = 0; node < size; node++) starts[node + 1] = starts[node] + this.#next[node];
    this.#next.set(starts.subarray(0, size));
    const targets = new Int32Array(starts[size]);
    this.#graph = { size, starts, targets, weights: new Int32Array(this.#weighted ? targets.length : 0) };
    return this.#graph;
  }
}

/** `eachLink` is called twice, and must give the same links. */
export function digraphOf(size: number, eachLink: (onLink: OnLink) => void, weighted = false): Digraph {
  const builder = new DigraphBuilder(size, weighted);
  eachLink(builder.count);
  eachLink(builder.add);
  return builder.build();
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
