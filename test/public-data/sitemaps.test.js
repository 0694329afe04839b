import { existsSync, readFileSync } from 'node:fs';
import test from 'ava';
import { readSitemap } from '../../dist/document/sitemap.js';
import { sourceOf } from '../support/documents.js';

const folder = new URL('../../../shared/data/sitemaps/', import.meta.url);

/** How many pages and sitemaps each file lists. */
const COUNTS = {
  'atom.xml': [2, 0],
  'feed.rss': [4, 0],
  'sitemap-with-bom.txt': [2, 0],
  'sitemap.badns.xml': [2, 0],
  'sitemap.index.xml': [0, 15],
  'sitemap.ns.xml': [2, 0],
  'sitemap.txt': [2, 0],
  'sitemap.txt.gz': [5, 0],
  'xmlRss_pubDate.xml': [7, 0],
  'xmlSitemap.gz': [5, 0],
  'extension/hebdenbridgetimes-articles-sitemap.xml': [74, 0],
  'extension/pagemaps-sitemap.xml': [2, 0],
  'extension/shinpaideshou-news-sitemap.xml': [3, 0],
  'extension/sitemap-images.xml': [1, 0],
  'extension/sitemap-links.xml': [3, 0],
  'extension/sitemap-mobile.xml': [3, 0],
  'extension/sitemap-news.xml': [2, 0],
  'extension/sitemap-videos-tvshow.xml': [1, 0],
  'extension/sitemap-videos.xml': [3, 0],
};

(existsSync(folder) ? test : test.skip)("finds every URL in crawler-commons' sitemaps", (t) => {
  for (const [name, counts] of Object.entries(COUNTS)) {
    const { pages, sitemaps } = readSitemap(sourceOf(readFileSync(new URL(name, folder))));
    t.deepEqual([pages.length, sitemaps.length], counts, name);
    for (const url of [...pages, ...sitemaps]) t.regex(url, /^https?:\/\/\S+$/);
  }
});
