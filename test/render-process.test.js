import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import test from 'ava';
import { pages } from 'ontocrawl';
import { locateBrowser } from '../dist/render/locate.js';
import { app, built } from './support/app.js';
import { run, scratch, start } from './support/command.js';
import { collect, pathsOf, prose } from './support/crawl.js';
import { serveProxy } from './support/proxy.js';
import { html, serve } from './support/site.js';
import { certificates, hasOpenssl } from './support/tls.js';

const onUnix = process.platform === 'win32' ? test.serial.skip : test.serial;
const textsIn = async (out) => (await collect(pages(out))).map(({ text }) => text);

function processes() {
  const lines = execFileSync('ps', ['-eww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' }).trim().split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state.startsWith('Z'))
    .map(([pid, parent, , ...command]) => ({ pid: Number(pid), parent: Number(parent), command: command.join(' ') }));
}

function descendants(pid, all = processes()) {
  return all.filter(({ parent }) => parent === pid).flatMap((child) => [child, ...descendants(child.pid, all)]);
}

/** Starts a crawl and resolves once its browser is in the middle of a page, whose data comes only when asked again. */
async function caughtRendering(t) {
  let reached;
  const rendering = new Promise((resolve) => {
    reached = resolve;
  });
  let calls = 0;
  const site = await serve(t, {
    '/': app(0, `fetch('/data').then(() => show())`),
    '/data': (_, response) => (calls++ === 0 ? reached() : response.end()),
  });
  const [out, temporary] = [scratch(t), scratch(t, 'tmp')];
  mkdirSync(temporary);
  const crawler = start(['crawl', site.url(), '--out', out], { env: { TMPDIR: temporary } });
  t.teardown(() => crawler.child.kill('SIGKILL'));
  await rendering;
  const started = descendants(crawler.child.pid);
  const leftovers = () => [
    ...processes().filter(({ pid }) => started.some((one) => one.pid === pid)),
    ...readdirSync(temporary),
  ];
  return { ...crawler, site, out, started, leftovers };
}

/** A program that runs a line of shell and then the browser. */
async function wrappedBrowser(t, line) {
  const file = scratch(t, 'browser');
  writeFileSync(file, `#!/bin/sh\n${line}\nexec '${await locateBrowser()}' "$@"\n`, { mode: 0o755 });
  return file;
}

async function leavesNothing(t, leftovers) {
  for (let tries = 0; tries < 150 && leftovers().length > 0; tries++) await sleep(200);
  t.deepEqual(leftovers(), []);
}

for (const [victim, pattern] of [
  ['tab', /--type=renderer/],
  ['browser', /^(?!.*--type=).*--remote-debugging-pipe/],
]) {
  onUnix(`a page is rendered again after its ${victim} has crashed`, async (t) => {
    const { started, done, out, leftovers } = await caughtRendering(t);
    for (const { pid } of started.filter(({ command }) => pattern.test(command))) process.kill(pid, 'SIGKILL');
    t.is((await done).code, 0);
    t.deepEqual(await textsIn(out), [built(0)]);
    await leavesNothing(t, leftovers);
  });
}

for (const [signal, code] of [
  ['SIGINT', 130],
  ['SIGKILL', null],
]) {
  onUnix(`${signal} leaves no browser and no folder behind, and resume renders the page`, async (t) => {
    const { child, done, out, leftovers } = await caughtRendering(t);
    child.kill(signal);
    t.is((await done).code, code);
    await leavesNothing(t, leftovers);
    t.is((await run(['resume', out])).code, 0);
    t.deepEqual(await textsIn(out), [built(0)]);
  });
}

test.serial('with no browser the crawl says how to get one and goes on, and resume takes the pages up', async (t) => {
  const site = await serve(t, {
    '/': html('Home', prose(9), ['/a', '/b', '/plain']),
    '/a': app(1, `show('/behind')`),
    '/b': app(2),
    '/plain': html('Plain', prose(8)),
    '/behind': html('Behind', prose(7)),
  });
  const out = scratch(t);
  const first = await run(['crawl', site.url(), '--out', out], { env: { ONTOCRAWL_BROWSER: scratch(t, 'nothing') } });
  t.is(first.code, 0);
  t.is(first.stderr.match(/Install Chromium/g).length, 1);
  t.true(site.paths().includes('/plain'));

  t.is((await run(['resume', out])).code, 0);
  t.deepEqual(pathsOf(await collect(pages(out))), ['/', '/a', '/b', '/behind', '/plain']);
  t.true((await textsIn(out)).includes(built(2)));
  t.is(site.paths().filter((path) => path === '/plain').length, 1);
});

onUnix('without a sandbox, a page from another machine waits for --no-sandbox', async (t) => {
  const browser = await wrappedBrowser(
    t,
    `case "$*" in *--no-sandbox*) ;; *) echo 'No usable sandbox!' >&2; exit 1;; esac`,
  );
  const [far, near] = [await serve(t, { '/': app(0) }), await serve(t, { '/': app(1) })];
  const proxy = await serveProxy(t, { hosts: { 'app.test': far.origin } });
  const out = scratch(t);
  const [flags, env] = [['--proxy', proxy.url, '--delay', 0], { ONTOCRAWL_BROWSER: browser }];

  const first = await run(['crawl', 'http://app.test/', near.url(), '--out', out, ...flags], { env });
  t.regex(first.stderr, /sandbox cannot start.*--no-sandbox/);
  t.deepEqual((await textsIn(out)).filter(Boolean), [built(1)]);

  await run(['resume', out, '--no-sandbox', ...flags], { env });
  t.deepEqual((await textsIn(out)).sort(), [built(0), built(1)].sort());
});

(process.platform === 'linux' ? test.serial : test.skip)('nobody else can use the browser’s proxy', async (t) => {
  const { child, site } = await caughtRendering(t);
  const sockets = execFileSync('ls', ['-l', `/proc/${child.pid}/fd`], { encoding: 'utf8' });
  const listening = readFileSync('/proc/net/tcp', 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/));
  const [, address] = listening.find((row) => row[3] === '0A' && sockets.includes(`socket:[${row[9]}]`));
  const proxy = { host: '127.0.0.1', port: Number.parseInt(address.split(':')[1], 16), agent: false };
  const [reply] = await once(get({ ...proxy, path: site.url('/stranger') }), 'response');
  const [tunnel] = await once(get({ ...proxy, method: 'CONNECT', path: new URL(site.origin).host }), 'connect');
  t.deepEqual([reply.resume().statusCode, tunnel.statusCode], [407, 407]);
  t.false(site.paths().includes('/stranger'));
});

(hasOpenssl ? onUnix : test.skip)(
  'https pages get their scripts and data, once, and no prefetch hint is followed',
  async (t) => {
    const tls = await certificates(t);
    const api = await tls.serve('good', (_, response) => {
      response.writeHead(200, { 'access-control-allow-origin': '*', 'access-control-allow-headers': '*' });
      setTimeout(() => response.end(), 300);
    });
    const hints = `<link rel="prefetch" href="/hinted"><link rel="prerender" href="/hinted">
    <script type="speculationrules">{ "prefetch": [{ "urls": ["/hinted"] }] }</script>`;
    const post = `fetch('${api}', { method: 'POST', body: '{}', headers: { 'content-type': 'application/json' } })`;
    const routes = {
      '/': app(0, '', `${hints}<script defer src="/app.js"></script>`),
      '/next': app(1, '', '<script defer src="/app.js"></script>'),
      '/app.js': `fetch('/data').then((data) => data.text()).then(() => ${post}).then(() => show('/next'))`,
    };
    const asked = [];
    const origin = await tls.serve('good', ({ url }, response) => {
      asked.push(url);
      response.writeHead(200, { 'cache-control': 'max-age=600' }).end(routes[url]);
    });
    const browser = await wrappedBrowser(t, `set -- --ignore-certificate-errors-spki-list=${tls.pinOf('good')} "$@"`);
    const env = { NODE_EXTRA_CA_CERTS: tls.authority, ONTOCRAWL_BROWSER: browser };
    const out = scratch(t);
    await run(['crawl', origin, '--out', out, '--allow-private', '--delay', 0], { env });
    t.deepEqual(
      (await textsIn(out)).map((text) => text.split('\n')[0]),
      [built(0), built(1)],
    );
    t.deepEqual(asked, ['/robots.txt', '/', '/app.js', '/data', '/next']);
  },
);
