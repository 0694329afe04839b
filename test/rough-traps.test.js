import { randomBytes, randomUUID } from 'node:crypto';
import test from 'ava';
import { explain, pages, resume } from 'ontocrawl';
import { collect, crawled, pathOf, pathsOf, prose } from './support/crawl.js';
import { html, serve } from './support/site.js';

const range = (length) => Array.from({ length }, (_, at) => at);
const FILLER = [prose(1, 60), prose(2, 60), prose(3, 60)];

/** Crawls a site to its end, and gives what was asked for and what is exported. */
async function visit(t, answer, seed = '/', options = {}) {
  const site = await serve(t, (path, ...rest) => (path === '/robots.txt' ? undefined : answer(path, ...rest)));
  const { out, summary, pages: all } = await crawled(t, site.url(seed), { maxPages: 2000, ...options });
  return { site, out, summary, all, asked: site.paths().length, kept: await collect(pages(out)) };
}

let counter = 0;
const hex = (bytes) => randomBytes(bytes).toString('hex');
const SIZE = 40;

function sessionSite(linkTo) {
  return (path) => {
    const n = Number(/doc(\d+)/.exec(path)?.[1] ?? 0);
    const targets = [0, 1, 2, 2 * n + 1, 2 * n + 2].filter((to) => to < SIZE);
    return html(
      `Document ${n}`,
      prose(n),
      targets.map((to) => [linkTo(to), `Document ${to}`]),
    );
  };
}

for (const [where, linkTo, mostPerPage] of [
  ['an odd parameter', (n) => `/doc${n}?zz=${hex(8)}`, 2],
  ['a parameter among others', (n) => `/view?what=doc${n}&k=${randomBytes(12).toString('base64url')}&v=2`, 2],
  ['a counter', (n) => `/doc${n}?visit=${counter++}`, 3],
  ['the first folder', (n) => `/${hex(8)}/doc${n}`, 2],
  ["ASP.NET's brackets", (n) => `/(S(${hex(12)}))/doc${n}.aspx`, 2],
  ['the last folder', (n) => `/doc${n}/${randomUUID()}`, 2],
  ['a counter in the path', (n) => `/s/${counter++}/doc${n}`, 3],
]) {
  test(`a new session id in every link, in ${where}: every page is found, in few fetches`, async (t) => {
    const { summary, asked, kept } = await visit(t, sessionSite(linkTo));
    t.is(summary.stopped, 'finished');
    t.is(new Set(kept.map(({ title }) => title)).size, SIZE);
    t.is(kept.length, SIZE);
    t.true(asked <= SIZE * mostPerPage, `${asked} fetches`);
    t.true(summary.skipped.trap > 0);
  });
}

test('pages that show their session ids in their text are still one page each', async (t) => {
  const links = () => range(8).map((n) => `/doc${n}?s=${hex(8)}`);
  const { asked, kept } = await visit(t, (path) => html('Site', prose(numberIn(path), 150), links()), '/doc0');
  t.is(kept.length, 8);
  t.true(asked < 30, `${asked} fetches`);
});

test('what has been learned of session ids and duplicates holds after resume', async (t) => {
  const answer = sessionSite((n) => `/doc${n}?zz=${hex(8)}`);
  const { site, out } = await visit(t, answer, '/', { maxPages: 25 });
  await resume(out, { maxPages: 2000 }).run();
  t.is((await collect(pages(out))).length, SIZE);
  t.true(site.paths().length <= SIZE * 2);
});

const monthOf = (n) => new Date(Date.UTC(2020, n));
const named = (n, locale = 'en') =>
  monthOf(n).toLocaleString(locale, { month: 'long', year: 'numeric', timeZone: 'UTC' });
const slashed = (n) => monthOf(n).toISOString().slice(0, 7).replace('-', '/');
const unslashed = (path) => {
  const [, year = 2020, month = 1] = /(\d{4})\D+(\d+)/.exec(path) ?? [];
  return (year - 2020) * 12 + (month - 1);
};
const numberIn = (path) => Number(/-?\d+/.exec(path)?.[0] ?? 0);
const daysOf = (n) => range(new Date(Date.UTC(2020, n + 1, 0)).getUTCDate()).map((day) => day + 1);

for (const [name, pathTo, monthIn, locale] of [
  ['in the path', (n) => `/events/${slashed(n)}`, unslashed, 'en'],
  ['in the query', (n) => `/e?y=${slashed(n).replace('/', '&m=')}`, unslashed, 'ru'],
  ['as an offset', (n) => `/calendar?offset=${n}`, numberIn, 'zh'],
  ['only in the title', (n) => `/agenda/${n}`, numberIn, 'de'],
]) {
  test(`an endless calendar with its month ${name} is left after a few pages`, async (t) => {
    const { summary, asked } = await visit(t, (path) => {
      const n = monthIn(path);
      const links = [n - 1, n + 1].map((to) => [pathTo(to), named(to, locale)]);
      return html(
        named(n, locale),
        [daysOf(n).join(' '), 'Nothing is planned.', prose(1, locale === 'en' ? 500 : 5)],
        links,
      );
    });
    t.like(summary, { stopped: 'finished', skipped: { trap: 2 } });
    t.true(asked < 30, `${asked} fetches`);
  });
}

test("a calendar's days are left too, but not its events", async (t) => {
  const { summary, asked, kept } = await visit(t, (path) => {
    if (path === '/concert') return html('Concert', prose(9));
    const n = unslashed(path);
    if (/\/\d+\/\d+\/\d+/.test(path)) return html(`Events on ${path.slice(5).replaceAll('/', '-')}`, 'None.');
    const days = daysOf(n).map((day) => [`/cal/${slashed(n)}/${day}`, `${day}`]);
    const turns = [n - 1, n + 1].map((to) => `/cal/${slashed(to)}`);
    return html(named(n), 'Choose a day.', [...turns, ...days, ...(n === 1 ? [['/concert', 'Concert']] : [])]);
  });
  t.is(summary.stopped, 'finished');
  t.true(asked < 150, `${asked} fetches`);
  t.true(pathsOf(kept).includes('/concert'));
});

test('a soft 404 with relative links is left after a few pages, and explain says why', async (t) => {
  const { site, out, summary, asked } = await visit(t, (path) =>
    path === '/' ? html('Home', prose(0), ['/lost/']) : html('Sorry', `There is no ${path} here.`, ['help/', 'a/b/']),
  );
  t.is(summary.stopped, 'finished');
  t.true(asked < 40, `${asked} fetches`);
  const below = site.paths().findLast((path) => path.endsWith('/'));
  t.like(await explain(out, site.url(`${below}a/b/`)), { state: 'skipped', reason: 'trap' });
});

test('a list that goes on past its end is left', async (t) => {
  const { summary, asked } = await visit(t, (path) => {
    const n = numberIn(path);
    return html('List', n < 50 ? prose(n) : 'No results.', [[`/list?page=${n + 1}`, 'Next']]);
  });
  t.like(summary, { stopped: 'finished', skipped: { trap: 1 } });
  t.true(asked < 80);
});

const next = (n, last, pathTo) => (n < last ? [[pathTo(n + 1), 'Next']] : []);

for (const [name, size, answer] of [
  [
    'numbered results',
    100,
    (n) =>
      html(
        'List',
        [...FILLER, `Results ${n + 1} to ${n + 10} of 9999.`].reverse(),
        next(n / 10, 99, (to) => `/list?start=${to * 10}`),
      ),
  ],
  [
    'pagination',
    300,
    (n) =>
      html(
        `List, page ${n}`,
        FILLER,
        next(n, 299, (to) => `/list?page=${to}`),
      ),
  ],
  [
    'very short pages',
    200,
    (n) =>
      html(
        '',
        `${n}`,
        next(n, 199, (to) => `/p/${to}`),
      ),
  ],
  [
    'pages under one title',
    100,
    (n) =>
      html(
        'Site',
        [...FILLER, `Item ${n}`],
        next(n, 99, (to) => `/p/${to}`),
      ),
  ],
  [
    'pages numbered like years',
    150,
    (n) =>
      html(
        `Page ${n || 1950}`,
        FILLER,
        next(n || 1950, 2099, (to) => `/p/${to}`),
      ),
  ],
  [
    'a dated series',
    120,
    (n) =>
      html(
        `Post ${n}, 5 ${named(n)}`,
        FILLER,
        next(n, 119, (to) => `/post-${to}/${slashed(to)}/`),
      ),
  ],
  [
    'pages with random names',
    100,
    (n) =>
      html(
        `Page ${n}`,
        FILLER,
        next(n, 99, (to) => `/p?n=${to}&key=${(to * 7919 + 0xabcdef01).toString(16)}`),
      ),
  ],
]) {
  test(`a site of ${name} is crawled and exported whole`, async (t) => {
    const { summary, kept } = await visit(t, (path) => answer(Number(/\d+/.exec(path)?.[0] ?? 0)));
    t.is(kept.length, size);
    t.deepEqual(summary.skipped, {});
  });
}

test('an archive with a gap of years is crawled whole', async (t) => {
  const hasPosts = (n) => n > -10 || n < -45;
  const { kept } = await visit(t, (path) => {
    const n = unslashed(path);
    const earlier = n > -120 ? [[`/archive/${slashed(n - 1)}`, 'Earlier']] : [];
    return html(named(n), hasPosts(n) ? prose(-n) : 'No posts.', earlier);
  });
  t.is(kept.length, 121);
});

test('lists that all look the same still lead to every item, whatever is fetched first', async (t) => {
  const answer = (path) => {
    const n = numberIn(path);
    if (path.startsWith('/item')) return html(`Item ${n}`, prose(n));
    return html('Gallery', 'Pictures.', [...next(n, 149, (to) => `/list/${to}`), [`/item/${n}`, 'Open']]);
  };
  const listsFirst = { strategies: { lists: () => ({ score: ({ url }) => (url.includes('/list') ? 1 : 0.5) }) } };
  const { kept } = await visit(t, answer, '/list/0', { strategy: 'lists', plugin: [listsFirst] });
  t.is(kept.filter(({ title }) => title.startsWith('Item')).length, 150);
});

test('identifiers that often lead to an error page are not taken for session ids', async (t) => {
  const ids = range(60).map(() => hex(8));
  const links = ['/likes', '/friends', ''].flatMap((list) => ids.map((id) => `/user/${id}${list}`));
  const { kept } = await visit(t, (path) => {
    const [, , id, list] = path.split('/');
    return id ? html(list ?? 'User', list ? 'Nobody yet.' : prose(ids.indexOf(id))) : html('Users', '', links);
  });
  t.is(kept.filter(({ title }) => title === 'User').length, 60);
});

test('names that look like tokens are not taken for session ids', async (t) => {
  const links = range(40).map((n) => `/shelf${'abcd'[n % 4]}/${hex(8)}`);
  const { kept } = await visit(t, (path) => html('Book', prose(links.indexOf(path) + 1), links));
  t.is(kept.length, 41);
});

test('mirrors and near copies are exported once, and pages on one template each', async (t) => {
  const body = [prose(5, 80), prose(6, 80)];
  const chinese = String.fromCharCode(...range(400).map((at) => 0x4e00 + ((at * 7919) % 5000)));
  const canonical = (to) => `<link rel="canonical" href="${to}">`;
  const copies = {
    '/mirror/article': html('Article (mirror 2)', body),
    '/print': html('Article', [...body, 'Printed at 2024-03-05 10:11:12 for visitor 8841.']),
    '/typo': html('Article', [body[0], body[1].replace(/ \w+ /, ' mended ')]),
    '/renamed': html('Article', body).replace('<title>Article', '<title>Another site'),
    '/zh-copy': html('文章_新闻网', [chinese, '责任编辑：王']),
    '/short?from=feed': html('Note', 'A short note.') + canonical('/short'),
  };
  const distinct = {
    '/article': html('Article', body),
    '/zh': html('文章', chinese),
    '/extended': html('Article', [...body, prose(7, 60)]),
    '/other': html('Other', prose(8, 160)) + canonical('/article'),
    '/wider': html('Article history', body),
    '/int': html('Class IntBuffer', ['An IntBuffer.', ...FILLER]),
    '/long': html('Class LongBuffer', ['A LongBuffer.', ...FILLER]),
  };
  const all = { ...distinct, ...copies, '/short': html('Note', 'A short note.') };
  const crawl = await visit(t, (path) => all[path] ?? html('Home', '', Object.keys(all)));
  t.deepEqual(pathsOf(crawl.kept), ['/', '/short', ...Object.keys(distinct)].sort());
  t.is(crawl.summary.duplicates, 6);
  t.is(pathOf(crawl.all.find(({ url }) => url.endsWith('/print')).duplicateOf), '/article');
});
