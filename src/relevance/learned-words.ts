import { scannerFor } from '../text/words.js';
import { READ } from './reading.js';
import { type FocusTerm, TermIndex } from './terms.js';
import type { Vocabulary } from './vocabulary.js';

/** A word must be about twice as likely on topic as off. */
const LEAST_ODDS = 0.6;

/** The words of these on-topic texts that best tell the topic from the rest, and are not among `terms`. */
export function learnedWords(
  texts: { text: string; lang: string }[],
  vocabulary: Vocabulary,
  terms: FocusTerm[],
): string[] {
  const found = new Map<number, { word: string; lang: string; pages: Set<number> }>();
  texts.forEach(({ text, lang }, page) => {
    const scanner = scannerFor(lang);
    scanner.scan(text, false, Math.min(text.length, READ));
    for (let at = 0; at < scanner.count; at++) {
      const bucket = scanner.bucket(at);
      if (bucket === 0) continue;
      const word = text.slice(scanner.starts[at], scanner.ends[scanner.startsPair(at) ? at + 1 : at]);
      const entry = found.get(bucket) ?? { word, lang: scanner.lang, pages: new Set() };
      // The shortest spelling is the likeliest to be the dictionary's, and lower case sorts last.
      if (word.length === entry.word.length ? word > entry.word : word.length < entry.word.length) entry.word = word;
      entry.pages.add(page);
      found.set(bucket, entry);
    }
  });
  const languages = new Set([...found.values()].map(({ lang }) => lang));
  const indexes = new Map([...languages].map((lang) => [lang, new TermIndex(terms, lang)]));
  const isNew = (word: string, lang: string): boolean =>
    indexes.get(lang)?.kindsIn(word) === 0 && !terms.some(({ text }) => text.includes(word));
  return [...found]
    .map(([bucket, entry]) => ({ ...entry, odds: vocabulary.oddsOf(bucket) }))
    .filter(({ odds, pages }) => odds > LEAST_ODDS && pages.size > 1)
    .sort((a, b) => b.odds ** 2 * b.pages.size - a.odds ** 2 * a.pages.size)
    .slice(0, 200)
    .filter(({ word, lang }) => isNew(word, lang))
    .map(({ word }) => word);
}
