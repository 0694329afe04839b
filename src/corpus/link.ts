import type { Link } from '../relevance/strategy.js';
import type { Notes } from '../store/notes.js';
import type { Store } from '../store/store.js';
import type { Urls } from '../store/urls.js';

/** A strategy's view of one row of the URL table. */
export class Cursor implements Link {
  id: number;
  readonly #urls: Urls;
  readonly #notes: Notes;

  constructor({ urls, notes }: Store, id = 0) {
    this.#notes = notes;
    this.#urls = urls;
    this.id = id;
  }

  at(id: number): this {
    this.id = id;
    return this;
  }

  get url(): string {
    return this.#urls.url(this.id);
  }

  get host(): number {
    return this.#urls.host(this.id);
  }

  get depth(): number {
    return this.#urls.depth(this.id);
  }

  get parent(): number {
    return this.#urls.parent(this.id);
  }

  note(slot: number): number {
    return this.#notes.get(this.id, slot);
  }

  setNote(slot: number, value: number): void {
    this.#notes.set(this.id, slot, value);
  }
}
