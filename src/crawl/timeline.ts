interface Request {
  /** The numbers of its URL and of the page that led to it. */
  id: number;
  parent: number;
  host: number;
  delay: number;
  elapsed: number;
}

/** How long a crawl would have taken by itself, worked out from its fetch times and delays. Times are in milliseconds. */
export class Timeline {
  elapsed = 0;
  readonly #perHost: number;
  /** When each thread is free again. */
  readonly #threads: number[];
  readonly #hosts = new Map<number, { lastStart: number; slots: number[] }>();
  readonly #ends = new Map<number, number>();

  constructor(threads: number, perHost: number) {
    this.#threads = new Array(threads).fill(0);
    this.#perHost = Math.min(threads, perHost);
  }

  add({ id, parent, host: number, delay, elapsed }: Request): void {
    const host = this.#hosts.get(number) ?? {
      lastStart: Number.NEGATIVE_INFINITY,
      slots: new Array(this.#perHost).fill(0),
    };
    const thread = earliest(this.#threads);
    const slot = earliest(host.slots);
    const known = Math.max(this.#ends.get(parent) ?? 0, this.#ends.get(id) ?? 0);
    const start = Math.max(known, this.#threads[thread], host.slots[slot], delay > 0 ? host.lastStart + delay : 0);
    const end = start + elapsed;
    host.lastStart = start;
    host.slots[slot] = end;
    // The wait for a host holds no thread.
    this.#threads[thread] += elapsed;
    this.#hosts.set(number, host);
    this.#ends.set(id, end);
    this.elapsed = Math.max(this.elapsed, end);
  }
}

function earliest(times: number[]): number {
  return times.indexOf(Math.min(...times));
}
