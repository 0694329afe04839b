// The layout of a `Reading`. A page's part is stored, so its layout is part of the store's format.

/** A page shows what it is about within this many characters. */
export const READ = 3000;

// Where on a page a term stands, besides the body.
/** In its title, or its URL's last segment. */
export const IN_TITLE = 1;
/** In the rest of its URL. */
export const IN_FOLDER = 2;
export const IN_LEAD = 4;
export const IN_OPENING = 8;

/** A hit in prose counts this much, and one in a link's text less. */
export const PROSE_HIT = 3;

export interface Hit {
  /** Its place in `termsOf(focus)`. */
  term: number;
  /** `PROSE_HIT` for each time that it stands in prose. */
  count: number;
  zones: number;
}

export interface PageEvidence {
  /** How many words were read, and how many of them are in links. */
  length: number;
  linked: number;
  hits: Hit[];
  /** The vocabulary buckets of the page's first words, each once, in their order. */
  words: Uint16Array;
}

const HEADER = 3;

export function encodePage({ length, linked, hits, words }: PageEvidence): Uint8Array {
  const packed = new Uint16Array(HEADER + 2 * hits.length + words.length);
  packed.set([length, linked, hits.length]);
  hits.forEach(({ term, count, zones }, i) => {
    packed[HEADER + 2 * i] = term;
    packed[HEADER + 2 * i + 1] = (Math.min(count, 1023) << 6) | (zones << 2) | (term >> 16);
  });
  packed.set(words, HEADER + 2 * hits.length);
  return new Uint8Array(packed.buffer);
}

export function decodePage(page: Uint8Array): PageEvidence {
  const aligned = page.byteOffset % 2 === 0 ? page : new Uint8Array(page);
  const packed = new Uint16Array(aligned.buffer, aligned.byteOffset, aligned.length >> 1);
  const { 0: length = 0, 1: linked = 0, 2: count = 0 } = packed;
  const hits: Hit[] = [];
  for (let at = HEADER; hits.length < count; at += 2) {
    const rest = packed[at + 1];
    hits.push({ term: packed[at] | ((rest & 3) << 16), count: rest >> 6, zones: (rest >> 2) & 15 });
  }
  return { length, linked, hits, words: packed.subarray(HEADER + 2 * count) };
}

// A link is a row of 16-bit cells.
/** The kinds of term in the anchor, and in the high byte those in the URL's last segment. */
export const NAME_KINDS = 0;
/** The kinds of term in the rest of the URL, and in the high byte the number of topic terms near the link. */
export const PLACE_KINDS = 1;
/** The class of thing that it names. */
export const NOUN_CLASS = 2;
/** What the link says of its target's language. */
export const LANGUAGE = 3;
/** Hashes of the ever narrower sections that it leads into. */
export const SECTIONS = 4;
export const SECTION_COUNT = 3;
/** Vocabulary buckets of the URL's last segment and the anchor, then zeros. */
export const WORDS = 7;
export const WORD_COUNT = 5;
/** A hash of its name's last letters: -itis, -saurus. */
export const ENDING = 12;
/** Even, since rows travel as 32-bit words. */
export const LINK_CELLS = 14;

// The bits of a name's class. The lowest five are WordNet's.
export const CAPITALISED = 32;
/** Only its last word is known to WordNet. */
export const BY_LAST_WORD = 64;
/** Many of the topic's own words are of this class. */
export const KINDRED = 128;

export const cellsOf = (links: Uint32Array): Uint16Array =>
  new Uint16Array(links.buffer, links.byteOffset, links.length * 2);
