import { ln } from './logistic.js';

/** A running account of how pages turned out, for each of 65,536 hashed keys. */
export class TrackRecord {
  /** By key: the summed outcomes, then the pages. */
  readonly table = new Float32Array(2 * 0x10000);
  readonly #kept: number;

  /** With a `memory`, a key's record is of about that many of its latest pages. */
  constructor(memory = Number.POSITIVE_INFINITY) {
    this.#kept = 1 - 1 / memory;
  }

  add(key: number, outcome: number, pages = 1): void {
    this.table[2 * key] = this.#kept * this.table[2 * key] + outcome;
    this.table[2 * key + 1] = this.#kept * this.table[2 * key + 1] + pages;
  }

  /** The key's mean outcome, drawn towards a `guess` that is worth two pages. `own` is an outcome to leave out. */
  mean(key: number, guess: number, own?: number): number {
    const sum = Math.max(0, this.table[2 * key] - (own ?? 0));
    return (sum + 2 * guess) / (Math.max(0, this.table[2 * key + 1] - (own === undefined ? 0 : 1)) + 2);
  }

  /** The log of how much better the key has done than pages of the `usual` outcome would have. */
  lift(key: number, usual: number): number {
    return ln((this.table[2 * key] + 2) / (this.table[2 * key + 1] * usual + 2));
  }
}
