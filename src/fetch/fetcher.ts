import { decompress, MAX_BODY } from './decompress.js';
import { Dialer, type Route } from './dial.js';
import { CANCELLED, Exchange, NO_BYTES, type Received } from './exchange.js';
import { failureOf } from './failure.js';
import { headers } from './headers.js';
import { Line } from './line.js';
import { MAX_HEADER_BYTES } from './mend.js';
import type { Failure, FetchHooks, NetworkSettings, Reply, Request } from './reply.js';

/** Node refuses control characters and all above Latin-1. A site's odd cookie must not cost the site's pages. */
function headerValue(value: string): string {
  if (!/[^ -~]/.test(value)) return value;
  const bytes = /[\u0100-\uffff]/.test(value) ? Buffer.from(value).toString('latin1') : value;
  return bytes.replace(/[^\t -~\x80-\xff]/g, ' ');
}

/** Sends GET requests. It follows no redirect, and every way in which a request can fail comes back as a value. */
export class Fetcher {
  readonly #settings: NetworkSettings;
  readonly #dialer: Dialer;
  readonly #line?: Line;
  readonly #headers: Record<string, string>;

  constructor(settings: NetworkSettings) {
    this.#settings = settings;
    this.#dialer = new Dialer(settings);
    if (settings.bandwidth) this.#line = new Line(settings.bandwidth);
    this.#headers = {
      'User-Agent': headerValue(settings.userAgent),
      Accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
      'Accept-Encoding': 'gzip, deflate, br',
    };
  }

  async fetch(request: Request, hooks: FetchHooks = {}): Promise<Reply | Failure> {
    if (hooks.signal?.aborted) return CANCELLED;
    const limit = Math.min(Math.ceil(request.maxBytes ?? this.#settings.maxBytes) || MAX_BODY, MAX_BODY);
    try {
      const route = this.#routeOf(request);
      const reply = await new Promise<Received | Failure>((settle) => {
        new Exchange(route, limit, hooks, settle).start(this.#settings.timeout, this.#line);
      });
      return 'failure' in reply ? reply : await decoded(reply, limit);
    } catch (error) {
      return failureOf(error);
    }
  }

  /** Ends every connection; requests under way fail. */
  close(): void {
    this.#dialer.close();
  }

  #routeOf(request: Request): Route {
    const route = this.#dialer.requestOptions(new URL(request.url), request.trusted);
    Object.assign(route.headers, this.#headers);
    for (const [name, value] of Object.entries(request.headers ?? {})) route.headers[name] = headerValue(value);
    route.insecureHTTPParser = true;
    route.maxHeaderSize = MAX_HEADER_BYTES;
    return route;
  }
}

async function decoded(reply: Received, limit: number): Promise<Reply | Failure> {
  const encoding = headers(reply, 'content-encoding').join();
  if (!encoding || reply.raw.length === 0) return reply;
  const content = await decompress(reply.raw, encoding, limit);
  if (!content && !reply.cut && reply.status < 300) {
    return { failure: 'bad-reply', detail: 'the body cannot be decompressed' };
  }
  // Once the limit is reached, what became of the rest does not matter.
  const cut = content?.cut === 'size' ? 'size' : (reply.cut ?? content?.cut);
  return { ...reply, body: content?.body ?? NO_BYTES, cut };
}
