import { childIndex, distances, parentIds, rootIds, shortestPaths } from './dag.js';
import type { Ontology } from './ontology.js';
import type { Role, Topic, TopicConcept } from './topic.js';

/** For each topic concept. */
export const MAX_PATHS = 100;
/** A part with more kinds than this is a general thing, such as "cell". */
const FEW_KINDS = 12;

/**
 * The children that a topic covers. In a published file, "a leaf has cells" does not make every kind of cell a part
 * of a leaf, so a general part is passed over.
 */
function covering({ concepts, labelCounts }: Ontology, children: Map<string, string[]>): (id: string) => string[] {
  const isOnlyHad = (parent: string, child: string): boolean =>
    concepts.get(child)?.parents.every(({ id, relation }) => id !== parent || relation === 'has-a') ?? false;
  function isGeneral(part: string): boolean {
    const kinds = new Set([part]);
    for (const id of kinds) {
      for (const child of children.get(id) ?? []) {
        if (concepts.get(child)?.parents.some((link) => link.id === id && link.relation === 'is-a')) kinds.add(child);
        if (kinds.size > FEW_KINDS) return true;
      }
    }
    return false;
  }
  return (id) => (children.get(id) ?? []).filter((child) => !(labelCounts && isOnlyHad(id, child) && isGeneral(child)));
}

/** The topics, all below them, all above them, and what hangs beside the paths. */
export function neighbourhood(ontology: Ontology, topics: string[], maxPaths = MAX_PATHS): Topic {
  const { name, concepts } = ontology;
  const children = childIndex(concepts);
  const near = new Map<string, TopicConcept>();
  const place = (id: string, role: Role, distance: number): void => {
    const concept = concepts.get(id);
    if (concept && !near.has(id)) near.set(id, { ...concept, role, distance });
  };
  const above = distances(topics, (id) => parentIds(concepts, id));
  for (const [id, steps] of distances(topics, covering(ontology, children)))
    place(id, steps ? 'below' : 'topic', steps);
  for (const [id, steps] of above) place(id, 'path', steps);
  for (const [id, steps] of above)
    if (steps > 0) for (const child of children.get(id) ?? []) place(child, 'sibling', steps);
  for (const concept of near.values()) concept.parents = concept.parents.filter(({ id }) => near.has(id));

  const depths = distances(rootIds(concepts), (id) => children.get(id));
  const paths = topics.flatMap((id) => shortestPaths(concepts, depths, id, maxPaths));
  return { name, concepts: [...near.values()], paths: paths.sort((a, b) => a.length - b.length) };
}
