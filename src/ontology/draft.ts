import type { Warn } from '../errors.js';
import { distances, parentIds } from './dag.js';
import { addParent, distinctTerms, fold, newConcept, type Ontology, term } from './ontology.js';
import type { Concept } from './topic.js';
import { Nouns, type SenseTree, senseOfPath } from './wordnet.js';

/** Adds WordNet's synonyms and kinds to the topics of a typed path, in the senses that the path picks. */
export function addWordNet({ concepts, targets }: Ontology, warn: Warn): void {
  const nouns = new Nouns();
  const taken = new Set([...concepts.keys()].map(fold));
  // A word that usually means something else, such as "crane" among the birds, is a poor term.
  const plainWords = ({ words, definition }: SenseTree): string[] =>
    words.filter((word) => word.length > 2 && nouns.sensesOf(word)[0]?.definition === definition);

  function grow(concept: Concept, sense: SenseTree): void {
    concept.terms = distinctTerms([...concept.terms, ...plainWords(sense).map((word) => term(word))]);
    for (const kind of sense.hyponyms) {
      const label = plainWords(kind).find((word) => !taken.has(fold(word)));
      if (label === undefined) continue;
      taken.add(fold(label));
      const child = newConcept(label, label);
      addParent(child, concept.id, 'is-a');
      concepts.set(label, child);
      grow(child, kind);
    }
  }

  for (const target of targets) {
    const labels = [...distances([target], (id) => parentIds(concepts, id)).keys()].reverse();
    const sense = senseOfPath(labels);
    const concept = concepts.get(target);
    if (!sense || !concept) {
      warn(`WordNet has no English noun "${target}", so the draft holds only its path.`);
      continue;
    }
    if (!sense.fits && nouns.sensesOf(target).length > 1) {
      warn(
        `"${target}" is taken in its commonest sense: ${sense.definition}. For another, put a broader word before it.`,
      );
    }
    grow(concept, sense);
  }
}
