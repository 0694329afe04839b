import { nounClass } from '../ontology/noun-classes.js';
import { hashOf } from '../text/hash.js';
import { isCapital } from '../text/words.js';
import type { Target } from '../url/identity.js';
import type { LanguageHints } from './link-language.js';
import {
  BY_LAST_WORD,
  CAPITALISED,
  ENDING,
  KINDRED,
  LANGUAGE,
  LINK_CELLS,
  NAME_KINDS,
  NOUN_CLASS,
  PLACE_KINDS,
  SECTIONS,
  WORD_COUNT,
  WORDS,
} from './reading.js';
import { ASSOCIATED, COVERED, type FocusTerm, RELATED, type TermIndex, TOPIC } from './terms.js';
import { folderOf, LONGEST_NAME, leafOf, leafStart, sectionsOf } from './url-parts.js';

const MOST_REMEMBERED = 10_000;
/** The share of a topic's words that makes a class its own. */
const KINDRED_SHARE = 0.15;

const MEMO_SLOTS = 1 << 15;

export interface NamedLink extends Target {
  anchor: string;
  hreflang?: string;
}

interface Folder {
  kinds: number;
  sections: number[];
}

/** Fills in the cells of a link that its URL and anchor decide. */
export class LinkReader {
  readonly #index: TermIndex;
  readonly #hints: LanguageHints | undefined;
  /** A site repeats its links, so the cells of the latest are kept, each row with a check of whose it is. */
  readonly #memo = new Uint16Array(MEMO_SLOTS * LINK_CELLS);
  readonly #checks = new Int32Array(MEMO_SLOTS);
  readonly #folders = new Map<string, Folder>();
  /** Hosts and folders run words together, as in "javatutorials". */
  readonly #ownWords: string[];
  #lastName = '';
  #last: Folder = { kinds: 0, sections: [] };

  /** The classes of the topic's own words, where WordNet is of use. */
  readonly #kindred: Set<number> | undefined;

  constructor(index: TermIndex, terms: FocusTerm[], hints?: LanguageHints) {
    this.#index = index;
    this.#hints = hints;
    const own = terms.filter(({ kind, text }) => kind === TOPIC && text.length >= 4).slice(0, 20);
    this.#ownWords = own.map(({ text }) => text.toLowerCase().replaceAll(' ', ''));
    if (terms.length > 0 && index.scanner.lang === 'en') this.#kindred = commonClasses(terms);
  }

  read(link: NamedLink, cells: Uint16Array, row: number): void {
    const { fingerprint, anchor, hreflang = '' } = link;
    const name = hashOf(anchor, hashOf(hreflang));
    const slot = (fingerprint[1] ^ name) & (MEMO_SLOTS - 1);
    const check = (fingerprint[0] + name) | 1;
    const memo = this.#memo;
    const first = slot * LINK_CELLS;
    if (this.#checks[slot] !== check) {
      this.#checks[slot] = check;
      this.#fill(link, memo.fill(0, first, first + LINK_CELLS), first);
    }
    for (let cell = 0; cell < LINK_CELLS; cell++) cells[row + cell] = memo[first + cell];
  }

  #fill({ url, anchor: text, hreflang }: NamedLink, cells: Uint16Array, row: number): void {
    cells[row + LANGUAGE] = this.#hints?.of(url, text, hreflang) ?? 0;
    const start = leafStart(url);
    const { kinds, sections } = this.#folder(url, start);
    cells[row + PLACE_KINDS] = kinds;
    for (let i = 0; i < sections.length; i++) cells[row + SECTIONS + i] = sections[i];
    const leaf = leafOf(url, start);
    const inLeaf = this.#index.kindsIn(leaf, true);
    // The last cell is kept for the anchor.
    this.#addWords(cells, row + WORDS, WORD_COUNT - 1);
    const anchor = text.slice(0, LONGEST_NAME);
    const inAnchor = this.#index.kindsIn(anchor);
    this.#addWords(cells, row + WORDS, WORD_COUNT);
    cells[row + NAME_KINDS] = inAnchor | (inLeaf << 8);
    cells[row + NOUN_CLASS] = this.#classOf(leaf, anchor);
    let ending = 0;
    for (let at = Math.max(0, leaf.length - 3); at < leaf.length; at++) ending = ending * 41 + leaf.charCodeAt(at);
    cells[row + ENDING] = ending;
  }

  #classOf(leaf: string, anchor: string): number {
    const capitalised = isCapital(anchor, 0) ? CAPITALISED : 0;
    if (!this.#kindred) return capitalised;
    const whole = nounClass(leaf) || nounClass(anchor);
    const lastWord = whole ? 0 : anchor.lastIndexOf(' ') + 1;
    const found = lastWord ? nounClass(anchor, lastWord) : whole;
    return found | capitalised | (lastWord ? BY_LAST_WORD : 0) | (this.#kindred.has(found) ? KINDRED : 0);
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

  #folder(url: string, end: number): Folder {
    const name = url.slice(0, end);
    if (name === this.#lastName) return this.#last;
    let folder = this.#folders.get(name);
    if (!folder) {
      if (this.#folders.size >= MOST_REMEMBERED) this.#folders.clear();
      const path = folderOf(url, end);
      const runTogether = this.#ownWords.some((word) => path.toLowerCase().includes(word)) ? ASSOCIATED : 0;
      folder = { kinds: this.#index.kindsIn(path, true) | runTogether, sections: sectionsOf(url, end) };
      // A slice would keep its whole page alive.
      this.#folders.set(Buffer.from(name).toString(), folder);
    }
    this.#lastName = name;
    this.#last = folder;
    return folder;
  }
}

function commonClasses(terms: FocusTerm[]): Set<number> {
  const classes = terms.flatMap(({ kind, text }) => (kind & (COVERED | RELATED) && nounClass(text)) || []);
  const isCommon = (one: number): boolean =>
    classes.filter((other) => other === one).length >= KINDRED_SHARE * classes.length;
  return new Set([...new Set(classes)].filter(isCommon));
}
