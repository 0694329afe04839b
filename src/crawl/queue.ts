import { Cursor } from '../corpus/link.js';
import { badInput } from '../errors.js';
import { type Frontier, PINNED } from '../frontier/frontier.js';
import type { Strategy } from '../relevance/strategy.js';
import type { Store } from '../store/store.js';
import type { Urls } from '../store/urls.js';

/**
 * Links scored again after each page, so that a buried link that became good surfaces. A model that has seen many pages
 * changes slowly, so after the first `EAGER_PAGES` the number falls.
 */
const [SWEEP, LEAST_SWEEP, EAGER_PAGES] = [256, 16, 600];
/** A score that has moved by less than this share of its odds leaves its link where it is. */
const TOLERANCE = 0.01;

/** The share of its score that a postponed link keeps. */
const POSTPONED = 0.01;

/** Links that go back into the frontier before the first lease of a resumed crawl, and then between leases. */
const AT_ONCE = 50_000;

/** The frontier as a strategy orders and prunes it. */
export class Queue {
  /** URLs that are being fetched or wait for a retry. They are out of the frontier but still stored as queued. */
  readonly leased = new Set<number>();
  /** Links with a lower number are left alone unless they are pinned. A refresh sets it. */
  floor = 0;
  readonly #urls: Urls;
  readonly #frontier: Frontier;
  readonly #strategy: Strategy;
  readonly #prunes: boolean;
  readonly #cursor: Cursor;
  readonly #postponed = new Set<number>();
  #swept = 0;
  /** The next link and the end of those that `defer` left out of the frontier. */
  #deferred = { next: 0, end: 0 };

  constructor(store: Store, frontier: Frontier, strategy: Strategy, prunes: boolean) {
    this.#urls = store.urls;
    this.#frontier = frontier;
    this.#strategy = strategy;
    this.#prunes = prunes;
    this.#cursor = new Cursor(store);
  }

  /** Puts a URL before all that the strategy ranks. */
  pin(id: number, priority = PINNED): void {
    this.#urls.setPriority(id, priority);
    if (!this.leased.has(id)) this.#frontier.put(id);
  }

  isPinned(id: number): boolean {
    return this.#urls.priority(id) > 1;
  }

  /** Gives a queued or dropped link the place that it now deserves. */
  rank(id: number): void {
    const queued = this.#frontier.has(id);
    if (!queued && (id < this.floor || this.leased.has(id))) return;
    if (!queued && this.#urls.state(id) === 'dropped') {
      if (this.#isHopeless(id)) return;
      this.#urls.setState(id, 'queued');
    }
    if (this.#rescore(id) || !queued) this.#frontier.put(id);
  }

  /** Sends a link to the back instead of fetching it, once, if the strategy is one that learns. Returns whether it did. */
  postpone(id: number): boolean {
    if (!this.#strategy.learn || this.isPinned(id) || this.#postponed.delete(id)) return false;
    this.#postponed.add(id);
    this.rank(id);
    return true;
  }

  /** Its depth has changed. */
  moved(id: number): void {
    if (this.#frontier.has(id)) this.#frontier.put(id);
  }

  /** The best link that may be fetched now, by the latest model, or -1. Hopeless ones are dropped on the way. */
  peek(now: number): number {
    // A strategy that draws random scores would never agree with itself.
    for (let rescored = 0; ; ) {
      const id = this.#frontier.peek(now);
      if (id < 0 || this.isPinned(id)) return id;
      if (rescored++ < this.#pace && this.#rescore(id)) this.#frontier.put(id);
      else if (!this.#isHopeless(id)) return id;
      else {
        this.#frontier.remove(id);
        this.#urls.setState(id, 'dropped');
      }
    }
  }

  /** Scores some waiting links again. A page that is off topic seldom raises any, so fewer are after one. */
  sweep(afterRelevant: boolean): void {
    if (this.#strategy.learn) this.#rankNext(afterRelevant ? this.#pace : this.#pace / 4);
  }

  sweepAll(): void {
    this.#rankNext(this.#urls.size);
  }

  #rankNext(most: number): void {
    const { size } = this.#urls;
    for (let passed = 0, scored = 0; scored < most && passed < Math.min(size, most * 8); passed++) {
      const id = this.#swept;
      this.#swept = (id + 1) % size;
      if (!this.#frontier.has(id) && this.#urls.state(id) !== 'dropped') continue;
      this.rank(id);
      scored++;
    }
  }

  /** Lets a large crawl resume at once. Returns the priority up to which queued links may be left to `catchUp`. */
  defer(): number {
    const urls = this.#urls;
    const share = AT_ONCE / urls.counts.states.queued;
    if (share >= 1) return -1;
    this.#deferred.end = urls.size;
    const sample = Float64Array.from({ length: 2000 }, (_, at) => urls.priority(Math.floor((at * urls.size) / 2000)));
    return Math.min(1, sample.sort()[Math.floor((1 - share) * sample.length)]);
  }

  /** Puts some deferred links into the frontier. Returns whether there were any left. */
  catchUp(): boolean {
    const { next, end } = this.#deferred;
    this.#deferred.next = Math.min(end, next + AT_ONCE);
    for (let id = next; id < this.#deferred.next; id++) {
      if (this.#urls.state(id) === 'queued' && !this.#frontier.has(id) && !this.leased.has(id)) this.#frontier.put(id);
    }
    return next < end;
  }

  get driedUp(): boolean {
    return this.#prunes && this.#strategy.driedUp?.() === true;
  }

  get #pace(): number {
    return Math.max(LEAST_SWEEP, Math.min(SWEEP, (SWEEP * EAGER_PAGES) / this.#urls.counts.states.fetched));
  }

  #rescore(id: number): boolean {
    const before = this.#urls.priority(id);
    if (before > 1) return false;
    const score = this.#strategy.score(this.#cursor.at(id));
    if ((score as unknown) instanceof Promise)
      throw badInput("a strategy's score(link) must return a number at once, so it cannot be async");
    const share = this.#postponed.size > 0 && this.#postponed.has(id) ? POSTPONED : 1;
    const priority = score > 0 ? share * Math.min(1, score) : 0;
    if (Math.abs(priority - before) <= TOLERANCE * before * (1 - before)) return false;
    this.#urls.setPriority(id, priority);
    return this.#urls.priority(id) !== before;
  }

  #isHopeless(id: number): boolean {
    return this.#prunes && this.#strategy.hopeless?.(this.#cursor.at(id)) === true;
  }
}
