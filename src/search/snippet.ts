import { type Clause, keysOf } from './query.js';
import { tokensOf } from './tokens.js';

export interface Snippet {
  /** One line of the text, from where it holds most of the query. */
  snippet: string;
  /** Where the query's words stand in `snippet`. */
  marks: [start: number, end: number][];
}

interface Match {
  clause: number;
  start: number;
  end: number;
}

const LENGTH = 220;
/** Characters before the first match. */
const LEAD = 50;
/** How far an edge may move to fall between words. */
const SLACK = 20;

export function snippetOf(text: string, lang: string, clauses: Clause[]): Snippet {
  const matches = matchesIn(text, lang, clauses);
  const focus = densest(matches);
  let start = Math.max(0, Math.min(focus - LEAD, text.length - LENGTH));
  const lineStart = text.lastIndexOf('\n', focus) + 1;
  start = lineStart >= start ? lineStart : edgeAfter(text, start);
  const end = edgeAfter(text, Math.min(text.length, start + LENGTH));
  const lead = start > lineStart ? '…' : '';
  const line = text.slice(start, end).replace(/\s/g, ' ').trimEnd();
  const marks: Snippet['marks'] = [];
  for (const match of matches) {
    if (match.start < start || match.start >= end) continue;
    const [from, to] = [match.start, Math.min(match.end, start + line.length)].map((at) => at - start + lead.length);
    const last = marks.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else marks.push([from, to]);
  }
  return { snippet: lead + line + (end < text.length ? '…' : ''), marks };
}

/** In the order of their starts. A stop word is marked only as a part of the whole query. */
function matchesIn(text: string, lang: string, clauses: Clause[]): Match[] {
  const phrases = clauses
    .map(({ text, role }) => ({ keys: keysOf(text, lang), role }))
    .flatMap(({ keys, role }) => (role === 'hint' && keys.length === 1 ? [] : [keys]));
  const { keys, starts, ends } = tokensOf(text, lang);
  const firstKeys = new Set(phrases.map(([first]) => first));
  const matches: Match[] = [];
  for (let at = 0; at < keys.length; at++) {
    if (!firstKeys.has(keys[at])) continue;
    phrases.forEach((phrase, clause) => {
      if (phrase.some((key, offset) => keys[at + offset] !== key)) return;
      matches.push({ clause, start: starts[at], end: ends[at + phrase.length - 1] });
    });
  }
  return matches;
}

/** The start of the first match from which a snippet holds the most distinct clauses. */
function densest(matches: Match[]): number {
  const inView = new Map<number, number>();
  let [best, most, next] = [0, 0, 0];
  for (const { clause, start } of matches) {
    for (; next < matches.length && matches[next].start < start + LENGTH - LEAD - SLACK; next++) {
      inView.set(matches[next].clause, next);
    }
    if (inView.size > most) [best, most] = [start, inView.size];
    if (matches[inView.get(clause) as number].start === start) inView.delete(clause);
  }
  return best;
}

/** The nearest place from `at` on that splits no word or, where there are no spaces, no character. */
function edgeAfter(text: string, at: number): number {
  const space = text.slice(at - 1, at + SLACK).search(/\s|[。，]/);
  if (space >= 0 && at < text.length) return at + space;
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + 1 : at;
}
