import type { Block } from '../document.js';
import type { Box, Layout } from './layout.js';

export interface MainText {
  text: string;
  blocks: Block[];
  /** By passage: what to add to a place in the layout's text to find it in the main text, or NaN if it is left out. */
  shifts: number[];
}

const MOST_EMPTY_CELLS = 32;

/** By passage: its cell, if it stands in a row of data. A row with several passages in one cell lays a page out. */
function dataCells({ boxes }: Layout): Map<number, Box> {
  const cells = boxes.filter(
    ({ tag, parent }) => (tag.name === 'td' || tag.name === 'th') && parent?.tag.name === 'tr',
  );
  const layoutRows = new Set(cells.filter(({ first, last }) => last - first > 1).map(({ parent }) => parent));
  const filled = cells.filter(({ first, last, parent }) => last > first && (parent?.cells ?? 0) > 1);
  return new Map(filled.filter(({ parent }) => !layoutRows.has(parent)).map((cell) => [cell.first, cell]));
}

/** Joins the chosen passages into a text and its blocks. */
export function joinPassages(layout: Layout, chosen: boolean[]): MainText {
  const cells = dataCells(layout);
  const blocks: Block[] = [];
  const shifts: number[] = [];
  const parts: string[] = [];
  let length = 0;
  let previousCell: Box | undefined;
  // Passages that follow one another are copied as one run.
  let runStart = 0;
  let runEnd = -1;
  const endRun = (): void => {
    if (runEnd > runStart) parts.push(layout.text.slice(runStart, runEnd));
    runEnd = -2;
  };

  for (let index = 0; index < chosen.length; index++) {
    if (!chosen[index]) {
      shifts.push(Number.NaN);
      continue;
    }
    const { start, end, box } = layout.passages[index];
    const cell = cells.size > 0 && box.kind !== 'code' ? cells.get(index) : undefined;
    const before = cell && previousCell?.parent === cell.parent ? previousCell : undefined;
    const lineBreak = before || length === 0 ? '' : '\n';
    const blockStart = length + lineBreak.length;
    if (cell) {
      const tabs = '\t'.repeat(Math.min(cell.cells - (before?.cells ?? 0), MOST_EMPTY_CELLS));
      endRun();
      parts.push(lineBreak, tabs, layout.text.slice(start, end).replaceAll('\n', ' '));
      length += tabs.length;
    } else {
      if (start !== runEnd + 1) {
        endRun();
        parts.push(lineBreak);
        runStart = start;
      }
      runEnd = end;
    }
    length += lineBreak.length;
    shifts.push(length - start);
    length += end - start;
    if (before) blocks[blocks.length - 1].end = length;
    else blocks.push({ kind: cell ? 'row' : box.kind, level: cell ? 0 : box.level, start: blockStart, end: length });
    previousCell = cell;
  }
  endRun();
  return { text: parts.join(''), blocks, shifts };
}
