import { RULES } from '../corpus/wording.js';
import { type Explanation, explain } from '../index.js';
import { counted, print, printJson, section } from './print.js';

function fate({ state, reason = '', detail, depth, page }: Explanation): string {
  const cause = [reason, RULES[reason] ?? detail].filter(Boolean).join(': ');
  switch (state) {
    case 'unknown':
      return 'Never reached: no fetched page links to it.';
    case 'queued':
      return 'Not fetched yet: it is still queued, and the crawl stopped before its turn.';
    case 'dropped':
      return 'Dropped as hopeless: nothing about the link points to the topic. --exhaustive fetches it.';
    case 'too-deep':
      return `Not fetched: ${depth === undefined ? "no path from its site's front page leads to it" : `the shortest path that the crawl found to it has ${depth} links, which is past the depth limit`}.`;
    case 'skipped':
      return `Skipped (${cause}).`;
    case 'failed':
      return `Failed (${cause}).`;
    case 'listed':
      return 'Read as a sitemap.';
    default:
      return page ? `Fetched, and ${verdict(page)}` : 'It redirects in a loop.';
  }
}

function verdict({ relevant, score, lang, duplicateOf, noindex, gone }: NonNullable<Explanation['page']>): string {
  return [
    `${relevant ? 'on' : 'off'} topic: score ${score.toFixed(2)}, language ${lang}.`,
    duplicateOf && `It is a duplicate of ${duplicateOf}.`,
    noindex && 'It is marked noindex, so it is never exported.',
    gone && 'A refresh found it gone.',
  ]
    .filter(Boolean)
    .join(' ');
}

function partRows(parts: Record<string, number> = {}): string[][] {
  return Object.entries(parts)
    .filter(([, value]) => Math.abs(value) >= 0.005)
    .map(([name, value]) => [name, `${value > 0 ? '+' : ''}${value.toFixed(2)}`]);
}

export async function run(folder: string, url: string, { json }: { json?: boolean }): Promise<void> {
  const explanation = await explain(folder, url);
  if (json) return printJson(explanation);
  const { page, link, chain, redirectsTo } = explanation;
  print([
    explanation.url,
    redirectsTo && `Redirects to ${redirectsTo}`,
    page?.title || undefined,
    fate(explanation),
    page?.concepts.length ? `About: ${page.concepts.join(', ')}` : undefined,
    ...section(
      'From a seed',
      chain.map(({ url, title = '' }, at) => [at === 0 ? 'seed' : '→', url, title]),
      100,
    ),
    ...section('Concepts matched', page?.matches.map(({ concept, hits }) => [concept, counted(hits, 'hit')]) ?? []),
    ...section("Parts of the page's score", partRows(page?.parts)),
    ...(link
      ? section('The link to it, by the latest model', [['score', link.score.toFixed(2)], ...partRows(link.parts)])
      : []),
  ]);
}
