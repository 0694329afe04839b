import { closeSync, constants, ftruncateSync, openSync, readSync, writeSync } from 'node:fs';
import { storageError } from './database.js';

const SLOTS = 20;
const ROW_BYTES = 2 * SLOTS;
const SHIFT = 8;
const ROWS = 1 << SHIFT;
/** The notes on the first four million URLs stay in memory. */
const HELD_BLOCKS = 1 << 14;

/**
 * What the strategy has noted on each URL: a row of 16-bit numbers in one flat file.
 *
 * They are most of what a crawl knows of a link. So beyond the `HELD_BLOCKS`, and once they are saved, they are read and
 * written a row at a time, which the system's cache does in a microsecond or two. LevelDB would take twenty.
 */
export class Notes {
  readonly #path: string;
  #file: number | undefined;
  readonly #blocks: (Uint16Array | undefined)[] = [];
  readonly #changed: boolean[] = [];
  /** The block that the next new row goes into. Those from here on are in memory. */
  #firstNew: number;
  readonly #row = new Uint16Array(SLOTS);
  #rowId = -1;
  #rowChanged = false;

  constructor(path: string, size: number) {
    this.#path = path;
    this.#firstNew = size >> SHIFT;
  }

  /** Drops the rows past `size`, which a crash may have left. */
  trim(size: number): void {
    this.#use((file) => ftruncateSync(file, size * ROW_BYTES));
  }

  get(id: number, slot: number): number {
    const block = this.#blocks[id >> SHIFT] ?? this.#reach(id);
    return block ? block[(id & (ROWS - 1)) * SLOTS + slot] : this.#row[slot];
  }

  set(id: number, slot: number, value: number): void {
    if (!(slot >= 0 && slot < SLOTS)) throw new RangeError(`a link has no note ${slot}`);
    const block = this.#blocks[id >> SHIFT] ?? this.#reach(id);
    if (block) {
      block[(id & (ROWS - 1)) * SLOTS + slot] = value;
      this.#changed[id >> SHIFT] = true;
    } else {
      this.#row[slot] = value;
      this.#rowChanged = true;
    }
  }

  copy(from: number, to: number): void {
    for (let slot = 0; slot < SLOTS; slot++) this.set(to, slot, this.get(from, slot));
  }

  /** Writes the rows that are new, of `size` in all, and with `whole` every other that has changed. */
  save(size: number, whole: boolean): void {
    this.#putRowBack();
    for (let number = whole ? 0 : this.#firstNew; number * ROWS < size; number++) {
      const block = this.#blocks[number];
      if (block && this.#changed[number]) this.#write(block, number * ROWS);
      this.#changed[number] = false;
      if (number >= HELD_BLOCKS && number < size >> SHIFT) this.#blocks[number] = undefined;
    }
    this.#firstNew = size >> SHIFT;
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  /** Reads the URL's block, if that belongs in memory, or else its row. */
  #reach(id: number): Uint16Array | undefined {
    const number = id >> SHIFT;
    if (number < HELD_BLOCKS || number >= this.#firstNew) {
      const block = new Uint16Array(ROWS * SLOTS);
      this.#read(block, number * ROWS);
      while (this.#blocks.length <= number) this.#blocks.push(undefined);
      this.#blocks[number] = block;
      return block;
    }
    if (id !== this.#rowId) {
      this.#putRowBack();
      this.#read(this.#row.fill(0), id);
      this.#rowId = id;
    }
    return undefined;
  }

  #putRowBack(): void {
    if (this.#rowChanged) this.#write(this.#row, this.#rowId);
    this.#rowChanged = false;
  }

  #read(rows: Uint16Array, id: number): void {
    this.#use((file) => readSync(file, rows, 0, rows.byteLength, id * ROW_BYTES));
  }

  #write(rows: Uint16Array, id: number): void {
    this.#use((file) => {
      // A disk that fills up takes a part, and fails on the rest.
      for (let at = 0; at < rows.byteLength; )
        at += writeSync(file, rows, at, rows.byteLength - at, id * ROW_BYTES + at);
    });
  }

  #use(act: (file: number) => void): void {
    try {
      this.#file ??= openSync(this.#path, constants.O_RDWR | constants.O_CREAT);
      act(this.#file);
    } catch (error) {
      throw storageError(error);
    }
  }
}
