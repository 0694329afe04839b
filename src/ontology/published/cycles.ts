import type { Warn } from '../../errors.js';
import { childIndex, closingLinks, rootIds } from '../dag.js';
import type { Concept } from '../topic.js';

const NAMED = 5;
/** How far back along a cycle to look for its weakest link. */
const REACH = 50;
const STRENGTH = { 'has-a': 0, 'part-of': 1, 'is-a': 2 };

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
    // A cycle that no root leads into is entered at its busiest concept, which so becomes the root.
    const count = (id: string): number => children.get(id)?.length ?? 0;
    const starts = [...rootIds(concepts).sort(), ...[...concepts.keys()].sort().sort((a, b) => count(b) - count(a))];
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
