import { childIndex, rootIds } from './dag.js';
import type { Concept, Relation } from './topic.js';

/** A line of a DAG drawn as a tree. */
export interface TreeRow {
  id: string;
  label: string;
  depth: number;
  /** To the row that it hangs from. */
  relation?: Relation;
  /** It has another parent, under which its children are listed. */
  repeat?: true;
}

/** Depth first. A concept is opened once, where it is nearest to a root, so there is a row for each link at most. */
export function treeRows(concepts: ReadonlyMap<string, Concept>): TreeRow[] {
  const children = childIndex(concepts);
  const roots = rootIds(concepts);
  const home = new Map<string, string | undefined>(roots.map((id) => [id, undefined]));
  for (const id of home.keys()) for (const child of children.get(id) ?? []) if (!home.has(child)) home.set(child, id);

  const rows: TreeRow[] = [];
  const pending: { id: string; depth: number; parent?: string }[] = roots.map((id) => ({ id, depth: 0 })).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { id, depth, parent } = next;
    const concept = concepts.get(id);
    const relation = concept?.parents.find((link) => link.id === parent)?.relation;
    const repeat = home.get(id) !== parent;
    rows.push({ id, label: concept?.label ?? id, depth, ...(relation && { relation }), ...(repeat && { repeat }) });
    if (!repeat)
      for (const child of children.get(id)?.toReversed() ?? [])
        pending.push({ id: child, depth: depth + 1, parent: id });
  }
  return rows;
}
