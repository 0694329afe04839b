import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import test from 'ava';
import { explain, report } from 'ontocrawl';
import { Corpus } from '../dist/corpus/corpus.js';
import { briefOf, crawlView } from '../dist/report/gather.js';
import { htmlOf } from '../dist/report/page.js';
import { browsing, HOSTILE_PATH, HOSTILE_TITLE } from './support/browser.js';
import { run, scratch } from './support/command.js';
import { crawled, graphSite, prose, tree } from './support/crawl.js';
import { html, serve } from './support/site.js';

const open = browsing(test);
const openFile = (t, file, viewport) => open(t, pathToFileURL(file).href, viewport);
const PHONE = { width: 360, height: 740 };

const about = (word) => `The ${word} is a bird. Every ${word} has feathers, and this bird builds a nest as birds do.`;
const birds = {
  '/': html('Home', prose(0), ['/owl', '/parrot', '/tea', '/ru', '/secret', '/missing', '/a.zip', HOSTILE_PATH]),
  '/owl': html('Owl', about('owl'), ['/', '/owl/barn']),
  '/owl/barn': html('Barn owl', about('barn owl'), ['/owl']),
  '/parrot': html('Parrot', about('parrot'), ['/owl']),
  '/tea': html('Tea', prose(1), ['/secret']),
  '/ru': html('Зелёный чай', 'Этот напиток пьют горячим, и его очень любят во многих странах мира уже много лет.'),
  '/secret': `<meta name="robots" content="noindex">${html('Unlisted bird', about('wren'), ['/'])}`,
  [HOSTILE_PATH]: html(HOSTILE_TITLE, about('kite'), ['/']),
};

function ontologyFile(t, below) {
  const file = scratch(t, 'birds.xml');
  const concepts = `<concept label="animal"><concept label="bird">${below}</concept><concept label="fish"/></concept>`;
  writeFileSync(file, `<ontology name="birds" lang="en" target="bird">${concepts}</ontology>`);
  return file;
}

async function birdCrawl(t, below = '<concept label="owl"/><concept label="parrot"/><concept label="&lt;b>emu"/>') {
  const site = await serve(t, birds);
  const crawl = await crawled(t, site.url(), { ontology: ontologyFile(t, below), exhaustive: true, threads: 1 });
  return { site, ...crawl, file: (await report(crawl.out)).file };
}

test.serial('a report shows the crawl from one file, and asks the network for nothing', async (t) => {
  const { out, file, summary } = await birdCrawl(t);
  t.is(file, join(out, 'report.html'));
  const { page, texts, faults, requests } = await openFile(t, file);
  t.deepEqual(await texts('h1'), ['bird']);
  t.deepEqual((await texts('.figure')).slice(0, 4), ['4', '50%', '8', '1']);
  t.regex(await page.textContent('.ending'), /no link is left/);
  t.regex(await page.getAttribute('#harvest svg', 'aria-label'), /4 on topic in 8 fetches/);
  t.deepEqual(await texts('#ontology [id].path text, #ontology .topic text'), [
    'bird',
    `${summary.concepts.bird}`,
    'animal',
  ]);
  t.deepEqual(await texts('#ontology .empty text'), ['<b>emu', '0']);
  t.true((await texts('#languages .label')).includes('Russian'));
  t.deepEqual(await texts('#skipped .label, #failed .label'), ['file-type', 'http-404']);
  t.is(await page.locator('#graph a circle').count(), 8);
  t.is(await page.locator('#degrees .plot .degree').count(), 3);
  t.deepEqual(faults, []);
  t.is(requests.length, 1);
  t.false(readFileSync(file, 'utf8').includes(out));

  await page.setViewportSize(PHONE);
  await page.waitForFunction(() => document.documentElement.scrollWidth <= window.innerWidth);
});

test.serial('the table is searched, filtered and sorted, and explains a page as explain does', async (t) => {
  const { site, out, file } = await birdCrawl(t);
  const { page, texts } = await openFile(t, file);
  t.is((await texts('.title')).length, 7);
  await page.getByRole('searchbox').fill('ЗЕЛЕНЫЙ');
  t.deepEqual(await texts('.title'), ['Зелёный чай']);
  await page.getByRole('button', { name: /^owl: 2 pages/ }).click();
  await page.getByRole('button', { name: 'Page', exact: true }).click();
  t.deepEqual(await texts('.title'), ['Barn owl', 'Owl']);
  await page.keyboard.press('Enter');
  t.deepEqual(await texts('.title'), ['Owl', 'Barn owl']);

  await page.getByRole('button', { name: 'Barn owl' }).click();
  const { matches, parts } = (await explain(out, site.url('/owl/barn'))).page;
  t.deepEqual(await texts('.chain li'), ['Home', 'Owl', 'Barn owl']);
  t.deepEqual(
    await texts('.matches li > :first-child'),
    matches.map(({ concept }) => concept),
  );
  const weighty = Object.keys(parts).filter((name) => Math.abs(parts[name]) >= 0.005);
  t.deepEqual((await texts('.weights li > :first-child')).sort(), weighty.sort());
});

test.serial('hostile titles and URLs stay text, and a noindex page is left out', async (t) => {
  const { site, file } = await birdCrawl(t);
  t.notRegex(readFileSync(file, 'utf8'), /Unlisted|\/secret/);
  const { page, faults } = await openFile(t, file);
  await page.getByRole('button', { name: HOSTILE_TITLE }).click();
  const link = page.locator('.explanation a');
  t.is(await link.textContent(), site.url(`/x/"><img src=x onerror=hacked=1>'`));
  t.is(await link.getAttribute('href'), site.url(HOSTILE_PATH));
  t.deepEqual(await page.evaluate(() => [globalThis.hacked, document.images.length, document.scripts.length]), [
    undefined,
    0,
    2,
  ]);
  t.deepEqual(faults, []);
  await t.throwsAsync(page.addScriptTag({ content: 'globalThis.hacked = 1' }));
});

test.serial('hundreds of concepts start folded, with those that have pages in sight', async (t) => {
  const family = (number) =>
    `<concept label="family${number}">${Array.from({ length: 14 }, (_, kind) => `<concept label="kind${number}x${kind}"/>`).join('')}</concept>`;
  const families = Array.from({ length: 20 }, (_, number) => family(number)).join('');
  const { file } = await birdCrawl(t, `${families}<concept label="raptor"><concept label="owl"/></concept>`);
  const { page, texts, faults } = await openFile(t, file, PHONE);
  const drawn = page.locator('[id^=concept-]');
  const atFirst = await drawn.count();
  t.true(atFirst < 40);
  t.true((await texts('[id^=concept-] text')).includes('owl'));
  await page.getByRole('button', { name: '+ 14 more under family0' }).click();
  t.is(await drawn.count(), atFirst + 14);
  await page.getByRole('button', { name: 'Show all 305' }).click();
  t.is(await drawn.count(), 305);
  t.deepEqual(faults, []);
});

test.serial('compare writes a report and a chart, which the page offers with its figures', async (t) => {
  const site = await serve(t, graphSite(tree(12)));
  const [out, labels] = [scratch(t), scratch(t, 'labels.txt')];
  writeFileSync(labels, `${site.url('/1')}\n${site.url('/3')}`);
  const flags = ['--labels', labels, '--strategy', 'plain,popular', '--threads', 1, '--out', out];
  const { stdout } = await run(['compare', site.url('/0'), ...flags]);
  const [file, chart, figures] = ['report.html', 'harvest.svg', 'harvest.csv'].map((name) => join(out, name));
  t.true(stdout.includes(file) && stdout.includes(chart));
  t.regex(readFileSync(figures, 'utf8'), /^fetched,on_topic_plain,on_topic_popular\n0,0,0\n1,0,0\n2,1,.*\n12,2,2\n$/s);

  const { page, texts, faults } = await openFile(t, file);
  t.deepEqual(await texts('#comparison .key'), ['plain', 'popular']);
  for (const [name, written] of [
    ['Download SVG', chart],
    ['Download CSV', figures],
  ]) {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
    t.is(readFileSync(await download.path(), 'utf8'), readFileSync(written, 'utf8'));
  }
  await page.getByRole('button', { name: 'plain' }).click();
  t.deepEqual(await texts('[aria-pressed=true]'), ['plain']);
  t.deepEqual(faults, []);
  await page.goto(pathToFileURL(chart).href);
  t.is(await page.locator('svg > .dot').count(), 2);

  renameSync(out, `${out}-moved`);
  t.like(JSON.parse((await run(['report', `${out}-moved`, '--json'])).stdout), { pages: 24, omitted: 0 });
});

test.serial('a crawl of one page with no topic has a report with no gaps in it', async (t) => {
  const site = await serve(t, { '/': html('Alone', prose(1)) });
  const { out } = await crawled(t, site.url());
  const { page, texts, faults } = await openFile(t, (await report(out, { out: scratch(t, 'new/one.html') })).file);
  t.deepEqual(await texts('h2'), ['Pages', 'Hosts', 'Languages', 'Skipped', 'Failed']);
  t.notRegex(await page.innerText('body'), /NaN|undefined|Infinity/);
  t.deepEqual(faults, []);
});

test.serial('a table that would be too large is cut to the best pages, and says so', async (t) => {
  const { out, file } = await birdCrawl(t);
  // The share of the room that holds four rows, since it takes 40,000 pages to fill the whole.
  const data = await Corpus.read(out, async (corpus) => ({
    ...briefOf(corpus),
    crawls: [await crawlView(corpus, 1e-4)],
  }));
  writeFileSync(file, htmlOf(data));
  const { page, texts } = await openFile(t, file);
  t.deepEqual((await texts('.title')).sort(), [HOSTILE_TITLE, 'Barn owl', 'Owl', 'Parrot']);
  t.regex(await page.textContent('#pages .heading'), /room for the best 4 of 7/);
  t.is((await texts('.figure'))[2], '8');
});

test('a folder with no crawl, or a file that cannot be written, gets a clear message', async (t) => {
  const empty = await run(['report', scratch(t)]);
  t.is(empty.code, 2);
  t.regex(empty.stderr, /holds no crawl/);
  const { out } = await birdCrawl(t);
  await t.throwsAsync(report(out, { out }), { message: /^cannot write/ });
  const own = scratch(t, 'paper.html');
  writeFileSync(own, 'precious');
  await t.throwsAsync(report(out, { out: own }), { message: /already exists.*--force/ });
  t.is(readFileSync(own, 'utf8'), 'precious');
  t.like(await report(out, { out: own, force: true }), { file: own });
  await t.notThrowsAsync(report(out));
});

test("a report's seeds are not where they redirect to, nor sitemaps", async (t) => {
  const moved = (_, response) => response.writeHead(301, { location: '/' }).end();
  const site = await serve(t, { '/old': moved, '/': html('Front') });
  for (const sitemaps of [false, true]) {
    const { out } = await crawled(t, site.url('/old'), { sitemaps });
    t.true(readFileSync((await report(out)).file, 'utf8').includes(`"seeds":["${site.url('/old')}"]`));
  }
});
