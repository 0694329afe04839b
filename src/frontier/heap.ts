/** Where each item stands in its heap. Heaps that never share an item can share one. */
export class Places {
  /** A place plus one, or 0. */
  #places = new Int32Array(256);

  get(item: number): number {
    return item < this.#places.length ? this.#places[item] - 1 : -1;
  }

  set(item: number, place: number): void {
    if (item >= this.#places.length) {
      const grown = new Int32Array(item * 2);
      grown.set(this.#places);
      this.#places = grown;
    }
    this.#places[item] = place + 1;
  }
}

/** A binary heap of whole numbers, any of which can be moved or removed. The greatest key is on top; of equals, the least item. */
export class Heap {
  /** Each key beside its item, so that sifting touches no other memory. */
  readonly #entries: number[] = [];
  readonly #places: Places;

  constructor(places = new Places()) {
    this.#places = places;
  }

  get size(): number {
    return this.#entries.length / 2;
  }

  /** -1 when empty. */
  get top(): number {
    return this.#entries.length > 0 ? this.#entries[1] | 0 : -1;
  }

  get topKey(): number {
    return this.#entries.length > 0 ? this.#entries[0] : Number.NEGATIVE_INFINITY;
  }

  /** The items nearest the top, in no exact order. */
  first(count: number): number[] {
    return this.#entries.slice(0, 2 * count).filter((_, at) => at % 2 === 1);
  }

  /** Adds an item, or gives one a new key. */
  put(item: number, key: number): void {
    const place = this.#places.get(item);
    this.#settle(item, key, place < 0 ? this.#entries.push(key, item) / 2 - 1 : place);
  }

  remove(item: number): void {
    const place = this.#places.get(item);
    if (place < 0) return;
    this.#places.set(item, -1);
    const last = this.#entries.pop() as number;
    const key = this.#entries.pop() as number;
    if (last !== item) this.#settle(last | 0, key, place);
  }

  #settle(item: number, key: number, from: number): void {
    const entries = this.#entries;
    const size = entries.length >> 1;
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
