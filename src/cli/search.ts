import { type SearchOptions, type SearchResult, search } from '../index.js';
import { counted, number, plain, print, printJson, warn } from './print.js';

/** Fewer pages are indexed before a user starts to wonder. */
const NOTICEABLE = 2000;

export async function run(folder: string, words: string[], flags: SearchOptions & { json?: boolean }): Promise<void> {
  const { json, ...options } = flags;
  const found = await search(folder, words.join(' '), { ...options, onIndexing });
  if (found.warning) warn(found.warning);
  if (json) return printJson(found);
  const { results, total, searched } = found;
  if (total === 0) {
    const wider = options.all ? '' : ' --all searches the off-topic pages too.';
    if (searched > 0) print([`No match in ${counted(searched, 'page')}.${wider}`], process.stderr);
    return;
  }
  const more = total > results.length ? ` These are the best ${number(results.length)}; --limit shows more.` : '';
  process.stdout.write(results.map(entryOf).join(''));
  print([`Found in ${number(total)} of ${counted(searched, 'page')}.${more}`]);
}

function onIndexing(done: number, total: number): void {
  if (done > 0 || total < NOTICEABLE) return;
  print([`Indexing ${counted(total, 'page')}; later searches need not.`], process.stderr);
}

function entryOf({ title, url, snippet, marks }: SearchResult, place: number): string {
  const [on, off] = process.stdout.isTTY && process.stdout.hasColors() ? ['\x1b[1m', '\x1b[22m'] : ['**', '**'];
  const edges = [0, ...marks.flat(), snippet.length];
  const pieces = edges.slice(1).map((end, at) => plain(snippet.slice(edges[at], end)).replace(/ +/g, ' '));
  const marked = pieces.map((piece, at) => (at % 2 === 1 ? on + piece + off : piece)).join('');
  return `${place + 1}. ${plain(title || '(no title)')}\n   ${plain(url)}\n   ${marked}\n\n`;
}
