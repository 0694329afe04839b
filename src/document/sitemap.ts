import { constants, gunzipSync } from 'node:zlib';
import { decode } from './charset.js';
import type { Source } from './document.js';
import { isGzip } from './media-type.js';
import { walkXml, type XmlElement } from './xml.js';

export interface Sitemap {
  pages: string[];
  sitemaps: string[];
}

// The limits of the sitemap protocol.
const MOST_URLS = 50_000;
const MOST_BYTES = 50 * 1024 * 1024;
const MOST_WRAPPINGS = 3;

/** Unpacks a file by what it holds, whatever its name says. What is left of a cut archive is kept. */
export function unpack(source: Source): Source {
  let { body } = source;
  for (let wrappings = 0; wrappings < MOST_WRAPPINGS && isGzip(body); wrappings++) {
    try {
      body = gunzipSync(body, { maxOutputLength: MOST_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
    } catch (cause) {
      throw new Error(cause instanceof RangeError ? 'unpacks to more than 50 MB' : 'damaged gzip data', { cause });
    }
  }
  return { ...source, body: body.subarray(0, MOST_BYTES) };
}

/** The page that this element of an RSS item or an Atom entry points to, or ''. */
export function entryLink({ name, parent, attributes, text }: XmlElement): string {
  if (parent?.name !== 'item' && parent?.name !== 'entry') return '';
  if (name === 'guid') return /^\s*https?:/.test(text) ? text.trim() : '';
  if (name !== 'link' || (attributes.get('rel') ?? 'alternate') !== 'alternate') return '';
  return (attributes.get('href') ?? text).trim();
}

/** Lists the URLs of a sitemap, a sitemap index, a text list or a feed, as written. */
export function readSitemap(source: Source): Sitemap {
  const text = decode(unpack(source), 'xml').text.trimStart();
  const pages = new Set<string>();
  const sitemaps = new Set<string>();
  const add = (urls: Set<string>, url: string): void => {
    if (url !== '' && pages.size + sitemaps.size < MOST_URLS) urls.add(url);
  };
  if (/^[^<]{0,1000}</.test(text) && !/^https?:/i.test(text)) {
    // An item's guid stands in for its link if it has none.
    let guid = '';
    let linked: XmlElement | undefined;
    walkXml(text, new Set(['loc', 'link', 'guid']), (element) => {
      const { name, parent, attributes } = element;
      // Some files leave the <loc> out.
      const holder =
        name === 'loc' ? parent?.name : /^\s*https?:/.test(element.text) && parent?.parent === undefined && name;
      if (holder === 'sitemap') add(sitemaps, element.text.trim());
      else if (holder === 'url' || holder === 'urlset') add(pages, element.text.trim());
      else if (parent?.name === 'url' && attributes.has('hreflang')) add(pages, attributes.get('href')?.trim() ?? '');
      else if (name === 'guid') guid = entryLink(element);
      else if (name === 'item') {
        if (element !== linked) add(pages, guid);
        guid = '';
      } else if (entryLink(element) !== '') {
        add(pages, entryLink(element));
        linked = parent;
      }
    });
  } else {
    for (const [line] of text.matchAll(/\S.*/g)) if (/^https?:\/\//i.test(line)) add(pages, line.trim());
  }
  return { pages: [...pages], sitemaps: [...sitemaps] };
}
