import { distances, parentIds } from './dag.js';
import { everydayAmong } from './everyday.js';
import { addParent, fold, type Ontology } from './ontology.js';
import type { Term, Topic, TopicConcept } from './topic.js';

/** A published file with fewer concepts than this is taken for the user's own work, whose words all stand. */
const BIG = 50;
/** A sibling tells pages apart only near the topic. */
const SIBLING_REACH = 2;

const UPPER_ONTOLOGY = /^(BFO|CARO|COB):|ifomis\.org\/bfo|loa-cnr\.it|ontologydesignpatterns\.org\/ont\/dul|nemo\/gufo/;
const ABSTRACT = new Set(
  `abstract activity agent anatomical artifact artefact attribute category class concept conceptual content continuant data
  dependent disposition domain element endurant entity event feature format function general generically immaterial
  independent information item kind knowledge material miscellaneous object occurrent of operation other part particular
  partition perdurant phenomenon physical planned process property quality realizable relation resource role
  specifically structure subject system term thing top topic type unit value
  абстракция класс объект отношение понятие процесс свойство сущность тема элемент 事物 实体 对象 概念 过程`.split(
    /\s+/,
  ),
);

function isAbstract({ id, label }: TopicConcept): boolean {
  const words = fold(label).split(/[ _-]/);
  return (
    UPPER_ONTOLOGY.test(id) ||
    words.every((word) => ABSTRACT.has(word) || ABSTRACT.has(word.replace(/ies$/, 'y').replace(/s$/, '')))
  );
}

/** One word, or as few Chinese characters as a common word has. */
function isOneWord(text: string): boolean {
  return /\p{sc=Han}/u.test(text) ? text.length <= 2 : !/[ -]/.test(text);
}

function isTooShort(text: string): boolean {
  return text.length <= (/[\p{sc=Han}\p{sc=Hang}]/u.test(text) ? 1 : 2) || !/\p{L}/u.test(text);
}

/**
 * A published ontology's neighbourhood, without what would mislead a crawl: abstract ancestors, far siblings, and
 * names that are everyday words. The labels of the concepts in `asked` stay, since the user chose them.
 */
export function steering({ concepts: all, labelCounts }: Ontology, topic: Topic, asked: string[]): Topic {
  const covered = topic.concepts.filter(({ role }) => role === 'topic' || role === 'below');
  const sample = (covered.length >= BIG ? covered : topic.concepts).slice(0, 2000).map(({ label }) => label);
  const isEveryday = all.size >= BIG ? everydayAmong(sample) : undefined;

  function telling(concept: TopicConcept): Term[] {
    const kept = asked.includes(concept.id) ? (labelCounts?.get(concept.id) ?? 0) : 0;
    if (kept === 0 && concept.role !== 'below' && isAbstract(concept)) return [];
    if (!isEveryday) return concept.terms;
    // WordNet knows only English. A one-word translation of an everyday word is taken for one too.
    const inEnglish = concept.terms.length > 0 && isEveryday(concept.terms[0].text, true);
    const isTranslation = ({ text, lang }: Term): boolean =>
      lang !== undefined && !lang.startsWith('en') && isOneWord(text);
    return concept.terms.filter(
      (term, at) =>
        at < kept || !(isTooShort(term.text) || isEveryday(term.text, at === 0) || (inEnglish && isTranslation(term))),
    );
  }

  const near = new Map(topic.concepts.map((concept) => [concept.id, { ...concept, terms: telling(concept) }]));
  const isSkipped = (id: string): boolean => near.get(id)?.role === 'path' && near.get(id)?.terms.length === 0;
  const concepts = [...near.values()].filter(({ id, role, distance, parents, terms }) =>
    role === 'sibling'
      ? distance <= SIBLING_REACH &&
        terms.length > 0 &&
        parents.some((parent) => near.get(parent.id)?.role === 'path' && !isSkipped(parent.id))
      : !isSkipped(id),
  );
  const ids = new Set(concepts.map(({ id }) => id));
  // A path steps over the concepts that say nothing.
  const inPlaceOf = (id: string): string[] =>
    [...distances([id], (step) => (isSkipped(step) ? parentIds(near, step) : [])).keys()].filter((above) =>
      ids.has(above),
    );
  for (const concept of concepts) {
    const links = concept.parents;
    concept.parents = [];
    for (const { id, relation } of links) for (const parent of inPlaceOf(id)) addParent(concept, parent, relation);
  }
  const paths = new Map(
    topic.paths.map((path) => path.filter((id) => ids.has(id))).map((path) => [path.join('\n'), path]),
  );
  return { name: topic.name, concepts, paths: [...paths.values()].sort((a, b) => a.length - b.length) };
}
