import { createRequire } from 'node:module';

/** RFC 9110 asks servers to take this much, and few take more. */
const MAX_URL_LENGTH = 8000;
const QUERY_ESCAPES = ` "#'<>`;

let legacy: typeof import('@exodus/bytes/whatwg.js') | undefined;

function loadLegacy(): typeof import('@exodus/bytes/whatwg.js') {
  const require = createRequire(import.meta.url);
  // Loading this adds the multi-byte charsets to the other.
  require('@exodus/bytes/encoding.js');
  return require('@exodus/bytes/whatwg.js');
}

/** Browsers send a query in the charset of the page that holds the link. */
function withLegacyQuery(href: string, charset: string): string {
  const [, before, query, fragment] = /^([^?#]*\?)([^#]*)(.*)$/s.exec(href) ?? [];
  if (!query || !/[\x80-\uffff]/.test(query)) return href;
  const written = (fragment ? query : query.replace(/(?<![\0- ])[\0- ]+$/, '')).replace(/[\t\n\r]/g, '');
  legacy ??= loadLegacy();
  try {
    return before + legacy.percentEncodeAfterEncoding(charset, written, QUERY_ESCAPES) + fragment;
  } catch {
    // A charset that cannot be written, such as UTF-16, means UTF-8.
    return href;
  }
}

/**
 * The http(s) URL that a browser would request for a link, less any credentials. A fragment stays only when it is a
 * script's route (`#/news`, `#!news`).
 */
export function resolveLink(href: string, base?: string, charset?: string): string | undefined {
  if (href.length > 2 * MAX_URL_LENGTH) return undefined;
  const isLegacy = charset && href.includes('?') && !/^utf-?8$/i.test(charset);
  const url = URL.parse(isLegacy ? withLegacyQuery(href, charset) : href, base);
  if (!url || (url.protocol !== 'http:' && url.protocol !== 'https:')) return undefined;
  if (url.username || url.password) {
    url.username = '';
    url.password = '';
  }
  // "example.org." is the same host as "example.org".
  if (url.hostname.endsWith('.')) url.hostname = url.hostname.replace(/(?<!\.)\.+$/, '');
  const whole = url.href;
  const hash = whole.indexOf('#');
  const link = hash < 0 || /^#(\/|!\/?)[^/]/.test(whole.slice(hash)) ? whole : whole.slice(0, hash);
  return link.length > MAX_URL_LENGTH ? undefined : link;
}
