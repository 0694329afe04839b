import { bytesOf, type Database, intsOf, keyOf } from './database.js';

/** 32-bit words in a row. */
export const WIDTH = 16;
/** The words at the start of a row that the journal holds. */
const KEPT = 6;
const SHIFT = 8;
const ROWS = 1 << SHIFT;
/** Bytes of blocks written for each byte of journal, which bounds the journal by a share of the table. */
const CATCH_UP = 2;

/**
 * Fixed-width rows of numbers, in blocks that are read when first needed.
 *
 * The next commit stores the `KEPT` words of a `journal`ed row: a new one's in its block, an older one's in the journal.
 * Other changes are hints that a kill may set back: they reach the disk as a cursor goes round writing changed blocks.
 * After a full round, every journal entry from before that round is in its block and is deleted. Only the oldest
 * entries are ever deleted, so replaying the rest over the blocks leaves each row as it was last journaled.
 */
export class Table {
  readonly #database: Database;
  readonly #blocks: (Int32Array | undefined)[] = [];
  readonly #changed: boolean[] = [];
  readonly #journaled = new Set<number>();
  /** Rows in all, and rows at the last save. */
  #size = 0;
  #savedSize = 0;
  /** Words of each row that are in memory. */
  #held = WIDTH;
  #cursor = 0;
  #oldestEntry = 0;
  #roundEntry = 0;
  #nextEntry = 0;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Changing rows takes the `whole`. A table that is only read holds just the `KEPT` words of the blocks it has needed. */
  async load(size: number, whole: boolean): Promise<void> {
    this.#held = whole ? WIDTH : KEPT;
    this.#size = size;
    this.#savedSize = size;
    for (let row = 0; row < size; row += ROWS) {
      this.#blocks.push(undefined);
      this.#changed.push(false);
    }
    for await (const batch of whole ? this.#database.range('r') : []) {
      for (const [block, bytes] of batch) this.#blocks[block] = intsOf(bytes);
    }
    for await (const batch of this.#database.range('j')) {
      for (const [entry, bytes] of batch) {
        if (this.#nextEntry === 0) this.#oldestEntry = entry;
        this.#nextEntry = entry + 1;
        const words = intsOf(bytes);
        for (let at = 0; at < words.length; at += KEPT + 1) {
          for (let word = 0; word < KEPT; word++) this.set(words[at], word, words[at + 1 + word]);
        }
      }
    }
    this.#roundEntry = this.#nextEntry;
  }

  get(row: number, word: number): number {
    if (word >= this.#held) return this.#stored(row >> SHIFT)[(row & (ROWS - 1)) * WIDTH + word];
    const block = this.#blocks[row >> SHIFT] ?? this.#read(row >> SHIFT);
    return block[(row & (ROWS - 1)) * this.#held + word];
  }

  set(row: number, word: number, value: number): void {
    const block = this.#blocks[row >> SHIFT] ?? this.#read(row >> SHIFT);
    block[(row & (ROWS - 1)) * this.#held + word] = value;
    this.#changed[row >> SHIFT] = true;
  }

  journal(row: number): void {
    if (row < this.#savedSize) this.#journaled.add(row);
    else if (row >= this.#size) this.#size = row + 1;
  }

  /** Adds the journal to the next commit, and up to `extra` more blocks than keeping up with it takes. */
  save(extra: number): void {
    const quota = Math.ceil((this.#journaled.size * KEPT * CATCH_UP) / (ROWS * WIDTH)) + extra;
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
    const block = this.#blocks[number];
    if (!block || !this.#changed[number]) return false;
    this.#database.put(keyOf('r', number), bytesOf(block.slice()));
    this.#changed[number] = false;
    return true;
  }

  #saveJournal(): void {
    const words = new Int32Array(this.#journaled.size * (KEPT + 1));
    let at = 0;
    for (const row of this.#journaled) {
      words[at++] = row;
      for (let word = 0; word < KEPT; word++) words[at++] = this.get(row, word);
    }
    this.#database.put(keyOf('j', this.#nextEntry++), bytesOf(words));
    this.#journaled.clear();
  }

  #endRound(): void {
    while (this.#oldestEntry < this.#roundEntry) this.#database.delete(keyOf('j', this.#oldestEntry++));
    this.#roundEntry = this.#nextEntry;
    this.#cursor = 0;
  }

  #stored(number: number): Int32Array {
    const bytes = this.#database.get(keyOf('r', number));
    return bytes ? intsOf(bytes) : new Int32Array(ROWS * WIDTH);
  }

  #read(number: number): Int32Array {
    const [stored, held] = [this.#stored(number), this.#held];
    const block = new Int32Array(ROWS * held);
    for (let row = 0; row < ROWS; row++) {
      for (let word = 0; word < held; word++) block[row * held + word] = stored[row * WIDTH + word];
    }
    this.#blocks[number] = block;
    return block;
  }
}
