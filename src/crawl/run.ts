import type { Page } from '../corpus/corpus.js';
import type { Stop } from '../corpus/progress.js';
import { type Status, statusOf, withdrawStatus } from '../corpus/status.js';
import { OntocrawlError } from '../errors.js';
import { keyOf } from '../store/database.js';
import { readHost } from '../store/hosts.js';
import { type Control, Coordinator } from './coordinator.js';
import type { Changes } from './ledger.js';
import type { Parts } from './parts.js';

/** How a crawl stands at the end of a run, and what that run did to its pages. */
export interface Summary extends Status {
  stopped: Stop;
  changes: Changes;
}

/** @internal What an observer may read of a run. */
export type Observed = Pick<Parts, 'corpus' | 'frontier' | 'warn'>;

/** @internal What a run and the program that reads it tell each other. */
export interface Reader {
  summary?: Summary;
  /** Called before the first fetch. What it returns is called after the last, while the store is open. */
  observer?(run: Observed): Promise<() => Promise<void>>;
  /** Before leaving the loop: the last page did not reach its reader, so `resume` yields it again. */
  giveBack?(): void;
}

/** @internal Runs a crawl that has begun, and closes its store. Pages are yielded only if they are `wanted`. */
export async function* run(
  parts: Parts,
  control: Control,
  reader: Reader,
  wanted: boolean,
): AsyncGenerator<Page, void> {
  const { corpus, ledger } = parts;
  let dismiss: (() => Promise<void>) | undefined;
  try {
    dismiss = await reader.observer?.(parts);
    for await (const number of new Coordinator(parts, control).run()) {
      reader.giveBack = () => corpus.progress.undelivered.unshift(number);
      if (wanted) yield corpus.pageOf(corpus.store.pages.get(number));
    }
    const { stopped } = corpus.progress;
    if (corpus.store.pages.size === 0 && !['interrupted', 'max-time', 'hosts-paused'].includes(stopped ?? ''))
      throw noSeed(parts);
  } finally {
    const { stopped } = corpus.progress;
    try {
      await dismiss?.();
      if (stopped) reader.summary = { ...statusOf(corpus), stopped, changes: ledger.changes };
      withdrawStatus(corpus.store.folder);
    } finally {
      await corpus.store.close();
    }
  }
}

function noSeed({ corpus: { store } }: Parts): OntocrawlError {
  const { urls, pages, index } = store;
  const end = pages.destination(0);
  const detail = index.get(keyOf('e', end))?.toString() ?? readHost(index, urls.host(end))?.trouble;
  const cause = `${urls.reason(end) ?? 'its host asked us to wait'}${detail ? `, ${detail}` : ''}`;
  const where = end === 0 ? urls.url(0) : `${urls.url(0)} → ${urls.url(end)}`;
  return new OntocrawlError('no-seed', `no seed could be fetched: ${where} (${cause})`);
}
