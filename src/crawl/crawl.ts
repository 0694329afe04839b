import type { Page } from '../corpus/corpus.js';
import type { Status } from '../corpus/status.js';
import { OntocrawlError, type Warn, warnOf } from '../errors.js';
import { type Given, parseGiven, parseOptions } from '../settings/declare.js';
import { crawlOptions, resumeOptions } from '../settings/options.js';
import { warmUp } from '../visit/threads.js';
import type { Control } from './coordinator.js';
import type { Parts } from './parts.js';
import type { Reader, Summary } from './run.js';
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

/** A crawl starts when it is iterated or `run`. It yields every page that it fetches, once that is safely stored. */
export class Crawl implements AsyncIterable<Page> {
  /** Set when the crawl has ended. */
  summary: Summary | undefined;
  /** @internal */
  observer: Reader['observer'];
  /** @internal */
  giveBack: Reader['giveBack'];
  readonly #begin: () => Promise<Parts>;
  readonly #control: Control;
  #started = false;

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

  async *#pages(wanted: boolean): AsyncGenerator<Page, void> {
    if (this.#started) throw new OntocrawlError('bad-input', 'a crawl runs once: use resume() to carry on');
    this.#started = true;
    const [parts, { run }] = await Promise.all([this.#begin(), import('./run.js')]);
    yield* run(parts, this.#control, this, wanted);
  }
}

export function crawl(seeds: Seeds, options: CrawlOptions): Crawl {
  const { signal, onProgress, onWarning, ...given } = options ?? {};
  const start = async (): Promise<Parts> => {
    const parsed = parseOptions(crawlOptions, given);
    if (!parsed.redis) warmUp({ topical: parsed.ontology !== undefined || parsed.topic.length > 0 });
    const { begin, plan } = await import('./begin.js');
    return begin(await plan(seeds, parsed, warnOf({ onWarning })));
  };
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
  const start = async (): Promise<Parts> => {
    const parsed = parseGiven(resumeOptions, given);
    if (!parsed.redis) warmUp({ topical: false });
    const { beginAgain } = await import('./begin.js');
    return beginAgain({ folder, given: parsed, logins, refresh, warn: warnOf({ onWarning }) });
  };
  return new Crawl(start, { signal, onProgress });
}
