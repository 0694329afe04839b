import type { Role, Topic, TopicConcept } from '../ontology/topic.js';
import { IN_DOMAIN, NARROWER, Nouns, type Synset } from '../ontology/wordnet.js';
import { wordsOf } from '../text/words.js';
import { meaningOf, qualifiersOf } from './senses.js';
import type { Focus } from './strategy.js';

/** An ontology with more concepts below its topic than this names the topic's kinds by itself. */
const THIN = 40;
const MOST_SYNSETS = 3000;
const KINDS = [...NARROWER, ...IN_DOMAIN];
/** How many of the words of the topic's definitions are taken, and how much commoner than elsewhere they must be. */
const MOST_DEFINING = 20;
const LEAST_LIFT = 6;

/** What WordNet knows of a topic, in the sense that its knowledge path picks. */
export function widen(topic: Topic): Required<Omit<Focus, 'topic' | 'languages'>> {
  const nouns = new Nouns();
  const withRole = (wanted: Role): TopicConcept[] => topic.concepts.filter(({ role }) => role === wanted);
  const [topics, path, below] = [withRole('topic').slice(0, THIN), withRole('path').slice(0, THIN), withRole('below')];
  const labels = [...path, ...topics, ...below.slice(0, THIN)].map(({ label }) => label);
  const rankOf = ({ label }: TopicConcept): ReturnType<Nouns['rank']> =>
    nouns
      .rank(
        label,
        labels.filter((other) => other !== label),
      )
      .slice(0, 1);

  const qualifiers = qualifiersOf(topics, path, topic.paths, labels, nouns);
  const above = path.map(({ label }) => label);
  const meanings = topics.map(({ label }) => meaningOf(label, above, qualifiers.length > 0, nouns));
  const senses = meanings.flatMap(({ sense }) => sense ?? []);
  const children = below.length > THIN ? [] : below.flatMap(rankOf).filter(({ support }) => support > 0);
  const kinds = nouns.closure([...senses, ...children.map(({ sense }) => sense)], KINDS, MOST_SYNSETS);
  // A definition does not say in which sense it uses a word.
  const clear = meanings.flatMap(({ sense, ambiguous }) => (sense && !ambiguous ? sense.words[0] : []));
  const defined = clear.flatMap((word) => nouns.definedBy(word)).slice(0, MOST_SYNSETS);
  const defining = definingWords([...nouns.closure(senses, KINDS, MOST_SYNSETS / 8), ...defined], nouns);

  const taken = new Set<string>();
  const fresh = (words: string[]): string[] => words.filter((word) => !taken.has(word) && taken.add(word));
  return {
    related: fresh(plainWords(kinds, nouns)),
    associated: fresh([...defining, ...plainWords(defined, nouns), ...topics.flatMap(partsOf)]),
    rivals: [...new Set(meanings.flatMap(({ rivals }) => rivals))],
    qualifiers,
    ambiguous: meanings.some(({ ambiguous }) => ambiguous),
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
  const count = (sample: Synset[]): Map<string, number> => {
    const counts = new Map<string, number>();
    for (const { definition } of sample) {
      for (const word of definition.toLowerCase().match(/[a-z]{3,}/g) ?? [])
        counts.set(word, (counts.get(word) ?? 0) + 1);
    }
    return counts;
  };
  const usual = count(nouns.sample(MOST_SYNSETS));
  return [...count(synsets)]
    .map(([word, times]) => {
      const lift = times / synsets.length / (((usual.get(word) ?? 0) + 1) / MOST_SYNSETS);
      return { word, worth: times > 2 && lift > LEAST_LIFT ? times * Math.log(lift) : 0 };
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
