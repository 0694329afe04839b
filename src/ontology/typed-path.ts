import { badInput } from '../errors.js';
import { childIndex, closingLinks } from './dag.js';
import { addParent, distinctTerms, fold, newConcept, type Ontology, term, tidy } from './ontology.js';
import type { Concept } from './topic.js';

/** Not that of "1,3-butadiene". */
const COMMA = /[，、]|,(?!\d)/;

/** A step's label, then its synonyms. */
function namesOf(step: string): string[] {
  const names = step.split(COMMA).map(tidy);
  return names.filter((name) => /[\p{L}\p{N}]/u.test(name));
}

/** The ontology that paths such as "computer > programming > java" spell out. Each path ends at a target. */
export function readTypedPaths(paths: string[]): Ontology {
  const byName = new Map<string, Concept>();
  const targets = new Set<Concept>();
  for (const path of paths) {
    const names = path.split(/[-=]?>+|[→›＞]/).map(namesOf);
    if (names.some(({ length }) => length === 0)) {
      throw badInput(
        `The topic "${path}" has an empty step. Write a word, or a path such as "computer > programming > java".`,
      );
    }
    const steps = names.map(([label, ...synonyms]) => {
      const concept = byName.get(fold(label)) ?? newConcept(label, label);
      concept.terms = distinctTerms([...concept.terms, ...synonyms.map((name) => term(name))]);
      byName.set(fold(label), concept);
      return concept;
    });
    for (let at = 1; at < steps.length; at++) addParent(steps[at], steps[at - 1].id, 'is-a');
    targets.add(steps[steps.length - 1]);
  }
  const concepts = new Map([...byName.values()].map((concept) => [concept.id, concept]));
  for (const { trail, from, child } of closingLinks(childIndex(concepts), concepts.keys())) {
    throw badInput(`The topic runs in a cycle: ${[...trail.slice(from), child].join(' > ')}. Name each concept once.`);
  }
  const ids = [...targets].map(({ id }) => id);
  return { name: ids.join(', '), format: 'path', targets: ids, concepts };
}
