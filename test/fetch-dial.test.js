import { createSocket } from 'node:dgram';
import dns from 'node:dns';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import test from 'ava';
import { isLoopbackHost, isPrivateHost } from '../dist/fetch/address.js';
import { Dialer } from '../dist/fetch/dial.js';
import { proxiesFrom, proxyChoice } from '../dist/fetch/proxies.js';
import { fetcher, networkSettings, serveRaw } from './support/network.js';
import { serveProxy } from './support/proxy.js';
import { serve } from './support/site.js';

const LINK = { trusted: false };
const questions = [];

// All lookups in this file go to a loopback DNS server, which knows only `inside.test`, as 127.0.0.2.
test.before(async () => {
  const server = createSocket('udp4', (query, { port, address }) => {
    const end = query.indexOf(0, 12) + 5;
    const name = query.toString('latin1', 13, end - 5).replace(/\W/g, '.');
    questions.push(name.toLowerCase());
    const known = /^inside\.test$/i.test(name);
    const head = [query[0], query[1], 0x81, known ? 0x80 : 0x83, 0, 1, 0, Number(known), 0, 0, 0, 0];
    const record = known ? [0xc0, 12, 0, 1, 0, 1, 0, 0, 0, 60, 0, 4, 127, 0, 0, 2] : [];
    server.send(Buffer.from([...head, ...query.subarray(12, end), ...record]), port, address);
  });
  await once(server.bind(0, '127.0.0.1').unref(), 'listening');
  dns.setServers([`127.0.0.1:${server.address().port}`]);
});

test('classifies hosts without connecting', (t) => {
  const loopback = '127.0.0.9 127.1 0x7f.1 2130706433 0.0.0.0 [::1] ::1 [::ffff:127.0.0.1] LOCALHOST. a.localhost';
  const inner = '10.1.2.3 172.31.0.1 192.168.1.1 169.254.1.1 100.64.0.1 224.0.0.1 [fe80::1] [fd00::1] [::10.0.0.1]';
  const carried = '[::ffff:10.0.0.1] [64:ff9b::10.0.0.1] [2002:a00:1::]';
  const outer = '8.8.8.8 172.32.0.1 [2606:4700::1] [::ffff:8.8.8.8] [64:ff9b::8.8.8.8] 127.example.org notlocalhost';
  const kinds = (host) => [isLoopbackHost(host), isPrivateHost(host)];
  for (const host of loopback.split(' ')) t.deepEqual(kinds(host), [true, true], host);
  for (const host of `${inner} ${carried}`.split(' ')) t.deepEqual(kinds(host), [false, true], host);
  for (const host of outer.split(' ')) t.deepEqual(kinds(host), [false, false], host);
});

test('a private host is contacted only as a seed, or when that is allowed', async (t) => {
  const site = await serve(t, () => 'hi');
  const get = fetcher(t);
  t.like(await get(site.url()), { text: 'hi', address: '127.0.0.1' });
  for (const host of ['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]', 'localhost', 'a.localhost']) {
    t.like(await get(site.url().replace('127.0.0.1', host), LINK), { failure: 'private-address' }, host);
  }
  t.is(site.requests.length, 1);
  const named = site.url().replace('127.0.0.1', 'a.localhost');
  t.like(await fetcher(t, { allowPrivate: true })(named, LINK), { text: 'hi' });
});

test('a DNS answer is checked, and cached', async (t) => {
  const site = await serve(t, () => 'hi', { host: '127.0.0.2' });
  const url = site.url().replace('127.0.0.2', 'inside.test');
  const get = fetcher(t);
  t.like(await get(url, LINK), { failure: 'private-address' });
  t.is(site.requests.length, 0);
  t.like(await get(url), { text: 'hi', address: '127.0.0.2' });
  t.is(questions.filter((name) => name === 'inside.test').length, 1);
  t.like(await get('http://absent.test/', LINK), { failure: 'dns', detail: 'no such host' });
});

test('a proxy gets absolute URLs and the credentials, and nothing is resolved here', async (t) => {
  const site = await serve(t, () => 'hi');
  const proxy = await serveProxy(t, { auth: 'me:p@ss/й', hosts: { 'far.test': site.origin } });
  const get = fetcher(t, { proxies: proxiesFrom(proxy.url, {}) });
  t.like(await get('http://far.test/a?b', LINK), { text: 'hi', address: undefined });
  t.like(await get(site.url(), LINK), { failure: 'private-address' });
  t.like(await get(site.url()), { text: 'hi' });
  t.deepEqual(proxy.targets(), ['http://far.test/a?b', site.url()]);
  t.is(site.requests[0].headers.host, 'far.test');
  t.false(questions.includes('far.test'));
});

test('a wrong proxy password is named and not repeated', async (t) => {
  const proxy = await serveProxy(t, { auth: 'me:right' });
  const get = fetcher(t, { proxies: proxiesFrom(proxy.url.replace('right', 'secret'), {}) });
  for (const url of ['http://far.test/', 'https://far.test/']) {
    t.like(await get(url, LINK), { failure: 'proxy', detail: 'the proxy wants a valid user name and password (407)' });
  }
  for (const flag of ['socks5://me:secret@a.test', 'http://me:secret@', 'me:1/secret@a.test']) {
    t.notRegex(t.throws(() => proxiesFrom(flag, {}), { code: 'bad-input' }).message, /secret/);
  }
});

test('the variables honour NO_PROXY and never apply to loopback', (t) => {
  const NO_PROXY = '.a.test, b.test:8080,10.0.0.0/8 ,пример.рф';
  const choose = proxyChoice(proxiesFrom(undefined, { http_proxy: 'p.test:1', HTTPS_PROXY: 'p.test:2', NO_PROXY }));
  t.is(choose(false, 'b.test', 80).port, '1');
  t.is(choose(true, 'nota.test', 443).port, '2');
  for (const host of ['a.test', 'x.a.test', 'b.test', '10.2.3.4', 'xn--e1afmkfd.xn--p1ai', 'localhost', '127.0.0.2']) {
    t.is(choose(false, host, 8080), undefined, host);
  }
});

test('opens tunnels, directly and through a proxy', async (t) => {
  const { url } = await serveRaw(t, (socket) => socket.end('pong'));
  const port = Number(new URL(url).port);
  const proxy = await serveProxy(t);
  for (const flag of [undefined, proxy.url]) {
    const dialer = new Dialer(networkSettings({ proxies: proxiesFrom(flag, {}) }));
    t.teardown(() => dialer.close());
    await t.throwsAsync(dialer.openTunnel('127.0.0.1', port, false), { message: /private address/ });
    const socket = await dialer.openTunnel('127.0.0.1', port, true);
    socket.write('ping');
    t.is(await text(socket), 'pong');
  }
  t.deepEqual(proxy.targets(), [`127.0.0.1:${port}`]);
});
