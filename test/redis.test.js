import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { Redis } from 'ioredis';
import { pages, resume } from 'ontocrawl';
import { run, scratch, start } from './support/command.js';
import { collect, crawled, graphSite, prose, tree } from './support/crawl.js';
import { freePort, startRedis, until } from './support/redis.js';
import { html, serve } from './support/site.js';

const SIZE = 200;
const quiet = { onWarning() {} };

/** A site that does something to the crawl at its fiftieth request. */
function troubledSite(t, trouble) {
  let requests = 0;
  return serve(t, async (path) => {
    if (++requests === 50) await trouble();
    return graphSite(tree(SIZE))(path);
  });
}

async function assertWhole(t, out) {
  const urls = (await collect(pages(out))).map(({ url }) => url);
  t.is(urls.length, SIZE);
  t.is(new Set(urls).size, SIZE);
}

async function assertClean(t, redis) {
  // A worker may make keys again until it has left the crawl.
  let left;
  await until(async () => {
    left = [...(await redis.call('PUBSUB', 'CHANNELS')), ...(await redis.call('KEYS', '*'))];
    return left.length === 0;
  });
  t.deepEqual(left, []);
}

test.serial('a killed worker loses no page, and Redis is clean afterwards', async (t) => {
  const redis = await startRedis(t);
  const [victim] = await Promise.all([redis.worker(), redis.worker()]);
  const site = await troubledSite(t, async () => {
    await until(() => victim.output.stderr.includes('joined'));
    victim.child.kill('SIGKILL');
  });
  const { out } = await crawled(t, site.url('/0'), { redis: redis.url, perHost: 20, ...quiet });
  await assertWhole(t, out);
  await assertClean(t, redis);
});

for (const [name, trouble] of [
  ['an emptied', (redis) => redis.call('FLUSHALL')],
  ['a restarted', (redis) => redis.restart()],
]) {
  test(`${name} Redis loses no page`, async (t) => {
    const redis = await startRedis(t);
    await redis.worker();
    const site = await troubledSite(t, () => trouble(redis));
    const { out } = await crawled(t, site.url('/0'), { redis: redis.url, perHost: 8, timeout: '5s', ...quiet });
    await assertWhole(t, out);
    await assertClean(t, redis);
  });
}

test('a crawl moves from one machine to Redis, is killed there, and ends on one machine again', async (t) => {
  const redis = await startRedis(t);
  await redis.worker();
  let coordinator;
  const site = await troubledSite(t, () => coordinator.child.kill('SIGKILL'));
  const { out } = await crawled(t, site.url('/0'), { maxPages: 20, perHost: 8 });
  coordinator = start(['resume', out, '--redis', redis.url, '--max-pages', 0]);
  t.is((await coordinator.done).code, null);
  await resume(out).run();
  await assertWhole(t, out);
  await assertClean(t, redis);
});

test.serial('delays hold across workers, even for jobs that waited for one', async (t) => {
  const redis = await startRedis(t);
  const site = await serve(t, graphSite(tree(6)));
  const flags = ['--redis', redis.url, '--delay', '300ms', '--per-host', 4];
  const crawl = start(['crawl', ...[0, 1, 2].map((n) => site.url(`/${n}`)), '--out', scratch(t), ...flags]);
  await until(() => crawl.output.stderr.includes('no worker has joined'));
  await Promise.all([redis.worker(), redis.worker()]);
  t.is((await crawl.done).code, 0);
  const times = site.requests.map(({ at }) => at);
  t.is(times.length, 7);
  t.true(times.at(-1) - times[0] >= 6 * 300 - 150);
});

test.serial('one worker serves two crawls, over TLS and with a password', async (t) => {
  const redis = await startRedis(t, { password: 'p@ss/word', tls: true });
  await redis.worker();
  const site = await serve(t, graphSite(tree(SIZE)));
  const outs = [scratch(t), scratch(t)];
  const crawls = outs.map((out) =>
    run(['crawl', site.url('/0'), '--out', out, '--redis', redis.url], { env: redis.env }),
  );
  for (const { code } of await Promise.all(crawls)) t.is(code, 0);
  for (const out of outs) await assertWhole(t, out);
  const wrong = await run(['worker', '--redis', redis.url.replace('word', 'ward')], { env: redis.env });
  t.is(wrong.code, 1);
  t.regex(wrong.stderr, /cannot use Redis at rediss:\/\/127.*WRONGPASS/);
  t.notRegex(wrong.stderr, /ward/);
});

test('a worker runs only the plug-ins that it was started with', async (t) => {
  const redis = await startRedis(t);
  const plugin = scratch(t, 'judge.mjs');
  writeFileSync(plugin, 'export const judge = ({ title }) => Number(title === "Yes");');
  const site = await serve(t, { '/': html('No', prose(1), ['/yes']), '/yes': html('Yes', prose(2)) });
  await redis.worker();
  const out = scratch(t);
  const crawl = start(['crawl', site.url(), '--out', out, '--redis', redis.url, '--plugin', plugin]);
  await until(() => crawl.output.stderr.includes('start the worker with --plugin judge.mjs'));
  await sleep(200);
  t.deepEqual(site.requests, []);
  await redis.worker('--plugin', plugin);
  await crawl.done;
  t.like(await collect(pages(out)), [{ title: 'Yes' }]);
});

test('a worker of another version says so and leaves', async (t) => {
  const redis = await startRedis(t);
  const worker = await redis.worker();
  const future = new Redis(redis.url);
  t.teardown(() => future.disconnect());
  await future.subscribe('ontocrawl/0/run/run-1/99.0.0');
  const { code, stderr } = await worker.done;
  t.is(code, 1);
  t.regex(stderr, /error: the crawl runs ontocrawl 99\.0\.0 and the worker/);
});

test('no Redis is a plain error, and nothing is written', async (t) => {
  const out = scratch(t);
  const { code, stderr } = await run([
    'crawl',
    'http://127.0.0.1:1/',
    '--out',
    out,
    '--redis',
    `redis://127.0.0.1:${await freePort()}`,
  ]);
  t.is(code, 1);
  t.regex(stderr, /^error: cannot use Redis at redis:\/\/127\.0\.0\.1:\d+: .*ECONNREFUSED.*\n$/);
  t.false(existsSync(out));
});
