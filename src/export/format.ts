import type { Entry } from './extract.js';

export type Chunk = string | Uint8Array;

/** How pages are written one after another. */
export interface Format {
  /** What comes before the first page. */
  head?: Chunk;
  page(entry: Entry): Chunk | Promise<Chunk>;
  /** Once all are written: what the format could not hold. */
  loss?(): string | undefined;
}

/** For formats that cannot escape control characters. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/[^\t\n -~\xa0-\uffff]/g, ' ');
}
