import { resolveLink } from '../url/resolve.js';
import type { Reply } from './reply.js';

type Head = Pick<Reply, 'headers'>;

const REDIRECTS = new Set([300, 301, 302, 303, 307, 308]);

/** Every value of a header, in order. Each character stands for one byte. */
export function headers(reply: Head, name: string): string[] {
  const wanted = name.toLowerCase();
  const values: string[] = [];
  for (let i = 0; i < reply.headers.length; i += 2) {
    const given = reply.headers[i];
    if (given.length === wanted.length && given.toLowerCase() === wanted) values.push(reply.headers[i + 1]);
  }
  return values;
}

/** The first value of a header. */
export function header(reply: Head, name: string): string | undefined {
  return headers(reply, name)[0];
}

/** Such as `text/html`; '' when none is named. As in a browser, the last valid Content-Type counts. */
export function mediaTypeOf(reply: Head): string {
  const types = headers(reply, 'content-type').map((value) => /^[\s"']*([\w.+-]+\/[\w.+-]+)/.exec(value)?.[1]);
  return types.findLast(Boolean)?.toLowerCase() ?? '';
}

/** HTTP dates are in GMT, also in the old form that does not say so. `Date.parse` alone would take "-1" for a date. */
function httpDate(value = ''): number {
  if (!/\d:\d\d/.test(value)) return Number.NaN;
  return Date.parse(/:\d\d \d{4}$/.test(value) ? `${value} GMT` : value);
}

/** The milliseconds that `Retry-After` asks for. */
export function retryAfter(reply: Head, now: number): number | undefined {
  const value = header(reply, 'retry-after')?.trim() ?? '';
  if (/^\d+(\.\d+)?$/.test(value)) return Math.min(Math.ceil(Number(value) * 1000), Number.MAX_SAFE_INTEGER);
  const until = httpDate(value);
  // The date is by the server's clock, which may be far from ours.
  return Number.isNaN(until) ? undefined : Math.max(0, until - (httpDate(header(reply, 'date')) || now));
}

/** Where a redirect leads. Raw bytes in `Location` go back to the server as they came, whatever their charset. */
export function redirectTarget(reply: Head & Pick<Reply, 'status'>, url: string): string | undefined {
  const location = REDIRECTS.has(reply.status) ? header(reply, 'location') : undefined;
  if (!location) return undefined;
  const escaped = location.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
  // A target with no fragment inherits the request's, which may be a route.
  const route = url.includes('#') && !escaped.includes('#') ? url.slice(url.indexOf('#')) : '';
  return resolveLink(escaped + route, url);
}
