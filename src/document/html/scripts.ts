import type { Document } from '../document.js';
import { Attribute, type Attributes } from './attributes.js';
import type { Box, Layout } from './layout.js';
import { Role } from './roles.js';

const MOUNT_ID =
  /^_*(?:root|app|application|next|nuxt|gatsby|main|content|page|view|outlet|mount)$|^(?:app|main|page)[-_]?(?:root|content|container)$|[-_]app$/i;
const CONTAINERS = new Set(['div', 'section', 'ul', 'ol', 'table', 'main', 'article']);
const WAITING =
  /^(?:(?:loading|please wait|fetching|(?:ид[её]т )?загрузка|загружа|подождите)(?:[^.…]{0,30}(?:\.\.\.|…)|\.?)|(?:正在加载|加载中|载入中|请稍候).{0,12})$/iu;
const FETCHES = /\bfetch\(|XMLHttpRequest|\.(?:ajax|getJSON)\(|axios/;
const WRITES =
  /document\.write|(?:body|querySelector\([^)]{1,40}\)|ById\([^)]{1,40}\))\.(?:innerHTML|insertAdjacent)|location(?:\.href)?\s?=[^=]|location\.(?:replace|assign)\(/;
/** Sizes of a page's own text, in letters: a line or two, a few paragraphs, and enough to be the whole page. */
const SCANT = 200;
const SHORT = 1000;
const AMPLE = 2500;
const MOST_IDS = 16;

/** Weighs the signs that scripts build a page's content. */
export class ScriptSigns {
  #count = 0;
  readonly #inline: string[] = [];
  readonly #containers: { box: Box; id: string }[] = [];

  /** Whether there are as many scripts as only advertising and tracking bring. */
  get areMany(): boolean {
    return this.#count >= 20;
  }

  /** Returns whether the script is a program and not data. */
  noteScript(attributes: Attributes): boolean {
    const runs = /^$|script|module|babel/.test(attributes.keyword(Attribute.type));
    if (runs) this.#count++;
    return runs;
  }

  noteCode(code: string): void {
    this.#inline.push(code);
  }

  /** Notes a box that a script could find and fill. */
  noteBox(box: Box, attributes: Attributes): void {
    if (
      box.role === Role.Main ||
      box.role === Role.Article ||
      (attributes.has(Attribute.id) && CONTAINERS.has(box.tag.name))
    ) {
      this.#containers.push({ box, id: attributes.raw(Attribute.id) });
    }
  }

  verdict({ passages, text }: Layout, chosen: boolean[]): Document['scripted'] {
    if (this.#count === 0) return undefined;
    let size = 0;
    let isWaiting = false;
    for (let index = 0; index < passages.length && size < AMPLE; index++) {
      const { box, start, end } = passages[index];
      const mayWait = !box.dropped && (box.kind === 'paragraph' || passages.length < 3) && end - start < 60;
      if (mayWait && WAITING.test(text.slice(start, end))) isWaiting = true;
      else if (chosen[index] && box.kind !== 'heading') size += passages[index].size;
    }
    if (size >= SHORT) return isWaiting && size < AMPLE ? 'maybe' : undefined;

    const empty = this.#containers.filter(({ box }) => box.first === box.last && !box.dropped).slice(0, MOST_IDS);
    const hasMount = empty.some(
      ({ box, id }) => box.role === Role.Main || box.role === Role.Article || MOUNT_ID.test(id),
    );
    if (isWaiting || hasMount) return size < SCANT ? 'surely' : 'maybe';
    const code = this.#inline.join('\n');
    if (empty.some(({ id }) => isNamedIn(code, id))) return size === 0 ? 'surely' : 'maybe';
    if (size === 0) return passages.every(({ box }) => box.hidden) ? 'surely' : 'maybe';
    if (FETCHES.test(code) || WRITES.test(code)) return 'maybe';
    return size < SCANT / 2 && empty.length > 0 ? 'maybe' : undefined;
  }
}

function isNamedIn(code: string, id: string): boolean {
  return id !== '' && ['"', "'", '#'].some((mark) => code.includes(mark + id));
}
