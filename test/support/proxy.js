import { once } from 'node:events';
import { createServer, request as send } from 'node:http';
import { connect } from 'node:net';

const isLoopback = (hostname) => /^127(\.\d+){3}$/.test(hostname);

/**
 * Runs an HTTP proxy on loopback until the test ends. `auth` is the `user:password` that it demands. `hosts` maps a
 * made-up host name to the origin of a loopback server that stands for it. Apart from those it reaches only 127.x.x.x,
 * and answers 502 for the rest.
 */
export async function serveProxy(t, { auth, hosts = {}, host = '127.0.0.1' } = {}) {
  const requests = [];
  const tunnels = new Set();

  /** Where a request goes, or the status that refuses it. */
  function route(request, url) {
    requests.push({ method: request.method, target: request.url, headers: request.headers });
    if (auth && request.headers['proxy-authorization'] !== `Basic ${Buffer.from(auth).toString('base64')}`) return 407;
    if (!url) return 400;
    const { hostname, port } = new URL(hosts[url.hostname] ?? url);
    return isLoopback(hostname) ? { host: hostname, port: Number(port) || 80 } : 502;
  }

  const server = createServer((request, response) => {
    const url = URL.parse(request.url);
    const to = route(request, url);
    if (typeof to === 'number') return response.writeHead(to, { 'proxy-authenticate': 'Basic' }).end();
    const { 'proxy-authorization': _, ...headers } = request.headers;
    const onward = send({ ...to, method: request.method, path: url.pathname + url.search, headers, agent: false });
    onward.on('response', (reply) => reply.pipe(response.writeHead(reply.statusCode, reply.rawHeaders)));
    onward.on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()));
    request.pipe(onward);
  });

  server.on('connect', (request, client) => {
    tunnels.add(client.on('error', () => {}));
    const to = route(request, URL.parse(`http://${request.url}`));
    if (typeof to === 'number') return client.end(`HTTP/1.1 ${to} Refused\r\nProxy-Authenticate: Basic\r\n\r\n`);
    const onward = connect(to, () => {
      client.write('HTTP/1.1 200 Connection established\r\n\r\n');
      client.pipe(onward).pipe(client);
    });
    tunnels.add(onward.on('error', () => client.end('HTTP/1.1 502 Bad Gateway\r\n\r\n')));
  });

  await once(server.listen(0, host), 'listening');
  t.teardown(() => {
    server.close().closeAllConnections();
    for (const socket of tunnels) socket.destroy();
  });
  const address = `${host}:${server.address().port}`;
  return {
    /** With the credentials, if any. */
    url: `http://${auth ? `${auth.split(':').map(encodeURIComponent).join(':')}@` : ''}${address}`,
    origin: `http://${address}`,
    requests,
    /** What was asked for, in order: a URL, or `host:port` for CONNECT. */
    targets: () => requests.map(({ target }) => target),
  };
}
