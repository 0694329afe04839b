import { Fingerprints } from '../store/fingerprints.js';
import type { PageRecord, StoredPage } from '../store/pages.js';
import type { Store } from '../store/store.js';
import type { Fingerprint } from '../url/identity.js';
import { isNearCopy } from './resemblance.js';

/** The key of a page that can stand in for no other. */
const NONE: Fingerprint = [0, 0];

/**
 * Finds the page that has the same text as another, or nearly. The indexes only name candidates, so a key that has
 * gone stale costs a look and no more.
 */
export class Duplicates {
  readonly #store: Store;
  /** By digest and by each part of the sketch. Each has one key for every page, so that their numbers agree. */
  readonly #indexes: Fingerprints[];

  constructor(store: Store) {
    this.#store = store;
    this.#indexes = ['d', 'm', 'n', 'o'].map((prefix) => new Fingerprints(store.index, prefix));
  }

  async load(): Promise<void> {
    await Promise.all(this.#indexes.map((index) => index.load()));
  }

  /** Takes note of a page, whose content must be stored, and returns the one that it repeats. */
  originalOf(number: number, record: PageRecord): StoredPage | undefined {
    const { digest, sketch, noindex, canonical } = record;
    const { urls, pages } = this.#store;
    const keys = [digest, ...[0, 1, 2].map((part): Fingerprint | undefined => sketch && [1, sketch[part]])];
    const candidates = new Set(keys.map((key, at) => (key ? this.#indexes[at].find(...key) : -1)));
    // A page that is never exported must not stand in for one that would be.
    for (const [at, index] of this.#indexes.entries()) index.set(number, ...((!noindex && keys[at]) || NONE));
    const named = canonical ? urls.fingerprints.find(...canonical) : -1;
    if (named >= 0) candidates.add(urls.page(named));
    for (const candidate of candidates) {
      if (candidate < 0 || candidate === number) continue;
      const like = pages.get(candidate);
      const original = like.record.duplicateOf === undefined ? like : pages.get(like.record.duplicateOf);
      if (original.number !== number && this.repeats(record, original.record)) return original;
    }
    return undefined;
  }

  repeats(record: PageRecord, original: PageRecord): boolean {
    if (!record.digest || !original.digest || original.noindex || original.duplicateOf !== undefined) return false;
    if (String(record.digest) === String(original.digest)) return true;
    const { pages } = this.#store;
    return isNearCopy(record, original, () => [pages.content(record).text, pages.content(original).text]);
  }

  /** Whether a copy is the better one to export: the other is gone, or names it as canonical. */
  outranks(copy: PageRecord, { gone, canonical, id }: PageRecord): boolean {
    if (copy.noindex || copy.gone) return false;
    const idOf = (named?: Fingerprint): number => (named ? this.#store.urls.fingerprints.find(...named) : -1);
    return gone === true || (idOf(canonical) === copy.id && idOf(copy.canonical) !== id);
  }

  save(): void {
    for (const index of this.#indexes) index.save();
  }
}
