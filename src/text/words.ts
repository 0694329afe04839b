import { hashOf } from './hash.js';
import { isAscii, isStopWord, stemmingLanguage, stemOf } from './stem.js';
import { Units } from './units.js';

// What a UTF-16 unit is. Filled in as characters are met.
const UNKNOWN = 0;
const SPACE = 1;
/** Of a script written without spaces: each such character stands as a word. */
const UNSPACED = 2;
const LOWER = 3;
const UPPER = 4;
const classes = new Uint8Array(0x10000);
const lowered = new Uint16Array(0x10000);

function classify(code: number): number {
  const char = String.fromCharCode(code);
  const lower = char.toLowerCase();
  lowered[code] = lower.charCodeAt(0);
  if (!/[\p{L}\p{N}\p{M}\u00ad]/u.test(char)) classes[code] = SPACE;
  else if (/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}ー]/u.test(char)) classes[code] = UNSPACED;
  else classes[code] = lower === char ? LOWER : UPPER;
  return classes[code];
}

const classOf = (code: number): number => classes[code] || classify(code);

export const isCapital = (text: string, at: number): boolean =>
  at < text.length && classOf(text.charCodeAt(at)) === UPPER;

/** Soft hyphens and stress marks do not change a word. */
const plainForm = (word: string): string =>
  isAscii(word)
    ? word.toLowerCase()
    : word
        .toLowerCase()
        .normalize('NFC')
        .replace(/\u00ad|\u0301|\u0307/g, '');

/** The low bit of a key: the word says nothing of a subject (a stop word, a number). */
export const EMPTY = 1;
/** The next bit: a character of an unspaced script. */
const CHARACTER = 2;
const LONGEST_WORD = 40;
const MEMO_SLOTS = 1 << 16;
const lender = new Units(1 << 16);

/** Splits texts into words and gives each a key, the hash of its stem. Allocates only for a word that is new to it. */
export class WordScanner {
  count = 0;
  /** How many of the words are characters of an unspaced script. */
  characters = 0;
  keys = new Int32Array(256);
  starts = new Int32Array(256);
  ends = new Int32Array(256);
  readonly lang: string;
  /** Pairs of a spelling's hash and its key, two to a slot. A newcomer pushes out the older one. */
  readonly #memo = new Int32Array(4 * MEMO_SLOTS);

  constructor(lang: string) {
    this.lang = stemmingLanguage(lang);
  }

  /** Reads `text` up to `end`. With `camelCase`, "XMLReader" is two words. */
  scan(text: string, camelCase = false, end = text.length): void {
    this.count = 0;
    this.characters = 0;
    this.#split(lender.of(text, end), camelCase, end);
    // In a loop of their own, the waits for the memo's memory overlap.
    const { keys, starts, ends, count } = this;
    const memo = this.#memo;
    for (let word = 0; word < count; word++) {
      if (ends[word] < 0) ends[word] = starts[word] + 1;
      else {
        const hash = keys[word];
        const first = (Math.imul(hash, 0x9e3779b1) >>> 16) * 4;
        const slot = first + 2 * +(memo[first + 2] === hash);
        if (memo[slot] !== hash) this.#learn(slot, hash, text.slice(starts[word], ends[word]));
        keys[word] = memo[slot + 1];
      }
    }
  }

  /** Gives each word the hash of its spelling for a key. A character gets its final key, and -1 for an end. */
  #split(units: Uint16Array, camelCase: boolean, end: number): void {
    for (let at = 0; at < end; ) {
      const start = at;
      let code = units[at++];
      let kind = classOf(code);
      if (kind === SPACE) continue;
      if (kind === UNSPACED) {
        this.#push((Math.imul(code, 0x9e3779b1) << 2) | CHARACTER, start, -1);
        this.characters++;
        continue;
      }
      let hash = lowered[code];
      for (; at < end; at++) {
        code = units[at];
        const before = kind;
        kind = classes[code];
        if (kind === UNKNOWN) kind = classify(code);
        if (kind < LOWER || (camelCase && kind === UPPER && (before === LOWER || startsWord(units, at)))) break;
        hash = Math.imul(hash ^ (hash >>> 15), 0x5bd1e995) ^ lowered[code];
      }
      // C++ and C# are not C.
      if (at - start === 1 && (code === 35 || (code === 43 && units[at + 1] === 43))) {
        at += code === 35 ? 1 : 2;
        hash ^= code << 16;
      }
      if (at - start <= LONGEST_WORD) this.#push(hash, start, at);
    }
  }

  /** The first word that starts at or after this place in the text, or `count`. */
  wordAt(place: number): number {
    let low = 0;
    for (let high = this.count; low < high; ) {
      const middle = (low + high) >> 1;
      if (this.starts[middle] < place) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  isCharacter(index: number): boolean {
    return (this.keys[index] & CHARACTER) !== 0;
  }

  /** Whether word `index` is a character that forms a pair with the next. */
  startsPair(index: number): boolean {
    const next = index + 1;
    return (
      this.isCharacter(index) && next < this.count && this.isCharacter(next) && this.starts[next] === this.ends[index]
    );
  }

  /** What word `index` adds to a vocabulary, as a number from 1 to 65,535: its stem or character pair. Else 0. */
  bucket(index: number): number {
    let key = this.keys[index];
    if (key & CHARACTER) {
      if (!this.startsPair(index)) return 0;
      key = Math.imul(key ^ (key >>> 13), 0x85ebca6b) + this.keys[index + 1];
    }
    // No branch on whether it is empty, which the processor would guess wrong at every other word.
    return (key >>> 16 || 1) & ((this.keys[index] & EMPTY) - 1);
  }

  #push(key: number, start: number, end: number): void {
    if (this.count === this.keys.length)
      [this.keys, this.starts, this.ends] = [this.keys, this.starts, this.ends].map(doubled);
    this.keys[this.count] = key;
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
  }

  #learn(slot: number, hash: number, spelling: string): void {
    const word = plainForm(spelling);
    const empty = word.length < 2 || /^\d+$/.test(word) || isStopWord(word, this.lang);
    this.#memo[slot + 2] = this.#memo[slot];
    this.#memo[slot + 3] = this.#memo[slot + 1];
    this.#memo[slot] = hash;
    this.#memo[slot + 1] = (hashOf(stemOf(word, this.lang)) << 2) | (empty ? EMPTY : 0);
  }
}

function doubled(numbers: Int32Array): Int32Array<ArrayBuffer> {
  const more = new Int32Array(2 * numbers.length);
  more.set(numbers);
  return more;
}

/** Whether the capital at `at`, which follows another, begins a word: the R of "XMLReader", not the L of "URLs". */
function startsWord(units: Uint16Array, at: number): boolean {
  const isLetter = (code: number): boolean => code > 57 && classOf(code) === LOWER;
  return isLetter(units[at + 1]) && isLetter(units[at + 2]);
}

const scanners = new Map<string, WordScanner>();

/** This thread's scanner for texts in `lang`. What it holds lasts until its next scan. */
export function scannerFor(lang: string): WordScanner {
  const stemming = stemmingLanguage(lang);
  let scanner = scanners.get(stemming);
  if (!scanner) {
    scanner = new WordScanner(stemming);
    scanners.set(stemming, scanner);
  }
  return scanner;
}

export interface Word {
  /** In lower case. For Chinese and other unspaced scripts, a pair of characters, or one that stands alone. */
  stem: string;
  start: number;
  end: number;
  /** A stop word, a number or a single letter. */
  empty: boolean;
}

const stems = new Map<number, string>();

/** The words of a text in `lang` (ISO 639-1; any other value stems Latin words as English, Cyrillic ones as Russian). */
export function wordsOf(text: string, lang = 'en'): Word[] {
  const scanner = scannerFor(lang);
  scanner.scan(text);
  if (stems.size > 2 * MEMO_SLOTS) stems.clear();
  const words: Word[] = [];
  for (let i = 0; i < scanner.count; i++) {
    const key = scanner.keys[i];
    const start = scanner.starts[i];
    const end = scanner.ends[scanner.startsPair(i) ? i + 1 : i];
    if (scanner.isCharacter(i)) {
      const endsRun = end - start === 1 && i > 0 && scanner.startsPair(i - 1);
      if (!endsRun) words.push({ stem: text.slice(start, end), start, end, empty: false });
      continue;
    }
    const stem = stems.get(key) ?? stemOf(plainForm(text.slice(start, end)), scanner.lang);
    stems.set(key, stem);
    words.push({ stem, start, end, empty: (key & EMPTY) !== 0 });
  }
  return words;
}
