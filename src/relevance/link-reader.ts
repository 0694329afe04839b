import { unescape as percentDecode } from 'node:querystring';
import { hashOf } from '../text/hash.js';
import { NAME_KINDS, PLACE_KINDS, SECTIONS, WORD_COUNT, WORDS } from './reading.js';
import type { TermIndex } from './terms.js';

const MOST_REMEMBERED = 30_000;
const LONGEST_NAME = 200;

/** The words of a URL: its last segment and query without a file ending, and all before that. */
export function splitUrl(url: string): { folder: string; leaf: string } {
  const query = url.indexOf('?');
  const end = query < 0 ? url.length : query;
  // The last segment of "/birds/" is "birds".
  const cut = Math.max(url.lastIndexOf('/', end - 2), url.indexOf('/', 8)) + 1;
  const leaf = url.slice(cut, cut + LONGEST_NAME).replace(/\.(s?html?|php|aspx?|jsp)\b/, '');
  return { folder: url.slice(0, cut), leaf: decoded(leaf) };
}

export const decoded = (part: string): string => (part.includes('%') ? percentDecode(part) : part);

interface Folder {
  kinds: number;
  sections: number[];
}

/** Fills in the cells of a link that its URL and anchor decide. */
export class LinkReader {
  readonly #index: TermIndex;
  readonly #folders = new Map<string, Folder>();
  #lastName = '';
  #last: Folder = { kinds: 0, sections: [] };

  constructor(index: TermIndex) {
    this.#index = index;
  }

  read(url: string, anchor: string, cells: Uint16Array, row: number): void {
    const { folder, leaf } = splitUrl(url);
    const { kinds, sections } = this.#folder(folder);
    cells[row + PLACE_KINDS] = kinds;
    for (let i = 0; i < sections.length; i++) cells[row + SECTIONS + i] = sections[i];
    const inLeaf = this.#index.kindsIn(leaf);
    this.#addWords(cells, row + WORDS, WORD_COUNT - 1);
    const inAnchor = this.#index.kindsIn(anchor.slice(0, LONGEST_NAME));
    this.#addWords(cells, row + WORDS, WORD_COUNT);
    cells[row + NAME_KINDS] = inAnchor | (inLeaf << 8);
  }

  /** Adds the words just scanned that the cells lack. */
  #addWords(cells: Uint16Array, first: number, most: number): void {
    const { scanner } = this.#index;
    for (let word = 0; word < scanner.count && cells[first + most - 1] === 0; word++) {
      const bucket = scanner.bucket(word);
      let at = first;
      while (cells[at] !== 0 && cells[at] !== bucket) at++;
      cells[at] ||= bucket;
    }
  }

  #folder(name: string): Folder {
    if (name === this.#lastName) return this.#last;
    let folder = this.#folders.get(name);
    if (!folder) {
      if (this.#folders.size >= MOST_REMEMBERED) this.#folders.clear();
      const steps = name.split('/').slice(2, -1);
      const section = (length: number): number => hashOf(steps.slice(0, Math.max(1, length)).join('/')) & 0xffff;
      folder = {
        kinds: this.#index.kindsIn(decoded(steps.join('/'))),
        sections: [Math.min(2, steps.length - 2), steps.length - 1, steps.length].map(section),
      };
      this.#folders.set(name, folder);
    }
    this.#lastName = name;
    this.#last = folder;
    return folder;
  }
}
