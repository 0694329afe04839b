import { exportGraph } from 'ontocrawl';
import { collect, crawled } from './crawl.js';
import { serveProxy } from './proxy.js';
import { serve } from './site.js';

/**
 * Serves made-up hosts through a proxy. `pages` maps `host/path` to what `serve` takes, and may be changed later.
 * Hosts with no page are dead. `onRequest` hears of each page that is asked for.
 */
export async function serveWeb(t, pages, onRequest) {
  const asked = [];
  const site = await serve(t, (path, { headers }) => {
    if (path !== '/robots.txt') {
      asked.push(headers.host + path);
      onRequest?.();
    }
    return pages[headers.host + path];
  });
  const hosts = {};
  const connect = () => {
    for (const page of Object.keys(pages)) hosts[new URL(`http://${page}`).hostname] = site.origin;
  };
  connect();
  const proxy = await serveProxy(t, { hosts });
  const options = { proxy: proxy.url, delay: 0 };
  return {
    asked,
    /** Brings hosts to life that have been given pages since. */
    connect,
    flags: ['--proxy', proxy.url, '--delay', 0, '--render', 'never'],
    crawl: (seeds, more) => crawled(t, seeds, { ...options, ...more }),
  };
}

export const moved = (location) => (_, response) => response.writeHead(301, { location }).end();

export const answer = (status, type, body) => (_, response) =>
  response.writeHead(status, { 'content-type': type }).end(body);

export async function exported(folder, format, level) {
  return (await collect(exportGraph(folder, { format, level, onWarning() {} }))).join('');
}

/** The `nodes` export as a list of URLs by key, and the `edges` export as sorted `host>host` pairs. */
export async function listsOf(folder, level) {
  const rows = async (format) =>
    (await exported(folder, format, level)).split('\n').flatMap((line) => (line ? [line.split(' ')] : []));
  const urls = [];
  for (const [key, url] of await rows('nodes')) urls[key] = url;
  const edges = (await rows('edges')).map((keys) => keys.map((key) => new URL(urls[key]).host).join('>'));
  return { urls, edges: edges.sort() };
}
