// Parameters that make no difference to a page.
import test from 'ava';
import { crawled, pathOf, prose } from './support/crawl.js';
import { html, serve } from './support/site.js';

const SECTIONS = 30;

/** Each section is linked bare, with `view=full`, which changes only the last, and with `page=1` and `page=2`. */
function site(target) {
  const { pathname, searchParams } = new URL(target, 'http://127.0.0.1');
  const number = Number(/^\/chess\/(\d+)$/.exec(pathname)?.[1] ?? Number.NaN);
  if (Number.isNaN(number)) return undefined;
  const edition = searchParams.get('page') === '2' ? 1 : searchParams.has('view') && number === SECTIONS - 1 ? 2 : 0;
  const own = ['view=full', 'page=1', 'page=2'].map((query) => `${pathname}?${query}`);
  const next = number + 1 < SECTIONS ? [`/chess/${number + 1}`] : [];
  return html('Chess', `Chess is a game, and this is chess. ${prose(number + 100 * edition)}`, [...own, ...next]);
}

test('links that differ only in an idle parameter wait for the rest, and none is lost', async (t) => {
  const { url } = await serve(t, site);
  const { pages } = await crawled(t, url('/chess/0'), { topic: 'game > chess', exhaustive: true, threads: 1 });
  t.is(pages.length, 4 * SECTIONS);
  const early = pages.slice(0, 2 * SECTIONS + 12).filter(({ duplicateOf }) => !duplicateOf);
  t.true(early.length >= 2 * SECTIONS);
  t.falsy(pages.find((page) => pathOf(page.url) === `/chess/${SECTIONS - 1}?view=full`).duplicateOf);
});

test('a plain crawl keeps its order all the same', async (t) => {
  const { pages } = await crawled(t, (await serve(t, site)).url('/chess/0'), { threads: 1 });
  const depths = pages.map(({ depth }) => depth);
  t.deepEqual(
    depths,
    depths.toSorted((a, b) => a - b),
  );
});
