import { release } from '../release.js';

/** Millions of links wait in these arrays, so they grow in small steps. */
const GROWTH = 1.25;

/** Where each item stands in its heap. Heaps that never share an item can share one. */
export class Places {
  /** A place plus one, or 0. */
  #places = new Int32Array(256);

  get(item: number): number {
    return item < this.#places.length ? this.#places[item] - 1 : -1;
  }

  set(item: number, place: number): void {
    if (item >= this.#places.length) {
      const grown = new Int32Array(Math.ceil(item * GROWTH));
      grown.set(this.#places);
      release(this.#places);
      this.#places = grown;
    }
    this.#places[item] = place + 1;
  }
}

/** A binary heap of whole numbers, any of which can be moved or removed. The greatest key is on top; of equals, the least item. */
export class Heap {
  /** Each key beside its item, so that sifting touches no other memory. */
  #entries: Int32Array | Float64Array;
  readonly #places: Places;
  readonly #Entries: Int32ArrayConstructor | Float64ArrayConstructor;
  size = 0;

  /** Keys are 32-bit whole numbers, unless `Entries` holds others. */
  constructor(places = new Places(), Entries: Int32ArrayConstructor | Float64ArrayConstructor = Int32Array) {
    this.#places = places;
    this.#Entries = Entries;
    this.#entries = new Entries(8);
  }

  /** -1 when empty. */
  get top(): number {
    return this.size > 0 ? this.#entries[1] | 0 : -1;
  }

  get topKey(): number {
    return this.size > 0 ? this.#entries[0] : Number.NEGATIVE_INFINITY;
  }

  /** The items nearest the top, in no exact order. */
  first(count: number): number[] {
    return Array.from({ length: Math.min(count, this.size) }, (_, place) => this.#entries[2 * place + 1]);
  }

  /** Adds an item, or gives one a new key. */
  put(item: number, key: number): void {
    const place = this.#places.get(item);
    if (place < 0 && 2 * this.size === this.#entries.length) {
      const grown = new this.#Entries(2 * Math.ceil(this.size * GROWTH + 8));
      grown.set(this.#entries);
      this.#entries = grown;
    }
    this.#settle(item, key, place < 0 ? this.size++ : place);
  }

  remove(item: number): void {
    const place = this.#places.get(item);
    if (place < 0) return;
    this.#places.set(item, -1);
    const last = --this.size;
    if (last !== place) this.#settle(this.#entries[2 * last + 1] | 0, this.#entries[2 * last], place);
  }

  #settle(item: number, key: number, from: number): void {
    const entries = this.#entries;
    const { size } = this;
    let place = from;
    while (place > 0 && !this.#beats((place - 1) >> 1, key, item)) place = this.#fill(place, (place - 1) >> 1);
    if (place === from) {
      for (let child = 2 * place + 1; child < size; child = 2 * place + 1) {
        if (child + 1 < size && this.#beats(child + 1, entries[2 * child], entries[2 * child + 1])) child++;
        if (!this.#beats(child, key, item)) break;
        place = this.#fill(place, child);
      }
    }
    entries[2 * place] = key;
    entries[2 * place + 1] = item;
    this.#places.set(item, place);
  }

  #beats(place: number, key: number, item: number): boolean {
    const own = this.#entries[2 * place];
    return own > key || (own === key && this.#entries[2 * place + 1] < item);
  }

  /** Moves an entry into a gap, and returns the gap that this leaves. */
  #fill(gap: number, from: number): number {
    const entries = this.#entries;
    entries[2 * gap] = entries[2 * from];
    entries[2 * gap + 1] = entries[2 * from + 1];
    this.#places.set(entries[2 * gap + 1] | 0, gap);
    return from;
  }
}
