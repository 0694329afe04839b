import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import test from 'ava';
import { jsonLines, run, scratch, start } from './support/command.js';
import { graphSite, prose, tree } from './support/crawl.js';
import { html, serve } from './support/site.js';

test('crawl, status, explain and export tell one story', async (t) => {
  const site = await serve(t, {
    ...Object.fromEntries([1, 2].map((n) => [`/${n}`, html(`Page ${n}`, prose(n))])),
    '/': html('Home', prose(0), ['/1', '/2', '/lost']),
  });
  const out = scratch(t);
  const first = await run(['crawl', site.url(), '--out', out, '--max-pages', 2]);
  t.like(first, { code: 0, stderr: '' });
  t.regex(first.stdout, /page budget is spent[\s\S]*resume \S+ --max-pages 4/);
  t.regex((await run(['resume', out])).stdout, /--max-pages 4/);
  t.regex((await run(['resume', out, '--max-pages', 4])).stdout, /no link is left/);
  t.like(JSON.parse((await run(['status', out, '--json'])).stdout), {
    fetched: 3,
    failures: { 'http-404': 1 },
    brokenLinks: [{ url: site.url('/lost'), reason: 'http-404', on: [site.url()] }],
  });
  t.regex((await run(['status', out])).stdout, /Broken links\n.*http-404.*\/lost/);
  t.regex((await run(['explain', out, site.url('/lost')])).stdout, /Failed \(http-404\)[\s\S]*seed .*Home/);
  const [page] = jsonLines((await run(['export', out, '--format', 'jsonl'])).stdout);
  t.deepEqual(Object.keys(page), 'url title text lang relevant score concepts depth foundOn fetchedAt'.split(' '));
});

for (const [args, message] of [
  [['--depth', 'two'], /--depth expects a whole number/],
  [['--threads', '0'], /--threads expects a whole number from 1/],
  [['--delay', '5'], /--delay expects a duration with its unit/],
  [['--max-bytes', '200'], /--max-bytes expects a size with its unit/],
  [['--scope', 'site'], /one of any, domain, host/],
  [['--strategy', 'best'], /one of plain, keyword/],
  [['--strategy', 'focused'], /needs something to look for/],
  [['--dept', '2'], /Did you mean --depth/],
  [['--ontology', 'missing.xml'], /missing\.xml/],
  [['--plugin', 'missing.js'], /no such file/],
  [['ftp://127.0.0.1/'], /ftp/],
]) {
  test(`${args.join(' ')} is refused before anything is written`, async (t) => {
    const out = scratch(t);
    const { code, stderr } = await run(['crawl', 'http://127.0.0.1:1/', '--out', out, ...args]);
    t.is(code, 2);
    t.regex(stderr, message);
    t.notRegex(stderr, /\n\s+at /);
    t.false(existsSync(out));
  });
}

test('a crawl whose seeds all fail exits with 1 and names the cause', async (t) => {
  const site = await serve(t, {});
  const { code, stderr } = await run(['crawl', site.url(), '--out', scratch(t)]);
  t.is(code, 1);
  t.regex(stderr, /no seed could be fetched: .*http-404/);
});

test('a folder with no crawl is named, and left as it is', async (t) => {
  const out = scratch(t);
  t.like(await run(['status', out]), { code: 2, stdout: '' });
  t.false(existsSync(out));
});

test('seeds come from a file, from standard input and from an earlier crawl', async (t) => {
  const site = await serve(t, graphSite(tree(9)));
  const [list, first, second] = [scratch(t, 'seeds.txt'), scratch(t), scratch(t)];
  writeFileSync(list, `${site.url('/7')}\n`);
  await run(['crawl', '--seeds', list, '--seeds', '-', '--depth', 0, '--out', first], { input: site.url('/8') });
  await run(['crawl', '--seeds', first, '--depth', 0, '--out', second]);
  t.deepEqual(site.paths(), ['/7', '/8', '/7', '/8']);
});

test('passwords and cookies reach their own host only, are never stored, and resume asks again', async (t) => {
  const other = await serve(t, { '/': html('Other', prose(9)) }, { host: '127.0.0.2' });
  const site = await serve(t, (path, request, response) => {
    if (request.headers.authorization !== `Basic ${btoa('ann:s3cr3t')}`) return () => response.writeHead(401).end();
    response.setHeader('set-cookie', 'visitor=c00kie');
    return {
      '/': html('Home', prose(0), [other.url(), '/a', '/b']),
      '/a': html('A', prose(1)),
      '/b': html('B', prose(2)),
    }[path];
  });
  const seed = site.url().replace('//', '//ann:s3cr3t@');
  const out = scratch(t);
  const outputs = [await run(['crawl', seed, '--out', out, '--allow-private', '--max-pages', 3])];
  t.is(site.requests.at(-1).headers.cookie, 'visitor=c00kie');
  const refused = await run(['resume', out, '--max-pages', 9]);
  t.is(refused.code, 2);
  t.regex(refused.stderr, /password for 127\.0\.0\.1:\d+ is not stored/);
  outputs.push(await run(['resume', out, seed, '--max-pages', 9]), await run(['export', out, '--format', 'jsonl']));
  t.is(jsonLines(outputs[2].stdout).length, 4);
  t.true(other.requests.every(({ headers }) => !headers.authorization && !headers.cookie));
  const files = readdirSync(out, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map((file) => readFileSync(join(file.parentPath, file.name), 'latin1'));
  t.notRegex(JSON.stringify(outputs) + stored.join(), /s3cr3t|c00kie/);
});

test('--emit writes a JSON line a page and nothing else, and ends quietly when its reader does', async (t) => {
  const site = await serve(t, graphSite(tree(900)));
  const whole = await run(['crawl', site.url('/0'), '--out', scratch(t), '--emit', '--max-pages', 20]);
  t.is(jsonLines(whole.stdout).length, 20);
  t.regex(whole.stderr, /Fetched 20 pages/);
  const { child, done } = start(['crawl', site.url('/0'), '--out', scratch(t), '--emit']);
  child.stdout.once('data', () => child.stdout.destroy());
  const { code, stderr } = await done;
  t.is(code, 0);
  t.notRegex(stderr, /EPIPE|error/);
});

test("a page's title cannot steer the terminal", async (t) => {
  const site = await serve(t, { '/': html('\u001b[2JGone', prose(0)) });
  const out = scratch(t);
  await run(['crawl', site.url(), '--out', out]);
  const { stdout } = await run(['explain', out, site.url()]);
  t.regex(stdout, /Gone/);
  t.false(stdout.includes('\u001b'));
});

test('a mistyped seed does not block its folder, and a folder with other files in the way is refused', async (t) => {
  const site = await serve(t, { '/': html('Home', prose(0)) });
  const out = scratch(t);
  t.is((await run(['crawl', site.url('/typo'), '--out', out])).code, 1);
  t.like(JSON.parse((await run(['crawl', site.url(), '--out', out, '--json'])).stdout), { fetched: 1, linksFound: 1 });
  const home = scratch(t, 'documents');
  mkdirSync(home);
  writeFileSync(join(home, 'thesis.txt'), 'mine');
  t.regex((await run(['crawl', site.url(), '--out', dirname(home)])).stderr, /documents is in the way/);
  t.deepEqual(readdirSync(home), ['thesis.txt']);
});
