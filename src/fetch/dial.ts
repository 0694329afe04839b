import { once } from 'node:events';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { connect, isIP, type Socket } from 'node:net';
import { timeLimit } from '../time-limit.js';
import { bracketed, canonicalHost, isPrivateAddress, isPrivateHost, portOf, unbracketed } from './address.js';
import { codeOf, failureOf, NetworkError } from './failure.js';
import type { NameCache } from './names.js';
import { type Connect, IdleSockets, Pool } from './pool.js';
import { type ProxyChoice, proxyChoice, proxyCredentials, proxyFault, proxyRefusal } from './proxies.js';
import type { NetworkSettings } from './reply.js';

/** Node's own 250 ms for each of a host's addresses is less than a round trip to a far country. */
const ADDRESS_PATIENCE = 3000;

/** Options for `http.request`, for `https:` URLs too: the agent does the TLS. Add headers to those given. */
export interface Route extends RequestOptions {
  agent: Pool;
  headers: Record<string, string>;
  proxied: boolean;
}

/**
 * Makes every connection of a crawl, directly or through the user's proxy, so that the private-address rule is kept in
 * one place. `trusted` says that the host and port are a seed's. `failureOf` names the cause of any error from here.
 */
export class Dialer {
  readonly #settings: NetworkSettings;
  readonly #proxyFor: ProxyChoice;
  readonly #pools = new Map<string, Pool>();
  readonly #idle = new IdleSockets();
  readonly #sockets = new Set<Socket>();
  #names?: Promise<NameCache>;
  #closed = false;

  constructor(settings: NetworkSettings) {
    this.#settings = settings;
    this.#proxyFor = proxyChoice(settings.proxies);
  }

  /** How to ask for a URL. A refused address comes as the request's `error` event. */
  requestOptions(url: URL, trusted: boolean): Route {
    const secure = url.protocol === 'https:';
    const host = unbracketed(url.hostname);
    const port = portOf(url);
    // `search` would lose the "?" of an empty query.
    const [path] = url.href.slice(url.href.indexOf('/', url.protocol.length + 2)).split('#', 1);
    const proxy = this.#proxyFor(secure, host, port);
    if (proxy && !secure && !this.#refuses(host, trusted)) {
      return {
        agent: this.#pool('proxy', () => this.#reachProxy(proxy)),
        host: unbracketed(proxy.hostname),
        port: portOf(proxy),
        path: url.origin + path,
        headers: { Host: url.host, ...proxyCredentials(proxy) },
        proxied: true,
      };
    }
    const agent = this.#pool(`${secure} ${trusted}`, async (host, port) => {
      const socket = await this.#reach(host, port, trusted, this.#proxyFor(secure, host, port));
      return secure ? this.#secure(socket, host) : socket;
    });
    return { agent, host, port, path, headers: { Host: url.host }, proxied: proxy !== undefined };
  }

  /** A bare connection to a host: direct, or by CONNECT through the proxy for `https:`. */
  openTunnel(host: string, port: number, trusted: boolean): Promise<Socket> {
    return this.#reach(host, port, trusted, this.#proxyFor(true, host, port));
  }

  /** Ends every connection, in use or not. */
  close(): void {
    this.#closed = true;
    this.#idle.close();
    void this.#names?.then((names) => names.close());
    for (const socket of this.#sockets) socket.destroy(new NetworkError('connection', 'cancelled'));
  }

  #pool(kind: string, connect: Connect): Pool {
    const pool = this.#pools.get(kind) ?? new Pool(connect, this.#idle);
    this.#pools.set(kind, pool);
    return pool;
  }

  #refuses(host: string, trusted: boolean): boolean {
    return !trusted && !this.#settings.allowPrivate && isPrivateHost(host);
  }

  async #reach(host: string, port: number, trusted: boolean, proxy: URL | undefined): Promise<Socket> {
    if (this.#refuses(host, trusted)) throw new NetworkError('private-address', `${host} is a private address`);
    if (proxy) return this.#tunnel(proxy, `${bracketed(host)}:${port}`);
    return this.#dial(canonicalHost(host), port, trusted || this.#settings.allowPrivate);
  }

  /** The socket is given the very addresses that were checked, so no second DNS answer can take their place. */
  async #dial(host: string, port: number, mayBePrivate: boolean): Promise<Socket> {
    const found = isIP(host) ? [host] : await this.#resolve(host, mayBePrivate);
    const addresses = found
      .filter((address) => mayBePrivate || !isPrivateAddress(address))
      .map((address) => ({ address, family: isIP(address) }));
    if (found.length === 0) throw new NetworkError('dns', 'no such host');
    if (addresses.length === 0) throw new NetworkError('private-address', `${host} leads to a private address`);
    if (this.#closed) throw new NetworkError('connection', 'cancelled');
    const socket = connect({
      host,
      port,
      noDelay: true,
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: ADDRESS_PATIENCE,
      lookup: (_name, _options, done) => setImmediate(done, null, addresses),
    });
    this.#sockets.add(socket);
    socket.once('close', () => this.#sockets.delete(socket));
    await this.#inTime(socket, once(socket, 'connect'));
    return socket;
  }

  async #resolve(name: string, mayBePrivate: boolean): Promise<string[]> {
    this.#names ??= import('./names.js').then(({ NameCache }) => new NameCache());
    return (await this.#names).addressesOf(name, mayBePrivate);
  }

  async #secure(plain: Socket, host: string): Promise<Socket> {
    const { startTls } = await import('./tls.js');
    if (plain.destroyed) throw new NetworkError('connection', 'the server closed the connection');
    const socket = startTls(plain, canonicalHost(host));
    try {
      await this.#inTime(socket, once(socket, 'secureConnect'));
      return socket;
    } catch (error) {
      const lineFault = error instanceof NetworkError || ['ECONNRESET', 'EPIPE', 'ETIMEDOUT'].includes(codeOf(error));
      throw lineFault ? error : new NetworkError('tls', failureOf(error).detail);
    }
  }

  async #reachProxy(proxy: URL): Promise<Socket> {
    const fault = proxyFault(proxy);
    if (fault) throw new NetworkError('proxy', fault);
    try {
      const socket = await this.#dial(canonicalHost(proxy.hostname), portOf(proxy), true);
      return proxy.protocol === 'https:' ? await this.#secure(socket, proxy.hostname) : socket;
    } catch (error) {
      throw new NetworkError('proxy', `cannot reach the proxy ${proxy.host}: ${failureOf(error).detail}`);
    }
  }

  async #tunnel(proxy: URL, authority: string): Promise<Socket> {
    const socket = await this.#reachProxy(proxy);
    const asking = request({
      method: 'CONNECT',
      path: authority,
      headers: { Host: authority, Connection: 'keep-alive', ...proxyCredentials(proxy) },
      createConnection: () => socket,
    }).end();
    const answer = await this.#inTime(socket, once(asking, 'connect'));
    const [{ statusCode = 0 }, , early] = answer as [IncomingMessage, Socket, Buffer];
    if (statusCode >= 200 && statusCode < 300) {
      if (early.length > 0) socket.unshift(early);
      return socket;
    }
    socket.destroy();
    // A gateway error is about the host beyond the proxy.
    throw new NetworkError(statusCode >= 502 ? 'connection' : 'proxy', proxyRefusal(statusCode));
  }

  /** Waits for one step of making a connection, and destroys the socket when the step fails or outlasts the limit. */
  async #inTime<T>(socket: Socket, step: Promise<T>): Promise<T> {
    // Between two steps nothing else listens, and an unheard error would end the process.
    socket.on('error', () => {});
    const { timeout } = this.#settings;
    const timer = timeLimit(timeout, () => socket.destroy(new NetworkError('timeout', 'the connection timed out')));
    try {
      return await step;
    } catch (error) {
      socket.destroy();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }
}
