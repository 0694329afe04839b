import { availableParallelism } from 'node:os';
import type { EventLoopUtilization } from 'node:perf_hooks';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../errors.js';
import type { RenderJob, RenderResult } from '../render/job.js';
import type { Plugin } from '../settings/plugin.js';
import { failed, type Lease, type Outcome, type Visitors, type VisitSettings } from './lease.js';
import { batching, type FromThread, type Preparation, type ThreadData, type ToThread } from './messages.js';

/** A new thread costs over a second of CPU to compile its code. One starts only if a thread is this busy while this much of a core lies idle. */
const [BUSY, IDLE_CORE] = [0.85, 0.7];
const LOOK_INTERVAL = 300;
const MOST_THREADS = 8;

interface Thread {
  worker: Worker;
  /** Resolves once it has loaded its code, or has ended. */
  loaded: Promise<unknown>;
  send(message: ToThread): void;
  visits: Map<number, { resolve(outcome: Outcome): void; onSent?(): void }>;
}

/** What stays on this machine: it names code to run and files to write. */
export interface LocalSettings {
  plugins: (string | Plugin)[];
  /** A folder in which replies are kept and looked up. */
  cache?: string;
}

let spare: Worker | undefined;

function newWorker(workerData?: Preparation): Worker {
  // The program's own flags, such as `--input-type`, may not suit a thread.
  return new Worker(new URL('./thread.js', import.meta.url), { workerData, execArgv: [] });
}

/** Lets a crawl's first thread load its code while the crawl is still being set up. */
export function warmUp(preparation: Preparation): void {
  spare ??= newWorker(preparation);
  spare.unref();
}

/** Visits on this machine, with one browser for all of them. */
export async function localVisitors(settings: VisitSettings, { plugins, cache }: LocalSettings): Promise<Visitors> {
  let renderer: Promise<{ render(job: RenderJob): Promise<RenderResult>; close(): Promise<void> }> | undefined;
  const render = async (job: RenderJob): Promise<RenderResult> => {
    renderer ??= import('../render/renderer.js').then(
      ({ Renderer }) => new Renderer({ ...settings.network, sandbox: settings.sandbox }),
    );
    return (await renderer).render(job);
  };
  // Functions cannot cross to a thread, so a judge or reader that is given as an object keeps the visits here.
  const visitors = plugins.every((plugin) => typeof plugin === 'string')
    ? new Threads({ settings, cache, plugins }, render)
    : await (await import('./visit.js')).createVisitor(settings, { plugins, cache, render });
  return {
    visit: (lease, onSent) => visitors.visit(lease, onSent),
    async close(): Promise<void> {
      await Promise.all([visitors.close(), renderer?.then((started) => started.close())]);
    },
  };
}

/** Worker threads, started as the load asks for them and replaced when they die. */
class Threads implements Visitors {
  readonly #data: ThreadData;
  readonly #render: (job: RenderJob) => Promise<RenderResult>;
  readonly #most: number;
  #threads: Thread[] = [];
  /** Takes one page at a time, of those that may have killed a thread. */
  #cell?: Thread;
  #cellFree: Promise<unknown> = Promise.resolve();
  #closed = false;
  #tickets = 0;
  #lastLook?: { at: number; cpu: NodeJS.CpuUsage; worker: Worker; use: EventLoopUtilization };

  constructor(data: ThreadData, render: (job: RenderJob) => Promise<RenderResult>) {
    this.#data = data;
    this.#render = render;
    const cores = availableParallelism();
    // The bandwidth cap is kept by one thread's clock.
    this.#most = data.settings.network.bandwidth ? 1 : Math.min(MOST_THREADS, Math.max(cores - 1, Math.min(2, cores)));
    this.#start();
  }

  visit(lease: Lease, onSent?: () => void): Promise<Outcome> {
    if (lease.alone) return this.#visitAlone(lease, onSent);
    let thread: Thread | undefined;
    for (const other of this.#threads) {
      if (other !== this.#cell && (!thread || other.visits.size < thread.visits.size)) thread = other;
    }
    if (!thread || (this.#threads.length < this.#most && this.#isSwamped(thread))) thread = this.#start();
    return this.#visitOn(thread, lease, onSent);
  }

  async close(): Promise<void> {
    this.#closed = true;
    // A thread that is ended while it loads leaves its files open.
    await Promise.all(this.#threads.map(({ worker, loaded }) => loaded.then(() => worker.terminate())));
  }

  #isSwamped({ worker, visits }: Thread): boolean {
    const [at, last] = [performance.now(), this.#lastLook];
    if (last && at - last.at < LOOK_INTERVAL) return false;
    this.#lastLook = { at, cpu: process.cpuUsage(), worker, use: worker.performance.eventLoopUtilization() };
    if (!last || visits.size < 2) return false;
    const { user, system } = process.cpuUsage(last.cpu);
    const idleCores = availableParallelism() - (user + system) / 1000 / (at - last.at);
    return idleCores > IDLE_CORE && last.worker.performance.eventLoopUtilization(last.use).utilization > BUSY;
  }

  #visitOn({ send, visits }: Thread, lease: Lease, onSent?: () => void): Promise<Outcome> {
    const ticket = this.#tickets++;
    send({ ticket, lease, timed: onSent !== undefined });
    return new Promise((resolve) => visits.set(ticket, { resolve, onSent }));
  }

  #visitAlone(lease: Lease, onSent?: () => void): Promise<Outcome> {
    const visit = this.#cellFree.then(() => {
      if (this.#closed) return failed('worker');
      if (!this.#cell || !this.#threads.includes(this.#cell)) this.#cell = this.#start();
      return this.#visitOn(this.#cell, lease, onSent);
    });
    this.#cellFree = visit;
    return visit;
  }

  #start(): Thread {
    const worker = spare ?? newWorker();
    spare = undefined;
    worker.ref();
    worker.postMessage(this.#data);
    this.#lastLook = undefined;
    const loaded = new Promise((resolve) => worker.once('message', resolve).once('exit', resolve));
    const thread: Thread = { worker, loaded, send: batching(worker), visits: new Map() };
    let cause = 'the thread ended';
    worker.on('message', (messages: FromThread[]) => {
      for (const message of messages) this.#receive(thread, message);
    });
    worker.on('error', (error) => {
      cause = messageOf(error);
    });
    worker.on('exit', () => {
      this.#threads = this.#threads.filter((other) => other !== thread);
      for (const { resolve } of thread.visits.values()) resolve(failed('worker', cause));
    });
    this.#threads.push(thread);
    return thread;
  }

  #receive({ visits, send }: Thread, message: FromThread): void {
    const { ticket } = message;
    if ('job' in message) void this.#render(message.job).then((rendered) => send({ ticket, rendered }));
    else if ('outcome' in message) {
      visits.get(ticket)?.resolve(message.outcome);
      visits.delete(ticket);
    } else visits.get(ticket)?.onSent?.();
  }
}
