import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Writable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import test from 'ava';
import * as ontocrawl from 'ontocrawl';
import { jsonLines, run, scratch, start } from './support/command.js';
import { birds, corpusOf } from './support/corpus.js';
import { collect, pathsOf, prose } from './support/crawl.js';
import { html } from './support/site.js';

const { exportPages, pages } = ontocrawl;
const large = (t) =>
  corpusOf(t, Object.fromEntries(Array.from({ length: 12 }, (_, n) => [`/${n}`, html(`P${n}`, prose(n, 20_000))])));

test('exports the on-topic pages as JSON lines, and never a noindex page', async (t) => {
  const { out } = await birds(t);
  const { code, stdout, stderr } = await run(['export', out]);
  t.deepEqual([code, stderr], [0, '']);
  t.deepEqual(jsonLines(stdout), await collect(pages(out)));
  t.deepEqual(pathsOf(jsonLines(stdout)), ['/eagle', '/orel', '/penguin']);
  const all = jsonLines((await run(['export', out, '--all'])).stdout);
  t.deepEqual(pathsOf(all), ['/copy', '/eagle', '/orel', '/penguin', '/taxes']);
  t.is(ontocrawl.export, exportPages);
});

test('filters by concept, language and score', async (t) => {
  const { out } = await birds(t);
  const chosen = async (filters) => pathsOf(await collect(pages(out, filters)));
  for (const concept of ['raptor', 'Bird of Prey', 'хищная птица', 'орел']) {
    t.deepEqual(await chosen({ concept }), ['/eagle', '/orel']);
  }
  t.deepEqual(await chosen({ concept: 'animal' }), ['/eagle', '/orel', '/penguin']);
  t.deepEqual(await chosen({ concept: ['eagle', 'penguin'], lang: 'English' }), ['/eagle', '/penguin']);
  t.deepEqual(await chosen({ lang: 'ru,uk' }), ['/orel']);
  t.deepEqual(await chosen({ all: true, minScore: 0.5 }), ['/copy', '/eagle', '/orel', '/penguin']);
  await t.throwsAsync(chosen({ concept: 'pengiun' }), { code: 'bad-input', message: /Did you mean "penguin"/ });
  await t.throwsAsync(chosen({ minScore: 80 }), { message: /--min-score expects a number from 0 to 1/ });

  const empty = await run(['export', out, '--lang', 'de']);
  t.deepEqual([empty.code, empty.stdout], [0, '']);
  t.regex(empty.stderr, /no on-topic page is in de; there are pages in en, ru/);
});

test('--clean leaves out foreign and repeated paragraphs', async (t) => {
  const shared = 'Эта функция возвращает значение, которое было вычислено для выбранной ячейки.';
  const first = 'Чтобы открыть таблицу в LibreOffice Calc, выберите нужный файл и дважды щёлкните по нему.';
  const second = 'Диаграммы помогают увидеть, как изменялись эти данные в течение всего прошлого года.';
  const english = 'Select the cells that you want to sum, and then press the button.';
  const ukrainian = 'Ця функція повертає значення, яке було обчислено для вибраної комірки.';
  const { out } = await corpusOf(t, {
    '/1': `${html('Таблицы', [first, english, 'Paste Special', shared, ukrainian])}<pre>x = sum(a)</pre>`,
    '/2': html('Диаграммы', [shared.toUpperCase(), second]),
    '/3': html('Диаграммы', [second]),
    '/4': html('Sums', [english]),
  });
  const texts = async (filters) => (await collect(pages(out, filters))).map(({ text }) => text.split('\n'));
  t.deepEqual(await texts({ clean: true, lang: 'ru' }), [
    ['Таблицы', first, shared],
    ['Диаграммы', second],
  ]);
  t.deepEqual(await texts({ clean: true }), [
    ['Таблицы', first, shared, 'x = sum(a)'],
    ['Диаграммы', second],
    ['Sums', english],
  ]);
  t.regex(
    (await run(['export', out, '--clean', '--lang', 'ru'])).stderr,
    /Kept 5 paragraphs; left out 4 foreign and 3/,
  );
  await t.throwsAsync(exportPages(out, { clean: true, format: 'warc' }), { message: /--clean does not go with WARC/ });
});

test('--out tells the format by its ending, and replaces nothing unasked', async (t) => {
  const { out } = await birds(t);
  const file = scratch(t, 'new/birds.jsonl.gz');
  t.like(await exportPages(out, { out: file }), { format: 'jsonl', pages: 3 });
  t.is(jsonLines(gunzipSync(readFileSync(file)).toString()).length, 3);

  const table = join(dirname(file), 'birds.CSV');
  writeFileSync(table, 'precious');
  const refused = await run(['export', out, '--out', table]);
  t.deepEqual([refused.code, readFileSync(table, 'utf8')], [2, 'precious']);
  t.regex(refused.stderr, /already exists.*--force/);
  t.like(await exportPages(out, { out: table, force: true }), { format: 'csv' });
  t.regex(readFileSync(table, 'utf8'), /^\ufeffurl,title/);
  t.deepEqual(readdirSync(dirname(file)).sort(), ['birds.CSV', 'birds.jsonl.gz']);

  const tabbed = scratch(t, 'birds.tsv');
  await exportPages(out, { out: tabbed });
  t.regex(readFileSync(tabbed, 'utf8'), /^\ufeffurl\ttitle/);

  const refuses = (options, message) => t.throwsAsync(exportPages(out, options), { code: 'bad-input', message });
  await refuses({ out: dirname(file) }, /is a folder/);
  await refuses({ out: dirname(file), format: 'markdown' }, /is not empty/);
  await refuses({ out: join(table, 'under.csv') }, /is a file, not a folder/);
  await refuses({ out: join(out, 'index', 'CURRENT'), force: true }, /inside a crawl's database/);
  await refuses({ format: 'xlsx' }, /one of jsonl, csv, markdown, warc/);
  await refuses({ format: 'warc', out: Object.assign(new Writable(), { isTTY: true }) }, /terminal/);
  t.is((await collect(pages(out))).length, 3);
});

test('an export that is stopped leaves --out as it was', async (t) => {
  const { out } = await large(t);
  const folder = scratch(t, 'exports');
  mkdirSync(folder);
  const file = join(folder, 'pages.jsonl.gz');
  writeFileSync(file, 'earlier');
  const stop = new AbortController();
  let running = true;
  const watch = () => (readdirSync(folder).length > 1 ? stop.abort() : running && setImmediate(watch));
  watch();
  await t.throwsAsync(
    exportPages(out, { out: file, force: true, signal: stop.signal }).finally(() => {
      running = false;
    }),
    { any: true, name: 'AbortError' },
  );
  t.deepEqual([readdirSync(folder), readFileSync(file, 'utf8')], [['pages.jsonl.gz'], 'earlier']);
  await t.throwsAsync(exportPages(out, { out: join(folder, 'a.csv'), concept: 'bird' }), { message: /with a topic/ });
  t.false(existsSync(join(folder, 'a.csv')));
});

test("goes at its reader's pace, and ends quietly when the reader leaves", async (t) => {
  const { out } = await large(t);
  const waiting = [];
  const slow = new Writable({
    write(chunk, _, done) {
      waiting.push(this.writableLength - chunk.length);
      setTimeout(done, 5);
    },
  });
  await exportPages(out, { out: slow });
  t.deepEqual([waiting, slow.writableEnded], [Array(12).fill(0), false]);

  const { child, done } = start(['export', out]);
  child.stdout.once('data', () => child.stdout.destroy());
  t.like(await done, { code: 0, stderr: '' });
});
