/** Replies this much slower than a host's best, in milliseconds and as a factor, mean that it is struggling. */
const SLOWER_BY = 200;
const SLOWER_TIMES = 2;
const LONGEST_SLOWDOWN = 30_000;
const ROUNDS_TO_WIDEN = 8;
/** One request may travel longer than the next, and the delay has to hold as the host sees it. */
const MARGIN = 1.02;

/** The politeness clock of one host, or of one address that several hosts share. Times are in milliseconds. */
export class Gate {
  /** From one request's start to the next. */
  readonly #delay: number;
  readonly #widest: number;
  /** Requests at once. It may be a fraction, while it grows back. */
  #width: number;
  crawlDelay = 0;
  pausedUntil = 0;
  /** The numbers of the hosts that wait for a request to start or end. */
  readonly waiting = new Set<number>();
  #lastStart: number;
  #active = 0;
  #unsent = 0;
  #fastest = Number.POSITIVE_INFINITY;
  #wasSlow = false;
  #slowdown = 0;

  constructor(delay: number, width: number, lastStart: number) {
    this.#delay = delay;
    this.#widest = width;
    this.#width = width;
    this.#lastStart = lastStart;
  }

  get delay(): number {
    return Math.max(this.#delay, this.crawlDelay) + this.#slowdown;
  }

  /**
   * When the next request may be leased; infinity until one under way starts or ends. A lease can wait in a queue, so
   * the delay is counted from when its request really left, and no other is given out before that is known.
   */
  get opensAt(): number {
    if (this.#active + 1 > this.#width || (this.#unsent > 0 && this.delay > 0)) return Number.POSITIVE_INFINITY;
    return Math.max(this.pausedUntil, this.#lastStart + this.delay * MARGIN);
  }

  enter(): void {
    this.#active++;
    this.#unsent++;
  }

  /** Once for each `enter`. */
  sent(at: number): void {
    this.#unsent--;
    this.#lastStart = Math.max(this.#lastStart, at);
  }

  leave(): void {
    this.#active--;
  }

  /** The host has said that it is overloaded: one request at a time, and then slowly more. */
  narrow(): void {
    this.#width = 1;
  }

  /** Two slow replies in a row lengthen the delay by twice the excess, and each quick one halves that again. */
  observe(latency: number): void {
    this.#width = Math.min(this.#widest, this.#width + 1 / (ROUNDS_TO_WIDEN * this.#width));
    this.#fastest = Math.min(this.#fastest, latency);
    const excess = latency - this.#fastest;
    const slow = excess > SLOWER_BY && latency > SLOWER_TIMES * this.#fastest;
    if (slow && this.#wasSlow) this.#slowdown = Math.min(LONGEST_SLOWDOWN, (2 * excess) / this.#width);
    else if (!slow) this.#slowdown = Math.floor(this.#slowdown / 2);
    // A host that stays slow is simply a slow host: its best creeps up to meet it.
    this.#fastest += excess / 50;
    this.#wasSlow = slow;
  }
}
