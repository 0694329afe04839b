import { withoutStamps } from '../text/dates.js';
import { targetOf } from '../url/site.js';
import { TOKEN, withoutTokens } from '../url/variable.js';
import { numbersOf, roll } from '../visit/likeness.js';

/** A near copy adds to its original at most this share of its shingles, and at most so many and one in a hundred. */
const MOST_ADDED_SHARE = 0.2;
const MOST_ADDED = 160;
const LEAST_LENGTH_SHARE = 0.75;

interface Head {
  url: string;
  title: string;
  /** Of the text. */
  length: number;
}

/** Whether `copy` says nothing worth keeping beside `original`. The texts are read only if the rest allows it. */
export function isNearCopy(copy: Head, original: Head, texts: () => [copy: string, original: string]): boolean {
  const share = Math.min(copy.length, original.length) / Math.max(copy.length, original.length);
  if (share < LEAST_LENGTH_SHARE || numbersOf(copy.title) !== numbersOf(original.title)) return false;
  const [text, other] = texts().map((whole) => withoutTokens(withoutStamps(whole)));
  if (text === other) return true;
  // Pages on one template are about different things, which each names in its title or numbers in its URL.
  const hasOwn = (words: (head: Head) => string[]): boolean[] => [
    saysMore(words(copy), words(original), text, other),
    saysMore(words(original), words(copy), other, text),
  ];
  if (hasOwn(({ title }) => withoutStamps(title).match(/[^\s|_:()（）—–]+/g) ?? []).every(Boolean)) return false;
  if (hasOwn(({ url }) => targetOf(url).replace(TOKEN, '').match(/\d+/g) ?? [])[0]) return false;
  return added(text, other) <= Math.min(text.length * MOST_ADDED_SHARE, MOST_ADDED + text.length / 100);
}

/** Whether one of the words that only `own` has comes more often in `text` than in `other`. */
function saysMore(own: string[], others: string[], text: string, other: string): boolean {
  const times = (whole: string, word: string): number =>
    whole.split(/^\d+$/.test(word) ? new RegExp(`(?<!\\d)0*${Number(word)}(?!\\d)`) : word).length;
  return own
    .filter((word) => !others.includes(word))
    .slice(0, 20)
    .some((word) => times(text, word) > times(other, word));
}

/** How many of a text's shingles another lacks. A long pair is judged by a sample of them. */
function added(text: string, other: string): number {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2(text.length / 4000)));
  const shinglesOf = (whole: string): number[] => {
    const shingles: number[] = [];
    for (let at = 0, shingle = 0; at < whole.length; at++) {
      shingle = roll(shingle, whole.charCodeAt(at));
      if ((shingle >>> 12) % step === 0) shingles.push(shingle);
    }
    return shingles;
  };
  const known = new Set(shinglesOf(other));
  return shinglesOf(text).filter((shingle) => !known.has(shingle)).length * step;
}
