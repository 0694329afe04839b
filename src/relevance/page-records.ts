import { release } from '../release.js';

/** The bytes of a page's record. */
export const Field = {
  /** The ontology's score of it, which the vocabulary learned from. */
  label: 0,
  /** How far it, or the trail of links to it, stands under a qualifier, and under any concept of the path. */
  qualified: 8,
  trail: 16,
  /** A hash of its site, never 0. */
  site: 24,
} as const;

/** Four numbers from 0 to 1 for each page that was learned from, by id. */
export class PageRecords {
  table = new Uint32Array(0);

  has(id: number): boolean {
    return id >= 0 && id < this.table.length && this.table[id] !== 0;
  }

  get(id: number, field: number): number {
    return this.has(id) ? ((this.table[id] >>> field) & 255) / 255 : 0;
  }

  set(id: number, field: number, value: number): void {
    if (id >= this.table.length) this.resize(Math.ceil(1.25 * id) + 1024);
    this.table[id] = (this.table[id] & ~(255 << field)) | (Math.round(255 * value) << field);
  }

  resize(length: number): Uint32Array {
    const old = this.table;
    this.table = new Uint32Array(length);
    this.table.set(old);
    release(old);
    return this.table;
  }
}
