import type { Link } from '../relevance/strategy.js';
import type { Urls } from '../store/urls.js';

/** A strategy's view of one row of the URL table. */
export class Cursor implements Link {
  id: number;
  readonly #urls: Urls;

  constructor(urls: Urls, id = 0) {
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
    return this.#urls.note(this.id, slot);
  }

  setNote(slot: number, value: number): void {
    this.#urls.setNote(this.id, slot, value);
  }
}
