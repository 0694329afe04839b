import type { PageRecord } from '../store/pages.js';
import { withoutDates, withoutStamps } from '../text/dates.js';
import { targetOf } from '../url/site.js';
import { TOKEN, withoutTokens } from '../url/variable.js';
import { numbersOf, roll } from '../visit/likeness.js';

/** A near copy adds to its original at most this share of its shingles, and at most so many and one in a hundred. */
const MOST_ADDED_SHARE = 0.2;
const MOST_ADDED = 160;
const LEAST_LENGTH_SHARE = 0.75;
const WORD = /\d+|[a-z]{3,}/gi;
const MOST_WORDS = 20;

type Head = Pick<PageRecord, 'url' | 'title' | 'length' | 'sketch'>;

/** Whether `copy` says nothing worth keeping beside `original`. The texts are read only if the rest allows it. */
export function isNearCopy(copy: Head, original: Head, texts: () => [copy: string, original: string]): boolean {
  if (Math.min(copy.length, original.length) < LEAST_LENGTH_SHARE * Math.max(copy.length, original.length))
    return false;
  const [parts, otherParts] = [copy, original].map(({ title }) => partsOf(title));
  const sharesName = parts.includes(otherParts[0]) || otherParts.includes(parts[0]);
  if (!sharesName && copy.sketch?.[2] !== original.sketch?.[2]) return false;
  if (numbersOf(copy.title) !== numbersOf(original.title)) return false;
  const [text, other] = texts().map((whole) => withoutTokens(withoutStamps(whole)));
  if (text === other) return true;
  if (areNumberedApart(copy.url, original.url) && numbersOf(withoutDates(text)) !== numbersOf(withoutDates(other)))
    return false;

  // Pages on one template are about different things, which they name in their titles or their URLs.
  const tellsApart = (word: string, by: number): boolean => Math.abs(times(text, word) - times(other, word)) >= by;
  const [own, othersOwn] = [without(parts, otherParts), without(otherParts, parts)];
  if (own.length > 0 && othersOwn.length > 0 && [...own, ...othersOwn].some((part) => tellsApart(part, 1)))
    return false;
  const [words, otherWords] = [copy, original].map(
    ({ url }): string[] => targetOf(url).replace(TOKEN, '').match(WORD) ?? [],
  );
  const differing = [...without(words, otherWords), ...without(otherWords, words)];
  // A copy's own line may well name its folder once, as in "print version".
  if (differing.some((word) => tellsApart(word, /^\d/.test(word) ? 1 : 2))) return false;
  return added(text, other) <= Math.min(text.length * MOST_ADDED_SHARE, MOST_ADDED + text.length / 100);
}

/** A title's name for the page, the site's name and any remarks. */
function partsOf(title: string): string[] {
  const parts = withoutStamps(title).split(/\s-\s|:\s|[|_()[\]（）—–·»]/);
  return title ? parts.map((part) => part.trim()).filter(Boolean) : [''];
}

/** Whether one of two URLs ends in a number that the other does not end in. */
function areNumberedApart(url: string, other: string): boolean {
  const [number, otherNumber] = [url, other].map((one) => /[/=-](\d{1,7})(?:\/|\.\w+)?$/.exec(targetOf(one))?.[1]);
  return number !== otherNumber;
}

function without(words: string[], others: string[]): string[] {
  return words.slice(0, MOST_WORDS).filter((word) => !others.includes(word));
}

function times(text: string, word: string): number {
  return text.split(/^\d{1,15}$/.test(word) ? new RegExp(`(?<!\\d)0*${Number(word)}(?!\\d)`) : word).length;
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
