import { builtInStrategy } from '../relevance/strategies.js';
import type { Verdict } from '../relevance/strategy.js';
import { isBuiltIn } from '../settings/options.js';
import { keyOf } from '../store/database.js';
import { readHost } from '../store/hosts.js';
import type { StoredPage } from '../store/pages.js';
import { type State, UNREACHED } from '../store/urls.js';
import { rounded } from '../text/figures.js';
import { identify, rootOf } from '../url/identity.js';
import { resolveLink } from '../url/resolve.js';
import { parseSeed } from '../url/seeds.js';
import { Corpus } from './corpus.js';
import { Cursor } from './link.js';

export interface PageExplanation extends Verdict {
  title: string;
  lang: string;
  duplicateOf?: string;
  noindex?: boolean;
  gone?: boolean;
  /** The ontology's concepts whose terms the page holds. */
  matches: { concept: string; hits: number }[];
  /** What its score is made of. */
  parts: Record<string, number>;
}

export interface Explanation {
  url: string;
  /** `unknown`: no fetched page links to it. `dropped`: the strategy found it hopeless. */
  state: State | 'unknown';
  /** The rule that kept it out, or the way it failed. */
  reason?: string;
  detail?: string;
  depth?: number;
  /** The links that lead to it, from a seed to the URL itself. */
  chain: { url: string; title?: string }[];
  /** Where its redirects end. `page` is then about that page. */
  redirectsTo?: string;
  /** What the strategy makes of the link to it, by the latest model. */
  link?: { score: number; parts: Record<string, number> };
  page?: PageExplanation;
}

export async function explain(folder: string, given: string): Promise<Explanation> {
  const seed = parseSeed(given);
  const url = resolveLink(seed, seed) ?? seed;
  return Corpus.read(folder, async (corpus) => {
    const { urls, pages, index } = corpus.store;
    let id = await urls.fingerprints.scan(...identify(url).fingerprint);
    if (id < 0 && corpus.settings.rootsOnly) id = await urls.fingerprints.scan(...rootOf(url).fingerprint);
    if (id < 0) return { url, state: 'unknown', chain: [] };
    const end = pages.destination(id);
    const reason = urls.reason(end);
    const hostTrouble = reason?.startsWith('host-') ? readHost(index, urls.host(end))?.trouble : undefined;
    return {
      url: urls.url(id),
      state: urls.state(end),
      reason,
      detail: hostTrouble ?? (urls.state(end) === 'failed' ? index.get(keyOf('e', end))?.toString() : undefined),
      depth: urls.depth(id) < UNREACHED ? urls.depth(id) : undefined,
      chain: chainTo(corpus, id),
      redirectsTo: end === id ? undefined : urls.url(end),
      link: explainLink(corpus, id),
      page: urls.page(end) < 0 ? undefined : explainPage(corpus, pages.get(urls.page(end))),
    };
  });
}

function chainTo({ store: { urls, pages } }: Corpus, id: number): Explanation['chain'] {
  const ids = new Set<number>();
  for (let at = id; at >= 0 && !ids.has(at); at = urls.parent(at)) ids.add(at);
  return [...ids].reverse().map((at) => ({
    url: urls.url(at),
    title: urls.page(at) < 0 ? undefined : pages.get(urls.page(at)).record.title,
  }));
}

function explainLink(corpus: Corpus, id: number): Explanation['link'] {
  const { urls } = corpus.store;
  const name = corpus.settings.strategy;
  if (urls.parent(id) < 0 || urls.state(id) === 'skipped' || name === 'plain') return undefined;
  // A user's own strategy is not run just to read a crawl, so its last score has to do.
  if (!isBuiltIn(name)) return { score: rounded(Math.min(1, urls.priority(id))), parts: {} };
  const strategy = builtInStrategy(name, corpus.strategyContext, corpus.judge);
  const link = new Cursor(corpus.store, id);
  return { score: rounded(strategy.score(link)), parts: roundedParts(strategy.explain?.(link) ?? {}) };
}

export function explainPage(corpus: Corpus, page: StoredPage): PageExplanation {
  const { title, lang, duplicateOf, noindex, gone, judged } = page.record;
  const { parts, matches } = corpus.judge.explain(page.reading, corpus.contextOf(page.record));
  const verdict = corpus.verdictOf(page);
  return {
    ...verdict,
    score: rounded(verdict.score),
    title,
    lang,
    duplicateOf: duplicateOf === undefined ? undefined : corpus.store.pages.get(duplicateOf).record.url,
    noindex,
    gone,
    matches,
    parts: roundedParts(judged === undefined ? parts : { 'your judge': judged }),
  };
}

function roundedParts(parts: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(parts).map(([name, value]) => [name, rounded(value)]));
}
