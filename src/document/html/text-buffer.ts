import { decodeHTML } from 'entities/decode';
import { Units } from '../../text/units.js';

const SPACE = 0x20;
const NEWLINE = 0x0a;
const AMPERSAND = 0x26;
const NO_BREAK_SPACE = 0xa0;
const SOFT_HYPHEN = 0xad;
const ZERO_WIDTH_SPACE = 0x200b;
const FIRST_WIDE = 0x2e80;

/** Pages are read one at a time, so those of ordinary size share their buffers. */
const shared = new Uint16Array(1 << 19);
const [pages, pieces] = [new Units(shared.length), new Units(1 << 12)];

/** Gathers a page's visible text, with white space collapsed and entities decoded. */
export class TextBuffer {
  length = 0;
  /** How many characters are Chinese, Japanese or Korean, each of which says about as much as three letters. */
  wide = 0;
  readonly #page: string;
  readonly #units: Uint16Array;
  readonly #codes: Uint16Array;

  /** No text is longer than the markup that it comes from. */
  constructor(page: string) {
    this.#page = page;
    this.#units = pages.of(page);
    this.#codes = page.length < shared.length - 1 ? shared : new Uint16Array(page.length + 2);
  }

  /** The last character, or a line break at the start. */
  get #last(): number {
    return this.length === 0 ? NEWLINE : this.#codes[this.length - 1];
  }

  /** A stretch of the page. */
  append(start: number, end: number): void {
    const entity = this.#copy(this.#units, start, end, AMPERSAND);
    if (entity === end) return;
    const rest = decodeHTML(this.#page.slice(entity, end));
    this.#copy(pieces.of(rest), 0, rest.length, -1);
  }

  appendSpace(): void {
    if (this.#last > SPACE) this.#codes[this.length++] = SPACE;
  }

  /** Returns where it met `stop`, or else `end`. */
  #copy(units: Uint16Array, start: number, end: number, stop: number): number {
    const codes = this.#codes;
    let length = this.length;
    let last = Math.max(SPACE, this.#last);
    let index = start;
    // No branch is on a lone space, which the processor would guess wrong at every word.
    for (; index < end; index++) {
      let code = units[index];
      const isPlain = ((code - SPACE) & ~0x7f) === 0;
      if (!isPlain) {
        if (code === SOFT_HYPHEN || code === ZERO_WIDTH_SPACE) continue;
        if (code <= NO_BREAK_SPACE) code = SPACE;
        else if (code >= FIRST_WIDE) this.wide++;
      }
      if (code === stop) break;
      if ((code | last) === SPACE) continue;
      codes[length++] = code;
      last = code;
    }
    this.length = length;
    return index;
  }

  /** Keeps the spaces and line breaks of code, but no blank lines before it. */
  appendVerbatim(source: string, lineStart: number): void {
    const text = source.includes('&') ? decodeHTML(source) : source;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code === NEWLINE ? this.length > lineStart : code >= SPACE || code === 0x09) {
        this.#codes[this.length++] = code === NO_BREAK_SPACE ? SPACE : code;
      }
    }
  }

  get atLineStart(): boolean {
    return this.#last === NEWLINE;
  }

  trimEnd(limit: number): void {
    while (this.length > limit && this.#last <= SPACE) this.length--;
  }

  breakLine(): void {
    this.#codes[this.length++] = NEWLINE;
  }

  toString(): string {
    return Buffer.from(this.#codes.buffer, 0, this.length * 2).toString('utf16le');
  }
}
