import type { Warn } from '../../errors.js';
import { childIndex, closingLinks, distances, rootIds } from '../dag.js';
import type { Concept } from '../topic.js';

const NAMED = 5;
/** How far back along a cycle to look for its weakest link. */
const REACH = 50;
const STRENGTH = { 'has-a': 0, 'part-of': 1, 'is-a': 2 };

/** Where to enter cycles that no root leads into: at the member with the most below it, the other members aside. */
function likelyTops(children: Map<string, string[]>): string[] {
  const members = new Set<string>();
  for (const { trail, from } of closingLinks(children, [...children.keys()].sort())) {
    members.add(trail[from]);
    for (const id of trail.slice(Math.max(from, trail.length - REACH))) members.add(id);
  }
  const outside = (id: string): string[] | undefined => children.get(id)?.filter((child) => !members.has(child));
  const weighed = [...members].sort().map((id, at) => ({ id, below: at < REACH ? distances([id], outside).size : 0 }));
  return weighed.sort((a, b) => b.below - a.below).map(({ id }) => id);
}

/**
 * Drops a link from each cycle: has-a before part-of before is-a, and among equals the one that leads back up.
 * The walk goes by ids, so the order of the file does not matter.
 */
export function breakCycles(concepts: Map<string, Concept>, file: string, warn: Warn): void {
  const labelOf = (id: string): string => concepts.get(id)?.label ?? id;
  const strength = (parent: string, child: string): number =>
    Math.max(
      -1,
      ...(concepts.get(child)?.parents ?? [])
        .filter(({ id }) => id === parent)
        .map(({ relation }) => STRENGTH[relation]),
    );
  let broken = 0;
  for (let before = -1; before < broken; ) {
    before = broken;
    const children = childIndex(concepts);
    for (const ids of children.values()) ids.sort();
    const starts = [...rootIds(concepts).sort(), ...likelyTops(children)];
    for (const { trail, from, child } of closingLinks(children, starts)) {
      const cycle = [...trail.slice(Math.max(from, trail.length - REACH)), child];
      const strengths = cycle.slice(1).map((id, at) => strength(cycle[at], id));
      const weakest = Math.min(...strengths);
      if (weakest === -1) continue;
      const at = strengths.lastIndexOf(weakest);
      const lower = concepts.get(cycle[at + 1]);
      if (lower) lower.parents = lower.parents.filter(({ id }) => id !== cycle[at]);
      if (++broken > NAMED) continue;
      const link = `${labelOf(cycle[at])} → ${labelOf(cycle[at + 1])}`;
      warn(`${file} has a cycle: ${cycle.map(labelOf).join(' → ')}. The link ${link} is ignored.`);
    }
  }
  if (broken > NAMED) warn(`${file} has ${broken - NAMED} more cycles, broken in the same way.`);
}
