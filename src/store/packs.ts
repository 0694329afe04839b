import { release } from '../release.js';
import { compress, decompress } from './compress.js';
import { bytesOf, type Database, intsOf, keyOf, required } from './database.js';

/** A pack is full at this many values, or bytes. A larger one would compress little better, and be slower to open. */
const [MOST_VALUES, FULL] = [64, 384 * 1024];
/** A page and the one that it may repeat are read in turn. */
const KEPT_OPEN = 4;

type Pack = Uint8Array[];

/**
 * Pages' contents, compressed several at a time: pages of one site repeat each other, and starting the compressor costs
 * as much as a page does. Packs have ascending keys, so that LevelDB never has to rewrite these large values.
 */
export class Packs {
  /** Bytes that wait for a commit, or for one to end. */
  unstored = 0;
  readonly #database: Database;
  #count: number;
  /** Those that are not stored yet. Only the last can have `#room`. */
  readonly #fresh = new Map<number, Pack>();
  #room = 0;
  readonly #opened = new Map<number, Pack>();
  #replaced: number[] = [];

  constructor(database: Database, count: number) {
    this.#database = database;
    this.#count = count;
  }

  get count(): number {
    return this.#count;
  }

  /** Takes the value over, and returns its key. */
  put(value: Uint8Array, replaces?: number): number {
    if (replaces !== undefined) this.#replaced.push(replaces);
    let pack = this.#fresh.get(this.#count - 1);
    if (!pack || pack.length === MOST_VALUES || this.#room <= 0 || value.length > FULL) {
      pack = [];
      this.#fresh.set(this.#count++, pack);
      this.#room = FULL;
    }
    this.#room -= value.length;
    this.unstored += value.length;
    return (this.#count - 1) * MOST_VALUES + pack.push(value) - 1;
  }

  /** The value lasts until the next commit. */
  get(key: number): Uint8Array {
    return this.#pack(Math.floor(key / MOST_VALUES))[key % MOST_VALUES];
  }

  /** Stores all values so far. Returns what to call once their keys are stored, to drop the values that they replace. */
  async commit(): Promise<() => Promise<void>> {
    const [fresh, bytes, replaced] = [new Map(this.#fresh), this.unstored, this.#replaced];
    this.#room = 0;
    this.#replaced = [];
    // One at a time, which leaves Node's other pool threads to LevelDB.
    for (const [number, pack] of fresh) await this.#stage(number, pack);
    await this.#database.commit();
    for (const [number, pack] of fresh) {
      this.#fresh.delete(number);
      pack.forEach(release);
    }
    this.unstored -= bytes;
    return () => this.#drop(replaced);
  }

  async #drop(keys: number[]): Promise<void> {
    // A pack at a time, since what a commit replaces may lie in many large ones.
    const sorted = Float64Array.from(keys).sort();
    for (let at = 0; at < sorted.length; ) {
      const number = Math.floor(sorted[at] / MOST_VALUES);
      const pack = this.#pack(number);
      while (sorted[at] < (number + 1) * MOST_VALUES) pack[sorted[at++] % MOST_VALUES] = new Uint8Array();
      await this.#stage(number, pack);
    }
    await this.#database.commit();
  }

  async #stage(number: number, pack: Pack): Promise<void> {
    if (pack.every(({ length }) => length === 0)) this.#database.delete(keyOf('c', number));
    else this.#database.put(keyOf('c', number), await packed(pack));
  }

  #pack(number: number): Pack {
    let pack = this.#fresh.get(number) ?? this.#opened.get(number);
    if (pack) return pack;
    const bytes = decompress(required(this.#database.get(keyOf('c', number))));
    let end = 4 + 4 * bytes.readInt32LE(0);
    pack = Array.from(intsOf(bytes.subarray(4, end)), (length) => {
      end += length;
      return bytes.subarray(end - length, end);
    });
    if (this.#opened.size === KEPT_OPEN) this.#opened.delete(this.#opened.keys().next().value as number);
    this.#opened.set(number, pack);
    return pack;
  }
}

/** The number of values and the length of each, then the values. */
async function packed(pack: Pack): Promise<Buffer> {
  const lengths = Int32Array.of(pack.length, ...pack.map(({ length }) => length));
  const bytes = Buffer.concat([bytesOf(lengths), ...pack]);
  const compressed = await compress(bytes);
  release(bytes);
  return compressed;
}
