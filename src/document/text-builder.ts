import type { Block, BlockKind } from './document.js';

/** Builds a document's text block by block. */
export class TextBuilder {
  text = '';
  readonly blocks: Block[] = [];

  /** Adds a block with its white space collapsed, and returns where it starts, or -1 if it is blank. */
  add(content: string, kind: BlockKind = 'paragraph', level = 0): number {
    const line = content.replace(/[\s\0]+/g, ' ').trim();
    if (line === '') return -1;
    if (this.text !== '') this.text += '\n';
    const start = this.text.length;
    this.text += line;
    this.blocks.push({ kind, level, start, end: this.text.length });
    return start;
  }
}
