import type { Document } from '../document.js';
import { Attribute, type Attributes } from './attributes.js';
import type { Box, Layout } from './layout.js';
import { Role } from './roles.js';

const MOUNT_ID =
  /^_*(?:root|app|application|next|nuxt|gatsby|main|content|page|view|outlet|mount)(?:$|[-_A-Z])|[-_](?:root|app)$/;
const WAITING =
  /^(?:loading|please wait|one moment|загрузка|идет загрузка|подождите|正在加载|加载中|载入中|请稍候)[^.…]{0,30}[.…]*$/iu;
const BUILDS_CONTENT =
  /\bfetch\(|XMLHttpRequest|\.(?:ajax|getJSON|load|html)\(|innerHTML|insertAdjacentHTML|textContent|document\.write/;
const NAVIGATES = /location(?:\.href)?\s*=[^=]|location\.(?:replace|assign)\(/;
/** Sizes of a page's own text, in letters, below which it is a line or two, and a few paragraphs. */
const SCANT = 200;
const SHORT = 1000;

/** Weighs the signs that scripts build a page's content. */
export class ScriptSigns {
  #count = 0;
  readonly #inline: string[] = [];
  readonly #mounts: Box[] = [];

  /** Returns whether the script is a program and not data. */
  noteScript(attributes: Attributes): boolean {
    const runs = /^$|script|module|babel/.test(attributes.keyword(Attribute.type));
    if (runs) this.#count++;
    return runs;
  }

  noteCode(code: string): void {
    this.#inline.push(code);
  }

  /** Notes a box that a framework would fill. */
  noteBox(box: Box, attributes: Attributes): void {
    const isNamed =
      box.tag.name === 'div' && attributes.has(Attribute.id) && MOUNT_ID.test(attributes.raw(Attribute.id));
    if (isNamed || box.role === Role.Main || box.role === Role.Article) this.#mounts.push(box);
  }

  verdict({ passages, text }: Layout, chosen: boolean[]): Document['scripted'] {
    if (this.#count === 0) return undefined;
    let size = 0;
    let isWaiting = false;
    for (let index = 0; index < passages.length && size < SHORT; index++) {
      const { box, start, end } = passages[index];
      if (!chosen[index] || box.dropped) continue;
      if (end - start < 60 && WAITING.test(text.slice(start, end)) && box.kind !== 'heading') isWaiting = true;
      else if (box.kind !== 'heading') size += passages[index].size;
    }
    if (size >= SHORT) return undefined;
    const hasEmptyMount = this.#mounts.some(({ first, last, dropped }) => first === last && !dropped);
    if (size < SCANT && (isWaiting || hasEmptyMount)) return 'surely';
    if (size === 0) return chosen.includes(true) ? 'maybe' : 'surely';
    if (isWaiting || hasEmptyMount || this.#inline.some((code) => BUILDS_CONTENT.test(code))) return 'maybe';
    return size < SCANT && this.#inline.some((code) => NAVIGATES.test(code)) ? 'maybe' : undefined;
  }
}
