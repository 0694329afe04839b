import { brotliCompressSync, deflateRawSync, gzipSync } from 'node:zlib';
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js';
import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import test from 'ava';
import { explain, pages } from 'ontocrawl';
import { collect, crawled, pathOf, pathsOf, prose } from './support/crawl.js';
import { docxOf, pdfOf } from './support/documents.js';
import { closed } from './support/network.js';
import { html, redirect, reply, serve } from './support/site.js';

const ENCODERS = {
  'windows-1251': createSinglebyteEncoder('windows-1251'),
  'koi8-r': createSinglebyteEncoder('koi8-r'),
  gbk: createMultibyteEncoder('gbk'),
  'utf-8': (text) => Buffer.from(text),
};
const RUSSIAN = 'Добыча нефти в стране выросла за последний год, сообщили в министерстве на этой неделе.';
const CHINESE = '朱镕基总理在北京会见了来访的代表团，双方就经济发展和文化交流等问题深入交换了意见。';

const typed = (type, body, headers) => reply(200, { 'content-type': type, ...headers }, body);
const raw =
  (bytes) =>
  ({ socket }) =>
    socket.end(bytes);

/** Crawls a site whose seed links to `linked`, by default to all its pages. Gives the stored pages by path. */
async function visit(t, paths, { linked = Object.keys(paths), ...options } = {}) {
  const site = await serve(t, { '/': html('Home', '', linked), ...paths });
  const result = await crawled(t, site.url(), options);
  return { site, ...result, at: Object.fromEntries(result.pages.map((page) => [pathOf(page.url), page])) };
}

test('text is intact however its charset is named, or not', async (t) => {
  const misspelt = { 'windows-1251': 'win-1251', 'koi8-r': 'koi8r', gbk: 'gb_2312', 'utf-8': 'utf_8' };
  const meta = (name) => `<meta http-equiv="Content-Type" content="text/html; charset=${name}">`;
  const paths = {};
  for (const [charset, encode] of Object.entries(ENCODERS)) {
    const page = (head) => encode(`<html><head>${head}</head><body><p>${charset === 'gbk' ? CHINESE : RUSSIAN}</p>`);
    paths[`/${charset}/meta`] = typed('text/html', page(meta(charset === 'gbk' ? 'gb2312' : charset)));
    paths[`/${charset}/late`] = typed('text/html', page(`<!--${' '.repeat(3000)}-->${meta(charset)}`));
    paths[`/${charset}/misspelt`] = typed('text/html', page(meta(misspelt[charset])));
    paths[`/${charset}/unnamed`] = typed('text/html', page(''));
    paths[`/${charset}/disagree`] = typed(`text/html; charset=${charset}`, page(meta('iso-8859-5')));
  }
  paths['/bom'] = typed('text/html; charset=koi8-r', `\uFEFF<p>${RUSSIAN}`);
  const { at } = await visit(t, paths);
  for (const path of Object.keys(paths)) t.is(at[path].text, path.startsWith('/gbk') ? CHINESE : RUSSIAN, path);
});

test('links are requested as a browser would, and spellings of one URL once', async (t) => {
  const anchors = (hrefs) => hrefs.map((href) => `<a href="${href}">link</a>`).join('');
  const paths = {
    '/legacy': typed('text/html; charset=windows-1251', ENCODERS['windows-1251'](anchors(['/поиск?q=нефть']))),
    '/base': `<base href="/deep/">${anchors(['under'])}`,
    '/odd': anchors([' /two words ', '/bro\nken', '\\back\\slash', 'http://[bad', '/after']),
    '/frames': '<frameset><frame src="/frame"></frameset>',
    '/parts': '<iframe src="/iframe"></iframe><map name="m"><area href="/area"></map>',
    '/forms': anchors([
      '/index.php?/topic/5/',
      '/p?flag',
      '/a%252Fb',
      '/t?b=2&amp;a=1&amp;utm_source=x',
      '/t?a=1&amp;b=2',
    ]),
  };
  const { site } = await visit(t, paths);
  t.deepEqual(site.paths().slice(1 + Object.keys(paths).length), [
    `${encodeURI('/поиск')}?q=%ED%E5%F4%F2%FC`,
    ...['/deep/under', '/two%20words', '/broken', '/back/slash', '/after', '/frame', '/iframe', '/area'],
    ...['/index.php?/topic/5/', '/p?flag', '/a%252Fb', '/t?b=2&a=1&utm_source=x'],
  ]);
});

test('parameters that Clean-param names make no new page, and the URL goes out as written', async (t) => {
  const linked = ['/book?id=1&ref=a', '/book?id=1&ref=b', '/book?id=1', '/book?id=2&ref=a'];
  const paths = Object.fromEntries(linked.map((path) => [path, html(path)]));
  const { site, summary } = await visit(
    t,
    { ...paths, '/robots.txt': 'User-agent: *\nClean-param: ref /book' },
    { linked },
  );
  t.is(site.paths().length, 3);
  t.true(site.paths().includes('/book?id=2&ref=a'));
  t.is(summary.tried, 3);
});

test('redirects of every kind end where they should, and cost no budget', async (t) => {
  const outside = await serve(t, {}, { host: '127.0.0.2' });
  const rawLocation = (bytes) =>
    raw(Buffer.concat([Buffer.from('HTTP/1.1 302 Found\r\nLocation: '), bytes, Buffer.from('\r\n\r\n')]));
  const gate = (cookie, otherwise) => (request, response) =>
    (request.headers.cookie?.includes(cookie) ? typed('text/html', html(cookie)) : otherwise)(request, response);
  const starts = {
    ...Object.fromEntries([301, 302, 303, 307, 308].map((status) => [`/${status}`, redirect('/target', status)])),
    '/utf8': rawLocation(Buffer.from('/Рим%20x')),
    '/cp1251': rawLocation(ENCODERS['windows-1251']('/s?q=нефть')),
    '/self': gate('a=1', redirect('/self', 302, { 'set-cookie': 'a=1' })),
    '/detour': gate('b=1', redirect('/login')),
    '/loop': redirect('/pool'),
    '/endless/0': redirect('/endless/1'),
    '/away': redirect(outside.url()),
    '/sneak': redirect('/forbidden'),
    '/stub': '<meta http-equiv="refresh" content="0; URL=/refreshed">',
    '/article': `<noscript><meta http-equiv="refresh" content="0;url=/no-scripts"></noscript>${html('Article', prose(1))}`,
  };
  const ends = ['/target', `${encodeURI('/Рим')}%20x`, '/s?q=%ED%E5%F4%F2%FC', '/refreshed'];
  const hops = Array.from({ length: 30 }, (_, at) => [`/endless/${at}`, redirect(`/endless/${at + 1}`)]);
  const paths = {
    ...starts,
    ...Object.fromEntries([...hops, ...ends.map((path) => [path, html(path)])]),
    '/robots.txt': 'User-agent: *\nDisallow: /forbidden',
    '/login': redirect('/detour', 302, { 'set-cookie': 'b=1' }),
    '/pool': redirect('/loop'),
  };
  const {
    site,
    summary,
    pages: all,
  } = await visit(t, paths, { linked: Object.keys(starts), scope: 'host', maxPages: 10 });
  t.deepEqual(pathsOf(all), ['/', '/article', '/detour', '/self', ...ends].sort());
  t.like(summary, { tried: 10, failures: { 'redirect-loop': 2 } });
  t.like(summary, { skipped: { robots: 1, 'out-of-scope': 1 } });
  t.true(all.every(({ depth }) => depth <= 1));
  t.false(site.paths().includes('/forbidden'));
  t.is(outside.requests.length, 0);
});

test('robots.txt is read with a BOM, Cyrillic paths and redirects, and a 4xx forbids nothing', async (t) => {
  const links = ['/нефть', encodeURI('/газ'), '/open'];
  const rules = `\uFEFFUser-agent: *\n${'# filler\n'.repeat(50_000)}Disallow: ${encodeURI('/нефть')}\nDisallow: /газ`;
  const sites = await Promise.all(
    [redirect('/rules'), reply(404), reply(403)].map((robots) =>
      serve(t, { '/': html('Home', '', links), '/robots.txt': robots, '/rules': typed('text/plain', rules) }),
    ),
  );
  await crawled(
    t,
    sites.map((site) => site.url()),
  );
  t.deepEqual(sites[0].paths(), ['/rules', '/', '/open']);
  for (const site of sites.slice(1)) t.is(site.paths().length, 4);
});

test('robots tags keep a page out of exports, or its links out of the crawl', async (t) => {
  const paths = {};
  for (const value of ['NoIndex', 'NOFOLLOW', 'none', 'max-image-preview: none']) {
    const name = value.toLowerCase().slice(0, 3);
    const page = (by) => html(`${by} ${value}`, '', [`/from-${by}-${name}`]);
    paths[`/meta-${name}${value.length}`] = `<META NAME="Robots" CONTENT="${value}">${page('meta')}`;
    paths[`/header-${name}${value.length}`] = typed('text/html', page('header'), { 'X-Robots-Tag': value });
  }
  const { site, out } = await visit(t, paths);
  const titles = (await collect(pages(out, { all: true }))).map(({ title }) => title);
  t.deepEqual(
    titles.slice(1),
    ['NOFOLLOW', 'max-image-preview: none'].flatMap((value) => [`meta ${value}`, `header ${value}`]),
  );
  t.deepEqual(site.paths().slice(9), ['/from-meta-noi', '/from-header-noi', '/from-meta-max', '/from-header-max']);
});

test('odd compression and sloppy HTTP are read', async (t) => {
  const page = html('Page', RUSSIAN);
  const packed = (encoding, body) => typed('text/html', body, { 'content-encoding': encoding });
  const whole = {
    '/none': packed('none', page),
    '/deflate': packed('deflate', deflateRawSync(page)),
    '/no-trailer': packed('gzip', gzipSync(page).subarray(0, -8)),
    '/brotli': packed('br', brotliCompressSync(page)),
    '/bare-lf': raw(`HTTP/1.1 200 OK\nContent-Type: text/html\n\n${page}`),
    '/no-reason': raw(`HTTP/1.1 200\r\nContent-Type: text/html\r\n\r\n${page}`),
    '/long-head': typed('text/html', page, { 'x-long': 'a'.repeat(22_000) }),
    '/hangs-up': raw(
      `HTTP/1.1 200 OK\r\nConnection: keep-alive\r\nContent-Length: ${Buffer.byteLength(page)}\r\n\r\n${page}`,
    ),
    '/no-type': reply(200, {}, page),
  };
  const { site, at } = await visit(t, {
    ...whole,
    '/short': raw(`HTTP/1.1 200 OK\r\nContent-Length: 9999\r\n\r\n${page}`),
    '/bomb': packed('gzip', Buffer.concat([gzipSync(`${page}<!--`), ...Array(1000).fill(gzipSync(' '.repeat(1e6)))])),
  });
  const text = `Page\n${RUSSIAN}`;
  for (const path of Object.keys(whole)) t.like(at[path], { text, cut: undefined }, path);
  t.like(at['/short'], { text, cut: 'short' });
  t.is(site.paths().filter((path) => path === '/short').length, 3);
  t.like(at['/bomb'], { text, cut: 'size' });
});

test('endless replies are refused or cut, and their sockets closed', async (t) => {
  const sockets = [];
  const endless = (type) => (request, response) => {
    response.writeHead(200, { 'content-type': type }).write('<p>So far');
    const timer = setInterval(() => response.write(' '), 100);
    sockets.push(request.socket.on('close', () => clearInterval(timer)));
  };
  const paths = { '/radio': endless('audio/mpeg'), '/drip': endless('text/html'), '/after': html('After') };
  const { summary, at } = await visit(t, paths, { timeout: '4s' });
  t.like(summary, { fetched: 3, failures: { 'content-type': 1 } });
  t.like(at['/drip'], { text: 'So far', cut: 'time' });
  await Promise.all(sockets.map(closed));
});

test('rough markup keeps its text, and only what a reader sees counts toward the topic', async (t) => {
  const chess = 'Chess is a board game. A chess player studies chess openings and chess endgames.';
  const { at } = await visit(
    t,
    {
      '/form': `<form method="post" action="/"><input type="hidden" name="state">${html('Chess', chess)}</form>`,
      '/chinese': html('新闻', CHINESE),
      '/unclosed': `${'<div><b><font>'.repeat(20_000)}<p>${RUSSIAN}`,
      '/stuffed': `<meta name="keywords" content="${chess}"><div hidden>${chess}</div>${html('Shoes', 'We sell shoes.')}`,
    },
    { topic: 'game > chess', exhaustive: true },
  );
  t.like(at['/form'], { text: `Chess\n${chess}`, relevant: true });
  t.like(at['/chinese'], { text: `新闻\n${CHINESE}`, lang: 'zh' });
  t.is(at['/unclosed'].text, RUSSIAN);
  t.false(at['/stuffed'].relevant);
});

test('PDF, DOCX, text, RSS and Atom give text and links, and a damaged file fails alone', async (t) => {
  const linked = ['/a.pdf', '/a.docx', '/a.txt', '/rss', '/atom', '/damaged.pdf'];
  const site = await serve(t, (path) => {
    const link = (name) => site.url(`/from-${name}`);
    const annotations = `<< /Subtype /Link /Rect [0 0 9 9] /A << /S /URI /URI (${link('pdf')}) >> >>`;
    const word = '<w:p><w:hyperlink r:id="link"><w:r><w:t>Some words</w:t></w:r></w:hyperlink></w:p>';
    return {
      '/': html('Home', '', linked),
      '/a.pdf': typed('application/pdf', pdfOf('BT /F1 12 Tf 20 100 Td (Some words) Tj ET', { annotations })),
      '/a.docx': typed('application/octet-stream', docxOf(word, link('docx'))),
      '/a.txt': typed('text/plain', `Some words at ${link('txt')}`),
      '/rss': typed(
        'application/rss+xml',
        `<rss><channel><item><title>Some words</title><link>${link('rss')}</link></item></channel></rss>`,
      ),
      '/atom': typed(
        'application/atom+xml',
        `<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Some words</title><link href="/from-atom"/></entry></feed>`,
      ),
      '/damaged.pdf': typed('application/pdf', '%PDF-1.4 and no more'),
    }[path];
  });
  const { out, pages: all } = await crawled(t, site.url(), { timeout: 0 });
  t.deepEqual(pathsOf(all.filter(({ text }) => text.includes('Some words'))), linked.slice(0, -1).sort());
  t.deepEqual(
    site.paths().slice(7),
    ['pdf', 'docx', 'txt', 'rss', 'atom'].map((name) => `/from-${name}`),
  );
  t.like(await explain(out, site.url('/damaged.pdf')), { state: 'failed', reason: 'unreadable' });
});

test('--sitemaps finds what every kind of sitemap and feed lists, at no cost to the budget', async (t) => {
  const urlset = (name) => `<urlset><url><loc>${site.url(`/page/${name}`)}</loc></url></urlset>`;
  const maps = {
    'once.xml': () => gzipSync(urlset('once')),
    'twice.xml.gz': () => gzipSync(gzipSync(urlset('twice'))),
    'never.xml.gz': () => urlset('never'),
    'blank.xml': () => `\n<?xml version="1.0"?>${urlset('blank')}`,
    'prefix.xml': () =>
      urlset('prefix')
        .replace(/<(\/?)/g, '<$1sm:')
        .replace('>', ' xmlns:sm="http://www.sitemaps.org/schemas/sitemap/0.9">'),
    'cdata.xml': () => urlset('cdata').replace(/http[^<]*/, '<![CDATA[$&]]>'),
    'text.txt': () => `${site.url('/page/text')}\r\n`,
    'rss.xml': () => `<rss><channel><item><link>${site.url('/page/rss')}</link></item></channel></rss>`,
    'atom.xml': () => `<feed><entry><link href="${site.url('/page/atom')}"/></entry></feed>`,
  };
  const site = await serve(t, (path) => {
    const listed = [...Object.keys(maps), 'missing.xml'].map(
      (name) => `<sitemap><loc>${site.url(`/${name}`)}</loc></sitemap>`,
    );
    if (path === '/robots.txt') return `Sitemap: ${site.url('/index.xml')}`;
    if (path === '/index.xml') return typed('text/xml', `<sitemapindex>${listed.join('')}</sitemapindex>`);
    if (path === '/') return `<link rel="alternate" type="application/rss+xml" href="/feed">${html('Home')}`;
    if (path === '/feed') return typed('application/rss+xml', maps['rss.xml']().replace('/page/rss', '/page/feed'));
    if (path.startsWith('/page/')) return html(path);
    return maps[path.slice(1)] && typed('application/octet-stream', maps[path.slice(1)]());
  });
  const names = [...Object.keys(maps).map((name) => name.split('.')[0]), 'feed'];
  const { summary, pages: all } = await crawled(t, site.url(), { sitemaps: true, maxPages: names.length + 2 });
  t.deepEqual(pathsOf(all), ['/', '/feed', ...names.map((name) => `/page/${name}`)].sort());
  t.deepEqual(summary.skipped, { 'no-sitemap': 1 });
  t.is((await crawled(t, site.url())).summary.fetched, 1);
});

test("--search-forms puts the topic to a site's GET search form, within robots.txt, and to no other form", async (t) => {
  const form = (action, more = '', method = 'get') =>
    `<form action="${action}" method="${method}"><input name="q">${more}</form>`;
  const forms = [
    form('/search', '<input type="hidden" name="in" value="all">'),
    form('/barred'),
    form('/post', '', 'post'),
    form('/login', '<input type="password" name="p">'),
  ];
  const { site, at } = await visit(
    t,
    {
      '/': forms.join('') + html('Library', 'Search our shelves.'),
      '/robots.txt': 'User-agent: *\nDisallow: /barred',
      '/search?in=all&q=chess': html('Results', '', [['/hidden', 'Chess openings']]),
      '/hidden': html('Chess openings', 'Chess is a game, and a chess opening starts a game of chess.'),
    },
    { topic: 'game > chess', searchForms: true },
  );
  t.deepEqual(site.paths(), ['/', '/search?in=all&q=chess', '/hidden']);
  t.true(at['/hidden'].relevant);
});

test('a crawl with no on-topic link anywhere ends, and says why', async (t) => {
  const site = await serve(t, (path) => {
    const n = Number(path.slice(1));
    return html(
      `Shoes ${n}`,
      prose(n),
      [1, 2, 3].map((step) => [`/${3 * n + step}`, 'More shoes']),
    );
  });
  const { summary } = await crawled(t, site.url('/0'), { topic: 'game > chess' });
  t.regex(summary.stopped, /^(pruned|dried-up)$/);
});
