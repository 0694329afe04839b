import { Level } from 'level';
import { messageOf, OntocrawlError } from '../errors.js';

const DIGITS = 7;

/** A key that sorts by its number among those with the same prefix. */
export function keyOf(prefix: string, number: number): string {
  return prefix + number.toString(36).padStart(DIGITS, '0');
}

export function bytesOf(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

/** Reads stored bytes as 32-bit words, copying only where they are not aligned. */
export function intsOf(bytes: Uint8Array): Int32Array {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length / 4);
}

/** `null` deletes. */
type Changes = Map<string, Buffer | null>;

/**
 * One LevelDB. Writes gather in memory, where reads already see them, until `seal` closes them into a batch and `write`
 * stores it atomically. One batch is under way at a time.
 */
export class Database {
  readonly #level: Level<string, Buffer>;
  #open: Changes = new Map();
  #sealed: Changes = new Map();

  private constructor(level: Level<string, Buffer>) {
    this.#level = level;
  }

  static async open(path: string, compression: boolean, writeBufferSize = 4 << 20): Promise<Database> {
    // LevelDB maps its open files into memory, so few and small ones keep the process small.
    const options = {
      valueEncoding: 'buffer',
      compression,
      writeBufferSize,
      cacheSize: writeBufferSize / 2,
      maxOpenFiles: 74,
    };
    const level = new Level<string, Buffer>(path, options);
    try {
      await level.open();
    } catch (error) {
      const cause = (error as Error).cause ?? error;
      throw (cause as { code?: string }).code === 'LEVEL_LOCKED' ? inUse() : storageError(cause);
    }
    return new Database(level);
  }

  get(key: string): Buffer | undefined {
    let value = this.#open.get(key);
    if (value === undefined) value = this.#sealed.get(key);
    if (value !== undefined) return value ?? undefined;
    try {
      return this.#level.getSync(key);
    } catch (error) {
      throw storageError(error);
    }
  }

  getJson<T>(key: string): T | undefined {
    const value = this.get(key);
    return value && JSON.parse(value.toString());
  }

  /** The value must not change afterwards. */
  put(key: string, value: Buffer): void {
    this.#open.set(key, value);
  }

  putJson(key: string, value: unknown): void {
    this.put(key, Buffer.from(JSON.stringify(value)));
  }

  delete(key: string): void {
    this.#open.set(key, null);
  }

  /** The written entries under a prefix, from number `from` on and before `end`, in order and in batches. */
  async *range(prefix: string, from = 0, end?: number): AsyncGenerator<[number, Buffer][]> {
    const lt = end === undefined ? `${prefix}~` : keyOf(prefix, end);
    const range = { gte: keyOf(prefix, from), lt, highWaterMarkBytes: 1 << 20, fillCache: false };
    const iterator = this.#level.iterator(range);
    try {
      for (let batch = await iterator.nextv(1000); batch.length > 0; batch = await iterator.nextv(1000)) {
        yield batch.map(([key, value]) => [Number.parseInt(key.slice(prefix.length), 36), value]);
      }
    } catch (error) {
      throw storageError(error);
    } finally {
      await iterator.close();
    }
  }

  seal(): void {
    this.#sealed = this.#open;
    this.#open = new Map();
  }

  async write(): Promise<void> {
    if (this.#sealed.size === 0) return;
    const batch = this.#level.batch();
    for (const [key, value] of this.#sealed) {
      if (value) batch.put(key, value);
      else batch.del(key);
    }
    // Synced, since the system may otherwise put one database on the disk long before another that it refers to.
    await batch.write({ sync: true }).catch((error: unknown) => Promise.reject(storageError(error)));
    this.#sealed = new Map();
  }

  commit(): Promise<void> {
    this.seal();
    return this.write();
  }

  clear(): Promise<void> {
    return this.#level.clear();
  }

  close(): Promise<void> {
    return this.#level.close();
  }
}

export function inUse(): OntocrawlError {
  return new OntocrawlError('in-use', 'the folder is in use by another ontocrawl process');
}

export function storageError(cause: unknown): OntocrawlError {
  return new OntocrawlError('storage', `the store failed: ${messageOf(cause)}`, { cause });
}

export function required(bytes: Buffer | undefined): Buffer {
  if (!bytes) throw storageError('a page is missing from it');
  return bytes;
}
