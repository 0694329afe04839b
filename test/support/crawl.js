import { crawl, pages } from 'ontocrawl';
import { scratch } from './command.js';
import { html } from './site.js';

export async function collect(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

/** Crawls into a new folder, without a browser unless asked, and gives the summary and every stored page. */
export async function crawled(t, seeds, options = {}) {
  const out = scratch(t);
  const summary = await crawl(seeds, { out, render: 'never', ...options }).run();
  return { out, summary, pages: await collect(pages(out, { all: true })) };
}

export const pathOf = (url) => url.replace(/^https?:\/\/[^/]+/, '');
export const pathsOf = (list) => list.map(({ url }) => pathOf(url)).sort();

/** A seeded source of numbers from 0 to 1. */
export function random(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Made-up words that no other number's text shares. */
export function prose(number, words = 40) {
  const next = random(number * 7919 + 1);
  const letter = () => String.fromCharCode(97 + Math.floor(next() * 26));
  return `${Array.from({ length: words }, () => Array.from({ length: 6 }, letter).join('')).join(' ')}.`;
}

/** A site whose page `/n` links to the pages in `links[n]`. */
export function graphSite(links) {
  return (path) => {
    const number = Number(/^\/(\d+)$/.exec(path)?.[1]);
    const hrefs = links[number]?.map((to) => `/${to}`);
    return hrefs && html(`Page ${number}`, prose(number), hrefs);
  };
}

/** A binary tree of pages, with a few links across. */
export function tree(size) {
  return Array.from({ length: size }, (_, n) => [2 * n + 1, 2 * n + 2, (n * 7) % (n + 1)].filter((to) => to < size));
}
