import { createHash } from 'node:crypto';
import test from 'ava';
import { pages, refresh, status } from 'ontocrawl';
import { run, start } from './support/command.js';
import { collect, crawled, pathOf, pathsOf, prose } from './support/crawl.js';
import { html, redirect, reply, serve } from './support/site.js';

/** Serves `paths`, which a test may change, with ETags. `bodies` lists the pages that were sent in full. */
async function changing(t, paths) {
  const bodies = [];
  const site = await serve(t, (path, request) => {
    const page = paths[path];
    if (typeof page !== 'string') return page;
    const etag = `"${createHash('sha1').update(page).digest('hex')}"`;
    if (request.headers['if-none-match'] === etag) return reply(304);
    if (path !== '/robots.txt') bodies.push(path);
    return reply(200, { etag, 'content-type': 'text/html; charset=utf-8' }, page);
  });
  return { ...site, bodies };
}

const byPath = async (out, options) =>
  Object.fromEntries((await collect(pages(out, options))).map((page) => [pathOf(page.url), page]));
const page = (n, links) => html(`Page ${n}`, prose(n), links);

test('the seed answers 304 while its children change, vanish and lead to new pages', async (t) => {
  const paths = { '/': page(0, ['/a', '/b', '/c', '/broken']), '/a': page(1), '/b': page(2), '/c': page(3) };
  const site = await changing(t, paths);
  const { out } = await crawled(t, site.url());
  Object.assign(paths, { '/a': page(4, ['/new']), '/new': page(5), '/b': undefined, '/broken': page(6) });
  site.bodies.length = 0;
  t.regex((await run(['refresh', out])).stdout, /2 new, 1 changed, 2 unchanged, 1 gone/);
  t.deepEqual(site.bodies.sort(), ['/a', '/broken', '/new']);
  const now = await byPath(out);
  t.like(now, { '/a': { title: 'Page 4' }, '/b': { title: 'Page 2', gone: true }, '/new': { depth: 2 } });
  t.deepEqual((await status(out)).brokenLinks, [{ url: site.url('/b'), reason: 'http-404', on: [site.url()] }]);

  paths['/b'] = page(2);
  site.requests.length = 0;
  t.like(await refresh(out).run(), { changes: { new: 0, changed: 0, unchanged: 6, gone: 0 }, brokenLinks: [] });
  t.is(site.paths()[0], '/a');
  t.falsy((await byPath(out))['/b'].gone);
});

test('a parking page or a soft 404 keeps the last text, and a page with a new subject is judged again', async (t) => {
  const chess = (n) => html(`Chess ${n}`, `Chess is a game. A chess player studies chess openings. ${prose(n, 10)}`);
  const later = {
    '/parked': html('example.org', 'This domain is for sale. Buy it today!'),
    '/parked-ru': html('Домен продаётся', 'Оставьте заявку.'),
    '/soft': html('Oops', 'Sorry, the page was not found.'),
    '/soft-zh': html('提示', '您访问的页面不存在。'),
    '/shoes': html('Shoes', 'We sell shoes and boots for the whole family.'),
    '/down': reply(500),
  };
  const paths = Object.fromEntries(Object.keys(later).map((path, n) => [path, chess(n)]));
  const site = await changing(t, paths);
  const { out } = await crawled(t, Object.keys(paths).map(site.url), { topic: 'game > chess' });
  Object.assign(paths, later);
  const warnings = [];
  t.like(await refresh(out, { onWarning: (text) => warnings.push(text) }).run(), {
    changes: { changed: 1, gone: 4 },
    relevant: 5,
  });
  t.regex(warnings.join(), /down could not be revisited \(http-500\)/);
  const now = await byPath(out, { all: true });
  for (const path of Object.keys(later).slice(0, 4)) t.true(now[path].gone && now[path].text.includes('chess'), path);
  t.like(now, { '/shoes': { title: 'Shoes', relevant: false }, '/down': { title: 'Chess 5', gone: undefined } });
});

test('moved pages and duplicates whose original changed are each exported once', async (t) => {
  const gate = (request, response) =>
    (request.headers.cookie ? reply(200, {}, page(7)) : redirect('/login'))(request, response);
  const paths = {
    '/old': page(1),
    '/first': page(2),
    '/copy': page(2),
    '/copy-too': page(2),
    '/lost': page(3),
    '/spare': page(3),
    '/latest': redirect('/v1'),
    '/gate': gate,
  };
  paths['/'] = page(0, Object.keys(paths));
  Object.assign(paths, { '/v1': page(4), '/v2': page(5), '/login': redirect('/gate', 302, { 'set-cookie': 'a=1' }) });
  const site = await changing(t, paths);
  const { out } = await crawled(t, site.url());
  Object.assign(paths, {
    '/old': redirect('/new', 301),
    '/new': page(1),
    '/first': page(6),
    '/lost': undefined,
    '/latest': redirect('/v2'),
  });
  const summary = await refresh(out).run();
  const kept = await collect(pages(out));
  t.deepEqual(pathsOf(kept), ['/', '/copy', '/first', '/gate', '/new', '/spare', '/v1', '/v2']);
  t.false(kept.some(({ gone }) => gone));
  t.like(summary, { relevant: 8, duplicates: 3, changes: { new: 2, changed: 1, gone: 2 } });
});

test('sitemaps and robots.txt are read again', async (t) => {
  const paths = {
    '/': page(0, ['/barred']),
    '/a': page(1),
    '/b': page(2),
    '/barred': page(3),
    '/robots.txt': 'User-agent: *\nDisallow: /barred',
  };
  const site = await changing(t, paths);
  paths['/sitemap.xml'] = site.url('/a');
  const { out } = await crawled(t, site.url(), { sitemaps: true });
  Object.assign(paths, { '/sitemap.xml': `${site.url('/a')}\n${site.url('/b')}`, '/robots.txt': undefined });
  t.deepEqual(pathsOf(await collect(refresh(out))), ['/b', '/barred']);
});

test("a refresh has a budget of its own, and leaves the crawl's waiting links alone", async (t) => {
  const paths = { '/': page(0, ['/a', '/b']), '/a': page(1), '/b': page(2) };
  const site = await changing(t, paths);
  const { out } = await crawled(t, site.url(), { maxPages: 2 });
  t.like(await refresh(out, { maxPages: 1 }).run(), { stopped: 'max-pages', changes: { unchanged: 1 } });
  t.like(await refresh(out).run(), { stopped: 'finished', fetched: 2, changes: { unchanged: 2 } });
});

test('the links that a killed refresh had found are followed by the next', async (t) => {
  const numbers = Array.from({ length: 300 }, (_, n) => n + 1);
  const paths = Object.fromEntries(numbers.map((n) => [`/${n}`, page(n)]));
  paths['/'] = page(0, Object.keys(paths));
  const site = await changing(t, paths);
  const { out } = await crawled(t, site.url(), { perHost: 8 });
  for (const n of numbers) Object.assign(paths, { [`/${n}`]: page(n, [`/new${n}`]), [`/new${n}`]: page(1000 + n) });
  const { child, done } = start(['refresh', out]);
  const last = paths['/280'];
  paths['/280'] = () => child.kill('SIGKILL');
  t.is((await done).code, null);
  paths['/280'] = last;
  const summary = await refresh(out).run();
  t.like(summary, { fetched: 601, relevant: 601 });
  t.true(summary.changes.unchanged > 100);
  t.is((await collect(pages(out))).length, 601);
});

test("a script's page is rendered again though its shell has not changed", async (t) => {
  const script = "fetch('/data').then((data) => data.text()).then((text) => { app.textContent = text; })";
  const paths = { '/': `<div id="app"></div><script>${script}</script>`, '/data': prose(1) };
  const site = await changing(t, paths);
  const { out } = await crawled(t, site.url(), { render: 'auto' });
  paths['/data'] = prose(2);
  t.like(await collect(refresh(out)), [{ text: prose(2), rendered: true }]);
});
