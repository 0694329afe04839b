import { once } from 'node:events';
import { createServer } from 'node:net';
import { Fetcher } from '../../dist/fetch/fetcher.js';

export const networkSettings = (settings) => ({
  userAgent: 'ontocrawl/test',
  timeout: 60_000,
  maxBytes: 1_000_000,
  allowPrivate: false,
  proxies: { explicit: false },
  ...settings,
});

/** A function that fetches a URL, as a seed's unless told otherwise, and adds the body as `text`. */
export function fetcher(t, settings) {
  const client = new Fetcher(networkSettings(settings));
  t.teardown(() => client.close());
  return async (url, request, hooks) => {
    const reply = await client.fetch({ url, trusted: true, ...request }, hooks);
    return { ...reply, text: reply.body && Buffer.from(reply.body).toString() };
  };
}

/** A loopback server below HTTP: `answer(socket, n)` is called for the nth request on a connection. */
export async function serveRaw(t, answer) {
  const sockets = [];
  const server = createServer((socket) => {
    let count = 0;
    sockets.push(socket);
    socket.on('error', () => {}).on('data', () => answer(socket, ++count));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { url: `http://127.0.0.1:${server.address().port}/`, sockets };
}

export const closed = (socket) => socket.closed || new Promise((resolve) => socket.once('close', resolve));
