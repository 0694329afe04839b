import { spawn } from 'node:child_process';
import { once } from 'node:events';
import test from 'ava';
import { pages, resume, status } from 'ontocrawl';
import { cli, run, scratch, start } from './support/command.js';
import { collect, graphSite, tree } from './support/crawl.js';
import { serve } from './support/site.js';

const SIZE = 1500;
const FLAGS = ['--max-pages', 0, '--threads', 16, '--per-host', 16];

async function assertWhole(t, out, size = SIZE) {
  const stored = await collect(pages(out));
  t.is(stored.length, size);
  t.is(new Set(stored.map(({ url }) => url)).size, size);
  t.true(stored.every(({ title, url }) => url.endsWith(`/${title.slice('Page '.length)}`)));
}

/** A site that sends a signal to the running command at every so many requests. */
async function signalling(t, every, signal) {
  const graph = graphSite(tree(SIZE));
  const victim = {};
  let requests = 0;
  const site = await serve(t, (path) => {
    if (++requests % every === 0) victim.child?.kill(signal);
    return graph(path);
  });
  return { site, victim };
}

test('killed five times, a crawl ends with every page once and repeats few fetches', async (t) => {
  const { site, victim } = await signalling(t, 270, 'SIGKILL');
  const out = scratch(t);
  for (let kills = 0; kills < 5; kills++) {
    const { child, done } = start(kills === 0 ? ['crawl', site.url('/0'), '--out', out, ...FLAGS] : ['resume', out]);
    victim.child = child;
    t.is((await done).code, null);
  }
  t.is((await status(out)).stopped, 'killed');
  t.is((await run(['resume', out])).code, 0);
  await assertWhole(t, out);
  t.true(site.paths().length < SIZE + 5 * 200);
});

test('Ctrl-C exits with 130 and says how to carry on', async (t) => {
  const { site, victim } = await signalling(t, 300, 'SIGINT');
  const out = scratch(t);
  const { child, done } = start(['crawl', site.url('/0'), '--out', out, ...FLAGS]);
  victim.child = child;
  const { code, stdout } = await done;
  t.is(code, 130);
  t.regex(stdout, /interrupted[\s\S]*ontocrawl resume/);
  await resume(out).run();
  await assertWhole(t, out);
});

test('a write that the disk refuses ends the crawl with a plain error, and resume loses nothing', async (t) => {
  const site = await serve(t, graphSite(tree(SIZE)));
  const out = scratch(t);
  // A limit on file size makes writes fail halfway, as a full disk does.
  const args = [process.execPath, cli, 'crawl', site.url('/0'), '--out', out, ...FLAGS];
  const child = spawn('sh', ['-c', 'trap "" XFSZ; ulimit -f 400; exec "$@"', 'sh', ...args]);
  let stderr = '';
  child.stderr.on('data', (text) => {
    stderr += text;
  });
  t.is((await once(child, 'close'))[0], 1);
  t.regex(stderr, /^error: the store failed: [^\n]*\n$/);
  await resume(out).run();
  await assertWhole(t, out);
});
