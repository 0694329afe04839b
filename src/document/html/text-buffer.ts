import { decodeHTML } from 'entities/decode';

const SPACE = 0x20;
const NEWLINE = 0x0a;
const AMPERSAND = 0x26;
const NO_BREAK_SPACE = 0xa0;
const SOFT_HYPHEN = 0xad;
const ZERO_WIDTH_SPACE = 0x200b;
const FIRST_WIDE = 0x2e80;

/** Pages are read one at a time, so those of ordinary size share one buffer. */
const shared = new Uint16Array(1 << 19);

/** Gathers a page's visible text, with white space collapsed and entities decoded. */
export class TextBuffer {
  length = 0;
  /** How many characters are Chinese, Japanese or Korean, each of which says about as much as three letters. */
  wide = 0;
  readonly #codes: Uint16Array;

  /** No text is longer than the markup that it comes from. */
  constructor(pageLength: number) {
    this.#codes = pageLength < shared.length - 1 ? shared : new Uint16Array(pageLength + 2);
  }

  /** The last character, or a line break at the start. */
  get #last(): number {
    return this.length === 0 ? NEWLINE : this.#codes[this.length - 1];
  }

  append(text: string, start: number, end: number, encoded: boolean): void {
    const codes = this.#codes;
    let length = this.length;
    let afterSpace = Number(this.#last <= SPACE);
    for (let index = start; index < end; index++) {
      const code = text.charCodeAt(index);
      if (code <= NO_BREAK_SPACE && code !== AMPERSAND) {
        // No branch on whether it is a space, which the processor would guess wrong at every word.
        const isSpace = (((code - SPACE - 1) | (NO_BREAK_SPACE - 1 - code)) >>> 31) | 0;
        codes[length] = code + isSpace * (SPACE - code);
        length += 1 - (isSpace & afterSpace);
        afterSpace = isSpace;
      } else if (code === AMPERSAND && encoded) {
        this.length = length;
        const rest = decodeHTML(text.slice(index, end));
        this.append(rest, 0, rest.length, false);
        return;
      } else if (code !== SOFT_HYPHEN && code !== ZERO_WIDTH_SPACE) {
        if (code >= FIRST_WIDE) this.wide++;
        codes[length++] = code;
        afterSpace = 0;
      }
    }
    this.length = length;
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
