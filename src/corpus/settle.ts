import { bestPages } from './best.js';
import { type Corpus, count } from './corpus.js';
import { type BrokenLink, emptyTally, type Findings } from './progress.js';

const MOST_REFINED = 3000;
const BEST_PAGES = 24;
const LEARNED_WORDS = 15;
const MOST_BROKEN = 1000;
const MOST_HOLDERS = 10;

/** Judges every committed page by the latest model, the early ones too, and notes what `status` cannot work out at once. */
export async function settle(corpus: Corpus): Promise<void> {
  const { judge, store } = corpus;
  if (corpus.focus.topic) {
    const size = Math.min(MOST_REFINED, store.pages.size);
    const sample = Array.from({ length: size }, (_, at) => store.pages.get(Math.floor((at * store.pages.size) / size)));
    judge.refine(sample.map(({ record, reading }) => ({ page: reading, context: corpus.contextOf(record) })));
  }
  const tally = emptyTally();
  const best = await bestPages(corpus, corpus.focus.topic ? BEST_PAGES : 0, (record, verdict) =>
    count(tally, record, verdict),
  );
  corpus.progress.tally = tally;
  const texts = best.map((record) => ({ text: store.pages.content(record).text, lang: record.lang }));
  const findings: Findings = {
    learnedWords: texts.length > 0 ? await judge.learnedWords(texts, LEARNED_WORDS) : [],
    brokenLinks: await brokenLinks(corpus),
  };
  store.index.putJson('!findings', findings);
}

/** Reasons for which the fault lies with us or with the file, and not with the link. */
const NOT_BROKEN = new Set(['content-type', 'unreadable', 'worker', 'proxy', 'host-proxy']);

async function brokenLinks({ store: { urls, pages } }: Corpus): Promise<BrokenLink[]> {
  const isBroken = (state: string, reason = ''): boolean =>
    (state === 'failed' || /^(host|http)-/.test(reason)) && !NOT_BROKEN.has(reason);
  if (!urls.counts.reasons.some(({ state, reason, count }) => count > 0 && isBroken(state, reason))) return [];
  const broken = new Map<number, BrokenLink>();
  for (let id = 0; id < urls.size && broken.size < MOST_BROKEN; id++) {
    // A link that redirects to a broken page is broken too.
    const end = pages.destination(id);
    const reason = urls.reason(end) ?? '';
    if (isBroken(urls.state(end), reason)) broken.set(id, { url: urls.url(id), reason, on: [] });
  }
  for await (const batch of pages.allLinks()) {
    for (const { from: holder, ids } of batch) {
      if (urls.state(holder) === 'redirected') continue;
      for (const id of ids) {
        const link = broken.get(id);
        if (link && link.on.length < MOST_HOLDERS) link.on.push(urls.url(holder));
      }
    }
  }
  return [...broken].filter(([id, { on }]) => on.length > 0 || urls.parent(id) < 0).map(([, link]) => link);
}
