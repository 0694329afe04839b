export type BlockKind = 'paragraph' | 'heading' | 'item' | 'row' | 'code' | 'quote';

/** A stretch of `Document.text`. A row's cells are separated by tabs. */
export interface Block {
  kind: BlockKind;
  /** A heading's rank or an item's nesting, from 1; otherwise 0. */
  level: number;
  start: number;
  end: number;
}

/** One distinct href of a document. */
export interface DocumentLink {
  /** As written, with entities decoded, and without its fragment unless that is a route (`#/`, `#!`). */
  href: string;
  anchor: string;
  /** How often the document holds it. */
  count: number;
  /** Where it first stands in `Document.text`, or -1 if it is only outside the main text. */
  at: number;
  hreflang?: string;
}

/** A GET form with one text field: a query goes to `action` with `fields` and the text under `name`. */
export interface SearchForm {
  action: string;
  name: string;
  fields: [name: string, value: string][];
}

/** What a reader makes of a response. Hrefs are left as written. */
export interface Document {
  title: string;
  /** The main text: its blocks, separated by line breaks. */
  text: string;
  blocks: Block[];
  links: DocumentLink[];
  /** The encoding that the bytes were in, which a link's query is sent in too. */
  charset?: string;
  base?: string;
  canonical?: string;
  /** Where a stub with no content of its own sends the reader. */
  redirect?: string;
  /** The contents of the robots meta tags, by lower-case name (`robots`, or a crawler's token). */
  robots?: [name: string, content: string][];
  feeds?: string[];
  forms?: SearchForm[];
  /** Whether scripts may build content that the HTML lacks. */
  scripted?: 'surely' | 'maybe';
  /** A sitemap: a list of links and no page in its own right. */
  listing?: boolean;
}

export interface Source {
  url: string;
  /** The Content-Type header, or '' without one. */
  contentType: string;
  body: Uint8Array;
}

/** Turns one kind of response into text and links. */
export interface DocumentReader {
  /** Whether this reader takes a media type, such as `application/pdf`. */
  accepts(mediaType: string, url: string): boolean;
  /** File name endings, without the dot, that are worth requesting because of this reader. */
  extensions?: string[];
  read(source: Source): Partial<Document> | Promise<Partial<Document>>;
}
