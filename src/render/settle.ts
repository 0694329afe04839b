import type { Activity } from './watch.js';

/** With fewer characters than this, a page is taken to be still waiting for its content. */
const BARE = 100;
/** With fewer than this, it shows no more than "Loading" or "Error". */
const BLANK = 30;

/**
 * Milliseconds that a page is given. `timer` is how far ahead a timer, a changing document or a repeated request
 * counts, and `silence` how long to wait when nothing is under way, both from the last new request. `request` is
 * how long a new request may take.
 */
const PATIENCE = {
  bare: { timer: 6000, request: Infinity, silence: 300 },
  full: { timer: 3500, request: 6000, silence: 0 },
};
const SILENCE_WHILE_LISTENING = 2500;

/** After this many requests for one path, a page is polling. */
const REPEATS = 3;

export const isBare = (activity: Activity): boolean => activity.text < BARE;
export const isBlank = (activity: Activity): boolean => activity.text < BLANK;

/** Follows one page's requests and tells when the page has settled. */
export class Settling {
  readonly #open = new Map<unknown, { since: number; repeated: boolean }>();
  readonly #asked = new Map<string, number>();
  #lastNews = performance.now();
  #lastEvent = this.#lastNews;

  /** Whether no request is open. */
  get calm(): boolean {
    return this.#open.size === 0;
  }

  started(request: unknown, url: string): void {
    const path = url.split('?', 1)[0].replace(/\d{6,}/g, '');
    const count = (this.#asked.get(path) ?? 0) + 1;
    this.#asked.set(path, count);
    this.#lastEvent = performance.now();
    this.#open.set(request, { since: this.#lastEvent, repeated: count > REPEATS });
  }

  ended(request: unknown): void {
    const open = this.#open.get(request);
    if (!open) return;
    this.#open.delete(request);
    this.#lastEvent = performance.now();
    if (!open.repeated) this.#lastNews = this.#lastEvent;
  }

  /** `activity` covers the time from `lookedAt` until now. */
  settled(activity: Activity, lookedAt: number): boolean {
    if (activity.parsing) return false;
    const now = performance.now();
    const patience = isBare(activity) ? PATIENCE.bare : PATIENCE.full;
    for (const { since, repeated } of this.#open.values()) {
      if (!repeated && now < since + patience.request) return false;
    }
    const left = this.#lastNews + patience.timer - now;
    if (left <= 0) return true;
    if (!this.calm || this.#lastEvent > lookedAt || activity.changing) return false;
    if (activity.due !== null && activity.due < left) return false;
    return now - this.#lastNews >= (activity.listening ? SILENCE_WHILE_LISTENING : patience.silence);
  }
}
