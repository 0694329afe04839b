import type { Block, Document } from '../document/document.js';
import { hashOf } from '../text/hash.js';
import { languageOfParagraph } from '../text/language.js';

type Text = Pick<Document, 'text' | 'blocks'>;

export interface Cleaning {
  kept: number;
  foreign: number;
  repeated: number;
}

const BUCKETS = 1 << 21;
const BUCKET_SIZE = 16;

/**
 * Remembers some 30 million paragraphs by 53 bits of hash, in 128 MB that the system hands over only as they are used.
 * A full bucket forgets the one that it saw longest ago, so boilerplate is never forgotten.
 */
class SeenParagraphs {
  readonly #hashes = new Uint32Array(BUCKETS * BUCKET_SIZE);

  /** Notes a paragraph, and says whether it was known. */
  repeats(paragraph: string): boolean {
    const first = (hashOf(paragraph) % BUCKETS) * BUCKET_SIZE;
    const hash = hashOf(paragraph, 0x2545f491) || 1;
    let carried = hash;
    for (let at = first; at < first + BUCKET_SIZE && carried !== 0; at++) {
      const before = this.#hashes[at];
      this.#hashes[at] = carried;
      if (before === hash) return true;
      carried = before;
    }
    return false;
  }
}

/** Leaves out the paragraphs that would spoil a language corpus. Of those that repeat, the first stays. */
export class Cleaner {
  readonly paragraphs: Cleaning = { kept: 0, foreign: 0, repeated: 0 };
  readonly #languages: string[];
  readonly #seen = new SeenParagraphs();

  /** With no `languages`, each page keeps its own. */
  constructor(languages: string[]) {
    this.#languages = languages;
  }

  clean({ text, blocks }: Text, lang: string): Text {
    const kept: Text = { text: '', blocks: [] };
    for (const { kind, level, start, end } of blocks) {
      const paragraph = text.slice(start, end);
      const fate = this.#isForeign(paragraph, kind, lang) ? 'foreign' : this.#repeats(paragraph) ? 'repeated' : 'kept';
      this.paragraphs[fate]++;
      if (fate !== 'kept') continue;
      if (kept.text !== '') kept.text += '\n';
      kept.blocks.push({ kind, level, start: kept.text.length, end: kept.text.length + paragraph.length });
      kept.text += paragraph;
    }
    return kept;
  }

  #repeats(paragraph: string): boolean {
    return this.#seen.repeats(paragraph.trim().toLowerCase());
  }

  #isForeign(paragraph: string, kind: Block['kind'], pageLang: string): boolean {
    const named = this.#languages.length > 0;
    // Code and bare figures are in no language: they go only when one is asked for.
    if (kind === 'code' || !/\p{L}/u.test(paragraph)) return named;
    const lang = languageOfParagraph(paragraph, pageLang);
    return named ? !this.#languages.includes(lang) : lang !== pageLang && lang !== 'und' && pageLang !== 'und';
  }
}
