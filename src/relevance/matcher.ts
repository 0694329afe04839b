import { stemmingLanguage } from '../text/stem.js';
import { LanguageHints } from './link-language.js';
import { LinkReader, type NamedLink } from './link-reader.js';
import {
  cellsOf,
  encodePage,
  type Hit,
  IN_FOLDER,
  IN_LEAD,
  IN_OPENING,
  IN_TITLE,
  LINK_CELLS,
  PLACE_KINDS,
  PROSE_HIT,
  READ,
} from './reading.js';
import type { Focus, Reading } from './strategy.js';
import { COVERED, type FocusTerm, RELATED, TermIndex, termsOf } from './terms.js';
import { folderOf, leafOf, leafStart } from './url-parts.js';

interface PageLink extends NamedLink {
  /** Where it first stands in the text, or -1. */
  at: number;
}

interface PageToRead {
  url: string;
  title: string;
  text: string;
  /** ISO 639-1, or 'und'. */
  lang: string;
  links: PageLink[];
}

export interface Matcher {
  read(page: PageToRead): Reading;
}

/** In words. */
const OPENING = 25;
const LEAD = 120;
/** A link's surroundings. In lists and tables, what describes it comes after it. */
const NEAR_BEFORE = 8;
const NEAR_AFTER = 16;
const LONGEST_TITLE = 300;
/** What a hit in a link's text loses: it says what another page is about, above all in a list of links. */
const INLINE = 1;
const LISTED = 2;
const MOST_WORDS = 300;
const MOST_HITS = 80;

/** Finds a focus's terms in pages and their links. It learns nothing, so any thread or machine gives the same result. */
export function createMatcher(focus: Focus): Matcher {
  if (!focus.topic && focus.languages.length === 0) {
    return { read: () => ({ page: new Uint8Array(0), links: new Uint32Array(0) }) };
  }
  const terms = termsOf(focus);
  const hints = focus.languages.length > 0 ? new LanguageHints(focus.languages) : undefined;
  const readers = new Map<string, TermReader>();
  return {
    read(page: PageToRead): Reading {
      const lang = stemmingLanguage(page.lang);
      const reader = readers.get(lang) ?? new TermReader(terms, lang, hints);
      readers.set(lang, reader);
      return reader.read(page);
    },
  };
}

/** Reads the pages of one language. */
class TermReader {
  readonly #terms: FocusTerm[];
  readonly #index: TermIndex;
  readonly #links: LinkReader;
  readonly #hits = new Map<number, Hit>();
  readonly #words = new Uint16Array(MOST_WORDS);
  #wordCount = 0;
  /** By bucket: 1 if it is among the words, or is none. */
  readonly #held = new Uint8Array(0x10000).fill(1, 0, 1);
  /** By word: whether it is in a link, and how many topic terms come before it. */
  readonly #inLink = new Uint8Array(READ);
  readonly #before = new Uint16Array(READ + 1);

  constructor(terms: FocusTerm[], lang: string, hints?: LanguageHints) {
    this.#terms = terms;
    this.#index = new TermIndex(terms, lang);
    this.#links = new LinkReader(this.#index, terms, hints);
  }

  read(page: PageToRead): Reading {
    const links = new Uint32Array((page.links.length * LINK_CELLS) / 2);
    const cells = cellsOf(links);
    for (let i = 0; i < page.links.length; i++) this.#links.read(page.links[i], cells, i * LINK_CELLS);
    return { page: this.#terms.length > 0 ? this.#readText(page, cells) : new Uint8Array(0), links };
  }

  #readText({ url, title, text, links }: PageToRead, cells: Uint16Array): Uint8Array {
    const { scanner } = this.#index;
    this.#hits.clear();
    this.#wordCount = 0;
    const leaf = leafStart(url);
    this.#readName(folderOf(url, leaf), IN_FOLDER, true);
    this.#readName(leafOf(url, leaf), IN_TITLE, true);
    this.#readName(title.slice(0, LONGEST_TITLE), IN_TITLE, false);
    this.#collectWords();

    scanner.scan(text, false, Math.min(text.length, READ));
    this.#collectWords();
    const places = links.map(({ at }) => (at < 0 ? scanner.count : scanner.wordAt(at)));
    const linked = this.#markLinks(text, links, places);
    this.#readBody(text);
    places.forEach((word, i) => {
      if (word === scanner.count) return;
      const [from, to] = [Math.max(0, word - NEAR_BEFORE), Math.min(scanner.count, word + NEAR_AFTER)];
      cells[i * LINK_CELLS + PLACE_KINDS] |= (this.#before[to] - this.#before[from]) << 8;
    });

    const words = this.#words.subarray(0, this.#wordCount);
    for (let at = 0; at < words.length; at++) this.#held[words[at]] = 0;
    const hits = [...this.#hits.values()];
    if (hits.length > MOST_HITS)
      hits.sort((a, b) => (b.zones % 4) - (a.zones % 4) || b.count - a.count).length = MOST_HITS;
    // A Chinese word is about two characters.
    return encodePage({
      length: scanner.count - (scanner.characters >> 1),
      linked: linked - (((linked * scanner.characters) / (scanner.count || 1)) >> 1),
      hits,
      words,
    });
  }

  #hit(term: number): Hit {
    let hit = this.#hits.get(term);
    if (!hit) {
      hit = { term, count: 0, zones: 0 };
      this.#hits.set(term, hit);
    }
    return hit;
  }

  #readName(name: string, zone: number, camelCase: boolean): void {
    const index = this.#index;
    index.scanner.scan(name, camelCase);
    for (let at = 0; at < index.scanner.count; at++) {
      const term = index.termAt(at, name);
      if (term < 0) continue;
      this.#hit(term).zones |= zone;
      at = index.end - 1;
    }
  }

  #readBody(text: string): void {
    const index = this.#index;
    const { count } = index.scanner;
    let covered = 0;
    for (let at = 0, free = 0; at < count; at++) {
      this.#before[at] = covered;
      const term = at < free ? -1 : index.termAt(at, text);
      if (term < 0) continue;
      free = index.end;
      const hit = this.#hit(term);
      hit.count += PROSE_HIT - this.#inLink[at];
      if (at < LEAD && this.#inLink[at] !== LISTED) hit.zones |= at < OPENING ? IN_OPENING | IN_LEAD : IN_LEAD;
      if (this.#terms[term].kind & (COVERED | RELATED)) covered++;
    }
    this.#before[count] = covered;
  }

  #collectWords(): void {
    const { scanner } = this.#index;
    const held = this.#held;
    let count = this.#wordCount;
    for (let at = 0; at < scanner.count && count < MOST_WORDS; at++) {
      const bucket = scanner.bucket(at);
      this.#words[count] = bucket;
      count += 1 - held[bucket];
      held[bucket] = 1;
    }
    this.#wordCount = count;
  }

  /** Marks the scanned words that are in links, given each link's first. Returns how many there are. */
  #markLinks(text: string, links: PageLink[], places: number[]): number {
    const { starts, count } = this.#index.scanner;
    this.#inLink.fill(0, 0, count);
    let linked = 0;
    links.forEach(({ at, anchor }, i) => {
      for (let word = places[i]; word < count && starts[word] < at + anchor.length && !this.#inLink[word]; word++) {
        this.#inLink[word] = at === 0 || '\n\t'.includes(text[at - 1]) ? LISTED : INLINE;
        linked++;
      }
    });
    return linked;
  }
}
