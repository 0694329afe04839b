import { EMPTY, scannerFor, type WordScanner } from '../text/words.js';
import type { Focus } from './strategy.js';

// What a term is evidence of. Each is a bit, so that a byte says which kinds a stretch of text holds.
/** The topic concept itself. */
export const TOPIC = 1;
const BELOW = 2;
export const QUALIFIER = 4;
export const PATH = 8;
export const SIBLING = 16;
/** Another sense. */
export const NOT = 32;
export const RELATED = 64;
export const ASSOCIATED = 128;
/** What the user asked for, in the user's words. */
export const COVERED = TOPIC | BELOW;
export const ABOVE = QUALIFIER | PATH;

export interface FocusTerm {
  text: string;
  kind: number;
  /** The label of its concept, if it is from the ontology. */
  concept?: string;
}

/** A stored page names a term by its place in the list, in 18 bits. */
const MOST_TERMS = 2 ** 18;

/** Every term of a focus, always in the same order. Of two alike, the earlier counts. */
export function termsOf({ topic, related, associated = [], rivals = [], qualifiers = [] }: Focus): FocusTerm[] {
  const concepts = topic?.concepts ?? [];
  const of = (role: string, kind: number): FocusTerm[] =>
    concepts
      .filter((concept) => concept.role === role)
      .flatMap(({ id, label, terms }) =>
        terms.map(({ text }) => ({ text, kind: qualifiers.includes(id) ? QUALIFIER : kind, concept: label })),
      );
  const loose = (words: string[], kind: number): FocusTerm[] => words.map((text) => ({ text, kind }));
  const not = concepts.flatMap((concept) => (concept.role === 'sibling' ? [] : concept.not));
  return [
    of('topic', TOPIC),
    loose(not, NOT),
    of('below', BELOW),
    of('path', PATH),
    of('sibling', SIBLING),
    loose(related, RELATED),
    loose(rivals, NOT),
    loose(associated, ASSOCIATED),
  ]
    .flat()
    .slice(0, MOST_TERMS);
}

interface TrieNode {
  term: number;
  next?: Map<number, TrieNode>;
}

/** Finds terms among scanned words, in a time that does not depend on how many terms there are. */
export class TermIndex {
  readonly scanner: WordScanner;
  /** After `termAt` has found a term: the word that follows it. */
  end = 0;
  readonly #terms: FocusTerm[];
  readonly #root: TrieNode = { term: -1 };
  /** Whether any term starts with a word whose key starts with these 16 bits. */
  readonly #starts = new Uint8Array(0x10000);

  /** Terms are stemmed by the rules of the page's language, so that they match in pages of any. */
  constructor(terms: FocusTerm[], lang: string) {
    this.scanner = scannerFor(lang);
    this.#terms = terms;
    terms.forEach(({ text, kind }, term) => {
      this.scanner.scan(text);
      const loose = kind >= RELATED;
      // "Sea bird" must not hide "bird".
      if (loose && (this.#kindsScanned(text) & (COVERED | ABOVE) || this.#isEmpty())) return;
      this.#add(term);
      if (loose) return;
      // "XPath" is "X Path" in a URL, and "result set" is "ResultSet" in code.
      const joined = this.scanner.count === 2 ? [text.replace(/[\s-]/, '')] : [];
      this.scanner.scan(text, true);
      this.#add(term);
      for (const spelling of joined) {
        this.scanner.scan(spelling);
        this.#add(term);
      }
    });
  }

  /** The longest term that starts at scanned word `first` of `text`, or -1. */
  termAt(first: number, text: string): number {
    const { keys, count, starts, ends } = this.scanner;
    if (this.#starts[keys[first] >>> 16] === 0) return -1;
    let term = -1;
    let node = this.#root.next?.get(keys[first]);
    for (let at = first + 1; node; at++) {
      if (node.term >= 0) {
        term = node.term;
        this.end = at;
      }
      node = at < count ? node.next?.get(keys[at]) : undefined;
      // A phrase does not run across the end of a sentence or a block.
      if (node && (starts[at] - ends[at - 1] > 3 || '\n。，、'.includes(text[ends[at - 1]]))) break;
    }
    // "IT" and "WHO" are terms only as written.
    const everyday = term >= 0 && this.end === first + 1 && keys[first] & EMPTY;
    return everyday && text.slice(starts[first], ends[first]) !== this.#terms[term].text ? -1 : term;
  }

  /** Scans a short text, such as a link's, and says which kinds of term it holds. */
  kindsIn(text: string, camelCase = false): number {
    this.scanner.scan(text, camelCase);
    return this.#kindsScanned(text);
  }

  #kindsScanned(text: string): number {
    let kinds = 0;
    for (let at = 0; at < this.scanner.count; at++) {
      const term = this.termAt(at, text);
      if (term < 0) continue;
      kinds |= this.#terms[term].kind;
      at = this.end - 1;
    }
    return kinds;
  }

  #isEmpty(): boolean {
    return this.scanner.count === 1 && (this.scanner.keys[0] & EMPTY) !== 0;
  }

  #add(term: number): void {
    const { keys, count } = this.scanner;
    if (count === 0) return;
    let node = this.#root;
    for (let at = 0; at < count; at++) {
      node.next ??= new Map();
      const next = node.next.get(keys[at]) ?? { term: -1 };
      node.next.set(keys[at], next);
      node = next;
    }
    if (node.term < 0) node.term = term;
    this.#starts[keys[0] >>> 16] = 1;
  }
}
