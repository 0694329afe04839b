import type { Page } from '../corpus/corpus.js';
import type { Block } from '../document/document.js';
import { escapeUnit, safeJson } from '../json.js';
import type { Entry } from './extract.js';
import { printable } from './format.js';

/** In characters, of up to 4 bytes each: a name stays within the 255 bytes that file systems allow. */
const LONGEST_SLUG = 50;
const ENTITIES: Record<string, string> = { '<': '&lt;', '&': '&amp;', '{': '&#123;' };

/** The page's number makes the name unique on any file system, and keeps it from being one of Windows's devices. */
export function fileNameOf({ number, page }: Entry): string {
  const words = page.title
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu) ?? ['page'];
  const slug = [...words.join('-')].slice(0, LONGEST_SLUG).join('').replace(/-$/, '');
  return `${String(number + 1).padStart(6, '0')}-${slug}.md`;
}

export function markdownOf({ page: { text, ...facts }, blocks }: Entry): string {
  const parts = [frontMatter(facts)];
  const textOf = ({ start, end }: Block): string => printable(text.slice(start, end));
  for (let first = 0, end = 1; first < blocks.length; first = end++) {
    const { kind } = blocks[first];
    while ((kind === 'row' || kind === 'item') && blocks[end]?.kind === kind) end++;
    const run = blocks.slice(first, end);
    if (kind === 'row') parts.push(table(run.map(textOf)));
    else if (kind === 'item') parts.push(list(run, textOf));
    else parts.push(single(run[0], textOf(run[0])));
  }
  return `${parts.join('\n\n')}\n`;
}

/** JSON values are YAML too. What a viewer that knows no front matter would take for markup is escaped within them. */
function frontMatter(facts: Omit<Page, 'text'>): string {
  const lines = Object.entries(facts).map(
    ([name, value]) => `${name}: ${safeJson(value).replace(/[<\ufffe\uffff]|-(?=--)|\](?=\()/g, escapeUnit)}`,
  );
  return ['---', ...lines, '---'].join('\n');
}

function single({ kind, level }: Block, text: string): string {
  if (kind === 'heading') {
    const title = inline(text.replaceAll('\n', ' ')).replace(/#(?=\s*$)/, '\\#');
    return `${'#'.repeat(Math.min(Math.max(level, 1), 6))} ${title}`;
  }
  if (kind !== 'code') return kind === 'quote' ? `> ${lines(text, '> ')}` : lines(text, '');
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function list(items: Block[], textOf: (block: Block) => string): string {
  // An item can only be one step deeper than the one before it, whatever its level on the page.
  const open: number[] = [];
  return items
    .map((item) => {
      while (open.length > 0 && open[open.length - 1] >= item.level) open.pop();
      const indent = '  '.repeat(open.push(item.level) - 1);
      return `${indent}- ${lines(textOf(item), `${indent}  `)}`;
    })
    .join('\n');
}

function table(rows: string[]): string {
  const [head, ...body] = rows.map((row) => inline(row.replaceAll('\n', ' ')).split('\t'));
  // Cells beyond the first row's would not be shown.
  const width = body.reduce((most, cells) => Math.max(most, cells.length), head.length);
  const header = Array.from({ length: width }, (_, at) => head[at] ?? '');
  return [header, header.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Keeps a block's line breaks, and lets no line start a heading, list, quotation or rule. */
function lines(text: string, indent: string): string {
  return inline(text)
    .split('\n')
    .map((line) => line.trim().replace(/^(\d+(?=[.)](?:\s|$))|(?=[#>+=:-]))/, '$1\\'))
    .filter(Boolean)
    .join(`  \n${indent}`);
}

/** Escapes all that could be markup, HTML or a site generator's template. An underscore inside a word is none. */
function inline(text: string): string {
  return text.replace(
    /[\\`*[\]|~$<]|&(?=#?\w{1,32};)|\{(?=[{%])|(?<![a-zA-Z\d])_|_(?![a-zA-Z\d])/g,
    (char) => ENTITIES[char] ?? `\\${char}`,
  );
}
