import { release } from '../release.js';
import { bytesOf, type Database, intsOf, keyOf } from './database.js';

/** 32-bit words in a row. */
const WIDTH = 6;
const SHIFT = 8;
const ROWS = 1 << SHIFT;
/** Bytes of blocks written for each byte of journal, which bounds the journal by a share of the table. */
const CATCH_UP = 2;

/**
 * Rows of numbers, in blocks that are read when first needed.
 *
 * The next commit stores a new row in its block, and a `journal`ed one in the journal. Other changes are hints that a
 * kill may set back: they reach the disk as a cursor goes round writing changed blocks.
 * After a full round, every journal entry from before that round is in its block and is deleted. Only the oldest
 * entries are ever deleted, so replaying the rest over the blocks leaves each row as it was last journaled.
 */
export class Table {
  readonly #database: Database;
  readonly #blocks: (Int32Array | undefined)[];
  readonly #changed: boolean[];
  readonly #journaled = new Set<number>();
  /** Of blocks, for the last commit. */
  readonly #copies: Buffer[] = [];
  /** Rows in all, and rows at the last save. */
  #size: number;
  #savedSize: number;
  #cursor = 0;
  #oldestEntry = 0;
  #roundEntry = 0;
  #nextEntry = 0;

  constructor(database: Database, size: number) {
    this.#database = database;
    this.#size = size;
    this.#savedSize = size;
    this.#blocks = Array.from({ length: Math.ceil(size / ROWS) }, () => undefined);
    this.#changed = this.#blocks.map(() => false);
  }

  /** Replays the journal. With `whole`, it reads all blocks now, which is quicker than one at a time. */
  async load(whole: boolean): Promise<void> {
    for await (const batch of whole ? this.#database.range('r') : []) {
      for (const [block, bytes] of batch) this.#blocks[block] = intsOf(bytes);
    }
    for await (const batch of this.#database.range('j')) {
      for (const [entry, bytes] of batch) {
        if (this.#nextEntry === 0) this.#oldestEntry = entry;
        this.#nextEntry = entry + 1;
        const words = intsOf(bytes);
        for (let at = 0; at < words.length; at += WIDTH + 1) {
          for (let word = 0; word < WIDTH; word++) this.set(words[at], word, words[at + 1 + word]);
        }
      }
    }
    this.#roundEntry = this.#nextEntry;
  }

  /** Adds a row of zeros. */
  add(): void {
    const block = this.#size++ >> SHIFT;
    if (block === this.#blocks.length) this.#blocks.push(new Int32Array(ROWS * WIDTH));
    this.#changed[block] = true;
  }

  get(row: number, word: number): number {
    const block = this.#blocks[row >> SHIFT] ?? this.#read(row >> SHIFT);
    return block[(row & (ROWS - 1)) * WIDTH + word];
  }

  set(row: number, word: number, value: number): void {
    const block = this.#blocks[row >> SHIFT] ?? this.#read(row >> SHIFT);
    block[(row & (ROWS - 1)) * WIDTH + word] = value;
    this.#changed[row >> SHIFT] = true;
  }

  journal(row: number): void {
    if (row < this.#savedSize) this.#journaled.add(row);
  }

  /** Adds the journal to the next commit, and up to `extra` more blocks than keeping up with it takes. */
  save(extra: number): void {
    this.#copies.splice(0).forEach(release);
    const quota = Math.ceil((this.#journaled.size * CATCH_UP) / ROWS) + extra;
    if (this.#journaled.size > 0) this.#saveJournal();
    if (this.#size > this.#savedSize) {
      for (let block = this.#savedSize >> SHIFT; block * ROWS < this.#size; block++) this.#saveBlock(block);
      this.#savedSize = this.#size;
    }
    for (let written = 0, passed = 0; written < quota && passed <= 2 * this.#blocks.length; passed++) {
      if (this.#saveBlock(this.#cursor)) written++;
      if (++this.#cursor >= this.#blocks.length) this.#endRound();
    }
  }

  /** Whether nothing is left to save. */
  get saved(): boolean {
    return this.#oldestEntry === this.#nextEntry && !this.#changed.includes(true);
  }

  /** Returns whether it had changed. */
  #saveBlock(number: number): boolean {
    if (!this.#changed[number]) return false;
    const block = this.#blocks[number] ?? this.#read(number);
    const copy = bytesOf(block.slice());
    this.#database.put(keyOf('r', number), copy);
    this.#copies.push(copy);
    this.#changed[number] = false;
    return true;
  }

  #saveJournal(): void {
    const words = new Int32Array(this.#journaled.size * (WIDTH + 1));
    let at = 0;
    for (const row of this.#journaled) {
      words[at++] = row;
      for (let word = 0; word < WIDTH; word++) words[at++] = this.get(row, word);
    }
    this.#database.put(keyOf('j', this.#nextEntry++), bytesOf(words));
    this.#journaled.clear();
  }

  #endRound(): void {
    while (this.#oldestEntry < this.#roundEntry) this.#database.delete(keyOf('j', this.#oldestEntry++));
    this.#roundEntry = this.#nextEntry;
    this.#cursor = 0;
  }

  #read(number: number): Int32Array {
    const bytes = this.#database.get(keyOf('r', number));
    const block = bytes ? intsOf(bytes) : new Int32Array(ROWS * WIDTH);
    this.#blocks[number] = block;
    return block;
  }
}
