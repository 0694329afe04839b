import { deflateSync, gzipSync } from 'node:zlib';
import test from 'ava';
import { createReaders } from '../dist/document/read.js';
import { readSitemap } from '../dist/document/sitemap.js';
import { docxOf, pdfOf, sourceOf } from './support/documents.js';

const readers = createReaders([]);
const read = async (body, contentType, limit = 60_000) => readers.read(sourceOf(body, contentType), limit);
const linksOf = ({ links }) => links.map(({ href, anchor }) => [href, anchor]);

const PDF = pdfOf('BT /F1 12 Tf 50 700 Td (Birds of the north) Tj 0 -40 Td (They mi-) Tj 0 -14 Td (grate.) Tj ET', {
  annotations: '<< /Subtype /Link /Rect [50 698 200 712] /A << /S /URI /URI (http://example.test/birds) >> >>',
});

test.serial('a PDF gives text and links, whatever its type is said to be', async (t) => {
  for (const type of ['application/pdf', 'application/octet-stream', 'text/html', '']) {
    const document = await read(PDF, type);
    t.like(document, { title: 'Birds of the north', text: 'Birds of the north\nThey migrate.' });
    t.deepEqual(linksOf(document), [['http://example.test/birds', 'Birds of the north']]);
  }
});

test.serial('a DOCX file gives text and links', async (t) => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const body = `<w:p>${run('Птицы')}</w:p><w:p><w:hyperlink r:id="link">${run('севера')}</w:hyperlink></w:p>`;
  const document = await read(docxOf(body, 'http://example.test/north'), '');
  t.like(document, { title: 'Птицы', text: 'Птицы\nсевера' });
  t.deepEqual(linksOf(document), [['http://example.test/north', 'севера']]);
});

test.serial('a damaged or endless file fails alone', async (t) => {
  await t.throwsAsync(read('%PDF-1.4 and no more', 'application/pdf'), { message: /^PDF: / });
  await t.throwsAsync(read(docxOf('', 'x').subarray(0, 90), ''), { message: /^DOCX: damaged/ });
  const endless = deflateSync(deflateSync(Buffer.alloc(60_000_000, 'q Q '))).toString('latin1');
  const slow = pdfOf(endless, { filter: '/Filter [/FlateDecode /FlateDecode]' });
  await t.throwsAsync(read(slow, 'application/pdf', 200), { message: 'PDF: not read within 0.2 s' });
  t.is((await read(PDF, 'application/pdf')).title, 'Birds of the north');
});

test('plain text gives paragraphs and the addresses that it spells out', async (t) => {
  const document = await read(
    '\ufeffNotes\r\n\r\nSee (http://example.test/a_(b)), or\r\nhttp://example.test/c.\r\n',
    'text/plain',
  );
  t.like(document, { title: 'Notes', text: 'Notes\nSee (http://example.test/a_(b)), or http://example.test/c.' });
  t.deepEqual(
    document.links.map(({ href }) => href),
    ['http://example.test/a_(b)', 'http://example.test/c'],
  );
});

const RSS = `<?xml version="1.0"?><rss><channel><title>News</title><item><title>Owls &amp; hawks</title>
  <link>http://example.test/1?a&amp;b</link><description><![CDATA[<p>They <a href="/hunt">hunt</a>.]]></description></item></channel></rss>`;
const ATOM = `<feed xmlns="http://www.w3.org/2005/Atom"><title>News</title><entry><title>Owls &amp; hawks</title>
  <link rel="edit" href="/edit"/><link href="http://example.test/1?a&amp;b"/>
  <summary type="html">They &lt;a href="/hunt">hunt&lt;/a>.</summary></entry></feed>`;

test('RSS and Atom give their entries and links', async (t) => {
  for (const [feed, type] of [
    [RSS, 'application/rss+xml'],
    [RSS, 'text/html'],
    [ATOM, 'text/xml'],
    [ATOM, ''],
  ]) {
    const document = await read(feed, type);
    t.like(document, { title: 'News', text: 'Owls & hawks\nThey hunt.' });
    t.deepEqual(linksOf(document), [
      ['http://example.test/1?a&b', 'Owls & hawks'],
      ['/hunt', 'hunt'],
    ]);
  }
});

test('content without a type is sniffed, and what no reader takes is unreadable', async (t) => {
  t.is((await read('\n<h1>Hello</h1>', '')).text, 'Hello');
  t.is((await read('a < b', 'application/octet-stream')).text, 'a < b');
  const picture = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex');
  for (const [body, type] of [
    [picture, ''],
    [picture, 'text/html'],
    ['{}', 'application/json'],
    ['<project/>', 'text/xml'],
  ]) {
    await t.throwsAsync(read(body, type), { name: 'UnreadableError' });
  }
  t.deepEqual(
    ['text/html', '', 'audio/mpeg', 'application/zip'].map((type) => readers.wants(type, 'http://example.test/')),
    [true, true, false, false],
  );
});

test("a user's reader comes first, is completed, and has a time limit", async (t) => {
  const own = createReaders([
    { accepts: (type) => type === 'text/plain', read: () => ({ text: 'a\nb', links: [{ href: '/x' }] }) },
    { accepts: (type) => type === 'audio/mpeg', read: () => new Promise(() => {}) },
  ]);
  t.true(own.wants('audio/mpeg', 'http://example.test/'));
  const { blocks, links } = await own.read(sourceOf('x', 'text/plain'), 1000);
  t.is(blocks.length, 2);
  t.deepEqual(links, [{ href: '/x', anchor: '', count: 1, at: -1 }]);
  await t.throwsAsync(own.read(sourceOf('x', 'audio/mpeg'), 10), { message: /not read within/ });
});

const SITEMAP = `\n<?xml version="1.0"?><s:urlset xmlns:s="x"><s:url><s:loc> <![CDATA[http://example.test/a?b&c]]> </s:loc>
  <image:image><image:loc>http://example.test/a.png</image:loc></image:image></s:url><s:url><s:loc>http://example.test/я</s:loc></s:url>`;

test('a sitemap is read gzipped twice, once or not at all, and as a text list', (t) => {
  const pages = ['http://example.test/a?b&c', 'http://example.test/я'];
  for (const body of [
    SITEMAP,
    gzipSync(SITEMAP),
    gzipSync(gzipSync(SITEMAP)),
    `\ufeff${pages.join('\r\n# note\r\n')}`,
  ]) {
    t.deepEqual(readSitemap(sourceOf(body)), { pages, sitemaps: [] });
  }
  t.deepEqual(readSitemap(sourceOf('<sitemapindex><sitemap><loc>/s.xml</loc></sitemap></sitemapindex>')).sitemaps, [
    '/s.xml',
  ]);
  t.deepEqual(readSitemap(sourceOf(ATOM)).pages, ['http://example.test/1?a&b']);
});

test('a sitemap that a page links to is a listing', async (t) => {
  const { listing, links } = await read(SITEMAP, 'application/xml');
  t.deepEqual([listing, links.length], [true, 2]);
});

test('a sitemap is held to 50,000 URLs and 50 MB', (t) => {
  const list = Array.from({ length: 50_010 }, (_, index) => `http://example.test/${index}`).join('\n');
  t.is(readSitemap(sourceOf(list)).pages.length, 50_000);
  t.throws(() => readSitemap(sourceOf(gzipSync(Buffer.alloc(60 * 2 ** 20), { level: 1 }))), { message: /50 MB/ });
});
