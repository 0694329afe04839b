import type { Writable } from 'node:stream';
import type { Declarations } from '../settings/declare.js';
import { filterOptions } from '../settings/filters.js';
import { force } from '../settings/options.js';
import { oneOf, text, toggle } from '../settings/values.js';

const group = 'Output';

export const pageOptions = {
  ...filterOptions,
  clean: {
    group: filterOptions.all.group,
    help: 'leave out foreign and repeated paragraphs',
    parse: toggle,
    default: false,
  },
} as const satisfies Declarations;

export const exportOptions = {
  format: {
    group,
    takes: '<format>',
    help: 'jsonl, csv, markdown or warc (default: by the ending of --out, else jsonl)',
    parse: oneOf('jsonl', 'csv', 'markdown', 'warc'),
  },
  out: {
    group,
    takes: '<path>',
    help: 'a file, compressed if it ends in .gz, or a folder for Markdown (default: standard output)',
    parse: (given: string | Writable, name: string) =>
      typeof given === 'object' && typeof given?.write === 'function' ? given : text(given as string, name),
  },
  force: { group, ...force },
  separator: {
    group,
    takes: '<name>',
    help: 'between CSV cells: comma, tab, or semicolon for Excel where decimals are written 0,5 (default: comma; tab for .tsv)',
    parse: oneOf('comma', 'semicolon', 'tab'),
  },
  ...pageOptions,
} as const satisfies Declarations;
