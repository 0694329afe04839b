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

/** As `\uXXXX`, which JSON and YAML both read. */
export function escapeUnit(char: string): string {
  return `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** JSON that cannot steer a terminal. Without `indent`, it is one line to every reader. */
export function safeJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, null, indent).replace(/[\x7f-\x9f\u2028\u2029]/g, escapeUnit);
}

/** For formats that cannot escape control characters. Tabs and line feeds stay. */
export function printable(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(/[^\t\n -~\xa0-\uffff]/g, ' ');
}
