// Every command that uses a crawl, through the command line and the library, on a small crawl and a large one.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { here, ontocrawl, remove, scratch, table, timed } from './measure.js';

/** The command's words after its folder, and the same as a call in which `dir` and `out` are known. */
const worksOn = (seed) => [
  ['status', 'await status(dir)'],
  [`explain ${seed}`, `await explain(dir, '${seed}')`],
  ...['jsonl', 'csv', 'markdown', 'warc'].map((format) => [
    `export --format ${format} --out`,
    `await exportPages(dir, { format: '${format}', out })`,
  ]),
  ['search eagle', "await search(dir, 'eagle')"],
  ['search owl feather', "await search(dir, 'owl feather')"],
  ['report', 'await report(dir)'],
  ...['page', 'site'].map((level) => [`graph --level ${level}`, `await graph(dir, { level: '${level}' })`]),
  ['refresh --max-pages 1000', 'await refresh(dir, { maxPages: 1000 }).run()'],
  [undefined, 'for await (const _ of pages(dir));'],
];

function throughCommand([command], folder, out) {
  const [name, ...words] = command.split(' ');
  return ontocrawl([name, folder, ...words, ...(command.endsWith('--out') ? [out] : [])], { output: 'ignore' });
}

function throughLibrary([, call], folder, out) {
  const names = 'status, explain, exportPages, search, report, graph, refresh, pages';
  const library = pathToFileURL(here('../../dist/index.js'));
  const program = `import { ${names} } from '${library}'; const [, dir, out] = process.argv; ${call}`;
  return timed(process.execPath, ['--input-type=module', '-e', program, folder, out]);
}

export async function commands(small, large, pages, seed) {
  const sizes = ['100 pages', `${pages} pages`];
  const head = [...sizes.map((size) => `Command, ${size}`), ...sizes.map((size) => `Library, ${size}`)];
  const row = table('Commands, in seconds', 'Work', ...head, 'Most resident MB');
  for (const work of worksOn(seed)) {
    const runs = [];
    for (const through of [throughCommand, throughLibrary]) {
      for (const folder of [small, large]) {
        // So that each way pays for building the index.
        if (work[0] === 'search eagle') remove(join(folder, 'search-index'));
        const home = scratch();
        runs.push(work[0] || through === throughLibrary ? await through(work, folder, join(home, 'out')) : {});
        remove(home);
      }
    }
    const memory = Math.max(...runs.map(({ peakMb = 0 }) => peakMb));
    row(`\`${work[0] ?? work[1]}\``, ...runs.map(({ seconds = '' }) => seconds), memory);
  }
}
