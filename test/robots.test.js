import test from 'ava';
import fc from 'fast-check';
import { allows, ignoredParams, parseRobots, robotsTags } from '../dist/fetch/robots.js';

const AGENT = 'OntoCrawl/1.0 (+https://a.test)';
const SEEDED = { seed: 9309, numRuns: 1000 };
const parse = (text, encoding) => parseRobots(Buffer.from(text, encoding), AGENT);
const permits = (robots, path) => allows(robots, new URL(`http://a.test${path}`).href);
const forbids = (rule, path, encoding) => !permits(parse(`User-agent: *\nDisallow: ${rule}`, encoding), path);

test('a path is the same whether escaped or not', (t) => {
  for (const [rule, path] of [
    ['/поиск', '/поиск/1'],
    ['/%d0%bf', '/п'],
    ['/Р', '/Рим'],
    ['/~me', '/%7Eme'],
    ['/%7eme', '/~me'],
    ['/a%2A', '/a*'],
    ['/a%24', '/a$'],
    ['/a$b', '/a$b'],
    ['/a b', '/a%20b'],
    ['/*?a[]=|', '/p?a%5B%5D=%7C'],
    ['/go?to=http://b', '/go?to=http%3A%2F%2Fb'],
    ['/*?', '/p?'],
  ]) {
    t.true(forbids(rule, path), rule);
  }
  for (const [rule, path] of [
    ['/a%2A', '/ab'],
    ['/a/b', '/a%2Fb'],
    ['/Р', '/Сочи'],
    ['/', '/robots.txt'],
  ]) {
    t.false(forbids(rule, path), rule);
  }
});

test('reads a file saved in windows-1251, GBK or UTF-16', (t) => {
  t.true(forbids('/\xed\xe5\xf4\xf2\xfc', '/нефть', 'latin1'));
  t.true(forbids('/\xd6\xd0\xce\xc4', '/中文', 'latin1'));
  t.false(permits(parse('\ufeffUser-agent: *\r\nDisallow: /нефть', 'utf16le'), '/нефть'));
});

test('our own groups replace the general one, delay included', (t) => {
  const text = 'User-agent: *\nDisallow: /\nCrawl-delay: 9\nUser-agent: ontocrawl\nCrawl-delay: 0,5\nDisallow:\n';
  t.deepEqual(parse(`${text}Sitemap: /карта.xml # all`), {
    rules: [],
    crawlDelay: 500,
    sitemaps: ['/карта.xml'],
    cleanParams: [],
  });
  t.like(parse('User-agent: *\nCrawl-delay: 2\n\nUser-agent: other\nDisallow: /'), { crawlDelay: 2000 });
  t.true(permits(parse('User-agent: *\nCrawl-delay: 2\n\nUser-agent: other\nDisallow: /'), '/a'));
  t.true(permits(parse('User-agent: onto\nUser-agent: ontocrawler\nDisallow: /'), '/a'));
});

test('reads 500 KiB, and no half of a rule', (t) => {
  const start = 'User-agent: *\n#'.padEnd(500 * 1024 - 25, '-');
  const robots = parse(`${start}\nDisallow: /a\nDisallow: /beyond`);
  t.deepEqual([permits(robots, '/a'), permits(robots, '/c')], [false, true]);
});

test('a pattern of many stars does not stall', (t) => {
  t.false(forbids(`/${'*a'.repeat(500)}b$`, `/${'a'.repeat(5000)}`));
});

test('Clean-param applies under its path', (t) => {
  const robots = parse('User-agent: Yandex\nClean-param: ref&s /forum*/show\nClean-param: from');
  t.deepEqual(ignoredParams(robots, 'http://a.test/forum2/show.php?s=1'), ['ref', 's', 'from']);
  t.deepEqual(ignoredParams(robots, 'http://a.test/news?s=1'), ['from']);
});

test('robots tags', (t) => {
  const said = (tags) =>
    Object.keys(tags)
      .filter((name) => tags[name])
      .join();
  for (const [value, expected] of [
    ['NoIndex, follow', 'noindex'],
    ['noindex nofollow', 'noindex,nofollow'],
    ['NONE', 'noindex,nofollow'],
    ['max-image-preview: none', ''],
    ['max-snippet:-1, max-image-preview:none, nofollow', 'nofollow'],
    ['unavailable_after: Friday, 25-Jun-30 15:00:00 GMT, nofollow', 'nofollow'],
    ['otherbot: noindex, nofollow', ''],
    ['otherbot: nofollow, ontocrawl: noindex', 'noindex'],
  ]) {
    t.is(said(robotsTags([], [value], AGENT)), expected, value);
    t.is(said(robotsTags([['ROBOTS', value]], [], AGENT)), expected, value);
  }
  t.is(said(robotsTags([['googlebot', 'none']], [], AGENT)), '');
  t.is(said(robotsTags([['ontocrawl', 'noindex']], [], AGENT)), 'noindex');
});

test('the longest matching rule wins, and Allow wins a tie', (t) => {
  const path = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 }).map((rest) => `/${rest}`);
  const rule = fc.record({ allow: fc.boolean(), body: path('a', 'b', '/', '*'), end: fc.constantFrom('', '$') });
  const agrees = fc.property(fc.array(rule, { maxLength: 6 }), path('a', 'b', '/'), (rules, target) => {
    const text = rules.map(({ allow, body, end }) => `${allow ? 'Allow' : 'Disallow'}: ${body}${end}`).join('\n');
    const longest = (allow) =>
      Math.max(
        0,
        ...rules
          .filter((one) => one.allow === allow && RegExp(`^${one.body.replaceAll('*', '.*')}${one.end}`).test(target))
          .map(({ body, end }) => body.length + end.length),
      );
    return permits(parse(`User-agent: *\n${text}`), target) === longest(true) >= longest(false);
  });
  t.notThrows(() => fc.assert(agrees, SEEDED));
});

test('any bytes parse to plain data', (t) => {
  const line = fc.tuple(
    fc.constantFrom('', 'User-agent: *', 'Disallow: /', 'Crawl-delay: ', 'Clean-param: '),
    fc.uint8Array(),
  );
  const survives = fc.property(fc.array(line), (lines) => {
    const robots = parse(Buffer.concat(lines.flatMap(([field, rest]) => [Buffer.from(`\n${field}`), rest])));
    t.deepEqual(JSON.parse(JSON.stringify(robots)), robots);
  });
  fc.assert(survives, { ...SEEDED, numRuns: 200 });
});
