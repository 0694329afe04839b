import { bytesOf, type Database, intsOf, keyOf } from '../store/database.js';
import { END, tokensOf } from './tokens.js';

// A segment lays the words of some pages end to end, each title before its text, and keeps the places of each word
// there, as gaps of 7 bits a byte. Words whose keys start alike share one stored value: key, length, gaps, and again.

/** Words in a segment, which bounds the memory of indexing. A longer page makes a longer segment. */
const FULL = 1 << 22;
const SHELF_BITS = 11;
const HEAD_BYTES = 8;

/** The numbers that a segment keeps of each page. `text` and `end` are places; it starts where the last one ended. */
export const Row = { page: 0, edition: 1, text: 2, end: 3, width: 4 } as const;

export interface Wording {
  title: string;
  text: string;
  lang: string;
}

const shelfOf = (key: number): number => key >>> (32 - SHELF_BITS);
const shelfKey = (segment: number, shelf: number): string => keyOf(keyOf('w', segment), shelf);

export class SegmentBuilder {
  readonly rows: number[] = [];
  readonly #numbers = new Map<number, number>();
  /** By place: the word's number. */
  #words = new Int32Array(FULL);
  #size = 0;

  get full(): boolean {
    return this.#size >= 0.95 * FULL;
  }

  add(page: number, edition: number, { title, text, lang }: Wording): void {
    this.rows.push(page, edition, this.#append(title, lang), this.#append(text, lang));
  }

  /** Adds the segment to the database's next batch. */
  save(database: Database, segment: number): void {
    const { places, firsts } = this.#placesByWord();
    const shelves = Array.from({ length: 1 << SHELF_BITS }, (): number[] => []);
    for (const key of this.#numbers.keys()) shelves[shelfOf(key)].push(key);
    const bytes = Buffer.allocUnsafe(this.#numbers.size * HEAD_BYTES + this.#size * 4);
    let at = 0;
    shelves.forEach((keys, shelf) => {
      const start = at;
      for (const key of keys) {
        const word = this.#numbers.get(key) as number;
        const end = writeGaps(places.subarray(firsts[word], firsts[word + 1]), bytes, at + HEAD_BYTES);
        bytes.writeInt32LE(key, at);
        bytes.writeInt32LE(end - at, at + 4);
        at = end;
      }
      if (at > start) database.put(shelfKey(segment, shelf), bytes.subarray(start, at));
    });
    database.put(keyOf('s', segment), bytesOf(Int32Array.from(this.rows)));
  }

  #append(text: string, lang: string): number {
    const { keys } = tokensOf(text, lang);
    if (this.#size + keys.length >= this.#words.length) {
      const larger = new Int32Array(FULL + this.#size + keys.length);
      larger.set(this.#words);
      this.#words = larger;
    }
    for (let at = 0; at <= keys.length; at++) {
      const key = at < keys.length ? keys[at] : END;
      let word = this.#numbers.get(key);
      if (word === undefined) {
        word = this.#numbers.size;
        this.#numbers.set(key, word);
      }
      this.#words[this.#size++] = word;
    }
    return this.#size;
  }

  /** A counting sort: a word's places run from `firsts[word]` to the next word's first. */
  #placesByWord(): { places: Int32Array; firsts: Int32Array } {
    const [words, size] = [this.#words, this.#size];
    const firsts = new Int32Array(this.#numbers.size + 1);
    for (let place = 0; place < size; place++) firsts[words[place]]++;
    for (let word = 1; word < firsts.length; word++) firsts[word] += firsts[word - 1];
    const places = new Int32Array(size);
    for (let place = size - 1; place >= 0; place--) places[--firsts[words[place]]] = place;
    return { places, firsts };
  }
}

/** The rows of every segment, by its number. */
export async function loadSegments(database: Database): Promise<Int32Array[]> {
  const segments: Int32Array[] = [];
  for await (const batch of database.range('s')) for (const [, bytes] of batch) segments.push(intsOf(bytes));
  return segments;
}

/** Where a word stands in a segment, in ascending order. */
export function placesOf(database: Database, segment: number, key: number): Int32Array {
  const shelf = database.get(shelfKey(segment, shelfOf(key)));
  for (let at = 0; shelf && at < shelf.length; ) {
    const end = at + shelf.readInt32LE(at + 4);
    if (shelf.readInt32LE(at) === key) return readGaps(shelf.subarray(at + HEAD_BYTES, end));
    at = end;
  }
  return new Int32Array();
}

function writeGaps(places: Int32Array, bytes: Buffer, start: number): number {
  let at = start;
  for (let index = 0, last = 0; index < places.length; last = places[index++]) {
    let gap = places[index] - last;
    for (; gap > 127; gap >>>= 7) bytes[at++] = gap | 128;
    bytes[at++] = gap;
  }
  return at;
}

function readGaps(bytes: Buffer): Int32Array {
  const places = new Int32Array(bytes.length);
  let count = 0;
  for (let at = 0, place = 0, shift = 0; at < bytes.length; at++) {
    place += (bytes[at] & 127) << shift;
    shift = bytes[at] > 127 ? shift + 7 : 0;
    if (shift === 0) places[count++] = place;
  }
  return places.subarray(0, count);
}
