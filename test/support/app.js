import { prose } from './crawl.js';

/** The text that `show()` writes, which stands nowhere in the page's source. */
export const built = (number) => prose(number).toUpperCase();

/** An empty shell whose script can call `show(...hrefs)` to build a page. */
export function app(number, script = 'show()', markup = '') {
  return `<!doctype html><meta charset="utf-8"><title>App ${number}</title><div id="app"></div>${markup}<script>
    const text = '${prose(number)}'.toUpperCase();
    function show(...hrefs) {
      document.getElementById('app').innerHTML = '<p>' + text + '</p>' + hrefs.map((href) => href.link(href)).join(' ');
    }
    ${script}
  </script>`;
}

export const script = (code, headers) => (_, response) =>
  response.writeHead(200, { 'content-type': 'text/javascript', ...headers }).end(code);
