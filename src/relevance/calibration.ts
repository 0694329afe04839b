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
  view: number;
  density: number;
  /** Whether it holds one of the ontology's own terms. */
  named: boolean;
}

/** What this crawl's clear cases look like, on topic and off, so that a page can be measured against them. */
export class Calibration {
  /** For each side: the weight of its pages, then their weighted sums. */
  readonly sums = new Float32Array(2 * WIDTH);

  /** Unless `exact`, older pages fade, since the vocabulary has moved on. */
  add({ label, view, density, named }: Case, exact = false): void {
    // Faint hints from WordNet alone must not add up to a topic where there is none.
    const sides = [
      [ON_TOPIC, named || label > 0.5 ? label : 0],
      [OFF_TOPIC, 1 - label],
    ];
    for (const [side, share] of sides) {
      // Cubed, so that a long run of doubtful pages does not outweigh the clear ones.
      const weight = share ** 3;
      const kept = exact ? 1 : 1 - weight / MEMORY;
      [1, view, density].forEach((value, i) => {
        this.sums[side + i] = kept * this.sums[side + i] + weight * value;
      });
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
