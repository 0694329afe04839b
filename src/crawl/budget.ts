import type { Stop, Tally } from '../corpus/progress.js';

interface Limits {
  maxPages: number;
  maxRelevant?: number;
}

/**
 * Keeps the budgets exact. A URL is charged when it is first leased and holds that charge through its retries. One
 * that turns out to be a redirect, or is refused, gets it back.
 */
export class Budget {
  readonly #limits: Limits;
  readonly #tally: () => Tally;
  readonly #charged = new Set<number>();
  #spent: number;

  constructor(limits: Limits, spent: number, tally: () => Tally) {
    this.#limits = limits;
    this.#spent = spent;
    this.#tally = tally;
  }

  /** Charged URLs that have not come to an end. */
  get open(): number {
    return this.#charged.size;
  }

  /** The budget that allows no further URL, if any. */
  get exhausted(): Stop | undefined {
    const { maxPages, maxRelevant } = this.#limits;
    if (maxPages && this.#spent >= maxPages) return 'max-pages';
    return maxRelevant && this.#tally().relevant + this.#charged.size >= maxRelevant ? 'max-relevant' : undefined;
  }

  get left(): number {
    return this.#limits.maxPages ? this.#limits.maxPages - this.#spent : Number.POSITIVE_INFINITY;
  }

  has(id: number): boolean {
    return this.#charged.has(id);
  }

  /** `paid`: an earlier run has counted it already. */
  charge(id: number, paid = false): void {
    if (!paid && !this.#charged.has(id)) this.#spent++;
    this.#charged.add(id);
  }

  keep(id: number): void {
    this.#charged.delete(id);
  }

  refund(id: number): void {
    if (this.#charged.delete(id)) this.#spent--;
  }
}
