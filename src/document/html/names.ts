/** Looks ASCII names up where they stand in a page, in any case, without making a string of each. */
export class NameTable<Value> {
  static readonly #SIZE = 2048;
  readonly #hashes = new Int32Array(NameTable.#SIZE);
  readonly #values: Value[];
  readonly #missing: Value;

  constructor(entries: Iterable<[name: string, value: Value]>, missing: Value) {
    this.#missing = missing;
    this.#values = Array.from(this.#hashes, () => missing);
    for (const [name, value] of entries) {
      const hash = hashOf(name, 0, name.length);
      const slot = this.#slotOf(hash);
      this.#hashes[slot] = hash;
      this.#values[slot] = value;
    }
  }

  get(page: string, start: number, end: number): Value {
    return this.#values[this.#slotOf(hashOf(page, start, end))] ?? this.#missing;
  }

  #slotOf(hash: number): number {
    let slot = hash >>> 21;
    while (this.#hashes[slot] !== hash && this.#hashes[slot] !== 0) slot = (slot + 1) % NameTable.#SIZE;
    return slot;
  }
}

function hashOf(page: string, start: number, end: number): number {
  let hash = 1;
  for (let index = start; index < end; index++) hash = Math.imul(hash ^ (page.charCodeAt(index) | 0x20), 0x9e3779b1);
  return hash;
}
