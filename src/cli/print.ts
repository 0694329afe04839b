import { safeJson } from '../json.js';
import { number } from '../text/figures.js';

export { counted, number, percent, time } from '../text/figures.js';

export const Exit = { done: 0, failed: 1, badInput: 2, interrupted: 130 } as const;

/** Text from pages must not steer the terminal. */
export function plain(text: string): string {
  return text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, ' ');
}

export function print(lines: (string | false | undefined)[], stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${plain(lines.filter((line) => typeof line === 'string').join('\n'))}\n`);
}

export function printJson(value: unknown, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${safeJson(value, 2)}\n`);
}

export function warn(message: string): void {
  print([`warning: ${message}`], process.stderr);
}

/** Writes to standard output at its reader's pace. Resolves to false once the reader has gone. */
export function write(chunk: string | Uint8Array): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(chunk, (error) => resolve(!error)));
}

/** A word as a shell needs it, for commands that we suggest. */
export function quoted(word: string): string {
  return /^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Chinese characters take two columns. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\ua4cf\uac00-\ud7a3\uff00-\uff60]/g)?.length ?? 0);
}

/** Lines with their columns lined up. A column of figures stands to the right. */
export function table(rows: (string | number)[][], indent = ''): string[] {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === 'number' ? number(cell) : cell)));
  const columns = (cells[0] ?? []).map((_, at) => ({
    width: cells.reduce((most, row) => Math.max(most, widthOf(row[at] ?? '')), 0),
    right: cells.slice(cells.length > 1 ? 1 : 0).every((row) => /^[-+]?[\d.,]+(%| \w{1,3})?$|^$/.test(row[at] ?? '')),
  }));
  return cells.map((row) => {
    const padded = row.map((cell, at) => {
      const gap = ' '.repeat(columns[at].width - widthOf(cell));
      return columns[at].right ? gap + cell : cell + gap;
    });
    return (indent + padded.join('  ')).trimEnd();
  });
}

/** A heading and its rows, or nothing when there are none. */
export function section(heading: string, rows: (string | number)[][], most = 20): string[] {
  if (rows.length === 0) return [];
  const more = rows.length > most ? [`  and ${number(rows.length - most)} more (--json lists them)`] : [];
  return ['', heading, ...table(rows.slice(0, most), '  '), ...more];
}
