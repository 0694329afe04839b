import { writeFileSync } from 'node:fs';
import test from 'ava';
import fc from 'fast-check';
import { parseSeed, readSeeds } from '../dist/url/seeds.js';
import { run, scratch } from './support/command.js';

async function read(t, content, warnings = []) {
  const file = scratch(t, 'seeds.txt');
  writeFileSync(file, content);
  const seeds = [];
  for await (const batch of readSeeds(file, (warning) => warnings.push(warning))) seeds.push(...batch);
  return seeds;
}

test('a typed seed becomes the URL that was meant', (t) => {
  const meant = {
    'example.org': 'https://example.org/',
    ' “www.example.org/a b” ': 'https://www.example.org/a%20b',
    '<HTTP://Example.org>': 'http://example.org/',
    '//example.org/a': 'https://example.org/a',
    'пример.рф/я': 'https://xn--e1afmkfd.xn--p1ai/%D1%8F',
    'localhost:8080': 'http://localhost:8080/',
    '127.0.0.1/a': 'http://127.0.0.1/a',
    '[::1]:81': 'http://[::1]:81/',
    'example.org:8080': 'http://example.org:8080/',
    'example.org:443': 'https://example.org/',
    'ann:secret@example.org': 'https://ann:secret@example.org/',
    "https://example.org/Achilles'": "https://example.org/Achilles'",
    'https://example.org/2020/http://example.net/': 'https://example.org/2020/http://example.net/',
  };
  for (const [typed, url] of Object.entries(meant)) t.is(parseSeed(typed), url);
});

test('what is no URL is refused, and its password is not repeated', (t) => {
  const typed = [
    '',
    'java',
    'notes.txt',
    '3.14',
    'ann@example.org',
    'htp://example.org',
    'http://',
    'file:///etc/hosts',
    './a.org',
  ];
  for (const text of [
    ...typed,
    'ftp://ann:secret@example.org',
    'http://ann:sec/ret@exa mple.org',
    'http://http://example.org',
  ]) {
    const { message } = t.throws(() => parseSeed(text), { code: 'bad-input' }, text);
    t.notRegex(message, /sec\/?ret/);
  }
});

const BOTH = ['https://a.org/x', 'https://b.org/'];
const PLAIN = 'https://a.org/x\nb.org\n';
const lists = {
  'comments, blank lines and quotes': '# mine\n\n  "https://a.org/x"  # first\n// second\n\'b.org\',\n',
  'a BOM and CRLF': `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`,
  'CR alone': PLAIN.replaceAll('\n', '\r'),
  'UTF-16': Buffer.from(`\uFEFF${PLAIN}`, 'utf16le'),
  'a Markdown list': '- [A](https://a.org/x)\n2. <https://b.org/>\n',
  'a header': `URL\n${PLAIN}`,
  'a title row and semicolons': 'Мои сайты;;\nНазвание;Сайт;Почта\nA;a.org/x;ann@a.org\n;;\nB;b.org;\n',
  'ranks and no header': '1,a.org/x\n2,b.org\n',
  'titles and no header': 'https://a.org/x,Alpha\nb.org,Beta\n',
  'tabs on some lines': 'https://a.org/x\tAlpha\nb.org\n',
  'a tab in a cell': 'url,title\nhttps://a.org/x,A\tmore\nhttps://b.org/,B\n',
  'a header and short rows': 'url,title\nhttps://a.org/x,A\nhttps://b.org/\n',
  'a second column of URLs': 'logo,url\nhttps://c.org/a.png,https://a.org/x\nhttps://c.org/b.png,b.org\n',
  'quoted cells over two lines': 'name,link\n"A, ""the""\nfirst",https://a.org/x\nB,b.org\n',
  'another encoding outside the URLs': Buffer.from('name,url\nCafé,https://a.org/x\nB,b.org\n', 'latin1'),
  'one line': 'https://a.org/x, https://b.org/',
};
for (const [name, content] of Object.entries(lists)) {
  test(`a list with ${name}`, async (t) => t.deepEqual(await read(t, content), BOTH));
}

test('commas and semicolons inside URLs stay', async (t) => {
  const urls = ['https://a.org/Paris,_Texas', 'https://b.org/x;id=1', 'https://c.org/?ll=1,2'];
  t.deepEqual(await read(t, urls.join('\n')), urls);
  t.deepEqual(await read(t, 'url\nhttps://a.org/x,5\nhttps://b.org/y,6'), ['https://a.org/x,5', 'https://b.org/y,6']);
});

test('a line that is passed over is named', async (t) => {
  const warnings = [];
  t.deepEqual(await read(t, 'Universities,\nname,url\nA,a.org/x\nNone,\nB,b.org\n', warnings), BOTH);
  t.regex(warnings.join('\n'), /line 1: .*title[\s\S]*no URL, first on line 4/);
});

const refused = {
  'a word': ['a.org\n\nnonsense\n', /line 3: "nonsense" is not a URL/],
  'a slip on the first line': ['htp//a.org\nb.org\n', /line 1/],
  'a bad cell after a cell of two lines': ['url,title\na.org,"x\ny"\nnope,z\n', /line 4: "nope"/],
  'a title after a space': ['https://a.org/ Alpha\n', /line 1: the URL has a space/],
  'an unquoted comma': ['url,title\nhttps://a.org/x,1,Alpha\n', /line 2: .*more cells/],
  'columns or commas': ['https://a.org/x,5\nhttps://b.org/y,6\n', /may be part of the URL/],
  'an open quote': ['title,url\nA,a.org\n"B,b.org\nC,c.org\n', /quotation mark/],
  'a URL in Latin-1': [Buffer.from('a.org\nb.org/café\n', 'latin1'), /line 2: .*Save the file as UTF-8/],
  'an endless line': ['a'.repeat(300_000), /line 1: .*limit/],
  'only a header': ['name,url\n', /holds no URL/],
};
for (const [name, [content, message]] of Object.entries(refused)) {
  test(`a list is refused for ${name}`, (t) => t.throwsAsync(read(t, content), { code: 'bad-input', message }));
}

test('line numbers hold across the pieces of a long file', async (t) => {
  const rows = Array.from({ length: 9000 }, (_, at) => `${at},https://a.org/${at}\r\n`).join('');
  t.is((await read(t, rows)).length, 9000);
  await t.throwsAsync(read(t, `${rows}9000,nope\r\n`), { message: /line 9001:/ });
});

test('any URLs come back from a table that quotes them', async (t) => {
  const urls = fc.array(fc.webUrl({ withQueryParameters: true }), { minLength: 1, maxLength: 8 });
  const property = fc.asyncProperty(urls, fc.constantFrom(',', ';', '\t'), async (list, delimiter) => {
    const rows = list.map((url, at) => `site ${at}${delimiter}"${url}"`);
    t.deepEqual(
      await read(t, [`name${delimiter}url`, ...rows].join('\n')),
      list.map((url) => new URL(url).href),
    );
  });
  await fc.assert(property, { seed: 5, numRuns: 60 });
});

test('the command reads seeds from standard input, and refuses a bad one before it starts', async (t) => {
  const { code, stderr } = await run(['crawl', '--seeds', '-', '--out', scratch(t)], { input: '127.0.0.1:1\noops\n' });
  t.is(code, 2);
  t.regex(stderr, /standard input, line 2/);
});
