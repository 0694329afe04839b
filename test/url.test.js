import test from 'ava';
import fc from 'fast-check';
import { urlKey } from '../dist/url/key.js';
import { resolveLink } from '../dist/url/resolve.js';
import { Scope } from '../dist/url/scope.js';
import { domainOf, hostnameOf, hostOf, originOf, siteOf } from '../dist/url/site.js';

const BASE = 'http://a.test/dir/page';
const SEEDED = { seed: 3986, numRuns: 1000 };
const keyOf = (href) => urlKey(resolveLink(href, BASE));
const scopeOf = (settings) =>
  new Scope({ scope: 'any', include: [], exclude: [], tld: [], extensions: [], ...settings });

test('resolves links as a browser does', (t) => {
  for (const [href, expected] of [
    [' ..\\a\n b#top ', 'http://a.test/a%20b'],
    ['//me:secret@ПРИМЕР.рф.:80', 'http://xn--e1afmkfd.xn--p1ai/'],
    ['/index.php?/topic/5/', 'http://a.test/index.php?/topic/5/'],
    ['#/news', `${BASE}#/news`],
    ['#!news', `${BASE}#!news`],
    ['#!', BASE],
    ['#/', BASE],
    ['mailto:me@a.test', undefined],
    ['http://[bad', undefined],
    ['a'.repeat(9000), undefined],
  ]) {
    t.is(resolveLink(href, BASE), expected);
  }
});

test("a query goes out in the page's charset, and the path in UTF-8", (t) => {
  t.is(resolveLink('/я?q=нефть \n', BASE, 'windows-1251'), 'http://a.test/%D1%8F?q=%ED%E5%F4%F2%FC');
  t.is(resolveLink('/?q=中文&a=%20', BASE, 'GBK'), 'http://a.test/?q=%D6%D0%CE%C4&a=%20');
  t.is(resolveLink('/?q=中', BASE, 'koi8-r'), 'http://a.test/?q=%26%2320013%3B');
  t.is(resolveLink('/?q=я', BASE, 'UTF-16LE'), 'http://a.test/?q=%D1%8F');
});

test('spellings of one page share a key', (t) => {
  for (const [one, other] of [
    ['/%7eme/%d1%8f', '/~me/я'],
    ['/p?b=2&a=1', '/p?a=1&b=2'],
    ['/p?utm_source=x&yclid=1', '/p'],
    ['/p?', '/p'],
    ['/p;jsessionid=A1.n1?PHPSESSID=1&a=1', '/p?a=1'],
    [`/p?sid=${'a1'.repeat(16)}`, '/p'],
    ['/p?a%5B%5D=1', '/p?a[]=1'],
  ]) {
    t.is(keyOf(one), keyOf(other));
  }
  t.is(urlKey('http://a.test/p?ref=1&id=2', ['ref']), 'http://a.test/p?id=2');
});

test('what servers tell apart keeps its own key', (t) => {
  const hrefs = `/a/b /a%2Fb /a%252Fb /A/b /a/b/ /a/b/index.html /p /p?flag /p?flag= /p?a=1&a=2 /p?a=2&a=1 /p?a=1%26a=2
    /p?sid=1 /p?session_id=12 /p?q=a+b /p?q=a%2Bb /p?/topic/5/ /p#/one /p#/two /%%34%31 /%41 //www.a.test/p https://a.test/p`;
  t.is(new Set(hrefs.split(/\s+/).map(keyOf)).size, hrefs.split(/\s+/).length);
});

test('a key is its own key', (t) => {
  const unit = fc.constantFrom(...'a/?&=%;4 1я#!.', '%2e', '%25', '%41', '%2f', 'utm_a=', ';jsessionid=');
  const stable = fc.property(fc.string({ unit, maxLength: 12 }), (rest) => {
    const key = keyOf(`/p${rest}`);
    return urlKey(key) === key;
  });
  t.notThrows(() => fc.assert(stable, SEEDED));
});

test('two queries share a key exactly when they hold the same parameters', (t) => {
  const word = fc.string({ unit: fc.constantFrom(...'ab&=%+ я'), maxLength: 2 });
  const pairs = fc.uniqueArray(fc.tuple(word, word), { selector: ([name]) => name, maxLength: 3 });
  const written = (list) => `/p?${list.map((pair) => pair.map(encodeURIComponent).join('=')).join('&')}`;
  const content = (list) => JSON.stringify(list.map((pair) => JSON.stringify(pair)).sort());
  const exact = fc.property(pairs, pairs, (one, other) => {
    const key = keyOf(written(one));
    const respelt = `${written(one.toReversed()).toLowerCase()}&gclid=1`;
    return key === keyOf(respelt) && (key === keyOf(written(other))) === (content(one) === content(other));
  });
  t.notThrows(() => fc.assert(exact, SEEDED));
});

test('cuts a URL into its parts', (t) => {
  const parts = (url) => [originOf, hostOf, hostnameOf, siteOf].map((part) => part(url)).join(' ');
  t.is(parts('https://www.a.test:81/b:c'), 'https://www.a.test:81 www.a.test:81 www.a.test a.test:81');
  t.is(parts('http://[::1]:81/'), 'http://[::1]:81 [::1]:81 [::1] [::1]:81');
  const names = ['cs.msu.ru', 'www.pku.edu.cn', 'a.github.io', '127.0.0.2', 'localhost'];
  t.deepEqual(names.map(domainOf), ['msu.ru', 'pku.edu.cn', 'a.github.io', '127.0.0.2', 'localhost']);
});

test('scope by host, domain and ending', (t) => {
  const urls = ['https://www.msu.ru/', 'http://cs.msu.ru/', 'http://msu.ru:81/', 'http://пример.рф/', 'http://a.guru/'];
  const accepted = (settings) => {
    const scope = scopeOf(settings);
    scope.addSeed('http://msu.ru/');
    return urls.filter((url) => !scope.refusal(resolveLink(url)));
  };
  t.deepEqual(accepted({ scope: 'host' }), urls.slice(0, 1));
  t.deepEqual(accepted({ scope: 'domain' }), urls.slice(0, 3));
  t.deepEqual(accepted({ tld: ['.RU', 'рф'] }), urls.slice(0, 4));
  t.throws(() => scopeOf({ tld: ['r u'] }), { code: 'bad-input' });
});

test('globs match the URL or its path', (t) => {
  for (const [glob, hit, miss] of [
    ['/docs/*', '/docs/a/b', '/x/docs/a'],
    ['/docs', '/docs/a', '/docsets'],
    ['**/docs/**', '/x/docs/a', '/mydocs/a'],
    ['/docs/**/*.html', '/docs/a.html', '/docs/a.php'],
    ['*.{pdf,txt}', '/a/b.txt?v=1', '/a.html'],
    ['*?*', '/a?b', '/a'],
    ['login', '/a/login?next=1', '/blogin'],
    ['/новости/*', '/новости/1', '/спорт/1'],
    ['http://A.test/dir/*', '/dir/a', '//b.test/dir/a'],
    ['пример.рф/*', '//www.пример.рф/a', '/a'],
    ['*.b.test', '//x.b.test:81/a', '//xb.test/'],
  ]) {
    const refusals = (settings) => [hit, miss].map((href) => scopeOf(settings).refusal(resolveLink(href, BASE)));
    t.deepEqual(refusals({ exclude: [glob] }), ['excluded', undefined], glob);
    t.deepEqual(refusals({ include: [glob] }), [undefined, 'excluded'], glob);
  }
});

test('refuses files that cannot be read, but not articles named like them', (t) => {
  const refusal = (path) => scopeOf({ extensions: ['.epub'] }).refusal(resolveLink(path, BASE));
  for (const path of '/a.ZIP /a.tar.gz /s.css?v=1 /js/app.js /wiki/images/a.png /a.torrent /Фото.jpg'.split(' ')) {
    t.is(refusal(path), 'file-type', path);
  }
  const pages = '/a.pdf /a.docx /a.xml /a.epub /get?f=a.zip /wiki/Node.js /wiki/Amazon.com /wiki/St._Louis /File:A.png';
  for (const path of `${pages} /Vue.js /a.js/ //a.zip`.split(' ')) t.is(refusal(path), undefined, path);
});
