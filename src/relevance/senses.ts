import type { TopicConcept } from '../ontology/topic.js';
import { BROADER, DOMAIN, type Nouns, type Synset, WHOLES } from '../ontology/wordnet.js';
import { isCapital } from '../text/words.js';

/** WordNet's classes of the things that products are named after: animals, foods, places, objects, plants, substances. */
const NATURAL_THINGS = [5, 13, 15, 17, 20, 27];
const PERSON = 18;
/** A word with more senses than this points to none of them. */
const MOST_SENSES = 4;

const isCapitalised = (text: string): boolean => isCapital(text, 0);
const isProper = ({ words }: Synset): boolean => words.every(isCapitalised);

interface Meaning {
  /** None if WordNet lacks it, or nothing tells which it is. */
  sense?: Synset;
  /** Words that go with the senses that the path rules out. */
  rivals: string[];
  /** Pages are likely to use the label in another sense. */
  ambiguous: boolean;
}

/** What a topic's label means under the labels `above` it. */
export function meaningOf(label: string, above: string[], qualified: boolean, nouns: Nouns): Meaning {
  const ranked = nouns.rank(label, above);
  const best = ranked.at(0);
  // Under a name, the dictionary's senses are a poor guide: Java's security is not safety.
  if (!best || qualified) return { rivals: [], ambiguous: false };
  if (best.support > 0) {
    const rivals = rivalsOf(label, ranked, nouns);
    return { sense: best.sense, rivals, ambiguous: rivals.length > 0 };
  }
  if (isBorrowed(best.sense, above, nouns)) return { rivals: [], ambiguous: true };
  const isUsual = ranked.length === 1 || (nouns.hasUsualSense(label) && !isProper(best.sense));
  return { sense: isUsual ? best.sense : undefined, rivals: [], ambiguous: false };
}

/** Whether a technical field has borrowed the word of a sense that it does not explain, as computing has "python". */
function isBorrowed(sense: Synset, around: string[], nouns: Nouns): boolean {
  const isTechnical = (label: string): boolean =>
    nouns
      .sensesOf(label)
      .some((one, rank) => rank === 0 && one.nounClass !== sense.nounClass && nouns.follow(one, DOMAIN).length > 0);
  return NATURAL_THINGS.includes(sense.nounClass) && around.some(isTechnical);
}

/** Only a commoner sense, or a namesake, could be taken for the topic. */
function rivalsOf(label: string, ranked: ReturnType<Nouns['rank']>, nouns: Nouns): string[] {
  const { sense: chosen } = ranked[0];
  const [commonest] = nouns.sensesOf(label);
  const around = (sense: Synset): Synset[] => [sense, ...nouns.follow(sense, [...BROADER, ...WHOLES])];
  const meant = around(chosen).map(({ words, definition }) => `${words} ${definition}`.toLowerCase());
  return ranked
    .filter(
      ({ sense, support }) => !support && (sense === commonest || (isProper(chosen) && sense.nounClass !== PERSON)),
    )
    .flatMap(({ sense }) => around(sense).flatMap(({ words }) => words))
    .flatMap((word) => [word, word.split(' ').slice(-2).join(' ')])
    .filter(
      (word) => nouns.sensesOf(word).length <= MOST_SENSES && !meant.some((text) => text.includes(word.toLowerCase())),
    );
}

/** The ids of the path concepts that a page must stand under: the names on it, as Java in Java → database. */
export function qualifiersOf(
  topics: TopicConcept[],
  path: TopicConcept[],
  paths: string[][],
  labels: string[],
  nouns: Nouns,
): string[] {
  const names = path.filter((concept) => isName(concept, labels, nouns)).map(({ id }) => id);
  // A topic with a name of its own, such as France, means the same whatever is above it.
  const hasOwnName = ({ label }: TopicConcept): boolean =>
    /^\p{Lu}\p{Ll}+$/u.test(label) && nouns.sensesOf(label).every(isProper);
  const needed = !topics.every(hasOwnName) && paths.every((steps) => steps.some((id) => names.includes(id)));
  return needed ? names : [];
}

/** Whether a concept is one particular thing, and not a field or a kind. */
function isName({ label, parents }: TopicConcept, labels: string[], nouns: Nouns): boolean {
  const others = labels.filter((other) => other !== label);
  const best = nouns.rank(label, others).at(0);
  if (best && (isProper(best.sense) || (!best.support && parents.length > 0 && isBorrowed(best.sense, others, nouns))))
    return true;
  // A capital tells only where the other labels have none, and not on the first word of a typed path.
  const standsOut = label.split(' ').every(isCapitalised) && others.filter(isCapitalised).length <= others.length / 2;
  if (best) return standsOut && !nouns.hasUsualSense(label);
  // Among English words, one that the dictionary lacks is a product's name.
  const isCoined = /^[a-z][\w+#.]*$/i.test(label) && others.some((other) => nouns.offsetsOf(other).length > 0);
  return isCoined || (standsOut && (parents.length > 0 || /^\w/.test(label)));
}
