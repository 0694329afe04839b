import { childIndex, distances, parentIds, rootIds, shortestPaths } from './dag.js';
import type { Ontology } from './ontology.js';
import type { Role, Topic, TopicConcept } from './topic.js';

/** For each topic concept. */
export const MAX_PATHS = 100;

/** The topics, all below them, all above them, and what hangs beside the paths. */
export function neighbourhood({ name, concepts }: Ontology, topics: string[]): Topic {
  const children = childIndex(concepts);
  const near = new Map<string, TopicConcept>();
  const place = (id: string, role: Role, distance: number): void => {
    const concept = concepts.get(id);
    if (concept && !near.has(id)) near.set(id, { ...concept, role, distance });
  };
  const above = distances(topics, (id) => parentIds(concepts, id));
  for (const [id, steps] of distances(topics, (id) => children.get(id))) place(id, steps ? 'below' : 'topic', steps);
  for (const [id, steps] of above) place(id, 'path', steps);
  for (const [id, steps] of above) for (const child of children.get(id) ?? []) place(child, 'sibling', steps);
  for (const concept of near.values()) concept.parents = concept.parents.filter(({ id }) => near.has(id));

  const depths = distances(rootIds(concepts), (id) => children.get(id));
  const paths = topics.flatMap((id) => shortestPaths(concepts, depths, id, MAX_PATHS));
  return { name, concepts: [...near.values()], paths: paths.sort((a, b) => a.length - b.length) };
}
