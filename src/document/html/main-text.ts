import type { Box, Layout, Passage } from './layout.js';
import { Role } from './roles.js';

/** Sums a measure of passages over any box in constant time. */
class Tally {
  readonly #sums: number[] = [0];

  constructor(passages: Passage[], measure: (passage: Passage) => number) {
    let sum = 0;
    for (const passage of passages) {
      sum += measure(passage);
      this.#sums.push(sum);
    }
  }

  of({ first, last }: Box): number {
    return this.#sums[last] - this.#sums[first];
  }
}

function proseOf({ size, linked, box }: Passage): number {
  return box.kind === 'heading' || linked > size * 0.6 ? 0 : Math.max(0, size - linked - 30);
}

/** Marks which of a page's passages are its own text. */
export function chooseMainText({ passages, boxes }: Layout): boolean[] {
  const prose = new Tally(passages, proseOf);
  const all = prose.of(boxes[0]);
  for (const box of boxes) {
    const isFurniture = box.role >= Role.Trimming && box.role <= Role.Aside && prose.of(box) <= all * 0.6;
    box.dropped = box.parent?.dropped || box.role === Role.Hidden || isFurniture;
  }
  return passages.map(({ box }) => !box.dropped);
}
