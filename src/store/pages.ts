import { type Content, decodeContent } from './content.js';
import { bytesOf, type Database, intsOf, keyOf, required } from './database.js';
import { Packs } from './packs.js';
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

/** Fetched pages: a small record and the out-links in the index, the content in a database of its own. */
export class Pages {
  readonly contents: Packs;
  readonly #index: Database;
  #size: number;

  constructor(index: Database, documents: Database) {
    const { pages = 0, packs = 0 } = index.getJson<{ pages: number; packs: number }>('!pages') ?? {};
    this.contents = new Packs(documents, packs);
    this.#index = index;
    this.#size = pages;
  }

  get size(): number {
    return this.#size;
  }

  get(number: number): StoredPage {
    return decode(number, required(this.#index.get(keyOf('p', number))));
  }

  /** A page with the number `size` is a new one. */
  put({ number, record, reading }: StoredPage): void {
    const json = JSON.stringify(record);
    const length = Buffer.byteLength(json);
    const bytes = Buffer.allocUnsafe(4 + length + reading.length);
    bytes.writeUInt32LE(length);
    bytes.write(json, 4);
    bytes.set(reading, 4 + length);
    this.#index.put(keyOf('p', number), bytes);
    this.#size = Math.max(this.#size, number + 1);
  }

  /** The committed pages, in order and in batches. */
  async *all(from = 0): AsyncGenerator<StoredPage[]> {
    for await (const batch of this.#index.range('p', from)) yield batch.map(([number, bytes]) => decode(number, bytes));
  }

  content(record: PageRecord): Content {
    return decodeContent(this.contents.get(record.content));
  }

  /** A redirect has its target as its one link. */
  putLinks(id: number, { ids, counts }: OutLinks): void {
    this.#index.put(keyOf('l', id), Buffer.concat([bytesOf(ids), bytesOf(counts)]));
  }

  links(id: number): OutLinks {
    return decodeLinks(this.#index.get(keyOf('l', id)) ?? new Uint8Array());
  }

  /** Where a URL's redirects end: the URL itself if it has none. */
  destination(id: number, urls: Urls): number {
    let end = id;
    for (let hops = 0; hops < MOST_HOPS && urls.state(end) === 'redirected'; hops++) end = this.links(end).ids[0];
    return end;
  }

  /** The committed out-links by URL number, in order and in batches. */
  async *allLinks(): AsyncGenerator<[id: number, links: OutLinks][]> {
    for await (const batch of this.#index.range('l')) yield batch.map(([id, bytes]) => [id, decodeLinks(bytes)]);
  }

  save(): void {
    this.#index.putJson('!pages', { pages: this.#size, packs: this.contents.count });
  }
}

function decode(number: number, bytes: Buffer): StoredPage {
  const end = 4 + bytes.readUInt32LE(0);
  return { number, record: JSON.parse(bytes.toString('utf8', 4, end)), reading: new Uint8Array(bytes.subarray(end)) };
}

function decodeLinks(bytes: Uint8Array): OutLinks {
  const words = intsOf(bytes);
  return { ids: words.subarray(0, words.length / 2), counts: words.subarray(words.length / 2) };
}
