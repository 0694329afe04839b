/** Lends out a text's UTF-16 units as numbers. V8 has many forms of string, and a loop that meets them all is slow. */
export class Units {
  readonly #usual: Uint16Array;
  readonly #bytes: Buffer;

  /** Texts up to this length share one array, so each lasts only until the next. */
  constructor(length: number) {
    this.#usual = new Uint16Array(length + 2);
    this.#bytes = Buffer.from(this.#usual.buffer);
  }

  /** The text up to `end` and two units past it, which are 0 where it has none. */
  of(text: string, end = text.length): Uint16Array {
    const fits = end + 2 <= this.#usual.length;
    const units = fits ? this.#usual : new Uint16Array(end + 2);
    const written = (fits ? this.#bytes : Buffer.from(units.buffer)).write(text, 0, 2 * (end + 2), 'utf16le') >> 1;
    for (let at = written; at < end + 2; at++) units[at] = 0;
    return units;
  }
}
