import { ln } from './logistic.js';

const BUCKETS = 0x10000;
/** A word is taken to have been seen on this many average pages, so that a rare one says little. */
const SMOOTHING = 2;
/** A page's word in this place counts half as much as its first. */
const HALF_WEIGHT = 100;

/** Has no branch, which the processor would guess wrong at every other word. */
const atLeastZero = (value: number): number => (value + Math.abs(value)) / 2;

/** How much likelier each word is on the topic's pages than on others. A page counts for both, by its label. */
export class Vocabulary {
  /** By bucket, the weight of the pages that hold it: on topic, then off. Bucket 0 stands for every page. */
  readonly table = new Float32Array(2 * BUCKETS);

  /** The share of pages that are on topic. */
  get share(): number {
    return (this.table[0] + 1) / (this.table[0] + this.table[1] + 2);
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

  /** The word's log-odds. `ownOn` and `ownOff` leave out a page that was added. */
  oddsOf(bucket: number, share = this.share, ownOn = 0, ownOff = 0): number {
    // Each side's count over that side's share of pages, in a form that needs one division.
    const prior = SMOOTHING * share * (1 - share);
    const on = (this.table[2 * bucket] - ownOn) * (1 - share);
    const off = (this.table[2 * bucket + 1] - ownOff) * share;
    return ln((atLeastZero(on) + prior) / (atLeastZero(off) + prior));
  }

  /** The mean log-odds of a page's words, the early ones counting most. With its `label`, it cannot vouch for itself. */
  viewOf(words: Uint16Array, label?: number): number {
    const { share } = this;
    const ownOn = label ?? 0;
    const ownOff = 1 - (label ?? 1);
    let sum = 0;
    let weights = 0.1;
    for (let i = 0; i < words.length; i++) {
      const weight = HALF_WEIGHT / (HALF_WEIGHT + i);
      sum += weight * this.oddsOf(words[i], share, ownOn, ownOff);
      weights += weight;
    }
    return sum / weights;
  }
}
