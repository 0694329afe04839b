import { hashOf } from '../text/hash.js';

const BUCKETS = 1 << 21;
const BUCKET_SIZE = 16;

/**
 * Remembers some 30 million paragraphs by 53 bits of hash, in 128 MB that the system hands over only as they are used.
 * A full bucket forgets the one that it met longest ago, so boilerplate is never forgotten.
 */
export class SeenParagraphs {
  readonly #hashes = new Uint32Array(BUCKETS * BUCKET_SIZE);

  has(paragraph: string): boolean {
    const [first, hash] = placeOf(paragraph);
    for (let at = first; at < first + BUCKET_SIZE; at++) {
      if (this.#hashes[at] !== hash) continue;
      this.#hashes.copyWithin(first + 1, first, at)[first] = hash;
      return true;
    }
    return false;
  }

  add(paragraph: string): void {
    const [first, hash] = placeOf(paragraph);
    this.#hashes.copyWithin(first + 1, first, first + BUCKET_SIZE - 1)[first] = hash;
  }
}

/** An empty slot holds 0, which is therefore no hash. */
function placeOf(paragraph: string): [first: number, hash: number] {
  return [(hashOf(paragraph) % BUCKETS) * BUCKET_SIZE, hashOf(paragraph, 0x2545f491) || 1];
}
