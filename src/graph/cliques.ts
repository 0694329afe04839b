import { degreesOf } from './degrees.js';
import { type Digraph, digraphOf, type OnLink, targetsOf } from './digraph.js';

/** A step is about one operation on a word, so the search gives up after a few seconds, and always at the same place. */
export const CLIQUE_STEPS = 2_000_000_000;
/** What it costs to set up a branch, beside the words that it reads. */
const BRANCH_STEPS = 60;

export interface Cliques {
  /** The nodes of a largest clique, in order. */
  largest: number[];
  /** Maximal cliques of three or more. */
  count: number;
  /** If not, the search came to its limit and both figures are lower bounds. */
  exact: boolean;
}

/** A clique's nodes all link to each other both ways. */
export function cliques(graph: Digraph, steps = CLIQUE_STEPS): Cliques {
  const search = new Search(graph, steps);
  const exact = search.run();
  return { largest: search.largest.sort((a, b) => a - b), count: search.count, exact };
}

/** Each mutual pair once, from the node with fewer partners to the one with more, and once the other way. */
function mutualPairs(graph: Digraph): { later: Digraph; earlier: Digraph } {
  const { size } = graph;
  const down = digraphOf(size, (link) => eachEdge(graph, (from, to) => from > to && link(to, from)));
  const linkedBack = new Int32Array(size).fill(-1);
  const pairs = digraphOf(size, (link) => {
    for (let node = 0; node < size; node++) {
      for (const other of targetsOf(down, node)) linkedBack[other] = node;
      for (const other of targetsOf(graph, node)) if (linkedBack[other] === node) link(node, other);
    }
  });
  const partners = degreesOf(pairs).total;
  const directed = (rising: boolean): Digraph =>
    digraphOf(size, (link) =>
      eachEdge(pairs, (a, b) => (partners[a] <= partners[b] === rising ? link(a, b) : link(b, a))),
    );
  return { later: directed(true), earlier: directed(false) };
}

function eachEdge({ size, starts, targets }: Digraph, visit: OnLink): void {
  for (let node = 0; node < size; node++) {
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) visit(node, targets[edge]);
  }
}

/** A set of a node's later partners, a bit for each. */
type Bits = number[];

interface Branch {
  /** The nodes that could join the clique. */
  candidates: Bits;
  /** The partners of each node that could join too, but whose cliques are counted elsewhere. */
  excluded: Bits[];
  untried: number[];
  /** The candidate that is in the clique now. */
  chosen: number;
}

/** Bron and Kerbosch's search with a pivot, run for each node among its later partners, who are few. */
class Search {
  largest: number[] = [];
  count = 0;
  readonly #later: Digraph;
  readonly #earlier: Digraph;
  /** A node's bit in the current search, or -1. */
  readonly #bits: Int32Array;
  #steps: number;

  constructor(graph: Digraph, steps: number) {
    ({ later: this.#later, earlier: this.#earlier } = mutualPairs(graph));
    this.#bits = new Int32Array(graph.size).fill(-1);
    this.#steps = steps;
  }

  /** Returns whether it came to the end. */
  run(): boolean {
    if (this.#later.size > 0) this.largest = [0];
    for (let node = 0; node < this.#later.size; node++) {
      const partners = targetsOf(this.#later, node);
      if (partners.length === 0) continue;
      for (let bit = 0; bit < partners.length; bit++) this.#bits[partners[bit]] = bit;
      if (!this.#from(node, partners)) return false;
      for (const partner of partners) this.#bits[partner] = -1;
    }
    return true;
  }

  #from(node: number, partners: Int32Array): boolean {
    if (this.#steps < 0) return false;
    const all = noBits(partners.length);
    for (let bit = 0; bit < partners.length; bit++) flip(all, bit);
    const excluded: Bits[] = [];
    for (const other of targetsOf(this.#earlier, node)) {
      const row = this.#rowOf(other, partners.length);
      // Every clique here could take in that node too, so none is maximal.
      if (shared(row, all) === partners.length) return true;
      excluded.push(row);
    }
    const rows = Array.from(partners, (partner) => this.#rowOf(partner, partners.length));
    for (const [bit, row] of rows.map(members).entries()) for (const other of row) flip(rows[other], bit);

    const path = [this.#branch(all, excluded, rows)];
    while (path.length > 0) {
      const branch = path[path.length - 1];
      const bit = branch.untried.pop();
      if (bit === undefined) {
        path.pop();
        continue;
      }
      if (this.#steps < 0) return false;
      branch.chosen = bit;
      const candidates = branch.candidates.map((word, at) => word & rows[bit][at]);
      const rivals = branch.excluded.filter((row) => has(row, bit));
      this.#steps -= BRANCH_STEPS + candidates.length + branch.excluded.length;
      flip(branch.candidates, bit);
      branch.excluded.push(rows[bit]);
      if (path.length >= this.largest.length) this.largest = [node, ...path.map(({ chosen }) => partners[chosen])];
      if (candidates.some((word) => word !== 0)) path.push(this.#branch(candidates, rivals, rows));
      else if (rivals.length === 0 && path.length >= 2) this.count++;
    }
    return true;
  }

  /** Which of the current partners come later than a node, and are its partners too. */
  #rowOf(node: number, size: number): Bits {
    const { starts, targets } = this.#later;
    const row = noBits(size);
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      if (this.#bits[targets[edge]] >= 0) flip(row, this.#bits[targets[edge]]);
    }
    this.#steps -= starts[node + 1] - starts[node] + row.length;
    return row;
  }

  /** A maximal clique holds a node that is not the pivot's partner, so only those are tried. */
  #branch(candidates: Bits, excluded: Bits[], rows: Bits[]): Branch {
    const bits = members(candidates);
    let pivot = rows[bits[0]];
    let most = -1;
    for (let at = 0; at < excluded.length + bits.length; at++) {
      const row = at < excluded.length ? excluded[at] : rows[bits[at - excluded.length]];
      const count = shared(row, candidates);
      this.#steps -= 2 * row.length + 2;
      if (count > most) [pivot, most] = [row, count];
      if (most >= bits.length - Number(at >= excluded.length)) break;
    }
    this.#steps -= bits.length;
    return { candidates, excluded, untried: bits.filter((bit) => !has(pivot, bit)), chosen: -1 };
  }
}

// 30 bits to a word keep it a small integer, which arrays hold unboxed.
const WORD = 30;

function noBits(size: number): Bits {
  return new Array(Math.ceil(size / WORD)).fill(0);
}

function has(bits: Bits, bit: number): boolean {
  return (bits[(bit / WORD) | 0] & (1 << (bit % WORD))) !== 0;
}

function flip(bits: Bits, bit: number): void {
  bits[(bit / WORD) | 0] ^= 1 << (bit % WORD);
}

function members(bits: Bits): number[] {
  const found: number[] = [];
  for (let at = 0; at < bits.length; at++) {
    for (let word = bits[at]; word !== 0; word &= word - 1) found.push(at * WORD + 31 - Math.clz32(word & -word));
  }
  return found;
}

function shared(a: Bits, b: Bits): number {
  let count = 0;
  for (let at = 0; at < a.length; at++) {
    let word = a[at] & b[at];
    word -= (word >> 1) & 0x55555555;
    word = (word & 0x33333333) + ((word >> 2) & 0x33333333);
    count += Math.imul((word + (word >> 4)) & 0x0f0f0f0f, 0x01010101) >> 24;
  }
  return count;
}
