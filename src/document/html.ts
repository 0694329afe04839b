import { decodeHTML } from 'entities/decode';
import { decode } from './charset.js';
import type { Document, Source } from './document.js';
import { Attribute, type Attributes } from './html/attributes.js';
import { joinPassages } from './html/blocks.js';
import { SearchForms } from './html/forms.js';
import { Head } from './html/head.js';
import { LayoutBuilder } from './html/layout.js';
import { type Mention, PageLinks } from './html/links.js';
import { chooseMainText } from './html/main-text.js';
import { type MarkupListener, walkMarkup } from './html/markup.js';
import { ScriptSigns } from './html/scripts.js';
import { Flow, type Tag } from './html/tags.js';

const LONGEST_TITLE = 1000;
/** A page that refreshes to another is a stub if its text is no longer than a note such as "We have moved". */
const LONGEST_STUB = 300;
const LONGEST_STUB_SECONDS = 30;

/** Hands each part of the markup to whatever gathers it. */
class MarkupReader implements MarkupListener {
  readonly #page: string;
  readonly #layout: LayoutBuilder;
  readonly #links = new PageLinks();
  readonly #head = new Head();
  readonly #forms = new SearchForms();
  readonly #scripts = new ScriptSigns();
  #title: string | undefined;
  #mention: Mention | undefined;
  /** The open element whose raw text is wanted. */
  #reading: 'title' | 'script' | undefined;
  #templates = 0;
  #pictures = 0;

  constructor(page: string) {
    this.#page = page;
    this.#layout = new LayoutBuilder(page);
  }

  open(tag: Tag, attributes: Attributes, depth: number): void {
    this.#layout.open(tag, attributes, depth);
    if (tag.informs) {
      if (this.#templates === 0) this.#inform(tag, attributes);
    } else if (tag.flow === Flow.Block) this.#scripts.noteBox(this.#layout.box, attributes);
    else if (tag.name === 'template') this.#templates++;
    else if (tag.name === 'svg') this.#pictures++;
    else if (tag.name === 'title' && this.#pictures === 0 && this.#title === undefined) this.#reading = 'title';
  }

  close(tag: Tag, depth: number): void {
    if (tag.flow === Flow.Unseen) {
      this.#reading = undefined;
      if (tag.name === 'template') this.#templates--;
      else if (tag.name === 'svg') this.#pictures--;
    } else if (tag.name === 'a') this.#endLink();
    this.#layout.close(tag, depth);
  }

  end(tag: Tag): void {
    if (tag.name === 'a') this.#endLink();
    else if (tag.name === 'form') this.#forms.closeForm();
    else if (tag.name === 'p') this.#layout.endPassage();
  }

  text(start: number, end: number): void {
    if (this.#reading === undefined) this.#layout.text(start, end);
    else if (this.#reading === 'script') this.#scripts.noteCode(this.#page.slice(start, end));
    else this.#title = decodeHTML(this.#page.slice(start, Math.min(end, start + 8 * LONGEST_TITLE)));
  }

  finish(charset: string): Document {
    this.#forms.closeForm();
    const layout = this.#layout.finish();
    const declaredTitle = (this.#title ?? '').replace(/\s+/g, ' ').trim().slice(0, LONGEST_TITLE);
    const chosen = chooseMainText(layout, declaredTitle, this.#links.areRelative && !this.#scripts.areMany);
    const scripted = this.#scripts.verdict(layout, chosen);
    // A page that is all menu, such as a frame, has no other text.
    const isAllMenu = scripted !== 'surely' && !chosen.includes(true);
    const main = joinPassages(layout, isAllMenu ? layout.passages.map(({ box }) => !box.hidden) : chosen);
    const { text, blocks } = main;
    const { refresh, facts } = this.#head;
    const isStub =
      refresh !== undefined &&
      text.length <= LONGEST_STUB &&
      refresh.seconds <= LONGEST_STUB_SECONDS &&
      !(refresh.withoutScripts && (scripted || text !== ''));
    if (refresh && !isStub && !refresh.withoutScripts) this.#links.add(refresh.href, '', '');

    const heading = blocks.find(({ kind }) => kind === 'heading');
    const title = declaredTitle || (heading ? text.slice(heading.start, heading.end).slice(0, LONGEST_TITLE) : '');
    const document: Document = {
      title,
      text,
      blocks,
      links: this.#links.finish(layout.text, main),
      charset,
      ...facts,
    };
    if (isStub) document.redirect = refresh.href;
    else if (scripted) document.scripted = scripted;
    if (this.#forms.found.length > 0) document.forms = this.#forms.found;
    return document;
  }

  #inform({ name }: Tag, attributes: Attributes): void {
    switch (name) {
      case 'a':
        this.#startLink(attributes);
        break;
      case 'img':
        if (this.#mention)
          this.#mention.label = attributes.text(Attribute.alt) || this.#mention.label || labelOf(attributes);
        break;
      case 'area':
        this.#links.add(attributes.text(Attribute.href), '', attributes.text(Attribute.alt) || labelOf(attributes));
        break;
      case 'frame':
      case 'iframe':
        this.#links.add(attributes.text(Attribute.src), '', labelOf(attributes));
        break;
      case 'link':
        this.#head.noteLink(attributes, this.#links);
        break;
      case 'meta':
        this.#head.noteMeta(attributes, this.#layout.box.tag.name === 'noscript');
        break;
      case 'base':
        this.#head.noteBase(attributes);
        break;
      case 'script':
        if (this.#scripts.noteScript(attributes)) this.#reading = 'script';
        break;
      case 'form':
        this.#forms.openForm(attributes);
        break;
      default:
        this.#forms.addControl(name, attributes);
    }
  }

  #startLink(attributes: Attributes): void {
    this.#endLink();
    if (!attributes.has(Attribute.href)) return;
    const layout = this.#layout;
    const href = attributes.text(Attribute.href);
    const hreflang = attributes.raw(Attribute.hreflang);
    this.#mention = this.#links.add(href, hreflang, labelOf(attributes), layout.passage, layout.position);
    const isPermalink = layout.box.kind === 'heading' && href.includes('#');
    if (isPermalink) layout.notePermalink();
    layout.inLink = !isPermalink;
  }

  #endLink(): void {
    if (this.#mention) this.#mention.end = this.#layout.position;
    this.#mention = undefined;
    this.#layout.inLink = false;
  }
}

function labelOf(attributes: Attributes): string {
  return attributes.text(attributes.has(Attribute.title) ? Attribute.title : Attribute['aria-label']);
}

/** Reads any bytes as a web page, in one pass and in linear time. */
export function readHtml(source: Source): Document {
  const { text, charset } = decode(source, 'html');
  const reader = new MarkupReader(text);
  walkMarkup(text, reader);
  return reader.finish(charset);
}
