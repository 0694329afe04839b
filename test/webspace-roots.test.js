import test from 'ava';
import { graph, graphNode, resume } from 'ontocrawl';
import { run, scratch, start } from './support/command.js';
import { prose } from './support/crawl.js';
import { html } from './support/site.js';
import { answer, listsOf, moved, serveWeb } from './support/web.js';

const front = (title, ...links) => html(title, '', links);
const ROOTS = { rootsOnly: true };

/** Domain `n` links to a few with higher numbers, and back to the first. */
function network(size) {
  const page = (n) => {
    const others = [2 * n + 1, 2 * n + 2, n + 7, 0].filter((to) => to < size);
    return front(`Domain ${n}`, ...others.map((to) => `http://news.d${to}.test/story`));
  };
  return Object.fromEntries(Array.from({ length: size }, (_, n) => [`d${n}.test/`, page(n)]));
}

test('every outside link counts for its domain, and only front pages are fetched', async (t) => {
  const web = await serveWeb(t, {
    'a.test/': front(
      'A',
      ...['/about', 'http://blog.a.test/', 'http://www.b.test/x', 'https://b.test/y', 'http://b.test:8080/'],
      ...['http://shop.c.co.uk/logo.png', 'http://d.co.uk/?q=1', 'mailto:someone@e.test'],
    ),
    'www.b.test/': front('B', 'http://a.test/deep/page', 'http://b.test/'),
    'c.co.uk/': front('C', 'http://b.test/'),
    'd.co.uk/': front('D'),
  });
  const { out } = await web.crawl('http://news.a.test/2020/story.html', ROOTS);
  t.deepEqual(web.asked.sort(), ['a.test/', 'c.co.uk/', 'd.co.uk/', 'www.b.test/']);
  t.deepEqual(await listsOf(out), {
    urls: ['http://a.test/', 'http://b.test/', 'http://c.co.uk/', 'http://d.co.uk/'],
    edges: ['a.test>b.test', 'a.test>c.co.uk', 'a.test>d.co.uk', 'b.test>a.test', 'c.co.uk>b.test'],
  });
  t.like(await graph(out), { level: 'domain', nodes: 4, edges: 5, links: 7, dangling: 1, cutShort: false });
  t.is(await graphNode(out, 2), 'http://c.co.uk/');
});

test('a root may redirect within its domain or to another, and stays a node', async (t) => {
  const web = await serveWeb(t, {
    'a.test/': moved('http://www.a.test/'),
    'www.a.test/': moved('http://en.a.test/home'),
    'en.a.test/home': front('Home of A', 'http://a.test/', 'http://old.test/', 'http://loop.test/'),
    'old.test/': moved('http://new.test/landing'),
    'new.test/': front('New', 'http://www.a.test/'),
    'loop.test/': moved('http://loop.test/'),
  });
  const { out } = await web.crawl('http://a.test/', ROOTS);
  const { urls, edges } = await listsOf(out);
  t.deepEqual(urls, ['http://a.test/', 'http://old.test/', 'http://loop.test/', 'http://new.test/']);
  t.deepEqual(edges, ['a.test>loop.test', 'a.test>old.test', 'new.test>a.test', 'old.test>new.test']);
  t.is((await graph(out)).sites.find(({ key }) => key === 0).name, 'Home of A');
});

test('dead domains are nodes, and one that answers only with or without www is found', async (t) => {
  const pages = {
    'a.test/': front('A', 'http://dead.test/', 'http://m.b.test/', 'http://www.c.test/', 'http://text.test/'),
    'www.b.test/': front('B', 'http://a.test/'),
    'c.test/': front('C', 'http://a.test/'),
    'text.test/': answer(200, 'text/plain', 'See http://z.test/'),
  };
  const web = await serveWeb(t, pages);
  const { out, summary } = await web.crawl('http://a.test/', ROOTS);
  t.is(summary.fetched, 3);
  const before = await listsOf(out);
  t.like(await graph(out), { nodes: 5, edges: 6, dangling: 2 });

  pages['dead.test/'] = front('Back again', 'http://late.test/');
  pages['late.test/'] = front('Late');
  web.connect();
  await resume(out).run();
  t.deepEqual((await listsOf(out)).urls, [...before.urls, 'http://late.test/']);
});

test('--max-sites is exact across resumes, and may be raised', async (t) => {
  const web = await serveWeb(t, network(60));
  const { out } = await web.crawl('http://d0.test/', { ...ROOTS, maxSites: 25, maxPages: 4 });
  const early = await listsOf(out);
  t.is((await graph(out)).cutShort, 'max-pages');
  await resume(out, { maxPages: 15 }).run();
  await resume(out, { maxPages: 0 }).run();
  const bounded = await listsOf(out);
  t.like(await graph(out), { nodes: 25, cutShort: 'max-sites' });
  t.is(web.asked.length, 25);
  t.deepEqual(bounded.urls.slice(0, early.urls.length), early.urls);

  await resume(out, { maxSites: 30 }).run();
  t.is((await graph(out)).nodes, 30);
  await resume(out, { maxSites: 0 }).run();
  t.like(await graph(out), { nodes: 60, cutShort: false });
  t.deepEqual((await listsOf(out)).urls.slice(0, 25), bounded.urls);
  t.is(web.asked.length, 60);
});

test('seeds and redirects to other domains count against --max-sites', async (t) => {
  const web = await serveWeb(t, {
    'a.test/': front('A'),
    'b.test/': moved('http://d.test/'),
    'c.test/': front('C'),
    'd.test/': front('D'),
  });
  const { out } = await web.crawl(['http://a.test/', 'http://b.test/', 'http://c.test/'], { ...ROOTS, maxSites: 2 });
  await resume(out).run();
  t.deepEqual((await listsOf(out)).urls, ['http://a.test/', 'http://b.test/']);
  t.deepEqual(web.asked.sort(), ['a.test/', 'b.test/']);
});

test('killed again and again, a crawl of roots loses nothing and keeps its numbers', async (t) => {
  const size = 600;
  let child;
  const web = await serveWeb(t, network(size), () => web.asked.length % 250 === 0 && child?.kill('SIGKILL'));
  const out = scratch(t);
  let known = [];
  let kills = 0;
  for (let args = ['crawl', 'http://d0.test/', '--roots-only', '--max-pages', 0, '--out', out, ...web.flags]; ; ) {
    const running = start(args);
    child = running.child;
    const { code } = await running.done;
    const { urls } = await listsOf(out);
    t.deepEqual(urls.slice(0, known.length), known);
    known = urls;
    if (code !== null) break;
    kills++;
    t.regex((await run(['graph', out])).stdout, /cut short \(it was killed/);
    args = ['resume', out];
  }
  t.true(kills >= 2);
  child = undefined;
  const whole = await web.crawl('http://d0.test/', { ...ROOTS, maxPages: 0 });
  t.is(known.length, size);
  t.deepEqual((await listsOf(out)).edges, (await listsOf(whole.out)).edges);
});

test('with a topic, only seeds and on-topic sites are expanded', async (t) => {
  const chess = 'Chess is a board game. Chess openings, chess endgames and chess clubs are all covered here.';
  const web = await serveWeb(t, {
    'portal.test/': html('Portal', prose(1), ['http://club.test/', 'http://soup.test/']),
    'club.test/': html('Chess club', chess, ['http://beyond-club.test/']),
    'soup.test/': html('Soup recipes', prose(2), ['http://beyond-soup.test/']),
    'beyond-club.test/': html('Weather', prose(3)),
  });
  const { out } = await web.crawl('http://portal.test/', { ...ROOTS, topic: 'game > board game > chess' });
  t.deepEqual((await listsOf(out)).edges, [
    'club.test>beyond-club.test',
    'portal.test>club.test',
    'portal.test>soup.test',
  ]);
});

test('domains beyond --depth are nodes, and those outside --tld are not', async (t) => {
  const web = await serveWeb(t, {
    'a.ru/': front('A', 'http://b.ru:8080/x', 'http://b.test/'),
    'b.ru:8080/': front('B', 'http://пример.ru/', 'http://localhost/'),
  });
  const { out } = await web.crawl('http://a.ru/', { ...ROOTS, depth: 1, tld: 'ru' });
  t.deepEqual((await listsOf(out)).urls, ['http://a.ru/', 'http://b.ru:8080/', 'http://xn--e1afmkfd.ru/']);
  t.is(web.asked.length, 2);
});
