import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { compare, pages } from 'ontocrawl';
import { run, scratch } from './support/command.js';
import { collect, graphSite, tree } from './support/crawl.js';
import { serve } from './support/site.js';

test('the demo shows that focusing finds Java in far fewer fetches', async (t) => {
  const out = scratch(t);
  const { code, stdout } = await run(['demo', '--json', '--out', out]);
  t.is(code, 0);
  const { strategies, paths } = JSON.parse(stdout);
  const [plain, , focused] = strategies;
  t.deepEqual(
    strategies.map(({ strategy }) => strategy),
    ['plain', 'keyword', 'focused'],
  );
  t.deepEqual(paths[0], ['computer', 'programming', 'Java']);
  t.true(focused.harvestRate > 1.5 * plain.harvestRate);
  t.true(focused.relevant >= 0.8 * plain.relevant);
  const found = await collect(pages(focused.folder));
  t.deepEqual([...new Set(found.map(({ lang }) => lang))].sort(), ['en', 'ru', 'zh']);
  t.true(found.some(({ rendered }) => rendered));
});

test('strategies share downloads, are judged by the labels, and get a modelled time', async (t) => {
  const site = await serve(t, graphSite(tree(30)));
  const labels = scratch(t, 'labels.txt');
  writeFileSync(labels, ['/2', '/4', '/29'].map((path) => site.url(path)).join('\n'));
  const options = { out: scratch(t), labels, strategy: 'plain,popular', delay: '30ms' };
  const { strategies, judge } = await compare(site.url('/0'), options);
  t.is(judge, 'labels');
  t.is(site.requests.length, 31);
  t.like(strategies[0], { fetched: 30, relevant: 3, harvestRate: 0.1, foundAt: [3, 5, 30], only: [] });
  t.true(strategies.every(({ seconds }) => seconds >= 30 * 0.03));
  await t.throwsAsync(compare(site.url('/0'), options), { message: /already holds/ });
});

test("a comparison spares the user's own files and an earlier comparison", async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const out = scratch(t);
  mkdirSync(join(out, 'cache'), { recursive: true });
  writeFileSync(join(out, 'cache', 'mine.txt'), 'precious');
  await compare(site.url('/0'), { out, lang: 'en', strategy: 'plain' });
  t.deepEqual(readdirSync(join(out, 'cache')), ['mine.txt']);
  t.deepEqual(
    readdirSync(out).filter((name) => name.startsWith('cache')),
    ['cache'],
  );
  await t.throwsAsync(compare(site.url('/0'), { out, lang: 'en', strategy: 'popular' }), { message: /already holds/ });
});

test('a comparison with nothing to judge by is refused', async (t) => {
  await t.throwsAsync(compare('http://127.0.0.1:1/', { out: scratch(t) }), { code: 'bad-input', message: /--labels/ });
});
