// What new users get wrong, and what they are told.
import { join } from 'node:path';
import test from 'ava';
import { compare, crawl, resume, status } from 'ontocrawl';
import { scratch } from './support/command.js';
import { crawled, graphSite, prose, tree } from './support/crawl.js';
import { html, serve } from './support/site.js';

test('a focused crawl follows the links that resume lets in', async (t) => {
  const other = await serve(t, graphSite(tree(3)), { host: '127.0.0.2' });
  const site = await serve(t, { '/': html('Home', prose(9), [other.url('/0')]) });
  const { out, summary } = await crawled(t, site.url(), { topic: 'animal > bird' });
  t.is(summary.fetched, 1);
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
