import { parse as parseHost } from 'tldts';
import { badInput } from '../errors.js';
import { isUndecoded, SAVE_AS_UTF8 } from '../text/decode.js';

const WRAPPING = /^[\s"'`“”„‘’«»<]+/;
const CLOSERS = /[\s"'`“”„‘’«»>]/;
const PRIVATE_NAME = /(^localhost|\.(localhost|local|localdomain|internal|lan|home|corp|test))$/;

/** Without the spaces, quotes and invisible marks that copying leaves around a URL. */
export function unwrap(text: string): string {
  const visible = text.replace(/[\u00AD\u200B\u200E\u200F\u202A-\u202E\u2060\uFEFF]/g, '').trim();
  const bare = visible.replace(WRAPPING, '');
  // A URL may end in an apostrophe of its own, so that one goes only if something opened it.
  if (bare === visible && bare.endsWith("'")) return bare;
  let end = bare.length;
  while (end > 0 && CLOSERS.test(bare[end - 1])) end--;
  return bare.slice(0, end);
}

/** With no scheme to vouch for it, a host must look like one: "notes.txt" and "3.14" do not. */
function withScheme(text: string): URL | undefined {
  const url = URL.parse(`http://${text}`);
  if (!url || (url.username && !url.password)) return undefined;
  const authority = text.split(/[/?#]/, 1)[0];
  const { isIp, isIcann, domain } = parseHost(url.hostname, { extractHostname: true });
  if (isIp) return authority.includes('[') || authority.includes(url.hostname) ? url : undefined;
  const port = /:(\d+)$/.exec(authority)?.[1];
  if (port === '443') return URL.parse(`https://${text}`) ?? undefined;
  if (port || PRIVATE_NAME.test(url.hostname)) return url;
  if (!domain || !(isIcann || domain.endsWith('.example'))) return undefined;
  url.protocol = 'https:';
  return url;
}

/** The absolute http(s) URL that a user means by some text, if any. */
export function seedUrl(text: string): string | undefined {
  const bare = unwrap(text);
  if (isUndecoded(bare) || /[\t\n]|[\s,;|]https?:\/\//i.test(bare.split('?', 1)[0])) return undefined;
  const url = /^https?:/i.test(bare)
    ? URL.parse(bare)
    : /^[^/?#]*:\/|^mailto:/.test(bare)
      ? null
      : withScheme(bare.replace(/^\/\//, ''));
  // The URL standard lets much into a host that DNS does not, and "http://http://…" is a slip of pasting.
  return url && /^(\[.*\]|[\w-]+(\.[\w-]+)*\.?)$/.test(url.hostname) && !/^https?$/.test(url.hostname)
    ? url.href
    : undefined;
}

/** Why some text is no seed, with any password in it hidden. */
export function whyNoSeed(text: string): string {
  const bare = unwrap(text);
  const hidden = bare.slice(0, bare.lastIndexOf('@') + 1).replace(/^(\w+:\/\/)?.*:.*@$/s, '$1…@');
  const shown = `"${(hidden + bare.slice(bare.lastIndexOf('@') + 1)).replace(/\p{Cc}/gu, ' ').slice(0, 100)}"`;
  if (isUndecoded(bare)) return `${shown} ${SAVE_AS_UTF8}`;
  if (/^[–—−]-?[a-z]/.test(bare)) return `${shown} is not a URL. A flag starts with two plain hyphens: --.`;
  if (/^(?!https?:)[a-z]+:\/\//i.test(bare)) return `${shown} is not an http or https URL.`;
  return `${shown} is not a URL. A seed looks like https://example.org/ or example.org.`;
}

/**
 * A seed as the user typed it, made an absolute URL. A bare host gets https, unless it is an address, a private name
 * or has a port of its own.
 */
export function parseSeed(text: string): string {
  const url = seedUrl(text);
  if (url === undefined) throw badInput(`The seed ${whyNoSeed(text)}`);
  return url;
}
