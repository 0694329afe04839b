import { readFileSync } from 'node:fs';
import test from 'ava';
import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { cluster, graph, refresh } from 'ontocrawl';
import { run, scratch } from './support/command.js';
import { crawled, graphSite, pathOf, tree } from './support/crawl.js';
import { html, serve } from './support/site.js';
import { exported, moved } from './support/web.js';

const TITLE = 'Chess & <b>"шахматы"</b> ]]> 象棋 🂡';

async function smallCrawl(t, options) {
  const site = await serve(t, {
    '/': html(`${TITLE}\u0001\uffff`, 'Chess, chess and more chess.', ['/a', '/a#top', '/old', '/', '/missing']),
    '/a': html('A', '', ['/', '/b']),
    '/old': moved('/b'),
    '/b': html('B', '', ['/old']),
  });
  return { site, ...(await crawled(t, site.url(), options)) };
}

test('the nodes are the fetched pages, and a link to a redirect leads to its destination', async (t) => {
  const { out } = await smallCrawl(t);
  const figures = await graph(out);
  t.like(figures, { level: 'page', nodes: 3, edges: 4, largestStrongComponent: 2, dangling: 1, cutShort: false });
  t.is(pathOf(figures.pageRank[0].node), '/b');
  t.true(Math.abs(figures.pageRank[0].score - 57 / 137) < 1e-9);
  t.deepEqual(figures.degrees.out.distribution, [
    [0, 1],
    [2, 2],
  ]);
  t.deepEqual(JSON.parse((await run(['graph', out, '--json'])).stdout), figures);
  t.is((await graph(out, { top: 1 })).hubs.length, 1);
});

test('GEXF and GraphML keep titles as text, with scores, concepts and weights', async (t) => {
  const { out } = await smallCrawl(t, { topic: 'game > chess', exhaustive: true });
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', htmlEntities: true });
  const [gexf, graphml] = [await exported(out, 'gexf'), await exported(out, 'graphml')].map((text) => {
    t.true(XMLValidator.validate(text));
    t.notRegex(text, /[^\P{Cc}\n]|\uffff/u);
    return parser.parse(text);
  });
  const { nodes, edges } = gexf.gexf.graph;
  const fromGexf = Object.fromEntries(nodes.node[0].attvalues.attvalue.map((field) => [field.for, field.value]));
  const fromGraphml = Object.fromEntries(
    graphml.graphml.graph.node[0].data.map((field) => [field.key, field['#text']]),
  );
  for (const { title, score, concepts } of [fromGexf, fromGraphml]) {
    t.is(title.trim(), TITLE);
    t.true(score >= 0.5);
    t.is(concepts, 'chess');
  }
  t.deepEqual(edges.edge.map(({ weight }) => weight).sort(), ['1', '1', '1', '2']);
  t.is(graphml.graphml.graph.edge.length, 4);
});

test('the command exports to standard output or a file, and looks a node up', async (t) => {
  const { out, site } = await smallCrawl(t);
  const file = scratch(t, 'web.graphml');
  t.regex((await run(['graph', out, '--out', file])).stdout, /3 pages, 4 edges/);
  t.is(readFileSync(file, 'utf8'), (await run(['graph', out, '--format', 'graphml'])).stdout);
  await graph(out, { out: file, force: true, format: 'edges' });
  t.is(readFileSync(file, 'utf8'), (await run(['graph', out, '--format', 'edges', '--out', '-'])).stdout);
  t.is((await run(['graph', out, '--node', 0])).stdout, `${site.url()}\n`);
  for (const [flags, message] of [
    [['--node', 3], /no node 3: the nodes are numbered from 0 to 2/],
    [['--level', 'host'], /--level expects one of page, site, domain/],
    [['--out', scratch(t, 'web.txt')], /does not tell the format/],
    [['--out', `${file}/web.gexf`], /cannot write/],
    [['--out', file], /already exists.*--force/],
  ]) {
    const { code, stderr } = await run(['graph', out, ...flags]);
    t.is(code, 2);
    t.regex(stderr, message);
  }
});

test('a crawl that was cut short says so in figures and exports, even after a refresh', async (t) => {
  const site = await serve(t, graphSite(tree(30)));
  const { out } = await crawled(t, site.url('/0'), { maxPages: 5 });
  t.regex((await run(['graph', out])).stdout, /cut short \(the page budget is spent\)/);
  const { stdout, stderr } = await run(['graph', out, '--format', 'edges']);
  t.regex(stdout, /^(\d+ \d+\n)+$/);
  t.regex(stderr, /cut short/);
  await refresh(out).run();
  t.truthy((await graph(out)).cutShort);
});

test('an empty graph and a single site have well-defined figures', async (t) => {
  const site = await serve(t, { '/': html('Alone') });
  const empty = scratch(t);
  t.is((await run(['crawl', site.url('/missing'), '--out', empty])).code, 1);
  t.regex((await run(['graph', empty])).stdout, /The graph is empty/);
  t.like(await graph(empty, { level: 'site' }), { nodes: 0, maxClique: 0, head: null, shape: { linksPerSite: 0 } });
  t.true(XMLValidator.validate(await exported(empty, 'gexf')));
  await t.throwsAsync(cluster([empty], { k: 1 }), { message: /has no page/ });

  const { out } = await crawled(t, site.url());
  const figures = await graph(out, { level: 'site' });
  t.like(figures, { nodes: 1, edges: 0, largestStrongComponent: 1, dangling: 1, maxClique: 1, cliques: 0 });
  t.deepEqual([figures.pageRank[0].score, figures.hubs[0].score, figures.degrees.in.exponent], [1, 0, null]);
  t.notRegex((await run(['graph', out, '--level', 'site'])).stdout, /NaN|Infinity|undefined|null/);
});

test('a noindex page is a node, but its title is not exported', async (t) => {
  const site = await serve(t, {
    '/': html('Front', '', ['/secret']),
    '/secret': `<meta name="robots" content="noindex">${html('Unlisted', '', ['/'])}`,
  });
  const { out } = await crawled(t, site.url());
  t.like(await graph(out), { nodes: 2, edges: 2 });
  t.notRegex(await exported(out, 'gexf'), /Unlisted/);
});

test('nodes count on-topic pages as an export does, and duplicates apart', async (t) => {
  const page = html('Chess', 'Chess is a game, and this is chess.', ['/a', '/b']);
  const site = await serve(t, { '/a': page, '/b': page });
  const { out } = await crawled(t, site.url('/a'), { topic: 'game > chess', exhaustive: true });
  const counts = (await exported(out, 'graphml')).matchAll(/"(?:relevant|duplicate)Pages">(\d+)/g);
  t.deepEqual(
    Array.from(counts, ([, count]) => Number(count)),
    [1, 0, 0, 1],
  );
});
