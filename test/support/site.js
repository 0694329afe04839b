import { once } from 'node:events';
import { createServer } from 'node:http';

export const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** A page with a title, paragraphs and links; a link is an href or `[href, anchor]`. */
export function html(title, text = '', links = []) {
  const paragraphs = [text].flat().map((paragraph) => `<p>${escapeHtml(paragraph)}</p>`);
  const items = links.map((link) => {
    const [href, anchor = href] = [link].flat();
    return `<li><a href="${escapeHtml(href)}">${escapeHtml(anchor)}</a></li>`;
  });
  const heading = escapeHtml(title);
  return `<!doctype html><meta charset="utf-8"><title>${heading}</title><h1>${heading}</h1>${paragraphs.join('')}<ul>${items.join('')}</ul>`;
}

/**
 * Serves a site on loopback until the test ends. `pages` maps a path to HTML or to a request handler, or is a function
 * `(path, request, response)` that returns HTML, or `undefined` for a 404, or `null` once it has taken the response over.
 */
export async function serve(t, pages, { host = '127.0.0.1' } = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    requests.push({ path: request.url, at: performance.now(), headers: request.headers, method: request.method });
    const page = typeof pages === 'function' ? await pages(request.url, request, response) : pages[request.url];
    if (typeof page === 'function') page(request, response);
    else if (page === undefined) response.writeHead(404).end();
    else if (page !== null) response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  await once(server.listen(0, host), 'listening');
  t.teardown(() => server.close().closeAllConnections());
  const origin = `http://${host}:${server.address().port}`;
  return {
    origin,
    url: (path = '/') => origin + path,
    requests,
    /** The paths asked for, in order, without robots.txt. */
    paths: () => requests.map(({ path }) => path).filter((path) => path !== '/robots.txt'),
  };
}

/** A request handler that gives a fixed answer. */
export const reply =
  (status, headers = {}, body = '') =>
  (_, response) =>
    response.writeHead(status, headers).end(body);

export const redirect = (location, status = 302, headers = {}) => reply(status, { location, ...headers });
