import { type Database, keyOf } from './database.js';

/** Changes to values that were committed before, in base64. */
export type Amendments = [number: number, value: string][];

/**
 * Values that are numbered as they come and seldom change, in a database of their own. There LevelDB leaves them where
 * they are. Among other keys it would write them a dozen times over, since reading at random sets off compactions.
 *
 * New values are written before the index's batch that counts them. A change to an older one travels in that batch,
 * and is made here afterwards, or again on opening. So a crash leaves the two in step.
 */
export class Series {
  size: number;
  readonly #database: Database;
  #sealedSize: number;
  #amended = new Map<number, Buffer>();
  #sealed = new Map<number, Buffer>();

  constructor(database: Database, size: number) {
    this.#database = database;
    this.size = size;
    this.#sealedSize = size;
  }

  get(number: number): Buffer | undefined {
    if (number >= this.size) return undefined;
    return this.#amended.get(number) ?? this.#sealed.get(number) ?? this.#database.get(keyOf('', number));
  }

  /** The number `size` adds a value. */
  put(number: number, value: Buffer): void {
    if (number < this.#sealedSize) this.#amended.set(number, value);
    else this.#database.put(keyOf('', number), value);
    this.size = Math.max(this.size, number + 1);
  }

  /** The committed values, in order and in batches. */
  range(from = 0): AsyncGenerator<[number, Buffer][]> {
    return this.#database.range('', from, this.#sealedSize);
  }

  /** Begins a commit, and gives what its batch in the index must hold. */
  seal(): Amendments {
    this.#sealedSize = this.size;
    this.#sealed = this.#amended;
    this.#amended = new Map();
    return Array.from(this.#sealed, ([number, value]) => [number, value.toString('base64')]);
  }

  write(): Promise<void> {
    return this.#database.commit();
  }

  /** Ends a commit, once the index holds these. */
  amend(amendments: Amendments): Promise<void> {
    this.#sealed.clear();
    return amend(this.#database, amendments);
  }
}

export async function amend(database: Database, amendments: Amendments): Promise<void> {
  for (const [number, value] of amendments) database.put(keyOf('', number), Buffer.from(value, 'base64'));
  if (amendments.length > 0) await database.commit();
}
