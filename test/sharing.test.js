// Who may have a crawl's folder open, and when.
import { cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import test from 'ava';
import { crawl, explain, graph, pages, resume, search, status } from 'ontocrawl';
import { run, scratch } from './support/command.js';
import { collect, crawled, graphSite, prose, tree } from './support/crawl.js';
import { serve } from './support/site.js';

const onLinux = process.platform === 'linux' ? test.serial : test.skip;

/** Crawls while `meddle` runs once in the middle, and checks that every page is stored. */
async function survives(t, meddle) {
  const site = await serve(t, graphSite(tree(400)));
  const out = scratch(t);
  let count = 0;
  for await (const _ of crawl(site.url('/0'), { out, render: 'never' })) {
    if (++count !== 5) continue;
    await meddle(out);
    const other = await run(['export', out]);
    t.regex(other.stderr, /in use by another ontocrawl process/);
  }
  t.like(await status(out), { fetched: 400, stopped: 'finished' });
  t.is((await collect(pages(out))).length, 400);
}

test('a program that asks about its own running crawl, by any path, keeps its lock', (t) =>
  survives(t, async (out) => {
    const link = scratch(t, 'link');
    symlinkSync(out, link, 'junction');
    for (const path of [out, link]) {
      t.like(await status(path), { stopped: 'running' });
      await t.throwsAsync(search(path, 'page'), { code: 'in-use', message: /a crawl that this program is running/ });
    }
  }));

onLinux('a program that copies the folder of its running crawl keeps its lock', (t) =>
  survives(t, (out) => cpSync(join(out, 'index', 'LOCK'), scratch(t, 'copy'))),
);

test('a program may read a crawl in many ways at once, but not run it meanwhile', async (t) => {
  const site = await serve(t, graphSite(tree(30)));
  const { out } = await crawled(t, site.url('/0'));
  const searches = [3, 4, 5].map((number) => search(out, prose(number).slice(0, 13)));
  const [{ fetched }, { nodes }, ...found] = await Promise.all([status(out), graph(out), ...searches]);
  t.deepEqual([fetched, nodes], [30, 30]);
  t.deepEqual(
    found.map(({ results }) => results.map(({ url }) => url)),
    [['/3'], ['/4'], ['/5']].map((paths) => paths.map(site.url)),
  );
  for await (const { url } of pages(out)) {
    t.like(await explain(out, url), { url });
    await t.throwsAsync(resume(out).run(), { code: 'in-use', message: /a reader in this program/ });
  }
  t.like(await resume(out).run(), { fetched: 30 });
  t.is((await run(['export', out])).code, 0);
});

test('a copy that lacks a part is refused, not read as empty', async (t) => {
  const site = await serve(t, graphSite(tree(3)));
  const { out } = await crawled(t, site.url('/0'));
  for (const part of ['documents', join('index', 'pages'), join('index', 'links'), join('index', 'urls')]) {
    const copy = scratch(t);
    cpSync(out, copy, { recursive: true });
    rmSync(join(copy, part), { recursive: true });
    await t.throwsAsync(graph(copy), { code: 'storage', message: /is missing/ });
    cpSync(join(out, part), join(copy, part), { recursive: true });
    t.like(await graph(copy), { nodes: 3 });
  }
});

onLinux('runs that end at once leave no file open', async (t) => {
  const site = await serve(t, graphSite(tree(1)));
  const { out } = await crawled(t, site.url('/0'));
  const before = readdirSync('/proc/self/fd').length;
  for (let round = 0; round < 20; round++) await resume(out).run();
  t.true(readdirSync('/proc/self/fd').length <= before);
});
