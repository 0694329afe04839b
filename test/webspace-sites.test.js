import test from 'ava';
import { cluster, graph, resume } from 'ontocrawl';
import { run } from './support/command.js';
import { random } from './support/crawl.js';
import { html } from './support/site.js';
import { answer, listsOf, moved, serveWeb } from './support/web.js';

const page = (title, ...links) => html(title, '', links);
const space = (siteDepth, more) => ({ scope: 'domain', siteDepth, ...more });
const arcsOf = ({ arcs }) => Object.fromEntries(arcs.map(({ from, to, links }) => [`${from}>${to}`, links]));

test("depth is counted from each site's own front page, however the site was found", async (t) => {
  const web = await serveWeb(t, {
    'uni.test/': page('University', '/1', 'http://other.test/'),
    'uni.test/1': page(
      'One',
      '/2',
      'http://cs.uni.test/a/deep',
      'http://cs.uni.test/a/deep',
      'http://img.uni.test/x.png',
    ),
    'uni.test/2': page('Two', 'http://hidden.uni.test/'),
    'cs.uni.test/': moved('/en/'),
    'cs.uni.test/en/': page('Computer science', '/en/staff', 'http://uni.test/2'),
    'cs.uni.test/en/staff': page('Staff', '/a/deep', 'http://lab.cs.uni.test/', 'http://www.uni.test/'),
    'cs.uni.test/a/deep': page('Deep'),
    'lab.cs.uni.test/': page('Lab', '/go'),
    'lab.cs.uni.test/go': moved('http://uni.test/far'),
    'uni.test/far': page('Far'),
    'img.uni.test/': page('Images'),
    'www.uni.test/': moved('http://uni.test/'),
  });
  const { out, pages } = await web.crawl('http://uni.test/', space(1));
  t.deepEqual(Object.fromEntries(pages.map(({ title, depth }) => [title, depth])), {
    ...{ University: 0, One: 1, 'Computer science': 0, Staff: 1, Lab: 0, Images: 0 },
  });
  const figures = await graph(out);
  t.like(figures, { level: 'site', head: 'uni.test', nodes: 4, edges: 5, links: 7, cutShort: false });
  t.like(figures, { largestStrongComponent: 3, dangling: 1, maxClique: 2, cliques: 0 });
  t.deepEqual(arcsOf(figures), {
    'uni.test>cs.uni.test': 2,
    'uni.test>img.uni.test': 1,
    'cs.uni.test>uni.test': 2,
    'cs.uni.test>lab.cs.uni.test': 1,
    'lab.cs.uni.test>uni.test': 1,
  });
  t.is(figures.sites.find(({ node }) => node === 'cs.uni.test').name, 'Computer science');
  t.like(await graph(out, { level: 'domain' }), { nodes: 1, edges: 0, links: 0, head: 'uni.test' });
});

test('only HTML pages that answer 200 count', async (t) => {
  const back = page('Error', 'http://uni.test/', 'http://ghost.uni.test/');
  const names = ['gone', 'text', 'odd', 'feed', 'dead', 'untyped'];
  const web = await serveWeb(t, {
    'uni.test/': page('University', ...names.map((name) => `http://${name}.uni.test/`)),
    'gone.uni.test/': answer(404, 'text/html', back),
    'text.uni.test/': answer(200, 'text/plain', 'Plain words'),
    'odd.uni.test/': answer(203, 'text/html', back),
    'feed.uni.test/': answer(
      200,
      'text/xml',
      '<rss><channel><item><link>http://ghost.uni.test/</link></item></channel></rss>',
    ),
    'untyped.uni.test/': answer(200, 'application/octet-stream', page('Untyped')),
    'ghost.uni.test/': page('Ghost'),
  });
  const { out } = await web.crawl('http://uni.test/', space(2));
  t.deepEqual((await listsOf(out)).edges, ['uni.test>untyped.uni.test']);
});

test('www, moved sites and a deep seed give one node a site, and no hyperlink twice', async (t) => {
  const home = page('University', 'http://lib.uni.test/', 'http://old.uni.test/catalogue', 'http://lib.uni.test:8080/');
  const web = await serveWeb(t, {
    'www.uni.test/news/1': page('News'),
    'www.uni.test/': home,
    'uni.test/': home,
    'lib.uni.test/': page('Library', 'http://uni.test/'),
    'lib.uni.test:8080/': page('Catalogue'),
    'old.uni.test/': moved('http://lib.uni.test/'),
  });
  const { out } = await web.crawl('http://www.uni.test/news/1', space(1));
  const figures = await graph(out);
  t.deepEqual(arcsOf(figures), {
    'uni.test>lib.uni.test': 2,
    'uni.test>lib.uni.test:8080': 1,
    'lib.uni.test>uni.test': 1,
  });
  t.like(
    figures.sites.find(({ node }) => node === figures.head),
    { name: 'University', url: 'http://uni.test/', pages: 2 },
  );
  t.is((await graph(out, { level: 'page' })).nodes, 4);
});

test('a head site that has moved to another domain is followed there', async (t) => {
  const web = await serveWeb(t, {
    'old.test/': moved('http://www.new.test/main'),
    'www.new.test/': moved('/main'),
    'www.new.test/main': page('New', 'http://a.new.test/'),
    'a.new.test/': page('A', 'http://old.test/'),
  });
  const { out } = await web.crawl('http://old.test/', space(1));
  t.like(await graph(out), { head: 'new.test', nodes: 2, edges: 2, shape: { headRatio: 1, cliqueShare: 1 } });
});

/** The sites that each of `size` sites links to; 0 is the head. */
const SHAPES = {
  star: (site, all) => (site === 0 ? all : [0]),
  mesh: (_, all) => all,
  tree: (site) => [3 * site + 1, 3 * site + 2, 3 * site + 3],
};

function organisation(domain, shape, size, next = random(1)) {
  const all = Array.from({ length: size }, (_, site) => site);
  const hostOf = (site) => (site === 0 ? domain : `s${site}.${domain}`);
  return Object.fromEntries(
    all.flatMap((site) => {
      const targets = SHAPES[shape](site, all).filter((to) => to < size && to !== site);
      const links = targets.map((to) => `http://${hostOf(to)}/about`);
      return [
        [`${hostOf(site)}/`, page(`Site ${site}`, '/about', ...links)],
        [`${hostOf(site)}/about`, page(`About ${site}`, ...links.filter(() => next() < 0.4))],
      ];
    }),
  );
}

test('--max-sites bounds a web space across resumes', async (t) => {
  const web = await serveWeb(t, organisation('uni.test', 'tree', 20));
  const { out } = await web.crawl('http://uni.test/', space(1, { maxSites: 6, maxPages: 3 }));
  await resume(out, { maxPages: 0 }).run();
  t.like(await graph(out), { nodes: 6, cutShort: 'max-sites' });
  await resume(out, { maxSites: 50 }).run();
  t.like(await graph(out), { nodes: 20, edges: 19, cutShort: false });
  t.is(web.asked.length, 40);
});

test('cluster recovers three planted shapes from fifteen organisations', async (t) => {
  const next = random(7);
  const shapes = Array.from({ length: 15 }, (_, at) => Object.keys(SHAPES)[at % 3]);
  const sites = shapes.map((shape, at) => organisation(`org${at}.test`, shape, 6 + Math.floor(next() * 7), next));
  const web = await serveWeb(t, Object.assign({}, ...sites));
  const folders = [];
  for (const at of shapes.keys()) folders.push((await web.crawl(`http://org${at}.test/`, space(1))).out);

  for (const seed of [0, 1, 2]) {
    const { crawls } = await cluster(folders, { k: 3, seed });
    t.deepEqual(
      crawls.map(({ group }) => group),
      shapes.map((_, at) => at % 3),
    );
  }
  const { groups } = JSON.parse((await run(['cluster', ...folders, '--k', 3, '--json'])).stdout);
  t.like(groups[1], { members: folders.filter((_, at) => at % 3 === 1), means: { cliqueShare: 1, headRatio: 1 } });
  t.true(groups[0].means.headRatio > 4 && groups[2].means.danglingShare > 0.5);
  t.is((await cluster(folders)).groups.length, 4);

  const cut = (await web.crawl('http://org0.test/', space(1, { maxPages: 1 }))).out;
  const { stdout } = await run(['cluster', cut, ...folders, '--k', 3]);
  t.regex(stdout, /Group 3 +mean of \d+ crawls?/);
  t.true(stdout.includes(`the crawl in ${cut} was cut short`));
  t.notRegex(stdout, /NaN|Infinity|undefined/);
});

test('cluster refuses too few crawls or shapes, and says what to do', async (t) => {
  const web = await serveWeb(t, { 'a.test/': page('A'), 'b.test/': page('B') });
  const folders = [(await web.crawl('http://a.test/')).out, (await web.crawl('http://b.test/')).out];
  const { code, stderr } = await run(['cluster', ...folders, `${folders[0]}/`]);
  t.is(code, 2);
  t.regex(stderr, /--k 4 needs at least 4 crawls, but got 2/);
  await t.throwsAsync(cluster(folders, { k: 2 }), { message: /same shape.*try --k 1/ });
  await t.throwsAsync(cluster(folders, { k: 0 }), { message: /--k expects a whole number/ });
  t.deepEqual((await cluster(folders, { k: 1 })).groups[0].means, {
    ...{ headRatio: 1, linksPerSite: 0, cliqueShare: 1, strongComponentShare: 1, danglingShare: 1 },
  });
});
