import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type Duplex, pipeline } from 'node:stream';
import { unbracketed } from '../fetch/address.js';
import { Dialer } from '../fetch/dial.js';
import { MAX_HEADER_BYTES } from '../fetch/mend.js';
import type { NetworkSettings } from '../fetch/reply.js';

// In milliseconds. A dead host that a page takes a script from must fail in time for the rest of the page to run.
const CONNECT_TIME = 5000;
const SILENT_TIME = 12_000;
const HOP_BY_HOP = /^(connection|keep-alive|proxy-.*|te|trailer|upgrade)$/;

const DOOR = 'http://ontocrawl.invalid/';

/** How the browser uses the proxy. Asking for `door` reaches no site, and only makes it log in. */
export interface ProxyAccess {
  server: string;
  door: string;
  username: string;
  password: string;
}

const endToEnd = ({ headers }: IncomingMessage): IncomingMessage['headers'] =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !HOP_BY_HOP.test(name)));

const ignore = (): void => {};

/**
 * The browser's only way out: an HTTP proxy on loopback that connects as the crawl itself does, so that the
 * private-address rule and the user's proxy hold for every request of a page. Unlike interception, it keeps the cache on.
 * It has a password, or other users of the machine could borrow the user's proxy.
 */
export class BrowserProxy {
  readonly #dialer: Dialer;
  readonly #login = { username: 'ontocrawl', password: randomUUID() };
  readonly #trusted = new Set<string>();
  readonly #server = createServer({ maxHeaderSize: MAX_HEADER_BYTES, keepAliveTimeout: 0 });

  constructor(settings: NetworkSettings) {
    this.#dialer = new Dialer({ ...settings, timeout: CONNECT_TIME });
    this.#server.on('request', (asked, answer) => this.#forward(asked, answer).catch(() => answer.destroy()));
    this.#server.on('connect', (asked, socket) => this.#tunnel(asked, socket).catch(() => socket.destroy()));
  }

  /** Lets the browser reach these `host:port` places even if they are private. */
  trust(places: string[]): void {
    for (const place of places) this.#trusted.add(place);
  }

  async listen(): Promise<ProxyAccess> {
    if (!this.#server.listening) await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return { server: `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}`, door: DOOR, ...this.#login };
  }

  close(): void {
    this.#server.close().closeAllConnections();
    this.#dialer.close();
  }

  #admits({ headers }: IncomingMessage): boolean {
    return headers['proxy-authorization'] === `Basic ${btoa(`${this.#login.username}:${this.#login.password}`)}`;
  }

  #trusts(url: URL): boolean {
    const port = url.port || '80';
    const usual = port === '80' || port === '443';
    return this.#trusted.has(`${url.hostname}:${port}`) || (usual && this.#trusted.has(url.hostname));
  }

  async #forward(asked: IncomingMessage, answer: ServerResponse): Promise<void> {
    if (!this.#admits(asked))
      return void answer.writeHead(407, { 'proxy-authenticate': 'Basic realm="ontocrawl"' }).end();
    if (asked.url === DOOR) return void answer.writeHead(204).end();
    // A prefetch would ask for a page behind the frontier's back.
    if (asked.headers['sec-purpose']) return void answer.writeHead(503).end();
    const url = new URL(asked.url ?? '');
    const route = this.#dialer.requestOptions(url, this.#trusts(url));
    const onward = request({
      ...route,
      method: asked.method,
      headers: { ...endToEnd(asked), ...route.headers },
      insecureHTTPParser: true,
      maxHeaderSize: MAX_HEADER_BYTES,
    }).on('error', ignore);
    const patience = setTimeout(() => answer.writeHead(504).end(() => onward.destroy()), SILENT_TIME);
    onward.once('response', () => clearTimeout(patience)).once('close', () => clearTimeout(patience));
    answer.once('close', () => answer.writableFinished || onward.destroy());
    // On an error the browser's connection is dropped too, and it asks again if a kept-alive socket had gone stale.
    const [reply] = (await once(asked.pipe(onward), 'response')) as [IncomingMessage];
    const { 'transfer-encoding': _, ...headers } = endToEnd(reply);
    // A 407 from further on would make the browser forget our password.
    answer.writeHead(reply.statusCode === 407 ? 502 : (reply.statusCode ?? 502), headers);
    reply.on('error', () => answer.destroy()).pipe(answer);
  }

  /** For `https:` and for WebSockets. */
  async #tunnel(asked: IncomingMessage, socket: Duplex): Promise<void> {
    socket.on('error', ignore);
    if (!this.#admits(asked)) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    const url = new URL(`http://${asked.url}`);
    const far = await this.#dialer.openTunnel(unbracketed(url.hostname), Number(url.port || 80), this.#trusts(url));
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, far, socket, ignore);
  }
}
