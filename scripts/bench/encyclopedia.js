// Builds a site from Wikispeedia (West and Leskovec 2012; West, Pineau and Precup 2009): its text and links, in new markup.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { remove, scratch } from './measure.js';

export const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

export function page(title, body) {
  const head = `<meta charset="utf-8"><title>${escaped(title)}</title>`;
  return `<!DOCTYPE html>\n<html lang="en"><head>${head}</head>\n<body><h1>${escaped(title)}</h1>\n${body}\n</body></html>\n`;
}

export const linkList = (links) =>
  `<ul>\n${links.map(([href, text]) => `<li><a href="${href}">${escaped(text)}</a></li>\n`).join('')}</ul>`;

export function rows(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line && line[0] !== '#').map((line) => line.split('\t'));
}

const titleOf = (name) => decodeURIComponent(name).replaceAll('_', ' ');
const hrefOf = (name) =>
  `/wiki/${encodeURIComponent(decodeURIComponent(name)).replaceAll('%2C', ',').replaceAll("'", '%27')}`;

/** The banner that names the article's subjects is left out, and each link sits on the first mention of its title. */
function article(name, source, targets) {
  const text = source
    .replace(/^.*?Related subjects:.*?\n\s*\n/s, '')
    .replace(/Retrieved from(?!.*Retrieved from).*/s, '');
  const blocks = text.split('\n\n').filter((block) => block.trim());
  let body = blocks
    .map((block) => {
      const tag = !block.startsWith(' ') && block.length < 80 ? 'h2' : 'p';
      return `<${tag}>${escaped(block.trim().replace(/\s+/g, ' '))}</${tag}>`;
    })
    .join('\n');
  const [spans, unplaced] = [[], []];
  for (const target of targets.toSorted((a, b) => b.length - a.length)) {
    const mention = titleOf(target).replace(/ \(.*\)$|, .*$/, '');
    const pattern = new RegExp(`(?<![\\w<&/À-ž])${mention.replace(/[^\w\s]/g, '\\$&')}[\\wÀ-ž]{0,3}(?![\\wÀ-ž])`, 'gi');
    const places = [...body.matchAll(pattern)].map(({ index, 0: words }) => [index, index + words.length]);
    const free = places.find(([start, end]) => spans.every(([from, to]) => end <= from || start >= to));
    if (free) spans.push([...free, hrefOf(target)]);
    else unplaced.push([hrefOf(target), titleOf(target)]);
  }
  for (const [start, end, href] of spans.sort((a, b) => b[0] - a[0])) {
    body = `${body.slice(0, start)}<a href="${href}">${body.slice(start, end)}</a>${body.slice(end)}`;
  }
  return page(titleOf(name), unplaced.length > 0 ? `${body}\n<h2>See also</h2>\n${linkList(unplaced.sort())}` : body);
}

/** `source` is a folder with links.tsv, categories.tsv and the articles as text, loose or in tar archives. */
export function buildEncyclopedia(source, root, categories) {
  const unpacked = scratch();
  const filesIn = (folder) => readdirSync(folder, { recursive: true }).map((file) => join(folder, file));
  for (const archive of filesIn(source).filter((file) => /\.tar\.\w+$/.test(file)))
    execFileSync('tar', ['-xf', archive, '-C', unpacked]);
  const files = [...filesIn(source), ...filesIn(unpacked)];
  const named = (name) => {
    const file = files.find((path) => basename(path) === name);
    if (!file) throw new Error(`${source} holds no ${name}`);
    return file;
  };
  const articles = files.filter((file) => file.endsWith('.txt') && dirname(file).endsWith('articles'));
  const links = new Map(articles.map((file) => [basename(file, '.txt'), []]));
  for (const [from, to] of rows(named('links.tsv'))) if (links.has(to)) links.get(from)?.push(to);
  for (const file of articles) {
    const name = basename(file, '.txt');
    const target = join(root, 'wiki', `${decodeURIComponent(name)}.html`);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, article(name, readFileSync(file, 'utf8'), links.get(name)));
  }
  copyFileSync(named('categories.tsv'), categories);
  remove(unpacked);
}
