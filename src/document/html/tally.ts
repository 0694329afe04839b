import type { Passage, Stretch } from './layout.js';

/** Sums a measure of passages over any box in constant time. */
export class Tally {
  readonly #sums: number[] = [0];

  constructor(passages: Passage[], measure: (passage: Passage, index: number) => number) {
    let sum = 0;
    for (let index = 0; index < passages.length; index++) {
      sum += measure(passages[index], index);
      this.#sums.push(sum);
    }
  }

  of({ first, last }: Stretch): number {
    return this.#sums[last] - this.#sums[first];
  }
}

/** What a label, a date or a button can hold; prose is what a passage has beyond that. */
const LABEL_SIZE = 30;

export function isLinks({ size, linked }: Passage): boolean {
  return linked > size * 0.7 && size - linked < 2 * LABEL_SIZE;
}

export function proseOf(passage: Passage): number {
  const { size, linked, box } = passage;
  if (box.dropped || box.kind === 'heading' || isLinks(passage)) return 0;
  // A cell of data or a line of verse is short, but not worthless.
  return Math.max((size - linked) >> 3, size - linked - LABEL_SIZE);
}
