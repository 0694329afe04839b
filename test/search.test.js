import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import fc from 'fast-check';
import { refresh, resume, search } from 'ontocrawl';
import { Postings, withDatabase } from '../dist/search/postings.js';
import { keysOf } from '../dist/search/query.js';
import { run, scratch } from './support/command.js';
import { birds, corpusOf } from './support/corpus.js';
import { pathOf, prose } from './support/crawl.js';
import { html } from './support/site.js';

const found = async (...given) => (await search(...given)).results.map(({ url }) => pathOf(url));
const marked = ({ snippet, marks }) => marks.map(([start, end]) => snippet.slice(start, end));

test('ranks by all the words, the title and rarity, and finds phrases', async (t) => {
  const filler = 'There is much more to say about this, and the rest of the page says it at some length.';
  const { out } = await corpusOf(t, {
    '/one': html('Streets', ['Garbage, garbage and more garbage lay in the streets of the town.', filler]),
    '/apart': html('Hobbies', ['A collector of stamps does not think that any of them is garbage.', filler]),
    '/text': html('Memory', [prose(1, 200), 'When it is idle, the garbage collector frees the memory.', filler]),
    '/title': html('Garbage collectors', ['They free the memory that no program can reach.', filler]),
    '/code': html('Languages', ['It was written in C++ and uses java.net for error 404.', filler]),
  });
  t.deepEqual(await found(out, 'the garbage collector'), ['/title', '/text', '/apart', '/one']);
  t.deepEqual(await found(out, '"garbage collector"'), ['/title', '/text']);
  t.deepEqual(await found(out, '“garbage collector” idle'), ['/text', '/title']);
  t.deepEqual(await found(out, '"collector garbage"'), []);
  for (const query of ['c++', 'JAVA.NET', '404', 'language']) t.deepEqual(await found(out, query), ['/code']);
  t.deepEqual(await found(out, 'c#'), []);
  t.like(await search(out, 'the', { limit: 2 }), { total: 5, searched: 5, results: { length: 2 } });

  const [result] = (await search(out, 'idle freeing')).results;
  t.deepEqual(marked(result), ['idle', 'frees']);
  t.true(result.snippet.startsWith('When it is idle'));
  await t.throwsAsync(search(out, ' ?! '), { code: 'bad-input', message: /no word/ });
  await t.throwsAsync(search(out, 'a '.repeat(600)), { code: 'bad-input', message: /limit/ });
});

test('stems each page by its own language, and finds Chinese words without spaces', async (t) => {
  const { out } = await corpusOf(t, {
    '/ru': html('Справка', 'Сводные таблицы помогают выполнять расчёты, если в ячейках есть числа и её формулы.'),
    '/de': html('Hilfe', 'Die Zeitungen werden jeden Morgen mit dem Zug in die Stadt gebracht und dort verkauft.'),
    '/zh': html('介绍', 'Java虚拟机负责执行字节码，并且自动进行垃圾回收。'),
    '/other': html('其他', '这个世界是虚拟，机器也是。鸟类每年迁徙，城市里的垃圾很多。'),
  });
  for (const query of ['сводная таблица', 'РАСЧЕТ', 'ячейка', '«сводных таблиц»', 'ее']) {
    t.deepEqual(await found(out, query), ['/ru'], query);
  }
  t.deepEqual(marked((await search(out, 'расчет')).results[0]), ['расчёты']);
  t.deepEqual(await found(out, 'Zeitung'), ['/de']);
  for (const query of ['虚拟机', 'java虚拟机', '"垃圾回收"']) t.deepEqual(await found(out, query), ['/zh'], query);
  t.deepEqual(await found(out, '垃圾回收'), ['/zh', '/other']);
  t.deepEqual(await found(out, '鸟'), ['/other']);
  t.deepEqual(await found(out, '鸟类迁徙'), ['/other']);
  t.deepEqual(marked((await search(out, '垃圾回收')).results[0]), ['垃圾回收']);
});

test('the command filters, marks the hits and never shows a noindex page', async (t) => {
  const { out } = await birds(t);
  const paths = async (...flags) =>
    JSON.parse((await run(['search', out, ...flags, '--json'])).stdout)
      .results.map(({ url }) => pathOf(url))
      .sort();
  t.deepEqual(await paths('hunting'), ['/eagle', '/penguin']);
  t.deepEqual(await paths('hunting', '--all'), ['/copy', '/eagle', '/penguin', '/taxes']);
  t.deepEqual(await paths('hunting', 'горы', '--concept', 'raptor'), ['/eagle', '/orel']);
  t.deepEqual(await paths('hunting', 'горы', '--lang', 'ru'), ['/orel']);
  const { stdout } = await run(['search', out, 'hare']);
  t.regex(stdout, /^1\. eagle\n {3}http.*\/eagle\n.*for \*\*hares\*\* in.*\n\nFound in 1 of 3 pages/);
  t.like(await run(['search', out, 'inspector']), { code: 0, stdout: '' });
  t.regex((await search(out, 'eagle', { lang: 'zh' })).warning, /no on-topic page is in zh/);
});

test('follows the crawl through resume and refresh, indexing only what is new', async (t) => {
  const pages = Object.fromEntries(
    ['apple', 'pear', 'plum'].map((name) => [`/${name}`, html('Fruit', `A ripe ${name}.`)]),
  );
  const { out } = await corpusOf(t, pages, { maxPages: 2 });
  const indexed = [];
  const ripe = async (query = 'ripe') =>
    (await found(out, query, { onIndexing: (_, total) => indexed.push(total) })).sort();
  t.deepEqual(await ripe(), ['/apple', '/pear']);
  await resume(out, { maxPages: 0 }).run();
  t.deepEqual(await ripe(), ['/apple', '/pear', '/plum']);
  pages['/pear'] = html('Fruit', 'A rotten pear.');
  await refresh(out).run();
  t.deepEqual([await ripe(), await ripe('rotten')], [['/apple', '/plum'], ['/pear']]);
  t.deepEqual(indexed, [2, 1, 1]);

  for (const path of Object.keys(pages)) pages[path] = html('Fruit', `A dried ${path}.`);
  await refresh(out).run();
  t.deepEqual([await ripe(), await ripe('dried')], [[], ['/apple', '/pear', '/plum']]);

  writeFileSync(join(out, 'search-index', 'CURRENT'), 'damaged');
  await t.throwsAsync(ripe(), { message: /Delete .*search-index/ });
  rmSync(join(out, 'search-index'), { recursive: true });
  t.is((await ripe('dried')).length, 3);
});

test('the postings count a phrase as a reading of the pages does, however indexing was broken off', async (t) => {
  const words = (maxLength) => fc.array(fc.constantFrom('red', 'green', 'blue', 'кот', '鸟'), { maxLength });
  const times = (text, phrase) => text.filter((_, at) => phrase.every((word, on) => text[at + on] === word)).length;
  const page = fc.record({ title: words(3), text: words(400), gap: fc.nat(20_000) });
  const property = fc.asyncProperty(
    fc.array(page, { maxLength: 8 }),
    words(3),
    fc.nat(8),
    async (pages, phrase, stop) => {
      fc.pre(phrase.length > 0);
      const read = (at) => ({
        title: pages[at].title.join(' '),
        text: 'x '.repeat(pages[at].gap) + pages[at].text.join(' '),
        lang: 'en',
      });
      const numbers = Int32Array.from(pages.keys());
      const folder = scratch(t, '');
      const counts = pages.map(() => [0, 0]);
      for (const part of [numbers.subarray(0, stop), numbers]) {
        await withDatabase(folder, async (database) => {
          const postings = await Postings.load(database, numbers);
          await postings.cover(part, read);
          if (part === numbers)
            postings.find(keysOf(phrase.join(' '), 'en'), (at, ...both) => counts.splice(at, 1, both));
        });
      }
      t.deepEqual(
        counts,
        pages.map(({ title, text }) => [times(title, phrase), times(text, phrase)]),
      );
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 15 });
});
