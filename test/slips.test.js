// What new users get wrong, and what they are told.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import test from 'ava';
import { compare, crawl, exportPages, ontology, resume, status } from 'ontocrawl';
import { cli, jsonLines, run, scratch } from './support/command.js';
import { crawled, graphSite, prose, tree } from './support/crawl.js';
import { describe, saved } from './support/ontology.js';
import { html, serve } from './support/site.js';

test('a focused crawl follows the links that resume lets in', async (t) => {
  const other = await serve(t, graphSite(tree(3)), { host: '127.0.0.2' });
  const site = await serve(t, { '/': html('Home', prose(9), [other.url('/0')]) });
  const { out, summary } = await crawled(t, site.url(), { topic: 'animal > bird' });
  t.is(summary.fetched, 1);
  t.regex((await run(['status', out])).stdout, /resume \S+ --allow-private/);
  t.like(await resume(out, { allowPrivate: true }).run(), { fetched: 4, stopped: 'finished' });
});

test('a mistyped seed does not use up the folder of a comparison', async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const study = { out: scratch(t), topic: 'bird', render: 'never' };
  await t.throwsAsync(compare(site.url('/typo'), study), { code: 'no-seed' });
  t.like((await compare(site.url('/0'), study)).strategies[0], { fetched: 3 });
});

test('a crawl that was stopped before its first page keeps its seeds', async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const { out } = await crawled(t, site.url('/0'), { signal: AbortSignal.abort() });
  await t.throwsAsync(crawl(site.url('/1'), { out }).run(), { message: /already holds a crawl/ });
});

test("a comparison's folder points to the crawls inside it", async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const out = scratch(t);
  await compare(site.url('/0'), { out, topic: 'bird', render: 'never' });
  const { message } = await t.throwsAsync(status(out), { code: 'bad-input' });
  t.true(message.includes(join(out, 'focused')));
});

test('a file and a path are told apart', async (t) => {
  const file = saved(t, 'animal\n  bird *\n', 'birds.xml.txt');
  await t.throwsAsync(crawled(t, 'http://127.0.0.1:1/', { topic: file }), { message: /--ontology a file/ });
  await t.throwsAsync(ontology('animal > bird'), { message: /--topic "animal > bird"/ });
  await t.throwsAsync(ontology(file.replace(/\.txt$/, '')), { message: /Did you mean .*birds\.xml\.txt/ });
  await t.throwsAsync(describe(t, 'life\n  animal > bird\n'), { message: /line 2: this is a path/ });
  t.like(await describe(t, 'patient\n  age > 65\n  "A > G"\n'), { concepts: 3 });
});

test("a flag with a word processor's dash is named", async (t) => {
  await t.throwsAsync(crawled(t, ['http://127.0.0.1:1/', '—depth']), { message: /two plain hyphens/ });
});

test('--out makes nothing that belies its name', async (t) => {
  const site = await serve(t, graphSite(tree(1)));
  const [lines, sheet] = [scratch(t, 'birds.jsonl'), scratch(t, 'birds.xlsx')];
  await t.throwsAsync(crawl(site.url('/0'), { out: lines }).run(), { message: /ontocrawl export FOLDER/ });
  const { out } = await crawled(t, site.url('/0'));
  await t.throwsAsync(exportPages(out, { out: sheet }), { message: /\.csv/ });
  t.false(existsSync(lines) || existsSync(sheet));
});

test('a topic in another script than --lang gets a warning', async (t) => {
  const site = await serve(t, graphSite(tree(1)));
  for (const [topic, lang, count] of [
    ['office > spreadsheet', 'ru', 1],
    ['таблица', 'en', 1],
    ['язык Java', 'ru', 0],
    ['spreadsheet', 'ru,en', 0],
    ['表格', 'zh', 0],
  ]) {
    const warnings = [];
    await crawled(t, site.url('/0'), { topic, lang, onWarning: (warning) => warnings.push(warning) });
    t.is(warnings.filter((warning) => /not translated/.test(warning)).length, count, topic);
  }
});

test('a crawl that finds nothing says what to check', async (t) => {
  const site = await serve(t, graphSite(tree(12)));
  const { stdout } = await run(['crawl', site.url('/0'), '--topic', 'brid', '--exhaustive', '--out', scratch(t)]);
  t.regex(stdout, /No page is on topic\. Check the topic's spelling/);
});

test('a path that the shell took for a redirection gets a warning', async (t) => {
  const site = await serve(t, graphSite(tree(1)));
  const file = openSync(scratch(t, 'bird'), 'w');
  const args = [cli, 'crawl', site.url('/0'), '--out', scratch(t), '--topic', 'animal'];
  const child = spawn(process.execPath, args, { stdio: ['ignore', file, 'pipe'] });
  closeSync(file);
  t.regex(await text(child.stderr), /A path needs quotes/);
});

test("a plug-in's error is traced to the plug-in", async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const failing = async (source, ...flags) =>
    (await run(['crawl', site.url('/0'), '--out', scratch(t), '--plugin', saved(t, source, 'own.mjs'), ...flags]))
      .stderr;
  t.regex(await failing('export const judge = (page) => page.a.b'), /plug-in's judge threw/);
  const strategy = 'export const strategies = { own: () => ({ score: (link) => link.a.b }) }';
  t.regex(await failing(strategy, '--strategy', 'own'), /^error: .*own\.mjs:1:\d+\)\n$/);
});

test('Ctrl-C ends --emit while its reader is stuck, and resume writes the rest', async (t) => {
  const site = await serve(t, { '/': html('Long', prose(0, 200_000), ['/next']), '/next': html('Next', prose(1)) });
  const out = scratch(t);
  const child = spawn(process.execPath, [cli, 'crawl', site.url(), '--emit', '--out', out]);
  t.teardown(() => child.stdout.destroy());
  await once(child.stdout, 'readable');
  child.kill('SIGINT');
  t.is((await once(child, 'exit'))[0], 130);
  const { stdout } = await run(['resume', out, '--emit']);
  t.deepEqual(
    jsonLines(stdout).map(({ title }) => title),
    ['Long', 'Next'],
  );
});

test('labels that match no page get a warning', async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const flags = ['--labels', saved(t, site.url('/typo')), '--strategy', 'plain', '--out', scratch(t)];
  t.regex((await run(['compare', site.url('/0'), ...flags])).stderr, /No fetched page is listed/);
});

test('a topic of one term that WordNet cannot widen gets a warning that says what to do', async (t) => {
  const site = await serve(t, { '/': html('Таблицы', 'Электронная таблица состоит из ячеек.') });
  const warnings = async (topic) => (await run(['crawl', site.url(), '--topic', topic, '--out', scratch(t)])).stderr;
  t.regex(await warnings('офис > электронная таблица'), /never say "электронная таблица" may be missed.*commas/);
  t.regex(await warnings('history > ancient Rome'), /never say "ancient Rome"/);
  t.is(await warnings('офис > электронная таблица, ячейка'), '');
  t.is(await warnings('computer > programming > java'), '');
  t.is(await warnings('office > spreadsheet'), '');
});

test('a strategy whose score is async is refused, where it would order nothing', async (t) => {
  const site = await serve(t, { '/': html('Home', 'Welcome.', ['/a']), '/a': html('A') });
  const plugin = { strategies: { mine: () => ({ score: async () => 1 }) } };
  const started = crawl(site.url(), { out: scratch(t), plugin, strategy: 'mine' }).run();
  await t.throwsAsync(started, { code: 'bad-input', message: /cannot be async/ });
});

test('a plug-in’s strategy that was not named gets a warning', async (t) => {
  const site = await serve(t, { '/': html('Home', 'Welcome.') });
  const file = scratch(t, 'mine.mjs');
  writeFileSync(file, 'export default { strategies: { mine: () => ({ score: () => 1 }) } };');
  const warnings = async (...flags) =>
    (await run(['crawl', site.url(), '--plugin', file, '--out', scratch(t), ...flags])).stderr;
  t.regex(await warnings(), /The strategy is plain.*--strategy mine/);
  t.is(await warnings('--strategy', 'mine'), '');
});
