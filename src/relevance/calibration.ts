// What is averaged: the vocabulary's view of a page, and its density of terms.
export const VIEW = 1;
export const DENSITY = 2;
const WIDTH = 3;
export const ON_TOPIC = 0;
export const OFF_TOPIC = WIDTH;

/** In pages of each side. */
const MEMORY = 50;
const ENOUGH = 3;

export interface Case {
  label: number;
  density: number;
  /** Whether it holds one of the ontology's own terms. */
  named: boolean;
}

/** What this crawl's clear cases look like, on topic and off, so that a page can be measured against them. */
export class Calibration {
  /** For each side: the weight of its pages, then their weighted sums. */
  readonly sums = new Float32Array(2 * WIDTH);

  /** Unless `exact`, older pages fade, since the vocabulary has moved on. */
  add({ label, density, named }: Case, view: number, exact = false): void {
    const { sums } = this;
    for (const side of [ON_TOPIC, OFF_TOPIC]) {
      // Faint hints from WordNet alone must not add up to a topic where there is none.
      const share = side === OFF_TOPIC ? 1 - label : named || label > 0.5 ? label : 0;
      // Cubed, so that a long run of doubtful pages does not outweigh the clear ones.
      const weight = share ** 3;
      const kept = exact ? 1 : 1 - weight / MEMORY;
      sums[side] = kept * sums[side] + weight;
      sums[side + VIEW] = kept * sums[side + VIEW] + weight * view;
      sums[side + DENSITY] = kept * sums[side + DENSITY] + weight * density;
    }
  }

  /** A side's mean, which starts at `guess`, as if `pages` such pages had been seen. */
  mean(side: number, measure: number, guess = 0, pages = 0.01): number {
    return (this.sums[side + measure] + guess * pages) / (this.sums[side] + pages);
  }

  /** From 0 to 1: whether enough of both sides has been seen to tell them apart. */
  get trust(): number {
    const enough = (side: number): number => this.sums[side] / (this.sums[side] + ENOUGH);
    return enough(ON_TOPIC) * enough(OFF_TOPIC);
  }
}
