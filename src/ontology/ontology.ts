import { badInput } from '../errors.js';
import type { Concept, Relation, Term } from './topic.js';

/** A whole ontology, whatever it was read from. Every parent is among `concepts`, and there is no cycle. */
export interface Ontology {
  name: string;
  format: 'ontocrawl' | 'outline' | 'path' | 'rdf-xml' | 'turtle' | 'owl-xml' | 'obo';
  /** The default topic, as ids. */
  targets: string[];
  concepts: Map<string, Concept>;
  /** Only from a published format: how many of each concept's terms are labels. The rest are synonyms. */
  labelCounts?: Map<string, number>;
}

export interface Source {
  /** The file's name as the user gave it. */
  file: string;
  text: string;
}

export const LIMITS = {
  bytes: 300_000_000,
  /** For our own XML and outlines, which are held whole as a tree. */
  typedCharacters: 20_000_000,
  /** Of XML elements, of Turtle's brackets and of an outline's levels. */
  nesting: 200,
  parents: 5000,
  /** Of one XML entity, fully expanded. */
  entityCharacters: 2000,
  /** How many times longer its entities may make a file that is not tiny. */
  entityGrowth: 4,
};

export const TOO_DEEP = `elements nest over ${LIMITS.nesting} deep, which is the limit.`;

export function lineAt(text: string, index: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < index; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** One line of text with single spaces, and without the invisible characters that pasting brings along. */
export function tidy(text: string): string {
  return text
    .replace(/[\u00AD\u200B\u2060\uFEFF]/g, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .normalize('NFC');
}

/** What two spellings of one name share. */
export function fold(name: string): string {
  return tidy(name).toLowerCase().replaceAll('ё', 'е').replace(/[‘’ʼ]/g, "'").replace(/[‐-―]/g, '-');
}

export function term(text: string, lang?: string): Term {
  return lang ? { text, lang } : { text };
}

/** Keeps the first of each spelling. Case counts, since "OWL" and "owl" are different words. */
export function distinctTerms(terms: Term[]): Term[] {
  const seen = new Set<string>();
  return terms.filter(({ text }) => text !== '' && !seen.has(text) && seen.add(text));
}

export function newConcept(id: string, label: string, lang?: string): Concept {
  return { id, label, terms: [term(label, lang)], not: [], parents: [] };
}

export function addParent(child: Concept, id: string, relation: Relation): void {
  if (child.parents.some((parent) => parent.id === id && parent.relation === relation)) return;
  if (child.parents.push({ id, relation }) > LIMITS.parents) {
    throw badInput(`The concept "${child.label}" has over ${LIMITS.parents} parents, which is the limit.`);
  }
}
