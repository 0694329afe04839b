import type { Urls } from '../store/urls.js';
import type { Gate } from './gate.js';
import { Heap, Places } from './heap.js';

/** A link is worth waiting for when it is this many times better than the best that is ready, but only so long. */
const FAR_BETTER = 3;
const PATIENCE = 4000;

/** Priorities above a strategy's range, which are never scored again. */
export const PINNED = 2;

/**
 * What to fetch next: a heap of links for each host, and heaps of the hosts that have any.
 *
 * Such a host is `ready` until it is found at the top with a gate shut. Then it is `held`, and also `sleeping` if the
 * gate opens at a known time, or else among that gate's `waiting`. So a sleeping host costs a pop nothing.
 */
export class Frontier {
  size = 0;
  readonly #urls: Urls;
  readonly #gatesOf: (host: number) => Gate[];
  readonly #places = new Places();
  readonly #queues: (Heap | undefined)[] = [];
  readonly #ready = new Heap();
  /** By the negative of their time to wake. */
  readonly #sleeping = new Heap(new Places(), Float64Array);
  /** The held hosts that may still be worth waiting for, by their best link. */
  readonly #awaited = new Heap();
  readonly #held = new Map<number, { since: number; awaited: boolean }>();

  constructor(urls: Urls, gatesOf: (host: number) => Gate[]) {
    this.#urls = urls;
    this.#gatesOf = gatesOf;
  }

  has(id: number): boolean {
    return this.#places.get(id) >= 0;
  }

  /** Adds a link, or moves one whose priority or depth has changed. */
  put(id: number): void {
    const host = this.#urls.host(id);
    while (this.#queues.length <= host) this.#queues.push(undefined);
    this.#queues[host] ??= new Heap(this.#places);
    const queue = this.#queues[host];
    const wasBest = queue.top === id;
    if (!this.has(id)) this.size++;
    queue.put(id, this.#keyOf(id));
    if (wasBest || queue.top === id) this.#place(host);
  }

  remove(id: number): void {
    if (!this.has(id)) return;
    const host = this.#urls.host(id);
    const wasBest = this.#best(host) === id;
    this.#queues[host]?.remove(id);
    this.size--;
    if (wasBest) this.#place(host);
  }

  /** The best link that politeness allows now, or -1. It stays in the frontier. */
  peek(now: number): number {
    while (this.wakesAt <= now) this.#wake(this.#sleeping.top);
    for (let host = this.#ready.top; host >= 0; host = this.#ready.top) {
      const shut = this.#gatesOf(host).find((gate) => gate.opensAt > now);
      if (!shut) return this.#best(host);
      this.#hold(host, shut, now);
    }
    return -1;
  }

  /** The host whose best link is far better than `id` and can soon be fetched, or -1. */
  worthAwaiting(id: number, now: number): number {
    for (let host = this.#awaited.top; host >= 0; host = this.#awaited.top) {
      const priority = this.#urls.priority(this.#best(host));
      const held = this.#held.get(host);
      if (held && priority <= 1 && now - held.since < PATIENCE) {
        return priority > FAR_BETTER * this.#urls.priority(id) ? host : -1;
      }
      if (held) held.awaited = false;
      this.#awaited.remove(host);
    }
    return -1;
  }

  /** When the first sleeping host wakes. */
  get wakesAt(): number {
    return -this.#sleeping.topKey;
  }

  /** A request through this gate has started or ended. */
  reopen(gate: Gate): void {
    if (gate.waiting.size === 0) return;
    for (const host of gate.waiting) this.#wake(host);
    gate.waiting.clear();
  }

  queuedOn(host: number): number {
    return this.#queues[host]?.size ?? 0;
  }

  /** The best links, whether or not their hosts are ready. */
  head(count: number): number[] {
    const order = (a: number, b: number): number => this.#keyOf(b) - this.#keyOf(a) || a - b;
    const queues = this.#queues.filter((queue): queue is Heap => queue !== undefined && queue.top >= 0);
    const best = queues.sort((a, b) => order(a.top, b.top)).slice(0, count);
    // The best of a heap lie near its start.
    return best
      .flatMap((queue) => queue.first(count * 8))
      .sort(order)
      .slice(0, count);
  }

  #best(host: number): number {
    return this.#queues[host]?.top ?? -1;
  }

  /** By priority, then the shallowest. Of equals, a heap takes the link or the host that was found first. */
  #keyOf(id: number): number {
    return this.#urls.rank(id) * 64 - Math.min(this.#urls.depth(id), 63);
  }

  #place(host: number): void {
    const held = this.#held.get(host);
    const queue = this.#queues[host];
    if (!queue?.size) {
      for (const heap of [this.#ready, this.#awaited, this.#sleeping]) heap.remove(host);
      this.#held.delete(host);
    } else if (!held) this.#ready.put(host, queue.topKey);
    else if (held.awaited) this.#awaited.put(host, queue.topKey);
  }

  #hold(host: number, gate: Gate, now: number): void {
    const until = gate.opensAt;
    const timed = Number.isFinite(until);
    this.#ready.remove(host);
    this.#held.set(host, { since: now, awaited: !timed || until - now < PATIENCE });
    if (timed) this.#sleeping.put(host, -until);
    else gate.waiting.add(host);
    this.#place(host);
  }

  #wake(host: number): void {
    this.#sleeping.remove(host);
    this.#awaited.remove(host);
    this.#held.delete(host);
    this.#place(host);
  }
}
