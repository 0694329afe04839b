import { bytesOf } from '../store/database.js';
import { now } from './clock.js';
import type { Parts } from './parts.js';

/** A commit is due after this many outcomes or milliseconds. */
const BATCH = 48;
const INTERVAL = 50;
/** Outcomes that a kill may cost. No lease goes out while more are unstored. */
const MOST_UNSTORED = 128;
/** The same for large pages, whose contents wait in memory. */
const MOST_UNSTORED_BYTES = 16 << 20;
/** Blocks of links' scores that are saved along with the models. */
const BLOCKS = 512;

/** Stores what the run has done, in the background and one batch at a time. */
export class Committer {
  /** How many of the undelivered pages are safely stored. */
  deliverable: number;
  readonly #parts: Parts;
  readonly #wake: () => void;
  readonly #start = now();
  readonly #secondsBefore: number;
  #waiting = 0;
  #writing = 0;
  #committedAt = this.#start;
  #modelsSavedAt = this.#start;
  #underWay: Promise<void> | undefined;
  #failure: { error: unknown } | undefined;

  constructor(parts: Parts, wake: () => void) {
    this.#parts = parts;
    this.#wake = wake;
    this.#secondsBefore = parts.corpus.progress.seconds;
    this.deliverable = parts.corpus.progress.undelivered.length;
  }

  get behind(): boolean {
    const { unstored } = this.#parts.corpus.store.pages.contents;
    return this.#waiting + this.#writing >= MOST_UNSTORED || unstored >= MOST_UNSTORED_BYTES;
  }

  get dueAt(): number {
    if (this.#underWay || this.#waiting === 0) return Number.POSITIVE_INFINITY;
    return this.#waiting >= BATCH || this.behind ? 0 : this.#committedAt + INTERVAL;
  }

  /** Takes note of new outcomes, starts a commit if one is due, and throws if the last one failed. */
  advance(outcomes: number): void {
    if (this.#failure) throw this.#failure.error;
    this.#waiting += outcomes;
    const at = now();
    this.#parts.corpus.progress.seconds = this.#secondsBefore + (at - this.#start) / 1000;
    if (this.dueAt > at) return;
    // Models change fastest at the start, and that is when they are small.
    const withModels = at - this.#modelsSavedAt > Math.min(10_000, 400 + (at - this.#start) / 4);
    this.#underWay = this.#commit(withModels)
      .catch((error: unknown) => {
        this.#failure = { error };
      })
      .finally(() => {
        this.#underWay = undefined;
        this.#wake();
      });
  }

  /** Stores all outcomes so far. With `whole`, the models and every link's score and notes too. */
  async flush(whole = false): Promise<void> {
    await this.idle();
    if (this.#failure) throw this.#failure.error;
    await this.#commit(whole);
    const { store } = this.#parts.corpus;
    while (whole && !store.urls.saved) await store.commit(BLOCKS * 4);
  }

  async idle(): Promise<void> {
    await this.#underWay;
  }

  async #commit(withModels: boolean): Promise<void> {
    const { corpus, strategy, shelf } = this.#parts;
    const { store, progress } = corpus;
    this.#committedAt = now();
    if (withModels) {
      this.#modelsSavedAt = this.#committedAt;
      store.index.put('!judge', bytesOf(corpus.judge.save()));
      if (strategy.save) store.index.put('!strategy', Buffer.from(strategy.save()));
    }
    shelf.save();
    store.index.putJson('!progress', progress);
    const newlyStored = progress.undelivered.length - this.deliverable;
    this.#writing = this.#waiting;
    this.#waiting = 0;
    await store.commit(withModels ? BLOCKS : 0);
    this.#writing = 0;
    this.deliverable += newlyStored;
  }
}
