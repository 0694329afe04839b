import { type Options, parse } from 'csv-parse/sync';
import { seedUrl, unwrap } from './seed.js';

/** Where a list keeps its URLs. Without a delimiter, each line is one. */
export interface Layout {
  delimiter?: string;
  columns: number[];
  /** How many cells the header has. */
  width?: number;
  /** Set when the lines read equally well as whole URLs and as columns. */
  ambiguous?: boolean;
}

const DELIMITERS = ['\t', ',', ';', '|'];
const URL_HEADING =
  /\b(ur[li]|seed|link|web ?site|home ?page|site|domain|host|address)s?\b|ссылк|сайт|адрес|网址|链接|网站/i;

export const MAX_LINE = 100_000;

export function csvOptions(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: '\n',
    relax_quotes: true,
    relax_column_count: true,
    ltrim: true,
    max_record_size: MAX_LINE,
  };
}

export function isComment(text: string): boolean {
  return /^\s*(#(?!\d+$)|```|\/\/(\s|$|https?:))/.test(text);
}

export function namesUrls(heading: string): boolean {
  return URL_HEADING.test(heading.replaceAll('_', ' '));
}

/** A line of a plain list, without its bullet, its Markdown link, its comment or a comma at its end. */
export function lineSeed(line: string): string {
  const text = line
    .trim()
    .split(/\s(?:#|\/\/\s)/, 1)[0]
    .trimEnd()
    .replace(/^([-*•]|\d+[.)])\s+|[,;]{1,100}$/g, '');
  return unwrap(/^\[[^\]]*\]\((.+)\)$/.exec(text)?.[1] ?? text);
}

/** After a space comes a title as often as the rest of a URL, unless it is in a query or a file's name. */
export function hasLooseSpace(text: string): boolean {
  const space = text.search(/\s/);
  if (space === -1) return false;
  return (
    /\s\S*:\/\//.test(text) ||
    text[space - 1] === '/' ||
    !(text.slice(0, space).includes('=') || /\.(html?|php|pdf|docx?|txt)$/i.test(text))
  );
}

function isWholeUrl(line: string): boolean {
  const text = lineSeed(line);
  return !hasLooseSpace(text) && !text.includes('"') && seedUrl(text) !== undefined;
}

function asTable(lines: string[], delimiter: string): (Layout & { urls: number }) | undefined {
  const rows: string[][] = parse(lines.join('\n'), { ...csvOptions(delimiter), skip_records_with_error: true });
  const first = rows.findIndex((row) => row.some(seedUrl));
  const header = rows.slice(0, Math.max(first, 0)).findLast((row) => row.length > 1 && row.some(namesUrls)) ?? [];
  const body = rows.slice(Math.max(first, 0)).filter((row) => row.some(seedUrl));
  const wide = body.filter((row) => row.length > 1);
  if (wide.length === 0) return undefined;

  // A URL may hold commas and semicolons itself, so a table needs more evidence than those.
  const split = lines.filter((line) => line.includes(delimiter) && line.split(delimiter).some(seedUrl));
  const sure = split.filter(
    (line) => !isWholeUrl(line) || (wide.length === body.length && line.endsWith(delimiter)),
  ).length;
  const hasHeader = header.length > 0 && (wide.length * 2 > body.length || header.every((cell) => !/\s/.test(cell)));
  const isTable = hasHeader || sure * 2 >= split.length || (sure > 0 && wide.length === body.length);
  const isEven = (row: string[]): boolean =>
    row.length === wide[0].length && /^[\p{L}\p{N}][^/=]*$/u.test(row[1]) && !/[?@]/.test(row[0]);
  const isOneColumn = rows.slice(0, Math.max(first, 0)).some((row) => row.length === 1 && /^urls?$/i.test(row[0]));
  const ambiguous = !isTable && !isOneColumn && body.length > 1 && body.every(isEven);
  if (!isTable && !ambiguous) return undefined;

  const counts: number[] = [];
  for (const row of body) {
    for (const [column, cell] of row.entries()) {
      // A scheme counts for more, since a name such as "Booking.com" also reads as a URL.
      counts[column] = (counts[column] ?? 0) + (seedUrl(cell) ? (cell.includes('://') ? 1.1 : 1) : 0);
    }
  }
  const urls = counts.reduce((a, b) => Math.max(a, b));
  const filled = [...counts.keys()].filter((column) => counts[column] > 0).sort((a, b) => counts[b] - counts[a]);
  const named =
    filled.find((column) => /^\W*(ur[li]|seed)s?\W*$/i.test(header[column] ?? '')) ??
    filled.find((column) => namesUrls(header[column] ?? ''));
  const isOnlyUrls = first === 0 && body.every((row) => row.every((cell) => cell.trim() === '' || seedUrl(cell)));
  return {
    delimiter,
    columns: isOnlyUrls ? [] : [named ?? filled[0]],
    width: header.length || undefined,
    ambiguous,
    urls,
  };
}

/** Judges a list by its first lines. No `columns` means that every cell is a URL. */
export function findLayout(sample: string[]): Layout {
  const lines = sample.filter((line) => line.trim() !== '' && !isComment(line)).slice(0, 200);
  const tables = DELIMITERS.flatMap((delimiter) => asTable(lines, delimiter) ?? []);
  // Between equals the header decides, or one stray tab would make a CSV file a table of tabs.
  return tables.sort((a, b) => b.urls - a.urls || (b.width ?? 0) - (a.width ?? 0))[0] ?? { columns: [] };
}
