import { Tokenizer, type TokenizerCallbacks } from 'htmlparser2';
import { Attributes } from './attributes.js';
import { Flow, TAG_COUNT, TAGS, type Tag, tagNamed } from './tags.js';

/** Hears a page as well-nested elements: all but void ones are closed, innermost first. */
export interface MarkupListener {
  open(tag: Tag, attributes: Attributes, depth: number): void;
  close(tag: Tag, depth: number): void;
  /** An end tag as written, which may have closed nothing. */
  end(tag: Tag): void;
  text(start: number, end: number): void;
}

const [P, LI, DT, DD, UL, OL, DL, TABLE, TR, TD, TH, SVG, SELECT, TEMPLATE] =
  'p li dt dd ul ol dl table tr td th svg select template'.split(' ').map((name) => tagNamed(name).id);

/**
 * Nests the tokens as a browser would in the common cases. Every step takes constant time, however deep the page:
 * the innermost open element of each tag is known without a search.
 */
class Nesting implements TokenizerCallbacks {
  readonly #page: string;
  readonly #listener: MarkupListener;
  readonly #attributes: Attributes;
  #tag = tagNamed('');
  #depth = 0;
  // Indexed by depth, from 1: the element, the next one out with the same tag, and the innermost block so far.
  readonly #open: Tag[] = [this.#tag];
  readonly #outerTwin: number[] = [0];
  readonly #block: number[] = [0];
  /** By tag: the depth of its innermost open element, or 0. */
  readonly #innermost: number[] = new Array(TAG_COUNT).fill(0);

  constructor(page: string, listener: MarkupListener) {
    this.#page = page;
    this.#listener = listener;
    this.#attributes = new Attributes(page);
  }

  onopentagname(start: number, end: number): void {
    this.#tag = TAGS.get(this.#page, start, end);
    this.#attributes.clear();
  }

  onattribname(start: number, end: number): void {
    this.#attributes.addName(start, end);
  }

  onattribdata(start: number, end: number): void {
    this.#attributes.addValue(start, end);
  }

  onopentagend(): void {
    const tag = this.#tag;
    if (tag.flow === Flow.Block) this.#closeImplied(tag);
    else if (tag.flow === Flow.Unseen && this.#open[this.#depth] === tag) this.#closeFrom(this.#depth);
    this.#listener.open(tag, this.#attributes, this.#depth + 1);
    if (tag.flow === Flow.Void) return;
    const depth = ++this.#depth;
    this.#open[depth] = tag;
    this.#outerTwin[depth] = this.#innermost[tag.id];
    this.#block[depth] = tag.flow === Flow.Block ? depth : this.#block[depth - 1];
    this.#innermost[tag.id] = depth;
  }

  onselfclosingtag(): void {
    this.onopentagend();
    // Browsers ignore the slash on a block. On anything else, the author's meaning loses less text.
    if (this.#tag.flow === Flow.Inline || this.#tag.flow === Flow.Unseen) this.#closeFrom(this.#depth);
  }

  onclosetag(start: number, end: number): void {
    const tag = TAGS.get(this.#page, start, end);
    const block = this.#block[this.#depth];
    const depth = tag.rank > 0 && this.#open[block].rank > 0 ? block : this.#innermost[tag.id];
    if (depth > 0 && (depth === this.#depth || depth >= this.#barrier(tag))) this.#closeFrom(depth);
    this.#listener.end(tag);
  }

  ontext(start: number, end: number): void {
    // A page that is cut off inside a tag ends with a text that has no start.
    if (start >= 0) this.#listener.text(start, end);
  }

  onend(): void {
    this.#closeFrom(1);
  }

  onattribend(): void {}
  onattribentity(): void {}
  oncdata(): void {}
  oncomment(): void {}
  ondeclaration(): void {}
  onprocessinginstruction(): void {}
  ontextentity(): void {}

  /** The depth that an end tag cannot reach past. */
  #barrier(tag: Tag): number {
    if (tag.flow === Flow.Inline || tag.name === 'form') return this.#block[this.#depth];
    return tag.flow === Flow.Block ? this.#innermost[TABLE] : 0;
  }

  #closeImplied({ id, rank }: Tag): void {
    const at = this.#innermost;
    if (at[SVG] > at[TEMPLATE]) this.#closeFrom(at[SVG]);
    if (at[SELECT] > at[TEMPLATE]) this.#closeFrom(at[SELECT]);
    const block = this.#block[this.#depth];
    const inner = this.#open[block];
    if (block > at[TEMPLATE] && (inner.id === P || (rank > 0 && inner.rank > 0))) this.#closeFrom(block);
    if (id === LI) this.#closeInside(at[LI], Math.max(at[UL], at[OL]));
    else if (id === DT || id === DD) this.#closeInside(Math.max(at[DT], at[DD]), at[DL]);
    else if (id === TD || id === TH) this.#closeInside(Math.max(at[TD], at[TH]), 0);
    else if (id === TR && at[TABLE] > 0) this.#closeInside(at[TABLE] + 1, 0);
  }

  #closeInside(depth: number, list: number): void {
    if (depth > Math.max(list, this.#innermost[TABLE], this.#innermost[TEMPLATE])) this.#closeFrom(depth);
  }

  #closeFrom(depth: number): void {
    for (; this.#depth >= depth; this.#depth--) {
      const tag = this.#open[this.#depth];
      this.#innermost[tag.id] = this.#outerTwin[this.#depth];
      this.#listener.close(tag, this.#depth);
    }
  }
}

/**
 * Stands in for the tokenizer's own way to skip text and quoted values, a character at a time, which takes a fifth of
 * reading a page. It leaves `index` where the original does.
 */
function fastForwardTo(this: { buffer: string; index: number }, code: number): boolean {
  const next = this.index + 1;
  // Between tags there is often a line break and no more.
  const found = this.buffer.charCodeAt(next) === code ? next : this.buffer.indexOf(String.fromCharCode(code), next);
  this.index = found < 0 ? this.buffer.length - 1 : found;
  return found >= 0;
}

/** Reads a page once. Entities are left to the listener, which needs few of them decoded. */
export function walkMarkup(page: string, listener: MarkupListener): void {
  const tokenizer = new Tokenizer({ decodeEntities: false, recognizeSelfClosing: true }, new Nesting(page, listener));
  Object.assign(tokenizer, { fastForwardTo });
  tokenizer.write(page);
  tokenizer.end();
}
