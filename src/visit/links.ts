import type { Document, DocumentLink } from '../document/document.js';
import { identify, rootOf, type Target } from '../url/identity.js';
import { resolveLink } from '../url/resolve.js';

export interface ResolvedLink extends Omit<DocumentLink, 'href'>, Target {}

/** A page's links in one table and one string, which cross to the coordinator far quicker than objects. */
export interface PackedLinks {
  /** `FIELDS` numbers a link. */
  table: Int32Array;
  /** Each link's URL and then its anchor. */
  text: string;
}

export const [HIGH, LOW, COUNT, URL_START, ANCHOR_START, END, FIELDS] = [0, 1, 2, 3, 4, 5, 6];
const MOST_REMEMBERED = 100_000;

/** Turns hrefs into targets. Pages in one folder share most of their links, so each is worked out once. */
export class LinkResolver {
  readonly #rootsOnly: boolean;
  readonly #remembered = new Map<string, Map<string, Target | null>>();
  #size = 0;

  constructor(rootsOnly: boolean) {
    this.#rootsOnly = rootsOnly;
  }

  /** The distinct links, without those to the page itself. */
  resolve(
    url: string,
    { links, base: written, charset }: Pick<Document, 'links' | 'base' | 'charset'>,
  ): ResolvedLink[] {
    const base = (written && resolveLink(written, url, charset)) || url;
    if (this.#size > MOST_REMEMBERED) {
      this.#remembered.clear();
      this.#size = 0;
    }
    const path = base.split(/[?#]/, 1)[0];
    const fromFolder = this.#memory(path.slice(0, path.lastIndexOf('/') + 1), charset);
    const fromRoot = this.#memory(path.slice(0, path.indexOf('/', 8)), charset);
    const [ownHigh, ownLow] = this.#targetOf(url).fingerprint;
    const distinct = new Map<number, ResolvedLink>();
    for (const { href, anchor, count, at, hreflang } of links) {
      const target = this.#find(href, base, charset, href[0] === '/' || href.includes('://') ? fromRoot : fromFolder);
      if (!target) continue;
      const { fingerprint } = target;
      // Small whole numbers make the quickest keys. Of two links with one key, the later takes the next.
      let key = fingerprint[1];
      let known = distinct.get(key);
      while (known && known.fingerprint[0] !== fingerprint[0]) known = distinct.get(++key);
      if (known) {
        known.count += count;
        known.anchor ||= anchor;
        if (known.at < 0) known.at = at;
      } else if (fingerprint[0] !== ownHigh || fingerprint[1] !== ownLow) {
        distinct.set(key, { url: target.url, fingerprint, anchor, count, at, hreflang });
      }
    }
    return [...distinct.values()];
  }

  #find(href: string, base: string, charset: string | undefined, memory: Map<string, Target | null>): Target | null {
    let target = memory.get(href);
    if (target !== undefined) return target;
    const url = resolveLink(href, base, charset);
    target = url ? this.#targetOf(url) : null;
    if (SAME_FOR_NEIGHBOURS.test(href)) {
      // A copy, since a substring would keep its whole page alive.
      memory.set(Buffer.from(href).toString(), target);
      this.#size++;
    }
    return target;
  }

  #targetOf(url: string): Target {
    return this.#rootsOnly ? rootOf(url) : identify(url);
  }

  #memory(place: string, charset: string | undefined): Map<string, Target | null> {
    const key = `${charset} ${place}`;
    let memory = this.#remembered.get(key);
    if (!memory) {
      memory = new Map();
      this.#remembered.set(key, memory);
      this.#size += 4;
    }
    return memory;
  }
}

/** Hrefs that are absolute, or hold a path and no other URL: their target does not depend on the page's own name. */
const SAME_FOR_NEIGHBOURS = /^(?:https?:\/\/|\/|[\w.%\u0080-\uffff][^:]*$)/;

export function packLinks(links: ResolvedLink[]): PackedLinks {
  const table = new Int32Array(links.length * FIELDS);
  let text = '';
  let at = 0;
  for (const { url, anchor, fingerprint, count } of links) {
    table[at + HIGH] = fingerprint[0];
    table[at + LOW] = fingerprint[1];
    table[at + COUNT] = count;
    table[at + URL_START] = text.length;
    table[at + ANCHOR_START] = text.length + url.length;
    text += url + anchor;
    table[at + END] = text.length;
    at += FIELDS;
  }
  return { table, text };
}
