// Size, politeness, memory and many machines, on a made-up web.
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { commands } from './commands.js';
import { background, CLI, crawl, here, ontocrawl, percent, scratch, sizeOf, table } from './measure.js';
import { PORT, untilServed } from './sites.js';
import { topic } from './speed.js';

let nextPort = PORT + 2;

async function madeUpWeb({ hosts, latency = 0, paragraphs = 8 }) {
  const port = nextPort++;
  const server = background(process.execPath, [here('made-up-web.js'), port, hosts, latency, paragraphs]);
  await untilServed(`http://127.0.0.1:${port}/report.test`);
  return {
    flags: ['--proxy', `http://127.0.0.1:${port}`, '--exhaustive', ...topic('birds')],
    report: async () =>
      json((await once(get(`http://127.0.0.1:${port}/report.test`, { agent: false }), 'response'))[0]),
    close: () => server.kill(),
  };
}

const SEED = 'http://site0.test/p/0';
const FAST = '--delay 0 --threads 32 --per-host 32'.split(' ');
const rateOf = (times) => (1000 * times.length) / (times.at(-1) - times[0]);

export async function scale({ pages = 500_000 }) {
  const web = await madeUpWeb({ hosts: 20_000 });
  const small = await crawl(SEED, [...web.flags, ...FAST, '--max-pages', 100]);
  const large = await crawl(SEED, [...web.flags, ...FAST, '--max-pages', pages]);
  const times = (await web.report()).pageTimes.slice(100);
  const [first, last] = [rateOf(times.slice(0, 20_000)), rateOf(times.slice(-20_000))];
  const resumedAt = Date.now();
  await ontocrawl(['resume', large.out, '--max-pages', pages + 1]);
  const row = table(`${pages} pages on 20,000 hosts`, 'Figure', 'Value');
  row('URLs queued at the end', large.summary.queued);
  row('Pages a second, first 20,000', first);
  row('Pages a second, last 20,000', `${Math.round(last)} (${percent(last / first)})`);
  row('Pages a second, whole process', `${Math.round(large.rate)} (${percent(large.rate / first)})`);
  row('Most resident memory, MB', large.peakMb);
  row('Seconds from `resume` to its first fetch', ((await web.report()).pageTimes.at(-1) - resumedAt) / 1000);
  row(
    'KB a page, received → stored',
    [large.summary.bytes, sizeOf(large.out)].map((bytes) => (bytes / pages / 1024).toFixed(1)).join(' → '),
  );
  await commands(small.out, large.out, pages, SEED);
  web.close();
}

export async function politeness() {
  const hosts = 1000;
  const web = await madeUpWeb({ hosts, latency: 200 });
  const seeds = join(scratch(), 'seeds.txt');
  writeFileSync(seeds, Array.from({ length: hosts }, (_, n) => `http://site${n}.test/p/0`).join('\n'));
  const { seconds } = await crawl([], [...web.flags, '--seeds', seeds, '--threads', 500, '--max-pages', 30_000]);
  const { requests, shortestGap } = await web.report();
  const row = table(
    '1,000 hosts, 200 ms away, default politeness',
    'Requests a second',
    'Of what the delay allows',
    'Shortest gap on a host, ms',
  );
  row(requests / seconds, percent(requests / seconds / hosts), shortestGap);
  web.close();
}

export async function memory() {
  const row = table('Resident memory, MB (and without mapped files)', 'Crawl', 'At a quarter', 'At half', 'At the end');
  const show = (name, { memory }) => {
    const mostBy = (share) => {
      const samples = memory.slice(Math.floor(memory.length * (share - 0.25)), Math.floor(memory.length * share));
      const most = (kind) => Math.round(Math.max(...samples.map((sample) => sample[kind])));
      return `${most('all')} (${most('own')})`;
    };
    row(name, mostBy(0.25), mostBy(0.5), mostBy(1));
  };
  for (const [name, paragraphs, flags] of [
    ['2,000 pages of 1 MB', 3200, ['--max-pages', 2000]],
    ['1,000 renders, not counting the browser', 8, ['--max-pages', 1000, '--render', 'always', '--no-sandbox']],
  ]) {
    const web = await madeUpWeb({ hosts: 10, paragraphs });
    show(name, await crawl(SEED, [...web.flags, ...FAST, ...flags]));
    web.close();
  }
}

export async function machines() {
  const redis = ['--redis', `redis://127.0.0.1:${nextPort}`];
  const server = background('redis-server', ['--port', nextPort++, '--bind', '127.0.0.1', '--save', '']);
  await sleep(500);
  const row = table(
    'Workers of 16 threads',
    'Latency, ms',
    'Workers',
    'Pages a second',
    "Coordinator's CPU a page, ms",
  );
  for (const [latency, count, pages] of [
    [200, 1, 1500],
    [200, 4, 6000],
    [0, 2, 30_000],
  ]) {
    const web = await madeUpWeb({ hosts: 200, latency });
    const workers = Array.from({ length: count }, () =>
      background(process.execPath, [CLI, 'worker', ...redis, '--threads', 16]),
    );
    await sleep(2000);
    const before = childrenCpu();
    const { rate } = await crawl(SEED, [...web.flags, ...redis, '--delay', 0, '--per-host', 64, '--max-pages', pages]);
    row(latency, count, rate, (childrenCpu() - before) / pages);
    web.close();
    await Promise.all(workers.map((worker) => worker.kill() && once(worker, 'exit')));
  }
  server.kill();
}

/** Milliseconds of CPU that this process's ended children have used. */
function childrenCpu() {
  const fields = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ');
  return (Number(fields[13]) + Number(fields[14])) * 10;
}
