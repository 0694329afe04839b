import type { Block, BlockKind } from './document.js';

/** The store keeps a kind's place in this list. */
const KINDS: BlockKind[] = ['paragraph', 'heading', 'item', 'row', 'code', 'quote'];

/** Blocks as they are stored. Small numbers, the gap before a block and its length, compress best. */
export function outlineOf(blocks: Block[]): Int32Array {
  const outline = new Int32Array(blocks.length * 2);
  let at = 0;
  let last = 0;
  for (const { kind, level, start, end } of blocks) {
    outline[at++] = KINDS.indexOf(kind) | (Math.min(level, 31) << 3) | ((start - last) << 8);
    outline[at++] = end - start;
    last = end;
  }
  return outline;
}

export function blocksOf(outline: Int32Array): Block[] {
  const blocks: Block[] = [];
  for (let at = 0, end = 0; at < outline.length; at += 2) {
    const start = end + (outline[at] >> 8);
    end = start + outline[at + 1];
    blocks.push({ kind: KINDS[outline[at] & 7], level: (outline[at] >> 3) & 31, start, end });
  }
  return blocks;
}
