import type { BlockKind } from '../document.js';
import { Attribute, type Attributes } from './attributes.js';
import { Role, roleOf, roleOfId } from './roles.js';
import { Flow, type Tag, tagNamed } from './tags.js';
import { TextBuffer } from './text-buffer.js';

/** The passages from `first` up to, but not including, `last`. */
export interface Stretch {
  first: number;
  last: number;
}

/** A block element. */
export interface Box extends Stretch {
  tag: Tag;
  role: Role;
  /** Whether only its id gave the role. */
  guessed: boolean;
  /** Whether it stands in the page's declared content. */
  inContent: boolean;
  /** Whether it stands in a section of a manual. */
  inSection: boolean;
  hidden: boolean;
  parent: Box | undefined;
  /** What its passages are. */
  kind: BlockKind;
  level: number;
  /** How many lists it stands in. */
  lists: number;
  /** A row's number of cells; a cell's column. */
  cells: number;
  /** Set while the main text is chosen. */
  dropped: boolean;
}

/** A stretch of text between two block boundaries. Sizes are in letters, with a Chinese character worth three. */
export interface Passage {
  start: number;
  end: number;
  box: Box;
  size: number;
  linked: number;
  /** The part that stands in inline trimmings, such as a photo's credit. */
  trimming: number;
}

/** The page as a reader sees it. */
export interface Layout {
  text: string;
  passages: Passage[];
  /** In document order, so that a parent comes before its children. The first is the page. */
  boxes: Box[];
}

const REMARK = /note|admonition|callout|\btopic\b/;

function boxIn(parent: Box | undefined, tag: Tag, role: Role, first: number): Box {
  const kind = parent?.kind ?? 'paragraph';
  const level = parent?.level ?? 0;
  const lists = parent?.lists ?? 0;
  return {
    tag,
    role,
    guessed: false,
    hidden: false,
    inContent: parent?.inContent ?? false,
    inSection: parent !== undefined && (parent.inSection || parent.role === Role.Section),
    parent,
    first,
    last: first,
    kind,
    level,
    lists,
    cells: 0,
    dropped: false,
  };
}

function setKind(box: Box, kind: BlockKind, level: number): void {
  box.kind = kind;
  box.level = level;
}

/** Cuts a page's visible text into passages, and notes the boxes that they stand in. */
export class LayoutBuilder {
  readonly #page: string;
  readonly #buffer: TextBuffer;
  readonly #passages: Passage[] = [];
  #box = boxIn(undefined, tagNamed('body'), Role.None, 0);
  readonly #boxes = [this.#box];
  // The passage being written.
  #start = 0;
  #wideBefore = 0;
  #linked = 0;
  #trimming = 0;
  // The depth of the outermost open element of each sort, or 0.
  #unseenAt = 0;
  #trimmingAt = 0;
  #codeAt = 0;
  inLink = false;

  constructor(page: string) {
    this.#page = page;
    this.#buffer = new TextBuffer(page);
  }

  /** Where the next character will stand in the layout's text. */
  get position(): number {
    return this.#buffer.length;
  }

  /** The number of the passage being written. */
  get passage(): number {
    return this.#passages.length;
  }

  get box(): Box {
    return this.#box;
  }

  open(tag: Tag, attributes: Attributes, depth: number): void {
    if (this.#unseenAt > 0) return;
    if (tag.flow === Flow.Block) this.#openBox(tag, attributes);
    else if (tag.flow === Flow.Inline) this.#openInline(tag, attributes, depth);
    // A heading that unfolds its section is written as a button.
    else if (tag.name === 'button' && this.#box.kind === 'heading') return;
    else if (tag.flow === Flow.Unseen) this.#unseenAt = depth;
    else if (tag.name === 'br') this.#breakLine();
    else if (tag.name === 'hr') this.endPassage();
  }

  close(tag: Tag, depth: number): void {
    if (this.#unseenAt > 0) {
      if (depth === this.#unseenAt) this.#unseenAt = 0;
    } else if (tag.flow === Flow.Block) {
      this.endPassage();
      this.#box.last = this.#passages.length;
      this.#box = this.#box.parent ?? this.#box;
    } else {
      if (depth === this.#trimmingAt) this.#trimmingAt = 0;
      if (depth === this.#codeAt) this.#codeAt = 0;
    }
  }

  text(start: number, end: number): void {
    if (this.#unseenAt > 0) return;
    const buffer = this.#buffer;
    const before = buffer.length + 2 * buffer.wide;
    if (this.#box.kind === 'code') buffer.appendVerbatim(this.#page.slice(start, end), this.#start);
    else buffer.append(start, end);
    const size = buffer.length + 2 * buffer.wide - before;
    if (this.inLink) this.#linked += size;
    if (this.#trimmingAt > 0) this.#trimming += size;
  }

  /** A permalink in a heading shows that the id around it names a section, even if the section is about menus. */
  notePermalink(): void {
    const section = this.#box.parent;
    if (this.#box.tag.rank > 0 && section?.guessed) section.role = Role.Section;
  }

  endPassage(): void {
    const buffer = this.#buffer;
    const start = this.#start;
    if (buffer.length === start) return;
    buffer.trimEnd(start);
    const end = buffer.length;
    if (end > start) {
      const size = end - start + 2 * (buffer.wide - this.#wideBefore);
      const linked = Math.min(size, this.#linked);
      this.#passages.push({ start, end, box: this.#box, size, linked, trimming: this.#trimming });
      buffer.breakLine();
    }
    this.#start = buffer.length;
    this.#wideBefore = buffer.wide;
    this.#linked = this.#trimming = 0;
  }

  finish(): Layout {
    this.endPassage();
    this.#boxes[0].last = this.#passages.length;
    return { text: this.#buffer.toString(), passages: this.#passages, boxes: this.#boxes };
  }

  #openInline(tag: Tag, attributes: Attributes, depth: number): void {
    // In code, `comment` and `meta` are colours.
    if (this.#codeAt > 0 || this.#box.kind === 'code') return;
    const role = roleOf(tag, attributes);
    if (role === Role.Hidden) this.#unseenAt = depth;
    else if (tag.name === 'code' || tag.name === 'tt') this.#codeAt = depth;
    else if (role >= Role.Label && role <= Role.Aside && this.#trimmingAt === 0) this.#trimmingAt = depth;
  }

  #openBox(tag: Tag, attributes: Attributes): void {
    this.endPassage();
    // An inline element around blocks is a wrapper, whatever it is called.
    this.#trimmingAt = 0;
    const parent = this.#box;
    const box = boxIn(parent, tag, roleOf(tag, attributes), this.#passages.length);
    if (box.role === Role.None) {
      box.role = roleOfId(tag, attributes);
      box.guessed = box.role !== Role.None;
    }
    if (box.role === Role.Header && parent.inContent) box.role = Role.None;
    box.inContent ||= box.role === Role.Main || box.role === Role.Article || tag.name === 'section';
    box.dropped = box.hidden = parent.hidden || box.role === Role.Hidden;
    switch (tag.name) {
      case 'ul':
      case 'ol':
        box.lists++;
        break;
      case 'li':
        setKind(box, 'item', Math.max(1, box.lists));
        break;
      case 'pre':
      case 'xmp':
        setKind(box, 'code', 0);
        break;
      case 'blockquote':
        setKind(box, 'quote', 0);
        break;
      case 'td':
      case 'th':
        box.cells = parent.tag.name === 'tr' ? parent.cells++ : 0;
        if (box.role === Role.Label) box.role = Role.None;
        break;
      case 'aside':
        // Manuals put footnotes and remarks in asides.
        if (REMARK.test(`${attributes.raw(Attribute.role)} ${attributes.raw(Attribute.class)}`)) box.role = Role.None;
        break;
      default:
        if (tag.rank > 0) setKind(box, 'heading', tag.rank);
        else if (parent.kind === 'heading' && tag.name === 'p') setKind(box, 'paragraph', 0);
    }
    this.#boxes.push(box);
    this.#box = box;
  }

  /** One `<br>` breaks a line, and two end a paragraph. */
  #breakLine(): void {
    const buffer = this.#buffer;
    const { kind } = this.#box;
    if (kind === 'heading') buffer.appendSpace();
    else if (kind === 'code') buffer.appendVerbatim('\n', this.#start);
    else if (buffer.atLineStart) this.endPassage();
    else {
      buffer.trimEnd(this.#start);
      buffer.breakLine();
    }
  }
}
