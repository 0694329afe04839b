import { createHash } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import test from 'ava';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { exportPages } from 'ontocrawl';
import { WARCParser } from 'warcio';
import { csv } from '../dist/export/csv.js';
import { fileNameOf, markdownOf } from '../dist/export/markdown.js';
import { scratch } from './support/command.js';
import { corpusOf } from './support/corpus.js';
import { prose } from './support/crawl.js';
import { html } from './support/site.js';

const pieces = [
  '=',
  '+',
  '-',
  '@',
  '"',
  ',',
  ';',
  '\n',
  '\r',
  '\t',
  ' ',
  '<b>',
  '`',
  '---',
  '../',
  '\\',
  'я',
  '𠮷',
  '\x1b',
];
const awkward = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 200 });
const seeded = { seed: 6, numRuns: 300 };

test('CSV opens in a spreadsheet, with no formula and no cell over the limit', async (t) => {
  const { out, pages } = await corpusOf(t, {
    '/formula': html('=HYPERLINK("x")', ['Первый абзац, с "кавычками".', 'Второй; последний.']),
    '/long': html('Long', prose(1, 6000)),
  });
  const file = scratch(t, 'pages.csv');
  const { warning } = await exportPages(out, { out: file });
  const written = readFileSync(file, 'utf8');
  t.true(written.startsWith('\ufeff') && written.endsWith('\r\n'));
  const [formula, long] = parse(written, { bom: true, columns: true });
  t.like(formula, { title: `'=HYPERLINK("x")`, text: `'${pages[0].text}`, depth: '0', relevant: 'true', foundOn: '' });
  t.deepEqual([long.text.length, long.text.slice(-3), long.textLength], [32_767, '[…]', `${pages[1].text.length}`]);
  t.regex(warning, /^1 of the cells.*32,767/);
});

test('any text is one CSV cell that is no formula', (t) => {
  fc.assert(
    fc.property(awkward, awkward, (title, text) => {
      const format = csv('semicolon');
      const page = { title, text, score: 0.25, concepts: [title] };
      const [row, ...more] = parse(format.head + format.page({ page }), { bom: true, columns: true, delimiter: ';' });
      t.deepEqual([more, row.score], [[], '0,25']);
      t.false(Object.values(row).some((cell) => /^\s*[=+@-]/.test(cell)));
    }),
    seeded,
  );
});

test('Markdown keeps the structure, and page text stays text', async (t) => {
  const body = `<h1>Guide</h1><p>Type &lt;script&gt; or [a](b), *not* snake_case &amp;amp; {{ x }} in the first field.</p>
    <h2>Steps</h2><ul><li>Open the file<ul><li>with care</li></ul></li><li>1. is no list</li></ul><p># no heading</p>
    <table><tr><th>Name</th><th>Sign</th></tr><tr><td>or</td><td>a|b</td></tr></table>
    <pre>if (a &lt; b)\n  \`\`\`</pre><blockquote>So it was said.</blockquote>`;
  const { out } = await corpusOf(t, {
    '/guide': `<title>../CON: "a" --- &lt;b&gt;</title><main>${body}</main>`,
    '/upper': html('ЁЖ', prose(1)),
    '/lower': html('ёж', prose(2)),
  });
  const folder = scratch(t, 'texts');
  await exportPages(out, { format: 'markdown', out: folder });
  const names = readdirSync(folder).sort();
  t.deepEqual(names, ['000001-con-a-b.md', '000002-ёж.md', '000003-ёж.md']);
  const [, front, text] = /^---\n(.*?)\n---\n\n(.*)$/s.exec(readFileSync(join(folder, names[0]), 'utf8'));
  t.is(JSON.parse(/^title: (.*)$/m.exec(front)[1]), '../CON: "a" --- <b>');
  t.deepEqual(text.split('\n\n'), [
    '# Guide',
    'Type &lt;script> or \\[a\\](b), \\*not\\* snake_case &amp;amp; &#123;{ x }} in the first field.',
    '## Steps',
    '- Open the file\n  - with care\n- 1\\. is no list',
    '\\# no heading',
    '| Name | Sign |\n| --- | --- |\n| or | a\\|b |',
    '````\nif (a < b)\n  ```\n````',
    '> So it was said.\n',
  ]);
  const single = scratch(t, 'all.md');
  await exportPages(out, { out: single });
  t.is(readFileSync(single, 'utf8').match(/^url: /gm).length, 3);
});

test('any title gives a safe file name, and any text brings no HTML or front matter', (t) => {
  fc.assert(
    fc.property(awkward, fc.constantFrom('paragraph', 'heading', 'item', 'row', 'quote'), (text, kind) => {
      const entry = {
        number: 0,
        page: { title: text, text },
        blocks: [{ kind, level: 1, start: 0, end: text.length }],
      };
      t.regex(fileNameOf(entry), /^000001-[\p{L}-]+\.md$/u);
      t.true(Buffer.byteLength(fileNameOf(entry)) <= 255);
      const markdown = markdownOf(entry);
      t.false(markdown.includes('<') || markdown.includes('\x1b'));
      t.is(markdown.match(/^---/gm).length, 2);
    }),
    seeded,
  );
});

test('WARC holds the bodies as received, under headers that agree with them', async (t) => {
  const zipped = gzipSync(html('Zipped', prose(1)));
  const long = html('Long', prose(2, 2000));
  const head = [
    'Content-Type',
    'text/html',
    'Link',
    '<a>',
    'Link',
    '<b>',
    'X-Name',
    'caf\xe9',
    'Set-Cookie',
    'id=secret',
  ];
  const pages = {
    '/zipped': (_, response) => response.writeHead(200, [...head, 'Content-Encoding', 'gzip']).end(zipped),
    '/long': (_, response) => response.writeHead(200, [...head, 'Content-Length', long.length]).end(long),
  };
  const { out, site } = await corpusOf(t, pages, { maxBytes: '4kb' });
  for (const name of ['pages.warc', 'pages.warc.gz']) {
    const file = scratch(t, name);
    await exportPages(out, { out: file });
    t.is(readFileSync(file)[0] === 0x1f, name.endsWith('.gz'));
    const records = [];
    for await (const record of new WARCParser(createReadStream(file))) {
      records.push([record, Buffer.from(await record.readFully())]);
    }
    const [[info], [first, firstBody], [second, secondBody], ...more] = records;
    t.deepEqual([info.warcType, info.warcHeaders.statusline, more], ['warcinfo', 'WARC/1.1', []]);
    t.deepEqual([first.warcTargetURI, firstBody], [site.url('/zipped'), zipped]);
    t.is(first.warcPayloadDigest, `sha256:${createHash('sha256').update(zipped).digest('hex')}`);
    t.falsy(first.httpHeaders.headers.get('Transfer-Encoding'));
    t.deepEqual([first.warcHeader('WARC-Truncated') ?? null, second.warcHeader('WARC-Truncated')], [null, 'length']);
    t.true(secondBody.length < long.length && long.startsWith(secondBody.toString()));
    t.is(second.httpHeaders.headers.get('Content-Length'), String(secondBody.length));
    if (name.endsWith('.gz')) continue;
    const bytes = readFileSync(file, 'latin1');
    t.true(bytes.includes('Link: <a>\r\nLink: <b>\r\nX-Name: caf\xe9\r\n') && !bytes.includes('secret'));
  }
});
