import { join } from 'node:path';
import { messageOf, OntocrawlError } from '../errors.js';
import { Database } from '../store/database.js';
import { version } from '../version.js';
import { loadSegments, placesOf, Row, SegmentBuilder, type Wording } from './segment.js';

/** Another version may stem words or judge pages differently. */
const FORMAT = `1 ${version}`;

/** Is told of the pages that a search must index first. */
export type OnIndexing = (done: number, total: number) => void;

/** Opens the search's own database for as long as `use` takes. It holds nothing that cannot be made again. */
export async function withDatabase<T>(folder: string, use: (database: Database) => Promise<T>): Promise<T> {
  const path = join(folder, 'search-index');
  const database = await Database.open(path, false).catch((error: unknown) => {
    throw new OntocrawlError('storage', `${messageOf(error)}. Delete ${path}, and the next search builds it again.`);
  });
  try {
    if (database.getJson('!format') !== FORMAT) await reset(database);
    return await use(database);
  } finally {
    await database.close();
  }
}

/** The format goes first and comes back last, so a reset that is killed halfway is done again. */
async function reset(database: Database): Promise<void> {
  database.delete('!format');
  await database.commit();
  await database.clear();
  database.putJson('!format', FORMAT);
  await database.commit();
}

/**
 * Where each word stands in the pages that searches have needed so far. A segment is stored whole or not at all, and
 * never changes: a page with a new text goes into a new segment, and its old words are passed over.
 */
export class Postings {
  /** By page: words in its title and in its text. */
  readonly titleLengths: Int32Array;
  readonly textLengths: Int32Array;
  readonly #database: Database;
  readonly #editions: Int32Array;
  readonly #segments: Int32Array[] = [];
  /** By page: the segment that holds its present text, or -1. */
  readonly #homes: Int32Array;

  private constructor(database: Database, editions: Int32Array) {
    this.#database = database;
    this.#editions = editions;
    this.#homes = new Int32Array(editions.length).fill(-1);
    this.titleLengths = new Int32Array(editions.length);
    this.textLengths = new Int32Array(editions.length);
  }

  /** Starts afresh once most of what is stored is out of date, so that refreshes do not make it grow for ever. */
  static async load(database: Database, editions: Int32Array): Promise<Postings> {
    const postings = new Postings(database, editions);
    let stored = 0;
    for (const rows of await loadSegments(database)) {
      postings.#adopt(rows);
      stored += rows.length / Row.width;
    }
    if (stored <= 2 * postings.#homes.filter((home) => home >= 0).length) return postings;
    await reset(database);
    return new Postings(database, editions);
  }

  /** Indexes those of the pages that are new or changed. */
  async cover(pages: Int32Array, read: (page: number) => Wording, onIndexing?: OnIndexing): Promise<void> {
    const missing = pages.filter((page) => this.#homes[page] < 0);
    for (let done = 0; done < missing.length; ) {
      onIndexing?.(done, missing.length);
      const builder = new SegmentBuilder();
      while (done < missing.length && !builder.full) {
        const page = missing[done++];
        builder.add(page, this.#editions[page], read(page));
      }
      builder.save(this.#database, this.#segments.length);
      await this.#database.commit();
      this.#adopt(Int32Array.from(builder.rows));
    }
  }

  /** Reports each page that holds the words one after another, with how often its title and its text do. */
  find(keys: number[], found: (page: number, inTitle: number, inText: number) => void): void {
    this.#segments.forEach((rows, segment) => {
      const places = this.#phrasePlaces(segment, keys);
      for (let row = 0, at = 0; at < places.length; row += Row.width) {
        const first = at;
        while (at < places.length && places[at] < rows[row + Row.text]) at++;
        const inTitle = at - first;
        while (at < places.length && places[at] < rows[row + Row.end]) at++;
        const page = rows[row + Row.page];
        if (at > first && this.#homes[page] === segment) found(page, inTitle, at - first - inTitle);
      }
    });
  }

  #phrasePlaces(segment: number, keys: number[]): Int32Array {
    let starts = placesOf(this.#database, segment, keys[0]);
    for (let offset = 1; offset < keys.length && starts.length > 0; offset++) {
      const places = placesOf(this.#database, segment, keys[offset]);
      let count = 0;
      for (let index = 0, at = 0; index < starts.length; index++) {
        const wanted = starts[index] + offset;
        while (at < places.length && places[at] < wanted) at++;
        if (places[at] === wanted) starts[count++] = starts[index];
      }
      starts = starts.subarray(0, count);
    }
    return starts;
  }

  #adopt(rows: Int32Array): void {
    const segment = this.#segments.push(rows) - 1;
    for (let row = 0, start = 0; row < rows.length; start = rows[row + Row.end], row += Row.width) {
      const page = rows[row + Row.page];
      if (rows[row + Row.edition] !== this.#editions[page]) continue;
      this.#homes[page] = segment;
      this.titleLengths[page] = rows[row + Row.text] - start;
      this.textLengths[page] = rows[row + Row.end] - rows[row + Row.text];
    }
  }
}
