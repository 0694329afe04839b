import type { Topic, TopicConcept } from '../ontology/topic.js';
import { BROADER, IN_DOMAIN, NARROWER, Nouns, type Synset, WHOLES } from '../ontology/wordnet.js';
import { wordsOf } from '../text/words.js';
import type { Focus } from './strategy.js';

/** An ontology with more concepts in its topic than this names the topic's kinds by itself. */
const THIN = 40;
const MOST_SYNSETS = 3000;

/** What WordNet knows of a topic, in the sense that its knowledge path picks. */
export function widen({ concepts }: Topic): Required<Omit<Focus, 'topic' | 'languages'>> {
  const nouns = new Nouns();
  const covered = concepts.filter(({ role }) => role === 'topic' || role === 'below');
  const topics = covered.filter(({ role }) => role === 'topic').slice(0, THIN);
  const path = concepts.filter(({ role }) => role === 'path').slice(0, THIN);
  const labels = [...path, ...covered.slice(0, THIN)].map(({ label }) => label);
  const choose = (label: string): ReturnType<Nouns['choose']> =>
    nouns.choose(
      label,
      labels.filter((other) => other !== label),
    );
  const qualifiers = path.filter(({ label }) => isName(label, choose(label), nouns, labels));

  const senses: Synset[] = [];
  const rivals: string[] = [];
  for (const { label, role } of covered.length > THIN ? topics : covered) {
    const chosen = choose(label);
    // Under a name or another concept, a word's commonest sense is a poor guess: Java's security is not safety.
    if (chosen && (chosen.fits || (role === 'topic' && qualifiers.length === 0))) senses.push(chosen.sense);
    if (chosen?.fits && role === 'topic') rivals.push(...rivalsOf(label, chosen.sense, nouns));
  }
  const kinds = nouns.closure(senses, [...NARROWER, ...IN_DOMAIN], MOST_SYNSETS);
  const defined = topics.flatMap(({ label }) => nouns.definedBy(label)).slice(0, MOST_SYNSETS);
  const related = new Set(plainWords(kinds, nouns));
  const associated = [...plainWords(defined, nouns), ...topics.flatMap(partsOf)].filter((word) => !related.has(word));
  return {
    related: [...related],
    associated: [...new Set(associated)],
    rivals,
    qualifiers: qualifiers.map(({ id }) => id),
  };
}

/** The words whose commonest sense is among these: "crane" would bring in building sites. */
function plainWords(synsets: Synset[], nouns: Nouns): string[] {
  const offsets = new Set(synsets.map(({ offset }) => offset));
  return synsets
    .flatMap(({ words }) => words)
    .filter((word) => word.length > 2 && offsets.has(nouns.offsetsOf(word)[0]));
}

/** A label of several words is seldom written out whole. */
function partsOf({ label }: TopicConcept): string[] {
  const words = wordsOf(label).filter(({ empty }) => !empty);
  return words.length > 1 ? words.map(({ start, end }) => label.slice(start, end)) : [];
}

/** When the path picks a rare sense of a word, the words that go with its commoner ones. */
function rivalsOf(label: string, sense: Synset, nouns: Nouns): string[] {
  const senses = nouns.sensesOf(label);
  return senses
    .slice(0, senses.indexOf(sense))
    .flatMap((other) => [other, ...nouns.follow(other, [...BROADER, ...WHOLES])])
    .flatMap(({ words }) => words);
}

/** Whether a label names one particular thing, such as Java or Linux, and not a field or a kind. */
function isName(label: string, chosen: ReturnType<Nouns['choose']>, nouns: Nouns, labels: string[]): boolean {
  const capitalised = (text: string): boolean => /^\p{Lu}/u.test(text);
  if (capitalised(label) && labels.filter(capitalised).length <= labels.length / 2) return true;
  if (!chosen) return /^[a-z][\w+#.]*$/i.test(label) && labels.some((other) => nouns.offsetsOf(other).length > 0);
  return chosen.sense.words.every(capitalised);
}
