import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Corpus } from '../corpus/corpus.js';
import { isGzipName, saveFile, saveFolder } from '../destination.js';
import { badInput } from '../errors.js';
import { safeJson } from '../json.js';
import type { Parsed } from '../settings/declare.js';
import type { Cleaning } from './clean.js';
import { csv } from './csv.js';
import { type Entry, Extract } from './extract.js';
import type { Chunk, Format } from './format.js';
import { fileNameOf, markdownOf } from './markdown.js';
import type { exportOptions } from './options.js';

type Options = Parsed<typeof exportOptions>;
type FormatName = NonNullable<Options['format']>;

export interface ExportSummary {
  format: FormatName;
  pages: number;
  /** With `clean`: what became of the paragraphs. */
  paragraphs?: Cleaning;
  /** Why there is no page, or what the format could not hold. */
  warning?: string;
}

const ENDINGS: [RegExp, FormatName][] = [
  [/\.[ct]sv(\.gz)?$/i, 'csv'],
  [/\.(md|markdown)(\.gz)?$|[\\/]$/i, 'markdown'],
  [/\.warc(\.gz)?$/i, 'warc'],
];

export async function writePages(folder: string, options: Options, signal?: AbortSignal): Promise<ExportSummary> {
  const { out = process.stdout, force } = options;
  const path = typeof out === 'string' && out !== '-' ? out : '';
  const stream = typeof out === 'string' ? process.stdout : out;
  const name = options.format ?? ENDINGS.find(([ending]) => ending.test(path))?.[1] ?? 'jsonl';
  if (!options.format && /\.(xlsx?|ods)$/i.test(path)) {
    throw badInput(`${path} would be no spreadsheet: end its name in .csv, which Excel and Calc open`);
  }
  if (name === 'warc' && options.clean) throw badInput('--clean does not go with WARC, which holds pages as received');
  if (name === 'warc' && !path && 'isTTY' in stream && stream.isTTY) {
    throw badInput('WARC is binary and would garble the terminal: add --out pages.warc.gz, or redirect the output');
  }
  const format = await formatOf(name, options, path);

  return Corpus.read(folder, async (corpus) => {
    const extract = new Extract(corpus, options);
    let pages = 0;
    async function* entries(): AsyncGenerator<Entry> {
      for await (const entry of extract.entries(signal)) {
        pages++;
        yield entry;
      }
    }
    const chunks = chunksOf(format, entries());
    if (!path) await pipeline(chunks, stream, { end: false });
    else if (name === 'markdown' && !/\.(md|markdown|gz)$/i.test(path)) {
      await saveFolder({ out: path, force }, (part) => writeFiles(entries(), part));
    } else await saveFile({ out: path, force }, chunks, isGzipName(path) && name !== 'warc');
    const warning = pages === 0 ? `nothing to export: ${extract.whyNone}` : format.loss?.();
    return { format: name, pages, paragraphs: extract.cleaner?.paragraphs, warning };
  });
}

async function formatOf(name: FormatName, { separator }: Options, path: string): Promise<Format> {
  if (name === 'warc') return (await import('./warc.js')).warc(isGzipName(path));
  if (name === 'csv') return csv(separator ?? (/\.tsv(\.gz)?$/i.test(path) ? 'tab' : 'comma'));
  return { page: (entry) => `${name === 'markdown' ? markdownOf(entry) : safeJson(entry.page)}\n` };
}

async function* chunksOf(format: Format, entries: AsyncIterable<Entry>): AsyncGenerator<Chunk> {
  if (format.head) yield format.head;
  for await (const entry of entries) yield format.page(entry);
}

async function writeFiles(entries: AsyncIterable<Entry>, folder: string): Promise<void> {
  for await (const entry of entries) writeFileSync(join(folder, fileNameOf(entry)), markdownOf(entry));
}
