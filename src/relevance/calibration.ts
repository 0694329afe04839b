import { K } from './weights.js';

// What is averaged: the vocabulary's view of a page, its density of terms, and its evidence of the knowledge path.
export const VIEW = 1;
export const DENSITY = 2;
export const TRAIL = 3;
const WIDTH = 4;
export const ON_TOPIC = 0;
export const OFF_TOPIC = WIDTH;

/** What this crawl's clear cases look like, on topic and off, so that a page can be measured against them. */
export class Calibration {
  /** For each side: the weight of its pages, then their weighted sums. */
  readonly sums = new Float32Array(2 * WIDTH);

  /** `measures` are in the order above. Unless `exact`, older pages fade, since the vocabulary has moved on. */
  add(label: number, measures: number[], exact = false): void {
    for (const side of [ON_TOPIC, OFF_TOPIC]) {
      const weight = (side === ON_TOPIC ? label : 1 - label) ** 2;
      const kept = exact ? 1 : 1 - K.fade * weight;
      for (let i = 0; i < WIDTH; i++)
        this.sums[side + i] = kept * this.sums[side + i] + weight * (measures[i - 1] ?? 1);
    }
  }

  /** A side's mean, which starts at `guess`, as if `pages` such pages had been seen. */
  mean(side: number, measure: number, guess = 0, pages = 0.01): number {
    return (this.sums[side + measure] + guess * pages) / (this.sums[side] + pages);
  }

  /** From 0 to 1: whether enough of both sides has been seen to tell them apart. */
  get trust(): number {
    const enough = (side: number): number => this.sums[side] / (this.sums[side] + K.trust);
    return enough(ON_TOPIC) * enough(OFF_TOPIC);
  }
}
