import { escapeUTF8 } from 'entities';

/** Fetches a page's content and shows it, as a single-page application would. */
const BUILDER = `fetch('/content' + location.pathname).then((reply) => reply.text()).then((html) => {
  document.getElementById('app').innerHTML = html;
});`;

/**
 * Turns a file of `fixtures` into HTML by path. The file opens with `lang:`, `menu:` and `footer:` lines. Each page
 * then starts with `# /path Title`, or `#! /path Title` if a script builds it, and has a paragraph or a `- ` list item
 * on each line. A link is `[anchor](/path)`, or `[anchor](site:/path)` to one of `origins`.
 */
export function buildSite(source: string, origins: Map<string, string>): Map<string, string> {
  const [head, ...sections] = source.split(/^#/m);
  const setting = (name: string): string => new RegExp(`^${name}: (.*)`, 'm').exec(head)?.[1] ?? '';
  const inline = (text: string): string =>
    escapeUTF8(text).replace(
      /\[(.+?)\]\((?:(\w+):)?(.+?)\)/g,
      (_, anchor, site, path) => `<a href="${origins.get(site) ?? ''}${path}">${anchor}</a>`,
    );
  const block = (line: string): string =>
    line.startsWith('- ') ? `<li>${inline(line.slice(2))}</li>` : `<p>${inline(line)}</p>`;

  const pages = new Map<string, string>();
  for (const section of sections) {
    const [heading, ...lines] = section.split(/[\r\n]+/).filter(Boolean);
    const [mark, path, ...words] = heading.split(' ');
    const title = inline(words.join(' '));
    const blocks = lines.map(block).join('');
    const body = `<nav>${inline(setting('menu'))}</nav>
<main><h1>${title}</h1>${blocks.replace(/<li>.*<\/li>/, '<ul>$&</ul>')}</main>
<footer>${inline(setting('footer'))}</footer>`;
    const top = `<!doctype html><html lang="${setting('lang')}"><meta charset="utf-8"><title>${title}</title><body>`;
    const scripted = mark === '!';
    if (scripted) pages.set(`/content${path}`, body);
    pages.set(path, top + (scripted ? `<div id="app"></div><script>${BUILDER}</script>` : body));
  }
  return pages;
}
