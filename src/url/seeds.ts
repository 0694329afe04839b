import { pipeline, Readable } from 'node:stream';
import { badInput, messageOf, OntocrawlError, type Warn } from '../errors.js';
import { decodeFile, errorAt } from '../text/decode.js';
import { seedUrl, whyNoSeed } from './seed.js';

export { parseSeed } from './seed.js';

const BATCH = 2000;
const MAX_TITLE_ROWS = 10;

/** A file's lines, in batches of which only the last is short. */
async function* readLines(file: string, name: string, maxLine: number): AsyncGenerator<string[]> {
  let lines: string[] = [];
  let rest = '';
  let count = 0;
  for await (const piece of decodeFile(file)) {
    // A CR at the very end may be half of a CRLF, so it waits for the next piece.
    const split = (rest + piece).split(/\r*\n|\r(?!\r*$)/);
    rest = split.pop() ?? '';
    count += split.length;
    if (rest.length > maxLine)
      throw errorAt(name, count + 1, `the line is over ${maxLine} characters, which is the limit.`);
    lines = lines.concat(split);
    if (lines.length < BATCH) continue;
    yield lines;
    lines = [];
  }
  yield [...lines, rest];
}

async function* prepend<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

async function* tableRows(batches: AsyncIterable<string[]>, delimiter: string): AsyncGenerator<string[][]> {
  const [{ parse }, { csvOptions }] = await Promise.all([import('csv-parse'), import('./seed-layout.js')]);
  async function* text(): AsyncGenerator<string> {
    for await (const lines of batches) yield `${lines.join('\n')}\n`;
  }
  const parser = pipeline(Readable.from(text()), parse(csvOptions(delimiter)), () => {});
  for await (const first of parser) {
    const rows: string[][] = [first];
    for (let row = parser.read(); row !== null; row = parser.read()) rows.push(row);
    yield rows;
  }
}

async function* plainRows(batches: AsyncIterable<string[]>): AsyncGenerator<string[][]> {
  for await (const lines of batches) yield lines.map((line) => [line]);
}

/**
 * The URLs of a seed list, in batches: one a line, or a column of a CSV file. `-` is standard input.
 * `warn` hears of the lines that are passed over, other than blank lines, comments and a header.
 */
export async function* readSeeds(file: string, warn: Warn = () => {}): AsyncGenerator<string[]> {
  const { findLayout, hasLooseSpace, isComment, lineSeed, MAX_LINE, namesUrls } = await import('./seed-layout.js');
  const name = file === '-' ? 'standard input' : file;
  const lines = readLines(file, name, MAX_LINE);
  const sample: string[] = (await lines.next()).value;
  const batches = prepend(sample, lines);
  const { delimiter, columns, width = Number.POSITIVE_INFINITY, ambiguous } = findLayout(sample);
  const titles: { line: number; text: string }[] = [];
  const withoutUrl: number[] = [];
  let line = 1;
  let found = 0;

  function readRow(row: string[], seeds: string[]): void {
    if (isComment(row[0]) || row.every((cell) => cell.trim() === '')) return;
    const cells = columns.length > 0 ? columns.map((column) => row[column] ?? row.join(delimiter)) : row;
    for (const cell of cells) {
      const text = delimiter ? cell.trim() : lineSeed(cell);
      const url = seedUrl(text);
      if (url !== undefined && !delimiter && hasLooseSpace(text)) {
        throw errorAt(name, line, 'the URL has a space. Write it as %20, or put a tab or " #" before a remark.');
      }
      if (
        url !== undefined &&
        row.slice(width).some(Boolean) &&
        /^\S+$/.test(row[columns[0] + 1] ?? '') &&
        /[^/]\/[^/]/.test(text)
      ) {
        throw errorAt(
          name,
          line,
          `the row has more cells than the header. Put quotes around a cell with a "${delimiter}" in it.`,
        );
      }
      if (url !== undefined) {
        seeds.push(url);
        found++;
      } else if (
        found === 0 &&
        titles.length < MAX_TITLE_ROWS &&
        !/:\/|\/\/|^www\.|^https?\b|^\S+\.\S+\/|^\S*\uFFFD\S*\.\S+$/i.test(text)
      ) {
        titles.push({ line, text: row.join(' ') });
      } else if (text === '') {
        if (columns.length > 0) withoutUrl.push(line);
      } else throw errorAt(name, line, whyNoSeed(text));
    }
  }

  try {
    if (ambiguous) {
      const advice = `Add a first line: "url" if each line is one URL, or a header such as "url${delimiter}title" if there are columns.`;
      throw badInput(`${name}: the "${delimiter}" in each line may be part of the URL or end it. ${advice}`);
    }
    for await (const rows of delimiter ? tableRows(batches, delimiter) : plainRows(batches)) {
      const seeds: string[] = [];
      for (const row of rows) {
        readRow(row, seeds);
        line++;
        for (const cell of row) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      }
      if (seeds.length > 0) yield seeds;
    }
  } catch (error) {
    if (error instanceof OntocrawlError) throw error;
    // The parser's own message may quote the row, and so a password.
    const cause = /^(Quote Not Closed|Max Record Size)/.test(messageOf(error)) ? 'is never closed' : 'is out of place';
    throw errorAt(name, line, `a quotation mark here or below ${cause}.`);
  } finally {
    await lines.return(undefined);
  }
  const stray = titles.find(({ text }) => !namesUrls(text));
  if (found === 0) throw stray ? errorAt(name, stray.line, whyNoSeed(stray.text)) : badInput(`${name} holds no URL.`);
  for (const title of titles)
    if (!namesUrls(title.text)) warn(`${name}, line ${title.line}: no URL here, so it is taken for a title.`);
  if (withoutUrl.length > 0)
    warn(`${name}: skipped ${withoutUrl.length} row(s) with no URL, first on line ${withoutUrl[0]}.`);
}
