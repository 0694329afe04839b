import type { Verdict } from '../relevance/strategy.js';
import type { PageRecord } from '../store/pages.js';
import { type Corpus, isKept } from './corpus.js';

/** Judges every committed page by the latest model, and gives the best of those that are kept and still there. */
export async function bestPages(
  corpus: Corpus,
  most: number,
  onVerdict?: (record: PageRecord, verdict: Verdict) => void,
): Promise<PageRecord[]> {
  let best: { record: PageRecord; score: number }[] = [];
  for await (const batch of corpus.store.pages.all()) {
    for (const page of batch) {
      const { record } = page;
      const verdict = corpus.verdictOf(page);
      onVerdict?.(record, verdict);
      if (isKept(record, verdict) && !record.gone) best.push({ record, score: verdict.score });
    }
    best = best.sort((a, b) => b.score - a.score).slice(0, most);
  }
  return best.map(({ record }) => record);
}
