import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import fc from 'fast-check';
import { crawl, explain, pages, resume, status } from 'ontocrawl';
import { scratch } from './support/command.js';
import { collect, crawled, graphSite, pathOf, pathsOf, prose, random, tree } from './support/crawl.js';
import { html, serve } from './support/site.js';

test('a plain crawl fetches every page once, breadth first', async (t) => {
  const site = await serve(t, graphSite(tree(40)));
  const { summary, pages } = await crawled(t, site.url('/0'));
  t.deepEqual(
    site.paths(),
    Array.from({ length: 40 }, (_, n) => `/${n}`),
  );
  t.like(summary, { fetched: 40, relevant: 40, linksFound: 40, stopped: 'finished', strategy: 'plain' });
  t.like(pages[0], { url: site.url('/0'), title: 'Page 0', depth: 0, foundOn: null, relevant: true });
  t.like(pages[5], { depth: 2, foundOn: site.url('/2') });
  t.true(pages[5].text.includes(prose(5)));
});

test('the page budget is exact, across resumes, and redirects and refusals cost nothing', async (t) => {
  const graph = graphSite(tree(200));
  const site = await serve(t, (path) => {
    if (path === '/robots.txt') return (_, response) => response.end('User-agent: *\nDisallow: /3$');
    if (path === '/') return (_, response) => response.writeHead(302, { location: '/0' }).end();
    return graph(path);
  });
  const { out, summary } = await crawled(t, site.url(), { maxPages: 17, threads: 16, perHost: 16 });
  t.like(summary, { fetched: 17, stopped: 'max-pages', skipped: { robots: 1 } });
  t.is(site.paths().length, 18);
  t.like(await resume(out).run(), { fetched: 17, stopped: 'max-pages' });
  t.like(await resume(out, { maxPages: 50 }).run(), { fetched: 50 });
  t.is(new Set(site.paths()).size, 51);
  t.is(site.paths().length, 51);
});

test('--max-relevant and --max-time end a crawl', async (t) => {
  const site = await serve(t, graphSite(tree(200)));
  t.like((await crawled(t, site.url('/0'), { maxRelevant: 9, perHost: 8 })).summary, {
    relevant: 9,
    stopped: 'max-relevant',
  });
  const { summary } = await crawled(t, site.url('/0'), { maxTime: '400ms', delay: '100ms' });
  t.is(summary.stopped, 'max-time');
  t.true(summary.fetched < 200);
});

test('--depth holds by the shortest path, whatever the order of replies', async (t) => {
  const graphs = fc.array(fc.array(fc.nat(29), { minLength: 1, maxLength: 3 }), { minLength: 30, maxLength: 30 });
  const check = async (links, depth, seed) => {
    const depths = new Map([[0, 0]]);
    for (const [from, at] of depths) for (const to of links[from]) if (!depths.has(to)) depths.set(to, at + 1);
    const next = random(seed);
    const site = await serve(t, async (path) => {
      await sleep(next() < 0.3 ? 40 : 0);
      return graphSite(links)(path);
    });
    const { pages } = await crawled(t, site.url('/0'), { depth, perHost: 8 });
    t.deepEqual(
      Object.fromEntries(pages.map((page) => [pathOf(page.url), page.depth])),
      Object.fromEntries([...depths].filter(([, at]) => at <= depth).map(([number, at]) => [`/${number}`, at])),
    );
  };
  await fc.assert(fc.asyncProperty(graphs, fc.integer({ min: 2, max: 5 }), fc.nat(), check), { seed: 1, numRuns: 8 });
});

test('a shorter path that comes late frees the links below it', async (t) => {
  const links = [[1, 2], [4], [3], [4], [5], [6], []];
  let release;
  const deepestFetched = new Promise((resolve) => {
    release = resolve;
  });
  const site = await serve(t, async (path) => {
    if (path === '/1') await deepestFetched.then(() => sleep(100));
    if (path === '/4') release();
    return graphSite(links)(path);
  });
  const { out, pages } = await crawled(t, site.url('/0'), { depth: 3, perHost: 4 });
  t.deepEqual(pathsOf(pages), ['/0', '/1', '/2', '/3', '/4', '/5']);
  t.like(await explain(out, site.url('/6')), { state: 'too-deep', depth: 4 });
  t.like(await resume(out, { depth: 4 }).run(), { fetched: 7 });
});

test('each host keeps its delay and its limit, and a slow one holds no other up', async (t) => {
  let active = 0;
  let most = 0;
  const slow = await serve(t, (path) =>
    path === '/robots.txt'
      ? (_, response) => response.end('User-agent: *\nCrawl-delay: 0.3')
      : graphSite(tree(5))(path),
  );
  const quick = await serve(t, async (path) => {
    most = Math.max(most, ++active);
    await sleep(50);
    active--;
    return graphSite(tree(20))(path);
  });
  await crawled(t, [slow.url('/0'), quick.url('/0')], { perHost: 2 });
  const times = slow.requests.map(({ at }) => at);
  // The server notes a request only when its own turn comes, so single gaps wobble on a busy machine.
  t.true(times.at(-1) - times[0] >= 5 * 300 - 150);
  t.is(most, 2);
  t.is(quick.paths().length, 20);
});

test('scope, globs and file types keep links out, each with its reason', async (t) => {
  const other = await serve(t, { '/': html('Other', prose(1)) });
  const links = ['/keep', '/private/a', '/photo.jpg', other.url()];
  const site = await serve(t, { '/': html('Home', prose(2), links), '/keep': html('Keep', prose(3)) });
  const { out, summary } = await crawled(t, site.url(), { scope: 'host', exclude: '*/private/*', allowPrivate: true });
  t.deepEqual(site.paths(), ['/', '/keep']);
  t.deepEqual(other.requests, []);
  t.deepEqual(summary.skipped, { excluded: 1, 'file-type': 1, 'out-of-scope': 1 });
  t.like(await explain(out, other.url()), { state: 'skipped', reason: 'out-of-scope' });
  t.like(await explain(out, site.url('/never-linked')), { state: 'unknown' });
});

test('a private host that is no seed is left alone until it is allowed', async (t) => {
  const other = await serve(t, { '/': html('Other', prose(1)) });
  const site = await serve(t, { '/': html('Home', prose(2), [other.url()]) });
  const { out, summary } = await crawled(t, site.url());
  t.deepEqual(summary.skipped, { 'private-address': 1 });
  t.deepEqual(other.requests, []);
  t.like(await resume(out, { allowPrivate: true }).run(), { fetched: 2 });
});

test('a reader that leaves or aborts gets the rest from resume, each page once', async (t) => {
  const site = await serve(t, graphSite(tree(120)));
  const out = scratch(t);
  const seen = [];
  const first = crawl(site.url('/0'), { out, perHost: 8 });
  for await (const page of first) if (seen.push(page.url) === 10) break;
  t.is(first.summary.stopped, 'interrupted');
  const controller = new AbortController();
  for await (const page of resume(out, { signal: controller.signal }))
    if (seen.push(page.url) === 30) controller.abort();
  t.is(seen.length, 30);
  for await (const page of resume(out)) seen.push(page.url);
  t.is(seen.length, 120);
  t.is(new Set(seen).size, 120);
});

test('a slow reader slows the crawl', async (t) => {
  const site = await serve(t, graphSite(tree(1000)));
  for await (const _ of crawl(site.url('/0'), { out: scratch(t), perHost: 8 })) {
    await sleep(500);
    t.true(site.paths().length < 200);
    break;
  }
});

test('a running crawl answers status, and tells a second user that the folder is in use', async (t) => {
  const site = await serve(t, graphSite(tree(5)));
  const out = scratch(t);
  for await (const _ of crawl(site.url('/0'), { out })) {
    t.like(await status(out), { stopped: 'running' });
    await t.throwsAsync(resume(out).run(), { code: 'in-use', message: /in use/ });
    await t.throwsAsync(collect(pages(out)), { code: 'in-use' });
    break;
  }
  await t.throwsAsync(crawl(site.url('/0'), { out }).run(), { code: 'bad-input', message: /ontocrawl resume/ });
});

test('pages with the same text are exported once', async (t) => {
  const page = html('Same', prose(1), ['/a', '/b']);
  const site = await serve(t, { '/a': page, '/b': page });
  const { out, pages: all } = await crawled(t, site.url('/a'));
  t.is(all[1].duplicateOf, site.url('/a'));
  t.deepEqual(pathsOf(await collect(pages(out))), ['/a']);
});

test('a progress callback that throws ends the crawl with its error, and resume carries on', async (t) => {
  const site = await serve(t, graphSite(tree(12)));
  const out = scratch(t);
  const onProgress = () => {
    throw new Error('mine');
  };
  await t.throwsAsync(crawl(site.url('/0'), { out, delay: '200ms', onProgress }).run(), { message: 'mine' });
  t.like(await resume(out, { delay: 0 }).run(), { fetched: 12 });
});

test('a crawl with a very large frontier resumes in order, and leaves no link behind', async (t) => {
  const links = Array.from({ length: 60_000 }, (_, n) => `/${n}`);
  const site = await serve(t, (path) => {
    if (path === '/robots.txt')
      return (_, response) => response.end('User-agent: *\nDisallow: /*\nAllow: /$\nAllow: /*9999$');
    return html(path, prose(path.length + Number(path[1] ?? 0) * 9), path === '/' ? links : []);
  });
  const { out } = await crawled(t, site.url(), { maxPages: 1 });
  t.like(await resume(out, { maxPages: 0 }).run(), { stopped: 'finished', skipped: { robots: 59_994 } });
  t.deepEqual(site.paths(), ['/', '/9999', '/19999', '/29999', '/39999', '/49999', '/59999']);
});
