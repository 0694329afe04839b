import { writeFileSync } from 'node:fs';
import test from 'ava';
import { crawl, explain, pages, resume } from 'ontocrawl';
import { run, scratch } from './support/command.js';
import { collect, crawled, graphSite, pathOf, pathsOf, prose, random, tree } from './support/crawl.js';
import { html, reply, serve } from './support/site.js';

/** A seed that links to so many pages. */
const star = (size) => graphSite([Array.from({ length: size }, (_, at) => at + 1), ...Array(size).fill([])]);
const timesOf = (site, path) => site.requests.filter((request) => request.path === path).map(({ at }) => at);
const sleep = (time) => new Promise((resolve) => setTimeout(resolve, time));

test('Retry-After, in seconds or as a date, pauses its own host, and every page arrives', async (t) => {
  const waits = [() => '2', () => new Date(Date.now() + 3000).toUTCString(), () => ''];
  const sites = await Promise.all(
    waits.map((wait, at) => {
      let asked = 0;
      const refusal = (...exchange) => reply(at === 1 ? 503 : 429, { 'retry-after': wait() })(...exchange);
      return serve(t, (path) => (path === '/1' && asked++ === 0 ? refusal : star(3)(path)));
    }),
  );
  const { summary } = await crawled(
    t,
    sites.map((site) => site.url('/0')),
  );
  t.like(summary, { fetched: 12, tried: 12, stopped: 'finished' });
  for (const [at, least] of [2000, 2000, 1000].entries()) {
    const refused = sites[at].requests.findIndex(({ path }) => path === '/1');
    t.true(sites[at].requests[refused + 1].at - sites[at].requests[refused].at >= least - 20);
  }
});

test('pages that always answer 503 or 500 fail alone, and the rest do not wait for them', async (t) => {
  const site = await serve(t, (path) => (path === '/1' ? reply(503) : path === '/2' ? reply(500) : star(20)(path)));
  const { summary } = await crawled(t, site.url('/0'));
  t.like(summary, { fetched: 19, failures: { 'http-503': 1, 'http-500': 1 } });
  t.true(timesOf(site, '/3')[0] < timesOf(site, '/1')[3]);
});

test('a run of pages that always answer 503 does not cost the host', async (t) => {
  const site = await serve(t, (path) => (/^\/[1-3]$/.test(path) ? reply(503) : star(8)(path)));
  t.like((await crawled(t, site.url('/0'))).summary, { fetched: 6, failures: { 'http-503': 3 } });
});

test('a host that refuses everything costs few requests, and resume takes it up again', async (t) => {
  let down = true;
  const [busy, broken, good] = await Promise.all([
    serve(t, (path) => (down && path !== '/robots.txt' ? reply(503) : star(40)(path))),
    serve(t, (path) => (down && path !== '/robots.txt' ? reply(500) : star(40)(path))),
    serve(t, star(1)),
  ]);
  const seeds = [busy, broken].flatMap((site) => Array.from({ length: 40 }, (_, at) => site.url(`/${at + 1}`)));
  const { out, summary } = await crawled(t, [...seeds, good.url('/0')]);
  t.like(summary, { fetched: 2, skipped: { 'host-overloaded': 40 }, failures: { 'http-500': 40 } });
  t.is(busy.paths().length, 5);
  t.true(broken.paths().length <= 70);
  down = false;
  t.like(await resume(out).run(), { fetched: 82, failed: 0 });
});

for (const status of [429, 503]) {
  test(`a rate limiter that answers ${status} still yields every page at --per-host 32`, async (t) => {
    let served = [];
    const site = await serve(t, (path) => {
      served = served.filter((at) => at > performance.now() - 900);
      if (served.length >= 25) return reply(status);
      served.push(performance.now());
      return star(150)(path);
    });
    const { summary } = await crawled(t, site.url('/0'), { threads: 32, perHost: 32 });
    t.like(summary, { fetched: 151, failed: 0 });
    t.true(site.paths().length < 151 + 70);
  });
}

test('a host that dies is given up after a few requests, and resume gets the rest', async (t) => {
  let left = 10;
  const site = await serve(t, (path) => (left-- > 0 ? star(100)(path) : ({ socket }) => socket.resetAndDestroy()));
  const { out, summary } = await crawled(t, site.url('/0'));
  t.like(summary, { fetched: 9, failed: 0, skipped: { 'host-connection': 92 } });
  t.true(site.requests.length < 25);
  left = Number.POSITIVE_INFINITY;
  t.is((await resume(out).run()).fetched, 101);
});

test('a host that asks for hours is parked, and the crawl ends and says so', async (t) => {
  const refusing = await serve(t, { '/': reply(429, { 'retry-after': '7200' }) });
  const slow = await serve(t, { '/robots.txt': 'User-agent: *\nCrawl-delay: 86400', '/': html('Slow') });
  const out = scratch(t);
  const { code, stdout } = await run(['crawl', refusing.url(), '--out', out]);
  t.is(code, 0);
  t.regex(stdout, /ask for a long wait/);
  t.like(await resume(out).run(), { stopped: 'hosts-paused', queued: 1 });
  t.is(refusing.paths().length, 1);
  const good = await serve(t, star(2));
  t.like((await crawled(t, [slow.url(), good.url('/0')])).summary, { stopped: 'hosts-paused', fetched: 3 });
});

test('robots.txt that fails at first holds its URLs until it answers', async (t) => {
  const faults = [reply(503), reply(429), reply(500), ({ socket }) => socket.destroy(), () => {}];
  const sites = await Promise.all(
    faults.map((fault) => {
      let asked = 0;
      const robots = () => (asked++ === 0 ? fault : 'User-agent: *\nDisallow: /2');
      return serve(t, (path) => (path === '/robots.txt' ? robots() : star(2)(path)));
    }),
  );
  await crawled(
    t,
    sites.map((site) => site.url('/0')),
    { timeout: '5s' },
  );
  for (const site of sites) t.deepEqual(site.paths(), ['/0', '/1']);
});

test('the delay grows when a host slows down', async (t) => {
  const site = await serve(t, async (path) => {
    if (Number(path.slice(1)) > 5) await sleep(1000);
    return star(9)(path);
  });
  await crawled(t, site.url('/0'));
  t.true(timesOf(site, '/9')[0] - timesOf(site, '/8')[0] > 1200);
});

test('the bandwidth cap holds with many threads and large pages, and cuts none of them', async (t) => {
  const padding = `<!--${'x'.repeat(400_000)}-->`;
  const site = await serve(
    t,
    (path) => (path !== '/robots.txt' && html(path, prose(path.length)) + padding) || undefined,
  );
  const seeds = Array.from({ length: 10 }, (_, at) => site.url(`/${at}`));
  const { pages: all } = await crawled(t, seeds, { threads: 10, perHost: 10, bandwidth: '1mb' });
  t.true(performance.now() - timesOf(site, '/0')[0] > 3200);
  t.is(all.filter(({ cut }) => !cut).length, 10);
});

test('a page that kills its thread fails alone', async (t) => {
  const plugin = scratch(t, 'killer.mjs');
  writeFileSync(plugin, `export default { judge: ({ title }) => (title === 'Page 3' ? process.exit(1) : 1) };`);
  const site = await serve(t, async (path) => {
    if (path !== '/3' && path !== '/0') await sleep(300);
    return star(6)(path);
  });
  const { out, summary } = await crawled(t, site.url('/0'), { plugin: [plugin], perHost: 10, strategy: 'plain' });
  t.like(summary, { fetched: 6, failures: { worker: 1 } });
  t.like(await explain(out, site.url('/3')), { state: 'failed', reason: 'worker' });
});

test('where a fifth of the replies fail at random, the corpus is that of a clean run', async (t) => {
  const graph = graphSite(tree(120));
  const next = random(4);
  const cutShort = (_, response) =>
    response.writeHead(200, { 'content-length': 999 }).write('<p>', () => response.destroy());
  const faults = [({ socket }) => socket.resetAndDestroy(), reply(500), reply(502), reply(503), cutShort, () => {}];
  const [clean, rough] = await Promise.all([
    serve(t, graph),
    serve(t, (path) => (next() < 0.2 ? faults[Math.floor(next() * faults.length)] : graph(path))),
  ]);
  const out = scratch(t);
  await crawl(rough.url('/0'), { out, perHost: 8, timeout: '2s' }).run();
  for (let runs = 0; runs < 2; runs++) await resume(out).run();
  const corpus = (list) => new Map(list.map(({ url, text, depth, cut }) => [pathOf(url), { text, depth, cut }]));
  const sorted = (list) => pathsOf(list).map((path) => [path, corpus(list).get(path)]);
  t.deepEqual(sorted(await collect(pages(out))), sorted((await crawled(t, clean.url('/0'))).pages));
});
