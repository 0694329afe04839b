import type { Page } from '../corpus/corpus.js';
import type { Stop } from '../corpus/progress.js';
import { type Status, statusOf, withdrawStatus } from '../corpus/status.js';
import { OntocrawlError, type Warn, warnOf } from '../errors.js';
import { type Given, parseGiven, parseOptions } from '../settings/declare.js';
import { crawlOptions, resumeOptions } from '../settings/options.js';
import { keyOf } from '../store/database.js';
import { readHost } from '../store/hosts.js';
import { begin, beginAgain, plan } from './begin.js';
import { type Control, Coordinator } from './coordinator.js';
import type { Changes } from './ledger.js';
import type { Parts } from './parts.js';
import type { Seeds } from './seeds.js';

export interface RunOptions {
  /** Ends the crawl cleanly, with `stopped: 'interrupted'`. `resume` carries on from there. */
  signal?: AbortSignal;
  /** Called a few times a second. */
  onProgress?(status: Status): void;
  /** By default, warnings go to `process.emitWarning`. */
  onWarning?: Warn;
}

export type CrawlOptions = Given<typeof crawlOptions> & RunOptions & { out: string };
export type ResumeOptions = Given<typeof resumeOptions> &
  RunOptions & {
    /** The seeds that had a password, with it. Passwords are never stored. */
    logins?: Seeds;
  };

/** How a crawl stands at the end of a run, and what that run did to its pages. */
export interface Summary extends Status {
  stopped: Stop;
  changes: Changes;
}

/** @internal What an observer may read of a run. */
export type Observed = Pick<Parts, 'corpus' | 'frontier' | 'warn'>;

/** A crawl starts when it is iterated or `run`. It yields every page that it fetches, once that is safely stored. */
export class Crawl implements AsyncIterable<Page> {
  /** Set when the crawl has ended. */
  summary: Summary | undefined;
  /** @internal Called before the first fetch. What it returns is called after the last, while the store is open. */
  observer: ((run: Observed) => Promise<() => Promise<void>>) | undefined;
  readonly #begin: () => Promise<Parts>;
  readonly #control: Control;
  #started = false;
  #giveBack: (() => void) | undefined;

  /** @internal */
  constructor(begin: () => Promise<Parts>, control: Control) {
    this.#begin = begin;
    this.#control = control;
  }

  /** Leaving the loop early stops the crawl as an abort does. */
  [Symbol.asyncIterator](): AsyncIterator<Page> {
    return this.#pages(true);
  }

  /** Runs to the end without handing out pages. After iterating, it gives the summary of that run. */
  async run(): Promise<Summary> {
    if (!this.summary) await this.#pages(false).next();
    return this.summary as Summary;
  }

  /** @internal Before leaving the loop: the last page did not reach its reader, so `resume` yields it again. */
  giveBack(): void {
    this.#giveBack?.();
  }

  async *#pages(wanted: boolean): AsyncGenerator<Page, void> {
    if (this.#started) throw new OntocrawlError('bad-input', 'a crawl runs once: use resume() to carry on');
    this.#started = true;
    const parts = await this.#begin();
    const { corpus, ledger } = parts;
    let dismiss: (() => Promise<void>) | undefined;
    try {
      dismiss = await this.observer?.(parts);
      for await (const number of new Coordinator(parts, this.#control).run()) {
        this.#giveBack = () => corpus.progress.undelivered.unshift(number);
        if (wanted) yield corpus.pageOf(corpus.store.pages.get(number));
      }
      const { stopped } = corpus.progress;
      if (corpus.store.pages.size === 0 && !['interrupted', 'max-time', 'hosts-paused'].includes(stopped ?? ''))
        throw noSeed(parts);
    } finally {
      const { stopped } = corpus.progress;
      try {
        await dismiss?.();
        if (stopped) this.summary = { ...statusOf(corpus), stopped, changes: ledger.changes };
        withdrawStatus(corpus.store.folder);
      } finally {
        await corpus.store.close();
      }
    }
  }
}

function noSeed({ corpus: { store } }: Parts): OntocrawlError {
  const { urls, pages, index } = store;
  const end = pages.destination(0, urls);
  const detail = index.get(keyOf('e', end))?.toString() ?? readHost(index, urls.host(end))?.trouble;
  const cause = `${urls.reason(end) ?? 'its host asked us to wait'}${detail ? `, ${detail}` : ''}`;
  const where = end === 0 ? urls.url(0) : `${urls.url(0)} → ${urls.url(end)}`;
  return new OntocrawlError('no-seed', `no seed could be fetched: ${where} (${cause})`);
}

export function crawl(seeds: Seeds, options: CrawlOptions): Crawl {
  const { signal, onProgress, onWarning, ...given } = options ?? {};
  const start = async (): Promise<Parts> =>
    begin(await plan(seeds, parseOptions(crawlOptions, given), warnOf({ onWarning })));
  return new Crawl(start, { signal, onProgress });
}

export function resume(folder: string, options: ResumeOptions = {}): Crawl {
  return again(folder, options, false);
}

export function refresh(folder: string, options: ResumeOptions = {}): Crawl {
  return again(folder, options, true);
}

function again(folder: string, options: ResumeOptions, refresh: boolean): Crawl {
  const { signal, onProgress, onWarning, logins = [], ...given } = options;
  const start = async (): Promise<Parts> =>
    beginAgain({ folder, given: parseGiven(resumeOptions, given), logins, refresh, warn: warnOf({ onWarning }) });
  return new Crawl(start, { signal, onProgress });
}
