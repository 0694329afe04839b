// Whole-process speed on real sites, beside the peers.
import { background, CLI, crawl, here, median, ontocrawl, percent, remove, sizeOf, table, timed } from './measure.js';
import { peer } from './peers.js';
import { ENCYCLOPEDIA, JAVA, OFFICE, OFFICE_1251, PORT, PORTAL, untilServed, urlOf } from './sites.js';

export const topic = (name) => ['--ontology', here(`topics/tuned/${name}.xml`)];
export const WHOLE = '--exhaustive --max-pages 0 --scope host --threads 32 --per-host 32'.split(' ');

const ROUNDS = 5;

/** Gives each work's run of median speed. They take turns, since the machine's speed may drift. */
async function typical(works) {
  const runs = works.map(() => []);
  for (let round = 0; round < ROUNDS; round++) for (const [at, work] of works.entries()) runs[at].push(await work());
  return runs.map((own) => own.toSorted((a, b) => a.rate - b.rate)[ROUNDS >> 1]);
}

async function whole(seed, flags) {
  const run = await crawl(seed, [...WHOLE, ...flags]);
  const disk = sizeOf(run.out);
  remove(run.out);
  return { ...run, disk };
}

export async function speed({ hasEncyclopedia }) {
  const row = table(
    'Pages a second',
    'Site',
    'Pages',
    'ontocrawl',
    'Scrapy',
    'Crawlee',
    'spider-rs',
    'KB a page, received → stored',
  );
  const sites = [
    hasEncyclopedia && ['Encyclopedia', urlOf(ENCYCLOPEDIA, 'wiki/Wikipedia'), 'computing'],
    ['Java API', urlOf(JAVA, 'api/index.html'), 'java-xml'],
  ];
  for (const [name, seed, ontology] of sites.filter(Boolean)) {
    const peers = ['scrapy_peer.py', 'crawlee.mjs', 'spider-rs.mjs'].map((driver) => () => peer(driver, seed));
    const [{ rate, summary, disk }, ...others] = await typical([() => whole(seed, topic(ontology)), ...peers]);
    const cells = others.map((other) => `${Math.round(other.rate)} (${(rate / other.rate).toFixed(1)}×)`);
    const kb = (bytes) => (bytes / summary.fetched / 1024).toFixed(1);
    row(name, summary.fetched, rate, ...cells, `${kb(summary.bytes)} → ${kb(disk)}`);
  }
}

export async function russian() {
  const row = table('LibreOffice help', 'Language', 'Pages', 'Pages a second', 'Of the English speed');
  const copies = [
    ['English', OFFICE, 'en-US'],
    ['Russian, UTF-8', OFFICE, 'ru'],
    ['Russian, windows-1251', OFFICE_1251, 'ru'],
  ];
  const seedsOf = ([, address, folder]) =>
    ['scalc', 'swriter', 'simpress', 'sdraw', 'smath'].map((part) =>
      urlOf(address, `${folder}/text/${part}/main0000.html`),
    );
  const runs = await typical(copies.map((copy) => () => whole(seedsOf(copy), topic('ru-spreadsheets'))));
  for (const [at, { rate, summary }] of runs.entries())
    row(copies[at][0], summary.fetched, rate, percent(rate / runs[0].rate));
}

export async function render() {
  const seed = `http://127.0.0.1:${PORT + 1}/p/0`;
  const site = background(process.execPath, [here('app-site.js'), PORT + 1]);
  await untilServed(seed);
  const row = table('Script-built pages', 'Crawler', 'Complete pages', 'Pages a second');
  const [ours, crawlee] = await typical([
    () => crawl(seed, [...WHOLE, ...topic('computing')]),
    () => peer('crawlee-browser.mjs', seed),
  ]);
  const { stdout } = await ontocrawl(['export', ours.out, '--all']);
  row('ontocrawl', stdout.split('\n').filter((line) => line.includes('HALFWAY')).length, ours.rate);
  row('Crawlee', crawlee.pages, `${crawlee.rate.toFixed(1)} (${(ours.rate / crawlee.rate).toFixed(1)}×)`);
  site.kill();
}

export async function startup() {
  const row = table('Start-up', 'Command', 'Milliseconds', 'Times `node -e 0`');
  let bare;
  for (const [name, run] of [
    ['`node -e 0`', () => timed(process.execPath, ['-e', 0])],
    ['`--help`', () => timed(process.execPath, [CLI, '--help'])],
    ['A one-page crawl', () => crawl(urlOf(PORTAL), ['--max-pages', 1])],
    ['A one-page focused crawl', () => crawl(urlOf(PORTAL), ['--max-pages', 1, '--ontology', 'java'])],
  ]) {
    const times = [];
    while (times.length < 15) times.push((await run()).seconds * 1000);
    bare ??= median(times);
    row(name, Math.round(median(times)), median(times) / bare);
  }
}
