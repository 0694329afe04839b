import { setImmediate } from 'node:timers/promises';
import type { Stop } from '../corpus/progress.js';
import { settle } from '../corpus/settle.js';
import { postStatus, type Status, statusOf } from '../corpus/status.js';
import { LONGEST_WAIT } from '../frontier/retry.js';
import { DEFAULT_THREADS } from '../settings/options.js';
import { now } from './clock.js';
import { Committer } from './committer.js';
import { Courier } from './courier.js';
import { Dispatcher } from './dispatcher.js';
import type { Parts } from './parts.js';
import { reconsiderScope } from './restore.js';
import { Retries } from './retries.js';

const TICK = 250;
/** An interrupted crawl with more pages than this is not judged anew, so that it stops at once. */
const QUICK_TO_SETTLE = 20_000;

export interface Control {
  signal?: AbortSignal;
  onProgress?(status: Status): void;
}

/** The crawl's loop: take outcomes in, commit, hand stored pages over, lease more, sleep. */
export class Coordinator {
  readonly #parts: Parts;
  readonly #control: Control;
  readonly #courier: Courier;
  readonly #retries: Retries;
  readonly #dispatcher: Dispatcher;
  readonly #committer: Committer;
  readonly #deadline: number;
  #woken = false;
  #onWake: (() => void) | undefined;
  #ticks = 0;
  #failure: { error: unknown } | undefined;

  constructor(parts: Parts, control: Control) {
    const { maxTime } = parts.corpus.settings;
    this.#parts = parts;
    this.#control = control;
    this.#courier = new Courier(parts, this.#wake);
    this.#retries = new Retries(parts, this.#wake);
    this.#dispatcher = new Dispatcher(parts, this.#courier, this.#retries);
    this.#committer = new Committer(parts, this.#wake);
    this.#deadline = maxTime && !parts.trial ? now() + maxTime : Number.POSITIVE_INFINITY;
  }

  /** Yields the numbers of pages once they are stored. While the reader is busy, nothing new is leased. */
  async *run(): AsyncGenerator<number, void> {
    const { corpus, visitors } = this.#parts;
    const { progress } = corpus;
    const ticker = setInterval(() => this.#tick(), TICK).unref();
    this.#control.signal?.addEventListener('abort', this.#wake);
    let stop: Stop | undefined;
    let sound = true;
    try {
      progress.stopped = undefined;
      progress.stoppedAt = undefined;
      await this.#committer.flush();
      postStatus(statusOf(corpus, true));
      while (!stop) {
        if (this.#failure) throw this.#failure.error;
        this.#committer.advance(this.#courier.receive());
        yield* this.#deliver();
        stop = this.#cutShort() ?? (await this.#step());
      }
      await this.#committer.flush();
      yield* this.#deliver();
    } catch (error) {
      // What is in memory may be half changed. The last commit is whole.
      sound = false;
      throw error;
    } finally {
      clearInterval(ticker);
      this.#control.signal?.removeEventListener('abort', this.#wake);
      this.#retries.cancel();
      await Promise.all([visitors.close(), sound ? this.#finish(stop ?? 'interrupted') : this.#committer.idle()]);
    }
  }

  *#deliver(): Generator<number> {
    const { undelivered } = this.#parts.corpus.progress;
    // Pages that an aborted reader has not seen are kept for `resume`.
    while (this.#committer.deliverable > 0 && !this.#control.signal?.aborted) {
      this.#committer.deliverable--;
      yield undelivered.shift() as number;
    }
  }

  #cutShort(): Stop | undefined {
    if (this.#control.signal?.aborted) return 'interrupted';
    // In a comparison most replies come from the cache, so only the modelled time is fair.
    const { corpus, trial } = this.#parts;
    const { maxTime } = corpus.settings;
    return maxTime && (trial ? trial.timeline.elapsed >= maxTime : now() >= this.#deadline) ? 'max-time' : undefined;
  }

  /** Leases what it can, then sleeps or says why the crawl is over. */
  async #step(): Promise<Stop | undefined> {
    const { frontier, budget, corpus } = this.#parts;
    const behind = this.#parts.queue.catchUp();
    const limit = this.#lease();
    if (behind) return setImmediate(undefined);
    const patient = frontier.wakesAt - now() < LONGEST_WAIT + (corpus.settings.delay ?? 0) * 2;
    if (limit && this.#courier.inFlight === 0 && !this.#retries.pending) {
      if (frontier.size === 0) return this.#drained();
      const reason = limit === 'none-ready' ? budget.exhausted : limit;
      if (reason === 'max-relevant' && budget.open === 0) return this.#enoughRelevant();
      if (reason && budget.open === 0) return reason;
      if (!patient) return reason ?? 'hosts-paused';
    }
    const lineFreeAt = this.#courier.lineFreeAt > now() ? this.#courier.lineFreeAt : Number.POSITIVE_INFINITY;
    // With no lease to give, a host that wakes changes nothing until an outcome comes.
    const hostAt = frontier.wakesAt > now() || limit ? frontier.wakesAt : Number.POSITIVE_INFINITY;
    await this.#sleep(Math.min(hostAt, lineFreeAt, this.#committer.dueAt, this.#deadline));
    return undefined;
  }

  /** Returns what keeps it from leasing more, unless that is only the want of room. */
  #lease(): Stop | 'none-ready' | undefined {
    const { corpus, queue, budget, frontier } = this.#parts;
    const { exhaustive } = corpus.settings;
    const threads = this.#threads();
    while (this.#courier.inFlight < threads && !this.#committer.behind) {
      const at = now();
      if (at < this.#courier.lineFreeAt && frontier.size > 0 && !budget.exhausted) return undefined;
      const id = queue.peek(at);
      if (id < 0) return 'none-ready';
      if (!budget.has(id)) {
        if (budget.exhausted) return budget.exhausted;
        if (!queue.isPinned(id)) {
          // A better link that is only waiting for its host must not lose its place in the budget to this one.
          const better = frontier.worthAwaiting(id, at);
          if (better >= 0 && (!exhaustive || budget.left <= frontier.queuedOn(better))) return undefined;
          if (queue.driedUp) return 'dried-up';
        }
      }
      this.#dispatcher.take(id, at);
    }
    return undefined;
  }

  /** Leases that wait in a queue go stale, so no more go out than the workers can take. */
  #threads(): number {
    const { capacity } = this.#parts.visitors;
    const { threads } = this.#parts.corpus.settings;
    return capacity === undefined ? (threads ?? DEFAULT_THREADS) : Math.max(1, Math.min(capacity, threads ?? capacity));
  }

  #drained(): Stop | undefined {
    const { frontier, queue, corpus } = this.#parts;
    reconsiderScope(this.#parts);
    if (corpus.store.urls.counts.states.dropped > 0) queue.sweepAll();
    if (frontier.size > 0) return undefined;
    return corpus.store.urls.counts.states.dropped > 0 && queue.floor === 0 ? 'pruned' : 'finished';
  }

  /** The budget is about what an export will hold, so the early verdicts are checked before it is called spent. */
  async #enoughRelevant(): Promise<Stop | undefined> {
    await this.#committer.flush();
    await settle(this.#parts.corpus);
    return this.#parts.budget.exhausted;
  }

  async #finish(stop: Stop): Promise<void> {
    const { corpus, frontier } = this.#parts;
    const stoppedAt = now();
    await this.#committer.flush();
    if (corpus.progress.regroup) {
      await this.#parts.shelf.regroup();
      await this.#committer.flush();
    }
    if (frontier.size === 0 && stop !== 'interrupted' && stop !== 'max-time') corpus.progress.refreshFloor = undefined;
    if (stop !== 'max-relevant' && (stop !== 'interrupted' || corpus.store.pages.size < QUICK_TO_SETTLE))
      await settle(corpus);
    this.#committer.advance(0);
    Object.assign(corpus.progress, { stopped: stop, stoppedAt });
    await this.#committer.flush(true);
  }

  #tick(): void {
    const posts = ++this.#ticks % 4 === 0;
    if (posts || this.#control.onProgress) {
      const status = statusOf(this.#parts.corpus, true);
      if (posts) postStatus(status);
      try {
        this.#control.onProgress?.(status);
      } catch (error) {
        // Out of a timer it would end the whole process.
        this.#failure ??= { error };
      }
    }
    this.#wake();
  }

  readonly #wake = (): void => {
    this.#woken = true;
    this.#onWake?.();
  };

  async #sleep(until: number): Promise<void> {
    if (!this.#woken) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#onWake = resolve;
        timer = setTimeout(resolve, Math.max(1, Math.min(TICK, Math.ceil(until - now()))));
      });
      clearTimeout(timer);
    }
    this.#woken = false;
  }
}
