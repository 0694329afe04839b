import { crawled, pathOf } from './crawl.js';
import { html, serve } from './site.js';

/**
 * Serves `{ path: [title, text, ...links] }`, crawls it from `/` one page at a time, and tells what happened. A link is
 * a path, named by its page's title, or `[path, anchor]`.
 */
export async function crawlSite(t, pages, options) {
  const site = await serve(t, (path) => {
    const [title, text, ...links] = pages[decodeURIComponent(path)] ?? [];
    const named = links.map((link) => (Array.isArray(link) ? link : [link, pages[link]?.[0] ?? link]));
    return title && html(title, text, named);
  });
  const result = await crawled(t, site.url(), { threads: 1, ...options });
  const kept = result.pages.filter(({ relevant }) => relevant).map(({ url }) => decodeURIComponent(pathOf(url)));
  return { ...result, site, order: site.paths().map(decodeURIComponent), kept: kept.sort() };
}

export const under = (paths, ...prefixes) =>
  paths.filter((path) => prefixes.some((prefix) => path.startsWith(prefix))).sort();
