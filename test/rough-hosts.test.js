import { writeFileSync } from 'node:fs';
import test from 'ava';
import { explain, pages, status } from 'ontocrawl';
import { run, scratch } from './support/command.js';
import { collect, crawled, pathsOf } from './support/crawl.js';
import { serveProxy } from './support/proxy.js';
import { html, redirect, serve } from './support/site.js';
import { certificates, hasOpenssl } from './support/tls.js';

const NO_PROXIES = Object.fromEntries(
  ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy']
    .flatMap((name) => [name, name.toUpperCase()])
    .map((name) => [name, '']),
);
const russian = (n) => html(`Новости ${n}`, 'Добыча нефти в стране выросла за последний год, сообщили в министерстве.');

/** Made-up hosts behind a proxy, all served by `answer(host, path)`. */
async function farHosts(t, names, answer, auth) {
  const site = await serve(t, (path, { headers }) => answer(headers.host, path));
  const proxy = await serveProxy(t, { auth, hosts: Object.fromEntries(names.map((name) => [name, site.origin])) });
  return { site, proxy };
}

test('an international host is one host, however it is spelt', async (t) => {
  const host = 'xn--e1afmkfd.xn--p1ai';
  const links = ['http://пример.рф/a', `http://${host}/a`, 'http://ПРИМЕР.РФ/barred'];
  const paths = { '/': html('Home', '', links), '/a': html('A'), '/robots.txt': 'User-agent: *\nDisallow: /barred' };
  const { site, proxy } = await farHosts(t, [host], (_, path) => paths[path]);
  await crawled(t, 'http://пример.рф/', { proxy: proxy.url, scope: 'host' });
  t.deepEqual(
    proxy.targets(),
    ['/robots.txt', '/', '/a'].map((path) => `http://${host}${path}`),
  );
  t.true(site.requests[2].at - site.requests[0].at > 1500);
});

test("a seed's redirect widens the scope, but gives no right to a private address", async (t) => {
  const inner = await serve(t, {}, { host: '127.0.0.2' });
  const { proxy } = await farHosts(t, ['old.test', 'www.new.test', 'sly.test'], (host, path) => {
    if (host === 'www.new.test') return { '/': html('Home', '', ['/a', 'http://other.test/']), '/a': html('A') }[path];
    return redirect(host === 'old.test' ? `http://www.new.test${path}` : inner.url(path));
  });
  const seeds = ['http://old.test/', 'http://sly.test/'];
  const { summary, pages: all } = await crawled(t, seeds, { proxy: proxy.url, scope: 'host', delay: 0 });
  t.deepEqual(pathsOf(all), ['/', '/a']);
  t.deepEqual(summary.skipped, { 'out-of-scope': 1, 'private-address': 1 });
  t.is(inner.requests.length, 0);
});

test("a proxy's password is sent to the proxy alone, is not stored, and is asked for again", async (t) => {
  const { site, proxy } = await farHosts(t, ['far.test'], (_, path) => html(path, '', ['/a']), 'me:hunter2');
  const out = scratch(t);
  await run(['crawl', 'http://far.test/', '--out', out, '--proxy', proxy.url, '--delay', 0, '--max-pages', 1]);
  const refused = await run(['resume', out, '--max-pages', 2]);
  t.is(refused.code, 2);
  t.regex(refused.stderr, /give --proxy again/);
  t.is((await run(['resume', out, '--max-pages', 2, '--proxy', proxy.url])).code, 0);
  t.deepEqual(site.paths(), ['/', '/a']);
  t.false(site.requests.some(({ headers }) => headers['proxy-authorization']));
  t.notRegex((await run(['export', out, '--format', 'warc'])).stdout, /hunter2|bWU6aHVudGVyMg/);
});

test('a SOCKS proxy in the environment is a fault only for a URL that needs it', async (t) => {
  const site = await serve(t, { '/': html('Home', '', ['http://far.test/']) });
  const env = { ...NO_PROXIES, ALL_PROXY: 'socks5://me:hunter2@127.0.0.1:1' };
  const out = scratch(t);
  t.is((await run(['crawl', site.url(), '--out', out, '--delay', 0], { env })).code, 0);
  t.regex((await explain(out, 'http://far.test/')).detail, /^ALL_PROXY names a SOCKS proxy/);
  const { code, stderr } = await run(['crawl', 'http://far.test/', '--out', scratch(t)], { env });
  t.is(code, 2);
  t.regex(stderr, /ALL_PROXY names a SOCKS proxy/);
  t.notRegex(stderr, /hunter2/);
});

(hasOpenssl ? test : test.skip)('TLS is always verified, directly and by CONNECT, and a fault is named', async (t) => {
  const tls = await certificates(t);
  const answer = ({ url, socket }, response) => response.end(url === '/' ? html(`${socket.servername}`) : '');
  const [good, ...bad] = await Promise.all(
    ['good', 'expired', 'self-signed', 'incomplete'].map((name) => tls.serve(name, answer)),
  );
  const proxy = await serveProxy(t, { hosts: { 'far.test': good, 'wrong.test': good } });
  const env = {
    ...NO_PROXIES,
    HTTPS_PROXY: proxy.url,
    NODE_EXTRA_CA_CERTS: tls.authority,
    NODE_TLS_REJECT_UNAUTHORIZED: '0',
  };
  const out = scratch(t);
  // A certificate of no days expires at the next second.
  await new Promise((resolve) => setTimeout(resolve, 1100));
  await run(['crawl', good, 'https://far.test', 'https://wrong.test', ...bad, '--out', out, '--delay', 0], { env });
  t.deepEqual((await collect(pages(out))).map(({ title }) => title).sort(), ['false', 'far.test']);
  t.deepEqual((await status(out)).skipped, { 'host-tls': 4 });
  for (const [url, cause] of [...bad, 'https://wrong.test'].map((one, at) => [
    one,
    [/expired/, /self-signed/, /incomplete/, /another host/][at],
  ])) {
    t.regex((await explain(out, url)).detail, cause);
  }
  t.deepEqual([...new Set(proxy.targets())].sort(), ['far.test:443', 'wrong.test:443']);
});

test('the two recipes for a text-collecting robot work as documented', async (t) => {
  const english = html('News', 'Oil production in the country has grown over the last year, the ministry said.', [
    '/ru',
  ]);
  const paths = {
    '/robots.txt': 'User-agent: *\nDisallow: /long',
    '/': russian(0) + html('', '', ['/en', '/long', 'http://b.su/ru', 'http://c.test/ru']),
    '/en': english,
    '/ru': russian(1),
    '/long': `${russian(2)}<!--${' '.repeat(300_000)}--><p>Конец статьи о нефти.`,
    '/big': `${russian(3)}<!--${' '.repeat(300_000)}-->`,
  };
  const { proxy } = await farHosts(t, ['a.ru', 'b.su', 'c.test'], (_, path) => paths[path]);
  const [list, own, again, zone] = ['sites.txt', 'own', 'again', 'zone'].map((name) => scratch(t, name));
  const crawl = (line) => run(['crawl', ...line.split(' '), '--proxy', proxy.url, '--delay', 0]);
  const owners = '--scope domain --lang ru --exhaustive --ignore-robots --max-pages 0 --max-bytes 0';
  writeFileSync(list, 'http://a.ru/\n');
  await crawl(`--seeds ${list} --out ${own} ${owners}`);
  await Promise.all([
    crawl(`--seeds ${list} --seeds ${own} --out ${again} ${owners}`),
    crawl(`--seeds ${list} http://a.ru/big --out ${zone} --tld ru,su --max-bytes 200kb`),
  ]);
  for (const folder of [own, again]) {
    const kept = await collect(pages(folder));
    t.deepEqual(pathsOf(kept), ['/', '/long', '/ru']);
    t.true(kept.some(({ text }) => text.includes('Конец')));
  }
  t.like(await status(zone), { fetched: 5, skipped: { tld: 1, robots: 1 } });
  t.deepEqual(pathsOf((await collect(pages(zone))).filter(({ cut }) => cut)), ['/big']);
});
