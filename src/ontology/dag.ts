import type { Concept } from './topic.js';

type Concepts = ReadonlyMap<string, Concept>;

export function parentIds(concepts: Concepts, id: string): string[] {
  return [...new Set(concepts.get(id)?.parents.map((parent) => parent.id))];
}

export function childIndex(concepts: Concepts): Map<string, string[]> {
  const children = new Map<string, string[]>([...concepts.keys()].map((id) => [id, []]));
  for (const id of concepts.keys()) {
    for (const parent of parentIds(concepts, id)) children.get(parent)?.push(id);
  }
  return children;
}

export function rootIds(concepts: Concepts): string[] {
  return [...concepts.values()].filter(({ parents }) => parents.length === 0).map(({ id }) => id);
}

/** The fewest steps from any start to all that is in reach, nearest first. */
export function distances(starts: string[], next: (id: string) => string[] | undefined): Map<string, number> {
  const found = new Map(starts.map((id) => [id, 0]));
  for (const [id, distance] of found) {
    for (const other of next(id) ?? []) if (!found.has(other)) found.set(other, distance + 1);
  }
  return found;
}

/**
 * Walks down from each start and reports every link that closes a cycle; without those links the rest is a DAG.
 * `trail` ends at the link's parent, and holds its child at `from`. It is only valid until the next report.
 */
export function* closingLinks(
  children: ReadonlyMap<string, string[]>,
  starts: Iterable<string>,
): Generator<{ parent: string; child: string; trail: string[]; from: number }> {
  const DONE = -1;
  const place = new Map<string, number>();
  const trail: string[] = [];
  const pending: Iterator<string, undefined>[] = [starts[Symbol.iterator]()];
  while (pending.length > 0) {
    const child = pending.at(-1)?.next().value;
    const parent = trail.at(-1) ?? '';
    if (child === undefined) {
      pending.pop();
      if (trail.pop() !== undefined) place.set(parent, DONE);
      continue;
    }
    const from = place.get(child);
    if (from === undefined) {
      place.set(child, trail.push(child) - 1);
      pending.push((children.get(child) ?? []).values());
    } else if (from !== DONE) yield { parent, child, trail, from };
  }
}

interface Climb {
  id: string;
  steps: number;
  below?: Climb;
}

/**
 * The `limit` shortest paths from a root down to `id`. A DAG can have exponentially many, so this is a best-first
 * search that knows each concept's distance from a root: every step that it takes belongs to a path that it returns.
 */
export function shortestPaths(
  concepts: Concepts,
  depths: ReadonlyMap<string, number>,
  id: string,
  limit: number,
): string[][] {
  const paths: string[][] = [];
  const byLength: Climb[][] = [[{ id, steps: 0 }]];
  const shortest = depths.get(id) ?? 0;
  for (let extra = 0; extra < byLength.length && paths.length < limit; ) {
    const climb = byLength[extra]?.pop();
    if (!climb) {
      extra++;
      continue;
    }
    const parents = parentIds(concepts, climb.id);
    const steps = climb.steps + 1;
    for (const parent of parents.toReversed()) {
      const slot = steps + (depths.get(parent) ?? 0) - shortest;
      byLength[slot] ??= [];
      byLength[slot].push({ id: parent, steps, below: climb });
    }
    if (parents.length > 0) continue;
    const path: string[] = [];
    for (let step: Climb | undefined = climb; step; step = step.below) path.push(step.id);
    paths.push(path);
  }
  return paths;
}
