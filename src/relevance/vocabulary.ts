const BUCKETS = 0x10000;
/** A word is taken to have been seen on this many average pages, so that a rare one says little. */
const SMOOTHING = 2;

/** How much likelier each word is on the topic's pages than on others. A page counts for both, by its score. */
export class Vocabulary {
  /** By bucket, the weight of the pages that hold it: on topic, then off. Bucket 0 stands for every page. */
  readonly table = new Float32Array(2 * BUCKETS);

  get on(): number {
    return this.table[0];
  }

  get off(): number {
    return this.table[1];
  }

  add(words: Uint16Array, on: number, off: number): void {
    const { table } = this;
    table[0] += on;
    table[1] += off;
    for (let i = 0; i < words.length; i++) {
      table[2 * words[i]] += on;
      table[2 * words[i] + 1] += off;
    }
  }

  /** The word's log-odds. `ownOn` and `ownOff` leave out a page that was added, so that it cannot vouch for itself. */
  oddsOf(bucket: number, ownOn = 0, ownOff = 0): number {
    const { table } = this;
    const share = (table[0] + 1) / (table[0] + table[1] + 2);
    const on = Math.max(0, table[2 * bucket] - ownOn) / share;
    const off = Math.max(0, table[2 * bucket + 1] - ownOff) / (1 - share);
    const prior = SMOOTHING;
    return Math.log((on + prior) / (off + prior));
  }

  /** The mean log-odds of a page's words, the early ones counting most. */
  viewOf(words: Uint16Array, ownOn: number, ownOff: number): number {
    let sum = 0;
    let weights = 0.1;
    for (let i = 0; i < words.length; i++) {
      const weight = 1 / (1 + i / 50);
      sum += weight * this.oddsOf(words[i], ownOn, ownOff);
      weights += weight;
    }
    return sum / weights;
  }
}
