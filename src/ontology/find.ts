import { badInput } from '../errors.js';
import { fold, type Ontology, tidy } from './ontology.js';
import { nearNames, quoted } from './spelling.js';
import type { Concept } from './topic.js';

const LISTED = 10;

/** Ignores spaces and punctuation too, so that "UpperCretaceous" is "upper cretaceous". C, C# and C++ stay apart. */
export function squash(name: string): string {
  return fold(name).replace(/[^\p{L}\p{N}\p{M}+#]/gu, '');
}

export function localName(id: string): string {
  return id.replace(/[#/]+$/, '').replace(/^.*[#/]/, '');
}

type Index = Map<string, Concept[]>;

/** The ways to match a name, strictest first: a label beats a synonym, and an exact spelling a loose one. */
const MATCHES: { key: (name: string) => string; names: (concept: Concept, labels: number) => string[] }[] = [
  { key: tidy, names: ({ label }) => [label] },
  { key: fold, names: ({ label }) => [label] },
  { key: fold, names: ({ terms }, labels) => terms.slice(0, labels).map(({ text }) => text) },
  { key: fold, names: ({ id }) => [id, localName(id)] },
  { key: fold, names: ({ terms }) => terms.map(({ text }) => text) },
  {
    key: (name) => squash(/^https?:/.test(name) ? localName(name) : name),
    names: ({ id, terms }) => [id, ...terms.map(({ text }) => text)],
  },
];

/** Each is built when first needed, since a file may look up a name for every link in it. */
const indexes = new WeakMap<Ontology, Index[]>();

function indexBy({ concepts, labelCounts }: Ontology, { key, names }: (typeof MATCHES)[number]): Index {
  const index: Index = new Map();
  for (const concept of concepts.values()) {
    for (const name of new Set(names(concept, labelCounts?.get(concept.id) ?? 0).map(key))) {
      if (name && !index.get(name)?.push(concept)) index.set(name, [concept]);
    }
  }
  return index;
}

function conceptsNamed(ontology: Ontology, name: string): Concept[] {
  const byId = ontology.concepts.get(tidy(name));
  if (byId) return [byId];
  const built = indexes.get(ontology) ?? [];
  indexes.set(ontology, built);
  for (const [at, match] of MATCHES.entries()) {
    built[at] ??= indexBy(ontology, match);
    const found = built[at].get(match.key(name));
    if (found) return found;
  }
  return [];
}

/** Concepts with every one of the words in one of their names, the closest names first. */
export function conceptsWith({ concepts }: Ontology, words: string): { concept: Concept; name: string }[] {
  const wanted = fold(words).split(' ');
  const found = [];
  for (const concept of concepts.values()) {
    const names = concept.terms.map(({ text }) => text);
    const name = names.find((text) => wanted.every((word) => fold(text).includes(word)));
    if (name !== undefined) found.push({ concept, name });
    else if (fold(localName(concept.id)) === fold(words)) found.push({ concept, name: concept.id });
  }
  return found.sort((a, b) => a.name.length - b.name.length);
}

function suggestions(ontology: Ontology, name: string): string[] {
  const names = [...ontology.concepts.values()].flatMap(({ id, terms }) => [...terms.map(({ text }) => text), id]);
  const longer = conceptsWith(ontology, name).map((found) => found.name);
  const seen = new Set<string>();
  return [...nearNames(name, names), ...longer]
    .filter((near) => !seen.has(fold(near)) && seen.add(fold(near)))
    .slice(0, 5);
}

function candidate({ concepts }: Ontology, { id, label, parents }: Concept): string {
  const above = parents.map((parent) => concepts.get(parent.id)?.label).join(', ');
  return `\n  ${id}  (${label}${above && `, under ${above}`})`;
}

/** Narrows "programming > java" from the left: each step keeps the concepts that have one of the last as a parent. */
function conceptsAlong(ontology: Ontology, steps: string[]): Concept[] {
  return steps
    .map((step) => conceptsNamed(ontology, step))
    .reduce((above, named) =>
      named.filter(({ parents }) => parents.some(({ id }) => above.some((up) => up.id === id))),
    );
}

/** The one concept that a user means, or a sentence on why there is none. */
export function lookUp(ontology: Ontology, name: string): Concept | string {
  let found = conceptsNamed(ontology, name);
  if (found.length === 0 && /[>→]/.test(name)) found = conceptsAlong(ontology, name.split(/-?>|→/));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const listed = found.slice(0, LISTED).map((concept) => candidate(ontology, concept));
    const rest = found.length > LISTED ? `\n  and ${found.length - LISTED} more` : '';
    return `"${name}" names ${found.length} concepts. Give one of these ids:${listed.join('')}${rest}`;
  }
  const near = suggestions(ontology, name);
  const advice =
    near.length > 0 ? `Did you mean ${quoted(near, ' or ')}?` : 'Search with `ontocrawl ontology FILE --find WORD`.';
  return `no concept is called "${name}". ${advice}`;
}

export function resolveTopics(ontology: Ontology, names: string[], file: string): string[] {
  const ids = names.map((name) => {
    const found = lookUp(ontology, name);
    if (typeof found === 'string') throw badInput(`${file}: ${found}`);
    return found.id;
  });
  return [...new Set(ids)];
}
