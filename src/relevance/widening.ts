import type { Role, Topic, TopicConcept } from '../ontology/topic.js';
import { BROADER, IN_DOMAIN, NARROWER, Nouns, type Synset, WHOLES } from '../ontology/wordnet.js';
import { isCapital, wordsOf } from '../text/words.js';
import type { Focus } from './strategy.js';

/** An ontology with more concepts in its topic than this names the topic's kinds by itself. */
const THIN = 40;
const MOST_SYNSETS = 3000;
const KINDS = [...NARROWER, ...IN_DOMAIN];

/** How many of the words of the topic's definitions are taken, and how much commoner than elsewhere they must be. */
const MOST_DEFINING = 20;
const LEAST_LIFT = 6;

/** What WordNet knows of a topic, in the sense that its knowledge path picks. */
export function widen({ concepts }: Topic): Required<Omit<Focus, 'topic' | 'languages'>> {
  const nouns = new Nouns();
  const withRole = (wanted: Role): TopicConcept[] => concepts.filter(({ role }) => role === wanted);
  const [topics, path, below] = [withRole('topic').slice(0, THIN), withRole('path').slice(0, THIN), withRole('below')];
  const above = path.map(({ label }) => label);
  const labels = [...path, ...topics, ...below.slice(0, THIN)].map(({ label }) => label);
  const others = (label: string): string[] => labels.filter((other) => other !== label);
  const qualifiers = path.filter(({ label }) => isName(label, others(label), nouns)).map(({ id }) => id);

  const senses: Synset[] = [];
  const rivals: string[] = [];
  let ambiguous = false;
  for (const { label } of topics) {
    const ranked = nouns.rank(label, above);
    const [best] = ranked;
    if (!best) continue;
    // Under a name, a word's commonest sense is a poor guess: Java's security is not safety.
    const isUsual = qualifiers.length === 0 && (above.length === 0 || nouns.hasUsualSense(label));
    if (best.support > 0 || isUsual) senses.push(best.sense);
    if (best.support > 0) rivals.push(...rivalsOf(label, ranked, nouns));
    ambiguous ||= above.length > 0 && qualifiers.length === 0 && (rivals.length > 0 || (!best.support && !isUsual));
  }
  const defined = senses.flatMap(({ words }) => nouns.definedBy(words[0])).slice(0, MOST_SYNSETS);
  const defining = definingWords([...nouns.closure(senses, KINDS, MOST_SYNSETS / 8), ...defined], nouns);
  for (const { label } of below.length > THIN ? [] : below) {
    const [best] = nouns.rank(label, others(label));
    if (best?.support) senses.push(best.sense);
  }
  const related = new Set(plainWords(nouns.closure(senses, KINDS, MOST_SYNSETS), nouns));
  const associated = new Set([...defining, ...plainWords(defined, nouns), ...topics.flatMap(partsOf)]);
  return {
    related: [...related],
    associated: [...associated].filter((word) => !related.has(word)),
    rivals,
    qualifiers,
    ambiguous,
  };
}

/** The words whose commonest sense is among these: "crane" would bring in building sites. */
function plainWords(synsets: Synset[], nouns: Nouns): string[] {
  const offsets = new Set(synsets.map(({ offset }) => offset));
  return synsets
    .flatMap(({ words }) => words)
    .filter((word) => word.length > 2 && offsets.has(nouns.offsetsOf(word)[0]));
}

/** The words that these definitions use far more than WordNet's others do: "disease" for medicine. */
function definingWords(synsets: Synset[], nouns: Nouns): string[] {
  if (synsets.length === 0) return [];
  const count = (sample: Synset[]): Map<string, { word: string; count: number }> => {
    const counts = new Map<string, { word: string; count: number }>();
    for (const { definition } of sample) {
      for (const { stem, start, end, empty } of wordsOf(definition)) {
        const entry = counts.get(stem) ?? { word: definition.slice(start, end), count: 0 };
        entry.count += empty ? 0 : 1;
        counts.set(stem, entry);
      }
    }
    return counts;
  };
  const background = nouns.sample(MOST_SYNSETS);
  const usual = count(background);
  return [...count(synsets)]
    .map(([stem, { word, count }]) => {
      const lift = count / synsets.length / (((usual.get(stem)?.count ?? 0) + 1) / background.length);
      return { word, worth: count >= 3 && lift > LEAST_LIFT ? count * Math.log(lift) : 0 };
    })
    .filter(({ worth }) => worth > 0)
    .sort((a, b) => b.worth - a.worth)
    .slice(0, MOST_DEFINING)
    .map(({ word }) => word);
}

/** A label of several words is seldom written out whole. */
function partsOf({ label }: TopicConcept): string[] {
  const words = wordsOf(label).filter(({ empty }) => !empty);
  return words.length > 1 ? words.map(({ start, end }) => label.slice(start, end)) : [];
}

const isCapitalised = (text: string): boolean => isCapital(text, 0);
const isProper = ({ words }: Synset): boolean => words.every(isCapitalised);

/** The words that go with the senses that the path rules out, where one of them could be taken for the topic. */
function rivalsOf(label: string, ranked: ReturnType<Nouns['rank']>, nouns: Nouns): string[] {
  const { sense: chosen } = ranked[0];
  const [commonest] = nouns.sensesOf(label);
  const around = (sense: Synset): Synset[] => [sense, ...nouns.follow(sense, [...BROADER, ...WHOLES])];
  const meant = around(chosen)
    .map(({ words, definition }) => `${words} ${definition}`)
    .join()
    .toLowerCase();
  return ranked
    .filter(({ sense, support }) => support === 0 && (sense === commonest || isProper(chosen)))
    .flatMap(({ sense }) => around(sense).flatMap(({ words }) => words))
    .filter((word) => !meant.includes(word.toLowerCase()));
}

/** Whether a label names one particular thing, such as Java or Linux, and not a field or a kind. */
function isName(label: string, others: string[], nouns: Nouns): boolean {
  if (isCapitalised(label) && others.filter(isCapitalised).length <= others.length / 2) return true;
  const [best] = nouns.rank(label, others);
  // Among English words, one that the dictionary lacks is a product's name.
  if (!best) return /^[a-z][\w+#.]*$/i.test(label) && others.some((other) => nouns.offsetsOf(other).length > 0);
  return isProper(best.sense);
}
