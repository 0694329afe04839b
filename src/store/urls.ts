import type { Database } from './database.js';
import { Fingerprints } from './fingerprints.js';
import { Series } from './series.js';
import { Table } from './table.js';

/** What has become of a URL. The store keeps a state's place in this list. */
const STATES = ['queued', 'dropped', 'too-deep', 'skipped', 'fetched', 'failed', 'redirected', 'listed'] as const;
export type State = (typeof STATES)[number];

export const Flag = {
  /** Its last visit fell short in a way that may pass, so `resume` tries again. */
  again: 1 << 3,
  sitemap: 1 << 4,
  /** Its domain is a node, in a crawl of roots only. */
  root: 1 << 5,
  /** Only pages that brought nothing new link to it. */
  doubted: 1 << 7,
} as const;

/** The depth of a URL that no counted path leads to yet. */
export const UNREACHED = 0x7fffff;

// A row's words. The first holds the state in 3 bits, the flags in 5 and the depth above them.
const [HEAD, REASON, HOST, PARENT, PRIORITY, PAGE] = [0, 1, 2, 3, 4, 5];
/** URLs in one stored value. */
const CHUNK = 16;

const float = new Float32Array(1);
const floatBits = new Int32Array(float.buffer);

export interface UrlCounts {
  size: number;
  states: Record<State, number>;
  /** Each reason in use, in the order of its number, with the state that it explains. */
  reasons: { state: State; reason: string; count: number }[];
}

/** Every URL that the crawl has met, numbered as it was found. Numbers are in memory; the text stays on disk. */
export class Urls {
  readonly fingerprints: Fingerprints;
  readonly counts: UrlCounts;
  /** The URLs themselves, `CHUNK` lines in a value. */
  readonly texts: Series;
  readonly #database: Database;
  readonly #table: Table;
  readonly #changedChunks = new Map<number, string[]>();
  /** URLs are often read in order. */
  #lastRead = { number: -1, chunk: [] as string[] };

  constructor(database: Database, texts: Database) {
    this.#database = database;
    this.fingerprints = new Fingerprints(database, 'f', true);
    const states = Object.fromEntries(STATES.map((state) => [state, 0])) as Record<State, number>;
    this.counts = database.getJson('!urls') ?? { size: 0, states, reasons: [] };
    this.texts = new Series(texts, Math.ceil(this.size / CHUNK));
    this.#table = new Table(database, this.size);
  }

  /** Needed before any row is read. Adding URLs takes the `whole`. */
  async load(whole: boolean): Promise<void> {
    await Promise.all([this.#table.load(whole), whole && this.fingerprints.load()]);
  }

  get size(): number {
    return this.counts.size;
  }

  /** A new URL is queued, unreached, and has no host yet. */
  add(url: string, high: number, low: number): number {
    const id = this.fingerprints.add(high, low);
    this.#table.add();
    this.counts.size++;
    this.counts.states.queued++;
    this.setUrl(id, url);
    this.setPath(id, UNREACHED, -1);
    this.setHost(id, -1);
    return id;
  }

  url(id: number): string {
    return this.#chunk(Math.floor(id / CHUNK))[id % CHUNK];
  }

  setUrl(id: number, url: string): void {
    const number = Math.floor(id / CHUNK);
    const chunk = this.#chunk(number);
    chunk[id % CHUNK] = url;
    this.#changedChunks.set(number, chunk);
  }

  state(id: number): State {
    return STATES[this.#table.get(id, HEAD) & 7];
  }

  reason(id: number): string | undefined {
    const number = this.#table.get(id, REASON) & 0xffff;
    return number === 0 ? undefined : this.counts.reasons[number - 1].reason;
  }

  setState(id: number, state: State, reason?: string): void {
    const { states, reasons } = this.counts;
    const word = this.#table.get(id, REASON);
    states[this.state(id)]--;
    states[state]++;
    if (word & 0xffff) reasons[(word & 0xffff) - 1].count--;
    let number = 0;
    if (reason !== undefined) {
      number = reasons.findIndex((known) => known.reason === reason && known.state === state) + 1;
      number ||= reasons.push({ state, reason, count: 0 });
      reasons[number - 1].count++;
    }
    this.#record(id, HEAD, (this.#table.get(id, HEAD) & ~7) | STATES.indexOf(state));
    this.#record(id, REASON, (word & ~0xffff) | number);
  }

  /** The redirects that were followed to come to it. */
  hops(id: number): number {
    return this.#table.get(id, REASON) >>> 16;
  }

  setHops(id: number, hops: number): void {
    this.#record(id, REASON, (this.#table.get(id, REASON) & 0xffff) | (hops << 16));
  }

  has(id: number, flag: number): boolean {
    return (this.#table.get(id, HEAD) & flag) !== 0;
  }

  setFlag(id: number, flag: number, on: boolean): void {
    const head = this.#table.get(id, HEAD);
    this.#record(id, HEAD, on ? head | flag : head & ~flag);
  }

  depth(id: number): number {
    return this.#table.get(id, HEAD) >> 8;
  }

  parent(id: number): number {
    return this.#table.get(id, PARENT);
  }

  setPath(id: number, depth: number, parent: number): void {
    this.#record(id, HEAD, (this.#table.get(id, HEAD) & 0xff) | (depth << 8));
    this.#record(id, PARENT, parent);
  }

  host(id: number): number {
    return this.#table.get(id, HOST);
  }

  setHost(id: number, host: number): void {
    this.#record(id, HOST, host);
  }

  /** The number of its stored page, or -1. */
  page(id: number): number {
    return this.#table.get(id, PAGE) - 1;
  }

  setPage(id: number, page: number): void {
    this.#record(id, PAGE, page + 1);
  }

  priority(id: number): number {
    floatBits[0] = this.rank(id) << 7;
    return float[0];
  }

  /** The priority's 24 bits, which hold about five digits. No priority is negative, so they sort as it does. */
  rank(id: number): number {
    return this.#table.get(id, PRIORITY);
  }

  setPriority(id: number, priority: number): void {
    float[0] = priority;
    this.#table.set(id, PRIORITY, floatBits[0] >> 7);
  }

  /** Adds all that must not be lost to the next commit, and up to `blocks` blocks of scores. */
  save(blocks: number): void {
    for (const [number, chunk] of this.#changedChunks) {
      this.texts.put(number, Buffer.from(chunk.join('\n')));
    }
    this.#changedChunks.clear();
    this.fingerprints.save();
    this.#table.save(blocks);
    this.#database.putJson('!urls', this.counts);
  }

  /** Whether the scores are saved too. */
  get saved(): boolean {
    return this.#table.saved;
  }

  #record(id: number, word: number, value: number): void {
    this.#table.set(id, word, value);
    this.#table.journal(id);
  }

  #chunk(number: number): string[] {
    const changed = this.#changedChunks.get(number);
    if (changed) return changed;
    if (this.#lastRead.number !== number) {
      this.#lastRead = { number, chunk: this.texts.get(number)?.toString().split('\n') ?? [] };
    }
    return this.#lastRead.chunk;
  }
}
