import { badInput } from '../errors.js';
import { isStopWord } from '../text/stem.js';
import { scannerFor } from '../text/words.js';
import { tokensOf } from './tokens.js';

/** Words that are looked for one after another. */
export interface Clause {
  text: string;
  /** A page must hold every `phrase`, or with none at least one `word`. A `hint` only adds to its score. */
  role: 'phrase' | 'word' | 'hint';
}

const LONGEST_QUERY = 1000;
/** A run of Chinese characters up to this long is taken for one word. */
const LONGEST_WORD = 3;
const QUOTED = /["“”„«「]([^"“”„«»「」]*)["“”»」]/;

export function parseQuery(query: string): Clause[] {
  if (typeof query !== 'string') throw badInput(`the query must be text, but got ${String(query)}`);
  if (query.length > LONGEST_QUERY) throw badInput(`the query is longer than the limit of ${LONGEST_QUERY} characters`);
  const clauses = query.split(QUOTED).flatMap((part, at): Clause[] => {
    if (at % 2 === 1) return [{ text: part, role: 'phrase' }];
    const words = part.split(/\s+/).flatMap(termsOf);
    const roles = words.map((text): Clause => ({ text, role: isStopWord(text.toLowerCase(), 'en') ? 'hint' : 'word' }));
    // Pages that hold the words just as they were typed come first.
    return words.length > 1 ? [...roles, { text: part, role: 'hint' }] : roles;
  });
  const worded = clauses.filter(({ text }) => keysOf(text, 'en').length > 0);
  if (worded.length === 0) throw badInput(`the query "${query}" holds no word to search for`);
  const distinct = [
    ...new Map(worded.map((clause) => [`${clause.role} ${clause.text.toLowerCase()}`, clause])).values(),
  ];
  // A query of nothing but stop words means them.
  return distinct.some(({ role }) => role !== 'hint') ? distinct : distinct.map(({ text }) => ({ text, role: 'word' }));
}

export function keysOf(text: string, lang: string): number[] {
  return [...tokensOf(text, lang).keys];
}

/**
 * What to look for in a stretch without spaces. "java.net" and "TCP/IP" stay whole. Chinese does not mark its words, so
 * a long run of characters is looked for pair by pair.
 */
function termsOf(stretch: string): string[] {
  const words = scannerFor('en');
  words.scan(stretch);
  const terms: string[] = [];
  const span = (first: number, last: number): string => stretch.slice(words.starts[first], words.ends[last]);
  const joinsNext = (at: number): boolean =>
    words.isCharacter(at)
      ? words.startsPair(at)
      : at + 1 < words.count && !words.isCharacter(at + 1) && !',;，；、'.includes(stretch[words.ends[at]]);
  for (let first = 0, last = 0; first < words.count; first = ++last) {
    while (joinsNext(last)) last++;
    if (!words.isCharacter(first) || last - first < LONGEST_WORD) terms.push(span(first, last));
    else for (let at = first; at < last; at++) terms.push(span(at, at + 1));
  }
  return terms;
}
