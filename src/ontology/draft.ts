import type { Warn } from '../errors.js';
import { distances, parentIds } from './dag.js';
import { addParent, distinctTerms, fold, newConcept, type Ontology, term } from './ontology.js';
import type { Concept } from './topic.js';
import { Nouns, type SenseTree, senseOfPath } from './wordnet.js';

const LEVELS = 5;
/** As many as one would care to edit. */
const MOST_KINDS = 200;

/** Adds WordNet's synonyms and kinds to the topics of a typed path, in the senses that the path picks. */
export function addWordNet({ concepts, targets }: Ontology, warn: Warn): void {
  const nouns = new Nouns();
  const taken = new Set([...concepts.keys()].map(fold));
  // A word that usually means something else, such as "crane" among the birds, is a poor term.
  const plainWords = ({ words, definition }: SenseTree): string[] =>
    words.filter((word) => {
      const senses = nouns.sensesOf(word);
      return word.length > 2 && (senses[0]?.definition === definition || (word === words[0] && senses.length <= 2));
    });

  /** Level by level, so that a draft that is cut short keeps the broad kinds. */
  function grow(topic: Concept, root: SenseTree): void {
    topic.terms = distinctTerms([...topic.terms, ...plainWords(root).map((word) => term(word))]);
    const pending = root.hyponyms.map((sense) => ({ sense, parent: topic }));
    let room = MOST_KINDS;
    for (const { sense, parent } of pending) {
      if (room === 0) break;
      const words = plainWords(sense).filter((word) => !taken.has(fold(word)));
      const kind = words.length > 0 ? newConcept(words[0], words[0]) : undefined;
      for (const hyponym of sense.hyponyms) pending.push({ sense: hyponym, parent: kind ?? parent });
      if (!kind) continue;
      kind.terms = words.map((word) => term(word));
      addParent(kind, parent.id, 'is-a');
      concepts.set(kind.id, kind);
      taken.add(fold(kind.id));
      room--;
    }
  }

  for (const target of targets) {
    const labels = [...distances([target], (id) => parentIds(concepts, id)).keys()].reverse();
    const sense = senseOfPath(labels, LEVELS);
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
