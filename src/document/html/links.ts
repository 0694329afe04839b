import type { DocumentLink } from '../document.js';
import { anchorOf, hrefOf } from '../links.js';
import type { MainText } from './blocks.js';

/** One place where a page links somewhere. */
export interface Mention {
  link: DocumentLink;
  /** The passage that it begins in, or -1 if it is not in the flow of text. */
  passage: number;
  start: number;
  end: number;
  /** Stands in for the anchor of a link without text: a picture's `alt`, a `title`. */
  label: string;
}

/** Gathers a page's distinct links. */
export class PageLinks {
  readonly #links = new Map<string, DocumentLink>();
  readonly #mentions: Mention[] = [];

  #relative = 0;

  /** Whether most links are relative to the page's own folder, as in a manual or a site written by hand. */
  get areRelative(): boolean {
    return this.#relative > this.#links.size / 2;
  }

  add(written: string, hreflang: string, label: string, passage = -1, start = 0): Mention | undefined {
    const href = hrefOf(written);
    if (href === undefined) return undefined;
    let link = this.#links.get(href);
    if (!link) {
      link = { href, anchor: '', count: 0, at: -1 };
      this.#links.set(href, link);
      if (href[0] !== '/' && !href.includes(':')) this.#relative++;
    }
    link.count++;
    if (hreflang !== '') link.hreflang ??= hreflang;
    const mention = { link, passage, start, end: start, label };
    this.#mentions.push(mention);
    return mention;
  }

  /** An anchor in the main text is preferred to one in a menu, and either to a label. */
  finish(pageText: string, { text, shifts }: MainText): DocumentLink[] {
    for (const { link, passage, start, end } of this.#mentions) {
      if (link.at >= 0 && link.anchor !== '') continue;
      const at = passage >= 0 && passage < shifts.length ? start + shifts[passage] : Number.NaN;
      const isFirstInText = link.at < 0 && at >= 0;
      if (isFirstInText) link.at = Math.min(at, text.length);
      if (end > start && (isFirstInText || link.anchor === '')) {
        link.anchor = anchorOf(pageText.slice(start, end)) || link.anchor;
      }
    }
    for (const { link, label } of this.#mentions) if (link.anchor === '') link.anchor = anchorOf(label);
    return [...this.#links.values()];
  }
}
