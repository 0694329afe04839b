import { hashLetter, LISTED, LONGEST_WORD, languagesListing } from './function-words.js';
import { Units } from './units.js';

/** What a character tells about the language. The Cyrillic sorts come last. */
export const Letter = {
  None: 0,
  Ascii: 1,
  Accented: 2,
  Han: 3,
  Kana: 4,
  OtherScript: 5,
  Cyrillic: 6,
  /** Russian has these and neither Ukrainian nor Bulgarian does. */
  Russian: 7,
  Ukrainian: 8,
  SoftSign: 9,
  HardSign: 10,
  /** Only in the alphabets of Belarusian, Serbian, Kazakh and so on. */
  OtherCyrillic: 11,
} as const;

const LETTERS = new Uint8Array(0x10000)
  .fill(Letter.Ascii, 0x41, 0x5b)
  .fill(Letter.Ascii, 0x61, 0x7b)
  .fill(Letter.Accented, 0xc0, 0x2b0)
  .fill(Letter.OtherScript, 0x370, 0x1e00)
  .fill(Letter.Accented, 0x1e00, 0x1f00)
  .fill(Letter.OtherCyrillic, 0x400, 0x530)
  .fill(Letter.Cyrillic, 0x410, 0x450)
  .fill(Letter.Kana, 0x3041, 0x30fb)
  .fill(Letter.Han, 0x3400, 0xa000)
  .fill(Letter.OtherScript, 0xac00, 0xd7a4);
for (const [letters, sort] of [
  ['×÷', Letter.None],
  ['ыэёЫЭЁ', Letter.Russian],
  ['іїєґІЇЄҐ', Letter.Ukrainian],
  ['ьЬ', Letter.SoftSign],
  ['ъЪ', Letter.HardSign],
] as const) {
  for (const letter of letters) LETTERS[letter.charCodeAt(0)] = sort;
}

const lender = new Units(1 << 10);

/** Counts the letters, words and function words in samples of a text. */
export class Writing {
  /** By sort of letter. */
  readonly letters = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
  /** Weighted words, by script. Two Chinese or Japanese characters count as a word. */
  readonly words = { latin: 0, cyrillic: 0, han: 0, other: 0 };
  readonly #functionWords = new Array<number>(LISTED.length).fill(0);

  add(text: string, start: number, end: number, weight: number): void {
    const { letters, words } = this;
    const units = lender.of(text.slice(start, end));
    const startsWord = start > 0 && text.charCodeAt(start - 1) <= 0x20;
    let hash = 0;
    let length = 0;
    let last: number = Letter.None;
    for (let index = 0; index <= end - start; index++) {
      const code = units[index];
      const sort = LETTERS[code];
      letters[sort]++;
      if (sort === Letter.Han || sort === Letter.Kana) words.han += weight / 2;
      else if (sort !== Letter.None) {
        hash = hashLetter(hash, code);
        length++;
        last = sort;
        continue;
      }
      if (length === 0) continue;
      // A lone Latin or Greek letter is more often a symbol than a word.
      if (last >= Letter.Cyrillic) words.cyrillic += weight;
      else if (length > 1 && last === Letter.OtherScript) words.other += weight;
      else if (length > 1) words.latin += weight;
      const isWord = length > 1 || (code === 0x20 && (index > 1 ? units[index - 2] <= 0x20 : startsWord));
      let languages = isWord && length <= LONGEST_WORD ? languagesListing(hash) : 0;
      for (; languages !== 0; languages &= languages - 1) {
        this.#functionWords[31 - Math.clz32(languages & -languages)] += weight;
      }
      hash = length = 0;
    }
  }

  functionWords(language: string): number {
    return this.#functionWords[LISTED.indexOf(language)] ?? 0;
  }
}
