import { setMaxListeners } from 'node:events';
import { type ClientRequest, type IncomingMessage, request as send } from 'node:http';
import { timeLimit } from '../time-limit.js';
import type { Route } from './dial.js';
import { failureOf } from './failure.js';
import { header, mediaTypeOf } from './headers.js';
import type { Line } from './line.js';
import { withMendedHead } from './mend.js';
import { proxyRefusal } from './proxies.js';
import type { Failure, FetchHooks, Reply } from './reply.js';

/** The body of a redirect or an error is read only to keep the connection, so only while that is cheap. */
const ASIDE_BYTES = 65_536;
const ASIDE_TIME = 1000;

export const NO_BYTES = Buffer.alloc(0);
export const CANCELLED: Failure = { failure: 'connection', detail: 'cancelled' };

export type Received = Reply & { raw: Buffer };

/** One request and its reply, up to the body as it came. `settle` is called exactly once. */
export class Exchange {
  readonly #route: Route;
  readonly #limit: number;
  readonly #hooks: FetchHooks;
  readonly #settle: (result: Received | Failure) => void;
  readonly #chunks: Buffer[] = [];
  readonly #cancel = (): void => this.#end(CANCELLED);
  #size = 0;
  #sentAt = 0;
  #line?: Line;
  /** Milliseconds spent waiting for the line, which the time limit does not count. */
  #held = 0;
  #timer?: NodeJS.Timeout;
  #request?: ClientRequest;
  #reply?: Received;
  #aside = false;
  #ended = false;

  constructor(route: Route, limit: number, hooks: FetchHooks, settle: (result: Received | Failure) => void) {
    this.#route = route;
    this.#limit = limit;
    this.#hooks = hooks;
    this.#settle = settle;
  }

  start(timeout: number, line?: Line): void {
    this.#line = line;
    this.#send(this.#route.agent.sloppyHosts.has(this.#route.headers.Host) ? 'mended' : 'first');
    const { signal } = this.#hooks;
    // One signal may serve all requests in flight, and Node warns of a leak at the eleventh.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener('abort', this.#cancel);
    const expire = (): void => {
      if (this.#held > 0) this.#timer = setTimeout(expire, this.#held);
      else if (this.#size > 0 || this.#aside) this.#finish('time');
      else this.#end({ failure: 'timeout', detail: `no reply in ${timeout / 1000} s` });
      this.#held = 0;
    };
    this.#timer = timeLimit(timeout, expire);
  }

  #send(attempt: 'first' | 'fresh' | 'mended'): void {
    const route = this.#route;
    const request = send(attempt === 'mended' ? withMendedHead(route) : route);
    let response: IncomingMessage | undefined;
    this.#request = request;
    request.on('finish', () => {
      const first = this.#sentAt === 0;
      this.#sentAt = performance.now();
      if (first && !this.#ended) this.#hooks.onSent?.();
    });
    request.on('response', (incoming) => {
      response = incoming;
      if (attempt === 'mended') route.agent.sloppyHosts.add(route.headers.Host);
      this.#receive(incoming);
    });
    request.on('upgrade', (_response, socket) => {
      socket.destroy();
      this.#end({ failure: 'bad-reply', detail: 'the server switched to another protocol' });
    });
    request.on('error', (error) => {
      if (this.#ended) return;
      const failure = failureOf(error);
      if (response) {
        // Let the bytes that came before the fault arrive. Rubbish after a whole reply is no fault.
        if (!response.complete && this.#reply) this.#reply.cut = 'short';
      } else if (attempt === 'first' && request.reusedSocket) {
        // The server had closed the kept connection, and most likely its others.
        route.agent.dropIdle(route);
        this.#send('fresh');
      } else if (attempt !== 'mended' && failure.failure === 'bad-reply') this.#send('mended');
      else this.#end(failure);
    });
    request.end();
  }

  #receive(response: IncomingMessage): void {
    const status = response.statusCode ?? 0;
    const reply: Received = {
      status,
      statusText: response.statusMessage ?? '',
      headers: response.rawHeaders,
      raw: NO_BYTES,
      body: NO_BYTES,
      address: this.#route.proxied ? undefined : response.socket.remoteAddress,
      latency: this.#sentAt && performance.now() - this.#sentAt,
    };
    this.#reply = reply;
    this.#aside = status < 200 || status > 299;
    const limit = this.#aside ? Math.min(ASIDE_BYTES, this.#limit) : this.#limit;
    response.on('data', (chunk: Buffer) => {
      this.#chunks.push(chunk);
      this.#size += chunk.length;
      const wait = this.#line?.take(chunk.length) ?? 0;
      if (this.#size > limit) this.#finish('size');
      else if (wait > 0 && !this.#aside) {
        this.#held += wait;
        response.pause();
        setTimeout(() => response.resume(), wait).unref();
      }
    });
    response.on('close', () => this.#finish(response.complete ? reply.cut : 'short'));
    if (status === 407 && this.#route.proxied) this.#end({ failure: 'proxy', detail: proxyRefusal(status) });
    else if (this.#aside) this.#hurry(reply);
    else if (this.#hooks.wants?.(mediaTypeOf(reply)) === false) this.#end({ ...reply, unread: true });
  }

  #hurry(reply: Received): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#finish('time'), ASIDE_TIME);
    if (Number(header(reply, 'content-length')) > ASIDE_BYTES) this.#finish('size');
  }

  #finish(cut: Reply['cut']): void {
    const reply = this.#reply;
    if (!reply || this.#ended) return;
    if (cut && this.#aside) {
      this.#end({ ...reply, cut: undefined, unread: true });
      return;
    }
    const chunks = this.#chunks;
    reply.raw = (chunks.length === 1 ? chunks[0] : Buffer.concat(chunks)).subarray(0, this.#limit);
    reply.body = reply.raw;
    if (cut) reply.cut = cut;
    this.#end(reply);
  }

  #end(result: Received | Failure): void {
    if (this.#ended) return;
    this.#ended = true;
    clearTimeout(this.#timer);
    this.#hooks.signal?.removeEventListener('abort', this.#cancel);
    // This does nothing once a whole reply has given its socket back to the pool.
    this.#request?.destroy();
    this.#settle(result);
  }
}
