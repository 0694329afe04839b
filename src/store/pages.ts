import { type Content, decodeContent } from './content.js';
import { bytesOf, type Database, intsOf, keyOf, required } from './database.js';
import { Packs } from './packs.js';
import { Series } from './series.js';
import type { Urls } from './urls.js';

/** Redirects in a row. */
export const MOST_HOPS = 12;

/** What a visit says of a page, beside its content and links. */
export interface PageFacts {
  title: string;
  lang: string;
  mediaType: string;
  /** A 64-bit hash of the title and main text; missing when there is no text. */
  digest?: [number, number];
  /** Hashes that a near copy likely shares; missing when the text is short. */
  sketch?: [least: number, greatest: number, opening: number];
  /** The fingerprint of another URL that the page calls canonical. */
  canonical?: [number, number];
  /** Characters of text. */
  length: number;
  /** Bytes of the body as received. */
  bytes: number;
  etag?: string;
  lastModified?: string;
  cut?: 'size' | 'time' | 'short';
  rendered?: boolean;
  noindex?: boolean;
  /** The score from the user's own judge. */
  judged?: number;
}

export interface PageRecord extends PageFacts {
  /** Its URL's number. */
  id: number;
  url: string;
  /** Milliseconds since 1970. */
  fetchedAt: number;
  /** The key of its content. */
  content: number;
  /** The number of the earlier page that has the same text, or nearly. */
  duplicateOf?: number;
  /** How many refreshes found it changed. */
  changes?: number;
  /** A refresh found that it is no longer there. */
  gone?: boolean;
  /** It needs a browser and had to do without. */
  unrendered?: boolean;
}

export interface StoredPage {
  /** Pages are numbered in the order they were first fetched. */
  number: number;
  record: PageRecord;
  /** What the judge reads. */
  reading: Uint8Array;
}

export interface OutLinks {
  /** URL numbers, distinct. */
  ids: Int32Array;
  /** How often the page holds each. */
  counts: Int32Array;
}

export interface PageDatabases {
  index: Database;
  documents: Database;
  pages: Database;
  links: Database;
}

/** Fetched pages: for each a small record, its out-links and its content. */
export class Pages {
  readonly contents: Packs;
  readonly records: Series;
  /** By page. Those of a redirect or a sitemap are in the index, by URL. */
  readonly outLinks: Series;
  readonly #index: Database;
  readonly #urls: Urls;

  constructor({ index, documents, pages, links }: PageDatabases, urls: Urls) {
    const counts = index.getJson<{ pages: number; packs: number }>('!pages') ?? { pages: 0, packs: 0 };
    this.contents = new Packs(documents, counts.packs);
    this.records = new Series(pages, counts.pages);
    this.outLinks = new Series(links, counts.pages);
    this.#index = index;
    this.#urls = urls;
  }

  get size(): number {
    return this.records.size;
  }

  get(number: number): StoredPage {
    return decode(number, required(this.records.get(number)));
  }

  /** A page with the number `size` is a new one. */
  put({ number, record, reading }: StoredPage): void {
    const json = JSON.stringify(record);
    const length = Buffer.byteLength(json);
    const bytes = Buffer.allocUnsafe(4 + length + reading.length);
    bytes.writeUInt32LE(length);
    bytes.write(json, 4);
    bytes.set(reading, 4 + length);
    this.records.put(number, bytes);
  }

  /** The committed pages, in order and in batches. */
  async *all(from = 0): AsyncGenerator<StoredPage[]> {
    for await (const batch of this.records.range(from)) yield batch.map(([number, bytes]) => decode(number, bytes));
  }

  content(record: PageRecord): Content {
    return decodeContent(this.contents.get(record.content));
  }

  /** A redirect has its target as its one link. */
  putLinks(id: number, { ids, counts }: OutLinks): void {
    const bytes = Buffer.concat([Int32Array.of(id), ids, counts].map(bytesOf));
    const page = this.#urls.page(id);
    if (page >= 0) this.outLinks.put(page, bytes);
    else this.#index.put(keyOf('l', id), bytes);
  }

  links(id: number): OutLinks {
    const page = this.#urls.page(id);
    return decodeLinks((page >= 0 ? this.outLinks.get(page) : this.#index.get(keyOf('l', id))) ?? new Uint8Array(4));
  }

  /** Where a URL's redirects end: the URL itself if it has none. */
  destination(id: number): number {
    let end = id;
    for (let hops = 0; hops < MOST_HOPS && this.#urls.state(end) === 'redirected'; hops++) end = this.links(end).ids[0];
    return end;
  }

  /** The committed out-links, each with the number of the URL that they are from, in batches. */
  async *allLinks(): AsyncGenerator<(OutLinks & { from: number })[]> {
    for await (const batch of this.outLinks.range()) yield batch.map(([, bytes]) => decodeLinks(bytes));
    for await (const batch of this.#index.range('l')) {
      // A URL that redirected once may have given a page since.
      yield batch.filter(([id]) => this.#urls.page(id) < 0).map(([, bytes]) => decodeLinks(bytes));
    }
  }

  save(): void {
    this.#index.putJson('!pages', { pages: this.size, packs: this.contents.count });
  }
}

function decode(number: number, bytes: Buffer): StoredPage {
  const end = 4 + bytes.readUInt32LE(0);
  return { number, record: JSON.parse(bytes.toString('utf8', 4, end)), reading: new Uint8Array(bytes.subarray(end)) };
}

function decodeLinks(bytes: Uint8Array): OutLinks & { from: number } {
  const words = intsOf(bytes);
  const half = (words.length + 1) / 2;
  return { from: words[0], ids: words.subarray(1, half), counts: words.subarray(half) };
}
