import { decodeHTMLAttribute } from 'entities/decode';
import { hashOf } from '../../text/hash.js';
import { NameTable } from './names.js';

const NAMES = [
  'class',
  'id',
  'style',
  'hidden',
  'role',
  'itemprop',
  'aria-hidden',
  'aria-label',
  'href',
  'hreflang',
  'rel',
  'src',
  'alt',
  'title',
  'name',
  'content',
  'http-equiv',
  'type',
  'value',
  'action',
  'method',
  'checked',
  'selected',
  'disabled',
] as const;

/** One bit for each attribute that is read. */
export const Attribute = Object.fromEntries(NAMES.map((name, index) => [name, 1 << index])) as Record<
  (typeof NAMES)[number],
  number
>;
const BITS = new NameTable(Object.entries(Attribute), 0);

/** The attributes of the tag being read, kept as places in the page until one is asked for. */
export class Attributes {
  readonly #page: string;
  readonly #starts: number[] = NAMES.map(() => 0);
  readonly #ends: number[] = NAMES.map(() => 0);
  #present = 0;
  #current = -1;

  constructor(page: string) {
    this.#page = page;
  }

  clear(): void {
    this.#present = 0;
  }

  addName(start: number, end: number): void {
    // Of two attributes with one name, the first counts.
    const bit = BITS.get(this.#page, start, end) & ~this.#present;
    this.#present |= bit;
    this.#current = 31 - Math.clz32(bit);
    this.addValue(0, 0);
  }

  addValue(start: number, end: number): void {
    if (this.#current < 0) return;
    this.#starts[this.#current] = start;
    this.#ends[this.#current] = end;
  }

  /** Whether the tag has any of these attributes. */
  has(bits: number): boolean {
    return (this.#present & bits) !== 0;
  }

  /** The value as written, or '' without one. */
  raw(bit: number): string {
    const index = 31 - Math.clz32(bit);
    return this.has(bit) ? this.#page.slice(this.#starts[index], this.#ends[index]) : '';
  }

  /** Of a value that the tag has, without making a string of it. */
  hash(bit: number): number {
    const index = 31 - Math.clz32(bit);
    return hashOf(this.#page, 0, this.#starts[index], this.#ends[index]) | 0;
  }

  text(bit: number): string {
    const value = this.raw(bit);
    return value.includes('&') ? decodeHTMLAttribute(value) : value;
  }

  keyword(bit: number): string {
    return this.raw(bit).trim().toLowerCase();
  }
}
