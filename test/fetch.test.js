import { createHash } from 'node:crypto';
import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import test from 'ava';
import { mediaTypeOf, redirectTarget, retryAfter } from '../dist/fetch/headers.js';
import { closed, fetcher, serveRaw } from './support/network.js';
import { serve } from './support/site.js';

const lines = Array.from({ length: 2000 }, (_, i) => `<p>нефть ${createHash('md5').update(`${i}`).digest('hex')}`);
const page = lines.join('\n');
const gzipped = gzipSync(page);

async function fetchEncoded(t, encoding, bytes, settings) {
  const site = await serve(t, { '/': (_, response) => response.setHeader('content-encoding', encoding).end(bytes) });
  return fetcher(t, settings)(site.url());
}

for (const [name, encoding, bytes] of [
  ['gzip', 'gzip', gzipped],
  ['x-gzip', 'X-GZIP', gzipped],
  ['deflate', 'deflate', deflateSync(page)],
  ['deflate with no checksum', 'deflate', deflateSync(page).subarray(0, -4)],
  ['gzip called deflate', 'deflate', gzipped],
  ['gzip with a wrong checksum', 'gzip', Buffer.concat([gzipped.subarray(0, -8), Buffer.alloc(8)])],
  ['gzip with rubbish after it', 'gzip', Buffer.concat([gzipped, Buffer.from('<!-- 0.02 s -->')])],
  ['stacked codings', 'gzip, br', brotliCompressSync(gzipped)],
  ['a charset as the coding', 'UTF-8', page],
  ['plain text called gzip', 'gzip', page],
  ['plain text called brotli', 'br', page],
]) {
  test(`reads ${name}`, async (t) => {
    const reply = await fetchEncoded(t, encoding, bytes);
    t.like(reply, { text: page, cut: undefined });
    t.true(Buffer.from(bytes).equals(reply.raw));
  });
}

test('keeps the start of cut gzip, and says that it is cut', async (t) => {
  const { cut, text } = await fetchEncoded(t, 'gzip', gzipped.subarray(0, gzipped.length / 2));
  t.is(cut, 'short');
  t.true(text.length > page.length / 3 && page.startsWith(text.slice(0, -1)));
});

test('a body that cannot be decompressed is a bad reply', async (t) => {
  t.like(await fetchEncoded(t, 'gzip', Buffer.from([7, 0, 255, 1, 2, 3])), { failure: 'bad-reply' });
});

test('cuts a bomb at the size limit, also one that is packed twice', async (t) => {
  const bomb = Buffer.concat(Array(1000).fill(gzipSync('a'.repeat(1_000_000))));
  const expected = { cut: 'size', text: 'a'.repeat(2_000_000) };
  t.like(await fetchEncoded(t, 'gzip', bomb, { maxBytes: 2_000_000 }), expected);
  t.like(await fetchEncoded(t, 'gzip, gzip', gzipSync(bomb), { maxBytes: 2_000_000 }), expected);
});

test('the size limit is exact, and a request may have its own', async (t) => {
  const site = await serve(t, { '/': '0123456789' });
  const get = fetcher(t, { maxBytes: 9 });
  t.like(await get(site.url()), { text: '012345678', cut: 'size' });
  t.like(await get(site.url(), { maxBytes: 10 }), { text: '0123456789', cut: undefined });
  t.like(await get(site.url(), { maxBytes: 0 }), { text: '0123456789', cut: undefined });
});

const OK = 'HTTP/1.1 200 OK\r\n';
const CHUNKED = `${OK}Transfer-Encoding: chunked\r\n\r\n`;

for (const [name, bytes, cut] of [
  ['a folded header', `${OK}X-A: b\r\n c\r\n\r\nhello`],
  ['a control character in a header', `${OK}X-A: b\x01c\r\n\r\nhello`],
  ['a space before a colon', `${OK}X-A : b\r\n\r\nhello`],
  ['a space in a header name', `${OK}Last Modified: b\r\n\r\nhello`],
  ['a header with no colon', `${OK}rubbish\r\nX-A: b\r\n\r\nhello`],
  ['a Cyrillic header name', `${OK}Сервер: b\r\n\r\nhello`],
  ['a length given twice', `${OK}Content-Length: 5\r\nContent-Length: 5\r\n\r\nhello`],
  ['a length that is no number', `${OK}Content-Length: -1\r\n\r\nhello`],
  ['both a length and chunks', `${OK}Content-Length: 99\r\nTransfer-Encoding: chunked\r\n\r\n5\r\nhello\r\n0\r\n\r\n`],
  ['a space after a chunk size', `${CHUNKED}5 \r\nhello\r\n0\r\n\r\n`],
  ['a blank line first', `\r\n${OK}\r\nhello`],
  ['a lower-case protocol', 'http/1.1 200 OK\r\n\r\nhello'],
  ['early hints', `HTTP/1.1 103 Early Hints\r\n\r\n${OK}\r\nhello`],
  ['a body longer than promised', `${OK}Content-Length: 5\r\n\r\nhello, and more`],
  ['no last chunk', `${CHUNKED}5\r\nhello\r\n`, 'short'],
  ['a broken chunk', `${CHUNKED}5\r\nhello\r\nzz\r\n`, 'short'],
]) {
  test(`reads a reply with ${name}`, async (t) => {
    const { url } = await serveRaw(t, (socket) => socket.end(bytes));
    t.like(await fetcher(t)(url), { status: 200, text: 'hello', cut });
  });
}

for (const [name, answer, failure] of [
  ['another protocol', (socket) => socket.end('SSH-2.0-OpenSSH\r\n'), 'bad-reply'],
  ['endless headers', (socket) => socket.write(`${OK}X-Long: ${'a'.repeat(70_000)}`), 'bad-reply'],
  ['an upgrade', (socket) => socket.write('HTTP/1.1 101 X\r\nConnection: upgrade\r\nUpgrade: x\r\n\r\n'), 'bad-reply'],
  ['a reset', (socket) => socket.resetAndDestroy(), 'connection'],
  ['a close with no reply', (socket) => socket.end(), 'connection'],
]) {
  test(`names the failure on ${name}`, async (t) => {
    const { url } = await serveRaw(t, answer);
    t.like(await fetcher(t)(url), { failure });
  });
}

test('keeps a connection, and opens another when the server has closed it', async (t) => {
  const { url, sockets } = await serveRaw(t, (socket, count) =>
    count > 2 ? socket.destroy() : socket.write(`${OK}Content-Length: 2\r\n\r\nhi`),
  );
  const get = fetcher(t);
  let sent = 0;
  for (let i = 0; i < 4; i++) t.like(await get(url, {}, { onSent: () => sent++ }), { text: 'hi' });
  t.is(sockets.length, 2);
  t.is(sent, 4);
});

test('only the first page of a host with malformed headers is asked for twice', async (t) => {
  const { url, sockets } = await serveRaw(t, (socket) => socket.write(`${OK}a b\r\nContent-Length : 2\r\n\r\nhi`));
  const get = fetcher(t);
  for (let i = 0; i < 3; i++) t.like(await get(url), { text: 'hi', address: '127.0.0.1' });
  t.is(sockets.length, 4);
  await Promise.all(sockets.map(closed));
});

test('idle connections are bounded in number', async (t) => {
  const waiting = [];
  const { url, sockets } = await serveRaw(t, (socket) => {
    if (waiting.push(socket) === 150) for (const one of waiting) one.write(`${OK}Content-Length: 0\r\n\r\n`);
  });
  const get = fetcher(t);
  await Promise.all(Array.from({ length: 150 }, () => get(url)));
  await new Promise((resolve) => {
    const check = () => sockets.filter((socket) => socket.closed).length >= 22 && resolve();
    for (const socket of sockets) socket.on('close', check);
    check();
  });
  t.is(sockets.filter((socket) => !socket.closed).length, 128);
});

test('a redirect is not followed, and its endless body is not waited for', async (t) => {
  const { url } = await serveRaw(t, (socket) => socket.write('HTTP/1.1 302 Found\r\nLocation: /next\r\n\r\n...'));
  const reply = await fetcher(t)(url);
  t.like(reply, { status: 302, unread: true, cut: undefined });
  t.is(redirectTarget(reply, url), `${url}next`);
});

test('a signal cancels a request', async (t) => {
  const controller = new AbortController();
  const { url, sockets } = await serveRaw(t, () => controller.abort());
  t.like(await fetcher(t)(url, {}, { signal: controller.signal }), { detail: 'cancelled' });
  await closed(sockets[0]);
});

test('sends the URL as written, and odd header values as text', async (t) => {
  const site = await serve(t, () => 'hi');
  const get = fetcher(t, { userAgent: 'робот/1' });
  await get(site.url('/a%252Fb?#/route'), { headers: { cookie: 'a=b\r\nX-Extra: 1' } });
  const [{ path, headers }] = site.requests;
  t.is(path, '/a%252Fb?');
  t.is(Buffer.from(headers['user-agent'], 'latin1').toString(), 'робот/1');
  t.is(headers['x-extra'], undefined);
});

test('raw bytes in Location are encoded once', (t) => {
  const target = (bytes) =>
    redirectTarget({ status: 301, headers: ['Location', bytes.toString('latin1')] }, 'http://a.test/');
  t.is(target(Buffer.from('/Рим%20x')), 'http://a.test/%D0%A0%D0%B8%D0%BC%20x');
  t.is(target(Buffer.from('//пример.рф/')), 'http://xn--e1afmkfd.xn--p1ai/');
  t.is(target(Buffer.from('/?q=\xed\xe5', 'latin1')), 'http://a.test/?q=%ED%E5');
  t.is(target(Buffer.from('ftp://a.test/')), undefined);
});

test('reads Retry-After and Content-Type', (t) => {
  const now = Date.UTC(2020, 0, 1);
  const wait = (value, ...more) => retryAfter({ headers: ['Retry-After', value, ...more] }, now);
  t.is(wait('120'), 120_000);
  t.is(wait('Wed, 01 Jan 2020 00:00:05 GMT'), 5000);
  t.is(wait('Wed Jan  1 00:00:05 2020'), 5000);
  t.is(wait('Wed, 01 Jan 2020 03:00:05 GMT', 'Date', 'Wed, 01 Jan 2020 03:00:00 GMT'), 5000);
  t.is(wait('-1'), undefined);
  t.is(mediaTypeOf({ headers: ['content-type', 'text/plain', 'Content-Type', 'TEXT/html;charset=gbk'] }), 'text/html');
  t.is(mediaTypeOf({ headers: ['Content-Type', '; charset=gbk'] }), '');
});
