import { release } from '../release.js';
import { bytesOf, type Database, intsOf, keyOf } from './database.js';

/** Fingerprints in one stored block. */
const BLOCK = 512;

/** Numbers 64-bit fingerprints in the order they are added, and finds the number of one again. */
export class Fingerprints {
  size = 0;
  readonly #database: Database;
  readonly #prefix: string;
  readonly #distinct: boolean;
  readonly #blocks: Int32Array[] = [];
  /** Open addressing, at most two thirds full: a number plus one, or 0. */
  #slots = new Int32Array(1024);
  #stale = 0;
  #saved = 0;
  readonly #rewritten = new Set<number>();

  /** `distinct` promises that no fingerprint is added twice, which spares comparing them when they are indexed. */
  constructor(database: Database, prefix: string, distinct = false) {
    this.#distinct = distinct;
    this.#database = database;
    this.#prefix = prefix;
  }

  async load(): Promise<void> {
    for await (const batch of this.#database.range(this.#prefix)) {
      for (const [, bytes] of batch) {
        const isFull = bytes.length === BLOCK * 8;
        this.#blocks.push(intsOf(isFull ? bytes : Buffer.concat([bytes], BLOCK * 8)));
        this.size += bytes.length / 8;
      }
    }
    this.#saved = this.size;
    this.#index();
  }

  /** Finds one number without `load`, which is quicker for a single question. */
  async scan(high: number, low: number): Promise<number> {
    for await (const batch of this.#database.range(this.#prefix)) {
      for (const [block, bytes] of batch) {
        const words = intsOf(bytes);
        for (let at = 0; at < words.length; at += 2) {
          if (words[at] === high && words[at + 1] === low) return block * BLOCK + at / 2;
        }
      }
    }
    return -1;
  }

  /** The first number that the fingerprint was given, or -1. */
  find(high: number, low: number): number {
    return this.#slots[this.#slotOf(high, low)] - 1;
  }

  add(high: number, low: number): number {
    const number = this.size++;
    const at = (number % BLOCK) * 2;
    if (at === 0) this.#blocks.push(new Int32Array(BLOCK * 2));
    const block = this.#blocks[this.#blocks.length - 1];
    block[at] = high;
    block[at + 1] = low;
    if ((this.size + this.#stale) * 1.5 > this.#slots.length) this.#index();
    else this.#slots[this.#slotOf(high, low)] ||= number + 1;
    return number;
  }

  /** Gives a number another fingerprint, or with the number `size`, adds one. */
  set(number: number, high: number, low: number): void {
    if (number === this.size) {
      this.add(high, low);
      return;
    }
    const block = this.#blocks[(number / BLOCK) | 0];
    const at = (number % BLOCK) * 2;
    if (!this.#is(number, high, low)) this.#rewritten.add((number / BLOCK) | 0);
    block[at] = high;
    block[at + 1] = low;
    if (this.find(high, low) >= 0) return;
    // Its old slot stays taken until the next indexing.
    if ((this.size + ++this.#stale) * 1.2 > this.#slots.length) this.#index();
    else this.#slots[this.#slotOf(high, low)] = number + 1;
  }

  save(): void {
    for (let block = Math.floor(this.#saved / BLOCK); this.#saved < this.size && block < this.#blocks.length; block++) {
      this.#rewritten.add(block);
    }
    for (const block of this.#rewritten) {
      const words = this.#blocks[block].subarray(0, (this.size - block * BLOCK) * 2);
      this.#database.put(keyOf(this.#prefix, block), bytesOf(words.slice()));
    }
    this.#rewritten.clear();
    this.#saved = this.size;
  }

  #slotOf(high: number, low: number, isNew = false): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = low & mask;
    while (slots[slot] !== 0 && (isNew || !this.#is(slots[slot] - 1, high, low))) slot = (slot + 1) & mask;
    return slot;
  }

  #is(number: number, high: number, low: number): boolean {
    const block = this.#blocks[(number / BLOCK) | 0];
    const at = (number % BLOCK) * 2;
    return block[at] === high && block[at + 1] === low;
  }

  #index(): void {
    this.#stale = 0;
    release(this.#slots);
    this.#slots = new Int32Array(2 ** Math.ceil(Math.log2(this.size * 1.5 + 1024)));
    for (let number = 0; number < this.size; number++) {
      const block = this.#blocks[(number / BLOCK) | 0];
      const at = (number % BLOCK) * 2;
      this.#slots[this.#slotOf(block[at], block[at + 1], this.#distinct)] ||= number + 1;
    }
  }
}
