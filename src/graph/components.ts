import type { Digraph } from './digraph.js';

const DONE = 0x7fffffff;

/** The nodes of the largest strong component, in order. Tarjan's search, on a stack of its own. */
export function largestStrongComponent({ size, starts, targets }: Digraph): Int32Array {
  // A node's place in `open` from 1 on; 0 before the search comes to it.
  const place = new Int32Array(size);
  const lowest = new Int32Array(size);
  const nextEdge = starts.slice();
  const open = new Int32Array(size);
  const path: number[] = [];
  let opened = 0;
  let largest = new Int32Array();
  const enter = (node: number): void => {
    open[opened++] = node;
    place[node] = opened;
    lowest[node] = opened;
    path.push(node);
  };
  for (let root = 0; root < size; root++) {
    if (place[root] === 0) enter(root);
    while (path.length > 0) {
      const node = path[path.length - 1];
      if (nextEdge[node] < starts[node + 1]) {
        const target = targets[nextEdge[node]];
        // The edge is looked at again once the search is back from its target.
        if (place[target] === 0) enter(target);
        else {
          lowest[node] = Math.min(lowest[node], lowest[target]);
          nextEdge[node]++;
        }
        continue;
      }
      path.pop();
      if (lowest[node] < place[node]) continue;
      const first = place[node] - 1;
      if (opened - first > largest.length) largest = open.slice(first, opened);
      while (opened > first) lowest[open[--opened]] = DONE;
    }
  }
  return largest.sort();
}
