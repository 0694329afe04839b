import { Fingerprints } from '../store/fingerprints.js';
import type { PageFacts } from '../store/pages.js';
import type { Store } from '../store/store.js';

/** Finds the earlier page that has the same text as a new one. */
export class Duplicates {
  readonly #store: Store;
  /** One for each page, so that their numbers agree. */
  readonly #digests: Fingerprints;

  constructor(store: Store) {
    this.#store = store;
    this.#digests = new Fingerprints(store.index, 'd');
  }

  load(): Promise<void> {
    return this.#digests.load();
  }

  originalOf(number: number, { digest, noindex }: PageFacts): number | undefined {
    const original = digest ? this.#digests.find(...digest) : -1;
    // A page that is never exported must not stand in for one that would be.
    const [high, low] = digest && !noindex ? digest : [0, 0];
    if (number === this.#digests.size) this.#digests.add(high, low);
    if (original < 0 || original === number) return undefined;
    return String(this.#store.pages.get(original).record.digest) === String(digest) ? original : undefined;
  }

  save(): void {
    this.#digests.save();
  }
}
