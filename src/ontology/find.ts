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

/** The concepts that go by a name. An id beats a label, a label a synonym, and an exact spelling a loose one. */
export function conceptsNamed({ concepts, labelCounts }: Ontology, name: string): Concept[] {
  const exact = tidy(name);
  const byId = concepts.get(exact);
  if (byId) return [byId];
  const [folded, squashed] = [fold(name), squash(/^https?:/.test(name) ? localName(name) : name)];
  const tests: ((concept: Concept) => boolean)[] = [
    ({ label }) => label === exact,
    ({ label }) => fold(label) === folded,
    ({ id }) => fold(id) === folded || fold(localName(id)) === folded,
    ({ id, terms }) => terms.slice(0, labelCounts?.get(id) ?? 0).some(({ text }) => fold(text) === folded),
    ({ terms }) => terms.some(({ text }) => fold(text) === folded),
    ({ id, terms }) =>
      squashed !== '' && [localName(id), ...terms.map(({ text }) => text)].map(squash).includes(squashed),
  ];
  const all = [...concepts.values()];
  for (const test of tests) {
    const found = all.filter(test);
    if (found.length > 0) return found;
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
  const names = [...ontology.concepts.values()].flatMap(({ terms }) => terms.map(({ text }) => text));
  const longer = conceptsWith(ontology, name).map((found) => found.name);
  return [...new Set([...nearNames(name, names), ...longer])].slice(0, 5);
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
