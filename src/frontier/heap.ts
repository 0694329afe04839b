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

export type Before = (a: number, b: number) => boolean;

/** A binary heap of whole numbers, any of which can be moved or removed. */
export class Heap {
  readonly items: number[] = [];
  readonly #before: Before;
  readonly #places: Places;

  constructor(before: Before, places = new Places()) {
    this.#before = before;
    this.#places = places;
  }

  /** -1 when empty. */
  get top(): number {
    return this.items.length > 0 ? this.items[0] : -1;
  }

  /** Adds an item, or moves one whose order has changed. */
  put(item: number): void {
    const place = this.#places.get(item);
    this.#settle(item, place < 0 ? this.items.push(item) - 1 : place);
  }

  remove(item: number): void {
    const place = this.#places.get(item);
    if (place < 0) return;
    this.#places.set(item, -1);
    const last = this.items.pop() as number;
    if (last !== item) this.#settle(last, place);
  }

  #settle(item: number, from: number): void {
    const { items } = this;
    let place = from;
    while (place > 0 && this.#before(item, items[(place - 1) >> 1])) place = this.#fill(place, (place - 1) >> 1);
    if (place === from) {
      for (let child = 2 * place + 1; child < items.length; child = 2 * place + 1) {
        if (child + 1 < items.length && this.#before(items[child + 1], items[child])) child++;
        if (!this.#before(items[child], item)) break;
        place = this.#fill(place, child);
      }
    }
    items[place] = item;
    this.#places.set(item, place);
  }

  /** Moves an item into a gap, and returns the gap that this leaves. */
  #fill(gap: number, from: number): number {
    this.items[gap] = this.items[from];
    this.#places.set(this.items[gap], gap);
    return from;
  }
}
